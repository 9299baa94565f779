"""The remaining moves: errands, who goes first, where to, and then who hides or changes weapons."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from engine.bots.tactician.missions import missions_of
from engine.bots.tactician.missions.mission import Spot
from engine.bots.tactician.spots import COSTS, GAINS, Outlook
from engine.bots.tactician.strides import detours, strides
from engine.bots.tactician.worth import best_grip, in_view, reach
from engine.core.decisions import Action, Decision
from engine.geometry.shapes import gap, within
from engine.skirmish.actions import Hide, Move, Wield
from engine.skirmish.phases.errands import Errand
from engine.skirmish.phases.moves import check_move
from engine.skirmish.routes import charge_allowance, move_allowance
from engine.skirmish.state import Battle, Model

_MOST_DETOURS = 2
"""The full searches allowed in one decision."""


def moves(view: Battle, decision: Decision, rng: Random) -> Iterator[Action]:
    # An errand may change every goal. The fastest searches first, to carry off what it finds.
    errands = [choice for choice in decision.choices if isinstance(choice, Errand)]
    yield from sorted(errands, key=lambda errand: -view.models[errand.model].profile.move)
    missions = missions_of(view, decision.side)
    outlooks = [Outlook(view, view.models[model], missions) for model in decision.models]
    # Carriers go before their escorts, and the head of a column makes room for the rest.
    outlooks.sort(
        key=lambda outlook: (
            not (outlook.model.tokens and outlook.goal.haste > 1),
            _is_settled(outlook),
            _to_go(outlook),
        )
    )
    for place, outlook in enumerate(outlooks):
        if move := _best_move(outlook, may_search=place < _MOST_DETOURS):
            yield move
    for model in view.on_table(decision.side):
        yield from _make_ready(view, model)


def _to_go(outlook: Outlook) -> float:
    return outlook.way(outlook.model.position).length


def _is_settled(outlook: Outlook) -> bool:
    """Those that will probably stay come last, since they are thought about again after every move."""
    return outlook.goal.worth != 0 and _to_go(outlook) <= outlook.goal.near_enough


def _best_move(outlook: Outlook, *, may_search: bool) -> Move | None:
    """The best legal move, if any is better than standing still."""
    view, model = outlook.view, outlook.model
    options = list(strides(outlook))
    if may_search and _is_hemmed_in(outlook, options):
        options += detours(outlook)
    spots = [Spot(model.base_at(move.path[-1]), move.path, move.run) for move in options]
    gains = [sum(term(outlook, spot) for term in GAINS) for spot in spots]
    best, most = None, sum(term(outlook, Spot(model.shape)) for term in (*GAINS, *COSTS))
    for gain, spot, move in sorted(zip(gains, spots, options, strict=True), key=lambda option: -option[0]):
        if gain <= most:
            break
        value = gain + sum(term(outlook, spot) for term in COSTS)
        if value > most and check_move(view, move) is None:
            best, most = move, value
    return best


def _is_hemmed_in(outlook: Outlook, options: list[Move]) -> bool:
    left = _to_go(outlook)
    hoped = min(left - outlook.goal.near_enough, move_allowance(outlook.view, outlook.model) / 2)
    return hoped > 0 and all(left - outlook.way(move.path[-1]).length < hoped for move in options)


def _make_ready(view: Battle, model: Model) -> Iterator[Action]:
    """Hide from an enemy that could shoot or charge, and hold what is best against the nearest charger."""
    enemies = [enemy for enemy in view.enemies(model) if enemy.steady]
    near = [enemy for enemy in enemies if within(enemy.shape, model.shape, charge_allowance(view, enemy))]
    if near:
        nearest = min(near, key=lambda enemy: gap(enemy.shape, model.shape))
        if (grip := best_grip(view, model, nearest, charging=False)) != model.grip:
            yield Wield(model.id, grip)
    shooters = [enemy for enemy in enemies if within(enemy.shape, model.shape, reach(view, enemy))]
    if not model.hidden and any(in_view(view, enemy.shape, model.shape) for enemy in (*near, *shooters)):
        yield Hide(model.id)
