"""Times seeking in the replay of a 2000-point game of Team Operations, at 1080p.

    python tests/benchmarks/seek.py

It uses the display if there is one. A seek is the click on the timeline, the frame and the flip. The
target is for a camera that keeps still; one that follows also has to draw the figures for the first time at
each of its scales.
"""

import gc
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

sys.path[0] = str(Path(__file__).resolve().parents[2])
TARGET_MS = 100


def seeks(camera):
    import engine
    from scenes.screens.replay import ReplayScreen
    from tests.window import Window

    if camera == "follows":
        gc.freeze()  # as the program does, once, when its libraries are loaded
    game = engine.new_game(
        "team-operations", red="tactician", blue="tactician", seed=1, options={"points": 2000}
    )
    engine.play_out(game)
    print(f"{len(game.state.models)} models, {len(game.events)} events")
    window = Window(size=(1920, 1080), camera=camera)
    window.app.show(replay := ReplayScreen(window.app, game))
    window.frames()
    line, scale, rng = replay.timeline.rect, window.app.scale, Random(1)
    for share in (1, 0, 1, 0.005, 1, *(rng.random() for _ in range(200))):
        window.point(((line.left + 1 + share * (line.width - 2)) * scale, (line.top + 35) * scale))
        began = time.perf_counter()
        window.down()
        window.app.present()
        yield 1000 * (time.perf_counter() - began)
        window.up()


if __name__ == "__main__":
    os.environ["INCHWISE_HOME"] = tempfile.mkdtemp()
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    for camera in ("follows", "still"):
        times = list(seeks(camera))
        print(f"camera {camera}: {statistics.median(times):.1f} ms median, {max(times):.1f} ms at worst")
    sys.exit(max(times) > TARGET_MS)
