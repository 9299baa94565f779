"""Spells and events that go on: what they are played for, and how they end."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.game import Flow
from engine.core.terms import rule_key
from engine.games.skirmish.events import CharmEnded, WeatherCame
from engine.games.skirmish.magic_events import WentOutOfPlay
from engine.games.skirmish.moments import now_in
from engine.games.skirmish.spells import InPlay
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.rules.now import Now
from engine.rules.word import Effect
from engine.rules.words.places import discs


def moment_of(game: Skirmish, each: InPlay, models: Sequence[Model]) -> Now:
    """Its models are “this model”, its caster the “other”, and its area “here”."""
    state = game.state
    return replace(
        now_in(game, each.side),
        rule=rule_key(state.working(each).name),
        models=tuple(models),
        other=state.models[each.caster] if each.caster else None,
        spot=next(iter(discs(*each.discs)), None),
        caster=each.caster or "",
        since=each.since,
    )


def play_all(effects: Sequence[Effect], now: Now) -> Flow:
    for effect in effects:
        yield from effect.play(now)


def play_moved(game: Skirmish, model: str) -> None:
    state = game.state
    for each in state.in_play:
        if model in each.models and state.models[model].on_table:
            for _ in play_all(state.working(each).moved, moment_of(game, each, [state.models[model]])):
                raise AssertionError("a question in the middle of a move")


def end(game: Skirmish, each: InPlay) -> None:
    """With the charms that it laid, but for those that a namesake in play also laid."""
    state, name = game.state, rule_key(game.state.working(each).name)[:70]
    game.emit(WentOutOfPlay(each.number))
    kept = {model for other in state.in_play if other.key == each.key for model in other.models}
    for model in state.models.values():
        for charm in () if model.id in kept else model.charms:
            if charm.terms and charm.terms.until == "passed" and charm.name.partition("#")[0] == name:
                game.emit(CharmEnded(model.id, charm.name))
    if each.weather is not None:
        game.emit(WeatherCame(each.weather))


def lapse(game: Skirmish) -> None:
    """A spell ends when its caster is gone, or all that it was cast on."""
    state = game.state
    for each in state.in_play:
        is_idle = not each.discs and not any(state.models[model].on_table for model in each.models)
        if each.caster and (is_idle or not state.models[each.caster].on_table):
            end(game, each)


def is_cursed(state: Battle, model: Model, but_by: tuple[str, str] | None = None) -> bool:
    """`but_by` is a spell and its caster, whose new casting would replace the old."""
    return any(
        each.caster and model.id in each.models and state.charts.spells[each.key].curse
        for each in state.in_play
        if (each.key, each.caster) != but_by
    )
