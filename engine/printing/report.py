"""The report of a battle: who fought, the score, and a map for each round with what happened in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from reportlab.lib.colors import HexColor, white
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, PageBreak
from reportlab.platypus.flowables import BalancedColumns

from engine.core.events import Event
from engine.core.language import later, named, tr
from engine.core.players import player_name, side_of
from engine.core.state import SIDES, Side
from engine.core.terms import seat_name, side_name
from engine.files.games import AnySetup, force_names, game_of, kind_of, seats_of
from engine.operations.scoring import total
from engine.printing.chronicle import Round, rounds_of
from engine.printing.maps import Map, pale
from engine.printing.paper import (
    BODY,
    HEADING,
    INK,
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
from engine.skirmish.state import Battle

_GOLD = HexColor("#e8b42c")
_LINE = ParagraphStyle("", BODY, spaceAfter=1, leftIndent=8)
_TURN = ParagraphStyle("", STRONG, spaceBefore=3, keepWithNext=1)
_LEGEND = later(
    "On the maps, Red's bases are dark and Blue's are light. Lines are the moves of that round, crosses "
    "mark where models fell, and gold marks are tokens or objectives."
)


def write_battle_report(setup: AnySetup, events: Sequence[Event], out: Path) -> list[str]:
    """Returns any warnings."""
    check_out(out)
    title = tr("Battle report: {scenario}", scenario=named("scenario", setup.scenario.name))
    return print_story(_story(setup, events), title, out)


def _story(setup: AnySetup, events: Sequence[Event]) -> Iterator[Flowable]:
    rounds = list(rounds_of(setup, events))
    yield from _front_page(setup, events, rounds[-1].state)
    for round_ in rounds:
        yield PageBreak()
        yield from _round_page(round_)


def _front_page(setup: AnySetup, events: Sequence[Event], state: Any) -> Iterator[Flowable]:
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
                    f"{player_name(player)}: {force} ({seat_name(seats[player])})", inked(HEADING, side)
                )
        yield text("; ".join(_muster(state, side)))
        for heading, entries in kind.sheet(game, side).items() if game else ():
            rows: list[list[Any]] = [[name, why, "" if n is None else str(n)] for name, why, n, _ in entries]
            if game and heading == next(iter(kind.sheet(game, side))):
                rows.append(
                    [text(tr("Total"), STRONG), "", text(str(state.outcome.score[side]["total"]), STRONG)]
                )
            if rows:
                yield grid([[heading, "", ""], *rows], (30, 62, 8), 1)


def _number(model: Any) -> str:
    return str(model.id.rpartition("-")[2])


def _muster(state: Any, side: Side) -> list[str]:
    """A skirmisher goes by its number on the maps."""
    if isinstance(state, Battle):
        return [f"{_number(model)}\xa0{model.spoken()}" for model in state.warband(side)]
    return [f"{u.name} ({u.size})" if u.size > 1 else u.name for u in state.units.values() if u.side == side]


def _round_page(round_: Round) -> Iterator[Flowable]:
    state, number = round_.state, round_.number
    title = (
        tr("Round {number}", number=number)
        if isinstance(state, Battle)
        else tr("Turn {number}", number=number)
    )
    yield text(title if number else tr("Set-up"), HEADING)
    yield Map(state.board.size, 150 * mm, partial(_paint, round_))
    standing = Counter(model.side for model in state.models.values() if model.on_table)
    lost = Counter(model.side for model in round_.fallen)
    rows = [["", tr("Models on the table"), tr("Models lost")]]
    rows += [[side_name(side), str(standing[side]), str(lost[side])] for side in SIDES]
    if not isinstance(state, Battle):
        points = [tr("Points so far"), *(str(total(state, side)) for side in SIDES)]
        rows = [[*row, cell] for row, cell in zip(rows, points, strict=True)]
    yield grid(rows, [1] * len(rows[0]), 1)
    lines: list[Flowable] = [
        text(words, inked(_TURN if weight == "heading" else _LINE, side))
        for words, side, weight in round_.lines
    ]
    if round_.fallen and not isinstance(state, Battle):
        lines.append(text(tr("Models lost"), _TURN))
        for unit, count in Counter(model.unit for model in round_.fallen).items():
            lines.append(text(f"{state.units[unit].name}: {count}", inked(_LINE, state.units[unit].side)))
    if len(lines) > 8:
        yield BalancedColumns(
            lines, leftPadding=0, rightPadding=0, topPadding=0, bottomPadding=0, innerPadding=14
        )
    else:
        yield from lines or [text(tr("No charge, spell or loss is recorded."))]


def _paint(round_: Round, map_: Map) -> None:
    state = round_.state
    skirmish = isinstance(state, Battle)
    for side in state.zones if skirmish else SIDES:
        zone = state.zone(side).area if skirmish else state.zone(side)
        map_.area(zone.outline, pale(SIDE_INKS[side], 0.06), pale(SIDE_INKS[side], 0.5), dashed=True)
    map_.terrain(state.board.features)
    if skirmish and state.lit:
        map_.darkness(state.lit.centre, state.lit.radius)
    for side, path in round_.trails:
        map_.line(path, pale(SIDE_INKS[side], 0.45 if skirmish else 0.22), 0.6)
    for objective in () if skirmish else state.objectives:
        map_.disc(objective, state.scenario.mission.held_within, pale(_GOLD, 0.15), _GOLD, dashed=True)
    for token in state.tokens.values() if skirmish else ():
        if token.at:
            map_.disc(token.at, 0.4, _GOLD, INK)
        elif token.bearer and not token.deposited and (bearer := state.models[token.bearer]).on_table:
            map_.disc((bearer.shape.x + 0.5, bearer.shape.y + 0.5), 0.22, _GOLD, INK)
    for model in (model for model in round_.fallen if model.on_table):
        (x, y), arm = model.position, 2.5 / map_.scale
        for way in (arm, -arm):
            map_.line([(x - arm, y - way), (x + arm, y + way)], SIDE_INKS[model.side], 1.2)
    for model in (model for model in state.models.values() if model.on_table):
        ink, dark = SIDE_INKS[model.side], model.side == "red"  # they must differ in grey too
        map_.base(model.shape, ink if dark else HexColor("#dcebfb"), white if dark else ink)
        if skirmish:
            size = min(6.0, 0.62 * map_.scale)
            map_.label(_number(model), model.position, size, white if dark else ink, bold=True, plate=False)
    for number, objective in enumerate(() if skirmish else state.objectives, 1):
        map_.disc(objective, 5 / map_.scale, _GOLD, INK)
        map_.label(str(number), objective, 6.5, bold=True, plate=False)
