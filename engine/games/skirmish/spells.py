"""Spells, weather and random events as data."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.core.dice import Amount, DiceText, mean
from engine.core.errors import pick
from engine.core.marks import Rule
from engine.core.state import Side
from engine.core.units import Count, Factor, Few, Inches, Key, Length, Modifier, Name, Sentence
from engine.games.skirmish.abilities import Aura, Keys
from engine.games.skirmish.forces import Changes
from engine.rules.ledger import Disc
from engine.rules.rule import Effects
from engine.rules.who import ANYONE, Who
from engine.text.language import later, named, tr

Effect = Literal["bolt", "blast", "ward", "heal", "push", "curse"]
_WHOLE_TABLE = 100
HOSTILE: tuple[Effect, ...] = ("bolt", "blast", "push", "curse")


class Hits(Rule, frozen=True, kw_only=True):
    """Automatic hits: `hits` on each model, and as many more as `more_hits` rolls."""

    hits: Few = 1
    more_hits: DiceText | None = None
    strength: Few = 3
    armour_piercing: bool = False


class Template(Rule, frozen=True):
    """The roll to hit a base that is only partly under a template."""

    dice: DiceText
    need: Modifier


class Magic(Rule, frozen=True):
    """Without `pools`, a caster knows every spell of its kind, and tries one a turn on the `dice`."""

    dice: DiceText
    ward_dice: DiceText
    pools: bool = False
    armour_bars: bool = False


class Pools(Rule, frozen=True):
    """`levels` are the numbers of spells at which a wizard gains its next level."""

    power: Few = 2
    dice_above_level: Few = 1
    dispel: Few = 2
    dispel_per_wizard: Few = 1
    levels: tuple[Few, ...] = (2, 4, 7)
    known: Literal["chosen", "rolled"] = "chosen"
    miscast: Effects = ()


class Prayers(Rule, frozen=True):
    each_phase: Few = 2
    power: Modifier = 5


class Flame(Rule, frozen=True):
    length: Length = 8
    width: Length = 2.5

    def __post_init__(self) -> None:
        if self.width >= self.length:
            raise ValueError(tr("a flame is longer than it is wide"))


class Working(Hits, frozen=True, kw_only=True):
    """What a spell or an event does, in the words of the vocabulary.

    It `spreads` from its target to the models that it `affects`, which are then “this model”; a caster is
    the “other”. One that `stays`, or lasts some `rounds`, plays its `upkeep` again and again, and `moved`
    for each of its models that moves. An area's own fields are `aura`, `closed_to`, `feared` and `drifts`.
    It `says` what it does in its own words, where those made from `do` and `upkeep` would be hard to read.
    """

    name: Name
    spreads: Literal["no", "blast", "flame", "around", "area", "portal"] = "no"
    template: Inches = 3
    affects: Who = ANYONE
    do: Effects = ()
    says: Sentence = ""
    stays: bool = False
    rounds: Amount | None = None
    upkeep: Effects = ()
    upkeep_at: Literal["own_magic", "magic", "own_turn", "turn"] = "own_magic"
    moved: Effects = ()
    aura: Aura | None = None
    closed_to: Keys = ()
    feared: bool = False
    drifts: Amount | None = None
    wounds: Few = 1
    changes: Changes = Changes()

    @property
    def SPARSE(self) -> bool:
        """For `--set`. One with a simple `effect` lists all its numbers."""
        return not getattr(self, "effect", None)

    @property
    def reaches_all(self) -> bool:
        return self.spreads == "around" and self.template > _WHOLE_TABLE

    @property
    def lingers(self) -> bool:
        return self.stays or self.rounds is not None


class InPlay(Struct, frozen=True):
    """A spell or an event that goes on: on some `models`, or on the ground. An event has no `caster`.

    It ends in the round `until`. `power` is what a dispel must reach, and `weather` the row to go back to.
    """

    number: Count
    key: str
    side: Side
    caster: str | None = None
    models: tuple[str, ...] = ()
    discs: tuple[Disc, ...] = ()
    since: Count = 0
    until: Count | None = None
    power: Count = 0
    weather: Count | None = None


class Winds(Struct, frozen=True):
    """The dice that are left in this turn's magic phase, and what has swayed it."""

    power: Count = 0
    dispel: Count = 0
    harder: Modifier = 0
    range_times: Factor = 1
    power_times: Factor = 1
    free_spells: Few = 0


class Spell(Working, frozen=True, kw_only=True):
    """It is cast `on` a model that it affects, or on the ground. `numbers` are its rolls in its `lore`.
    A `missile` is not cast from a combat or into one. A power of an ability takes no dice.

    A simple spell can name an `effect` in place of `do`: a blast is `template` inches across, a ward saves on
    `ward`, a heal gives back `wounds`, a push goes `distance`, and a curse makes `changes`.
    """

    difficulty: Modifier = 0
    range: Inches = 0
    on: Literal["itself", "friend", "enemy", "fallen", "ground"] = "enemy"
    when: Literal["magic", "before_battle", "charging"] = "magic"
    once: bool = False
    missile: bool = False
    curse: bool = False
    lore: Key = ""
    numbers: tuple[Modifier, ...] = ()
    casters: tuple[Literal["wizard", "priest"], ...] = ("wizard", "priest")
    effect: Effect | None = None
    ward: Modifier = 5
    distance: DiceText = "D6"

    def __post_init__(self) -> None:
        _check_curse(self.effect, self.changes)
        if not (self.effect or self.do or self.lingers):
            raise ValueError(tr("it does nothing yet; give it an effect"))

    @property
    def is_hostile(self) -> bool:
        return self.effect in HOSTILE if self.effect else self.on == "enemy"

    @property
    def avoids_combats(self) -> bool:
        return self.missile or (self.effect in HOSTILE and self.effect != "curse")

    def spoken(self) -> str:
        return named("spell", self.name)


class Weather(Struct, frozen=True):
    """A `sight` or a `powder_need` of 0 is no limit. `sight_dice` are rolled each turn, and limit only the
    living. `missiles` is added to every shot but a powder weapon's."""

    name: Name
    at_least: Modifier = 0
    sight: Inches = 0
    to_hit: Modifier = 0
    long_range: Modifier = 0
    powder_need: Modifier = 0
    running: bool = True
    missiles: Modifier = 0
    sight_dice: DiceText | None = None

    def spoken(self) -> str:
        return named("weather", self.name)


class WeatherChart(Rule, frozen=True):
    dice: DiceText
    powder_dice: DiceText
    rows: tuple[Weather, ...]

    def __post_init__(self) -> None:
        if not self.rows:
            raise ValueError(tr("the weather needs at least one row"))

    def named(self, name: str) -> int:
        """The number of the first row of that name."""
        names = [row.name for row in self.rows]
        return names.index(pick(later("weather", "unknown"), name, names))

    @property
    def usual(self) -> int:
        return self.row(round(mean(self.dice)))

    def row(self, total: int) -> int:
        """The number of the highest row that the total reaches, or else of the lowest."""
        rows = sorted(range(len(self.rows)), key=lambda row: -self.rows[row].at_least)
        return next((row for row in rows if total >= self.rows[row].at_least), rows[-1])


class EventRoll(Rule, frozen=True):
    """With `changeable`, it comes first in the turn, and every `weather_on` brings new weather."""

    enabled: bool
    dice: DiceText
    event_on: Modifier
    weather_on: Modifier
    changeable: bool = False
    loot: Few = 0


class RandomEvent(Working, frozen=True, kw_only=True):
    """It comes on one of its D66 `rolls`, and befalls a `victim`. While it lasts, it may bring a `weather`.

    A simple event can name an `effect` in place of `do`. That `strikes` one model of the side whose turn it
    is, everyone, or those near terrain of `kinds`.
    """

    story: Sentence = ""
    rolls: tuple[Modifier, ...] = ()
    victim: Who = Who(side="own", pick="random")
    weather: Annotated[str, Meta(max_length=80)] = ""
    effect: Literal["hits", "heal", "curse", "idle"] | None = None
    strikes: Literal["one", "everyone", "near"] = "one"
    within: Inches = 0
    kinds: tuple[Key, ...] = ()

    def spoken(self) -> str:
        return named("event", self.name)

    def __post_init__(self) -> None:
        _check_curse(self.effect, self.changes)
        if not (self.effect or self.do or self.lingers):
            raise ValueError(tr("it does nothing yet; give it an effect"))
        if self.strikes == "near" and not self.kinds:
            raise ValueError(tr('an event that strikes near terrain needs kinds, such as kinds = ["wood"]'))


def _check_curse(effect: str | None, changes: Changes) -> None:
    if effect == "curse" and changes == Changes():
        raise ValueError(tr("a curse needs changes, such as changes = { WS = -1 }"))
