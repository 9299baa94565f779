"""Files past each limit are refused under a cap of 1 GB, and a full or read-only disk harms nothing."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import engine
from engine.core.errors import BadInput
from engine.files.folders import user_folder
from tests.window import Window

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
resource = pytest.importorskip("resource", reason="this system cannot cap a process")

SCENARIO = (ROOT / "assets" / "scenarios" / "gates-of-hell.toml").read_text("utf-8")
WARBAND = 'format = "warband"\nversion = 1\nname = "Many"\nband = "orcs"\n'
TERRAIN = 'format = "terrain"\nversion = 1\npieces = [%s]'
PAST = {
    "large.toml": (lambda: SCENARIO + "#" * 2**20, "limit of 1 MB"),
    "large.inchwise": (lambda: '{"format": "save", "x": [' + "0," * 11 * 2**20, "limit of 20 MB"),
    "wide.inchwise": (
        lambda: '{"format": "save", "version": 1, "setup": [' + "[]," * 6 * 10**6 + "0]}",
        "setup",
    ),
    "deep.inchwise": (lambda: '{"format": ' + "[" * 10**6, "nested"),
    "deep.toml": (lambda: WARBAND + "models = " + "[" * 10**5, "nested deeper"),
    "dotted.toml": (lambda: WARBAND + "a." * 20_000 + "b = 1", "nested deeper"),
    "heading.toml": (lambda: WARBAND + "[" + '"a" . ' * 20_000 + "b]", "nested deeper"),
    "inline.toml": (lambda: WARBAND + "x = { y = 1, " + "a." * 20_000 + "b = 1 }", "nested deeper"),
    "large.csv": (lambda: "Ala\n" * 2**19, "limit of 1 MB"),
    "many.csv": (lambda: "A\n" * 400_000, "limit is 64"),
    "models.toml": (lambda: WARBAND + '[[models]]\ntype = "Orc"\ncount = 200\n' * 200, "limit is 200"),
    "points.toml": (
        lambda: TERRAIN % ('{name="a",kind="wood",outline=[' + "[1,2]," * 10**5 + "]}"),
        "limit is 64",
    ),
    "pieces.toml": (lambda: TERRAIN % ('{name="a",kind="wood",size=[1,1]},' * 101), "limit is 100"),
    "dice.toml": (lambda: SCENARIO.replace('"D6"', '"9999D9999"'), "1 to 10 dice"),
    "table.toml": (lambda: SCENARIO.replace("width = 48", "width = 1e9"), "from 12 to 144"),
}
CHECKER = """
import sys
from pathlib import Path
from engine import BadInput
from engine.games.checking import check_file
for name in sys.argv[1:]:
    try:
        print(check_file(Path(name)))
    except BadInput as fault:
        print(str(fault).replace("\\n", " "))
"""


def capped(limit, most, script, *arguments):
    return subprocess.run(
        [sys.executable, "-c", script, *arguments],
        cwd=ROOT,
        env=os.environ
        | {"OPENBLAS_NUM_THREADS": "1", "PYTHONIOENCODING": "utf-8", "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(limit, (most, most)),
        capture_output=True,
        encoding="utf-8",
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems ignore a cap on memory")
def test_what_is_past_a_limit_is_refused_within_a_gigabyte(tmp_path):
    for name, (text, _) in PAST.items():
        (tmp_path / name).write_text(text(), "utf-8")
    result = capped(resource.RLIMIT_AS, 2**30, CHECKER, *(tmp_path / name for name in PAST))
    assert result.stderr == ""
    for line, (name, (_, cause)) in zip(result.stdout.splitlines(), PAST.items(), strict=True):
        assert name in line
        assert cause in line


def test_a_save_that_runs_out_of_room_leaves_the_old_file_and_no_other(tmp_path):
    engine.save(engine.new_game(seed=1), path := tmp_path / "game.inchwise")
    old = path.read_bytes()
    script = "import sys, engine\ntry: engine.save(engine.new_game(seed=2), sys.argv[1])\n"
    result = capped(
        resource.RLIMIT_FSIZE, 4096, f"{script}except engine.BadInput as fault: print(fault)", path
    )
    assert "game.inchwise: cannot be written (file too large)" in result.stdout
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (old, [path])


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_the_game_goes_on_when_it_cannot_be_saved_and_is_saved_again_when_it_can(number, monkeypatch):
    def act():
        window.battle.act(window.game.decision.choices[0])
        window.frames(30)

    def refusing(path, mode="r", *more, **named):
        if "w" in mode:
            raise OSError(number, "No room")
        return usual(path, mode, *more, **named)

    window, usual = Window(engine.new_game(seed=1)), Path.open
    act()
    (kept,) = user_folder("autosaves").iterdir()
    with monkeypatch.context() as broken:
        broken.setattr(Path, "open", refusing)
        act()
        assert "is not being saved" in window.notice
        with pytest.raises(BadInput, match="no room"):
            engine.save(window.game, kept)
    assert engine.load(kept).state.decisions == 1
    act()
    assert engine.load(kept).state.decisions == window.game.state.decisions == 3
