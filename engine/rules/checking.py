"""Why a scenario's rules cannot be played. Each fault names its rule."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from engine.core.decisions import inches, snake_case
from engine.core.errors import BadInput, folded, unknown
from engine.rules.book import Book, Entry
from engine.rules.ending import Ending
from engine.rules.now import Eyes
from engine.rules.rule import Rule, Steps
from engine.rules.subjects import vain_effects
from engine.rules.values import PLACE_WORDS, place_key
from engine.rules.when import OF_A_MODEL, SET_UP, SUDDEN, Roll, When
from engine.rules.who import Who
from engine.rules.word import Condition, Count, Effect, Errand, Place, Word
from engine.rules.wording import Wording
from engine.text.language import later, tr

MOST_WORDS = 2000
_LACKING = {
    "tokens": later("it needs tokens, and no rule brings any"),
    "values": later("it needs a marker's value, and no rule turns any up"),
    "deposits": later("it counts deposits, and nothing lets a model deposit"),
    "reserve": later("it brings on reserves, and no rule puts a model in reserve"),
    "left": later("it needs a model that has left the table, and nothing lets one leave"),
    "loads_kept": later("in this game a model drops what it carries as it leaves; use the moment “left”"),
    "counter": later("no rule changes the count “{name}”"),
    "movable": later("“{name}” is not a circle or markers of this scenario, so it cannot be changed"),
    "boundary": later("it needs a place of the kind “boundary”"),
    "roles": later("it speaks of an attacker or a defender, and the scenario has no roles"),
}


class Setting(NamedTuple):
    """What the rest of the scenario and its game give the rules. `given` is as in `Word.gives`."""

    eyes: Eyes[Any, Any]
    terrain: Collection[str]
    last_round: int
    given: Collection[str] = ()
    always_ends: bool = True
    """Whether the game's own rules end it sooner or later."""
    size: tuple[float, float] | None = None


def list_of(entry: Entry) -> str:
    """The list in the file that holds it."""
    kinds = ((Place, "places"), (Errand, "errands"), (Ending, "endings"))
    return next((key for kind, key in kinds if isinstance(entry, kind)), "rules")


def _fault(entry: Entry, cause: str) -> BadInput:
    return BadInput(cause, place=f"{list_of(entry)}, “{entry.name}”")


def check_book(book: Book, setting: Setting) -> None:
    for fault in faults(book, setting):
        raise fault


def faults(book: Book, setting: Setting) -> Iterator[BadInput]:
    """At most one for each entry, and then those of the whole."""
    if (count := sum(1 for entry in book.entries for _ in entry.walk())) > MOST_WORDS:
        cause = tr("the rules have {count} parts; the limit is {most}", count=count, most=MOST_WORDS)
        yield BadInput(cause, place="rules")
        return
    seen, sound = set(), True
    for entry in book.entries:
        name = list_of(entry), place_key(entry.name)
        causes = [tr("there are two of this name")] if name in seen else causes_in(entry, book, setting)
        seen.add(name)
        for cause in causes:
            sound = False
            yield _fault(entry, cause)
            break
    if sound:
        yield from _circles(book)
        yield from _unwinnable(book, setting)


def causes_in(entry: Wording, book: Book, setting: Setting) -> Iterator[str]:
    """What is wrong with a rule, an ending, a place or anything else that is written in the words."""
    when = getattr(entry, "when", None)
    moment = when.at if isinstance(when, When) else "errand" if isinstance(entry, Errand) else ""
    for word in entry.walk():
        yield from _unknown_names(word, book, setting)
        yield from _unmet_needs(word, book, setting)
    if isinstance(when, When):
        yield from _untimely(entry, when, setting)
    if isinstance(entry, Rule):
        yield from vain_effects(entry, has_own_models="model" in book.given)
    if not isinstance(entry, Place):
        has_spot = moment == "entered" or (moment == "errand" and bool(getattr(entry, "place", "")))
        yield from _dangling(entry, moment in (*OF_A_MODEL, "errand"), has_spot)
    elif setting.size and entry.is_off(*setting.size):
        width, depth = map(inches, setting.size)
        yield tr("it lies off the table, which is {width} by {depth}", width=width, depth=depth)
    if isinstance(entry, Rule) and not (entry.do or entry.otherwise):
        yield tr("it does nothing yet; give it an effect")
    for word in entry.walk():
        if moment in SUDDEN and asks(word):
            yield tr(
                "a player would have to choose, which can be only in set-up or as a round, turn or phase "
                "begins or ends"
            )
        if isinstance(word, Condition | Count | Place) and any(
            isinstance(who, Who) and who.pick in ("random", "chosen") for who in word.inner()
        ):
            yield tr("a condition, a count or a place cannot pick models at random or by choice")


def asks(word: Wording) -> bool:
    """Whether it may stop for a player's choice."""
    return bool(getattr(word, "asks", False) or getattr(word, "pick", "") == "chosen")


def _unknown_names(word: Wording, book: Book, setting: Setting) -> Iterator[str]:
    eyes = setting.eyes

    def own(what: str) -> list[str]:
        given = (each for each in (*book.given, *setting.given) if each.startswith(f"{what}:"))
        return sorted({each.partition(":")[2] for each in given})

    places = [*(place.name for place in book.places), *(key.replace("_", " ") for key in PLACE_WORDS)]
    for blank in word.blanks.values():
        is_needed = word.at == "entered" if isinstance(word, When) else f"{{{blank.name}}}" in word.template()
        if blank.offers == "place" and is_needed and not getattr(word, blank.name):
            yield tr("it needs a place")
    for name in word.values("place"):
        if (place := book.find_place(name)) is None:
            near = [*places, *(f"any {kind}" for kind in setting.terrain)]
            yield unknown(later("place", "unknown"), name, near).cause
        elif place not in book.places:
            yield from _unknown_names(place, book, setting)
            yield from _unmet_needs(place, book, setting)
    lists: dict[str, tuple[str, Callable[[], list[str]]]] = {
        "keyword": (
            later("keyword", "unknown"),
            lambda: [*eyes.keywords, *own("tag"), *own("model"), *own("ability"), "this", "other"],
        ),
        "terrain": (later("kind of terrain", "unknown"), lambda: list(setting.terrain)),
        "phase": (later("phase", "unknown"), lambda: list(eyes.phases)),
        "model": (later("model", "unknown"), lambda: own("model")),
        "ability": (later("special rule", "unknown"), lambda: own("ability")),
    }
    for offers, (what, listed) in lists.items():
        if names := list(word.values(offers)):
            known = listed()
            yield from (unknown(what, name, known).cause for name in names if folded(name) not in known)
    if isinstance(word, Roll) and word.test and word.test not in eyes.characteristics:
        yield unknown(later("characteristic", "unknown"), word.test, eyes.characteristics).cause


def _unmet_needs(word: Wording, book: Book, setting: Setting) -> Iterator[str]:
    needs = list(word.needs()) if isinstance(word, Word) else []
    if isinstance(word, Word):
        if word.GAME not in ("", setting.eyes.game):
            yield tr("this game does not have the word “{word}”", word=snake_case(type(word).__name__))
        yield from word.faults()
    if isinstance(word, Who):
        needs += ["tokens"] * bool(word.carrying) + ["left"] * (word.state == "left")
        needs += ["loads_kept"] * bool(word.carrying and word.state == "left")
    if isinstance(word, When) and word.at == "counted":
        needs.append(f"counter:{folded(word.counter)}")
    sides = (getattr(word, name, "") for name in ("side", "by", "winner"))
    needs += ["roles"] * any(side in ("attacker", "defender") for side in sides)
    for need in needs:
        what, _, name = need.partition(":")
        if what in _LACKING and need not in book.given and need not in setting.given:
            yield tr(_LACKING[what], name=name.replace("_", " "))


def _untimely(entry: Wording, when: When, setting: Setting) -> Iterator[str]:
    effects = [word for word in entry.walk() if isinstance(word, Effect)]
    if when.at not in setting.eyes.moments:
        yield unknown(later("moment of this game", "unknown"), when.at, setting.eyes.moments).cause
    if when.at in ("phase_start", "phase_end") and not when.phase:
        yield tr("it needs a phase: {phases}", phases=", ".join(setting.eyes.phases))
    for key in when.strays():
        yield tr("“{key}” means nothing at the moment “{moment}”; leave it out", key=key, moment=when.at)
    if 0 < when.until_round < when.from_round or 0 < setting.last_round < when.from_round:
        yield tr("it begins in round {round}, which never comes", round=when.from_round)
    if isinstance(entry, Ending):
        if when.at in (*SET_UP, "game_end"):
            yield tr("a game cannot end in its set-up, or after its end")
        if when.at == "last_round" and not setting.last_round and entry.has_a_winner:
            yield tr("it waits for the last round, and the scenario has none")
        if when.at == "always" and not entry.if_ and not when.from_round:
            yield tr("it would end the game at once; give it a condition")
    elif isinstance(entry, Rule):
        if when.at in ("rout", "last_round"):
            yield tr("only an ending can wait for a rout or for the last round; a rule can use “game_end”")
        if when.at == "game_end" and not all(effect.AFTER_THE_END for effect in effects):
            yield tr("once the game is over, a rule can only count, score and give rewards")
        if entry.is_lasting and (
            entry.roll or entry.one_place or not all(effect.LASTS for effect in effects)
        ):
            yield tr("it would be played again and again; give it a moment, or let it happen once")


def _dangling(word: Wording, has_model: bool, has_spot: bool) -> Iterator[str]:
    """“This model” and “that spot” where the rule has none."""
    has_model |= isinstance(word, Word) and word.OF_A_MODEL
    if isinstance(word, Steps):
        has_spot |= bool(word.each_place or word.one_place)
        if word.each:
            yield from _dangling(word.each, has_model, has_spot)
            has_model = True
    places = {place_key(name) for name in word.values("place")}
    if isinstance(word, Who) and word.pick != "nearest":
        places = {place_key(word.in_)}
    uses_model = "this_model" in places or bool(getattr(word, "pointed", None) or getattr(word, "test", None))
    uses_model = uses_model or (isinstance(word, Word) and "this" in word.needs())
    if uses_model and not has_model:
        yield tr("it speaks of “this model”, and is about none; say whom it is for")
    if not has_spot and ("here" in places or (isinstance(word, Word) and "here" in word.needs())):
        yield tr("it speaks of “that spot”, and is about none; say which place it is for")
    for inner in word.inner():
        if inner is not getattr(word, "each", None):
            yield from _dangling(inner, has_model, has_spot)


def _circles(book: Book) -> Iterator[BadInput]:
    """Places that are measured from each other, and rules that would set each other off for ever."""
    places = {
        place.name: [book.place(name).name for word in place.walk() for name in word.values("place")]
        for place in book.places
    }
    sure = [rule for rule in book.rules if not (rule.if_ or rule.roll) and rule.when == _plain(rule.when)]
    raised = {rule.name: [moment for effect in rule.do for moment in effect.raises()] for rule in sure}
    causes = {rule.name: [name for name in raised if _moment_of(rule.when) in raised[name]] for rule in sure}
    for graph, key, cause in (
        (places, "places", later("these places are measured from each other: {names}")),
        (causes, "rules", later("these rules would set each other off for ever: {names}")),
    ):
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as circle:
            names = circle.args[1]
            yield BadInput(tr(cause, names=" → ".join(names)), place=f"{key}, “{names[0]}”")


def _plain(when: When) -> When:
    return When(when.at, counter=when.counter, from_round=when.from_round, until_round=when.until_round)


def _moment_of(when: When) -> str:
    return f"counted:{folded(when.counter)}" if when.at == "counted" else when.at


def _unwinnable(book: Book, setting: Setting) -> Iterator[BadInput]:
    endings: Sequence[Ending] = book.endings
    others = [ending for ending in endings if ending.when.at not in ("rout", "last_round")]
    if not (setting.always_ends or setting.last_round or others or "end" in book.given):
        yield BadInput(tr("the game cannot end; give it a last round or an ending"), place="endings")
    at_a_rout = book.endings_at.get("rout")
    if at_a_rout and not any(ending.has_a_winner for ending in endings) and "win" not in book.given:
        yield _fault(at_a_rout[0], tr("nobody wins by it, and no other ending has a winner"))
