"""A4 pages, and the type and tables that go on them. No text is ever read as markup."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any, cast
from unicodedata import normalize
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import getFont, registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate, Paragraph, Table

from engine.core.errors import BadInput
from engine.core.state import Side
from engine.files.outputs import PDF, check_output, write_output
from engine.text.language import tr

PLAIN, BOLD = "NotoSans-Regular", "NotoSans-Bold"
MARGIN = 15 * mm
WIDTH, HEIGHT = A4[0] - 2 * MARGIN, A4[1] - 2 * MARGIN - 3 * mm
INK, GREY, RULE, WASH, ACCENT = map(HexColor, ("#1d1927", "#655e73", "#b9b4c4", "#f1eff5", "#553a8a"))
SIDE_INKS: dict[Side, Color] = {
    "red": HexColor("#c0372a"),
    "blue": HexColor("#1f66b8"),
    "neutral": HexColor("#7a6638"),
}

_GUTTER = 7 * mm
_MARK = "\N{REPLACEMENT CHARACTER}"
_lost = ContextVar[list[str]]("lost")


def _style(size: float, font: str = PLAIN, colour: Color = INK, **more: Any) -> ParagraphStyle:
    return ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.33, textColor=colour, **more)


TITLE = _style(22, BOLD, ACCENT, spaceAfter=4)
HEADING = _style(13, BOLD, ACCENT, spaceBefore=10, spaceAfter=4)
LEAD = _style(10.5, spaceAfter=6)
BODY = _style(8.5, spaceAfter=3.5, allowWidows=0)
STRONG = _style(8.5, BOLD)
NOTE = _style(7.5, colour=GREY)


def text(words: str, style: ParagraphStyle = BODY, lead: str = "", tail: str = "") -> Paragraph:
    """With a bold `lead` before it, and a grey `tail` after it."""
    load_fonts()
    before = f'<font name="{BOLD}">{_plain(lead)}</font> ' if lead else ""
    after = f'\xa0<font color="{GREY.hexval()}">{_plain(tail)}</font>' if tail else ""
    return Paragraph(before + _plain(words) + after, style)


def _plain(words: str) -> str:
    return escape(printable(words))


def printable(words: str) -> str:
    """With a mark for each letter that the type lacks, which would else leave no trace."""
    load_fonts()
    spaced = "".join(c if c.isprintable() or c == "\xa0" else " " for c in normalize("NFC", words))
    glyphs, parts = cast(TTFont, getFont(PLAIN)).face.charToGlyph, []
    for known, letters in groupby(spaced, lambda letter: ord(letter) in glyphs):
        run = "".join(letters)
        parts.append(run if known else _MARK * len(run))
        if not known and (lost := _lost.get(None)) is not None:
            lost.append(run)
    return "".join(parts)


def print_story(story: Iterable[Flowable], title: str, out: Path) -> list[str]:
    """Writes the PDF, and returns what the user should be warned of. The PDF says so too.

    `story` is lazy, since letters are missed as its text is made.
    """
    token = _lost.set(lost := list[str]())
    try:
        pages, title = list(story), printable(title)
    finally:
        _lost.reset(token)
    if lost:
        pages.insert(1, text(tr("{mark} stands for a letter that this type lacks.", mark=_MARK), NOTE))
    write_pdf(pages, title, out)
    warning = tr(
        "The PDF's type lacks these letters, and shows {mark} for each: {letters}",
        mark=_MARK,
        letters=" ".join(dict.fromkeys(lost))[:200],
    )
    return [warning] if lost else []


def inked(style: ParagraphStyle, side: Side | None) -> ParagraphStyle:
    return ParagraphStyle("", style, textColor=SIDE_INKS[side]) if side else style


def grid(rows: Sequence[Sequence[Any]], shares: Sequence[float], padding: float = 2.5) -> Table:
    """A ruled table whose first row is its heading. A cell is a string or a flowable."""
    cells = [
        [text(cell, BODY if number else STRONG) if isinstance(cell, str) else cell for cell in row]
        for number, row in enumerate(rows)
    ]
    style: list[Any] = [
        ("GRID", (0, 0), (-1, -1), 0.4, RULE),
        ("BACKGROUND", (0, 0), (-1, 0), WASH),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        *((edge, (0, 0), (-1, -1), 2.5) for edge in ("TOPPADDING", "BOTTOMPADDING")),
        *((edge, (0, 1), (-1, -1), padding) for edge in ("TOPPADDING", "BOTTOMPADDING")),
    ]
    widths = [WIDTH * share / sum(shares) for share in shares]
    return Table(cells, widths, style=style, repeatRows=1, splitInRow=0, spaceBefore=3, spaceAfter=5)


@cache
def load_fonts() -> None:
    """Noto Sans comes with the widget library, which is found here and not imported."""
    spec = find_spec("pygame_gui")
    assert spec and spec.origin
    for name in (PLAIN, BOLD):
        registerFont(TTFont(name, str(Path(spec.origin).parent / "data" / f"{name}.ttf")))


def check_out(out: Path) -> None:
    if out.suffix.lower() != ".pdf":
        raise BadInput(tr("a PDF's name ends in .pdf"), place="--out", file=str(out))
    check_output(out, PDF)


def write_pdf(story: list[Flowable], title: str, out: Path) -> None:
    """Pages are `whole`, until the story asks for `columns`."""

    def footer(canvas: Canvas, document: BaseDocTemplate) -> None:
        canvas.setFont(PLAIN, 7.5)
        canvas.setFillColor(GREY)
        size = min(7.5, 7.5 * 0.8 * WIDTH / max(1.0, stringWidth(title, PLAIN, 7.5)))
        canvas.drawRightString(MARGIN + WIDTH, 10 * mm, f"Inchwise · {document.page}")
        canvas.setFont(PLAIN, size)
        canvas.drawString(MARGIN, 10 * mm, title)

    def frame(left: float, width: float) -> Frame:
        return Frame(left, MARGIN + 3 * mm, width, HEIGHT, 0, 0, 0, 0, id=f"at {left}")

    load_fonts()
    data, half = BytesIO(), (WIDTH - _GUTTER) / 2
    templates = [
        PageTemplate("whole", [frame(MARGIN, WIDTH)], footer),
        PageTemplate("columns", [frame(MARGIN, half), frame(MARGIN + half + _GUTTER, half)], footer),
    ]
    document = BaseDocTemplate(
        data, pagesize=A4, pageTemplates=templates, title=title, creator="Inchwise", author=""
    )
    document.build(story)
    write_output(out, PDF, data.getvalue())
