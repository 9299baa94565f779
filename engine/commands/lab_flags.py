"""The flags of the lab's commands, in the groups that they share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, NamedTuple, cast, get_args

import typer

from engine.bots.seats import DESCRIPTIONS, HELPER
from engine.commands.flags import AsJson, Charts, Force, Lang, Scenario, Settings, wanted
from engine.core.errors import BadInput, pick
from engine.files.conform import conform
from engine.files.seating import checked_seed
from engine.games.registry import USUAL, AnySetup
from engine.lab.job import MOST_GAMES, Job, Swap, make_job
from engine.lab.varying import Wanted
from engine.lab.workers import MOST_JOBS
from engine.text.language import later, tr

_Bot = Annotated[
    str,
    typer.Option(
        help=f"{', '.join(DESCRIPTIONS)}, tactician:STYLE. For allies, several with commas.", metavar="SEAT"
    ),
]


class Bots(NamedTuple):
    red: _Bot = HELPER
    blue: _Bot = HELPER


class Table(NamedTuple):
    """What is played."""

    scenario: Scenario = USUAL.usual_scenario
    red_force: Force = None
    blue_force: Force = None
    seed: Annotated[int, typer.Option(help="The same seed gives the same results.", metavar="N")] = 1
    settings: Settings = None
    charts: Charts = None

    def with_bots(self, bots: Bots) -> Wanted:
        checked_seed(self.seed)
        return wanted(self.scenario, bots, (self.red_force, self.blue_force), self.settings, self.charts)


class Counted(NamedTuple):
    """A run of so many games."""

    games: Annotated[str, typer.Option(help="How many to play.", metavar="N")] = "100"
    swap: Annotated[
        str, typer.Option(help="all: sides, and forces between different bots; sides; or none.")
    ] = "all"

    def job(self, setups: list[tuple[str, AnySetup]], seed: int, varied: str = "") -> Job:
        swap = cast(Swap, pick(later("value", "unknown"), self.swap, get_args(Swap), "--swap"))
        return make_job(setups, conform(self.games, int, "--games"), seed, swap, varied)


class Timed(NamedTuple):
    """A run that goes by the clock. Numbers are read as in a file, so a decimal comma will do."""

    minutes: Annotated[str | None, typer.Option(help="How long to play. Default: a few.", metavar="N")] = None
    games: Annotated[str | None, typer.Option(help="Stop after so many, whatever the time.", metavar="N")] = (
        None
    )

    def limits(self, usual: float) -> tuple[float | None, int]:
        """A number of games by itself has no time limit."""
        minutes = None if self.minutes is None else conform(self.minutes, float, "--minutes")
        if minutes is not None and minutes < 0:
            cause = tr("“{minutes}” is not a number of minutes", minutes=self.minutes)
            raise BadInput(cause, place="--minutes")
        if self.games is None:
            return usual if minutes is None else minutes, MOST_GAMES
        return minutes, conform(self.games, int, "--games")


class Running(NamedTuple):
    """Who plays the games, and what becomes of the answer."""

    jobs: Annotated[
        int | None,
        typer.Option(help="Processes. Default: one for each core.", min=1, max=MOST_JOBS, metavar="N"),
    ] = None
    scheduler: Annotated[
        str, typer.Option(help="Play on this Dask cluster.", metavar="ADDRESS", show_default=False)
    ] = ""
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the same run, which was stopped.")] = (
        False
    )
    report: Annotated[
        Path | None,
        typer.Option(help="Write a report, with its figures beside it.", metavar="FILE.html", readable=False),
    ] = None
    as_json: AsJson = False
    lang: Lang = None
