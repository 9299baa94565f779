"""Play seeded games of Team Operations across the editions, missions, maps, ways of activating, other
options, bots and armies, and check every action.

    python tests/benchmarks/operations_soak.py --games 100 [--seed N] [--jobs N] [--edition 7|8]

The exit status is 1 if any game has a fault.
"""

import argparse
import sys
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean
from time import process_time

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import assets
from engine import new_game
from engine.bots.seats import question_for
from engine.core.state import SIDES
from engine.games.bots import BOTS
from engine.games.operations.files.armies import load_army
from engine.games.operations.files.setups import DEFAULT_OPERATION, load_operation
from tests.invariants import differences, reloaded
from tests.operations_invariants import Watcher

PAIRINGS = list(product(("random", "tactician"), repeat=2))
EDITIONS = (8, 7)
MISSIONS = (DEFAULT_OPERATION, "crusade", "purge", "two-bases", "scouring", "relic")
ALWAYS_DRAWN = ("activation", "deployment")
APOCALYPSE_EVERY, ANY_SIZE_EVERY = 9, 5
"""One game in so many has two players a side, and one has armies of any size. The rest have the smallest."""
SAMPLE_EVERY = 120
"""One decision in so many is saved and loaded, then undone and redone."""
MOST_DECISIONS = 10_000
"""A game that takes more has a bot going round in circles."""


@dataclass
class Report:
    title: str
    seats: dict
    size: str
    faults: list = field(default_factory=list)
    winner: str | None = None
    seconds: float = 0.0
    actions: int = 0
    reloads: int = 0


@cache
def armies_by_size(edition):
    found = defaultdict(list)
    for path in sorted((Path(assets.__file__).parent / "armies").glob("*.toml")):
        if (army := load_army(path)).edition == edition:
            found[army.size].append(path.stem)
    return dict(sorted(found.items()))


def draw_game(seed, edition=None):
    """The arguments of `new_game`. The mission, the map and the way of activating are drawn evenly, and
    each other option keeps its default half the time."""
    rng, edition = Random(seed), edition or EDITIONS[seed // len(PAIRINGS) % len(EDITIONS)]
    sizes = list(armies_by_size(edition))
    players = 2 if seed % APOCALYPSE_EVERY == APOCALYPSE_EVERY - 1 else 1
    size = rng.choice(sizes) if players == 1 and seed % ANY_SIZE_EVERY == ANY_SIZE_EVERY - 1 else sizes[0]
    offered = load_operation(DEFAULT_OPERATION)[0].options
    options = {option.key: rng.choice(option.choices[1:]) for option in offered if rng.random() < 0.5}
    options["edition"] = edition
    if "points" in options:
        options["points"] = size
    options |= {option.key: rng.choice(option.choices) for option in offered if option.key in ALWAYS_DRAWN}
    for part in ("grain", "card_order"):  # they change the named way of activating, which comes first
        if rng.random() < 0.5:
            options.pop(part, None)
    options = dict(sorted(options.items()))
    forces = {f"{side}_force": rng.choices(armies_by_size(edition)[size], k=players) for side in SIDES}
    seats = dict(zip(SIDES, PAIRINGS[seed % len(PAIRINGS)], strict=True))
    return {
        "scenario": rng.choice(MISSIONS),
        **seats,
        **forces,
        "options": options,
        "seed": seed,
    }, f"{edition}th, {players} v {players} at {size} points"


def play(seed, edition=None):
    arguments, size = draw_game(seed, edition)
    report = Report(str(arguments), {side: arguments[side] for side in SIDES}, size)
    try:
        _play_checked(new_game(**arguments), report, Random(seed))
    except Exception:
        report.faults.append(traceback.format_exc())
    return report


def _play_checked(game, report, rng):
    watcher = Watcher(game)
    while game.decision:
        if game.state.decisions > MOST_DECISIONS:
            raise RuntimeError(f"no end after {MOST_DECISIONS} decisions; it asks for {game.decision.kind}")
        bot, began = BOTS[report.seats[game.decision.side]], process_time()
        game.apply(action := bot(*question_for(game)))
        report.seconds += process_time() - began
        report.faults += watcher.faults()
        if rng.randrange(SAMPLE_EVERY) == 0:
            report.reloads += 1
            report.faults += _rewinding_faults(game, bot, action)
    report.winner, report.actions = game.outcome.winner, game.state.decisions


def _rewinding_faults(game, bot, action):
    twin = reloaded(game)
    yield from differences(game, twin, "saving and loading")
    twin.undo()
    if bot(*question_for(twin)) != action:
        yield f"decision {twin.state.decisions}: the bot answers differently the second time"
    twin.undo(3)
    while twin.redo():
        pass
    yield from differences(game, twin, "undo and redo")


def summarise(reports):
    pairings, sizes = defaultdict(list), defaultdict(list)
    for report in reports:
        pairing = " v ".join(sorted(report.seats.values(), reverse=True))
        mirror = len(set(report.seats.values())) == 1
        pairings[pairing].append((report.winner if mirror else report.seats.get(report.winner)) or "nobody")
        sizes[report.size, pairing].append(report.seconds)
    for pairing, winners in sorted(pairings.items()):
        wins = ", ".join(f"{name} {count}" for name, count in Counter(winners).most_common())
        print(f"{pairing}: {len(winners)} games; wins {wins}")
    for (size, pairing), seconds in sorted(sizes.items()):
        print(
            f"{size}, {pairing}: {len(seconds)} games, {mean(seconds):.2f} s each, worst {max(seconds):.2f} s"
        )
    actions, reloads = (sum(getattr(report, name) for report in reports) for name in ("actions", "reloads"))
    faulty = sum(bool(report.faults) for report in reports)
    print(f"{len(reports)} games, {actions} actions, {reloads} reloads, {faulty} with faults")


def main(arguments=None):
    parser = argparse.ArgumentParser(description="Play seeded games of Team Operations and check them.")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    parser.add_argument("--edition", type=int, choices=EDITIONS, help="only this one, and not both in turn")
    options = parser.parse_args(arguments)
    if min(options.games, options.jobs) < 1:
        parser.error("--games and --jobs are at least 1")
    reports = []
    with ProcessPoolExecutor(options.jobs) as pool:
        for report in pool.map(
            partial(play, edition=options.edition), range(options.seed, options.seed + options.games)
        ):
            reports.append(report)
            print("".join(f"FAULT in {report.title}: {f}\n" for f in report.faults), end="", flush=True)
    summarise(reports)
    return int(any(report.faults for report in reports))


if __name__ == "__main__":
    sys.exit(main())
