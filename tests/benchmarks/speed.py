"""Measure the engine beside catanatron, a pure-Python board game simulator, in one run on one core.

    python tests/benchmarks/speed.py [--rows ROW ...] [--games N]

It needs the `bench` extra. The exit status is 1 if any target is missed.
"""

import argparse
import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from msgspec.structs import replace

from engine.core.state import SIDES
from engine.core.units import LARGEST_TABLE
from engine.games.registry import AnySetup
from engine.games.setups import make_any_setup
from engine.games.skirmish.files.setups import make_setup
from engine.games.skirmish.forces import Force
from engine.games.skirmish.scenario.parts import Table, Time
from engine.games.skirmish.scenario.zones import Zones
from engine.lab.job import Job, make_job
from engine.lab.playing import play
from engine.lab.workers import cores, workers

SKIRMISHES = ("battle-at-the-gate", "gates-of-hell", "ice-and-fire", "two-towers")
SEED = 1
TIMES = 10
NO_MANS_LAND = 24.0
ROUNDS = 10


class Row(NamedTuple):
    """With `at_most`, a lower figure is better."""

    title: str
    figure: float
    target: float
    detail: str
    at_most: bool = False

    @property
    def met(self) -> bool:
        return self.figure <= self.target if self.at_most else self.figure >= self.target

    def __str__(self) -> str:
        target = f"{'≤' if self.at_most else '≥'} {self.target:g}"
        verdict = "met" if self.met else "MISSED"
        return f"{self.title:<62}{self.figure:7.3f}  {target:<8} {verdict}\n    {self.detail}"


@dataclass
class Meter:
    """Whole games, their set-up included, in seconds of this process."""

    games: int = 0
    steps: int = 0
    seconds: float = 0.0

    def time(self, game: Callable[..., int], *arguments: object) -> None:
        began = process_time()
        self.steps += game(*arguments)
        self.seconds += process_time() - began
        self.games += 1

    @property
    def game_rate(self) -> float:
        return self.games / self.seconds

    @property
    def step_rate(self) -> float:
        return self.steps / self.seconds


def catan(number: int) -> int:
    """Four random players. Returns the number of actions."""
    from catanatron import Color, Game, RandomPlayer

    random.seed(number)  # it takes a seed of 0 for none
    game = Game([RandomPlayer(colour) for colour in Color], seed=number + 1)
    game.play()
    return len(game.state.actions)


def ours(job: Job, variant: int, number: int) -> int:
    """As `inchwise simulate` plays it. Returns the number of decisions."""
    record, save = play(job, variant, number)
    if save:
        raise RuntimeError(f"a game raised: {record}")
    return record.decisions


def job_of(bot: str, scenarios: tuple[str, ...], forces: tuple[str, ...] = ()) -> Job:
    seats, named = {side: [bot] for side in SIDES}, {side: forces[n : n + 1] for n, side in enumerate(SIDES)}
    return make_job([(name, make_any_setup(name, seats, named)) for name in scenarios], 1, SEED)


def race(job: Job, games: int) -> tuple[Meter, Meter]:
    """Ours and catanatron's. They take turns of equal time, so that a busy machine slows both alike."""
    mine, theirs = Meter(), Meter()
    catan(0)
    for variant in range(len(job.variants)):
        ours(job, variant, games)  # neither pays for its imports, or for reading its rules
    for number in range(games):
        for variant in range(len(job.variants)):
            mine.time(ours, job, variant, number)
            while theirs.seconds < mine.seconds:
                theirs.time(catan, theirs.games)
    return mine, theirs


def random_row(games: int) -> Iterator[Row]:
    mine, theirs = race(job_of("random", SKIRMISHES), games)
    detail = f"{mine.step_rate:,.0f} decisions and {theirs.step_rate:,.0f} actions a second"
    title = "random skirmish decisions ÷ catanatron's actions"
    yield Row(title, mine.step_rate / theirs.step_rate, 0.5, f"{detail}; {mine.games} games")


def _games_row(what: str, job: Job, games: int, target: float) -> Row:
    mine, theirs = race(job, games)
    detail = f"{mine.game_rate:.2f} and {theirs.game_rate:.1f} games a second; {mine.games} games"
    return Row(f"tactician {what} games ÷ catanatron's", mine.game_rate / theirs.game_rate, target, detail)


def skirmish_row(games: int) -> Iterator[Row]:
    yield _games_row("skirmish", job_of("tactician", SKIRMISHES), games, 0.2)


def operations_row(games: int) -> Iterator[Row]:
    job = job_of("tactician", ("team-operations",), ("orks-1200", "space-marines-1200"))
    yield _games_row("1200-point Team Operations", job, games, 0.08)


def cores_row(games: int) -> Iterator[Row]:
    """By the clock on the wall, so it needs a quiet machine. Starting the processes is not counted."""
    job = job_of("tactician", SKIRMISHES)
    numbers = [(variant, number) for number in range(2 * games) for variant in range(len(SKIRMISHES))]
    seconds = []
    for jobs in (1, 2):
        with workers(jobs) as crew:
            list(crew.play(job, [(0, 2 * games)] * jobs, lambda: False))
            began = perf_counter()
            list(crew.play(job, numbers, lambda: False))
            seconds.append(perf_counter() - began)
    detail = f"{len(numbers)} games in {seconds[0]:.1f} s and {seconds[1]:.1f} s; {cores()} cores here"
    yield Row("two cores ÷ one", seconds[0] / seconds[1], 1.7, detail)


def multiplied(force: Force, times: int) -> Force:
    """The leader's copies are heroes."""
    copies = [replace(f, rank="hero") if f.rank == "leader" else f for f in force.fighters]
    return replace(force, fighters=(*force.fighters, *copies * (times - 1)))


def field(bot: str, times: int) -> AnySetup:
    """The usual warbands `times` over, on a square table of `times` the area: at ten times, the largest.

    It is Battle at the Gate with no wall and no breakthrough, for at most ten rounds. The zones are
    24″ apart and the terrain is one box, whatever the size.
    """
    setup, side = make_setup(red=bot, blue=bot), LARGEST_TABLE * sqrt(times / TIMES)
    scenario = replace(
        setup.scenario,
        table=Table(width=side, height=side),
        zones=Zones(kind="edges", distance=(side - NO_MANS_LAND) / 2),
        time=Time(round_cap_without_humans=ROUNDS),
        wall=None,
        rules=(),
        endings=(),
        options=(),
    )
    forces = {colour: multiplied(force, times) for colour, force in setup.forces.items()}
    return replace(setup, scenario=scenario, forces=forces)


def crowd_rows(games: int) -> Iterator[Row]:
    for bot in ("random", "tactician"):
        job = make_job([(str(times), field(bot, times)) for times in (1, TIMES)], 1, SEED)
        usual, crowded = Meter(), Meter()
        for number in range(max(1, games // 5)):
            for _ in range(5):
                usual.time(ours, job, 0, usual.games)
            crowded.time(ours, job, 1, number)
        models = sum(len(force.fighters) for force in field(bot, 1).forces.values())
        detail = (
            f"{1 / crowded.game_rate:.2f} s with {TIMES * models} models on ten times the area, "
            f"{1 / usual.game_rate:.3f} s with {models}; {crowded.games} and {usual.games} games; "
            f"a decision takes {usual.step_rate / crowded.step_rate:.1f} times as long"
        )
        title = f"{bot} time per game, ten times the models ÷ the usual"
        yield Row(title, usual.game_rate / crowded.game_rate, 25, detail, at_most=True)


ROWS = {
    "random": random_row,
    "skirmish": skirmish_row,
    "operations": operations_row,
    "cores": cores_row,
    "crowd": crowd_rows,
}


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Measure the engine's speed beside catanatron's.")
    parser.add_argument("--rows", nargs="+", choices=list(ROWS), default=list(ROWS))
    parser.add_argument("--games", type=int, default=10, help="games of each scenario in a row")
    options = parser.parse_args(arguments)
    if options.games < 1:
        parser.error("--games is at least 1")
    try:
        import catanatron  # noqa: F401
    except ImportError:
        parser.error("this needs catanatron: install Inchwise with its “bench” extra")
    missed = False
    for name in options.rows:
        for row in ROWS[name](options.games):
            print(row, flush=True)
            missed |= not row.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
