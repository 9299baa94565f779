"""The log's lines for draws, passes, shared phases, and a game's first turn and its length."""

from __future__ import annotations

from engine.core.events import Event
from engine.core.lines import Line
from engine.core.terms import side_name
from engine.games.operations import turn_events as t
from engine.games.operations.order_cards import STAGE_NAMES
from engine.text.language import tr


def turn_line(event: Event) -> Line | None:
    match event:
        case t.SideDrawn() if event.bag:
            text = tr(
                "{side}'s token is drawn from the bag, which held {red} red and {blue} blue.",
                side=side_name(event.side),
                red=event.bag.get("red", 0),
                blue=event.bag.get("blue", 0),
            )
            return Line(text, event.side, "news")
        case t.SideDrawn():
            return Line(tr("{side} wins the roll, and plays.", side=side_name(event.side)), event.side)
        case t.CardPassed():
            return Line(tr("{side} passes.", side=side_name(event.side)), event.side, "news")
        case t.StageBegan():
            return Line(tr("Shared phase: {phase}", phase=STAGE_NAMES[event.stage]), None, "heading")
        case t.FirstTurnSeized():
            return Line(tr("{side} seizes the first turn.", side=side_name(event.side)), event.side, "news")
        case t.TurnAdded():
            return Line(tr("The game goes on to turn {turn}.", turn=event.turn), None, "news")
    return None
