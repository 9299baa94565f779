"""One tournament in several hands: changes at the same moment, and forms that go astray."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from typer.testing import CliRunner

from engine.core.errors import BadInput
from engine.games.skirmish.campaign import enrolling, storage
from engine.games.skirmish.campaign.enrolling import Applicant
from engine.games.skirmish.campaign.form_files import read_report_for
from engine.games.skirmish.campaign.storage import Binder
from main import cli
from tests.campaigns import enter, people
from tests.test_main import MAIN

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[4] / "samples" / "1.0"


@pytest.fixture
def cup(tmp_path):
    Binder(people(6), path := tmp_path / "cup.tournament").save()
    return path


def command(*arguments):
    return CliRunner().invoke(cli, ["tournament", *map(str, arguments)], catch_exceptions=False).stdout


def filled_form(cup, table):
    command("form", cup, table, "--out", form := cup.with_name(f"{table}.toml"))
    form.write_text(form.read_text("utf-8").replace('winner = ""', 'winner = "red"'), "utf-8")
    return form


def test_commands_at_once_lose_nothing(cup):
    changes = [
        ("drop", cup, "P0"),
        ("drop", cup, "P1"),
        ("result", cup, "2", filled_form(cup, 2)),
        ("warband", cup, "P4", "--take", "assets/warbands/orcs.toml"),
        ("add", cup, "Ida"),
    ]
    started = [
        subprocess.Popen(
            [sys.executable, MAIN, "tournament", *each], stdout=subprocess.DEVNULL, cwd=Path(MAIN).parent
        )
        for each in changes
    ]
    assert [process.wait() for process in started] == [0] * len(changes)
    tournament = Binder.opened(cup).tournament
    assert [each.dropped for each in tournament.record.entrants] == [True, True, *[False] * 5]
    assert (tournament.tables[1].result.winner, tournament.warband_of(4).band) == ("red", "orcs")


def test_a_change_waits_for_one_that_is_under_way(cup):
    first, second = Binder.opened(cup), Binder.opened(cup)
    with ThreadPoolExecutor() as pool, first.changing() as tournament:
        waiting = pool.submit(second.drop, 2, True)
        with pytest.raises(TimeoutError):
            waiting.result(0.3)
        tournament.drop(0)
    assert [n for n, each in enumerate(Binder.opened(cup).tournament.record.entrants) if each.dropped] == [
        0,
        2,
    ]


def test_a_change_that_waits_too_long_is_refused(cup, monkeypatch):
    monkeypatch.setattr(storage, "_PATIENCE", 0.05)
    with (
        Binder.opened(cup).changing(),
        ThreadPoolExecutor() as pool,
        pytest.raises(BadInput, match="try again"),
    ):
        pool.submit(Binder.opened(cup).drop, 2, True).result()


def test_two_who_ask_for_the_next_round_get_one(cup):
    with (first := Binder.opened(cup)).changing() as tournament:
        for table in range(3):
            enter(tournament, table)
    second = Binder.opened(cup)
    first.pair_after(0)
    with pytest.raises(BadInput, match="round 2 has been paired elsewhere"):
        second.pair_after(0)


def test_a_simulated_game_does_not_replace_a_result_that_came_in_meanwhile(cup):
    game = (slow := Binder.opened(cup)).tournament.simulate(0)
    command("result", cup, 1, filled_form(cup, 1))
    assert not slow.enter_simulated(0, 0, game)
    assert Binder.opened(cup).tournament.tables[0].result.reason == "entered"


def test_another_tournament_under_the_same_file_name_is_not_changed(cup):
    binder = Binder.opened(cup)
    cup.unlink()
    Binder(enrolling.found("Other", [Applicant("A"), Applicant("B")], 2), cup).save()
    with pytest.raises(BadInput, match="open it again"):
        binder.drop(0, True)


def test_a_form_is_refused_for_another_table_round_or_tournament(cup):
    form, tournament = filled_form(cup, 1), Binder.opened(cup).tournament
    assert read_report_for(form, tournament, 0, 0).winner == "red"
    whose = r"1.toml: this is the form of P0 v P1 \(round 1, table 1\)"
    with pytest.raises(BadInput, match=rf"{whose}, not of P2 v P3 \(round 1, table 2\)"):
        command("result", cup, 2, form)
    enter(two := people(2))
    two.pair_round()
    with pytest.raises(BadInput, match=rf"{whose}, not of P\d v P\d \(round 2, table 1\)"):
        read_report_for(form, two, 1, 0)
    tournament.record.seed = 2
    with pytest.raises(BadInput, match=f"{whose} in another tournament: Cup, seed 1"):
        read_report_for(form, tournament, 0, 0)


@pytest.fixture
def midway(tmp_path):
    return shutil.copy(SAMPLES / "midway.tournament", tmp_path)


def test_a_tournament_of_release_one_opens_with_its_pairings_and_results(midway):
    shown = json.loads(command("show", midway, "--json"))
    assert shown["rounds"] == [
        [["Ida", "Uwe"], ["Jan", "Ola"], ["Kim", "Eva"]],
        [["Ola", "Ida"], ["Eva", "Uwe"], ["Kim", None]],
    ]
    assert [(row["name"], row["dp"], row["mp"]) for row in shown["standings"]] == [
        ("Kim", 19, 54),
        ("Ola", 16, 60),
        ("Ida", 15, 56),
        ("Eva", 15, 50),
        ("Uwe", 5, 4),
        ("Jan", 4, 4),
    ]


def test_a_form_of_version_one_is_taken_for_its_own_table_alone(midway, tmp_path):
    form = SAMPLES / "midway-round-2-table-2.toml"
    for elsewhere in ((1, form), (2, form, "--round", 1)):
        with pytest.raises(BadInput, match=r"form of \w+ v \w+ \(round 2, table 2\), not of"):
            command("result", midway, *elsewhere)
    with pytest.raises(BadInput, match=r"form of \w+ v \w+, not of P0 v P1"):
        read_report_for(form, people(), 0, 0)
    assert "MP" in command("result", midway, 2, form)
    (bare := tmp_path / "bare.toml").write_text('format = "result"\nversion = 1\nwinner = "nobody"', "utf-8")
    assert "MP" in command("result", midway, 1, bare)


def test_the_commands_say_how_a_list_was_read_and_where_a_late_entrant_plays(tmp_path):
    (listed := tmp_path / "list.csv").write_text("Player;Berg;1\nUwe;Lis;2\nJan;Kot;3", "utf-8")
    how = "--columns", "name,name", "--first-line", 1
    said = command("new", cup := tmp_path / "cup.tournament", "--entrants", listed, *how)
    assert "Player Berg" in said and "Column 3, “1”: not used." in said
    assert " v Ida." in command("add", cup, "Ida", "--warband", "Orc Raiders", "--seat", "easy")
    late = Binder.opened(cup).tournament.record.entrants[-1]
    assert (late.name, late.warband.band, late.seat) == ("Ida", "orcs", "novice")
