"""Count what a player would frown at in games between tacticians of Team Operations.

python tests/benchmarks/plausibility.py [--games N] [--seed N]
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from engine import new_game
from engine.bots.seats import question_for
from engine.games.bots import BOTS
from engine.games.operations import actions as a
from engine.games.operations.measuring import in_cover, unit_gap

BESIDE = 6


def has_heavy_guns(state, unit):
    heavy = [m for m in state.members(unit) if any(w.kind == "heavy" and w.range >= 36 for w in m.weapons)]
    return len(unit.models) > 1 and 3 * len(heavy) >= len(unit.models)


def at_a_turns_end(state, counts):
    for unit in state.on_table():
        squads = [u for u in state.on_table(unit.side) if len(u.models) > 2]
        if "character" in unit.keywords and len(unit.models) == 1 and squads:
            counts["turns of a character on foot"] += 1
            counts["  of those, beside a squad"] += min(unit_gap(state, unit, u) for u in squads) <= BESIDE
        counts["turns of a character in a squad"] += len(state.guests(unit))
        if has_heavy_guns(state, unit) and (foes := state.enemies(unit)):
            counts["turns of a heavy squad"] += 1
            nearest = min(foes, key=lambda foe: unit_gap(state, unit, foe))
            counts["  of those, in cover"] += in_cover(state, unit, nearest)
    for unit in (unit for unit in state.units.values() if unit.transport and unit.sheet.warlord):
        counts["turns of a warlord aboard"] += 1
        counts["  of those, alone"] += len(state.passengers(state.units[unit.transport])) == 1


def play(edition, seed, counts):
    own = "-7th" * (edition == 7)
    armies = [f"orks-mounted{own}", f"space-marines{own}-1200"][:: (-1) ** seed]
    seats = {"red": "tactician", "blue": "tactician", "red_force": armies[0], "blue_force": armies[1]}
    game = new_game("team-operations", **seats, options={"edition": edition}, seed=seed)
    while game.decision:
        state, turn = game.state, game.state.round
        action = BOTS["tactician"](*question_for(game))
        if isinstance(action, a.DeclareCharge):
            counts["charges"] += 1
            counts["  of those, by a heavy squad"] += has_heavy_guns(state, state.units[action.unit])
        elif isinstance(action, a.UseAbility | a.Ready | a.Manifest):
            name = getattr(action, "name", "") or getattr(action, "stance", "") or action.power or "a power"
            counts[f"uses of {name}"] += getattr(action, "on", True)
        game.apply(action)
        if 0 < turn < game.state.round:
            at_a_turns_end(game.state, counts)


def main():
    parser = argparse.ArgumentParser(description="Count implausible play in Team Operations.")
    parser.add_argument("--games", type=int, default=10, help="of each edition")
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    options = parser.parse_args()
    for edition in (7, 8):
        counts = Counter()
        for seed in range(options.seed, options.seed + options.games):
            play(edition, seed, counts)
        print(f"{edition}th edition", *(f"{count:5} {name}" for name, count in counts.items()), sep="\n")


if __name__ == "__main__":
    main()
