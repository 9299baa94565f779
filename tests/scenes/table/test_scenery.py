"""Most tests of the window leave the mat and the terrain unpainted, so each kind is painted here."""

import pygame
import pytest
import shapely

import engine
from engine.core.terrain import Board, Piece
from engine.files.content import catalogue
from engine.geometry.shapes import disc
from scenes.games.skirmish.hazards import Mist
from scenes.graph.canvas import Canvas
from scenes.table.mat import Mat
from scenes.table.moods import PALETTES
from scenes.table.terrain import TerrainNode
from tests.window import Window

pytestmark = pytest.mark.scenery

SHAPES = {"size": (6, 3)}, {"size": (1, 5)}, {"outline": ((-3, -2), (3, -2), (3, 2), (0, 0.5), (-3, 2))}


def paints_its_middle(node):
    surface = pygame.Surface((200, 200))
    node.draw(Canvas(surface, complex(0, -200), complex(10), 1))
    return any(pygame.transform.average_color(surface, (97, 97, 6, 6))[:3])


@pytest.mark.parametrize("scenario", ["battle-at-the-gate", "team-operations"])
def test_every_kind_of_terrain_is_painted_in_every_mood(scenario):
    Window()
    board = Board((20, 20), engine.new_game(scenario, seed=1).state.board.chart)
    pieces = [Piece("A", kind, at=(10, 10), **shape) for kind in board.chart.kinds for shape in SHAPES]
    features = [board.feature(piece) for piece in pieces]
    for palette in PALETTES.values():
        assert paints_its_middle(Mat(Board(board.size, board.chart, features), palette))
        assert [f.piece for f in features if not paints_its_middle(TerrainNode(f, palette))] == []


@pytest.mark.parametrize("mood", ["countryside", "ash"])
def test_no_piece_is_painted_outside_its_outline(mood):
    Window()
    board = Board((20, 20), engine.new_game("battle-at-the-gate", seed=1).state.board.chart)
    for kind in board.chart.kinds:
        for shape in (SHAPES[2], {"size": (0.1, 0.1)}, {"size": (7, 0.2)}):
            feature = board.feature(Piece("A", kind, at=(10, 10), facing=30, **shape))
            surface = pygame.Surface((200, 200), pygame.SRCALPHA)
            TerrainNode(feature, PALETTES[mood]).draw(Canvas(surface, complex(0, -200), complex(10), 1))
            xs, ys = pygame.surfarray.array_alpha(surface).nonzero()
            inside = shapely.contains_xy(
                feature.area.polygon.buffer(0.1), (xs + 0.5) / 10, 20 - (ys + 0.5) / 10
            )
            assert inside.all(), (kind, shape)


def test_the_mist_leaves_the_light_alone_and_the_ground_faintly_seen():
    Window()
    surface = pygame.Surface((400, 400))
    surface.fill((200, 200, 200))
    mist = Mist((40, 40))
    mist.show(disc(20, 20, 8))
    mist.draw(Canvas(surface, complex(0, -400), complex(10), 1))
    assert {surface.get_at((200 + far, 200)).g for far in range(-76, 77)} == {200}
    assert surface.get_at((284, 200)).g < 100
    assert 20 < surface.get_at((10, 10)).g < 50


@pytest.mark.slow
@pytest.mark.parametrize("scenario", catalogue("scenario"))
def test_the_table_of_every_scenario_is_painted(scenario):
    window = Window(engine.new_game(scenario, seed=1))
    width, height = window.game.state.board.size
    window.app.show(window.battle)
    window.frames()
    assert sum(window.app.surface.get_at(window.spot((width / 3, height / 3)))[:3])
