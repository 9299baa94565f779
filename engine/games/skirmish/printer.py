"""A skirmish on paper."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reportlab.lib.colors import white
from reportlab.platypus import Flowable

from engine.core.events import Event
from engine.core.lines import Line
from engine.core.state import SIDES, Side
from engine.core.terms import rule_name, side_name
from engine.core.terrain import Piece
from engine.games.skirmish import events
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.wording.cards import card_text
from engine.games.skirmish.wording.terms import SCORE_LINES
from engine.games.skirmish.words.boundary import closing_of
from engine.geometry.shapes import Point
from engine.paper.cards import Card
from engine.paper.maps import Map, position_text, size_text
from engine.paper.markings import paint_markings
from engine.paper.pages import ACCENT, INK, SIDE_INKS, grid
from engine.paper.printer import GOLD, ROOMY, Battlefield, Printer, Zone
from engine.rules.readings import markings
from engine.rules.sketch import sketch
from engine.text.language import figure, tr
from engine.text.words import sentence_case

_MOST_ROUNDS, _OPEN_ENDED, _MOST_COLUMNS = 20, 10, 3


class SkirmishPrinter(Printer):
    trail = 0.45

    def battlefield(self, setup: Setup) -> Battlefield:
        scenario, wall, rows = setup.scenario, setup.scenario.wall, []
        zones = [Zone(zone.spoken(), zone.area.outline, ACCENT) for zone in scenario.zones_by_name.values()]
        if scenario.zones.kind == "roles":
            rules = scenario.zones.attacker, scenario.zones.defender
            zones = [z._replace(where=sentence_case(r.spoken())) for z, r in zip(zones, rules, strict=True)]
        # A wall's stretches overshoot its ends, so it is listed by those.
        listed = [piece for piece in setup.pieces if not wall or piece not in wall.pieces()]
        ticks = [*(scenario.towers.at if scenario.towers else ()), *([wall.gate] if wall else [])]
        if wall:
            ends = tr("From {start} to {end}", start=position_text(wall.start), end=position_text(wall.end))
            gap, tower = tr("{gate_width:g}″ wide", gate_width=wall.gate_width), figure(wall.tower_size)
            rows += [
                ["", tr("Wall"), ends, tr("{thickness:g}″ thick", thickness=wall.thickness)],
                ["", tr("Gate"), position_text(wall.gate), gap],
                ["", tr("Towers"), tr("One on each side of the gate"), f"{tower}″ × {tower}″"],
            ]
        for first in range(0, len(scenario.terrain.loose), 20):
            pieces = "; ".join(map(_loose, scenario.terrain.loose[first : first + 20]))
            rows.append(["", "" if first else tr("For the sides to place"), pieces, ""])
        return Battlefield(zones, listed, ticks, rows)

    def paint_rules(self, map_: Map, scenario: Scenario) -> None:
        (x, y), line = scenario.centre, 9 / map_.scale
        if closing := closing_of(scenario):
            first, least = closing.boundary.radius or min(x, y), closing.effect.least
            map_.disc((x, y), first, None, INK, dashed=True)
            map_.label(
                tr("{rule} closes in", rule=rule_name(closing.rule.name)),
                (x, y + first - line),
                7,
                inside=True,
            )
            if 0 < least < first:
                map_.disc((x, y), least, None, INK, dashed=True)
                map_.label(
                    tr("It stops at {min_radius:g}″", min_radius=least), (x, y + least + line), 7, inside=True
                )
        zones = dict(zip(SIDES, (zone.area for zone in scenario.zones_by_name.values()), strict=False))
        paint_markings(
            map_, markings(scenario.book, sketch(scenario.book, scenario.size, scenario.pieces, zones))
        )
        if not (wall := scenario.wall):
            return
        along = 0.22 * min(scenario.size)
        if scenario.zones.kind == "wall" and scenario.zones.distance * map_.scale > 20:
            for way in (1, -1):
                map_.dimension(
                    wall.point(way * along, 0), wall.point(way * along, way * scenario.zones.distance)
                )
        callout = wall.point(0, wall.tower_size / 2 + 3 * line)
        map_.line([wall.gate, callout], INK, 0.5)
        map_.label(
            tr("Gate, {gate_width:g}″", gate_width=wall.gate_width), callout, 7.5, bold=True, inside=True
        )

    def points(self, scenario: Scenario) -> Iterator[tuple[str, str]]:
        for key, name in SCORE_LINES.items():
            line = getattr(scenario.score, key)
            each, most, share = min(line.each, line.most), line.most, f"{scenario.score.casualty_share:.0%}"
            worth = {
                "objective": tr("{each} for winning", each=each),
                "casualties": tr(
                    "{each} for each whole {share} of the enemy, up to {most}",
                    each=each,
                    share=share,
                    most=most,
                ),
            }
            if each:
                yield tr(name), worth.get(key, tr("{each} for each, up to {most}", each=each, most=most))

        for line in scenario.book.score_lines:
            yield rule_name(line), tr("as its rule says")

    def track(self, scenario: Scenario) -> Iterator[Flowable]:
        columns = [tr("Round"), tr("Red's losses"), tr("Blue's losses")]
        rules = [rule for rule in scenario.book.rules_at.get("round_start", ()) if not rule.each][
            :_MOST_COLUMNS
        ]
        columns += [rule_name(rule.name) for rule in rules]
        track = []
        for round_ in range(1, min(scenario.time.round_cap or _OPEN_ENDED, _MOST_ROUNDS) + 1):
            rolls = (
                "–" if not r.when.is_open_in(round_) else r.roll.short(round_) if r.roll else ""
                for r in rules
            )
            track.append([str(round_), "", "", *rolls, ""])
        yield grid(
            [[*columns, tr("Notes")], *track],
            (10, *[15] * (len(columns) - 1), 40),
            ROOMY if len(track) <= 12 else 4,
        )

    def cards(self, setup: Setup) -> Iterator[Card]:
        """One deck for a shared pool, and otherwise one for each side."""
        if (rule := setup.scenario.tasks) is None:
            return
        for side in (None,) if rule.pool else SIDES:
            for key in rule.deck or setup.charts.tasks:
                card = setup.charts.tasks[key]
                kind = tr("Task · {side}", side=side_name(side)) if side else tr("Task")
                reward = tr("Experience: {experience}", experience=card.experience) if card.experience else ""
                yield Card(kind, side, card.spoken(), [card_text(card)], reward)

    def muster(self, state: Battle, side: Side) -> list[str]:
        """A fighter goes by its number on the maps."""
        return [f"{_number(model)}\xa0{model.spoken()}" for model in state.warband(side)]

    def round_title(self, number: int) -> str:
        return tr("Round {number}", number=number)

    def is_notable(self, state: Battle, event: Event) -> bool:
        if state.round:
            return isinstance(event, events.ChargeDeclared | events.SpellCast)
        return not isinstance(event, events.ModelPlaced | events.TerrainPlaced)

    def retold(self, state: Battle, event: Event, line: Line) -> Line:
        if not (isinstance(event, events.ModelRemoved) and event.by):
            return line
        victim, victor = state.models[event.model], state.models[event.by]
        return line._replace(
            text=tr("{victim} is put out of action by {victor}.", victim=victim, victor=victor)
        )

    def zones(self, state: Battle) -> dict[Side, Sequence[Point]]:
        return {side: area.outline for side, area in state.known_zones().items()}

    def paint_ground(self, map_: Map, state: Battle) -> None:
        if state.lit:
            map_.shade_beyond(state.lit.centre, state.lit.radius)

    def paint_markers(self, map_: Map, state: Battle) -> None:
        paint_markings(map_, markings(state.scenario.book, seen(state)))
        for token in state.tokens.values():
            if token.at:
                map_.disc(token.at, 0.4, GOLD, INK)
            elif token.bearer and not token.deposited and (bearer := state.models[token.bearer]).on_table:
                map_.disc((bearer.shape.x + 0.5, bearer.shape.y + 0.5), 0.22, GOLD, INK)

    def paint_labels(self, map_: Map, state: Battle) -> None:
        for model in state.on_table():
            ink, size = white if model.side == "red" else SIDE_INKS[model.side], min(6.0, 0.62 * map_.scale)
            map_.label(_number(model), model.position, size, ink, bold=True, plate=False)


def _number(model: Model) -> str:
    return model.id.rpartition("-")[2]


def _loose(piece: Piece) -> str:
    return f"{piece.spoken()} ({size_text(piece)})"
