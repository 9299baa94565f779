"""Time every decision of a bot against the tactician, in each scenario.

python tests/benchmarks/thinking.py [--bot strategist] [--games 4] [KIND ...]

The exit status is 1 if a decision takes over two seconds.
"""

import argparse
import sys
from pathlib import Path
from statistics import mean
from time import perf_counter

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from engine import new_game, play_out
from engine.games.bots import BOTS

LONGEST = 2.0
GAMES = {
    **{name: (name, {}) for name in ("gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate")},
    "team-operations": ("team-operations", {}),
    "7th edition": ("team-operations", {"options": {"edition": 7}}),
    "2800 points": ("team-operations", {"red_force": "orks-2800", "blue_force": "space-marines-2800"}),
}


def timed(bot, scenario, arguments, games):
    seconds = []

    def watched(*question):
        began = perf_counter()
        action = BOTS[bot](*question)
        seconds.append(perf_counter() - began)
        return action

    for seed in range(games):
        game = new_game(scenario, red="tactician", blue="tactician", seed=seed, **arguments)
        play_out(game, {("red", "blue")[seed % 2]: watched})
    return seconds


def main():
    parser = argparse.ArgumentParser(description="Time a bot's decisions.")
    parser.add_argument("--bot", choices=BOTS, default="strategist")
    parser.add_argument("--games", type=int, default=4, help="of each kind")
    parser.add_argument("kinds", nargs="*", help=f"of game; with none, all: {', '.join(GAMES)}")
    options, worst = parser.parse_args(), 0.0
    if unknown := set(options.kinds) - GAMES.keys():
        parser.error(f"no such kind of game: {', '.join(sorted(unknown))}")
    for name in options.kinds or GAMES:
        scenario, arguments = GAMES[name]
        seconds = timed(options.bot, scenario, arguments, options.games)
        worst = max(worst, *seconds)
        print(
            f"{name}: {len(seconds)} decisions, mean {mean(seconds):.3f} s, worst {max(seconds):.2f} s",
            flush=True,
        )
    return int(worst > LONGEST)


if __name__ == "__main__":
    sys.exit(main())
