"""The report of a battle: who fought, the score, and a map for each round with what happened in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from reportlab.lib.colors import HexColor, white
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, PageBreak
from reportlab.platypus.flowables import BalancedColumns

from engine.bots.seats import level_name
from engine.core.events import Event
from engine.core.players import player_name, side_of
from engine.core.state import SIDES
from engine.core.terms import side_name
from engine.games.registry import AnySetup, AnyState, force_names, game_of, kind_of, seats_of
from engine.paper.maps import Map, pale
from engine.paper.pages import (
    BODY,
    HEADING,
    LEAD,
    NOTE,
    SIDE_INKS,
    STRONG,
    TITLE,
    check_out,
    grid,
    inked,
    print_story,
    text,
)
from engine.printing.chronicle import Round, rounds_of
from engine.text.language import later, named, tr

_LINE = ParagraphStyle("", BODY, spaceAfter=1, leftIndent=8)
_TURN = ParagraphStyle("", STRONG, spaceBefore=3, keepWithNext=1)
_LEGEND = later(
    "On the maps, Red's bases are dark and Blue's are light. Lines are the moves of that round, crosses "
    "mark where models fell, and gold marks are tokens or objectives."
)


def write_battle_report(
    setup: AnySetup, events: Sequence[Event], out: Path, names: Mapping[str, str] | None = None
) -> list[str]:
    """`names` are those of the players, where they have any. Returns any warnings."""
    check_out(out)
    title = tr("Battle report: {scenario}", scenario=named("scenario", setup.scenario.name))
    return print_story(_story(setup, events, names or {}), title, out)


def _story(setup: AnySetup, events: Sequence[Event], names: Mapping[str, str]) -> Iterator[Flowable]:
    rounds = list(rounds_of(setup, events))
    yield from _front_page(setup, events, rounds[-1].state, names)
    for round_ in rounds:
        yield PageBreak()
        yield from _round_page(round_)


def _front_page(
    setup: AnySetup, events: Sequence[Event], state: AnyState, names: Mapping[str, str]
) -> Iterator[Flowable]:
    kind, seats = kind_of(setup.scenario), seats_of(setup)
    yield text(tr("Battle report: {scenario}", scenario=named("scenario", setup.scenario.name)), TITLE)
    if state.outcome:
        headline, how = kind.verdict_of(state)
        yield text(how, LEAD, lead=f"{headline}.")
        yield text(tr("The seed of the dice was {seed}.", seed=setup.seed), NOTE)
    else:  # the seed would give away the cards, and the dice to come
        yield text(tr("This game is not over, so its secrets are left out."), LEAD)
    yield text(tr(_LEGEND), NOTE)
    game = game_of(setup, events) if state.outcome else None
    for side in SIDES:
        for player, force in force_names(setup).items():
            if side_of(player) == side:
                yield text(
                    f"{player_name(player)}: {force} ({names.get(player) or level_name(seats[player])})",
                    inked(HEADING, side),
                )
        yield text("; ".join(kind.printer().muster(state, side)))
        for heading, entries in kind.sheet(game, side).items() if game else ():
            rows: list[list[Any]] = [[name, why, "" if n is None else str(n)] for name, why, n, _ in entries]
            if game and state.outcome and heading == next(iter(kind.sheet(game, side))):
                rows.append(
                    [text(tr("Total"), STRONG), "", text(str(state.outcome.score[side]["total"]), STRONG)]
                )
            if rows:
                yield grid([[heading, "", ""], *rows], (30, 62, 8), 1)


def _round_page(round_: Round) -> Iterator[Flowable]:
    state, number = round_.state, round_.number
    printer = kind_of(state.scenario).printer()
    yield text(printer.round_title(number) if number else tr("Set-up"), HEADING)
    yield Map(state.board.size, 150 * mm, partial(_paint, round_))
    standing = Counter(model.side for model in state.models.values() if model.on_table)
    lost = Counter(model.side for model in round_.fallen)
    rows = [["", tr("Models on the table"), tr("Models lost")]]
    rows += [[side_name(side), str(standing[side]), str(lost[side])] for side in SIDES]
    if points := printer.tally(state):
        rows = [[*row, cell] for row, cell in zip(rows, points, strict=True)]
    yield grid(rows, [1] * len(rows[0]), 1)
    lines: list[Flowable] = [
        text(words, inked(_TURN if weight == "heading" else _LINE, side))
        for words, side, weight in (*round_.lines, *printer.losses(state, round_.fallen))
    ]
    if len(lines) > 8:
        yield BalancedColumns(
            lines, leftPadding=0, rightPadding=0, topPadding=0, bottomPadding=0, innerPadding=14
        )
    else:
        yield from lines or [text(tr("No charge, spell or loss is recorded."))]


def _paint(round_: Round, map_: Map) -> None:
    state = round_.state
    printer = kind_of(state.scenario).printer()
    for side, outline in printer.zones(state).items():
        map_.zone(outline, pale(SIDE_INKS[side], 0.06), pale(SIDE_INKS[side], 0.5))
    map_.terrain(state.board.features)
    printer.paint_ground(map_, state)
    for side, path in round_.trails:
        map_.line(path, pale(SIDE_INKS[side], printer.trail), 0.6)
    printer.paint_markers(map_, state)
    for model in (model for model in round_.fallen if model.on_table):
        (x, y), arm = model.position, 2.5 / map_.scale
        for way in (arm, -arm):
            map_.line([(x - arm, y - way), (x + arm, y + way)], SIDE_INKS[model.side], 1.2)
    for model in (model for model in state.models.values() if model.on_table):
        ink, dark = SIDE_INKS[model.side], model.side == "red"  # they must differ in grey too
        map_.base(model.shape, ink if dark else HexColor("#dcebfb"), white if dark else ink)
    printer.paint_labels(map_, state)
