"""The core rules' numbers and dice. Each field of `Charts` is a table in a chart file."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.core.dice import DiceText
from engine.core.errors import pick, unknown
from engine.core.marks import Rule
from engine.core.options import Option
from engine.core.terrain import Terrain
from engine.core.units import Count, Factor, Few, Inches, Key, Modifier, Share
from engine.games.skirmish.abilities import SHOWN, Ability, Keys, Nature, Perk, nature_of
from engine.games.skirmish.cards import TaskCard
from engine.games.skirmish.forces import Changes, Core
from engine.games.skirmish.qualities import QUALITIES
from engine.games.skirmish.scenario.parts import Creature
from engine.games.skirmish.spells import (
    EventRoll,
    Flame,
    Magic,
    Pools,
    Prayers,
    RandomEvent,
    Spell,
    Template,
    WeatherChart,
)
from engine.geometry.bases import Base
from engine.geometry.caching import shared
from engine.rules.rule import Effects
from engine.text.language import later, tr


class Run(Rule, frozen=True):
    times_move: Factor
    enemy_within: Inches


class Charging(Rule, frozen=True):
    times_move: Factor
    to_hit: Modifier
    across_obstacle: Inches
    premeasure: bool


class FailedCharge(Rule, frozen=True):
    """At a target that is more than `straight_beyond` out of reach, it seeks no way round."""

    times_move: Factor
    straight_beyond: Inches = 144


class Interception(Rule, frozen=True):
    """With `test`, it takes an Initiative test, and against a Large model one of Strength too."""

    within: Inches
    longest_way: Inches
    test: bool = False
    thrown: DiceText = "D6"


class Reactions(Rule, frozen=True):
    """To stand and shoot, the charger must start at least this `share` of its charge away."""

    enabled: bool = False
    share: Factor = 0.5


class Fleeing(Rule, frozen=True):
    """With `straight`, a model flees straight away, and may fight and cast in the turn that it rallies."""

    straight: bool = False
    swift_above: Modifier = 99
    swift_dice: DiceText = "3D6"


class Pursuit(Rule, frozen=True):
    """Without it, each enemy in contact has a free hit."""

    enabled: bool = False
    dice: DiceText = "2D6"


class Carrying(Rule, frozen=True):
    runs: bool = True
    drops_when_fleeing: bool = False


class Facing(Rule, frozen=True):
    field_of_view: Annotated[int, Meta(ge=30, le=360)] = 360


class Climbing(Rule, frozen=True):
    test: Literal["I", "agility"] = "I"


class Shooting(Rule, frozen=True):
    dice: DiceText
    base: Modifier
    always_misses: Modifier
    moved: Modifier
    long_range: Modifier
    light_cover: Modifier
    heavy_cover: Modifier
    large_target: Modifier
    several_shots: Modifier = -1
    easier_targets: bool = True


class Misfire(Rule, frozen=True):
    """Up to `bursts`, `empties` and `waits` on the dice; above that it fires weakly."""

    dice: DiceText = "D6"
    bursts: Modifier = 1
    empties: Modifier = 3
    waits: Modifier = 4
    strength: DiceText = "D6"
    weak_share: Share = 0.5


class RunningTarget(Rule, frozen=True):
    to_hit: Modifier


class Row(Struct, frozen=True):
    at_least: Modifier
    need: Modifier


class Table(Rule, frozen=True):
    dice: DiceText
    rows: tuple[Row, ...]

    def need(self, difference: int) -> int | None:
        for row in self.rows:
            if difference >= row.at_least:
                return row.need
        return None


class Melee(Table, frozen=True):
    always_misses: Modifier
    outclassed_times: Factor = 0
    outclassed_need: Modifier = 0


class Order(Rule, frozen=True):
    """Whether a weapon strikes first in the `first_turn_only`, and whether first and last `cancel`."""

    first_turn_only: bool = True
    cancel: bool = False


class Reach(Rule, frozen=True):
    """How near to its friend a model with reach must stand."""

    within: Inches = 0.5


class SecondWeapon(Rule, frozen=True):
    to_hit: Modifier
    toughness: Modifier


class Roll(Rule, frozen=True):
    dice: DiceText


class Parry(Roll, frozen=True):
    """Against the `best` hit it must beat the roll. Against the `first`, both add their Weapon Skill."""

    against: Literal["best", "first"] = "best"
    always_fails: Modifier = 0
    not_against_times: Factor = 0


class Fire(Roll, frozen=True):
    """A burning model rolls each turn: up to `hurts` it is hit, and up to `loses_turn` it does nothing."""

    dice: DiceText = "D6"
    burns_on: Modifier = 5
    flammable_on: Modifier = 4
    flammable_wounds: Few = 2
    hurts: Modifier = 3
    loses_turn: Modifier = 5
    strength: Few = 4


class Burden(Rule, frozen=True):
    """What a weight of 1, 2, 3 and so on does. The last row counts for any more."""

    rows: tuple[Changes, ...] = ()


class Target(Roll, frozen=True):
    need: Modifier


class Animosity(Target, frozen=True):
    """With no `outcome`, a model that fails does nothing."""

    outcome: Effects = ()
    henchmen_only: bool = False


class Stupidity(Rule, frozen=True):
    outcome: Effects = ()
    when_engaged: bool = True


class Critical(Roll, frozen=True):
    enabled: bool
    on: Modifier
    wounds: Few
    no_save_on: Modifier
    worse_injury_on: Modifier
    injury_bonus: Modifier


class Armour(Roll, frozen=True):
    unarmoured: Modifier
    always_fails: Modifier
    shield: Modifier
    shield_with_hand_weapon: Modifier


class SaveModifiers(Rule, frozen=True):
    strength_above: Modifier
    armour_piercing: Modifier


class Injury(Roll, frozen=True):
    knocked_down_on: Modifier
    out_on: Modifier
    stunning_knocks_down_on: Modifier
    hard_to_kill_out_on: Modifier
    stood_up_move: Factor
    rises: Literal["recovery", "moves"] = "recovery"
    crawl: Inches = 0


class Tests(Rule, frozen=True):
    characteristic_dice: DiceText
    always_fails: Modifier
    leadership_dice: DiceText


class Rout(Rule, frozen=True):
    share: Share
    heroes_first: bool = False
    counts_absent: bool = True


class Colours(Rule, frozen=True):
    standard_rerolls: Few
    musician_rally: Modifier
    never_alone: bool = False


class Leader(Rule, frozen=True):
    within: Inches


class AllAlone(Rule, frozen=True):
    enemies: Few
    friend_within: Inches
    flee_dice: DiceText
    at: Literal["turn_start", "combat_end"] = "turn_start"
    friend_seen: bool = False


class Fear(Rule, frozen=True):
    hits_on: Modifier
    failed_charge: Literal["sixes", "stays"]
    needs_double: bool = False


class Within(Rule, frozen=True):
    within: Inches


class Frenzy(Rule, frozen=True):
    times_attacks: Few


class Scout(Rule, frozen=True):
    enemy_beyond: Inches
    first_turn: Modifier = 0


class Ambush(Rule, frozen=True):
    """At most a `share` of a warband lies in wait. Tunnellers come up `from_enemy` inches or more away."""

    from_round: Few = 2
    within: Inches = 6
    share: Factor = 0.5
    from_enemy: Inches = 8


class WarbandLimits(Rule, frozen=True):
    crowns: Count
    fewest_models: Count
    standard_cost: Count
    musician_cost: Count
    everyone_has: tuple[str, ...]
    base: str
    large_base: str
    most_melee: Few = 10
    most_missiles: Few = 10
    starting_spells: Few = 1

    def __post_init__(self) -> None:
        Base.parse(self.base)
        Base.parse(self.large_base)


class Prestige(Rule, frozen=True):
    per_model: Count
    per_large: Count
    equipment_share: Factor


class Weapon(Rule, frozen=True):
    """A missile weapon may have a `short_strength`, and `fights_as` another. Nobody buys a `natural` one."""

    cost: Count
    range: Inches = 0
    strength: Few = 0
    strength_bonus: Modifier = 0
    first_turn_strength: Modifier = 0
    rules: Keys = ()
    short_strength: Few = 0
    fights_as: Key = ""
    natural: bool = False


class Protection(Rule, frozen=True):
    cost: Count
    kind: Literal["armour", "shield", "buckler", "helmet"]
    save: Modifier = 0
    weight: Few = 0
    rules: Keys = ()

    def __post_init__(self) -> None:
        if self.kind == "armour" and self.save < 1:
            raise ValueError(tr("armour needs a save, such as save = 5"))


_UNARMED = Nature()


class Charts(Struct, frozen=True, dict=True):
    """What has a default was added after release 1.0, and the default plays as that did."""

    move: Rule
    run: Run
    charge: Charging
    failed_charge: FailedCharge
    interception: Interception
    hiding: Rule
    terrain: Terrain
    shooting: Shooting
    running_target: RunningTarget
    melee: Melee
    second_weapon: SecondWeapon
    parry: Parry
    wound: Table
    critical: Critical
    armour: Armour
    save_modifiers: SaveModifiers
    regeneration: Target
    injury: Injury
    helmet: Target
    tests: Tests
    roll_off: Roll
    rout: Rout
    colours: Colours
    leader: Leader
    all_alone: AllAlone
    fear: Fear
    animosity: Animosity
    frenzy: Frenzy
    scout: Scout
    warband: WarbandLimits
    prestige: Prestige
    template: Template
    magic: Magic
    weather: WeatherChart
    event_roll: EventRoll
    spells: dict[str, Spell]
    events: dict[str, RandomEvent]
    tasks: dict[str, TaskCard]
    weapons: dict[str, Weapon]
    protection: dict[str, Protection]
    core: Core = "classic"
    facing: Facing = Facing()
    climbing: Climbing = Climbing(mark="B")
    reactions: Reactions = Reactions()
    fleeing: Fleeing = Fleeing(mark="B")
    pursuit: Pursuit = Pursuit()
    carrying: Carrying = Carrying()
    misfire: Misfire = Misfire(mark="C")
    order: Order = Order(mark="B")
    reach: Reach = Reach()
    fire: Fire = Fire(mark="C")
    burden: Burden = Burden()
    stupidity: Stupidity = Stupidity(mark="B")
    terror: Within = Within(3, mark="C")
    bloodthirst: Within = Within(8, mark="C")
    ambush: Ambush = Ambush()
    pools: Pools = Pools()
    prayers: Prayers = Prayers(mark="C")
    flame: Flame = Flame()
    abilities: dict[str, Ability] = {}
    models: dict[str, Creature] = {}
    options: tuple[Option, ...] = ()

    def __post_init__(self) -> None:
        for option in self.options:
            option.value_in(self)
        equipment, kinds = [*self.weapons, *self.protection], self.terrain.kinds
        for item in self.warband.everyone_has:
            pick(later("equipment", "unknown"), item, equipment, "warband.everyone_has")
        for key, event in self.events.items():
            for kind in event.kinds:
                pick(later("kind of terrain", "unknown"), kind, kinds, f"events.{key}.kinds")
        for key, card in self.tasks.items():
            for kind in card.terrain:
                pick(later("kind of terrain", "unknown"), kind, kinds, f"tasks.{key}")

    def check_rules(self, keys: Iterable[str], place: str) -> None:
        for key in keys:
            if key not in self.abilities and key not in QUALITIES:
                raise unknown(later("special rule", "unknown"), key, [*QUALITIES, *self.abilities], place)

    def nature(self, keys: tuple[str, ...], but: str = "") -> Nature:
        if (found := self._natures.get((keys, but))) is None:
            found = self._natures[keys, but] = shared(nature_of(keys, self.abilities, but))
        return found

    def arm(self, weapon: str) -> Nature:
        """A weapon's rules, with its own key among them. A blow with no weapon has none."""
        return self._arms.get(weapon, _UNARMED)

    @cached_property
    def _natures(self) -> dict[tuple[tuple[str, ...], str], Nature]:
        return {}

    @cached_property
    def _arms(self) -> dict[str, Nature]:
        arms = {key: self.nature(weapon.rules) for key, weapon in self.weapons.items()}
        return {key: replace(arm, keys=arm.keys | {key}) for key, arm in arms.items()}

    @cached_property
    def situated_arms(self) -> tuple[Perk, ...]:
        """The perks of all weapons that depend on where their bearer stands."""
        return tuple(p for arm in self._arms.values() for p in arm.perks if not SHOWN.isdisjoint(p.only))

    @cached_property
    def long_arms(self) -> frozenset[str]:
        return frozenset(key for key, arm in self._arms.items() if "reach" in arm.keys)

    @cached_property
    def lends_range(self) -> bool:
        """Whether any weapon's rule or any aura adds to a range."""
        auras = (each.aura for book in (self.abilities, self.spells, self.events) for each in book.values())
        perks = (perk for arm in self._arms.values() for perk in arm.perks)
        return any(perk and perk.range for perk in (*perks, *auras))

    def cost(self, item: str) -> int:
        return (self.weapons.get(item) or self.protection[item]).cost
