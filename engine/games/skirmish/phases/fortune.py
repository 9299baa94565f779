"""The weather and random events."""

from __future__ import annotations

from engine.core.game import Flow
from engine.games.skirmish.effects import heal, hit
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import ModelCharmed, ModelFlagged, RandomEventCame, WeatherCame
from engine.games.skirmish.spells import Charm, RandomEvent
from engine.games.skirmish.state import Model, Skirmish


def opening_weather(game: Skirmish) -> Flow:
    if game.state.scenario.sky.weather == "before_deployment":
        _roll_weather(game)
    yield from ()


def _roll_weather(game: Skirmish) -> None:
    chart = game.state.charts.weather
    game.emit(WeatherCame(chart.row(game.roll("weather", chart.dice).total)))


def event_roll(game: Skirmish) -> None:
    """Rolled for as long as the game's one event, or its weather, may still come."""
    state, chart = game.state, game.state.charts.event_roll
    event_due = chart.enabled and bool(state.charts.events) and state.random_event is None
    weather_due = state.scenario.sky.weather == "on_event_roll" and state.weather is None
    if not (event_due or weather_due):
        return
    total = game.roll("event", chart.dice, state.side).total
    if event_due and total == chart.event_on:
        (key,) = game.draw(list(state.charts.events), 1)
        game.emit(RandomEventCame(key))
        _happen(game, state.charts.events[key])
    elif weather_due and total == chart.weather_on:
        _roll_weather(game)


def _struck(game: Skirmish, event: RandomEvent) -> list[Model]:
    state = game.state
    if event.strikes == "one":
        return game.draw([model for model in state.on_table(state.side) if model.standing], 1)
    if event.strikes == "near":
        pieces = [feature.area for feature in state.board.features if feature.piece.kind in event.kinds]
        return [m for m in state.on_table() if any(area.within(m.shape, event.within) for area in pieces)]
    return state.on_table()


def _happen(game: Skirmish, event: RandomEvent) -> None:
    for model in _struck(game, event):
        if event.effect == "hits":
            hit(game, model, event, "event")
        elif event.effect == "heal":
            heal(game, model, event.wounds)
        elif event.effect == "curse":
            game.emit(ModelCharmed(model.id, Charm(event.name, game.state.side, event.changes)))
        else:
            game.emit(ModelFlagged(model.id, "idle", "event"))
    check_endings(game)
