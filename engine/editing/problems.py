"""What stops a draft from being played, and what its author should know."""

from __future__ import annotations

import re
from typing import cast

from engine.core.errors import BadInput
from engine.core.setup import Plan
from engine.drafts.draft import Draft
from engine.drafts.editor import Problem
from engine.drafts.labels import TERRAIN_NAMES, Offers
from engine.drafts.layout import Layout
from engine.editing.forms import Page, pages_of
from engine.files.conform import conform
from engine.games.registry import KINDS, AnySetup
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
        kinds = [(spoken(TERRAIN_NAMES.get(kind, kind)), kind) for kind in self.layout(draft).chart.kinds]
        return {"Piece.kind": kinds, **self._editors[type(draft.original)].offers(draft)}

    def setup(self, plan: Plan, seed: int = 0) -> AnySetup:
        """A person against the bot. Raises `BadInput` if it cannot be played."""
        setup = self._editors[type(plan)].setup(plan, seed)
        setup.check()
        return cast(AnySetup, setup)

    def problems(self, draft: Draft) -> list[Problem]:
        """Each table's own faults at once. With none, the first between tables, or else the warnings."""
        pages = pages_of(type(draft.original))
        faults, setup = self._tried(draft, pages)
        if setup is None:
            english = faults
            if language() != ENGLISH:
                with speaking(ENGLISH):  # a fault's page is told from its English
                    english = self._tried(draft, pages)[0]
            return [_worded(fault, source, pages) for fault, source in zip(faults, english, strict=True)]
        return [*self._editors[type(draft.original)].warnings(setup)]

    def _tried(self, draft: Draft, pages: list[Page]) -> tuple[list[BadInput], AnySetup | None]:
        faults = []
        for page in pages:
            try:
                if table := draft.data.get(page.key):
                    conform(table, page.type.cls, page.key)
            except BadInput as fault:
                faults.append(fault)
        try:
            return faults, None if faults else self.setup(draft.plan())
        except BadInput as fault:
            return [fault], None


def _worded(fault: BadInput, english: BadInput, pages: list[Page]) -> Problem:
    """A file's fault names its tables and keys. Here they go by their labels."""
    labels = {page.key: page.words.label for page in pages if page.key}
    keys = "|".join(labels)
    mention = re.compile(rf"\[({keys})\]|\b({keys})\.\w+")
    page = re.search(rf"\b({keys})(?:\b|s\b)", f"{english.place} {english.cause}".replace("zone ", "zones "))
    text = mention.sub(lambda found: tr("“{label}”", label=labels[found[1] or found[2]]), fault.cause)
    return Problem(f"{sentence_case(text).rstrip('.?')}.", page[1] if page else "")
