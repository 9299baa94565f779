"""The sheet and the battle report, read back from their PDFs."""

import pypdfium2
import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

import engine
from engine.bots.seats import question_for
from engine.core.errors import BadInput
from engine.games.bots import BOTS, play_out
from engine.games.registry import game_of
from engine.games.saves import save
from engine.games.setups import make_any_setup
from engine.games.skirmish.files.setups import make_setup
from engine.printing.report import write_battle_report
from engine.printing.sheet import write_sheet
from main import cli
from tests.rosters import as_xml, wardens, written


def pages(path):
    document = pypdfium2.PdfDocument(path)
    assert {tuple(map(round, page.get_size())) for page in document} == {(595, 842)}
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def played(game, until):
    while not until(game.state):
        game.apply(BOTS["random"](*question_for(game)))
    return game


@pytest.mark.slow
def test_a_sheet_says_where_each_role_deploys_and_has_the_scenarios_rules(tmp_path):
    out = tmp_path / "sheet.pdf"
    assert CliRunner().invoke(cli, ["sheet", "rescue", "--out", str(out)]).exit_code == 0
    text = " ".join(pages(out))
    assert "Wholly within 8″ of any edge" in text and "The prisoner" in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "setting", "expected"),
    [
        ("battle-at-the-gate", "gate.width=2", ("Gate, 2″", "Task · Blue")),
        ("gates-of-hell", "hell.min_radius=6", ("It stops at 6″", "Darkness", "D6: 5+")),
        ("ice-and-fire", "criticals=false", ("Dice Tower (24″, 24″)",)),
        ("two-towers", "criticals=true", ("Zone: north-west",)),
        ("team-operations", "table.width=96", ("96″", "Team 1", "Order · Blue", "Objectives, turn 5")),
    ],
)
def test_a_sheet_is_as_configured(scenario, setting, expected, tmp_path):
    out = tmp_path / "sheet.pdf"
    assert CliRunner().invoke(cli, ["sheet", scenario, "--set", setting, "--out", str(out)]).exit_code == 0
    text = " ".join(pages(out))
    assert [words for words in (*expected, "Score sheet", "Cut along") if words not in text] == []


@pytest.mark.slow
def test_with_no_file_named_a_sheet_goes_here_and_over_no_other(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (mine := tmp_path / "two-towers.pdf").write_text("mine")
    assert CliRunner().invoke(cli, ["sheet", "two-towers"]).output == "two-towers-2.pdf\n"
    assert mine.read_text() == "mine"
    assert "The Two Towers" in pages(tmp_path / "two-towers-2.pdf")[0]


@pytest.mark.slow
def test_users_text_stays_text(tmp_path):
    name, setup = 'Żółć & Größe <img src="x"/> <b>', make_setup()
    write_sheet(replace(setup, scenario=replace(setup.scenario, name=name)), tmp_path / "a.pdf")
    assert pages(tmp_path / "a.pdf")[0].count(name) == 2


def test_only_a_pdf_is_written(tmp_path):
    with pytest.raises(BadInput, match=r"ends in \.pdf"):
        write_sheet(make_setup(), tmp_path / "mine.toml")


@pytest.mark.slow
def test_a_report_has_the_score_and_each_round(tmp_path):
    game, out = game_of(make_setup("gates-of-hell", red="random", blue="random", seed=3)), tmp_path / "a.pdf"
    play_out(game)
    save(game, tmp_path / "game")
    assert CliRunner().invoke(cli, ["report", str(tmp_path / "game"), "--out", str(out)]).exit_code == 0
    front, *rest = pages(out)
    assert f"Total {game.outcome.score['red']['total']}" in front
    assert sum("Models on the table" in page for page in rest) == game.state.round + 1
    assert "out of action (darkness)" in " ".join(rest)


def test_an_unfinished_game_keeps_its_tasks_and_its_seed(tmp_path):
    game = played(game_of(make_setup(red="random", blue="random", seed=987654)), lambda state: state.round)
    write_battle_report(game.setup, game.events, tmp_path / "a.pdf")
    text, secrets = " ".join(pages(tmp_path / "a.pdf")), [t.card for t in game.state.tasks if t.secret]
    assert len(secrets) == 6 and "3 secret tasks" in text
    assert [
        word for word in ("987654", *(game.setup.charts.tasks[c].name for c in secrets)) if word in text
    ] == []


def test_an_unfinished_operation_keeps_its_orders(tmp_path):
    seats, forces = {"red": ["random"], "blue": ["random"]}, {"red": [], "blue": []}
    game = game_of(make_any_setup("team-operations", seats, forces, 1, {"points": 1200}))
    played(game, lambda state: any(laid.teams and not laid.revealed for laid in state.orders.values()))
    write_battle_report(game.setup, game.events, tmp_path / "a.pdf")
    last = pages(tmp_path / "a.pdf")[-1]
    assert "lays a card face down" in last
    assert [order for order in ("Gung-Ho", "Go-Go-Go", "Hold the Line") if order in last] == []


@pytest.mark.parametrize(
    ("name", "lacking"), [("Łucja Марія", ""), ("Łucja 李明", "李明"), ("Łucja שרה", "שרה")]
)
def test_letters_that_the_type_lacks_are_marked_and_warned_of(name, lacking, tmp_path):
    army = written(tmp_path, as_xml(wardens() | {"name": name}))
    save(engine.new_game("team-operations", red_force=army), game := tmp_path / "a.inchwise")
    result = CliRunner().invoke(cli, ["report", str(game), "--out", str(tmp_path / "a.pdf")])
    assert result.exit_code == 0 and lacking in result.stderr and bool(result.stderr) == bool(lacking)
    assert ("Łucja " + "\ufffd" * len(lacking) if lacking else name) in pages(tmp_path / "a.pdf")[0]
