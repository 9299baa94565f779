from random import Random

import shapely

from engine import new_game
from engine.games.bots import play_out
from engine.geometry.shapes import disc


def test_the_sieves_of_a_board_miss_no_piece_that_shapely_finds():
    play_out(game := new_game("gates-of-hell", red="random", blue="random", seed=2))
    board, rng, sifted = game.state.board, Random(2), 0
    for _ in range(500):
        a, reach = (rng.uniform(0, 48), rng.uniform(0, 48)), rng.uniform(0.4, 2)
        b = a[0] + rng.uniform(-8, 8), a[1] + rng.uniform(-8, 8)
        line, found = shapely.LineString((a, b)), board.beside(a, b, reach)
        assert all(f in found for f in board.features if f.area.polygon.distance(line) <= reach)
        sifted += len(board.features) - len(found)
        under = [f for f in board.difficult if f.area.polygon.distance(shapely.Point(a)) < reach]
        assert board.difficult_under(disc(*a, reach)) == next(iter(under), None)
    assert sifted > 400 * len(board.features)
