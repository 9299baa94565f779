"""Times a 1080p frame while a model is dragged and while the camera moves, and start-up to the title screen.

    python tests/benchmarks/window.py

It uses the display if there is one. A frame is the events, the path search, the drawing and the flip.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from math import cos, sin
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[0] = str(ROOT)

_UNTIL_TITLE = """
import os, sys, scenes, pygame
pygame.display.flip = lambda: os._exit(0)
import main
sys.argv = ["inchwise"]
main.main()
"""


def start_up(runs=7):
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", _UNTIL_TITLE], cwd=ROOT, check=True)
        times.append(time.perf_counter() - began)
    return times


def drag_frames(seed, round_):
    """Drags four models of a mid-game position in a spiral that ends beyond their reach."""
    import pygame

    import engine
    from engine.bots.seats import question_for
    from engine.games.bots import BOTS
    from tests.window import Window

    game = engine.new_game(seed=seed)
    while game.decision and not (game.state.round >= round_ and game.decision.kind == "move"):
        game.apply(BOTS["tactician"](*question_for(game)))
    if not game.decision:
        return
    window = Window(game, (1920, 1080), camera="follows")
    window.wait()
    window.frames(15)
    for model in game.decision.models[:4]:
        x, y = game.state.models[model].position
        window.point(window.model(model))
        window.down()
        for step in range(150):
            far = 11 * step / 150
            pixel = tuple(map(round, window.spot((x + far * cos(step / 9), y + far * sin(step / 9)))))
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(1, 1), buttons=(1, 0, 0)))
            began = time.perf_counter()
            window.app.frame(1 / 60)
            window.app.present()
            yield time.perf_counter() - began
        window.key(pygame.K_ESCAPE)
        window.up()


def flight_frames(scenario, seed, options=None, most=1500):
    """The frames of a replay in which the camera moves, from its second round on."""
    import engine
    from engine.core.events import PhaseBegan
    from tests.window import Window

    game = engine.new_game(scenario, red="tactician", blue="tactician", seed=seed, options=options)
    engine.play_out(game)
    window = Window(size=(1920, 1080), camera="follows")
    window.app.go.replay(game)
    replay = window.screen
    replay.jump_to(next(n for n, e in enumerate(game.events) if isinstance(e, PhaseBegan) and e.round == 2))
    while most and replay.playing:
        is_flying, began = replay.director.flying, time.perf_counter()
        window.app.frame(1 / 60 if is_flying else 0.25)
        window.app.present()
        if is_flying:
            most -= 1
            yield time.perf_counter() - began


def report(name, seconds):
    """Returns the 95th percentile in ms."""
    cuts = statistics.quantiles([1000 * each for each in seconds], n=100)
    print(
        f"{name}, {len(seconds)} frames:",
        f"median {cuts[49]:.1f} ms, 95th {cuts[94]:.1f}, 99th {cuts[98]:.1f}",
    )
    return cuts[94]


def main():
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as home:
        os.environ["INCHWISE_HOME"] = home
        starts = start_up()
        drags = [t for seed in (1, 2, 3) for round_ in (1, 2, 3) for t in drag_frames(seed, round_)]
        flights = [t for scenario in ("gates-of-hell", "two-towers") for t in flight_frames(scenario, 2)]
    print(f"start-up: median {statistics.median(starts):.2f} s, worst of {len(starts)} {max(starts):.2f} s")
    return max(report("dragging", drags), report("camera", flights)) > 8 or statistics.median(starts) > 1.5


if __name__ == "__main__":
    sys.exit(main())
