"""Bot games of the library's scenarios, with the same warband on both sides. Fails on a fault, or if the
first bot takes too few of the decided games from `random` in some role."""

import argparse
import sys
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from engine import new_game, play_out
from engine.games.skirmish.files.content import load_scenario
from tests.written import LIBRARY

WARBANDS = "reikland", "orcs", "dwarfs", "undead", "ratmen", "wood-elves"
TARGET = 0.85


def game_of(scenario, bots, seed):
    """The seed gives the first bot's side, its role and the warband, so that 24 games have every mix."""
    side, other = ("red", "blue") if seed // 12 % 2 else ("blue", "red")
    role, options = "either", {}
    if load_scenario(scenario).roles:
        role = "defender" if seed % 2 else "attacker"
        options = {"roles.defender": side if seed % 2 else other, "roles.chooses": False}
    force, seats = WARBANDS[seed // 2 % len(WARBANDS)], {side: bots[0], other: bots[1]}
    game = new_game(scenario, **seats, red_force=force, blue_force=force, seed=seed, options=options)
    return game, side, role


def measure(scenario, bots, seeds):
    """Prints a line for each role, and returns whether all is well."""
    results, reasons, faults = {}, {}, 0
    for seed in seeds:
        game, side, role = game_of(scenario, bots, seed)
        try:
            play_out(game)
        except Exception:
            faults += 1
            print(f"{scenario}, seed {seed}: {traceback.format_exc()}")
            continue
        winner = game.outcome.winner
        result = "nobody" if winner is None else "won" if winner == side else "lost"
        results.setdefault(role, Counter())[result] += 1
        reasons.setdefault(role, Counter())[f"{result}: {game.outcome.reason}"] += 1
    for role, count in sorted(results.items()):
        endings = ", ".join(f"{reason} {number}" for reason, number in sorted(reasons[role].items()))
        print(f"{scenario:16} {role:8} {count['won']:3} to {count['lost']:<3} ({endings})", flush=True)
    is_strong = all(count["won"] >= TARGET * (count["won"] + count["lost"]) for count in results.values())
    return not faults and (is_strong or bots[1] != "random")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=LIBRARY, help="ids or files; by default the twelve")
    parser.add_argument("--games", type=int, default=100, help="of each scenario")
    parser.add_argument("--seed", type=int, default=5000, help="the first")
    parser.add_argument("--bots", nargs=2, default=("tactician", "random"))
    wanted = parser.parse_args()
    seeds = range(wanted.seed, wanted.seed + wanted.games)
    passed = [measure(scenario, wanted.bots, seeds) for scenario in wanted.scenarios]
    sys.exit(not all(passed))
