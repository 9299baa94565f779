"""Whether `review` finds the faults that were planted, and `balance` undoes one.

It fails if a fault is missed, or if an even scenario is said to have an advantage in more than one run of 20.
"""

import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from engine.lab.balance import summary
from engine.lab.balance.search import balance_of
from engine.lab.review.findings import findings
from engine.lab.review.review import Review, review_job
from engine.lab.running import Run
from engine.lab.workers import cores, workers
from tests.planted import EVEN, FAULTS, UNEVEN, planted

ADVANTAGES = {"first_turn", "role", "seat", "dominant_style", "dominant_force", "camping"}
VARIED = [("omens.need", ["2", "3", "4", "5", "6"]), ("old_favour.to", ["1", "2", "3"])]


def reviewed(game, seed, games, team):
    """The findings at the end, and after how many games each kind was first reported."""
    review, first = Review(review_job(game.setup(), seed, games, shipped=False)), {}

    def look():
        for finding in findings(review):
            first.setdefault(finding.kind, review.games)

    Run(review).play(team, look)
    assert not review.errors, review.faults[0].error
    return findings(review), first


def faults(folder, team, given):
    passed = True
    for kind in given.faults:
        found, first = reviewed(planted(folder, FAULTS[kind]), given.seed, given.games, team)
        passed &= (is_found := any(finding.kind == kind for finding in found))
        print(f"{kind}: " + (f"found after {first[kind]} games" if is_found else "MISSED"))
        for finding in found:
            print(f"    {finding.kind}: {finding.text} {finding.styles}")
    return passed


def even(folder, team, given):
    """An alarm counts even if later games take it back."""
    game, seeds = planted(folder, EVEN), range(given.seed, given.seed + given.runs)
    alarms = [ADVANTAGES & set(reviewed(game, seed, given.games, team)[1]) for seed in seeds]
    print(
        f"even: no advantage at any look in {alarms.count(set())} of {given.runs} runs", *filter(None, alarms)
    )
    return alarms.count(set()) >= 0.95 * given.runs


def balance(folder, team, given):
    game = planted(folder, UNEVEN)
    search = balance_of(game.setup(), VARIED, game.setup_with, given.seed, 4 * given.games)
    Run(search).play(team)
    print("balance:", *summary.verdict(search), sep="\n    ")
    return search.tried[search.best] == {"omens.need": "4", "old_favour.to": "1"}


def main():
    parts = {part.__name__: part for part in (faults, even, balance)}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--faults", nargs="+", choices=FAULTS, default=FAULTS)
    parser.add_argument("--games", type=int, default=200, help="in each review")
    parser.add_argument("--runs", type=int, default=20, help="of the even scenario")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=cores())
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(INCHWISE_HOME=home, INCHWISE_LANG="en")
        with workers(given.jobs) as team:
            passed = [parts[name](Path(home), team, given) for name in given.only]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
