"""What the editor's panels share: the draft, what is selected, and what follows from them."""

from __future__ import annotations

from engine.core.terrain import Piece
from engine.drafts.draft import Changes, Draft
from engine.drafts.things import Thing
from engine.editing.forms import Page, pages_of, switch
from engine.editing.problems import Checker
from engine.editing.storing import keep
from engine.geometry.shapes import Point


class Session:
    """`in_hand` is a piece that the next click on the table puts down."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.checker = draft, Checker()
        self.pages, self.offers = pages_of(type(draft.original)), self.checker.offers(draft)
        self.page, self.rival = self.pages[0], draft.original
        self.in_hand: Piece | None = None
        self._selected: object = None
        self.layout, self.problems = self.checker.layout(draft), self.checker.problems(draft)
        self.samples = self.layout.samples()
        self._checked = draft.data

    @property
    def selected(self) -> Thing | None:
        return self.layout.find(self._selected)

    @property
    def playable(self) -> bool:
        return not any(problem.stops for problem in self.problems)

    def reword(self) -> None:
        self.pages, self.offers = pages_of(type(self.draft.original)), self.checker.offers(self.draft)
        self.page = next(page for page in self.pages if page.key == self.page.key)
        self.problems, self.samples = self.checker.problems(self.draft), self.layout.samples()

    def open(self, key: str) -> None:
        """Go to a page, and select what it has on the table."""
        self.page, self.in_hand = next(page for page in self.pages if page.key == key), None
        own = (thing.key for thing in self.layout.things if thing.page == key != self.layout.pieces_at[0])
        self._selected = next(own, None)

    def select(self, thing: Thing | None) -> None:
        if thing:
            self.open(thing.page)
        self._selected = thing.key if thing else None

    def try_out(self, changes: Changes) -> None:
        self.draft.try_out(changes)
        self.layout = self.checker.layout(self.draft)

    def check(self) -> None:
        if self._checked != self.draft.data:
            self._checked, self.problems = self.draft.data, self.checker.problems(self.draft)

    def settle(self) -> None:
        self.draft.settle()
        self.layout = self.checker.layout(self.draft)
        self.check()
        keep(self.draft)

    def change(self, changes: Changes) -> None:
        self.draft.try_out(changes)
        self.settle()

    def undo(self) -> None:
        self.draft.undo()
        self.settle()

    def redo(self) -> None:
        self.draft.redo()
        self.settle()

    def switch(self, page: Page) -> None:
        switch(self.draft, page, self.layout.first_values(page.key))
        self.settle()
        self.open(page.key)

    def put_down(self, point: Point) -> None:
        if piece := self.in_hand:
            changes, self._selected = self.layout.added(piece, point)
            self.in_hand = None
            self.change(changes)

    def remove(self) -> None:
        if (thing := self.selected) and (changes := thing.removed(self.draft)):
            self._selected = None
            self.change(changes)
