"""Words that are edited outside any scenario, such as those of an ability."""

from __future__ import annotations

from typing import Any, Generic, TypeVar

from engine.core.errors import BadInput
from engine.drafts.draft import Changes, Place, Worksheet, changed, plain
from engine.drafts.labels import Offers
from engine.editing.edits import Edit
from engine.editing.lexicon import Lexicon
from engine.editing.sentences import Sentences
from engine.files.conform import conform
from engine.rules.now import Eyes

T = TypeVar("T")
_SOME_POINT = (12, 12)


class LooseWords(Generic[T]):
    """`whole` is the struct that holds them. If it has an `edition`, only that one's words are offered."""

    def __init__(self, whole: T, eyes: Eyes[Any, Any], offers: Offers) -> None:
        self.whole, self.draft = whole, Worksheet(plain(whole))
        self._lexicon = Lexicon(self.draft, type(whole), eyes, offers)
        self.unfolded: frozenset[Place] = frozenset()

    @property
    def sentences(self) -> Sentences:
        return Sentences(self.draft, self._lexicon, self.unfolded, _SOME_POINT)

    def change(self, changes: Changes) -> None:
        """Raises `BadInput`, and changes nothing, if a value does not fit its place."""
        try:
            self.whole = conform(changed(self.draft.data, changes), type(self.whole))
        except BadInput as fault:  # its place is a file's, and the player has just clicked on the value
            raise BadInput(fault.cause) from None
        self.draft.change({(): self.whole})

    def set(self, place: Place, value: object) -> None:
        self.change({place: value})

    def edit(self, edit: Edit) -> None:
        changes = edit.changes()
        self.change(changes)
        self.unfolded = edit.still_unfolded(self.unfolded, changes)

    def fold(self, place: Place) -> None:
        self.unfolded ^= {place}

    def undo(self) -> None:
        self.draft.undo()
        self.whole, self.unfolded = conform(self.draft.data, type(self.whole)), frozenset()
