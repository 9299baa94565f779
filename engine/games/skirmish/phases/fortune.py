"""The weather and random events."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core.game import Flow
from engine.core.terms import rule_key
from engine.games.skirmish.charm import Charm
from engine.games.skirmish.effects import heal, hit
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import (
    ModelCharmed,
    ModelFlagged,
    RandomEventCame,
    RandomEventStruck,
    SpoilsEarned,
    WeatherCame,
)
from engine.games.skirmish.magic_events import SightRolled
from engine.games.skirmish.moments import now_in
from engine.games.skirmish.spells import InPlay, RandomEvent
from engine.games.skirmish.state import Model, Skirmish
from engine.games.skirmish.workings import work


def opening_weather(game: Skirmish) -> Flow:
    if game.state.scenario.sky.weather == "before_deployment":
        _roll_weather(game)
    yield from ()


def _roll_weather(game: Skirmish) -> None:
    chart = game.state.charts.weather
    game.emit(WeatherCame(chart.row(game.roll("weather", chart.dice).total)))


def roll_for_sight(game: Skirmish) -> None:
    if (sky := game.state.weather) and sky.sight_dice:
        game.emit(SightRolled(game.roll("sight", sky.sight_dice).total))


def event_roll(game: Skirmish) -> Flow:
    """Rolled for as long as the game's one event, or its weather, may still come."""
    state, chart, sky = game.state, game.state.charts.event_roll, game.state.scenario.sky.weather
    event_due = chart.enabled and bool(state.charts.events) and state.random_event is None
    weather_due = sky == "on_event_roll" and state.weather is None
    if chart.changeable:
        weather_due = sky != "clear" and state.random_event is None
    if not (event_due or weather_due):
        return
    total, before = game.roll("event", chart.dice, state.side).total, state.weather
    if event_due and total == chart.event_on:
        game.emit(RandomEventCame(key := _which_event(game)))
        if chart.loot:
            game.emit(SpoilsEarned(state.side, "loot", chart.loot))
        yield from _befall(game, key)
    elif weather_due and total == chart.weather_on:
        _roll_weather(game)
    if state.weather is not before:
        roll_for_sight(game)


def _which_event(game: Skirmish) -> str:
    """By a D66, where the events have rolls. Any that the roll does not find is drawn by lot."""
    events = game.state.charts.events
    if any(event.rolls for event in events.values()):
        tens, units = game.roll("which_event", "2D6", game.state.side).dice
        if found := [key for key, event in events.items() if 10 * tens + units in event.rolls]:
            return found[0]
    return game.draw(list(events), 1)[0]


def _befall(game: Skirmish, key: str) -> Flow:
    state, event = game.state, game.state.charts.events[key]
    if event.effect:
        _happen(game, event)
        return
    victims = yield from event.victim.models(replace(now_in(game, state.side), rule=rule_key(event.name)))
    yield from work(
        game, InPlay(0, key, state.side), _named(game, [state.models[each.id] for each in victims])
    )


def _named(game: Skirmish, victims: list[Model]) -> list[Model]:
    if victims:
        game.emit(RandomEventStruck(tuple(model.id for model in victims)))
    return victims


def _struck(game: Skirmish, event: RandomEvent) -> list[Model]:
    state = game.state
    if event.strikes == "one":
        return game.draw([model for model in state.on_table(state.side) if model.standing], 1)
    if event.strikes == "near":
        pieces = [feature.area for feature in state.board.features if feature.piece.kind in event.kinds]
        return [m for m in state.on_table() if any(area.within(m.shape, event.within) for area in pieces)]
    return state.on_table()


def _happen(game: Skirmish, event: RandomEvent) -> None:
    for model in _named(game, _struck(game, event)):
        if event.effect == "hits":
            hit(game, model, event, "event")
        elif event.effect == "heal":
            heal(game, model, event.wounds)
        elif event.effect == "curse":
            game.emit(ModelCharmed(model.id, Charm(event.name, game.state.side, event.changes)))
        else:
            game.emit(ModelFlagged(model.id, "idle", "event"))
    check_endings(game)
