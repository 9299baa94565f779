import pytest
from msgspec.structs import astuple, replace

import engine
from engine.core.errors import BadInput
from engine.files.content import catalogue, locate
from engine.games.checking import check_file
from engine.games.operations.files.armies import load_army, read_book
from engine.games.operations.rules import Teams
from engine.games.operations.teams import check_teams, ready_for
from tests.battlefields import Battlefield, tank

SHIPPED = [(book, size) for book in ("orks", "space-marines", "guard") for size in (1200, 2000, 2800)][:-1]
CATALOGUED = {
    "orks-8": {
        "boy": "7: 5 3 5 4 4 1 2 6 6",
        "boss_nob": "7: 5 3 5 5 4 2 3 7 6",
        "meganob": ": 4 3 5 5 4 3 3 6 2",
        "warboss": "65: 5 2 5 6 5 6 4 8 4",
        "big_mek": "55: 5 3 5 5 4 4 3 7 4",
        "big_mek_with_force_field": "75: 5 3 5 5 4 4 3 7 4",
        "weirdboy": "62: 5 3 5 5 4 4 3 6 6",
        "tankbusta": "5: 5 3 5 4 4 1 2 6 6",
        "bomb_squig": "10: 5 2 2 3 4 1 1 4 6",
        "trukk": "59: 12 5 5 6 6 10 3 6 4",
        "battlewagon": "120: 12 5 5 8 7 16 6 7 4",
    },
    "space-marines-8": {
        "marine": "12: 6 3 3 4 4 1 1 7 3",
        "sergeant": "12: 6 3 3 4 4 1 2 8 3",
        "terminator": ": 5 3 3 4 4 2 2 8 2",
        "captain": "74: 6 2 2 4 4 5 4 9 3",
        "librarian": "80: 6 3 3 4 4 4 3 9 3",
        "dreadnought": "60: 6 3 3 6 7 8 4 8 3",
        "rhino": "65: 12 6 3 6 7 10 3 8 3",
        "land_raider": "180: 10 6 3 8 8 16 6 9 2",
        "stormraven": "192: 45 6 3 6 7 14 3 9 3",
    },
    "guard-8": {
        "guardsman": "4: 6 4 4 3 3 1 1 6 5",
        "commander": "30: 6 3 3 3 3 4 3 8 5",
        "commissar": "15: 6 3 3 3 3 3 3 8 5",
        "chimera": "60: 12 6 4 6 7 10 3 7 3",
        "leman_russ": "107: 10 6 4 7 8 12 3 7 3",
    },
}


def written(tmp_path, units, head='book = "orks-8"'):
    path = tmp_path / "mine.toml"
    path.write_text(
        f'format = "army"\nversion = 1\nname = "Mine"\n{head}\nunits = [{units}]', encoding="utf-8"
    )
    return path


@pytest.mark.parametrize("name", CATALOGUED)
def test_just_the_catalogued_profiles_are_marked_confirmed_and_they_are_as_catalogued(name):
    confirmed = {key: kind for key, kind in read_book(locate("book", name)).types.items() if kind.mark == "C"}
    assert set(confirmed) == set(CATALOGUED[name])
    for key, kind in confirmed.items():
        points, profile = CATALOGUED[name][key].split(": ")
        assert " ".join(map(str, astuple(kind.profile)[:-1])) == profile
        assert points in ("", str(kind.points))


@pytest.mark.parametrize(("book", "size"), SHIPPED)
@pytest.mark.parametrize("edition", [8, 7])
def test_a_shipped_army_is_legal_and_has_a_bit_of_everything(book, size, edition):
    army = load_army(book, size, edition)
    assert army.edition == edition
    assert check_teams(army, Teams()) == []
    assert (army.points, len(army.teams)) == (size, {1200: 3, 2000: 5, 2800: 7}[size])
    assert size - 40 <= army.total <= size
    assert sum(unit.warlord for unit in army.units) == 1
    kinds = army.types.values()
    assert any("psyker" in kind.keywords for kind in kinds)
    assert any(ability.range for kind in kinds for ability in kind.abilities)
    assert any(kind.capacity and (kind.damage or kind.armour) for kind in kinds)
    for transport in army.units:
        riders = [model for u in army.units if u.rides == transport.name for model in army.each_model(u)]
        seats = sum(army.types[model.type].seats for model in riders)
        assert seats <= army.types[transport.models[0].type].capacity


@pytest.mark.slow
def test_the_armies_between_them_field_every_type_in_the_books():
    fielded = {key for name in catalogue("army") for key in load_army(name).types}
    assert fielded == {key for path in catalogue("book").values() for key in read_book(path).types}


def test_a_size_with_no_army_of_its_own_takes_the_next_below_and_gets_proposed_teams():
    setup = engine.new_game("team-operations", options={"points": 1600}).setup
    assert (setup.forces["red"].total, len(setup.forces["red"].teams)) == (1190, 4)
    assert "Ork Warband, 1200: Inchwise has proposed its 4 teams." in setup.warnings()


def test_units_of_an_allied_book_are_of_its_race(tmp_path):
    units = '{name="A", team=1, models=[{type="Land Raider", count=2}]}, '
    units += '{name="B", team=1, models=[{type="Leman Russ", count=3}]}'
    path = written(tmp_path, units, 'book = ["space-marines-8", "guard-8"]\npoints = 400')
    with pytest.raises(BadInput, match=r"mine\.toml: Mine: team 1 mixes Space Marines and Astra Militarum"):
        check_file(path)
    assert "over the agreed 400" in check_teams(load_army(path), Teams(race="alliance"))[0]


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        ('models=[{type="Boyz"}]', r"units\[1\].models: unknown type of model “boyz”; did you mean boy"),
        ('models=[{type="Boy", weapons=["sluga"]}]', "unknown weapon “sluga”; did you mean slugga"),
        ('models=[{type="Boy"}], splits=2', r"units\[1\].splits: A has too few models"),
        ('models=[{type="Boy"}], extra_points=-8', "A would cost -1 points"),
        ('models=[{type="Boy"}], part_of="Mob"', r"units\[1\].part_of"),
        ('models=[{type="Boy"}], rides="Trukk"', "unknown transport “Trukk”"),
    ],
)
def test_a_fault_names_the_file_the_place_and_the_cause(tmp_path, unit, message):
    with pytest.raises(BadInput, match=rf"mine\.toml: .*{message}"):
        check_file(written(tmp_path, f'{{name="A", {unit}}}'))


def test_an_army_too_small_for_a_team_plays_as_one_with_a_warning(tmp_path):
    army = ready_for(load_army(written(tmp_path, '{name="Mob", models=[{type="Boy"}]}')), Teams())
    assert list(army.teams) == [1]
    assert "its 7 points are too few for a team of more than 290" in check_teams(army, Teams())[0]


SEVENTH_POINTS = {
    "orks-7": {
        **{"boy": 6, "meganob": 40, "tankbusta": 13, "loota": 14, "trukk": 30},
        **{"boss_nob": 18, "warboss": 60, "big_mek": 35, "weirdboy": 45, "battlewagon": 110},
    },
    "space-marines-7": {
        **{"marine": 14, "terminator": 35, "rhino": 35, "stormraven": 200, "land_raider": 250},
        **{"captain": 90, "librarian": 65, "dreadnought": 100},
    },
    "guard-7": {"commissar": 25, "chimera": 65},
}
UPGRADED = ("boss_nob", "warboss", "big_mek", "battlewagon", "captain", "dreadnought")
"""The books arm these with more than their price includes."""


@pytest.mark.parametrize("name", SEVENTH_POINTS)
def test_the_points_of_7th_edition_are_as_catalogued(name):
    book = read_book(locate("book", name))
    for key, points in SEVENTH_POINTS[name].items():
        arms = () if key in UPGRADED else book.types[key].weapons
        assert book.types[key].points + sum(book.weapons[arm].points for arm in arms) == points, key


@pytest.mark.parametrize(
    ("key", "by_wounds"),
    [
        ("chimera", {6: (12, 4), 5: (8, 5), 3: (8, 5), 2: (4, 6), 1: (4, 6)}),
        ("leman_russ", {7: (10, 4), 6: (7, 5), 4: (7, 5), 3: (4, 6), 1: (4, 6)}),
    ],
)
def test_the_guards_tanks_lose_speed_and_aim_as_catalogued(key, by_wounds):
    hull = tank(10, 10)._replace(types=[replace(read_book(locate("book", "guard-8")).types[key], weapons=())])
    model = Battlefield(red=[hull], blue=[tank(40, 40)]).play("move")["red-1.1"]
    profiles = {wounds: model.profile_with(wounds) for wounds in by_wounds}
    assert {wounds: (each.move, each.ballistic_skill) for wounds, each in profiles.items()} == by_wounds
