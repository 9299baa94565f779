"""The slowest decision on tables as crowded as a file may make them."""

import argparse
import sys
import tempfile
import time
from itertools import cycle
from math import cos, sin, tau
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[2]))

import tomli_w

import engine

ALLOWED = 2.0
KINDS = ("building", "wood", "ruin", "low_wall")


def star(radius, corners=64, notch=0.7):
    ways = ((radius * (notch if n % 2 else 1), tau * n / corners) for n in range(corners))
    return [[round(far * cos(angle), 3), round(far * sin(angle), 3)] for far, angle in ways]


def in_rows(count, kinds, width, **look):
    rows, kinds = count // 10, cycle(kinds)
    places = ((width * (n % 10 + 0.5) / 10, 8 + 32 * (n // 10) / (rows - 1)) for n in range(count))
    return [{"name": "Piece", "kind": next(kinds), "at": list(at), **look} for at in places]


def scattered(count, kinds, width, radii, seed):
    rng = Random(seed)
    return [
        {
            "name": "Piece",
            "kind": rng.choice(kinds),
            "at": [rng.uniform(radii[1], width - radii[1]), rng.uniform(12 + radii[1], 36 - radii[1])],
            "outline": star(rng.uniform(*radii), rng.choice((6, 16, 64)), rng.uniform(0.2, 0.9)),
        }
        for _ in range(count)
    ]


def layouts(count, width, seed):
    for kind in KINDS:
        yield f"stars of {kind}", in_rows(count, [kind], width, outline=star(1.0))
    yield "round pillars", in_rows(count, ["building"], width, outline=star(0.8, notch=1))
    yield "crates", in_rows(count, KINDS, width, size=[1.5, 1])
    yield "a jumble", scattered(count, KINDS, width, (0.4, 2.5), seed)
    yield "heaped woods", scattered(count, ["wood"], width, (4, 10), seed)


def scenarios(seed):
    for name, pieces in layouts(100, 48, seed):
        yield f"skirmish, {name}", {
            "format": "scenario",
            "table": {"width": 48, "height": 48},
            "zones": {"kind": "edges", "distance": 4},
            "time": {"round_cap": 6},
            "score": {"objective": {"each": 36, "most": 36}},
            "terrain": {"fixed": pieces},
        }  # fmt: skip
    for name, pieces in layouts(50, 72, seed):
        centred = [piece | {"at": [piece["at"][0] - 36, piece["at"][1] - 24]} for piece in pieces]
        yield f"operation, {name}", {
            "format": "operation",
            "table": {"width": 72, "depth": 48, "terrain": centred},
            "mission": {"turns": 3, "zone_depth": 10},
        }  # fmt: skip


def slowest(path, seat, seed):
    times, last = [], time.process_time()

    def note(game):
        nonlocal last
        times.append(time.process_time() - last)
        last = time.process_time()

    engine.play_out(engine.new_game(path, red=seat, blue=seat, seed=seed), after=note)
    return max(times), sum(times), len(times)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="tactician")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="a part of a table's name")
    arguments, worst = parser.parse_args(), 0.0
    with tempfile.TemporaryDirectory() as folder:
        for name, scenario in scenarios(arguments.seed):
            if arguments.only in name:
                path = Path(folder) / "crowded.toml"
                path.write_text(tomli_w.dumps({"version": 1, "name": name} | scenario), "utf-8")
                longest, whole, decisions = slowest(path, arguments.bot, arguments.seed)
                print(f"{name:32} slowest {longest:5.2f} s; {whole:5.1f} s for {decisions}", flush=True)
                worst = max(worst, longest)
    sys.exit(worst > ALLOWED)
