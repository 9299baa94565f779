"""Fits the weights by which the skirmish strategist reads a table, and writes them to `assets/bots/`.

    python tests/benchmarks/prospects.py [--games N] [--jobs N] [--seed N]

The tactician plays itself, `--games` times in each of the four scenarios and a tenth as often in each of the
library's, and often by one of the strategist's plans. The signs at the start of each turn are fitted to what
came of it, less the luck of the blows.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import numpy as np
import tomlkit

import engine
from engine.bots.seats import question_for
from engine.core.state import SIDES
from engine.games.skirmish.bots import tactician
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.strategist.daydream import Daydream
from engine.games.skirmish.bots.strategist.plans import keen_doctrine, plans_for
from engine.games.skirmish.bots.strategist.prospects import WEIGHTS, contest_of, result, rout_at_stake
from engine.games.skirmish.bots.strategist.signs import signs
from engine.games.skirmish.bots.tactician.styles import doctrine_for
from tests.duels import SKIRMISHES, WARBANDS, flags
from tests.written import LIBRARY

TRUST, RIDGE, PASSES = 0.7, 1.0, 20
"""How far a turn is judged by what came later and not by the next turn's signs; the pull toward nought."""
PLANNED = 0.3
"""The share of phases that are played by some other plan than the usual."""
HEADING = """\
# What each sign of engine/games/skirmish/bots/strategist/signs.py is worth, by what the game is about.
# A `luck` table says what it is worth that a blow changes a sign more than was to be expected.
# Written by tests/benchmarks/prospects.py. Signs overlap, so one weight alone says little.

"""


def add(total, side, found):
    for name, figure in found:
        total[name] += figure if side == "red" else -figure


class Recorded(Daydream):
    """For each turn: Red's signs less Blue's, the luck that followed, and the rout that was risked."""

    turns = ()

    def begin_turn(self):
        super().begin_turn()
        found = Counter()
        for side in SIDES:
            add(found, side, signs(self.state, side))
        self.turns += ((found, Counter(), *rout_at_stake(self.state, "red")),)

    def note_luck(self, whose, surprise):
        if self.turns:
            add(self.turns[-1][1], whose, surprise)


def play(scenario, seed):
    """Routs are counted by their chances, so it goes on until one has become all but certain."""
    rng = Random(seed)
    red, blue = rng.choice(WARBANDS), rng.choice(WARBANDS)
    forces = {"red_force": red, "blue_force": blue if rng.random() < 0.2 else red}
    game = engine.new_game(scenario, red="tactician", blue="tactician", seed=seed, **forces)
    while not game.state.round:
        game.apply(tactician.decide(*question_for(game)))
    dream, keen, chosen = Recorded(game.rules, game.state, "red", seed, 0, 1000), rng.choice(SIDES), {}
    while (decision := dream.decision) and dream.goes_on > 0.1:
        view = dream.state.view(decision.side)
        habits = (keen_doctrine if decision.side == keen else doctrine_for)(view, decision.side)
        if view.as_begun and decision.side == view.side:
            if (phase := (view.round, view.side, view.phase)) not in chosen:
                chosen[phase] = (
                    rng.choice([*plans_for(view, habits, seed).values()])
                    if rng.random() < PLANNED
                    else habits
                )
            habits = chosen[phase]
        with doctrine.following(habits):
            dream.take(tactician.follow(view, decision, rng))
    return (
        contest_of(dream.state),
        dream.turns,
        result(dream.outcome.winner, "red") if dream.outcome else None,
    )


def columns(counts):
    names = sorted({name for each in counts for name in each if each[name]})
    return names, np.array([[each[name] for name in names] for each in counts])


def fitted(rows, misses, weights):
    """The weights after a step of ridge regression."""
    pull = RIDGE * np.eye(len(weights))
    return weights + np.linalg.solve(rows.T @ rows + pull, rows.T @ misses - pull @ weights)


def fit(games):
    """The weights of the signs, and those of the luck."""
    turns = [turn for each, _ in games for turn in each]
    (names, found), (lucks, luck) = (columns([turn[part] for turn in turns]) for part in (0, 1))
    weights, lucky = np.zeros(len(names)), np.zeros(len(lucks))
    for _ in range(PASSES):
        guess = np.tanh(found @ weights)
        openness = (1 - guess**2)[:, None]
        aim, at, fortune = guess.copy(), len(turns), luck * openness @ lucky
        for each, ending in reversed(games):
            later = ending
            for _, _, chance, if_routed in reversed(each):
                at -= 1
                aim[at] = guess[at] if later is None else later - fortune[at]
                later = chance * if_routed + (1 - chance) * (TRUST * aim[at] + (1 - TRUST) * guess[at])
        weights = fitted(found * openness, aim - guess, weights)
        lucky = fitted(luck * openness, aim - guess, lucky)
    print(f"{len(turns)} turns; the guesses vary by {guess.std():.3f} and miss by {(aim - guess).std():.3f}")
    return (
        dict(zip(keys, each.round(2).tolist(), strict=True))
        for keys, each in ((names, weights), (lucks, lucky))
    )


def main():
    asked, games = flags(__doc__, games=500, seed=3_000_000), {}
    seeds = range(asked.seed, asked.seed + asked.games)
    wanted = [*product(SKIRMISHES, seeds), *product(LIBRARY, seeds[::10])]
    with ProcessPoolExecutor(asked.jobs) as pool:
        for contest, *game in pool.map(play, *zip(*wanted, strict=True), chunksize=4):
            games.setdefault(contest, []).append(game)
    tables = {}
    for contest in sorted(games):
        tables[contest], tables[f"{contest}_luck"] = fit(games[contest])
    WEIGHTS.write_text(HEADING + tomlkit.dumps(tables), "utf-8")


if __name__ == "__main__":
    main()
