"""What the editor calls things."""

from __future__ import annotations

from typing import NamedTuple

from engine.games.registry import KINDS
from engine.text.language import later, spoken


class Words(NamedTuple):
    label: str
    help: str = ""

    def shown(self) -> Words:
        return Words(spoken(self.label), spoken(self.help))


AXES = (
    (Words(later("To the east")), Words(later("To the north"))),
    (Words(later("Length")), Words(later("Width"))),
)
"""For the two numbers of a position, and of a size."""


_LISTS = {
    "places": (later("Places"), later("Ground with a name, for rules to speak of.")),
    "rules": (later("Rules"), later("What happens by itself: when, to whom, if what, and on what roll.")),
    "errands": (later("Errands"), later("What a model may do besides moving, if its player wants.")),
    "endings": (
        later("Endings"),
        later("How the game is won, besides the game's own ways. The first that holds decides."),
    ),
}
_EDITORS = [kind.editor() for kind in KINDS.values()]
FIELDS = (
    {
        "Piece.name": (later("Name"), later("What the log calls it.")),
        "Piece.kind": (later("Kind"), later("It decides movement, sight and cover.")),
        "Piece.size": (later("Size"), later("Drag the middle of an edge to give it any other shape.")),
        "Piece.height": (later("Height"), later("In inches. It matters for climbing a ruin.")),
        "Piece.at": (
            later("Position"),
            later("Of its middle: from the south-west corner, or in Team Operations from the centre."),
        ),
        "Piece.facing": (later("Turned by"), later("Anticlockwise.")),
    }
    | {f"{kind.scenario.__name__}.{key}": words for kind in KINDS.values() for key, words in _LISTS.items()}
    | {key: words for editor in _EDITORS for key, words in editor.fields.items()}
)
CHOICES = {key: names for editor in _EDITORS for key, names in editor.choices.items()}


def words_for(struct: str, key: str) -> Words:
    """A value that has no label yet goes by its key in the file."""
    return Words(*FIELDS.get(f"{struct}.{key}", (key, ""))).shown()
