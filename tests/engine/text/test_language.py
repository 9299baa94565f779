import plistlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.text import language, locales
from engine.text.language import Catalogue, named, spoken
from engine.text.locales import set_language, speaking, system_language

PO = r"""msgid ""
msgstr "Plural-Forms: nplurals=3; "
"plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{n} wound"
msgid_plural "{n} wounds"
msgstr[0] "{n} rana"
msgstr[1] "{n} rany"
msgstr[2] "{n} ran"

msgctxt "move"
msgid "Run"
msgstr "Bieg"

msgid ""
"{kind}: "
"{far:g}\""
msgstr "{kind} na {far:g}\""

#, fuzzy
msgid "Unsure"
msgstr "Niepewne"
"""


@pytest.fixture
def words(tmp_path, monkeypatch):
    (tmp_path / "pl").mkdir()
    (tmp_path / "pl" / "trial.po").write_text(PO, encoding="utf-8")
    monkeypatch.setattr(language, "FOLDER", tmp_path)
    set_language("pl")
    return Catalogue("trial")


def test_polish_has_three_forms(words):
    counts = [words.trn("{n} wound", "{n} wounds", n) for n in (0, 1, 2, 5, 12, 22)]
    assert counts == ["0 ran", "1 rana", "2 rany", "5 ran", "12 ran", "22 rany"]


def test_a_phrase_is_english_until_it_is_shown(words):
    phrase = words.later('{kind}: {far:g}"', kind=words.later("Run", "move"), far=2.5)
    assert (phrase, spoken(phrase)) == ('Run: 2.5"', 'Bieg na 2,5"')
    set_language("en")
    assert words.tr(phrase) == 'Run: 2.5"'


def test_what_is_missing_or_fuzzy_stays_english(words):
    assert [words.tr(text) for text in ("Run", "Unsure", "{odd}")] == ["Run", "Unsure", "{odd}"]


def test_speaking_another_language_for_a_while_leaves_other_threads_alone(words):
    with speaking("en"), ThreadPoolExecutor() as pool:
        assert (words.trc("move", "Run"), pool.submit(words.trc, "move", "Run").result()) == ("Run", "Bieg")


def test_only_shipped_content_is_translated():
    set_language("pl")
    assert named("scenario", "Gates of Hell") == "Wrota piekieł"
    assert named("force", "Gates of Hell") == "Gates of Hell"


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "pl_PL.UTF-8"}, "pl"),
        ({"LANG": "pl_PL.UTF-8", "LC_ALL": "de_AT"}, "de"),
        ({"LANG": "fr_FR", "LANGUAGE": "fr:de:en"}, "de"),
        ({"LC_ALL": "C", "LANGUAGE": "de"}, "en"),
        ({"LANG": "de_DE", "INCHWISE_LANG": "pl"}, "pl"),
        ({"LANG": "fr_FR"}, "en"),
    ],
)
def test_the_systems_language(monkeypatch, variables, code):
    monkeypatch.setattr(locales.os, "environ", variables)
    monkeypatch.setattr(locales.sys, "platform", "linux")
    assert system_language.__wrapped__() == code


def test_a_mac_gives_its_preferred_languages(monkeypatch, tmp_path):
    file = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["cs-CZ", "pl-PL", "en"]}, fmt=plistlib.FMT_BINARY))
    monkeypatch.setattr(locales.os, "environ", {})
    monkeypatch.setattr(locales.sys, "platform", "darwin")
    monkeypatch.setattr(locales.Path, "home", lambda: tmp_path)
    assert system_language.__wrapped__() == "pl"
