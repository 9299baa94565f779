"""Drawing an army's teams: as chips, as a line-up, and as cards with a row for each unit."""

from __future__ import annotations

from collections.abc import Sequence

from pygame import FRect, Surface

from engine.core.state import Side
from engine.games.operations.armies import Army, UnitSheet
from engine.games.operations.rules import Teams
from engine.games.operations.teams import TeamFault
from scenes.games.operations.sprites import sheet_look
from scenes.table.figures.miniature import portrait_of
from scenes.ui.names import model_count
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, FAINT, GOLD, GOOD, INK, MUTED, PANEL, RAISED, TEXT, Colour, mix
from scenes.ui.words import later, tr, trn

HEAD, ROW = 62, 44
"""The heights of a card's heading and of a unit's row."""

_STATUS = {
    "count": later("one too many"),
    "race": later("mixes races"),
    "no_team": later("each needs a team"),
}


TEAM_COLOURS: tuple[Colour, ...] = (
    (245, 245, 250),
    (150, 110, 255),
    (70, 190, 225),
    (175, 80, 110),
    (165, 165, 130),
)
"""None is a side's colour, nor the gold of “can act” or the green of “allowed”."""


def team_colour(team: int) -> Colour:
    return TEAM_COLOURS[(team - 1) % len(TEAM_COLOURS)] if team else FAINT


def points_of(army: Army, team: int) -> int:
    return sum(army.cost(unit) for unit in army.units if unit.team == team)


def faults_of(faults: Sequence[TeamFault], team: int) -> list[TeamFault]:
    return [fault for fault in faults if fault.team == team and fault.rule != "impossible"]


def token(pen: Pen, army: Army, unit: UnitSheet, side: Side, size: float) -> Surface:
    return portrait_of(sheet_look(army, unit, side), pen.px(size))


def _name(team: int) -> str:
    return tr("Team {number}", number=team) if team else tr("No team")


def _pennant(pen: Pen, box: FRect, team: int) -> None:
    pen.box(box, team_colour(team), 5)
    pen.text(str(team or "–"), box.centerx, box.centery - 9, 13, INK, bold=True, align="centre")


def chip_boxes(strip: FRect, teams: Sequence[int]) -> dict[int, FRect]:
    step = (strip.width + 3) / max(1, len(teams))
    return {
        team: FRect(strip.left + step * n, strip.top, step - 3, strip.height) for n, team in enumerate(teams)
    }


def draw_chips(
    pen: Pen,
    strip: FRect,
    army: Army,
    faults: Sequence[TeamFault],
    teams: Sequence[int] = (),
    lit: int | None = None,
) -> None:
    """Each team's points, or only its number where there is no room for more."""
    named = {unit.team for unit in army.units} | {fault.team for fault in faults if fault.team}
    boxes = chip_boxes(strip, teams or sorted(named, key=lambda team: (not team, team)))
    points = {team: points_of(army, team) for team in boxes}
    wordings = [
        {team: f"{_name(team)} · {points[team]}" for team in boxes},
        {team: f"{team or '–'} · {points[team]}" for team in boxes},
        {team: str(points[team]) for team in boxes},
        {team: str(team or "–") for team in boxes},
    ]
    fitting = (w for w in wordings if all(pen.measure(w[team], 12) < boxes[team].width - 4 for team in w))
    texts = next(fitting, dict.fromkeys(boxes, ""))
    for team, box in boxes.items():
        broken = bool(faults_of(faults, team))
        pen.box(box, mix(RAISED, BAD, 0.22 * broken), 5, GOLD if team == lit else None)
        pen.box(FRect(box.left + 2, box.bottom - 5, max(1, box.width - 4), 3), team_colour(team), 1.5)
        pen.text(texts[team], box.centerx, box.centery - 10, 12, BAD if broken else TEXT, align="centre")


def draw_line_up(pen: Pen, box: FRect, army: Army, side: Side) -> None:
    """A row of tokens and names for each team, where there is room for them all."""
    step = min(84.0, box.height / max(1, len(army.teams)))
    for place, (team, units) in enumerate(army.teams.items() if step >= 32 else ()):
        row = FRect(box.left, box.top + step * place, box.width, step - 5)
        pen.box(row, RAISED, 6)
        _pennant(pen, FRect(row.left + 6, row.centery - 11, 22, 22), team)
        stacked, pitch = step > 60, min(26.0, (row.width / 2 - 40) / len(units))
        for number, unit in enumerate(units):
            y = row.top + 19 if stacked else row.centery
            pen.picture(token(pen, army, unit, side, 22), row.left + 48 + pitch * number, y)
        x, y = (
            (row.left + 37, row.top + 35)
            if stacked
            else (row.left + 66 + pitch * (len(units) - 1), row.centery - 8)
        )
        width, lines = row.right - x - 6, int((row.bottom - y) / 15) if stacked else 1
        names = _as_many_as_fit(pen, [unit.name for unit in units], width, lines)
        pen.paragraph(names, x, y, width, 11.5, MUTED, most_lines=lines)


def _as_many_as_fit(pen: Pen, names: Sequence[str], width: float, lines: int) -> str:
    """The rest are counted."""
    texts = [", ".join(names[: len(names) - rest]) + f" +{rest}" * bool(rest) for rest in range(len(names))]
    return next((text for text in texts if len(pen.lines(text, width, 11.5)) <= lines), texts[-1])


def draw_card(
    pen: Pen, box: FRect, army: Army, team: int, rule: Teams, faults: Sequence[TeamFault], lit: bool
) -> None:
    """A team without its units. The notch in its bar is the minimum."""
    own, points = faults_of(faults, team), points_of(army, team)
    pen.box(box, mix(PANEL, GOLD, 0.07 * lit), 8, GOLD if lit else mix(PANEL, BAD, 0.7) if own else None)
    _pennant(pen, FRect(box.left + 10, box.top + 9, 22, 22), team)
    pen.text(
        _name(team),
        box.left + 40,
        box.top + 10,
        14,
        TEXT if team else MUTED,
        bold=True,
    )
    if team or points:
        pen.figure(str(points), box.right - 10, box.top + 7, 18, BAD if own else TEXT)
    if team:
        bar, full = (
            FRect(box.left + 10, box.top + 37, box.width - 20, 5),
            1.5 * max(rule.per_team, rule.more_than),
        )
        pen.box(bar, INK, 2.5)
        filled = FRect(bar.topleft, (bar.width * min(1, points / full), bar.height))
        pen.box(filled, BAD if any(fault.missing for fault in own) else GOOD, 2.5)
        pen.box(FRect(bar.left + bar.width * rule.more_than / full, bar.top - 3, 2, 11), TEXT)
    words = (
        trn("{n} point short", "{n} points short", fault.missing)
        if fault.missing
        else tr(_STATUS[fault.rule])
        for fault in own
    )
    status = ", ".join(words) or ("" if team else tr("Put units aside here"))
    pen.text(status, box.left + 10, box.top + 44, 11.5, BAD if own else FAINT, most=box.width - 20)


def cut_button(row: FRect, unit: UnitSheet) -> FRect | None:
    """Where a unit's row offers to split it or to join it."""
    return FRect(row.right - 46, row.bottom - 20, 42, 17) if unit.splits > 1 or unit.part_of else None


def draw_unit(
    pen: Pen, row: FRect, army: Army, unit: UnitSheet, side: Side, edge: Colour | None = None
) -> None:
    pen.box(row, RAISED, 6, edge)
    pen.picture(token(pen, army, unit, side, 24), row.left + 18, row.centery)
    width = pen.text(str(army.cost(unit)), row.right - 7, row.top + 3, 12.5, bold=True, align="right")
    pen.text(unit.name, row.left + 36, row.top + 3, 12.5, most=row.width - 48 - width)
    button, seats = cut_button(row, unit), army.types[unit.models[0].type].capacity
    apart = unit.rides is not None and army.unit(unit.rides).team != unit.team
    facts = (
        army.faction_of(unit) * (army.faction_of(unit) != army.faction),
        trn("{n} seat", "{n} seats", seats) if seats else model_count(unit.size),
        (tr("apart from {rides}", rides=unit.rides) if apart else tr("with {rides}", rides=unit.rides))
        if unit.rides
        else unit.detachment,
    )
    about, room = " · ".join(filter(None, facts)), row.width - 40 - (46 if button else 0)
    pen.text(about, row.left + 36, row.top + 21, 10.5, GOLD if apart else MUTED, most=room)
    if button:
        pen.box(button, EDGE, 8)
        pen.across(tr("Join") if unit.part_of else tr("Split"), button.inflate(-4, 0), 1, 10.5)


def unit_count(count: int) -> str:
    return trn("{n} unit", "{n} units", count)


def point_count(count: int) -> str:
    return trn("{n} point", "{n} points", count)
