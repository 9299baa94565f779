"""What the rulebook is made of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import NamedTuple

from engine.core.marks import MARK_MEANINGS, MARK_NAMES, Mark, Rule
from engine.core.options import Option, value_text
from engine.text.language import figure, named, spoken, tr
from engine.text.words import listed


class Paragraph(NamedTuple):
    name: str
    text: str
    mark: Mark


class Chapter(NamedTuple):
    title: str
    paragraphs: list[Paragraph]


Paragraphs = Iterator[Paragraph]


def stated(name: str, rule: Rule, *sentences: object) -> Paragraph:
    """A paragraph with the mark of the table that it reads. A sentence that is not text is left out."""
    return Paragraph(
        spoken(name),
        " ".join(spoken(text) for text in sentences if text and isinstance(text, str)),
        rule.mark,
    )


def ruling(name: str, *sentences: object) -> Paragraph:
    return stated(name, Rule(mark="R"), *sentences)


def exact(length: float) -> str:
    """A length from a file, unrounded."""
    return f"{figure(length)}″"


def times(factor: float, what: str) -> str:
    return what if factor == 1 else f"{figure(factor)} × {what}"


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
    yield from (title := tr("Marks"), "=" * len(title))
    for mark, name in MARK_NAMES.items():
        yield from marked(mark, f"{tr(name)}: {tr(MARK_MEANINGS[mark])}")


def option_paragraph(option: Option, holder: object) -> Paragraph:
    """Its key and values are as they are typed after `--set`."""
    choices = listed([*map(value_text, option.choices), *[tr("another value")] * option.free], "or")
    now = tr("Now {now}; choose {choices}.", now=value_text(option.value_in(holder)), choices=choices)
    return Paragraph(option.key, f"{now} {named('option', option.text)}", option.mark)
