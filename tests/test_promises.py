"""What a release promises: its names, commands and JSON fields stay, and what it stored opens whole.

`samples/RELEASE/` holds a file of each format as that release wrote it, and its `interface.json`. They are
never changed: a later release adds a folder of its own.
"""

import inspect
import json
import re
import shutil
from pathlib import Path

import msgspec
import pytest
import typer.main
from typer.testing import CliRunner

import assets
import engine
from engine.editing.storing import kept_drafts
from engine.files.album import mat_of, read_album
from engine.files.documents import VERSIONS
from engine.files.folders import user_folder
from engine.files.picture_names import picture_warnings
from engine.games import saves
from engine.games.skirmish.campaign.storage import Binder
from engine.games.skirmish.files.version_one import Card, Parts
from engine.lab import journal
from engine.lab.journal import lines_of
from main import cli
from scenes.ui.settings import load_settings
from tests.planted import STALEMATE, planted

SAMPLES = Path(__file__).parent / "samples"
RELEASES = sorted(SAMPLES.iterdir())
_HEAD = re.compile(rb'format"? ?[=:] ?"(\w+)"\W+version"? ?[=:] ?(\d+)')


def samples(pattern):
    found = [path for release in RELEASES for path in sorted(release.glob(pattern))]
    return pytest.mark.parametrize("path", found, ids=[f"{path.parent.name}/{path.name}" for path in found])


def said(*arguments):
    result = CliRunner().invoke(cli, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def lost(stored, read, place=""):
    """The places where what was read lacks what was stored. It may have more."""
    if isinstance(stored, dict) and isinstance(read, dict):
        return [at for key in stored for at in lost(stored[key], read.get(key, ...), f"{place}.{key}")]
    if isinstance(stored, list) and isinstance(read, list) and len(stored) <= len(read):
        return [at for n, item in enumerate(stored) for at in lost(item, read[n], f"{place}[{n}]")]
    return [] if stored == read else [place]


def stored(path):
    return {
        key: value for key, value in json.loads(path.read_bytes()).items() if key not in ("format", "version")
    }


def unmoved(path):
    """Without the tables that a later version writes as rules. The tests of each migration follow those."""
    if json.loads(path.read_bytes())["version"] > 1:
        return stored(path)
    data = stored(path)
    setup = data.get("setup", data)
    for scenario in setup.get("scenarios") or [setup["scenario"]]:
        for table in (*Parts.__struct_fields__, "mission"):
            scenario.pop(table, None)
        for table, key in (("turn", "activation"), ("orders", "hold_from_turn")):
            scenario.get(table, {}).pop(key, None)
        for option in scenario["options"]:
            del option["sets"]
    for card in setup["charts"].get("tasks", {}).values():
        for key in set(Card.__struct_fields__) - {"name", "mark", "experience"}:
            card.pop(key, None)
    return without_effects(data)


def without_effects(data):
    """An ability's one effect is traits now. Its name, text and range stay where they were."""
    if isinstance(data, list):
        return [without_effects(each) for each in data]
    if not isinstance(data, dict):
        return data
    moved = ("effect", "value", "against") if "against" in data else ()
    return {key: without_effects(value) for key, value in data.items() if key not in moved}


def test_a_lost_field_would_be_noticed():
    assert lost({"a": [1, {"b": 2}], "c": 3}, {"a": [1, {"d": 2}], "c": 3, "e": 4}) == [".a[1].b"]


def test_the_newest_release_has_a_sample_of_each_format_at_its_newest_version():
    heads = (_HEAD.search(path.read_bytes()[:400]) for path in RELEASES[-1].iterdir())
    sampled = {head[1].decode(): int(head[2]) for head in heads if head}
    assert sampled == VERSIONS | {"draft": 2, "album": 1, "lab": journal.VERSION}
    assert assets.VERSION.startswith(RELEASES[-1].name)


@pytest.mark.slow
@samples("*.inchwise")
def test_a_save_opens_whole_and_plays_on(path):
    assert lost(unmoved(path), json.loads(saves.encode(*saves.read_save(path)))) == []
    game = engine.load(path)
    for _ in range(5 * (game.outcome is None)):
        game.apply(game.decision.choices[-1])
    assert game.state.decisions > 50


@pytest.mark.slow
@samples("*.tournament")
def test_a_tournament_opens_whole_and_goes_on(path, tmp_path):
    assert lost(unmoved(path), json.loads(msgspec.json.encode(Binder.opened(path).tournament.record))) == []
    for table in Binder.opened(copy := Path(shutil.copy(path, tmp_path))).tournament.open_tables:
        said("tournament", "simulate", copy, table + 1)
    rounds = len(stored(path)["rounds"])
    assert f"Round {rounds + 1}" in said("tournament", "pair", copy)


@pytest.mark.slow
@samples("*.toml")
def test_a_written_file_opens(path):
    """A key that is not known is refused, so none is dropped in silence."""
    assert "is fine" in said("check", path)


@samples("settings.json")
def test_settings_open_whole(path):
    user_folder().mkdir()
    shutil.copy(path, user_folder())
    assert lost(stored(path), msgspec.to_builtins(load_settings())) == []


@samples("album.json")
def test_chosen_pictures_are_kept(path):
    shutil.copytree(path.parent, user_folder("pictures"), ignore=shutil.ignore_patterns("*.[it]*"))
    album = read_album()
    assert lost(stored(path), msgspec.to_builtins(album)) == []
    picture = album.picture_of(mat_of("two-towers", ""))
    assert picture
    assert picture_warnings("two-towers", [picture]) == []


@pytest.mark.slow
def test_a_result_form_of_2_0_is_entered(tmp_path):
    cup = shutil.copy(SAMPLES / "2.0/cup.tournament", tmp_path)
    said("tournament", "result", cup, 1, SAMPLES / "2.0/result.toml")
    assert Binder.opened(Path(cup)).tournament.open_tables == [1, 2]


def test_unsaved_work_of_2_0_opens_whole():
    user_folder("drafts").mkdir(parents=True)
    shutil.copy(path := SAMPLES / "2.0/draft.json", user_folder("drafts"))
    (draft,) = kept_drafts()
    assert lost(stored(path)["data"], json.loads(msgspec.json.encode(draft.data))) == []
    assert draft.plan().rules == draft.original.rules


def test_unsaved_work_of_1_0_opens_whole():
    """Its tables stay as they are, and those that have become rules are what a file of them gives."""
    path = SAMPLES / "1.0/draft.json"
    user_folder("drafts").mkdir(parents=True)
    shutil.copy(path, user_folder("drafts"))
    old, read = stored(path)["data"], kept_drafts()[0].data
    assert lost(old, read) == [
        *(".darkness", ".meteors", ".tokens.experience", ".tokens.loot", ".tokens.exploration"),
        *(".dealt_tokens", ".placed_tokens", ".depositing", ".searching", ".carrying_home"),
        *(".breakthrough", ".victory"),
    ]
    searching, (home, loot) = read["errands"][1], read["rules"]
    assert lost({key: old["searching"][key] for key in ("dice", "need")}, searching["roll"]) == []
    assert (searching["within"], loot["do"][0]["amount"]) == (1, old["searching"]["loot"])
    assert home["do"][0]["points"] == old["carrying_home"]["experience"]
    assert read["endings"][-1]["if"][0]["who"]["within"] == old["victory"]["near_tower"]
    assert kept_drafts()[0].plan().rules == kept_drafts()[0].original.rules


@samples("lab.jsonl")
def test_a_stopped_run_opens_whole(path):
    lines = [json.loads(line) for line in path.read_text("utf-8").splitlines()[1:]]
    assert lines
    assert lost(lines, json.loads(msgspec.json.encode(list(lines_of(path))))) == []


def python_names():
    def described(thing):
        if hasattr(thing, "__struct_fields__"):
            return list(thing.__struct_fields__)
        return list(inspect.signature(thing).parameters) if inspect.isfunction(thing) else []

    names = {name: described(getattr(engine, name)) for name in engine.__all__}
    game = engine.new_game()
    methods = ["check", "apply", "undo", "redo", "view", "events_seen_by", "undo_would_tell"]
    names |= {f"Game.{name}": described(getattr(engine.Game, name)) for name in methods}
    return names | {
        f"Game.{name}": [] for name in ("decision", "outcome", "state", "events") if hasattr(game, name)
    }


def commands(group=None, prefix=""):
    found = {}
    for name, command in (group or typer.main.get_command(cli)).commands.items():
        if hasattr(command, "commands"):
            found |= commands(command, f"{name} ")
        else:
            found[prefix + name] = {
                flag: [] for each in command.params for flag in each.opts if flag[0] == "-"
            }
    return found


def fields(value):
    """The keys, all the way down. A list counts as its first item."""
    if isinstance(value, list):
        return fields(value[0]) if value else {}
    return {key: fields(inner) for key, inner in value.items()} if isinstance(value, dict) else {}


def printed(*arguments):
    return json.loads(said(*arguments, "--json"))


def lab_fields(folder):
    game = planted(folder, STALEMATE)
    forces = "--red-force", *game.forces["red"], "--blue-force", *game.forces["blue"]
    given = game.scenario, *forces, "--games", 10, "--jobs", 1
    balanced = printed("balance", *given, "--vary", "zones.distance=3,4")
    return {"review": fields(printed("review", *given)), "balance": fields(balanced)}


def json_fields(release):
    quick = "--red", "random", "--blue", "random", "--seed", "1"
    many = "gates-of-hell", *quick, "--games", "3", "--jobs", "1"
    by_chance = ("endings", "rounds", "losses", "tasks", "figures")
    simulated, compared = (
        printed("simulate", *many),
        printed("compare", *many, "--vary", "criticals=true,false"),
    )
    for result in (simulated, *compared["variants"].values()):
        result |= {
            key: {"red_wins": result[key]["red_wins"]} if key == "figures" else {} for key in by_chance
        }
    compared["differences"] = {"false": {"red_wins": compared["differences"]["false"]["red_wins"]}}
    roster = printed("roster", release / "army.toml")
    logs = (
        said("log", save, "--json", "--secrets").splitlines() for save in sorted(release.glob("*.inchwise"))
    )
    events = [json.loads(line) for lines in logs for line in lines]
    return {
        "play": fields(printed("play", "gates-of-hell", "--headless", *quick)),
        "list": fields(printed("list")),
        "simulate": fields(simulated),
        "compare": fields(compared),
        "roster": fields(roster),
        "tournament": fields(printed("tournament", "run", "--bots", "2", "--bot", "random")),
        "log": {
            kind: {key: {} for e in events if e["type"] == kind for key in e}
            for kind in {e["type"] for e in events}
        },
    }


def interface(release, folder):
    printed = json_fields(release) | (lab_fields(folder) if release.name >= "2.0" else {})
    return {"python": python_names(), "commands": commands(), "json": printed}


@pytest.mark.slow
@samples("interface.json")
def test_no_public_name_command_flag_or_json_field_is_gone(path, tmp_path):
    assert lost(json.loads(path.read_bytes()), interface(path.parent, tmp_path)) == []
