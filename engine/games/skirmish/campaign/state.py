"""A tournament as it is stored. A campaign is a tournament that is told as one warband's story."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct

from engine.core.players import Seed
from engine.core.state import SIDES, Side
from engine.core.units import Count, Name
from engine.games.skirmish.campaign.chores import Aftermath, Happening
from engine.games.skirmish.campaign.results import Result
from engine.games.skirmish.campaign.rules import MOST_BATTLES, CampaignRules
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.recruiting import Band, Warband
from engine.games.skirmish.scenario.definition import Scenario

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 64
Seconds = Annotated[float, Meta(ge=0, le=1e11)]


class Entrant(Struct):
    """`warband` is the list that it was entered with or, between rounds, given in place of its own."""

    name: Name
    seat: Name
    warband: Warband
    dropped: bool = False


class Place(Struct):
    """An entrant at a table, with the warband that it came with, and the `news` of its way there."""

    entrant: Count
    warband: Warband
    after: Aftermath | None = None
    news: tuple[Happening, ...] = ()


class Table(Struct):
    """With one place it is a bye. `conceded` is the side that dropped out before the battle had a result."""

    places: Annotated[list[Place], Meta(min_length=1, max_length=2)]
    result: Result | None = None
    conceded: Side | None = None
    seconds: Seconds = 0

    @property
    def is_bye(self) -> bool:
        return len(self.places) == 1

    @property
    def is_decided(self) -> bool:
        return self.is_bye or self.result is not None or self.conceded is not None

    @property
    def sides(self) -> dict[Side, Place]:
        return dict(zip(SIDES, self.places, strict=False))


class Record(Struct):
    """It holds all the rules that it is played by. `clock_ends` is for the room, in seconds since 1970."""

    name: Name
    seed: Seed
    rules: CampaignRules
    charts: Charts
    scenarios: list[Scenario]
    bands: dict[str, Band]
    entrants: Annotated[list[Entrant], Meta(min_length=FEWEST_ENTRANTS, max_length=MOST_ENTRANTS)]
    rounds: Annotated[
        list[Annotated[list[Table], Meta(max_length=MOST_ENTRANTS)]], Meta(max_length=MOST_BATTLES)
    ] = []
    campaign: bool = False
    clock: bool = False
    clock_ends: Seconds | None = None
