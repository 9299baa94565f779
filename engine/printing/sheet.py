"""A scenario on paper: its map, its rules as configured, a score sheet and cards."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from reportlab.platypus import CondPageBreak, Flowable, NextPageTemplate, PageBreak

from engine.core.marks import MARK_MEANINGS, MARK_NAMES
from engine.core.rulebook import Chapter, Paragraph
from engine.games.option_names import readable_rulebook
from engine.games.registry import AnySetup, kind_of
from engine.paper.cards import card_pages
from engine.paper.pages import HEADING, LEAD, TITLE, check_out, print_story, text
from engine.printing.battlefield import battlefield
from engine.printing.score_sheet import score_sheet
from engine.text.language import named, tr


def write_sheet(setup: AnySetup, out: Path) -> list[str]:
    """Returns any warnings."""
    check_out(out)
    return print_story(_story(setup), named("scenario", setup.scenario.name), out)


def _story(setup: AnySetup) -> Iterator[Flowable]:
    plan = setup.scenario
    yield from [
        text(named("scenario", plan.name), TITLE),
        text(named("scenario", plan.summary), LEAD),
        *battlefield(setup),
        NextPageTemplate("columns"),
        PageBreak(),
        *_rules(setup),
        NextPageTemplate("whole"),
        PageBreak(),
        *score_sheet(setup),
        *card_pages([*kind_of(plan).printer().cards(setup)]),
    ]


def _rules(setup: AnySetup) -> Iterator[Flowable]:
    marks = Chapter(
        tr("Marks"), [Paragraph(tr(name), tr(MARK_MEANINGS[mark]), mark) for mark, name in MARK_NAMES.items()]
    )
    for title, paragraphs in (*readable_rulebook(setup), marks):
        yield CondPageBreak(70)
        yield text(title, HEADING)
        for name, words, mark in paragraphs:
            yield text(words, lead=name if name.endswith(("!", "?")) else f"{name}:", tail=f"[{mark}]")
