"""What every word must have. A new word is tried by all of these, with no line added here."""

from string import Formatter

import msgspec
import pytest

import engine
from engine.files.conform import conform
from engine.games.registry import KINDS
from engine.rules.word import FAMILIES, Condition, Count, Effect, Errand, Place
from engine.rules.wording import blanks_of
from engine.text.locales import set_language
from tests.written import scenario_file

assert KINDS  # reading the games reads their words
WORDS = {f"{family.__name__}.{kind}": word for family in FAMILIES for kind, word in family.members.items()}
every_word = pytest.mark.parametrize("word", WORDS.values(), ids=WORDS)
IN_A_SKIRMISH = {name: word for name, word in WORDS.items() if word.GAME != "operations"}

NEEDED = {
    Place: ("all_spots",),
    Count: ("value", "aims"),
    Condition: ("holds", "aims"),
    Effect: ("play", "worth"),
    Errand: ("offers", "wanted"),
}


def family_of(word):
    return next(family for family in FAMILIES if issubclass(word, family))


def example_of(word):
    return {"kind": word.__struct_config__.tag, **word.EXAMPLE}


@every_word
def test_it_has_a_name_a_page_in_the_manual_and_all_that_its_family_needs(word):
    assert vars(word)["NAME"] and vars(word)["__doc__"]
    rewards = ("reward",) if getattr(word, "REWARDS", "") else ()
    for method in (*NEEDED[family_of(word)], *rewards):
        assert "NotImplementedError" not in getattr(word, method).__code__.co_names, method


@every_word
def test_its_sentence_says_each_of_its_fields(word):
    example = conform(example_of(word), family_of(word))
    said = {name for _, name, _, _ in Formatter().parse(example.template()) if name}
    assert set(blanks_of(word)) - said - set(word.ALSO) - set(word.UNSAID) == set()
    assert said | set(word.ALSO) <= set(blanks_of(word))


@every_word
def test_it_is_said_in_three_languages(word):
    example, sentences = conform(example_of(word), family_of(word)), set()
    for code in ("en", "pl", "de"):
        set_language(code)
        sentences.add(text := " ".join([example.spoken(), *map(example.clause, word.ALSO)]))
        assert "{" not in text and "_" not in text
    assert len(sentences) == 3 or example.spoken().isdecimal()


@every_word
def test_it_comes_back_from_a_save_as_it_was(word):
    example = conform(example_of(word), family_of(word))
    assert conform(msgspec.json.decode(msgspec.json.encode(example)), family_of(word)) == example


def stage_for(word):
    """A scenario with the word's example in it, and all that the examples speak of."""
    example, family = example_of(word), family_of(word)
    own = {
        "places": [
            {"kind": "circle", "name": "the well", "across": 3},
            {"kind": "boundary", "name": "the light", "radius": 40},
        ],
        "errands": [
            {"kind": "deposit", "name": "Handing in"},
            {"kind": "leave", "name": "Going", "place": "north edge"},
        ],
        "rules": [
            {
                "name": "Coins",
                "when": "after_terrain",
                "do": ["heap_tokens", {"kind": "set", "name": "Alarm", "side": "any"}],
            },
            {
                "name": "Beast",
                "when": "after_terrain",
                "do": {"kind": "summon", "model": "Troll", "at": "the well"},
            },
            {
                "name": "Late",
                "when": "before_deployment",
                "do": {"kind": "reserve", "who": {"is": "henchman", "state": "waiting"}},
            },
        ],
    }
    if family in (Place, Errand):
        entries = own["places" if family is Place else "errands"]
        entries[:] = [*(entry for entry in entries if entry["kind"] != example["kind"]), example]
    trial = {
        Place: {"do": {"kind": "score", "per": {"kind": "held", "place": example.get("name")}}},
        Count: {"do": {"kind": "score", "per": example}},
        Condition: {"if": example, "do": "score", "otherwise": "score"},
        Effect: {"each_place": "the well", "do": example},
        Errand: {"do": "score"},
    }[family]
    if family is Effect:  # a rule whose effects find no model is not recorded
        trial["do"] = [trial["do"], "score"]
    own["rules"].append(
        {"name": "Trial", "when": "turn_start", "each": {"side": "own", "is": "leader"}, **trial}
    )
    troll = {"name": "Troll", "profile": dict.fromkeys(("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"), 3)}
    barn = {"name": "Barn", "kind": "building", "size": [3, 3], "at": [10, 20]}
    return own | {"models": [troll], "roles": {}, "time": {"round_cap": 1}, "terrain": {"fixed": [barn]}}


@pytest.mark.slow
@pytest.mark.parametrize("word", IN_A_SKIRMISH.values(), ids=IN_A_SKIRMISH)
def test_bots_play_its_example_and_the_game_is_saved_whole(word, tmp_path):
    game = engine.new_game(scenario_file(tmp_path, **stage_for(word)), red="tactician", blue="random", seed=1)
    engine.play_out(game)
    assert any(getattr(event, "rule", "") == "trial" for event in game.events)
    engine.save(game, tmp_path / "game.inchwise")
    assert engine.load(tmp_path / "game.inchwise").events == game.events
