"""Tunes the tactician's usual habits in a skirmish with CMA-ES, against the cheap tricks and itself as it is.

    python tests/benchmarks/tuning.py [--generations N] [--population N] [--jobs N] [HABIT=START ...]

It needs the `bench` extra, and prints each generation's mean for `assets/bots/skirmish.toml`. Its seeds
are from a million up, apart from any that are reported.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from msgspec.structs import replace

from engine import bot
from engine.games.skirmish.bots import tactician
from engine.games.skirmish.bots.doctrine import doctrine
from tests.duels import duel
from tests.tricks import TRICKS

STEPS = {
    "closes_to": 0.35, "keeps_off": 4, "push_every": 1, "push_anyway": 2.5, "line": 0.9, "huddle": 0.25,
    "leader_back": 2, "fear": 0.6, "courted": 30, "charged": 10, "shot_at": 15, "fire": 22, "spell": 3,
    "inward": 0.6, "margin": 0.05, "nerve": 0.25, "leader_nerve": 0.3, "shooter_nerve": 0.25,
    "caster_nerve": 0.3, "ganging": 0.2, "finishing": 0.8, "pounce": 0.3, "rescue": 0.25, "locked": 0.8,
    "devotion": 0.3, "lost_turn": 0.2, "leader_worth": 0.8, "standard_worth": 0.8, "crowns": 0.7,
}  # fmt: skip
"""How far each habit is first varied."""
SIGNED = ("nerve", "leader_nerve", "shooter_nerve", "caster_nerve", "devotion")
MEETINGS = (
    ("gates-of-hell", "rush"),
    ("gates-of-hell", "squat"),
    ("gates-of-hell", None),
    ("ice-and-fire", None),
    ("gates-of-hell", "rush"),
    ("two-towers", None),
    ("gates-of-hell", "squat"),
)
"""A scenario and a trick, or with none the tactician as it is."""
_A_WIN = 0.15
"""Beside the edge in models, which tells more of a game with less luck."""


def habits_at(start, point):
    values = {}
    for (name, step), far in zip(STEPS.items(), point, strict=True):
        value = getattr(start, name) + step * float(far)
        is_whole = isinstance(getattr(start, name), int)
        values[name] = (
            max(1, round(value)) if is_whole else round(value if name in SIGNED else max(value, 0.0), 3)
        )
    return replace(start, **values)


def merit(habits, number, seed):
    def candidate(view, decision, rng):
        with doctrine.following(habits):
            return tactician.follow(view, decision, rng)

    scenario, trick = MEETINGS[number % len(MEETINGS)]
    games = [
        duel(candidate, TRICKS.get(trick) or bot("tactician"), scenario, 2 * number + n, seed) for n in (0, 1)
    ]
    return sum(game.edge + _A_WIN * game.result for game in games) / 2


def main():
    import cma

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name, usual in (("generations", 8), ("population", 112), ("jobs", 1)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    parser.add_argument("start", nargs="*")
    asked, start = parser.parse_args(), doctrine.named["usual"]
    for name, value in (text.split("=") for text in asked.start):
        start = replace(start, **{name: type(getattr(start, name))(value)})
    options = {"popsize": asked.population, "seed": 1, "CMA_diagonal": True, "CMA_cmean": 0.7, "verbose": -9}
    search = cma.CMAEvolutionStrategy([0.0] * len(STEPS), 1.0, options)
    with ProcessPoolExecutor(asked.jobs) as pool:
        for generation in range(asked.generations):
            points, seed = search.ask(), 1_000_000 + 1000 * generation
            tried = [habits_at(start, point) for point in points]
            merits = list(pool.map(merit, tried, range(len(tried)), [seed] * len(tried)))
            kinds = len(MEETINGS)  # each is judged beside those that met the same opponent
            usual = [sum(merits[kind::kinds]) / len(merits[kind::kinds]) for kind in range(kinds)]
            search.tell(points, [usual[number % kinds] - each for number, each in enumerate(merits)])
            mean = habits_at(start, search.mean)
            print(
                f"{sum(merits) / len(merits):+.3f}",
                *(f"{name}={getattr(mean, name)}" for name in STEPS),
                flush=True,
            )


if __name__ == "__main__":
    main()
