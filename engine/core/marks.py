"""Where each rule comes from."""

from typing import Literal

from msgspec import Struct

from engine.text.language import later

Mark = Literal["S", "C", "I", "B", "R"]

MARK_NAMES: dict[Mark, str] = {
    "S": later("source"),
    "C": later("confirmed"),
    "I": later("inferred"),
    "B": later("baseline"),
    "R": later("ruling"),
}
MARK_MEANINGS: dict[Mark, str] = {
    "S": later("The tournament pack or the house rule states it."),
    "C": later("The game's player aid, regulations, task cards or army data show it."),
    "I": later("It follows from a source that does not state it. Compare it with your rulebook."),
    "B": later("It is usual in the parent game, and unchecked. Compare it with your rulebook."),
    "R": later("We decided it, where the sources are silent or disagree."),
}


class Rule(Struct, frozen=True, kw_only=True):
    """A rule's numbers, with its mark."""

    mark: Mark = "R"
