"""The lines of the log for what a scenario's rules, the weather and random events bring."""

from __future__ import annotations

from typing import Literal

from engine.core.decisions import SECRET, inches
from engine.core.events import Event
from engine.core.lines import Line
from engine.core.state import Side, opponent
from engine.core.terms import ground_name, notation, rule_name, side_name, term
from engine.core.threats import few
from engine.games.skirmish import table_events as e
from engine.games.skirmish.events import (
    RandomEventCame,
    RandomEventStruck,
    SpoilsEarned,
    TemplateLaid,
    TerrainChanged,
    WeatherCame,
)
from engine.games.skirmish.names import CAUSES
from engine.games.skirmish.old_names import BoundaryClosed, BoundaryMarked
from engine.games.skirmish.state import Battle
from engine.games.skirmish.wording.cards import card_name
from engine.games.skirmish.wording.magic import weather_text
from engine.games.skirmish.wording.workings import event_text
from engine.rules.ledger import RuleEvent
from engine.text.language import later, named, tr, trn
from engine.text.words import listed, sentence_case

_GAINS = {
    "dealt": later("{model} starts with a token."),
    "picked_up": later("{model} picks up a token."),
    "found": later("{model} has the treasure."),
}


Weight = Literal["heading", "news", "plain", "detail"]


def side_line(text: str, side: Side, weight: Weight = "plain", **values: object) -> Line:
    """A line in a side's colour, with its name for `{side}`."""
    return Line(tr(text, side=side_name(side), **values), side, weight)


def spoils_text(kind: str, amount: int, dice: str | None) -> str:
    bonus = notation(amount if dice is None else dice if amount == 1 else f"{amount} × {dice}")
    if kind == "crowns":
        return tr("+{bonus} crowns", bonus=bonus)
    return (
        tr("+{bonus} loot", bonus=bonus)
        if kind == "loot"
        else tr("+{bonus} on the exploration roll", bonus=bonus)
    )


def scenario_line(state: Battle, event: Event) -> Line | None:
    return _of_the_table(state, event) or _of_tokens(state, event) or _of_tasks(state, event)


def _of_the_table(state: Battle, event: Event) -> Line | None:
    match event:
        case BoundaryMarked():
            far = inches(event.radius)
            return Line(tr("The boundary is marked, {radius} from the centre.", radius=far))
        case BoundaryClosed():
            news = tr(
                "{rule} closes to {radius} from the centre.",
                rule=rule_name(state.scenario.closing_rule),
                radius=inches(event.radius),
            )
        case TemplateLaid() if event.cause != "magic":
            news = tr(
                "{cause}: a {across} template strikes.",
                cause=sentence_case(term(CAUSES, event.cause))
                if event.cause in CAUSES
                else rule_name(event.cause),
                across=inches(event.across),
            )
        case RuleEvent():
            return event.line(state)
        case TerrainChanged():
            piece = state.board.features[event.number].piece
            news = tr("{piece} becomes: {kind}.", piece=piece, kind=ground_name(event.piece.kind))
        case WeatherCame():
            weather = state.charts.weather.rows[event.row]
            news = tr("Weather: {weather}, {effects}.", weather=weather, effects=weather_text(weather))
        case RandomEventCame():
            came = state.charts.events[event.event]
            news = " ".join(
                filter(
                    None, [f"{came.spoken()}!", named("event", came.story), event_text(state.charts, came)]
                )
            )
        case RandomEventStruck():
            came = state.charts.events[str(state.random_event)]
            if not came.effect and came.victim.is_anyone:
                return None
            victims = few(state.models[model].spoken() for model in event.models)
            news = tr("{event} befalls {models}.", event=came, models=victims)
        case e.MarkersDealt():
            return Line(tr("Each spot to search gets a marker, face down."))
        case e.MarkerTurned(model=str(searcher)):
            model = state.models[searcher]
            text = (
                tr("{model} turns the marker: a hit.", model=model)
                if event.marker == "hit"
                else tr("{model} turns the marker: a miss, so no treasure is here.", model=model)
            )
            return Line(text, model.side, "news")
        case SpoilsEarned():
            earned = spoils_text(event.kind, event.amount, event.dice)
            return Line(f"{side_name(event.side)}: {earned}", event.side, "detail")
        case _:
            return None
    return Line(news, None, "news")


def _of_tokens(state: Battle, event: Event) -> Line | None:
    match event:
        case e.TokenPlaced(side="neutral"):
            return Line(tr("A token is put down."), None, "detail")
        case e.TokenPlaced():
            return Line(tr("{side} places a token.", side=side_name(event.side)), event.side)
        case e.TokenLost():
            return Line(tr("A token is lost."))
        case e.TokenGained() | e.TokenDeposited() if event.token in state.models:
            model, led = state.models[event.model], state.models[event.token]
            text = (
                later("{model} takes {led} along.")
                if isinstance(event, e.TokenGained)
                else later("{model} hands {led} in.")
            )
            return Line(tr(text, model=model, led=led), model.side, "news")
        case e.ModelLetGo():
            return Line(tr("{model} is let go.", model=state.models[event.model]), None, "news")
        case e.TokenGained():
            text = _GAINS[event.how]
        case e.TokenDropped():
            text = later("{model} drops a token.")
        case e.TokenDeposited():
            text = later("{model} deposits a token.")
        case _:
            return None
    model = state.models[event.model]
    return Line(tr(text, model=model), model.side, "news" if state.round else "plain")


def _of_tasks(state: Battle, event: Event) -> Line | None:
    match event:
        case e.TasksDrawn() | e.HandKept():
            cards = listed(card_name(state, card) for card in event.cards) or tr("no task")
            if SECRET in event.cards:
                cards = trn("{n} secret task", "{n} secret tasks", len(event.cards))
            if isinstance(event, e.HandKept):
                return side_line(later("{side} keeps {cards}."), event.side, cards=cards)
            return side_line(later("{side} draws {cards}."), event.side, cards=cards)
        case e.TaskPassed():
            card, enemy = card_name(state, event.card), side_name(opponent(event.side))
            return side_line(later("{side} passes {card} to {enemy}."), event.side, card=card, enemy=enemy)
        case e.TaskRevealed() if holder := state.tasks[event.slot].holder:
            card, name = card_name(state, event.card), side_name(holder)
            return Line(tr("{holder} shows a secret task: {card}.", holder=name, card=card), holder)
        case e.TaskCompleted():
            card = card_name(state, event.card)
            return side_line(later("{side} completes the task {card}."), event.side, "news", card=card)
    return None
