"""Games between two bots with equal warbands, for the benchmarks that tune and measure them."""

import argparse
from math import fsum
from typing import NamedTuple

import engine
from engine.bots.seats import play_with

SKIRMISHES = ("gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate")
WARBANDS = ("reikland", "orcs", "dwarfs", "ratmen", "undead", "wood-elves")


class Duel(NamedTuple):
    """`result` is 1 if the first bot won, −1 if it lost and else 0. `edge` is its share of models left,
    less the other's."""

    result: int
    edge: float


def duel(one, other, scenario, number, seed):
    """Each two numbers share a seed and a warband, and swap sides."""
    force = WARBANDS[number // 2 % len(WARBANDS)]
    forces = {"red_force": force, "blue_force": force}
    game = engine.new_game(scenario, red="tactician", blue="tactician", seed=seed + number // 2, **forces)
    own, enemy = ("red", "blue") if number % 2 else ("blue", "red")
    winner, state = play_with(game, {own: one, enemy: other}).winner, game.state
    left = (
        way * len(state.on_table(side)) / len(state.warband(side)) for way, side in ((1, own), (-1, enemy))
    )
    return Duel((winner == own) - (winner == enemy), fsum(left))


def flags(description, *switches, **more):
    """The command line of a benchmark that plays the tactician against tricks or seats."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    for name, usual in ({"games": 100, "jobs": 1, "seed": 20000} | more).items():
        parser.add_argument(f"--{name}", type=type(usual), default=usual)
    for switch in switches:
        parser.add_argument(switch, action="store_true")
    parser.add_argument("names", nargs="*")
    return parser.parse_args()
