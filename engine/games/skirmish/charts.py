"""The core rules' numbers and dice. Each field of `Charts` is a table in a chart file."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from engine.core.dice import DiceText
from engine.core.errors import pick
from engine.core.marks import Rule
from engine.core.options import Option
from engine.core.terrain import Terrain
from engine.core.units import Count, Factor, Few, Inches, Modifier, Share
from engine.games.skirmish.cards import TaskCard
from engine.games.skirmish.spells import EventRoll, Magic, RandomEvent, Spell, Template, WeatherChart
from engine.geometry.bases import Base
from engine.text.language import later, tr

WeaponRule = Literal[
    "hand_weapon",
    "two_hands",
    "no_criticals",
    "stunning",
    "armour_piercing",
    "parry",
    "strikes_first",
    "strikes_last",
    "move_or_shoot",
    "reloads",
    "powder",
    "thrown",
]


class Run(Rule, frozen=True):
    times_move: Factor
    enemy_within: Inches


class Charging(Rule, frozen=True):
    times_move: Factor
    to_hit: Modifier
    across_obstacle: Inches
    premeasure: bool


class FailedCharge(Rule, frozen=True):
    times_move: Factor


class Interception(Rule, frozen=True):
    within: Inches
    longest_way: Inches


class Shooting(Rule, frozen=True):
    dice: DiceText
    base: Modifier
    always_misses: Modifier
    moved: Modifier
    long_range: Modifier
    light_cover: Modifier
    heavy_cover: Modifier
    large_target: Modifier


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
    outclassed_times: Factor
    outclassed_need: Modifier


class SecondWeapon(Rule, frozen=True):
    to_hit: Modifier
    toughness: Modifier


class Roll(Rule, frozen=True):
    dice: DiceText


class Target(Roll, frozen=True):
    need: Modifier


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


class Tests(Rule, frozen=True):
    characteristic_dice: DiceText
    always_fails: Modifier
    leadership_dice: DiceText


class Rout(Rule, frozen=True):
    share: Share


class Colours(Rule, frozen=True):
    standard_rerolls: Few
    musician_rally: Modifier


class Leader(Rule, frozen=True):
    within: Inches


class AllAlone(Rule, frozen=True):
    enemies: Few
    friend_within: Inches
    flee_dice: DiceText


class Fear(Rule, frozen=True):
    hits_on: Modifier
    failed_charge: Literal["sixes", "stays"]


class Frenzy(Rule, frozen=True):
    times_attacks: Few


class Scout(Rule, frozen=True):
    enemy_beyond: Inches


class WarbandLimits(Rule, frozen=True):
    crowns: Count
    fewest_models: Count
    standard_cost: Count
    musician_cost: Count
    everyone_has: tuple[str, ...]
    base: str
    large_base: str

    def __post_init__(self) -> None:
        Base.parse(self.base)
        Base.parse(self.large_base)


class Prestige(Rule, frozen=True):
    per_model: Count
    per_large: Count
    equipment_share: Factor


class Weapon(Rule, frozen=True):
    cost: Count
    range: Inches = 0
    strength: Few = 0
    strength_bonus: Modifier = 0
    first_turn_strength: Modifier = 0
    rules: tuple[WeaponRule, ...] = ()


class Protection(Rule, frozen=True):
    cost: Count
    kind: Literal["armour", "shield", "helmet"]
    save: Modifier = 0

    def __post_init__(self) -> None:
        if self.kind == "armour" and self.save < 1:
            raise ValueError(tr("armour needs a save, such as save = 5"))


class Charts(Struct, frozen=True):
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
    parry: Roll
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
    animosity: Target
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

    def cost(self, item: str) -> int:
        return (self.weapons.get(item) or self.protection[item]).cost
