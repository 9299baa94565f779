"""Team Operations on paper."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.core.events import Event, PhaseBegan
from engine.core.lines import Line
from engine.core.players import player_name, side_of
from engine.core.state import SIDES, Side
from engine.core.terms import side_name
from engine.games.operations import events
from engine.games.operations.eyes import total
from engine.games.operations.game import OperationsRules
from engine.games.operations.objectives import flags_of, markings_of
from engine.games.operations.playable import longest_game
from engine.games.operations.rules import Operation
from engine.games.operations.setup import Setup
from engine.games.operations.state import Battle
from engine.games.operations.steps import Phase
from engine.games.operations.units import Model
from engine.games.operations.wording.orders import order_text
from engine.games.operations.wording.terms import (
    line_name,
    scoring_rules,
    team_number,
)
from engine.games.operations.words.markers import Value
from engine.geometry.shapes import Point
from engine.paper.cards import Card
from engine.paper.maps import Map, pale
from engine.paper.markings import paint_markings
from engine.paper.pages import INK, SIDE_INKS
from engine.paper.printer import GOLD, Battlefield, Printer, Zone
from engine.rules.readings import markings
from engine.rules.sketch import sketch
from engine.rules.words.keeping_count import Score
from engine.text.language import tr
from engine.text.words import sentence_case

_BETWEEN_CARDS = (Phase.TURN, Phase.ORDERS, Phase.CARD, Phase.ARMY)


class OperationsPrinter(Printer):
    trail = 0.22

    def battlefield(self, setup: Setup) -> Battlefield:
        outlines = self.zones(OperationsRules(setup).empty_table())
        zones = [Zone(side_name(side), outline, SIDE_INKS[side]) for side, outline in outlines.items()]
        return Battlefield(zones, setup.pieces, [], [])

    def paint_rules(self, map_: Map, scenario: Operation) -> None:
        width, depth = map_.size
        zones = {side: scenario.mission.map_on((width, depth)).zone(side) for side in SIDES}
        pieces = scenario.table.pieces((width, depth))
        paint_markings(map_, markings(scenario.book, sketch(scenario.book, (width, depth), pieces, zones)))

    def points(self, scenario: Operation) -> Iterator[tuple[str, str]]:
        """What is scored as each turn ends has a row for each turn. Two ways to one line share a row."""
        return iter(dict.fromkeys(self._rows(scenario)))

    def _rows(self, scenario: Operation) -> Iterator[tuple[str, str]]:
        for rule in scoring_rules(scenario):
            for score in (word for word in rule.walk() if isinstance(word, Score) and word.points):
                name, each = line_name(score.key(rule.key)), rule.each_place or rule.each or score.per
                worth = tr("{points} each", points=score.points) if each else str(score.points)
                if isinstance(score.per, Value) and score.points == 1:
                    worth = sentence_case(score.per.spoken())
                if rule.when.at not in ("round_end", "turn_end"):
                    yield name, worth
                    continue
                turns = filter(rule.when.is_open_in, range(1, longest_game(scenario) + 1))
                yield from ((tr("{line}, turn {turn}", line=name, turn=turn), worth) for turn in turns)

    def cards(self, setup: Setup) -> Iterator[Card]:
        state, scenario = OperationsRules(setup).empty_table(), setup.scenario
        if not state.by_teams:
            return
        for player, army in setup.forces.items():
            side, name = side_of(player), player_name(player)
            for team in (team for team in state.teams.values() if team.player == player):
                units = Counter((state.units[unit].name, state.units[unit].size) for unit in team.units)
                lines = [f"{unit} ({size})" if size > 1 else unit for unit, size in units.elements()]
                title = tr("Team {number}", number=team_number(state, team.id))
                yield Card(
                    tr("Team card · {name}", name=name),
                    side,
                    title,
                    lines,
                    tr("Points: {points}", points=team.points),
                    army.name,
                )
            for order in scenario.orders_in_play:
                late = tr("Once a game, from turn {turn}.", turn=order.from_turn)
                yield Card(
                    tr("Order · {name}", name=name),
                    side,
                    order.spoken(),
                    [order_text(order, scenario.edition)],
                    late if order.from_turn > 1 else tr("Once a game."),
                )
            if scenario.orders_in_play:
                bluff = tr("Lay this face down when you give no order, so that the enemy cannot tell.")
                yield Card(tr("Order · {name}", name=name), side, tr("No order"), [bluff])

    def muster(self, state: Battle, side: Side) -> list[str]:
        return [
            f"{u.name} ({u.size})" if u.size > 1 else u.name for u in state.units.values() if u.side == side
        ]

    def round_title(self, number: int) -> str:
        return tr("Turn {number}", number=number)

    def is_notable(self, state: Battle, event: Event) -> bool:
        if not state.round:
            return not isinstance(event, events.ModelPlaced)
        charge = isinstance(event, events.UnitMoved) and event.kind == "charge"
        return charge or isinstance(event, events.OrderLaid)

    def heading_before(self, state: Battle, event: Event) -> Line | None:
        """Fights and scoring follow the last card, and are not that team's doing."""
        begun = isinstance(event, PhaseBegan) and event.round > 0 and event.phase not in _BETWEEN_CARDS
        return Line(tr("The end of the turn"), None, "heading") if begun and not state.acting else None

    def stands_alone(self, event: Event) -> bool:
        return isinstance(event, events.OrderRevealed)  # it comes before the card that it binds

    def tally(self, state: Battle) -> list[str]:
        return [tr("Points so far"), *(str(total(state, side)) for side in SIDES)]

    def losses(self, state: Battle, fallen: list[Model]) -> list[Line]:
        lost = ((state.units[unit], count) for unit, count in Counter(m.unit for m in fallen).items())
        lines = [Line(f"{unit.name}: {count}", unit.side) for unit, count in lost]
        return lines and [Line(tr("Models lost"), None, "heading"), *lines]

    def zones(self, state: Battle) -> dict[Side, Sequence[Point]]:
        return {side: state.zone(side).outline for side in SIDES}

    def paint_markers(self, map_: Map, state: Battle) -> None:
        paint_markings(map_, markings_of(state))
        for flag in flags_of(state):
            map_.disc(flag.point, flag.aim.within, pale(GOLD, 0.15), GOLD, dashed=True)

    def paint_labels(self, map_: Map, state: Battle) -> None:
        for flag in flags_of(state):
            map_.disc(flag.point, 5 / map_.scale, GOLD, INK)
            map_.label(str(flag.number), flag.point, 6.5, bold=True, plate=False)
            if flag.value:
                below = flag.point[0], flag.point[1] - 12 / map_.scale
                map_.label(tr("Worth {value}.", value=flag.value), below, 6.5)
