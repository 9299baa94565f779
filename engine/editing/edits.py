"""What the editor shows of a rule, and what a click on each part of it does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from engine.drafts.draft import Changes, Place
from engine.editing.forms import Field
from engine.text.language import tr


class Edit(NamedTuple):
    """A change that is worked out when it is wanted. Afterwards the value at `unfolds` is shown in full."""

    changes: Callable[[], Changes]
    unfolds: Place | None = None

    def still_unfolded(self, before: Iterable[Place], changes: Changes) -> frozenset[Place]:
        """What was unfolded in a list may have moved."""
        kept = (at for at in before if not any(at[:-1][: len(place)] == place for place in changes))
        return frozenset(filter(None, [*kept, self.unfolds]))


class Fold(NamedTuple):
    """Shows the parts of a value on lines of their own, or hides them again."""

    place: Place


class Offer(NamedTuple):
    label: str
    help: str
    edit: Edit
    is_current: bool = False


class Menu(NamedTuple):
    title: str
    offers: Callable[[], Sequence[Offer]]


Click = Field | Edit | Fold | Menu


class Span(NamedTuple):
    """A stretch of a line, or a tool beside it. `place` is the value that it is about."""

    text: str
    role: Literal["words", "form", "value", "add", "more", "remove", "up", "down", "swap"] = "words"
    place: Place = ()
    click: Click | None = None


class Indent(NamedTuple):
    """How many columns of leading words come before a line, and how many unfolded values it lies in."""

    leads: int = 0
    folds: int = 0
    ends_in_a_fold: bool = False

    def led(self) -> Indent:
        return self._replace(leads=self.leads + 1, ends_in_a_fold=False)

    def folded(self) -> Indent:
        return self._replace(folds=self.folds + 1, ends_in_a_fold=True)


class Line(NamedTuple):
    """`lead` is the word in the column before it, such as “If”."""

    indent: Indent
    lead: str
    spans: Sequence[Span]
    tools: Sequence[Span] = ()

    @property
    def begins_a_row(self) -> bool:
        return self.lead not in ("", tr("and"))

    @property
    def is_empty(self) -> bool:
        """Whether it only offers what could be added."""
        return all(span.role in ("add", "more") for span in self.spans)
