"""A draft's lists: renaming, moving and removing, ready-made rules, and any number as an experiment."""

import pytest
from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.drafts.draft import Draft, plain
from engine.editing.comparing import comparison
from engine.editing.entries import added, moved, removed, renamed
from engine.editing.forms import Field
from engine.editing.problems import Checker
from engine.editing.ready_made import dropped_in, ready_made
from engine.editing.sentences import Sentences
from engine.editing.storing import blank_draft, blank_plans, open_draft, save_draft
from engine.files.options import with_option
from engine.games.bots import play_out
from engine.games.registry import KINDS, game_of
from engine.games.setups import load_plan
from engine.rules.rule import Rule

pytestmark = pytest.mark.slow

EDITORS = [kind.editor() for kind in KINDS.values()]
READY = [(editor, ready) for editor in EDITORS if editor.eyes for ready in ready_made(editor.eyes.game)]


@pytest.fixture(scope="module")
def checker():
    return Checker()


def with_option_called(plan, key, value):
    return with_option(plan, next(option for option in plan.options if option.key == key), value)


def test_what_names_a_place_or_a_model_follows_its_new_name(checker):
    draft = open_draft("magic-trough")
    draft.change(renamed(draft, ("places", 0), "the well"))
    draft.change(renamed(draft, ("models", 0), "Goat"))
    plan = draft.plan()
    assert checker.problems(draft) == []
    summon = plan.rules[0].do[0]
    assert (summon.model, summon.laid.away_from, plan.errands[0].place) == ("Goat", "the well", "the well")
    assert plan.rules[1].do[0].who.is_ == ("Goat",)


def test_a_zone_follows_its_place_and_a_name_that_is_taken_gets_a_number():
    draft = open_draft("defend-the-find")
    draft.change(added(draft, ("places",), draft["places", 0] | {"name": "the inn"}))
    draft.change(renamed(draft, ("places", 0), "The Inn"))
    assert draft["zones", "defender", "in"] == draft["places", 0, "name"] == "The Inn 2"


def test_options_follow_their_values_and_go_with_them():
    draft = open_draft("gates-of-hell")
    draft.change(renamed(draft, ("rules", 0), "Night"))
    draft.change(renamed(draft, ("rules", 1), "Hail"))
    draft.change(renamed(draft, ("places", 0), "the glow"))
    draft.change(added(draft, ("rules", 0, "do"), draft["rules", 0, "do", 0] | {"by": "D2"}))
    draft.change(moved(draft, ("rules", 0, "do", 0), 1))
    plan = draft.plan()
    assert [each.least for each in with_option_called(plan, "hell.min_radius", 6).rules[0].do] == [0, 6]
    assert with_option_called(plan, "hell.meteor_in_round_1", True).rules[1].when.from_round == 1
    assert with_option_called(plan, "hell.caught", "wholly").places[0].caught == "wholly"
    draft.change(removed(draft, ("rules", 1)))
    keys = [{option.key for option in each.options} for each in (plan, draft.plan())]
    assert keys[0] - keys[1] == {"hell.meteor_in_round_1"}


def test_only_a_changed_entry_becomes_a_ruling():
    draft = open_draft("troll-bridge")
    draft.change(moved(draft, ("rules", 0), 1))
    draft.change({("rules", 2, "do", 0, "to_be_hit"): -2})
    assert [rule.mark for rule in draft.plan().rules[:4]] == ["C", "C", "R", "C"]


def test_each_problem_names_its_rule_and_leads_to_it(checker):
    draft = open_draft("magic-trough")
    draft.change(removed(draft, ("places", 0)))
    problems = checker.problems(draft)
    assert [(problem.page, problem.entry) for problem in problems] == [("rules", 0), ("errands", 0)]
    assert problems[1].text.startswith("Freeing a pig: Unknown place “the trough”")


def test_places_that_are_measured_from_each_other_are_a_problem_and_no_crash(checker):
    draft = open_draft("the-push")
    draft.change({("places", 0, "opposite"): "the far edge"})
    assert checker.layout(draft).markings == []
    assert "measured from each other" in checker.problems(draft)[0].text


@pytest.mark.parametrize("blank", blank_plans(), ids=lambda plan: type(plan).__name__)
def test_a_blank_scenario_can_be_played_and_saved(blank, checker):
    draft = blank_draft(blank)
    assert checker.problems(draft) == []
    assert save_draft(draft) == load_plan("my-scenario")


@pytest.mark.parametrize(
    ("editor", "ready"), READY, ids=[f"{e.eyes.game} {ready.name}" for e, ready in READY]
)
def test_a_ready_made_rule_is_played_on_a_blank_table(editor, ready, checker):
    draft = Draft(blank := editor.blank(), plain(blank))
    draft.change(dropped_in(draft, checker.layout(draft), ready))
    assert checker.problems(draft) == []
    short = ("time", "round_cap") if "time" in draft.data else ("mission", "turns")
    draft.change({short: 3})
    game = game_of(replace(checker.setup(draft.plan(), 1), seats={"red": "random", "blue": "random"}))
    play_out(game)
    assert game.outcome


def test_a_ready_made_rule_that_is_dropped_twice_keeps_to_its_own_names(checker):
    draft = blank_draft(blank_plans()[0])
    for ready in ready_made("skirmish") * 2:
        if ready.name in ("A wandering troll", "A defended building"):
            draft.change(dropped_in(draft, checker.layout(draft), ready))
    plan = draft.plan()
    second = plan.rules[2]
    assert (second.name, second.do[0].model, second.do[0].at) == (
        "The troll wakes 2",
        "Troll 2",
        "the lair 2",
    )
    assert plan.places[2].named == plan.terrain.fixed[1].name == "Stronghold 2"


def field_at(draft, checker, place):
    lines = Sentences(draft, checker.lexicon(draft), (), (24, 24)).lines(place[:2], Rule)
    return next(
        s.click for line in lines for s in line.spans if isinstance(s.click, Field) and s.place == place
    )


def test_a_number_is_compared_with_those_near_it_that_can_be_played(checker):
    draft = open_draft("gates-of-hell")
    option, setups = comparison(draft, field_at(draft, checker, ("rules", 1, "do", 0, "strength")), checker)
    assert (option.key, option.choices, [*setups][:2]) == ("meteors.strength", (1, 2, 3, 4, 5, 6), [3, 4])
    assert [setup.scenario.rules[1].do[0].strength for setup in setups.values()] == [*setups]
    option, _ = comparison(draft, field_at(draft, checker, ("rules", 0, "do", 0, "by")), checker)
    assert {"D6", "D6+1"} <= {*option.choices}
    draft.change({("rules", 0, "do"): []})
    with pytest.raises(BadInput, match="does nothing yet"):
        comparison(draft, field_at(draft, checker, ("rules", 1, "do", 0, "strength")), checker)


def test_a_new_ending_goes_before_the_draw_and_one_that_is_there_is_not_added_again(checker):
    draft = blank_draft(blank_plans()[1])
    draft.change(dropped_in(draft, checker.layout(draft), ready_made("operations")[0]))
    holding = draft["endings", 0] | {"name": "Held", "if": [{"kind": "holds", "within": 6}]}
    draft.change(added(draft, ("endings",), holding))
    assert [ending.name for ending in draft.plan().endings] == ["Points", "Held", "Draw"]
    assert [rule.name for rule in draft.plan().rules] == ["Hold the centre"]
