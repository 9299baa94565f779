"""The table as a picture file, with no display."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path

import pygame
from pygame import Rect, Surface

from engine.core.errors import BadInput
from engine.core.events import PhaseBegan
from engine.core.state import SIDES
from engine.files.outputs import PICTURE, write_output
from engine.games.registry import AnyState, kind_of
from engine.games.saves import read_save
from engine.text.language import spoken
from engine.text.words import listed
from scenes.games.registry import GAMES
from scenes.play.story import Story
from scenes.table.deeds import Past
from scenes.ui.names import name_of, scenario_name
from scenes.ui.pen import Pen
from scenes.ui.style import PANEL, side_text
from scenes.ui.words import tr

_SIDE, _CAPTION, _UNIT = 1300, 64, 1.6
_SUFFIXES = (".png", ".jpg", ".jpeg")


def render_save(path: Path, out: Path, round_: int | None) -> None:
    """Draw a saved game as it stood at the end of a round, or at its last event."""
    if out.suffix.lower() not in _SUFFIXES:
        raise BadInput(
            tr("a picture's name ends in {names}", names=listed(_SUFFIXES, "or")),
            place="--out",
            file=str(out),
        )
    setup, events = read_save(path)
    kind = kind_of(setup.scenario)
    state, telling = kind.rules(setup).empty_table(), GAMES[kind.name].stage().telling
    story = Story(telling.summary)
    for number, event in enumerate(events):
        if isinstance(event, PhaseBegan) and round_ is not None and 0 <= round_ < event.round:
            break
        story.add(number, kind.line_for(state, event), telling.deed_of(state, event))
        event.apply(state)
    if round_ is not None and round_ != state.round:
        raise BadInput(
            tr("this game has rounds 0 to {round}, not {other}", round=state.round, other=round_),
            place="--round",
            file=str(path),
        )
    data = BytesIO()
    pygame.image.save(picture_of(state, story.past()), data, f"picture{out.suffix.lower()}")
    write_output(out, PICTURE, data.getvalue())


def picture_of(state: AnyState, past: Past) -> Surface:
    kind = kind_of(state.scenario)
    width, height = state.board.size
    viewport = Rect(0, _CAPTION, _SIDE, round(_SIDE * min(1.5, (height + 2) / (width + 2))))
    surface = Surface(viewport.bottomright, depth=32)
    surface.fill(PANEL)
    table = GAMES[kind.name].stage().make_table(state, viewport, 1.0)
    table.remember(past)
    table.render(surface)
    pen = Pen(surface, _UNIT)
    stage = f"{spoken(kind.round)} {state.round}" if state.round else tr("set-up")
    ending = f" · {kind.verdict_of(state)[0]}" if state.outcome else ""
    pen.heading(f"{scenario_name(state.scenario)} · {stage}{ending}", 14, 10, 15, most=pen.width * 0.48)
    x = pen.width - 14
    for side in SIDES[::-1]:
        x -= pen.text(
            name_of(state.forces[side]), x, 11, 13, side_text(side), align="right", most=pen.width * 0.2
        )
        pen.side_mark(side, x - 11, 20)
        x -= 34
    return surface
