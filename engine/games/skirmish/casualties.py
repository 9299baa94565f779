"""Taking a model off the table, and what it leaves behind."""

from __future__ import annotations

from engine.games.skirmish.contact import free_spot
from engine.games.skirmish.events import (
    ModelPlaced,
    ModelRemoved,
)
from engine.games.skirmish.moments import befalls
from engine.games.skirmish.sight import reveal_after_move
from engine.games.skirmish.state import Model, Skirmish
from engine.games.skirmish.table_events import ModelLetGo, TokenDropped, TokenLost
from engine.geometry.shapes import EPS, Point, more_than


def take_out(game: Skirmish, model: str, cause: str, by: str | None = None) -> None:
    """Put a model out of action. What it carries falls where it stood."""
    game.emit(ModelRemoved(model, cause, by))
    drop_tokens(game, fallen := game.state.models[model])
    befalls(game, "fell", model, by, dropped=bool(fallen.tokens))


def drop_tokens(game: Skirmish, model: Model) -> None:
    """A model that was being led is put back on the table beside it."""
    state = game.state
    for token in model.tokens:
        if (led := state.models.get(token)) is None:
            game.emit(TokenDropped(token, model.id, *model.position))
            continue
        game.emit(ModelLetGo(led.id))
        if spot := free_spot(state, led, model.position):
            place(game, led, spot)
        else:
            game.emit(ModelRemoved(led.id, state.scenario.closing_rule or "event"))
    lose_tokens_beyond_the_boundary(game)


def place(game: Skirmish, model: Model, at: Point, facing: float = 0.0) -> None:
    fighter = model.fighter
    game.emit(ModelPlaced(model.id, model.side, *at, fighter.base.width_mm, fighter.is_bearer, facing))
    if game.state.round:
        reveal_after_move(game, game.state.models[model.id])


def lose_tokens_beyond_the_boundary(game: Skirmish) -> None:
    if light := game.state.lit:
        for token in game.state.tokens.values():
            if token.at and (light.radius <= EPS or more_than(light.distance(*token.at), 0.0)):
                game.emit(TokenLost(token.id))
