"""Drafts, their forms, and the files that they become."""

import json
import tomllib
from pathlib import Path

import pytest
from msgspec import Struct
from msgspec.structs import replace

import assets
from engine.core.errors import BadInput
from engine.core.terrain import Piece
from engine.core.units import Inches
from engine.drafts.draft import plain
from engine.editing.entries import first_entry
from engine.editing.forms import fields_of, pages_of, switch
from engine.editing.labels import FIELDS
from engine.editing.problems import Checker
from engine.editing.scenario_writing import save_plan, toml_of
from engine.editing.storing import keep, kept_drafts, open_draft, save_draft
from engine.editing.structure import is_worded, type_of
from engine.games.checking import check_file
from engine.games.setups import load_plan

SHIPPED = sorted(path.stem for path in (assets.ROOT / "scenarios").glob("*.toml"))
OLD_DRAFT = Path(__file__).parents[2] / "samples/1.0/draft.json"
EXAMPLE = Path(__file__).parents[3] / "docs/examples/night-at-the-gate.toml"


@pytest.fixture
def checker():
    return Checker()


def flip(draft, key, checker):
    page = next(page for page in pages_of(type(draft.original)) if page.key == key)
    switch(draft, page, checker.layout(draft).first_values(key))


@pytest.mark.parametrize("name", [*SHIPPED, EXAMPLE])
def test_a_written_scenario_loads_equal(name, tmp_path):
    plan = replace(load_plan(name), summary='Żółć "über" \\ <b>\n[table]')
    save_plan(plan, tmp_path / "copy.toml")
    assert load_plan(tmp_path / "copy.toml") == plan


def test_it_is_written_as_by_hand():
    text = toml_of(load_plan("battle-at-the-gate"))
    assert '[wall]\nmark = "S"\nstart = [0, 0]\nend = [48, 48]\n' in text
    assert "objective = {each = 36, most = 36}" in text
    assert tomllib.loads(text)["terrain"] == {"mark": "R", "box": "rural", "clear_of_towers": 3}


def test_rules_are_written_in_their_short_forms():
    text = toml_of(load_plan("hidden-treasure"))
    assert (
        "version = 2\n" in text and '[[errands]]\nkind = "pick_up"\nname = "Carrying"\nmark = "C"\n' in text
    )
    assert 'name = "In the chest"\nmark = "C"\nwhen = "game_end"\nif = "won"\ndo = [\n' in text
    assert '{kind = "check", roll = "3+", do = {kind = "reward", text = "A sword"}},' in text
    assert 'is = "exactly", than = 0}' in text
    assert '\n\n[[rules]]\nname = "A heavy chest"\nmark = "C"\neach = {carrying = true}\nif = {' in text


@pytest.mark.slow
@pytest.mark.parametrize("name", ["battle-at-the-gate", "team-operations"])
def test_every_part_switches_on_and_every_value_has_a_label_and_keeps_to_its_limits(name, checker):
    draft = open_draft(name)
    offers, pages = checker.offers(draft), pages_of(type(draft.original))
    fields = [*fields_of(type_of(Piece), ("p",), {"p": plain(Piece("A", "rock", (1, 1)))}, offers)]
    for page in pages:
        if page.entries:
            if not is_worded(page.type):
                draft.change({(page.key,): [first_entry(page, checker.layout(draft))]})
                fields += fields_of(type_of(page.entries), (page.key, 0), draft.data, offers)
            continue
        if page.key and draft.data[page.key] is None:
            flip(draft, page.key, checker)
            assert page.key not in [p.page for p in checker.problems(draft) if "missing" in p.text]
        own = [*fields_of(page.type, (page.key,) if page.key else (), draft.data, offers)]
        for field in (field for field in own if field.control in ("number", "dice")):
            for steps in (-500, -1, 1, 500):
                value = field.stepped(draft[field.place], steps)
                assert field.typed("" if value is None else field.shown(value)) == pytest.approx(value)
        fields += own
    labels = {label for label, _ in FIELDS.values()} | {"Name and look"}
    assert {page.words.label for page in pages} <= labels
    assert {field.words.label for field in fields if isinstance(field.place[-1], str)} <= labels
    assert [label for field in fields for label, value in field.choices if label == value] == []


def test_a_new_part_gets_a_form_with_no_code():
    class Fog(Struct):
        reach: Inches = 3
        thick: bool = False

    class Later(Struct):
        fog: Fog | None = None

    page = pages_of(Later)[1]
    fields = fields_of(page.type, ("fog",), {"fog": plain(Fog())}, {})
    assert page.optional and [(f.control, f.unit) for f in fields] == [("number", "″"), ("switch", "")]


def test_a_part_takes_its_options_with_it_and_comes_back_with_its_numbers(checker):
    draft = open_draft("gates-of-hell")
    draft.change({("tasks", "draw"): 5})
    flip(draft, "tasks", checker)
    assert "tasks.redraw_impossible" not in [option.key for option in draft.plan().options]
    flip(draft, "tasks", checker)
    plan = draft.plan()
    assert (plan.tasks.draw, plan.tasks.mark, plan.zones.mark) == (5, "R", "S")
    assert plan.options == draft.original.options


@pytest.mark.parametrize(
    ("place", "value"),
    [(("zones", "kind"), "roles"), (("first_turn", "goes"), "attacker"), (("routing", "tests"), "defender")],
)
@pytest.mark.slow
def test_choosing_a_role_switches_the_roles_on(place, value, checker):
    draft = open_draft("ice-and-fire")
    draft.change(checker.layout(draft).setting(place, value))
    assert draft.plan().roles and checker.problems(draft) == []


def test_problems_go_by_the_editors_labels(checker):
    draft = open_draft("gates-of-hell")
    draft.change({("first_turn", "goes"): "attacker"})
    text = "An attacker and a defender need “Attacker and defender”, to say who is which."
    assert checker.problems(draft) == [(text, "roles", True, None)]
    draft.undo()
    draft.change({("terrain", "fixed"): [Piece("Hut", "building", (4, 4), at=(1, 1))]})
    assert checker.problems(draft) == [("“Hut” reaches over the table's edge.", "terrain", False, None)]


@pytest.mark.slow
def test_saving_replaces_no_other_file_and_offers_only_choices_that_work(home):
    drafts = [open_draft("battle-at-the-gate") for _ in range(2)]
    for draft in drafts:
        draft.change({("name",): "../Two Towers", ("wall", "start"): (19, 24), ("wall", "end"): (29, 24)})
        plan = save_draft(draft)
        assert load_plan(draft.path) == plan and check_file(draft.path)
    assert [draft.path.name for draft in drafts] == ["two-towers-2.toml", "two-towers-3.toml"]
    assert plan.options[0].choices == (1, 1.25, 1.75)


def test_a_file_written_by_hand_is_edited_in_place_and_kept_beside_it(home):
    (home / "scenarios").mkdir(parents=True)
    (mine := home / "scenarios/night.toml").write_bytes(EXAMPLE.read_bytes())
    for rounds in (5, 6):
        draft = open_draft("night")
        draft.change({("time", "round_cap"): rounds})
        keep(draft)
        save_draft(open_draft("night"))
    assert (load_plan(mine).time.round_cap, kept_drafts()) == (6, [])
    assert mine.with_name("night.toml.bak").read_bytes() == EXAMPLE.read_bytes()


def test_a_damaged_draft_hides_no_other(home):
    for width in (30, "wide"):
        draft = open_draft("two-towers")
        draft.change({("table", "width"): width})
        keep(draft)
    (home / "drafts/cut.json").write_text('{"format": "dra')
    assert [draft["table", "width"] for draft in kept_drafts()] == [30]


def test_a_folder_that_cannot_be_written_is_reported_and_the_work_stays(home):
    draft = open_draft("two-towers")
    draft.change({("name",): "Mine"})
    home.mkdir()
    (home / "scenarios").write_text("")
    with pytest.raises(BadInput, match="cannot be written"):
        save_draft(draft)
    assert draft.unsaved and draft.path is None


@pytest.mark.slow
def test_an_unplayable_draft_with_rules_is_kept_as_it_is(home):
    draft = open_draft("magic-trough")
    draft.change({("rules", 1, "do"): [], ("places",): [], ("models", 0, "base"): "huge"})
    keep(draft)
    assert json.loads(next((home / "drafts").iterdir()).read_text())["version"] == 2
    [kept] = kept_drafts()
    assert (kept.data, kept.original) == (draft.data, draft.original)


@pytest.mark.slow
def test_an_unplayable_draft_of_version_one_keeps_its_rules(home, checker):
    old = json.loads(OLD_DRAFT.read_text("utf-8"))
    old["data"] |= {
        "towers": None,
        "darkness": {"dice": "D3", "caught": "wholly", "min_radius": 7, "mark": "R"},
    }
    old["data"]["zones"] |= {"kind": "wall"}
    (home / "drafts").mkdir(parents=True)
    (home / "drafts/old.json").write_text(json.dumps(old))
    [draft] = kept_drafts()
    assert draft["rules", 0, "do"] == [{"kind": "close_in", "by": "D3", "least": 7}]
    assert (draft["towers",], draft["errands", 1, "kind"]) == (None, "search")
    assert [problem.page for problem in checker.problems(draft)] == ["zones"]
