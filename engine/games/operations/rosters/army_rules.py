"""The rules that a roster lists for a whole detachment, dealt to the units that they are for."""

import re
from collections.abc import Iterator, Sequence

from engine.games.operations.abilities.ability import Ability
from engine.games.operations.rosters.abilities import shown
from engine.games.operations.rosters.phrases import KEYWORDS, keywords, plain
from engine.games.operations.rosters.sheets import text_of
from engine.games.operations.rosters.tree import Force, Selection, Sheet
from engine.games.operations.rosters.values import words
from engine.text.words import listed

_TACTIC = re.compile(
    r"with this (?:tactic|kultur|doctrine|household tradition|code|trait|tenet|attribute|"
    r"dogma|adaptation|obsession|"
    r"creed|conviction|form)\b",
    re.I,
)
_GAINS = re.compile(
    rf"^(?:if your army is battle-forged, )?(?:all )?(?P<who>{KEYWORDS}|troops)(?: units| models)?(?: in "
    r"[\w' ]+ detachments)? "
    r"gain (?:this|the following) ability[.:] ",
    re.I,
)
_BOOK_KEEPING = re.compile(
    r"\bCP\b|command (?:cost|points?|benefits)|battle.?size|game ?type|use beta rules|\bchoice$", re.I
)
_LEFT_OUT = ("gretchin", "servitor", "cultist", "unaligned")
"""These have no share in their army's tactic."""


def sheets_of(force: Force, rest: Sequence[Selection]) -> Iterator[Sheet]:
    """Its own rules, and those of its selections that are no units."""
    yield from force.rules
    for top in (top for top in rest if any(top is own for own in force.selections)):
        chosen = listed(each.name for each in top.walk() if each is not top)
        yield from [sheet for each in top.walk() for sheet in each.sheets] or [
            Sheet(top.name, "", {"": chosen})
        ]


def unread(sheet: Sheet) -> Ability:
    return shown(sheet.name or "Rule", text_of(sheet), idle=bool(_BOOK_KEEPING.search(sheet.name)))


def for_a_unit(sheet: Sheet, has: Sequence[str], is_enlisted: bool) -> str | None:
    """Its text as that of the unit's own ability, if it is for a unit that `has` these keywords. One that
    `is_enlisted` belongs to its army's chapter, clan or regiment."""
    text = plain(text_of(sheet))
    if gains := _GAINS.match(text):
        own = {" ".join(words(key)) for key in has}
        is_meant = any(" ".join(words(key)) in own for key in keywords(gains["who"]))
        return text[gains.end() :] if is_meant else None
    if _TACTIC.search(text) and is_enlisted and not any(word in key for key in has for word in _LEFT_OUT):
        return _TACTIC.sub("with this ability", text)
    return None


def command_points(forces: Sequence[Force]) -> int:
    """A detachment's name gives them, as in “Battalion Detachment +5CP”."""
    given = (re.search(r"\+ ?(\d{1,2}) ?CP", force.name, re.I) for force in forces)
    return min(99, sum(int(found[1]) for found in given if found))
