"""Every word as a sentence with parts to click."""

import pytest

from engine.core.units import Few, Inches
from engine.drafts.draft import Draft, changed, plain
from engine.editing.edits import Edit, Fold, Menu
from engine.editing.entries import added, first_entry
from engine.editing.forms import Field, pages_of
from engine.editing.problems import Checker
from engine.editing.scenario_writing import save_plan
from engine.editing.sentences import Sentences
from engine.editing.storing import blank_plans
from engine.editing.structure import completed, word_from
from engine.games.setups import load_plan
from engine.rules.rule import Steps
from engine.rules.vocabulary import words_of
from engine.rules.word import FAMILIES, Condition, Count, Effect, Errand, Kind, Place
from engine.text.language import later

BLANK = blank_plans()[0]
PAGES = {page.key: page for page in pages_of(type(BLANK))}


class Everything:
    def __contains__(self, place):
        return True


@pytest.fixture(scope="module")
def checker():
    return Checker()


@pytest.fixture
def draft(checker):
    draft = Draft(BLANK, plain(BLANK))
    draft.change({("rules",): [first_entry(PAGES["rules"], checker.layout(draft))]})
    return draft


def spans_of(draft, checker, entry=("rules", 0)):
    lines = Sentences(draft, checker.lexicon(draft), Everything(), (24, 24)).lines(
        entry, PAGES[entry[0]].entries
    )
    return [span for line in lines for span in (*line.spans, *line.tools)]


def click_on(draft, checker, role, *keys):
    return next(s.click for s in spans_of(draft, checker) if (s.role, s.place) == (role, ("rules", 0, *keys)))


def take(draft, menu, label):
    draft.change(next(offer for offer in menu.offers() if offer.label == label).edit.changes())


def put_in(draft, family, data):
    """Returns where the word is."""
    if family is Count:
        return *put_in(draft, Condition, plain(word_from({"kind": "more", "of": data}, Condition))), "of"
    lists = {
        Place: ("places",),
        Errand: ("errands",),
        Condition: ("rules", 0, "if"),
        Effect: ("rules", 0, "do"),
    }
    draft.change(added(draft, lists[family], data))
    return *lists[family], 0


def outcomes(click, draft):
    """Some of what a click can come to, with no typing."""
    if isinstance(click, Edit):
        return [click.changes()]
    if isinstance(click, Menu):
        return [offer.edit.changes() for offer in click.offers()[:2]]
    if isinstance(click, Fold):
        return []
    value = draft[click.place]
    values = [picked for _, picked, _ in click.picks(value)] if click.control in ("one", "many") else []
    values += [click.stepped(value, steps) for steps in (-1, 1) if click.steps]
    return [{click.place: each} for each in [*values[-2:], *(usual for _, usual in click.usual()[-1:])]]


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_every_field_of_every_word_can_be_clicked_and_what_comes_of_it_can_be_shown(
    family, draft, checker, tmp_path
):
    start = draft.data
    for word in words_of(family, "skirmish").values():
        draft = Draft(BLANK, start)
        place = put_in(draft, family, checker.lexicon(draft).example(word))
        spans = [span for span in spans_of(draft, checker, place[:2]) if span.place[: len(place)] == place]
        reached = {span.place[len(place)] for span in spans if span.click and span.place != place}
        for menu in (span.click for span in spans if span.role in ("form", "value") and span.place == place):
            for offer in menu.offers() if isinstance(menu, Menu) else ():
                other = plain(offer.edit.changes()[place])
                reached |= {key for key, value in other.items() if value != draft[place][key]}
        own = {"kind", "name", "mark", "on"} if len(place) == 2 else {"kind"}
        barred = {"each", *Steps.ALSO} if family is Errand else set()
        assert draft[place].keys() - reached - own - barred == set(), word

        assert isinstance(checker.layout(draft).markings, list)
        assert all(problem.page for problem in checker.problems(draft)), word
        save_plan(plan := draft.plan(), tmp_path / "word.toml")
        assert load_plan(tmp_path / "word.toml") == plan

        clicks = [span.click for span in spans if span.click and len(span.place) == len(place) + 1]
        for changes in (changes for click in clicks for changes in outcomes(click, draft)):
            data = changed(draft.data, changes)[place[0]]
            assert completed(data, PAGES[place[0]].type) == data, (word, changes)


def test_a_word_that_is_added_later_appears_by_itself(draft, checker, monkeypatch):
    monkeypatch.setattr(Effect, "members", dict(Effect.members))

    class Howl(Effect, Kind, frozen=True):
        far: Inches = 6
        loud: bool = False
        unworded: Few = 0

        NAME, SAYS, ALSO = later("Howl"), later("a howl is heard {far} away"), {"loud": later("loudly")}

    take(draft, click_on(draft, checker, "add", "do"), "Howl")
    texts = [span.text for span in spans_of(draft, checker) if span.place[2:4] == ("do", 0)]
    assert texts[0] == "6″" and {"loudly", "unworded: …"} <= {*texts}
    assert isinstance(click_on(draft, checker, "value", "do", 0, "far"), Field)


def test_another_moment_gets_the_names_that_it_needs_and_drops_the_others(draft, checker):
    labels = [offer.label for offer in click_on(draft, checker, "value", "when").offers()]
    assert not [label for label in labels if "card" in label]
    phase = next(label for label in labels if label.startswith("At the start") and label.endswith("phase"))
    take(draft, click_on(draft, checker, "value", "when"), phase)
    assert draft["rules", 0, "when", "phase"]
    take(draft, click_on(draft, checker, "form", "when"), "When any model enters the centre")
    assert [draft["rules", 0, "when", key] for key in ("at", "phase", "place")] == [
        "entered",
        "",
        "the centre",
    ]


def test_a_roll_becomes_a_test_and_a_roll_again(draft, checker):
    draft.change(click_on(draft, checker, "add", "roll").changes())
    take(draft, click_on(draft, checker, "form", "roll"), "A passed Toughness test")
    assert draft["rules", 0, "roll", "test"] == "T"
    menu = click_on(draft, checker, "form", "roll")
    take(draft, menu, next(offer.label for offer in menu.offers() if "4+" in offer.label))
    assert draft["rules", 0, "roll", "test"] is None


def test_a_table_gets_rows_with_effects_of_their_own(draft, checker):
    take(draft, click_on(draft, checker, "add", "do"), "Roll on a table")
    draft.change(click_on(draft, checker, "add", "do", 0, "rows").changes())
    take(draft, click_on(draft, checker, "add", "do", 0, "rows", 2, "do"), "Score points")
    draft.change(click_on(draft, checker, "remove", "do", 0, "rows", 0).changes())
    assert [(row.to, len(row.do)) for row in draft.plan().rules[0].do[0].rows] == [(6, 1), (7, 1)]
    assert checker.problems(draft) == []


@pytest.mark.parametrize(("moment", "is_offered"), [("round_start", False), ("entered", True)])
def test_the_clauses_about_a_place_are_offered_only_for_entering_one(draft, checker, moment, is_offered):
    draft.change({("rules", 0, "when", "at"): moment})
    offered = {span.place[-1] for span in spans_of(draft, checker) if span.place[2:3] == ("when",)}
    assert "from_round" in offered
    assert offered.isdisjoint(("within", "wholly", "passing")) != is_offered
