import pytest
from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.games.operations.files.armies import load_army
from engine.games.operations.teams import assign, join_unit, split_unit
from tests.armies import army, unit


def parts_of(host):
    return [each for each in host.units if each.part_of]


def test_combat_squads_cost_what_their_models_cost():
    marines = split_unit(load_army("space-marines-1200"), "Tactical Squad Secundus")
    # Five at 12 points, with the heavy bolter at 10 or the plasma gun at 11.
    assert [(part.size, marines.cost(part), part.rides) for part in parts_of(marines)] == [
        (5, 70, "Rhino"),
        (5, 71, "Rhino"),
    ]


def test_each_squad_of_a_blob_gets_a_sergeant():
    squads = parts_of(split_unit(load_army("guard-1200"), "First Platoon"))
    sergeants = [sum(m.count for m in squad.models if m.type == "guard_sergeant") for squad in squads]
    assert ([squad.size for squad in squads], sergeants) == ([10, 10, 10], [1, 1, 1])


def test_joining_restores_the_unit_in_the_team_of_the_part():
    marines, name = load_army("space-marines-1200"), "Tactical Squad Primus"
    apart = assign(split_unit(marines, name), {f"{name} (2)": 3})
    assert join_unit(apart, f"{name} (1)") == marines
    assert join_unit(apart, f"{name} (2)").unit(name).team == 3


def test_parts_share_extra_points_and_have_one_warlord_and_free_names():
    host = army(
        unit("Mob", 10, models=4, splits=2, extra_points=5, warlord=True), unit("Mob (1)", 9, rides="Mob")
    )
    cut = split_unit(host, "Mob")
    assert [(part.name, cut.cost(part), part.warlord) for part in parts_of(cut)] == [
        ("Mob (2)", 22, True),
        ("Mob (3)", 23, False),
    ]
    assert join_unit(cut, "Mob (3)") == host


def test_what_may_not_be_split_or_joined_is_refused():
    full = army(unit("Mob", 10, models=4, splits=2), *[5] * 199)
    with pytest.raises(BadInput, match="limit of 200 units"):
        split_unit(full, "Mob")
    with pytest.raises(BadInput, match="may not split"):
        split_unit(full, "Unit 2")
    with pytest.raises(BadInput, match="not a part"):
        join_unit(full, "Mob")
    with pytest.raises(BadInput, match="too few models"):
        army(replace(full.units[0], splits=5))
