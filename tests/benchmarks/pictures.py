"""Takes the manual's pictures: `python tests/benchmarks/pictures.py [FOLDER]`. It needs no
display."""

import os
import sys
import tempfile
import time
from cmath import rect
from math import radians
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[0] = str(ROOT)
SIZE = 1366, 768


def played(scenario, seed, until=lambda game: False, red="tactician", **options):
    import engine
    from engine.bots.seats import question_for
    from engine.games.bots import BOTS

    game = engine.new_game(scenario, red=red, blue="tactician", seed=seed, options=options)
    while game.decision and not until(game):
        game.apply(BOTS["tactician"](*question_for(game)))
    return game


def thickest(game, round_=None):
    """The count of events at which a blow fells a model with the most others fighting."""
    from scenes.games.registry import stage_for

    stage = stage_for(game.setup).of(game, all_seeing=True)
    playback, moments = stage.playback, []
    while not playback.caught_up:
        playback.advance()
        last = next(reversed(playback.story.passages), None)
        is_a_blow = last and last.end == playback.count and last.kind == "strike"
        if is_a_blow and last.deeds[-1].kind == "fall" and round_ in (None, playback.state.round):
            stage.table.show(playback.state)
            moments.append((len(stage.table.fights_now()), playback.count))
    return max(moments)[1]


def showing(game, count, *, presenter=False, camera="follows"):
    from msgspec.structs import replace

    from scenes.games.registry import stage_for
    from scenes.play.battle import BattleScreen
    from tests.window import Window

    window = Window(size=SIZE, camera=camera)
    window.app.settings = replace(window.app.settings, presenter=presenter)
    window.app._measure()
    window.app.show(battle := BattleScreen(window.app, stage_for(game.setup), game))
    battle.jump_to(count)
    battle.wait = 0 if game.setup.humans else 99
    window.app.tell(None)
    window.frames(25)
    return window


def reviewed():
    from tests.window import Window

    window = Window(size=SIZE)
    window.press("New game…")
    window.screen._pick_scenario("gates-of-hell")
    window.frames()
    window.press("To the lab")
    window.press("Review")
    window.press("Review the game")
    while "Open the report" not in window.labels:
        time.sleep(0.5)
        window.frames(1)
    window.point((0, 0))
    window.frames(2)
    return window


def pictures():
    from engine.core.events import PhaseBegan
    from engine.games.operations.editions.seventh.events import BlastLanded

    def red_moves(game):
        return (game.state.round, game.decision.side, game.decision.kind) == (2, "red", "move")

    game = played("gates-of-hell", 1, red_moves, red="human")
    window = showing(game, len(game.events))
    shooter = max((m for m in game.state.on_table("red") if m.kit.missiles), key=lambda m: m.position[1])
    window.hold(window.model(shooter.id), window.model(shooter.id))
    for turn in range(120, 480, 20):  # the first run that costs its shot and is under threat
        end = complex(*shooter.position) + rect(6.5, radians(turn))
        window.point(window.spot((end.real, end.imag)), (1, 0, 0))
        window.frames(15)
        if len(window.tool.hint.warnings) > 1:
            break
    yield "moving", window
    yield "scrum", showing(game := played("two-towers", 2), thickest(game))
    yield "presenter", showing(game := played("gates-of-hell", 2), thickest(game, 5), presenter=True)
    yield "team-operations", showing(game := played("team-operations", 1, points=2000), thickest(game))
    for scenario in ("gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate"):
        game = played(scenario, 1, lambda game: game.state.round == 3)
        count = max(
            n for n, event in enumerate(game.events) if isinstance(event, PhaseBegan) and event.round == 2
        )
        yield scenario, showing(game, count, camera="still")
    game = played("team-operations", 1, edition=7)
    blasts = (
        n for n, event in enumerate(game.events) if isinstance(event, BlastLanded) and event.aim != event.at
    )
    window = showing(game, count := max(blasts, key=lambda n: len(game.events[n].models)))
    window.battle.wait = 0
    while window.battle.playback.count <= count:
        window.frames(1)
    window.frames(10)
    yield "seventh-edition", window
    yield "lab", reviewed()


def main(folder=ROOT / "docs" / "pictures"):
    import pygame
    from PIL import Image

    for name, window in pictures():
        picture = Image.frombytes("RGB", SIZE, pygame.image.tobytes(window.app.surface, "RGB"))
        picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(
            Path(folder, f"{name}.png"), optimize=True
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            INCHWISE_HOME=home, INCHWISE_LANG="en", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"
        )
        main(*sys.argv[1:])
