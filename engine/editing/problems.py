"""What stops a draft from being played, and what its author should know."""

from __future__ import annotations

import re
from typing import Any, cast

from engine.core.errors import BadInput
from engine.core.setup import Plan
from engine.drafts.draft import Draft
from engine.drafts.editor import Problem
from engine.drafts.labels import TERRAIN_NAMES, Offers
from engine.drafts.layout import Layout
from engine.editing.entries import names_of, title_of
from engine.editing.forms import Page, pages_of
from engine.editing.lexicon import Lexicon
from engine.editing.structure import class_of
from engine.files.conform import conform
from engine.games.registry import KINDS, AnySetup
from engine.rules.doubts import doubts
from engine.text.language import spoken, tr
from engine.text.locales import ENGLISH, language, speaking
from engine.text.words import sentence_case


class Checker:
    """Drafts of any game, each through that game's editor."""

    def __init__(self) -> None:
        self._editors = {kind.scenario: kind.editor()() for kind in KINDS.values()}

    def layout(self, draft: Draft) -> Layout:
        return self._editors[type(draft.original)].layout(draft)

    def offers(self, draft: Draft) -> Offers:
        layout = self.layout(draft)
        kinds = [(spoken(TERRAIN_NAMES.get(kind, kind)), kind) for kind in layout.chart.kinds]
        pieces = {piece.name: spoken(piece) for thing in layout.things for piece in thing.pieces}
        named = [(label, name) for name, label in pieces.items()]
        return {"Piece.kind": kinds, "named": named, **self._editors[type(draft.original)].offers(draft)}

    def lexicon(self, draft: Draft) -> Lexicon:
        """Only for a scenario that has sentences."""
        eyes = self._editors[type(draft.original)].eyes
        assert eyes
        return Lexicon(draft, type(draft.original), eyes, self.offers(draft), self.layout(draft))

    def setup(self, plan: Plan, seed: int = 0) -> AnySetup:
        """A person against the bot. Raises `BadInput` if it cannot be played."""
        setup = self._editors[type(plan)].setup(plan, seed)
        setup.check()
        return cast(AnySetup, setup)

    def problems(self, draft: Draft) -> list[Problem]:
        """Each table's own faults at once. With none, the rules', any other, or the warnings."""
        pages = pages_of(type(draft.original))
        faults, setup = self._tried(draft, pages)
        if setup is None:
            english = faults
            if language() != ENGLISH:
                with speaking(ENGLISH):  # a fault's page is told from its English
                    english = self._tried(draft, pages)[0]
            return [
                _worded(fault, source, pages, draft) for fault, source in zip(faults, english, strict=True)
            ]
        doubted = (
            Problem(text, key, False, _number_of(draft, key, name))
            for text, key, name in doubts(setup.scenario)
        )
        return [*self._editors[type(draft.original)].warnings(setup), *doubted]

    def _tried(self, draft: Draft, pages: list[Page]) -> tuple[list[BadInput], AnySetup | None]:
        faults = []
        for page in pages:
            held: Any = draft.data.get(page.key) or []
            for table in held if page.entries else filter(None, [held]):
                try:
                    conform(table, class_of(page.type), page.key)
                except BadInput as fault:
                    place = f"{page.key}, “{table['name']}”" if page.entries else fault.place
                    faults.append(BadInput(fault.cause, place=place))
        try:
            faults = faults or [*self._editors[type(draft.original)].faults(draft.plan())]
            return faults, None if faults else self.setup(draft.plan())
        except BadInput as fault:
            return [fault], None


def _worded(fault: BadInput, english: BadInput, pages: list[Page], draft: Draft) -> Problem:
    """A file's fault names its tables and keys. Here they go by their labels."""
    labels = {page.key: page.words.label for page in pages if page.key}
    keys = "|".join(labels)
    mention = re.compile(rf"\[({keys})\]|\b({keys})\.\w+")
    page = re.search(rf"\b({keys})(?:\b|s\b)", f"{english.place} {english.cause}".replace("zone ", "zones "))
    text = mention.sub(lambda found: tr("“{label}”", label=labels[found[1] or found[2]]), fault.cause)
    key, text, entry = page[1] if page else "", sentence_case(text).rstrip("."), None
    if named := re.match(r"\w+, “(.*)”", fault.place):
        entry = _number_of(draft, key, named[1])
        text = tr("{name}: {problem}", name=title_of(key, named[1]), problem=text)
    return Problem(text if text.endswith("?") else f"{text}.", key, entry=entry)


def _number_of(draft: Draft, key: str, name: str) -> int | None:
    names = names_of(draft, key) if isinstance(draft.data.get(key), list) else []
    return names.index(name) if name in names else None
