"""Stepping through a portal, in the remaining moves."""

from __future__ import annotations

from engine.core.decisions import Refusal, refuse
from engine.games.skirmish.actions import EnterPortal
from engine.games.skirmish.casualties import place
from engine.games.skirmish.charms import check_barred
from engine.games.skirmish.contact import engaged_with, free_spot
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import ModelFlagged
from engine.games.skirmish.phases.common import check_able
from engine.games.skirmish.sight import reveal_after_move
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.travel import after_a_move
from engine.geometry.shapes import Point, disc, within


def far_end(state: Battle, model: Model) -> Point | None:
    """Of a portal that the model touches."""
    for each in state.in_play:
        if state.working(each).spreads == "portal":
            for near, far in (each.discs, each.discs[::-1]):
                if within(disc(*near), model.shape, 0.0):
                    return far[0], far[1]
    return None


def check_portal(state: Battle, model: Model) -> Refusal | None:
    if not (end := far_end(state, model)):
        return refuse("magic", "{model} touches no portal.", model=model)
    if model.flags & {"ported", "ran", "charged", "failed_charge", "regrouped"} or engaged_with(state, model):
        return refuse(
            "magic", "A portal is entered once a turn, by a free model that has done no more than walk."
        )
    if (state.lit and not within(state.lit, disc(*end, 0.0), 0.0)) or not free_spot(state, model, end):
        return refuse("magic", "Nobody can stand at the portal's other end.")
    return check_able(model) or check_barred(model, "move")


def has_portals(state: Battle) -> bool:
    return any(state.working(each).spreads == "portal" for each in state.in_play)


def portal_steps(state: Battle) -> list[EnterPortal]:
    band = state.on_table(state.side) if has_portals(state) else ()
    return [EnterPortal(model.id) for model in band if not check_portal(state, model)]


def enter_portal(game: Skirmish, model: Model) -> None:
    state, end = game.state, far_end(game.state, model)
    landing = end and free_spot(state, model, end)
    assert landing
    place(game, model, landing, model.facing)
    game.emit(ModelFlagged(model.id, "ported"))
    game.emit(ModelFlagged(model.id, "moved"))
    reveal_after_move(game, state.models[model.id])
    after_a_move(game, model.id, model.shape)
    check_endings(game)
