"""The command line, run as scripts run it."""

import io
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pygame
import pytest

import engine
import main
from engine.files.folders import user_folder
from engine.text.locales import set_language
from tests.breadth import WIDE, few
from tests.rosters import as_xml, wardens, written, zipped

pytestmark = pytest.mark.slow

MAIN = Path(__file__).parent.parent / "main.py"
GATE = "play", "battle-at-the-gate", "--headless", "--red", "tactician", "--blue", "tactician", "--seed", "1"


def run(*arguments, **environment):
    """A program takes a second to start, so only a command that needs its own environment gets one."""
    if environment or WIDE:
        return run_apart(*arguments, **environment)
    out, said = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with (
        patch.object(sys, "argv", [str(word) for word in (MAIN, *arguments)]),
        redirect_stdout(out),
        redirect_stderr(said),
        pytest.raises(SystemExit) as end,
    ):
        main.main()
    set_language(None)
    return subprocess.CompletedProcess(
        arguments, end.value.code, *(stream.buffer.getvalue().decode() for stream in (out, said))
    )


def run_apart(*arguments, without=(), **environment):
    env = {key: value for key, value in os.environ.items() if key not in without}
    command = [sys.executable, MAIN, *arguments]
    env |= {"PYTHONIOENCODING": "utf-8"} | environment
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", env=env, timeout=120
    )


def refusal(*arguments, **environment):
    result = run(*arguments, **environment)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    game = engine.new_game(red="random", blue="random", seed=2, options={"gate.round_cap": 2})
    engine.play_out(game)
    engine.save(game, path := tmp_path_factory.mktemp("saves") / "game.inchwise")
    return path


def test_a_headless_game_is_the_same_under_any_hash_seed(tmp_path):
    short = few(("--set", "gate.round_cap=4"), wide=())
    results = [run(*GATE, *short, "--json", "--save", tmp_path / n, PYTHONHASHSEED=n) for n in ("1", "2")]
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
    result, game = json.loads(results[0].stdout), engine.load(tmp_path / "1")
    assert list(result) == ["scenario", "seed", "rounds", "decisions", "winner", "reason", "score"]
    assert (result["scenario"], result["seed"], result["winner"]) == (GATE[1], 1, game.outcome.winner)
    for score in result["score"].values():
        assert list(score) == ["total", "objective", "tokens", "tasks", "casualties", "heroes"]
        assert 2 * score["total"] == sum(score.values())


def test_the_json_log_has_the_promised_fields(saved):
    events = [json.loads(line) for line in run("log", saved, "--json").stdout.splitlines()]
    by_type = {event["type"]: event for event in events}
    assert by_type["model_placed"].keys() >= {"model", "side", "x", "y", "base_mm", "bearer"}
    assert by_type["model_moved"].keys() >= {"model", "path", "kind"}
    assert by_type["dice_rolled"].keys() >= {"purpose", "dice"}
    assert (by_type["model_placed"]["round"], events[-1]["round"]) == (0, 2)


def test_the_log_reads_on_an_old_console(saved):
    text = run("log", saved, PYTHONIOENCODING="cp1250").stdout
    assert "Round 2: Red's turn" in text
    assert '".' in text


def test_render_needs_no_display_and_draws_the_round_asked_for(saved, tmp_path):
    pictures = []
    for round_ in ("0", "2"):
        out = tmp_path / f"{round_}.png"
        result = run("render", saved, "--out", out, "--round", round_, without=("DISPLAY", "SDL_VIDEODRIVER"))
        assert (result.returncode, result.stdout) == (0, "")
        pictures.append(pygame.image.tobytes(pygame.image.load(out).subsurface(0, 100, 1300, 1200), "RGB"))
    assert pictures[0] != pictures[1]
    assert "rounds 0 to 2, not 3" in refusal("render", saved, "--out", tmp_path / "a.png", "--round", "3")


def test_list_shows_a_broken_file_beside_the_sound_ones(home):
    (home / "warbands").mkdir(parents=True)
    (home / "warbands" / "mine.toml").write_text("name = ")
    found = json.loads(run("list", "--json").stdout)
    forces = {force["id"]: force for force in found["forces"]}
    assert forces["dwarfs"]["cost"] == 500
    assert "mine.toml" in forces["mine"]["error"]
    assert {bot["id"] for bot in found["bots"]} >= {"random", "tactician"}


def test_check_passes_a_save_and_names_the_place_in_a_cut_one(saved, tmp_path):
    assert "finished" in run("check", saved).stdout
    (cut := tmp_path / "cut.inchwise").write_bytes(saved.read_bytes()[:-200])
    assert "cut.inchwise: line " in refusal("check", cut)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["battle-at-the-gaet"], "did you mean battle-at-the-gate"),
        (["--red", "tactican"], "did you mean tactician"),
        (["--blue-force", "ork"], "orcs"),
        (["--set", "gate.widht=2"], "did you mean gate.width"),
        (["--set", "fear.failed_charge=stay"], "did you mean stays"),
        (["--set", "criticals"], "KEY=VALUE"),
        (["--red", "human"], "human seat"),
        (["--save", "."], "folder"),
    ],
)
def test_bad_input_is_one_message(arguments, says):
    assert says in refusal("play", *arguments, "--headless", "--json")


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a session lack a display")
def test_with_no_display_it_points_to_headless():
    without = "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"
    assert "--headless" in refusal(without=without)


def test_save_replaces_an_older_save_but_no_other_file(tmp_path, saved):
    quick = "play", "--headless", "--red", "random", "--blue", "random", "--set", "gate.round_cap=1", "--save"
    (mine := tmp_path / "mine.toml").write_text('format = "warband"')
    assert "a file of another kind" in refusal(*quick, mine)
    assert mine.read_text() == 'format = "warband"'
    (older := tmp_path / "older").write_bytes(saved.read_bytes())
    assert run(*quick, older).returncode == 0 and engine.load(older).state.round == 1


def test_rules_fit_the_terminal_and_follow_options_and_charts(tmp_path):
    (mine := tmp_path / "mine.toml").write_text('format = "charts"\nversion = 1\n[leader]\nwithin = 11')
    asked = "rules", "gates-of-hell", "--set", "hell.min_radius=5", "--charts", mine
    text = run(*asked, COLUMNS="60", PYTHONIOENCODING="ascii").stdout
    assert max(map(len, text.splitlines())) < 60 and "?" not in text
    for words in ('stops at a radius of 5"', 'Leadership within 11"', "[B] baseline:"):
        assert words in " ".join(text.split())
    assert "did you mean hell.caught" in refusal("rules", "gates-of-hell", "--set", "hell.cought=wholly")


def test_the_log_of_an_unfinished_game_keeps_its_secrets_unless_asked(tmp_path):
    game = engine.new_game("two-towers", seed=1)
    while not game.state.markers:
        game.apply(game.decision.choices[0])
    engine.save(game, path := tmp_path / "game.inchwise")
    assert '"markers": ["?", "?"]' in run("log", path, "--json").stdout
    assert '"hit"' in run("log", path, "--json", "--secrets").stdout


def test_a_roster_is_read_exported_and_played(tmp_path):
    path = written(tmp_path, zipped(as_xml(wardens())), "My army, final.rosz")
    found = json.loads(run("roster", path, "--json", "--out", tmp_path / "army.toml").stdout)
    assert (found["name"], found["points"]) == ("Straż Żelazna", 895)
    assert found["units"][1] == {
        "name": "Warden Squad 1",
        "points": 225,
        "models": 10,
        "weapons": {"Rifle": 10, "Lance": 1},
        "abilities": [],
    }
    assert sorted(unit for team in found["teams"] for unit in team["units"]) == [0, 1, 2, 3, 4]
    assert len(found["teams"]) == 2
    assert "Captain: not automated: Old Lore" in found["warnings"]
    assert (
        len(json.loads(run("roster", tmp_path / "army.toml", "--points", "400", "--json").stdout)["teams"])
        == 1
    )
    played = run("play", "team-operations", "--headless", "--red-force", path, "--json")
    assert json.loads(played.stdout)["rounds"] >= 1
    assert "truncated" in refusal("roster", written(tmp_path, as_xml(wardens())[:900]))


QUICK = "gates-of-hell", "--red", "random", "--blue", "random", "--json"


def test_simulate_and_compare_print_the_promised_fields():
    found = json.loads(run("simulate", *QUICK, "--games", "5", "--jobs", "2").stdout)
    assert (found["games"], found["errors"], sum(found["wins"].values())) == (5, 0, 5)
    assert found["decisions"] > 100
    assert found["seconds"] > 0
    variants = json.loads(
        run("compare", *QUICK, "--games", "5", "--jobs", "1", "--vary", "criticals=true,false").stdout
    )["variants"]
    assert list(variants) == ["true", "false"]
    assert (variants["true"]["wins"], variants["true"]["decisions"]) == (found["wins"], found["decisions"])


def test_compare_says_that_it_varies_only_the_last_of_several_things():
    varied = "--vary", "time.round_cap=1,2", "--vary", "criticals=true,false"
    done = run("compare", *QUICK, "--games", "1", "--jobs", "1", *varied)
    assert json.loads(done.stdout)["varied"] == "criticals"
    assert "Only the last --vary is compared" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("simulate", "--games", "0"), "games is from 1"),
        (("simulate", "--games", "1,000"), "may be thousands or a decimal"),
        (("review", "--minutes", "-0,5"), "“-0,5” is not a number of minutes"),
        (("simulate", "--red", "human"), "bots only"),
        (("simulate", "--report", "a.txt"), "ends in .html"),
        (("compare", "--vary", "criticals=true"), "two or more values"),
        (("compare", "--vary", "criticls=true,false"), "did you mean criticals"),
    ],
)
def test_the_lab_refuses_before_it_plays(arguments, cause):
    assert cause in refusal(*arguments)


@pytest.mark.skipif(os.name == "nt", reason="the signal is sent in the POSIX way")
def test_ctrl_c_keeps_the_finished_games_and_resume_goes_on():
    command = [sys.executable, MAIN, "simulate", *QUICK, "--games", "100000", "--jobs", "2"]
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    while process.poll() is None and not any(
        path.stat().st_size > 5000 for path in user_folder("lab").glob("*.jsonl")
    ):
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGINT)
    out, said = process.communicate(timeout=60)
    done = json.loads(out)["games"]
    assert (process.returncode, said) == (
        130,
        f"Stopped after {done} of 100000 games. The same command with --resume goes on.\n",
    )
    resumed = run("simulate", *QUICK, "--games", str(done + 2), "--jobs", "1", "--resume")
    assert resumed.stderr.startswith(f"Going on after {done} game")
    assert json.loads(resumed.stdout)["games"] == done + 2


def test_the_tour_takes_a_language():
    assert "unbekannt" in refusal("demo", "nowhere", "--lang", "de").lower()
