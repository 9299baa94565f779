"""The rulebook as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from textwrap import wrap

from engine.core.marks import MARK_MEANINGS, MARK_NAMES
from engine.skirmish.wording.rulebook.pages import Chapter


def plain_text(chapters: Iterable[Chapter], width: int) -> Iterator[str]:
    """Each paragraph hangs from its mark. The legend of the marks comes last."""

    def marked(mark: str, text: str) -> list[str]:
        return wrap(
            text, width, initial_indent=f"[{mark}] ", subsequent_indent="    ", break_on_hyphens=False
        )

    for title, paragraphs in chapters:
        yield from (title, "=" * len(title))
        for name, text, mark in paragraphs:
            yield from marked(mark, f"{name}: {text}")
        yield ""
    yield from ("Marks", "=====")
    for mark, name in MARK_NAMES.items():
        yield from marked(mark, f"{name}: {MARK_MEANINGS[mark]}")
