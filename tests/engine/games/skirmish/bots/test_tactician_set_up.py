"""The table that the tactician lays out, and the way it deploys."""

from itertools import combinations
from math import dist

import pytest
import shapely

from engine import Choose, new_game
from engine.games.skirmish.events import TerrainPlaced
from engine.games.skirmish.routes import stands_in
from engine.games.skirmish.table_events import TokenPlaced
from engine.geometry.shapes import gap
from tests.engine.games.skirmish.bots.asking import answer
from tests.invariants import bot_action
from tests.tables import Table, man, piece


@pytest.fixture(scope="module", params=[1, 2, 3])
def ready(request):
    forces = {"red_force": "reikland", "blue_force": "orcs-with-troll"}
    game = new_game(
        red="tactician", blue="tactician", seed=request.param, options={"core": "classic"}, **forces
    )
    while game.state.round < 1:
        game.apply(bot_action(game))
    return game.state


@pytest.mark.slow
def test_the_terrain_is_spread_out_and_leaves_the_gate_open(ready):
    wall = ready.scenario.wall
    loose = [feature.area.polygon for feature in ready.board.features[len(wall.pieces()) :]]
    assert len(loose) == len(ready.scenario.terrain.loose)
    assert min(a.distance(b) for a, b in combinations(loose, 2)) > 1.5
    assert min(shape.distance(shapely.Point(mouth.centre)) for shape in loose for mouth in wall.mouths) > 4
    assert 5 <= sum(wall.offset(shape.centroid.coords[0]) > 0 for shape in loose) <= 7


def test_a_warband_stands_together_on_good_ground_with_room_between_bases(ready):
    for side in ("red", "blue"):
        band, leader = ready.warband(side), ready.leader(side)
        assert all(model.on_table for model in band)
        assert min(gap(a.shape, b.shape) for a, b in combinations(band, 2)) > 0.25
        assert sum(gap(leader.shape, model.shape) <= 6 for model in band) > len(band) * 2 / 3
        assert not any(stands_in(model.shape, ready.board.platforms) for model in band)


def test_crossbowmen_can_see_the_gate(ready):
    mouths = (mouth.centre for mouth in ready.scenario.wall.mouths)
    mouth = min(mouths, key=lambda at: dist(at, ready.leader("red").position))
    shooters = [model for model in ready.warband("red") if "crossbow" in model.kit.missiles]
    lines = [shapely.LineString([model.position, mouth]) for model in shooters]
    assert len(lines) == 2
    assert not any(
        line.intersects(feature.area.polygon) for line in lines for feature in ready.board.impassable
    )


def test_it_deploys_second_unless_one_zone_is_better():
    assert answer(Table(seed=1).play("zones")) == Choose("second")


def test_it_takes_the_zone_with_cover():
    cottages = [piece("building", x, 39, 3, 3) for x in (19, 29)]
    t = Table(terrain=cottages, seed=1).play("zones")
    assert answer(t) == Choose("first")
    assert answer(t.choose("first")) == Choose("north")


def test_a_scout_starts_ahead_of_the_zone_out_of_sight():
    zones = Table().setup.scenario.zones
    areas = [{"name": area.name, "outline": [list(point) for point in area.outline]} for area in zones.areas]
    t = Table(
        red=[man(24, 3), man(traits=("scout",))],
        blue=[man(24, 45)],
        terrain=[piece("building", 24, 15, 5, 3)],
        scenario={"zones": {"kind": "drawn", "areas": areas, "scouts": True}},
    ).play("scouts")
    assert t.do(answer(t))["red-2"].position[1] > 8


def test_a_scout_that_is_sent_for_a_token_deploys_ahead_of_its_zone():
    red = [man(10, 2), man(rank="hero", traits=("scout",))]
    zones = {"kind": "edges", "distance": 6, "scouts": True}
    t = Table(red, scenario={"zones": zones, "dealt_tokens": {"dice": "D3"}}, seed=1)
    t.given(TokenPlaced("token-1", 24, 24, "red"), TokenPlaced("token-2", 10, 8, "red"))
    t.given(TerrainPlaced(piece("tower", 40, 40, 14, 1))).play("scouts", round=0)
    assert answer(t).y > 10
