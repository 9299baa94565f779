"""`inchwise tournament`, run as scripts run it."""

import json
import subprocess
import sys
import time
from collections import Counter

import pytest

from engine.files.folders import user_folder
from tests.breadth import few
from tests.test_main import MAIN, refusal, run

pytestmark = pytest.mark.slow

BOTS = few(5, wide=7)
RUN = "tournament", "run", "--bots", str(BOTS), "--seed", "3", "--bot", "random", "--json"


def test_an_odd_number_of_bots_get_byes_and_killing_the_run_changes_nothing():
    straight = json.loads(run(*RUN).stdout)
    pairs = [frozenset(two) for tables in straight["rounds"] for two in tables]
    assert (len(straight["rounds"]), len(set(pairs)), sum(None in two for two in pairs)) == (
        4,
        2 * (BOTS + 1),
        4,
    )
    assert set(Counter(name for two in pairs for name in two if name).values()) == {4}
    assert [row["dp"] for row in straight["standings"]] == sorted(
        (r["dp"] for r in straight["standings"]), reverse=True
    )
    with subprocess.Popen([sys.executable, MAIN, *RUN], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not any(user_folder("lab").glob("*.tournament")):
            time.sleep(0.005)
        process.kill()
    assert any(user_folder("lab").glob("*.tournament"))
    assert json.loads(run(*RUN).stdout) == straight


def test_a_tournament_for_people_from_a_spreadsheet_to_the_standings(tmp_path):
    cup, entrants, form, out = (
        tmp_path / name for name in ("cup.tournament", "a.csv", "form.toml", "out.csv")
    )
    entrants.write_bytes("Łucja;reikland\nJan;reikland\n".encode("cp1250"))
    assert "Łucja v Jan" in run("tournament", "new", cup, "--entrants", entrants, "--seed", "1").stdout
    run("tournament", "form", cup, "1", "--out", form)
    filled = form.read_text("utf-8").replace('winner = ""', "winner = Blue")
    form.write_text(filled.replace("heroes_down = 0", "heroes_down = 5", 1), "utf-8")
    assert "form.toml: red.heroes_down: Reikland Free Company had 4 heroes" in refusal(
        "tournament", "result", cup, "1", form
    )
    form.write_text(filled.replace("heroes_down = 0", "heroes_down = 3", 1), "utf-8")
    assert "0 to 54 MP, 5 to 15 DP" in run("tournament", "result", cup, "1", form).stdout
    assert "Round 2" in run("tournament", "pair", cup).stdout
    run("tournament", "show", cup, "--csv", out)
    assert '1,"Jan","Reikland Free Company",15,54' in out.read_text("utf-8-sig")
    assert "in round 2" in run("check", cup).stdout
    assert "there is no table 2" in refusal("tournament", "simulate", cup, "2")
    assert "there is no table 0" in refusal("tournament", "simulate", cup, "0")
