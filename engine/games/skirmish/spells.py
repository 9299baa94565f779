"""Spells, weather and random events as data. All are built from a few effects."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from engine.core.dice import DiceText
from engine.core.marks import Rule
from engine.core.state import Side
from engine.core.terms import rule_name
from engine.core.units import Factor, Few, Inches, Key, Modifier, Name, Sentence
from engine.games.skirmish.forces import ABBREVIATIONS
from engine.text.language import CONTENT, named, tr

Effect = Literal["bolt", "blast", "ward", "heal", "push", "curse"]
HOSTILE: tuple[Effect, ...] = ("bolt", "blast", "push", "curse")


class Changes(Struct, frozen=True, rename=ABBREVIATIONS, omit_defaults=True):
    """What is added to a profile for a while."""

    move: Modifier = 0
    weapon_skill: Modifier = 0
    ballistic_skill: Modifier = 0
    strength: Modifier = 0
    toughness: Modifier = 0
    initiative: Modifier = 0
    attacks: Modifier = 0
    leadership: Modifier = 0


Barred = Literal["move", "run", "charge", "shoot", "cast", "hide"]
Until = Literal["turn_end", "next_turn", "round_end", "injured", "game_end"]


class Terms(Struct, frozen=True, omit_defaults=True):
    """What a scenario's rule does to a model besides its profile. With no `until`, it lasts with its rule."""

    until: Until | None = None
    most: Modifier = 0
    to_hit: Modifier = 0
    to_be_hit: Modifier = 0
    to_shoot: Modifier = 0
    to_be_shot: Modifier = 0
    injury: Modifier = 0
    reroll_hits: bool = False
    reroll_wounds: bool = False
    pace: Factor = 1
    bars: tuple[Barred, ...] = ()


class Charm(Struct, frozen=True):
    """A spell or an event that lies on a model until `side` next begins a turn; with `terms`, a rule."""

    name: Name
    side: Side
    changes: Changes = Changes()
    ward: Modifier = 0
    terms: Terms | None = None

    def spoken(self) -> str:
        if self.terms:
            return rule_name(self.name.partition("#")[0])
        return CONTENT.find("spell", self.name) or named("event", self.name)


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
    dice: DiceText
    ward_dice: DiceText


class Spell(Hits, frozen=True, kw_only=True):
    """Each effect reads its own numbers: a blast is `template` inches across, a ward saves on `ward`,
    a heal gives back `wounds`, a push goes `distance`, and a curse makes `changes`."""

    name: Name
    effect: Effect
    difficulty: Modifier
    range: Inches
    casters: tuple[Literal["wizard", "priest"], ...] = ("wizard", "priest")
    template: Inches = 3
    ward: Modifier = 5
    wounds: Few = 1
    distance: DiceText = "D6"
    changes: Changes = Changes()

    def __post_init__(self) -> None:
        _check_curse(self.effect, self.changes)

    def spoken(self) -> str:
        return named("spell", self.name)


class Weather(Struct, frozen=True):
    """A `sight` or a `powder_need` of 0 is no limit."""

    name: Name
    at_least: Modifier = 0
    sight: Inches = 0
    to_hit: Modifier = 0
    long_range: Modifier = 0
    powder_need: Modifier = 0
    running: bool = True

    def spoken(self) -> str:
        return named("weather", self.name)


class WeatherChart(Rule, frozen=True):
    dice: DiceText
    powder_dice: DiceText
    rows: tuple[Weather, ...]

    def __post_init__(self) -> None:
        if not self.rows:
            raise ValueError(tr("the weather needs at least one row"))

    def row(self, total: int) -> int:
        """The number of the highest row that the total reaches, or else of the lowest."""
        rows = sorted(range(len(self.rows)), key=lambda row: -self.rows[row].at_least)
        return next((row for row in rows if total >= self.rows[row].at_least), rows[-1])


class EventRoll(Rule, frozen=True):
    enabled: bool
    dice: DiceText
    event_on: Modifier
    weather_on: Modifier


class RandomEvent(Hits, frozen=True, kw_only=True):
    """It strikes `one` model of the side whose turn it is, `everyone`, or those `near` terrain of `kinds`."""

    name: Name
    effect: Literal["hits", "heal", "curse", "idle"]
    story: Sentence = ""
    strikes: Literal["one", "everyone", "near"] = "one"
    within: Inches = 0
    kinds: tuple[Key, ...] = ()
    wounds: Few = 1
    changes: Changes = Changes()

    def spoken(self) -> str:
        return named("event", self.name)

    def __post_init__(self) -> None:
        _check_curse(self.effect, self.changes)
        if self.strikes == "near" and not self.kinds:
            raise ValueError(tr('an event that strikes near terrain needs kinds, such as kinds = ["wood"]'))


def _check_curse(effect: str, changes: Changes) -> None:
    if effect == "curse" and changes == Changes():
        raise ValueError(tr("a curse needs changes, such as changes = { WS = -1 }"))
