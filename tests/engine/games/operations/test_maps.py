from typing import get_args

import pytest

import engine
from engine.core.errors import BadInput
from engine.games.operations.abilities.movement import Arrives
from engine.games.operations.actions import PlaceUnit
from engine.games.operations.armies import Ability
from engine.games.operations.editions.seventh.morale import fall_back
from engine.games.operations.eyes import seen
from engine.games.operations.maps import MapName
from engine.games.operations.rules import Mission
from engine.geometry.shapes import disc
from tests.battlefields import HAIR, Battlefield, squad, tank

MAPS = get_args(MapName)
SLANT = 0.5**0.5


def map_of(name, size=(48.0, 48.0)):
    return Mission(deployment=name).map_on(size)


@pytest.mark.parametrize(
    ("name", "way", "limit"),
    [
        ("short_edges", (1, 0), 12),
        ("corners", (SLANT, SLANT), 12),
        ("quarters", (0.6, 0.8), 9),
        ("short_wedges", (1, 0), 9),
        ("long_wedges", (0, 1), 9),
    ],
)
@pytest.mark.parametrize(("side", "sign"), [("red", -1), ("blue", 1)])
def test_a_base_deploys_more_than_its_distance_from_the_middle(name, way, limit, side, sign):
    def refusal(away, sign=sign):
        far = sign * (away + 0.001)
        return map_of(name).check(side, disc(24 + way[0] * far, 24 + way[1] * far, 0.001))

    assert f"more than {limit}″" in str(refusal(limit))
    assert refusal(limit + 10 * HAIR) is None
    assert "outside your zone" in str(refusal(limit + 1, -sign))


@pytest.mark.parametrize(
    ("name", "edges", "facing"),
    [("long_edges", "south north", 90), ("short_edges", "west east", 0), ("corners", "south north", 45)],
)
def test_edges_and_facing_follow_the_map(name, edges, facing):
    b = Battlefield(red=[tank()], blue=[tank()], options={"deployment": name}, turn=4).play("reserves")
    assert b.decision.landing.edges == (edges.split()[0],)
    assert (b["red-1.1"].facing, b["blue-1.1"].facing) == (facing, facing + 180)
    assert b.state.map.own_edge("blue") == edges.split()[1]


def test_the_rules_own_edge_is_the_maps_even_on_a_very_wide_table():
    b = Battlefield(red=[squad()], blue=[squad()], options={"deployment": "short_edges", "table.width": 144})
    assert [spot.centre for spot in seen(b.play("reserves").state, "blue").spots("own edge")] == [(144, 24)]


@pytest.mark.parametrize(("die", "edges"), [(1, ("south",)), (2, ("north",)), (3, ("south", "north"))])
def test_the_flanks_are_the_edges_beside_ones_own(die, edges):
    scouts = squad(abilities=(Ability("Outflank", (Arrives("outflank"),)),))
    b = Battlefield(red=[scouts], blue=[squad(40, 24)], options={"deployment": "short_edges"}, turn=4)
    assert b.play("reserves", dice=[die]).decision.landing.edges == edges


@pytest.mark.parametrize(("x", "ends"), [(41.5 - HAIR, (pytest.approx(47.5, abs=0.1), 24)), (41.5, None)])
def test_a_unit_falls_back_toward_its_own_edge_and_off_it(x, ends):
    options = {"deployment": "short_edges", "edition": 7}
    b = Battlefield(red=[squad(2, 2)], blue=[squad(x, 24), squad(40, 2)], options=options).play("move")
    b.dice.rolls += [3, 3]
    list(fall_back(b.game, b["blue-1"]))
    assert (b["blue-1.1"].position if b["blue-1"].models else None) == ends


@pytest.mark.parametrize("name", MAPS[1:])
def test_the_tactician_deploys_toward_the_front_of_any_zone(name):
    army = [squad(count=5), squad(count=5), tank()]
    b = Battlefield(red=army, blue=army, options={"deployment": name, "table.width": 72}, seed=2).set_up()
    placed = [action for action in b.bot_plays("objective", "deploy") if isinstance(action, PlaceUnit)]
    map_ = b.state.map
    assert len(placed) == 6
    for model in b.state.models.values():
        front = map_.span(model.side, map_.lane(model.position))[1]
        assert (
            b.state.zone(model.side).holds(model.shape) and front - map_.ahead(model.side, model.position) < 9
        )


def test_a_table_with_no_room_for_the_map_is_refused():
    options = {"deployment": "short_edges", "table.width": 26}
    assert engine.new_game("purge", options=options).decision
    with pytest.raises(BadInput, match=r"purge\.toml.*mission\.deployment.*25″ × 48″ has no room"):
        engine.new_game("purge", options=options | {"table.width": 25})


@pytest.mark.parametrize(("width", "said"), [(28, "wide enough for"), (32, "need about"), (48, None)])
def test_an_army_that_does_not_fit_says_so_before_play(width, said):
    options = {"deployment": "short_edges", "table.width": width}
    notes = engine.new_game("purge", options=options).setup.misfits()
    assert said in notes[0] and "Red does not fit" in notes[0] if said else not notes
