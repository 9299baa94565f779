"""Plays the tactician against each cheap trick, and against other seats, with equal warbands and sides
swapped.

    python tests/benchmarks/tricks.py [--games N] [--jobs N] [--seed N] [--library] [TRICK_OR_SEAT ...]

With no names it plays the tricks. `--library` plays its twelve scenarios in place of the four. The exit
status is 1 if a trick takes over 30% of the decided games of a scenario.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from engine import bot
from tests.duels import SKIRMISHES, duel, flags
from tests.tricks import TRICKS, applies
from tests.written import LIBRARY


def result(name, scenario, seed, number):
    return duel(bot("tactician"), TRICKS.get(name) or bot(name), scenario, number, seed).result


def main():
    asked, worst = flags(__doc__, "--library"), 0.0
    scenarios = LIBRARY if asked.library else SKIRMISHES
    with ProcessPoolExecutor(asked.jobs) as pool:
        for name in asked.names or TRICKS:
            for scenario in (each for each in scenarios if applies(name, each)):
                games = Counter(pool.map(partial(result, name, scenario, asked.seed), range(asked.games)))
                share = games[-1] / max(1, games[1] + games[-1])
                worst = max(worst, share * (name in TRICKS))
                print(
                    f"{name:22}{scenario:20}{games[1]:4} to {games[-1]:<4}{games[0]:4} drawn {share:5.0%}",
                    flush=True,
                )
    return worst > 0.3


if __name__ == "__main__":
    sys.exit(main())
