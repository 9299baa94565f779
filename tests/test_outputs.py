"""No command's output replaces a file of another kind, and each replaces its own."""

import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import engine
from main import cli

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parent / "samples" / "1.0"
QUICK = "gates-of-hell", "--red", "random", "--blue", "random"
LAB = "simulate", *QUICK, "--games", "1", "--jobs", "1", "--report", "club.html"
WRITERS = {
    "club.html": LAB,
    "club.csv": LAB,
    "club.json": LAB,
    "club.semicolons.csv": LAB,
    "club-games/1.inchwise": LAB,
    "game.inchwise": ("play", *QUICK, "--headless", "--save", "game.inchwise"),
    "table.png": ("render", SAMPLES / "skirmish.inchwise", "--out", "table.png"),
    "sheet.pdf": ("sheet", "gates-of-hell", "--out", "sheet.pdf"),
    "story.pdf": ("report", SAMPLES / "skirmish.inchwise", "--out", "story.pdf"),
    "standings.csv": ("tournament", "show", "cup.tournament", "--csv", "standings.csv"),
}
OTHERS = [
    b"Name,Warband\nAnn,orcs\n",
    b"<!DOCTYPE html><title>Our club plays Inchwise</title>",
    b"%PDF-1.4\n1 0 obj << /Creator (Writer) >>",
    b'{"members": []}',
    (SAMPLES / "cup.tournament").read_bytes(),
    (SAMPLES / "warband.toml").read_bytes(),
]


@pytest.fixture(autouse=True)
def club(tmp_path, monkeypatch):
    (folder := tmp_path / "club").mkdir()
    shutil.copy(SAMPLES / "cup.tournament", folder)
    monkeypatch.chdir(folder)


def run(*arguments):
    return CliRunner().invoke(cli, [str(argument) for argument in arguments], catch_exceptions=False)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.stat().st_size}


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_of_another_kind_is_left_as_it_is(name):
    Path(name).parent.mkdir(exist_ok=True)
    for other in OTHERS:
        Path(name).write_bytes(other)
        before = files()
        with pytest.raises(engine.BadInput, match=f"{Path(name).name}: a file of another kind"):
            run(*WRITERS[name])
        assert files() == before


@pytest.mark.parametrize("command", dict.fromkeys(WRITERS.values()), ids=lambda command: str(command[-1]))
def test_a_command_replaces_what_it_wrote_before(command):
    assert [run(*command).exit_code for _ in "ab"] == [0, 0]
    assert Path(command[-1]).stat().st_size


def test_a_script_cannot_save_over_a_tournament_or_make_its_standings_replace_it():
    with pytest.raises(engine.BadInput, match="another kind"):
        engine.save(engine.new_game(seed=1), "cup.tournament")
    with pytest.raises(engine.BadInput, match="another kind"):
        run("tournament", "show", "cup.tournament", "--csv", "cup.tournament")
    assert Path("cup.tournament").read_bytes() == OTHERS[-2]
