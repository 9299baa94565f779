"""Whole games under a pseudo-language that blots out every message: any letters left were missed."""

import re
from collections import deque
from random import Random

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

import engine
from engine.core.state import SIDES
from engine.editing.problems import Checker
from engine.editing.storing import open_draft
from engine.files.content import catalogue
from engine.games import saves
from engine.games.bots import BOTS
from engine.games.narration import narrate
from engine.games.operations.bots import advice as operations_advice
from engine.games.operations.wording import phrasing
from engine.games.operations.wording import terms as operations_terms
from engine.games.operations.wording.terrain import terrain_text
from engine.games.registry import game_of, kind_of
from engine.games.setups import rulebook_of
from engine.games.skirmish.bots import advice as skirmish_advice
from engine.games.skirmish.campaign import enrolling
from engine.games.skirmish.campaign import wording as campaign
from engine.games.skirmish.campaign.results import result_of
from engine.games.skirmish.campaign.rulebook import rulebook as campaign_rulebook
from engine.games.skirmish.events import TemplateLaid
from engine.games.skirmish.wording import attacks, cards, terms
from engine.games.skirmish.wording import gauges as standing
from engine.games.skirmish.wording.scenario_log import scenario_line
from engine.lab.varying import Wanted
from engine.rules.who import Who
from engine.text import language
from engine.text.locales import set_language
from engine.text.po import Translations
from main import cli
from tests.army_names import names_in

SKIRMISHES = ("gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate")
FORCES = (
    ("reikland", "orcs"),
    ("undead", "dwarfs"),
    ("ratmen", "wood-elves"),
    ("orcs-with-troll", "reikland"),
)


@pytest.fixture
def blotted(monkeypatch):
    def blot(text):
        return re.sub(r"(\{[^{}]*\})|[^\W\d]", lambda found: found[1] or "·", text)

    books = {}
    for name in ("engine", "content"):
        forms, plural = language.translations("pl", name)
        books[name] = Translations({key: tuple(map(blot, texts)) for key, texts in forms.items()}, plural)
    monkeypatch.setattr(language, "translations", lambda code, name: books[name])
    set_language("pl")


def new_game(scenario, forces=(), bot="random", **options):
    chosen = {side: list(forces[n : n + 1]) for n, side in enumerate(SIDES)}
    return game_of(Wanted(scenario, {side: [bot] for side in SIDES}, chosen, options, ()).setup(3))


def played(game, explain, glance):
    """What is said on the way. Answers to earlier questions are tried again, to be refused."""
    rng, old = Random(1), deque(maxlen=40)
    while decision := game.decision:
        view = game.view(decision.seat)
        action = BOTS[game.setup.seats[decision.seat]](view, decision, rng)
        yield from explain(view, decision, action)[1:3]
        yield from (
            str(refusal) for wrong in rng.sample(old, min(4, len(old))) if (refusal := game.check(wrong))
        )
        if game.state.decisions % 25 == 0:
            yield from glance(view)
        old.append(action)
        game.apply(action)
    kind = kind_of(game.setup.scenario)
    yield from (line.text for line in narrate(game.setup, game.events))
    for side in SIDES:
        for heading, entries in kind.sheet(game, side).items():
            yield from (heading, *(text for entry in entries for text in entry[:2]))
    yield from book(kind.rulebook(game.setup.scenario, game.setup.charts), game.setup)


def book(chapters, setup=None):
    keys = {option.key for option, _ in setup.options} if setup else ()
    for title, paragraphs in chapters:
        yield title
        for name, text, _ in paragraphs:
            # An option's key and values are as they are typed.
            yield from [text.partition(". ")[2]] if name in keys else (name, text)


def english_in(texts, names=()):
    own = re.compile("|".join(map(re.escape, sorted({*names, "\0"}, key=len, reverse=True))), re.IGNORECASE)
    return sorted({text for text in texts if re.search(r"[A-Za-z]{2}|D\d", own.sub("", text))})


def glance_at_skirmish(state):
    yield from (text for gauge in standing.gauges(state) for text in gauge[:3])
    yield from (name for model in state.models.values() for name in terms.conditions_of(state, model))
    yield from (attacks.weapon_text(state.charts, name) for name in state.charts.weapons)
    for feature in state.board.features:
        yield from (terms.terrain_summary(feature.rules), *terms.terrain_rules(state.board.chart, feature))
    yield from (cards.task_progress(state, task, "red")[1] for task in state.tasks if task.card != "?")


def glance_at_operation(state):
    words = phrasing.phrasing_of(state)
    yield from operations_terms.ways_to_win(state.scenario)
    yield from (text for feature in state.board.features for text in terrain_text(state, feature))
    for unit in state.units.values():
        yield from operations_terms.conditions_of(state, unit)
        for model in state.members(unit)[:1]:
            yield from (text for figure in words.figures(model) for text in figure[:2])
            yield from map(words.weapon, model.weapons)
            yield from (ability.spoken() for ability in model.type.abilities)


@pytest.mark.slow
@pytest.mark.parametrize(("scenario", "forces"), [*zip(SKIRMISHES, FORCES, strict=True)])
def test_no_english_is_left_in_a_skirmish(blotted, scenario, forces):
    game = new_game(scenario, forces, "tactician")
    texts = list(played(game, skirmish_advice.explain, glance_at_skirmish))
    assert len(texts) > 500
    assert not (left := english_in(texts, game.state.tokens)), "\n".join(left)


@pytest.mark.parametrize("cause", ["event", "miscast", "meteor"])
def test_no_english_is_left_in_the_cause_of_a_template(blotted, cause):
    game = new_game("gates-of-hell")
    assert not english_in([scenario_line(game.state, TemplateLaid(cause, 24, 24, 3)).text])


@pytest.mark.slow
@pytest.mark.parametrize("edition", [7, 8])
def test_no_english_is_left_in_team_operations_but_the_armies_own_names(blotted, edition):
    game = new_game("team-operations", edition=edition, points=1200)
    texts = list(played(game, operations_advice.explain, glance_at_operation))
    names = {"Prescience", "Smite"} if edition == 7 else set()
    names |= names_in(game.setup.forces.values())
    assert len(texts) > 500
    assert not (left := english_in(texts, names)), "\n".join(left)


@pytest.mark.slow
@pytest.mark.parametrize("scenario", sorted(catalogue("scenario")))
def test_no_english_is_left_in_a_scenarios_mission(blotted, scenario):
    assert not (left := english_in(book(rulebook_of(scenario, {})[:1]))), "\n".join(left)


@pytest.mark.parametrize(
    ("code", "place", "words"),
    [
        ("pl", "own zone", "w obrębie własnej strefy"),
        ("de", "own zone", "in der eigenen Zone"),
        ("pl", "the fountain", "w obrębie fontanny"),
        ("pl", "mój kąt", "w obrębie miejsca „mój kąt”"),
        ("de", "meine Ecke", "in „meine Ecke“"),
    ],
)
def test_a_place_is_inflected_unless_it_is_a_users_own(code, place, words):
    set_language(code)
    assert words in Who(in_=place).noun()
    assert Who(in_=place).clause("in_") == words


def test_no_english_is_left_in_the_campaigns_rules(blotted):
    for core in ("warheim", "classic"):
        tables, _, charts = enrolling.terms_of(enrolling.DEFAULT_CAMPAIGN, (), {"core": core})
        assert english_in(book(campaign_rulebook(tables, charts))) == []


@pytest.mark.slow
def test_a_game_is_the_same_in_each_language_and_its_save_reads_in_another(tmp_path):
    written = set()
    for code in ("en", "pl", "de"):
        set_language(code)
        game = new_game("gates-of-hell")
        engine.play_out(game)
        saves.save(game, tmp_path / f"{code}.inchwise")
        written.add(saves.encode(game.setup, game.events))
    assert len(written) == 1
    log = CliRunner().invoke(cli, ["log", str(tmp_path / "de.inchwise"), "--lang", "pl"]).output
    assert "Ciemność zaciska się" in log


def test_a_refusal_is_worded_when_it_is_shown():
    game = new_game("gates-of-hell")
    while game.decision.kind != "deploy":
        game.apply(game.decision.choices[0])
    refusal = game.check(engine.Deploy(game.decision.models[0], 0.2, 10))
    assert re.match(r"The base is \d\.\d″", str(refusal))
    set_language("pl")
    assert re.match(r"Podstawka wystaje o \d,\d″", str(refusal))


def test_a_name_that_somebody_gave_is_not_translated():
    fighter = new_game("gates-of-hell", ("reikland", "orcs")).setup.forces["red"].fighters[0]
    set_language("pl")
    names = [
        replace(fighter, name=name).spoken() for name in ("Captain", "Captain 2", "Boss", "Captain Hook")
    ]
    assert names == ["Kapitan", "Kapitan 2", "Boss", "Captain Hook"]


def test_the_editor_finds_a_problems_page_in_any_language():
    draft = open_draft("gates-of-hell")
    draft.change({("zones", "distance"): 20})
    set_language("de")
    [problem] = Checker().problems(draft)
    set_language("en")
    assert problem.page == Checker().problems(draft)[0].page
    assert problem.text.startswith("Keine Stelle eines Viertels")
    draft.change({("zones", "distance"): 11.5})
    set_language("pl")
    assert [problem.page for problem in Checker().problems(draft)] == ["zones"]


@pytest.mark.slow
def test_no_english_is_left_in_what_follows_a_battle(blotted):
    tournament = enrolling.found("Club", enrolling.bots(2, 3), 3)
    for _ in range(2):
        tournament.enter(tournament.round, 0, result_of(tournament.simulate(0).state))
        tournament.pair_round()
    texts = [line.text for entrant in (0, 1) for line in campaign.story_of(tournament, entrant)]
    assert len(texts) > 10
    assert english_in(texts, [entrant.name for entrant in tournament.record.entrants]) == []
