"""What lies on a model for a time."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from engine.core.state import Side
from engine.core.terms import rule_name, term
from engine.core.units import Count, Factor, Few, Modifier, Name
from engine.games.skirmish.abilities import Keys
from engine.games.skirmish.forces import Changes
from engine.games.skirmish.names import CAUSES
from engine.text.language import CONTENT, named

Barred = Literal["move", "run", "charge", "shoot", "cast", "hide"]
Until = Literal["turn_end", "next_turn", "round_end", "injured", "passed", "game_end"]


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
    gains: Keys = ()
    further: Count = 0
    grows: bool = False


class Charm(Struct, frozen=True):
    """A spell or an event that lies on a model until `side` next begins a turn; with `terms`, a rule."""

    name: Name
    side: Side
    changes: Changes = Changes()
    ward: Modifier = 0
    terms: Terms | None = None
    times: Few = 1

    def spoken(self) -> str:
        if self.terms:
            key = self.name.partition("#")[0]
            return term(CAUSES, key) if key in CAUSES else rule_name(key)
        return CONTENT.find("spell", self.name) or named("event", self.name)
