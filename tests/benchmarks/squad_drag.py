"""Times a 1080p frame while a mob of thirty is dragged over a table with 300 models or more, and while
the camera moves over a 2000-point game.

    python tests/benchmarks/squad_drag.py

It uses the display if there is one. A frame is the events, the settling, the drawing and the flip.
"""

import os
import sys
import tempfile
import time
from math import cos, sin
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[2])


def drag_frames(seed):
    """Drags the largest mob of the first card that has one, in a spiral that ends beyond its reach."""
    import pygame

    import engine
    from engine.bots.seats import question_for
    from engine.games.bots import BOTS
    from tests.operations_window import OperationsWindow

    forces = {"red_force": ["orks-2800", "orks-2000"], "blue_force": ["orks-2800", "guard-2000"]}
    game = engine.new_game("team-operations", seed=seed, **forces)
    state = game.state

    def mobs():
        units = (state.units[unit] for unit in game.decision.units) if game.decision.kind == "move" else ()
        return [unit for unit in units if unit.on_table and len(unit.models) == 30]

    while not mobs():
        game.apply(BOTS["tactician"](*question_for(game)))
    print(
        f"seed {seed}: {sum(m.on_table for m in state.models.values())} models, dragging "
        f"{len(mobs()[0].models)}"
    )
    assert sum(model.on_table for model in state.models.values()) >= 300
    window = OperationsWindow(game, (1920, 1080), camera="follows")
    window.wait()
    window.battle.director.frame_exactly(window.battle.stage.places([mobs()[0].id]), 9)
    window.frames(15)
    window.point(start := window.unit(mobs()[0].id))
    window.down()
    x, y = window.battle.table.camera.to_table(start)
    for step in range(300):
        far = 9 * step / 300
        pixel = tuple(map(round, window.spot((x + far * cos(step / 12), y + far * sin(step / 12)))))
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(1, 1), buttons=(1, 0, 0)))
        began = time.perf_counter()
        window.app.frame(1 / 60)
        window.app.present()
        yield time.perf_counter() - began


def main():
    from tests.benchmarks.window import flight_frames, report

    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as home:
        os.environ["INCHWISE_HOME"] = home
        drags = [seconds for seed in (1, 2, 3) for seconds in drag_frames(seed)]
        flights = list(flight_frames("team-operations", 1, {"points": 2000}))
    return max(report("dragging", drags), report("camera", flights)) > 12


if __name__ == "__main__":
    sys.exit(main())
