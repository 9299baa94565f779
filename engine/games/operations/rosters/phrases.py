"""A rule's text in the one spelling that the patterns know, and a sentence that is read piece by piece."""

import re
from collections.abc import Callable, Sequence

from engine.core.errors import folded
from engine.games.operations.rosters.dialect import Table

KINDS = (
    *("infantry", "vehicle", "monster", "biker", "cavalry", "beast", "character", "core", "terminator"),
    *("dreadnought", "battlesuit", "drone", "psyker", "swarm", "daemon", "titanic", "building", "ork", "fly"),
)
"""Keywords that are known in any letter case, and in the plural."""
_CAPITALS = r"(?-i:[A-Z][\w'-]*(?: (?:of |the )?[A-Z][\w'-]*)*)"
# No word fits both ways, or a long list would be tried in every mix of the two.
KEYWORD = rf"(?:{_CAPITALS}|(?-i:(?=[a-z]))(?:{'|'.join(KINDS)})s?\b)"
KEYWORDS = rf"{KEYWORD}(?:(?: units?| models?)?(?:, or |, and |, | or | and )(?:an? )?{KEYWORD})*"
AMOUNT = r"(?:\d?D[36](?:\+\d)?|\d{1,2})"
ITSELF = (
    r"(?:this (?:unit|model|vehicle|warlord)|the (?:unit|model|vehicle|bearer|wearer)"
    r"|it|he|she|they|him|them)"
)

PLACEHOLDERS = r"clan|chapter|sept|order|regiment|dynasty|legion|craftworld|hive fleet|forge world|household"
_SPELLINGS = (
    ("[”“″]|''", '"'),
    ("[’‘]", "'"),
    ("[–—−]|--", "-"),
    (r"\b([Rr])e-? ?roll", r"\1e-roll"),
    (r"\b([Ww])hilst\b", r"\1hile"),
    (r"\bd(?=[36]\b)", "D"),
    (r"(?i)\b(roll(?:ing)?) (?:one D6|a single D6|a dice|a die)\b", r"\1 a D6"),
    (r"\bre-roll and failed\b", "re-roll any failed"),
    (r"(?i)\binstead of on the battlefield", "instead of placing it on the battlefield"),
    (
        r"(?i)^when you set up (?:this|a) (?:unit|model) during deployment, (?=(?:it|you) can)",
        "During deployment, ",
    ),
    (
        r"(?i)\b(?:an?|one)(?= (?:additional |extra )?(?:mortal wound|lost wound|additional hit\b(?! roll)))",
        "1",
    ),
    (r"(?i)\bsaving throws? rolls?", "saving throws"),
    (r"(?i)\bto[ -](?=(?:hit|wound) rolls?\b)(?<=to-)", ""),
    # Brackets that only explain
    (
        r"(?i) ?\((?:e\.?g\.|i\.?e\.|see |pg |as specified|do not make a|to a minimum of 1\)|rounding up|"
        r"including when firing overwatch|whether or not the result|this does not contribute)[^()]*\)?",
        "",
    ),
    (rf"(?i) ?(?:<[^<>]*>|\((?:{PLACEHOLDERS})\)) ?", " "),
    (rf"[(\[]({_CAPITALS})[)\]]", r"\1"),
    (r"([A-Z]{3})(units?|models?)\b", r"\1 \2"),
    (r"\s+", " "),
    (r" (?=[.,;])", ""),
)


def plain(text: str) -> str:
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    return text.strip()


def sentences(text: str) -> list[str]:
    """What a roll brings belongs to the sentence that has the roll."""
    return [part for part in re.split(r"(?<=[.!])\s+(?![Oo]n an? )", text) if re.search(r"\w", part)]


def keyword(name: str) -> str:
    key = folded(name)[:60]
    return next((kind for kind in KINDS if key in (f"{kind}s", f"{kind}z")), key)


def keywords(listed: str) -> list[str]:
    """Those that `KEYWORDS` has matched."""
    parts = re.split(r"(?: units?| models?)?(?:, or |, and |, | or | and )(?:an? )?", listed)
    return [keyword(part) for part in parts]


def all_keywords(name: str) -> list[str]:
    """“ORK INFANTRY” is two, and “ASTRA MILITARUM” one."""
    name = re.sub(rf"(?i)^(?:{PLACEHOLDERS})\b", "", name)
    kinds = [key for word in name.split() if (key := keyword(word)) in KINDS]
    rest = " ".join(word for word in name.split() if keyword(word) not in KINDS)
    return [*[keyword(rest)] * bool(rest), *kinds]


Groups = dict[str, str]
Pattern = tuple[Sequence[str], Callable[[Groups], Table | list[Table] | None]]
"""Pieces that must all be in a text, and what their named groups make. None is not understood after all."""


class Rest:
    """What is yet to be understood of a text."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, *pieces: str) -> Groups | None:
        """Takes all of the pieces out, or none."""
        text, groups = self.text, Groups()
        for piece in pieces:
            if not (found := re.search(piece, text, re.I)):
                return None
            groups |= {name: value for name, value in found.groupdict().items() if value is not None}
            text = f"{text[: found.start()]} {text[found.end() :]}"
        self.text = re.sub(" +", " ", text)
        return groups

    def take_first(self, patterns: Sequence[Pattern]) -> list[Table]:
        for pieces, make in patterns:
            before = self.text
            if (groups := self.take(*pieces)) is not None and (made := make(groups)):
                return made if isinstance(made, list) else [made]
            self.text = before
        return []
