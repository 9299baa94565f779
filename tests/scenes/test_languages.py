"""The window in Polish and German."""

import re
from functools import cache, partial

import pytest

from engine.files.content import catalogue
from engine.files.folders import user_folder
from engine.games.operations.files.armies import load_army
from engine.text.language import Catalogue
from engine.text.locales import LANGUAGES, language, set_language
from engine.tours.finding import tour_for
from scenes.ui.settings import Settings, load_settings, save_settings
from tests import visits
from tests.army_names import names_in
from tests.breadth import few
from tests.proofreading import proofread
from tests.visits import Visitor
from tests.window import Window

pytestmark = pytest.mark.slow

# The program's name, units and keys, and names from the visits, their roster or an edition.
UNTRANSLATED = (
    r"Inchwise|English|Polski|Deutsch|ValueError|\bmm\b|\b[A-Z]\d*\b|\dx\d|Cup|\S+\.(toml|inchwise|txt)"
    r"|Guard|Straż Żelazna|Imperium|Warden(s| Squad)?|Strider|Wagon|Sword|Rifle|Lance|Rites|Old "
    r"Lore|Once per.*|You can re-roll.*|Invulnerable save"
    r"|Prescience|Smite|Teleport|Unit \d|Test|Trooper|blast|assault"
)
LONG = (
    visits.skirmish,
    visits.set_up,
    visits.editor,
    visits.lab,
    visits.campaign,
    visits.tournament,
    visits.eighth,
)


@cache
def army_names():
    names = names_in([load_army(path) for path in catalogue("army").values()])
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


@pytest.fixture
def blotted(monkeypatch):
    """A language in which every letter of a translation is “ø”, so that any other was missed."""
    find = Catalogue.find

    def blot(*asked):
        text = find(*asked)
        return text and re.sub(r"({[^}]*})|[^\W\d]", lambda found: found[1] or "ø", text)

    monkeypatch.setattr(Catalogue, "find", blot)


@pytest.mark.parametrize(
    "visit",
    [v for v in visits.VISITS if v not in (visits.tours, *few(LONG, wide=()))],
    ids=lambda v: v.__name__,
)
def test_all_text_follows_a_change_of_language(visit, blotted):
    window, missed = Visitor(), {}
    built = r"|(Red|Blue)( \d)?|Open field" * (visit is visits.warheim)  # its positions are made by hand
    known = re.compile(f"{re.escape(str(user_folder()))}.*|{army_names()}|{UNTRANSLATED}{built}")
    for stop in window.stops(visit):
        texts = proofread(window.app, partial(window.speak, "de", stop)).texts
        assert any("ø" in text for text in texts)
        whole = (text for text in texts if not (text.endswith("…") and re.escape(text[:-1]) in army_names()))
        whole = (
            re.sub(r"(\w+)…$", lambda cut: cut[0] * (cut[1] not in army_names()), text) for text in whole
        )
        missed |= {text: stop.name for text in whole if re.search("[A-Za-z]{2}", known.sub("", text))}
    assert not missed


@pytest.mark.parametrize("scenario", few(("two-towers", "team-operations"), wide=visits.SCENARIOS))
def test_each_tour_is_shown_to_its_end_in_every_language(scenario):
    window = Visitor()
    for stop in window.stops(partial(visits.tour_steps, scenario=scenario)):
        step, captions = window.screen.scene.step, set()
        for code in LANGUAGES:
            proof = proofread(window.app, partial(window.speak, code, stop))
            assert step.title.spoken() in proof.texts
            assert not proof.faults
            captions.add(step.caption.spoken())
        assert len(captions) == len(LANGUAGES)
    assert window.screen.playback.state.outcome


def test_a_users_own_tour_is_not_translated(home):
    (home / "tours").mkdir(parents=True)
    (home / "tours" / "mine.toml").write_bytes(catalogue("tour")["two-towers"].read_bytes())
    set_language("pl")
    assert type(tour_for("mine").tour.steps[1].title) is str


@pytest.mark.usefixtures("known_seed")
def test_the_language_is_switched_in_a_battle_and_remembered():
    window = Window()
    window.press("Quick battle")
    window.wait()
    english, events = list(window.battle.playback.lines), list(window.game.events)
    window.press("Menu")
    window.press("Settings…")
    window.choose("As the system", "Polski")
    window.press("Gotowe")
    window.press("Wróć do stołu")
    polish = window.battle.playback.lines
    assert len(polish) == len(english)
    assert not {line.text for line in polish} & {line.text for line in english}
    assert window.game.events == events
    assert "Pomoc" in window.labels
    set_language(None)
    assert "Ustawienia" in Window().labels


def test_the_command_line_overrules_the_remembered_language_until_another_is_picked():
    save_settings(Settings(language="pl"))
    set_language("de")
    window = Window()
    window.press("Einstellungen")
    assert load_settings().language == "pl"
    window.choose("Deutsch", "Wie das System")
    assert (language(), load_settings().language) == ("en", None)


def test_files_are_browsed_when_the_systems_locale_is_not_installed(monkeypatch):
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    window = Window()
    window.press("Load…")
    window.press("Another file…")
    assert window.app.widgets.browsing
    window.click(window._showing("pygame-gui.Cancel")[0].rect.center)
    assert not window.app.widgets.browsing
