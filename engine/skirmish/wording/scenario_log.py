"""The lines of the log for what scenario parts, the weather and random events bring."""

from __future__ import annotations

from engine.core.decisions import SECRET, inches
from engine.core.events import Event
from engine.core.state import opponent
from engine.core.words import Line, counted, listed
from engine.skirmish.events import RandomEventCame, SpoilsEarned, TemplateLaid, WeatherCame
from engine.skirmish.scenario import events as e
from engine.skirmish.state import Battle
from engine.skirmish.wording.cards import card_name
from engine.skirmish.wording.magic import event_text, weather_text

_GAINS = {"dealt": "starts with a token", "picked_up": "picks up a token", "found": "has the treasure"}


def spoils_text(kind: str, amount: int, dice: str | None) -> str:
    figure = str(amount) if dice is None else dice if amount == 1 else f"{amount} × {dice}"
    return f"+{figure} {'loot' if kind == 'loot' else 'on the exploration roll'}"


def scenario_line(state: Battle, event: Event) -> Line | None:
    return _of_the_table(state, event) or _of_tokens(state, event) or _of_tasks(state, event)


def _of_the_table(state: Battle, event: Event) -> Line | None:
    match event:
        case e.DarknessMarked():
            return Line(f"The miss marker goes on the table's edge, {inches(event.radius)} from the centre.")
        case e.DarknessClosed():
            return Line(f"The darkness closes to {inches(event.radius)} from the centre.", None, "news")
        case TemplateLaid(cause="meteor"):
            return Line("Meteors strike the centre.", None, "news")
        case WeatherCame():
            weather = state.charts.weather.rows[event.row]
            return Line(f"Weather: {weather.name}, {weather_text(weather)}.", None, "news")
        case RandomEventCame():
            happening = state.charts.events[event.event]
            return Line(
                " ".join(filter(None, [f"{happening.name}!", happening.story, event_text(happening)])),
                None,
                "news",
            )
        case e.MarkersDealt():
            return Line("Each tower gets a marker, face down.")
        case e.MarkerTurned(model=str(searcher)):
            model, found = (
                state.models[searcher],
                "a hit" if event.marker == "hit" else "a miss, so no treasure is here",
            )
            return Line(f"{model.name} turns the tower's marker: {found}.", model.side, "news")
        case SpoilsEarned():
            return Line(
                f"{event.side.title()}: {spoils_text(event.kind, event.amount, event.dice)}",
                event.side,
                "detail",
            )
    return None


def _of_tokens(state: Battle, event: Event) -> Line | None:
    match event:
        case e.TokenPlaced():
            return Line(f"{event.side.title()} places a token.", event.side)
        case e.TokenLost():
            return Line("A token is lost in the darkness.")
        case e.TokenGained():
            text = _GAINS[event.how]
        case e.TokenDropped():
            text = "drops a token"
        case e.TokenDeposited():
            text = "deposits a token"
        case _:
            return None
    model = state.models[event.model]
    return Line(f"{model.name} {text}.", model.side, "news" if state.round else "plain")


def _of_tasks(state: Battle, event: Event) -> Line | None:
    match event:
        case e.TasksDrawn() | e.HandKept():
            verb = "keeps" if isinstance(event, e.HandKept) else "draws"
            names = listed(card_name(state, card) for card in event.cards) or "no task"
            cards = counted(len(event.cards), "secret task") if SECRET in event.cards else names
            return Line(f"{event.side.title()} {verb} {cards}.", event.side)
        case e.TaskPassed():
            return Line(
                f"{event.side.title()} passes {card_name(state, event.card)} to "
                f"{opponent(event.side).title()}.",
                event.side,
            )
        case e.TaskRevealed() if holder := state.tasks[event.slot].holder:
            return Line(f"{holder.title()} shows a secret task: {card_name(state, event.card)}.", holder)
        case e.TaskCompleted():
            return Line(
                f"{event.side.title()} completes the task {card_name(state, event.card)}.", event.side, "news"
            )
    return None
