import pytest
from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.games.checking import check_file
from engine.games.contents import contents
from engine.games.operations.files.armies import load_army
from engine.games.operations.files.army_writing import save_army
from engine.games.operations.teams import assign, join_unit, split_unit
from tests.armies import army, unit


@pytest.mark.parametrize("name", ["orks-2800", "space-marines-2800", "guard-2000"])
def test_an_army_reads_back_equal_and_refers_to_its_book(name):
    path = save_army(mine := load_army(name))
    assert load_army(path) == mine
    assert "[types" not in path.read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_saved_army_is_listed_passes_the_check_and_its_parts_still_join():
    guard = replace(load_army("guard-1200"), name="Cadians")
    path = save_army(cut := split_unit(guard, "First Platoon"))
    assert "Cadians" in [entry["id"] for entry in contents()["armies"] if "error" not in entry]
    assert check_file(path) == [f"the army Cadians: {len(cut.units)} units, 1200 points, 3 teams"]
    assert join_unit(load_army("cadians"), "First Platoon (1)") == guard


@pytest.mark.slow
def test_types_of_its_own_and_changed_ones_are_written_out():
    orks = load_army("orks-1200")
    changed = replace(orks, types=orks.types | {"trukk": replace(orks.types["trukk"], points=70)})
    for mine in changed, army(unit("Mob", 400, 1)), replace(army(unit("Mob", 400, 1)), faction="Squats"):
        assert load_army(save_army(mine, overwrite=True)) == mine


def test_an_illegal_split_is_kept_as_it_is():
    mine = assign(load_army("orks-1200"), {"Meganobz": 0})
    assert load_army(save_army(mine)) == mine


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ('../Żółć: "a"\\ [b]', "_Żółć_ _a__ [b].toml"),
        ("CON", "_CON.toml"),
        ("Orks, 1200", "My Orks 1200.toml"),
        ("...", "army.toml"),
    ],
)
def test_any_name_is_one_plain_file_that_hides_no_shipped_army(home, name, file):
    path = save_army(replace(load_army("guard-1200"), name=name))
    assert path == home / "armies" / file
    assert (load_army(path.stem).name, load_army("orks-1200").faction) == (name, "Orks")


def test_a_namesake_is_replaced_only_when_asked(home):
    first = replace(load_army("orks-1200"), name="Mine")
    path, second = save_army(first), replace(first, name="MINE")
    with pytest.raises(BadInput, match="a file of this name already"):
        save_army(second)
    assert load_army(path) == first
    save_army(second, overwrite=True)
    assert [load_army(file) for file in (home / "armies").iterdir()] == [second]


def test_an_army_that_could_not_be_read_back_is_not_written(home):
    with pytest.raises(BadInput, match="name: the text is empty"):
        save_army(replace(load_army("orks-1200"), name=""))
    assert not home.exists()
