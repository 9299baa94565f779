"""Play many skirmishes of bots with random warbands, options and terrain,
 check the invariants in each, and print what happened.

    python tests/benchmarks/soak.py --games 200 [--scenario S] [--jobs N] [--red BOT]

The exit status is 1 if any game has a fault.
"""

import argparse
import sys
import traceback
from array import array
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from time import process_time

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from engine import Game
from engine.bots.seats import question_for
from engine.core.state import SIDES
from engine.games.bots import BOTS
from tests.chance import SKIRMISHES, drawn_setup
from tests.invariants import game_faults, replay_faults
from tests.written import LIBRARY

PAIRINGS = [("tactician", "tactician"), ("tactician", "random"), ("random", "tactician")] + [
    ("random", "random")
] * 6
"""`random` finds the most faults in a second."""
SCENARIOS = (*SKIRMISHES, *LIBRARY)
CORES = ("warheim",) * 4 + ("classic",)
SAMPLES = 1
"""How many decisions of a game are saved and loaded, and how many undone and redone."""
THOROUGH_EVERY = 997
"""One game in this many is saved and loaded at every decision."""
REPLAYED_EVERY = 7
MOST_DECISIONS = 10_000
"""A game that takes more has a bot going round in circles."""


@dataclass
class Report:
    title: str
    seats: dict
    faults: list = field(default_factory=list)
    thinking: dict = field(default_factory=dict)
    winner: str | None = None
    ending: str = "error"
    rounds: int = 0
    seconds: float = 0.0
    reloads: int = 0


def play(scenario, seed, red=None):
    """The seed decides the warbands, the options and the terrain. With no scenario, it takes each in turn."""
    scenario, seats = scenario or SCENARIOS[seed % len(SCENARIOS)], PAIRINGS[seed % len(PAIRINGS)]
    core, seats = CORES[seed % len(CORES)], (red or seats[0], seats[1])
    report = Report(
        f"seed {seed}, {scenario}, {core}, {' v '.join(seats)}", dict(zip(SIDES, seats, strict=True))
    )
    try:
        game = Game(drawn_setup(seed, scenario, report.seats, core))
        _play_timed(game, report)
        report.faults += game_faults(game)
        if seed % REPLAYED_EVERY and seed % THOROUGH_EVERY != THOROUGH_EVERY - 1:
            return report
        rng, decisions = Random(seed), range(game.state.decisions)
        reloads, undos = (rng.sample(decisions, min(SAMPLES, len(decisions))) for _ in range(2))
        reloads = decisions if seed % THOROUGH_EVERY == THOROUGH_EVERY - 1 else reloads
        report.reloads = len(reloads)
        report.faults += replay_faults(game, reloads, undos)
    except Exception:
        report.faults.append(traceback.format_exc())
    return report


def _play_timed(game, report):
    began = process_time()
    while game.decision:
        if game.state.decisions > MOST_DECISIONS:
            raise RuntimeError(f"no end after {MOST_DECISIONS} decisions; it asks for {game.decision.kind}")
        if refusal := game.check(game.decision.choices[0]):
            raise RuntimeError(f"the first choice for {game.decision.kind} is refused: {refusal}")
        bot, question, asked = report.seats[game.decision.side], question_for(game), process_time()
        action = BOTS[bot](*question)
        report.thinking.setdefault(bot, array("f")).append(process_time() - asked)
        game.apply(action)
    report.seconds = process_time() - began
    report.winner, report.ending, report.rounds = game.outcome.winner, game.outcome.reason, game.state.round


def _counts(names):
    return ", ".join(f"{name} {count}" for name, count in Counter(names).most_common())


def summarise(reports):
    pairings, thinking = defaultdict(list), defaultdict(list)
    for report in reports:
        pairings[" v ".join(sorted(report.seats.values(), reverse=True))].append(report)
        for bot, seconds in report.thinking.items():
            thinking[bot] += seconds
    for pairing, games in pairings.items():
        mirror = len(set(games[0].seats.values())) == 1
        winners = (game.winner if mirror else game.seats.get(game.winner) for game in games)
        rounds = [game.rounds for game in games]
        print(f"{pairing}: {len(games)} games, {mean(game.seconds for game in games):.2f} s each")
        print(f"  wins     {_counts(winner or 'nobody' for winner in winners)}")
        print(f"  endings  {_counts(game.ending for game in games)}")
        print(f"  rounds   median {median(rounds):g}, most {max(rounds)}")
    for bot, seconds in thinking.items():
        times = f"mean {1000 * mean(seconds):.2f} ms, worst {1000 * max(seconds):.0f} ms"
        print(f"{bot}: {len(seconds)} decisions, {times}")
    faulty = sum(bool(report.faults) for report in reports)
    print(f"{len(reports)} games, {sum(report.reloads for report in reports)} reloads, {faulty} with faults")


def main(arguments=None):
    parser = argparse.ArgumentParser(description="Play seeded games of bots and check each for faults.")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--scenario", help="only this one, and not each in turn")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    parser.add_argument("--red", choices=BOTS, help="this bot is Red in every game")
    options = parser.parse_args(arguments)
    if options.games < 1 or options.jobs < 1:
        parser.error("--games and --jobs are at least 1")
    seeds, reports = range(options.seed, options.seed + options.games), []
    with ProcessPoolExecutor(options.jobs) as pool:
        one = partial(play, options.scenario, red=options.red)
        for report in (pool.map if options.jobs > 1 else map)(one, seeds):
            reports.append(report)
            for fault in report.faults:
                print(f"FAULT in {report.title}: {fault}", flush=True)
    summarise(reports)
    return int(any(report.faults for report in reports))


if __name__ == "__main__":
    sys.exit(main())
