from math import hypot

import pytest

from engine.games.skirmish.actions import Deploy
from tests.tables import HAIR, Table, man


def deploying(scenario, model=None, **options):
    return Table([model or man()], [man(40, 40)], scenario=scenario, options=options).play("deploy", round=0)


@pytest.mark.parametrize(
    ("scenario", "options", "good", "bad"),
    [
        ("gates-of-hell", {}, (6.5 + HAIR, 12), (6.5, 12)),
        ("gates-of-hell", {}, (12, 17.5 - HAIR), (12, 17.5)),
        ("gates-of-hell", {}, (12, 12), (36, 12)),
        ("gates-of-hell", {"hell.zone_edges": "inner"}, (0.5, 17.5 - HAIR), (0.5, 17.5)),
        ("ice-and-fire", {}, (47.5, 5.5), (47.5, 5.5 + HAIR)),
        ("two-towers", {}, (5.5, 24.5), (5.5 + HAIR, 24.5)),
        ("two-towers", {}, (23.5, 42.5), (23.5 + HAIR, 42.5)),
        pytest.param("two-towers", {}, (5.64, 42.36), (5.66, 42.34), id="the inner corner of the L"),
    ],
)
def test_the_edge_of_each_zone(scenario, options, good, bad):
    t = deploying(scenario, **options)
    assert t.allows(Deploy("red-1", *good))
    assert t.game.check(Deploy("red-1", *bad)).rule == "zones"


@pytest.mark.parametrize(
    ("scenario", "pairs"),
    [
        ("gates-of-hell", [("south-west", "north-east"), ("north-west", "south-east")]),
        ("ice-and-fire", [("south", "north"), ("west", "east")]),
        ("two-towers", [("north-west", "south-east")]),
    ],
)
def test_zones_come_in_opposite_pairs(scenario, pairs):
    zones = Table(scenario=scenario).state.scenario.zones_by_name
    assert {name: zone.opposite for name, zone in zones.items()} == dict(pairs) | {b: a for a, b in pairs}


def test_a_quarter_zones_outer_corner_is_beyond_the_first_light():
    outline = Table(scenario="gates-of-hell").state.zone("red").area.outline
    assert round(max(hypot(x - 24, y - 24) for x, y in outline), 1) == 25.5


@pytest.mark.parametrize("scenario", ["gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate"])
def test_scouts_wait_for_their_own_step_only_in_gates_of_hell(scenario):
    assert (deploying(scenario, man(traits=("scout",))).asks == "paused") == (scenario == "gates-of-hell")


@pytest.mark.parametrize(("scenario", "first"), [("two-towers", "blue"), ("ice-and-fire", "red")])
def test_the_first_turn_adds_leadership_only_in_two_towers(scenario, first):
    t = Table([man(1, 1, I=5, Ld=7)], [man(9, 1, I=3, Ld=9)], scenario=scenario)
    assert t.play("first_turn", round=0, dice=[3, 3]).state.first == first
