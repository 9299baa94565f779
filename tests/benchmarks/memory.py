"""The memory that a 1920 × 1080 window holds after many resizes, and after many games. Linux only."""

import argparse
import os
import resource
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[2]))
os.environ["INCHWISE_HOME"] = tempfile.mkdtemp()

import pygame

import engine
from tests.window import Window

ALLOWED = 300
SCENARIOS = ("gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate", "team-operations")


def deployed(scenario, seed):
    game = engine.new_game(scenario, seed=seed)
    while not game.state.round:
        game.apply(engine.bot("random")(game.view(game.decision.side), game.decision, Random(seed)))
    return game


def resizes(window, count):
    rng = Random(1)
    for _ in range(count):
        pygame.display.set_mode((rng.randint(1000, 1920), rng.randint(600, 1080)), pygame.RESIZABLE)
        window.post(pygame.WINDOWSIZECHANGED)
        window.frames(3)


def games(window, count):
    for seed, scenario in enumerate(islice(cycle(SCENARIOS), count)):
        window.app.go.game(game := deployed(scenario, seed))
        window.screen.jump_to(len(game.events))
        window.frames(4)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--resizes", type=int, default=300)
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    window = Window(deployed("team-operations", 1), size=(1920, 1080))
    for trial, count in ((games, arguments.games), (resizes, arguments.resizes)):
        trial(window, count)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{count} {trial.__name__}: {peak:.0f} MB at most", flush=True)
    sys.exit(peak > ALLOWED)
