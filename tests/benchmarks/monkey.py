"""Random clicks, drags, keys and resizes across all screens, with no display and in a folder of its own.

    python tests/benchmarks/monkey.py --gestures 100000 [--seed N]

The exit status is 1 if any raises an exception.
"""

import argparse
import os
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

from scenes.ui.app import Screen
from tests.monkey import Monkey

EACH = 200
"""Gestures from one start."""


def kinds_of(screen):
    for kind in screen.__subclasses__():
        yield from kinds_of(kind) if kind.__subclasses__() else [kind.__name__]


def main():
    parser = argparse.ArgumentParser(description="Throw random input at the window.")
    parser.add_argument("--gestures", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="the first start's seed")
    options, seen, faults = parser.parse_args(), Counter(), 0
    for seed in range(options.seed, options.seed + max(1, options.gestures // EACH)):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            os.environ["INCHWISE_HOME"] = home
            monkey = Monkey(seed)
            try:
                monkey.wander(EACH)
            except Exception:
                faults += 1
                print(
                    f"FAULT with seed {seed}, after {monkey.done[-3:]}\n{traceback.format_exc(-7)}",
                    flush=True,
                )
            seen += monkey.seen
    print(", ".join(f"{name} {count}" for name, count in seen.most_common()))
    print(f"Never reached: {', '.join(sorted(set(kinds_of(Screen)) - set(seen))) or 'none'}")
    print(f"{seen.total()} gestures on {len(seen)} screens, {faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
