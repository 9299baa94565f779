"""What the editor's panels share: the draft, what is selected, and what follows from them."""

from __future__ import annotations

from functools import partial

from engine.core.terrain import Piece
from engine.drafts.draft import Changes, Data, Draft, Place, changed
from engine.drafts.editor import Problem
from engine.drafts.places import put_at, thing_of
from engine.drafts.things import Thing
from engine.editing import entries
from engine.editing.edits import Edit, Line
from engine.editing.forms import Page, pages_of, switch
from engine.editing.problems import Checker
from engine.editing.ready_made import ReadyMade, dropped_in
from engine.editing.sentences import Sentences
from engine.editing.storing import keep
from engine.editing.structure import completed
from engine.geometry.shapes import Point


class Session:
    """`in_hand` is a piece, or the entry of a place, that the next click on the table puts down."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.checker = draft, Checker()
        self.pages, self.offers = pages_of(type(draft.original)), self.checker.offers(draft)
        self.page, self.rival = self.pages[0], draft.original
        self.in_hand: Piece | Data | None = None
        self._selected: object = None
        self.layout, self.problems = self.checker.layout(draft), self.checker.problems(draft)
        self.samples = self.layout.samples()
        self._checked = draft.data
        self._unfolded: frozenset[Place] = frozenset()
        self._lines: dict[Place, tuple[Data, object, list[Line]]] = {}

    @property
    def selected(self) -> Thing | None:
        return self.layout.find(self._selected)

    @property
    def entry(self) -> Place | None:
        """The one that is open, on a page that is a list."""
        key = self.page.key
        places = [(key, index) for index in range(len(self.draft[key,]))] if self.page.entries else []
        usual = places[-1] if places and self.page.is_wide else None
        return next((place for place in places if place == self._selected), usual)

    @property
    def playable(self) -> bool:
        return not any(problem.stops for problem in self.problems)

    def problems_of(self, entry: Place) -> list[Problem]:
        return [problem for problem in self.problems if (problem.page, problem.entry) == entry]

    def lines(self, place: Place, kind: type) -> list[Line]:
        """The sentence of an entry, or of a value in a form."""
        data, unfolded, lines = self._lines.get(place, (None, None, []))
        if data is not self.draft.data or unfolded != self._unfolded:
            lexicon = self.checker.lexicon(self.draft)
            lines = Sentences(self.draft, lexicon, self._unfolded, self.layout.centre).lines(place, kind)
            self._lines[place] = self.draft.data, self._unfolded, lines
        return lines

    def reword(self) -> None:
        self.pages, self.offers = pages_of(type(self.draft.original)), self.checker.offers(self.draft)
        self.page = next(page for page in self.pages if page.key == self.page.key)
        self.problems, self.layout = self.checker.problems(self.draft), self.checker.layout(self.draft)
        self.samples, self._lines = self.layout.samples(), {}

    # Going about

    def open(self, key: str, entry: int | None = None) -> None:
        """Go to a page, and select one of its entries, or what it has on the table."""
        self.page, self.in_hand = next(page for page in self.pages if page.key == key), None
        own = (thing.key for thing in self.layout.things if thing.page == key != self.layout.pieces_at[0])
        self._selected = (key, entry or 0) if self.page.entries else next(own, None)

    def select(self, thing: Thing | None) -> None:
        if thing:
            self.open(thing.page)
        self._selected = thing.key if thing else None

    def fold(self, place: Place) -> None:
        self._unfolded ^= {place}

    # Changing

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
        """Raises `BadInput`, and changes nothing, if a list would be too long or a word not be one."""
        data = changed(self.draft.data, changes)
        for page in self.pages:
            if (held := data.get(page.key)) and held is not self.draft.data[page.key]:
                completed(held, page.type, page.key)
        self.draft.try_out(changes)
        self.settle()

    def set(self, place: Place, value: object) -> None:
        """One value, with all that goes with it."""
        if place[2:] == ("name",) and self.page.entries and isinstance(value, str):
            self.change(entries.renamed(self.draft, place[:2], value))
        elif "terrain" in place[:2] and place[-1] == "name" and isinstance(value, str):
            self.change(entries.piece_renamed(self.draft, place[:-1], value))
        else:
            self.change(self.layout.setting(place, value))

    def edit(self, edit: Edit) -> None:
        changes = edit.changes()
        self.change(changes)
        self._unfolded = edit.still_unfolded(self._unfolded, changes)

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
        held, self.in_hand = self.in_hand, None
        if isinstance(held, Piece):
            changes, self._selected = self.layout.added(held, point)
            self.change(changes)
        elif held:
            self._append(put_at(held, point, self.layout.size))

    def remove(self) -> None:
        if entry := self.entry:
            self.edit(Edit(partial(entries.removed, self.draft, entry)))
            self.open(self.page.key, max(0, int(entry[1]) - 1))
        elif (thing := self.selected) and (changes := thing.removed(self.draft)):
            self._selected = None
            self.change(changes)

    # The open list

    def add(self, entry: Data) -> None:
        """One that is drawn on the table is taken in hand first."""
        if thing_of((), entry, self.layout.size):
            self.in_hand, self._selected = entry, None
        else:
            self._append(entry)

    def _append(self, entry: Data) -> None:
        key = self.page.key
        at = entries.place_for_new(self.draft, (key,))
        self.change(entries.added(self.draft, (key,), entry))
        self.open(key, at)

    def move(self, entry: Place, by: int) -> None:
        self.edit(Edit(partial(entries.moved, self.draft, entry, by)))
        self.open(self.page.key, int(entry[1]) + by)

    def drop_in(self, ready: ReadyMade) -> None:
        """Then show the first of what it added, on this page if it added anything here."""
        keys = [key for key in (self.page.key, "rules", *ready.adds) if key in ready.adds]
        before = {key: (len(self.draft[key,]), entries.place_for_new(self.draft, (key,))) for key in keys}
        self.change(dropped_in(self.draft, self.layout, ready))
        if key := next((key for key in keys if len(self.draft[key,]) > before[key][0]), ""):
            self.open(key, before[key][1])
