"""Rolling volleys.

Each one's dice fall in batches: the number of shots, hits and their re-rolls, a random Strength, wounds
and their re-rolls, saves, and then any random damage one wound at a time.
"""

from __future__ import annotations

from collections.abc import Sequence

from engine.core.game import Flow
from engine.core.state import Side
from engine.games.operations.armies import Weapon
from engine.games.operations.casualties import ask_order, mourn, next_victim, wound
from engine.games.operations.editions.attacks import roll_hits, saved, successes, toughness_of
from engine.games.operations.editions.eighth.wounding import save_need, wound_need
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.events import AttackMade, ModelHit
from engine.games.operations.state import Operations
from engine.games.operations.units import Model
from engine.rules.now import Blows


def resolve(game: Operations, unit: str, target: str, volleys: Sequence[Volley]) -> Flow:
    """The owner orders its losses once for all of them. The caller checks whether the game has ended."""
    state, order = game.state, tuple[str, ...]()
    side, toughness = state.units[unit].side, toughness_of(state, state.units[target])
    needs = [
        {model.id: save_need(state, model, volley) for model in state.members(state.units[target])}
        for volley in volleys
    ]
    for volley, saves in zip(volleys, needs, strict=True):
        game.emit(AttackMade(unit, target, volley.cause, volley.weapon.name, volley.models))
        if not (defender := state.units[target]).models:
            continue
        wounds = _wounds(game, volley, side, toughness)
        # Saves that are all alike are rolled together, and before the owner need be asked anything.
        alike = len({saves[model] for model in defender.models}) == 1
        if alike and wounds:
            wounds -= saved(game, wounds, saves[defender.models[0]], defender.side)
        if wounds and not order:
            order = yield from ask_order(state, defender, wounds, volley.cause)
        while wounds and (model := next_victim(state, order)):
            wounds -= 1
            if alike or not saved(game, 1, saves[model.id], defender.side):
                damage = 1 if model.wounds == 1 else game.amount("damage", volley.weapon.damage, side)
                wound(
                    game,
                    model,
                    damage,
                    "shooting" if volley.cause == "overwatch" else volley.cause,
                    volley.models[0],
                )
    yield from mourn(game, target)


def _wounds(game: Operations, volley: Volley, side: Side, toughness: int) -> int:
    if not (hits := roll_hits(game, volley, side)):
        return 0
    need = wound_need(game.state, game.amount("strength", volley.strength, side), toughness)
    return successes(game, "wound", hits, need, volley.reroll_wounds, side)


RULE_AP = -1
"""Of a scenario's hits that are armour-piercing."""


def suffer(game: Operations, model: Model, hits: Blows) -> Flow:
    """Each hit has Damage 1, and cover is no help."""
    state, weapon = game.state, Weapon(hits.cause, ap=RULE_AP * hits.armour_piercing)
    game.emit(ModelHit(model.id, hits.hits, hits.cause))
    need = wound_need(state, hits.strength, model.profile.toughness)
    if wounds := successes(game, "wound", hits.hits, need, "failed" if hits.reroll else "", model.side):
        save = save_need(state, model, Volley("shooting", weapon, None, str(hits.strength)))
        wound(game, model, wounds - saved(game, wounds, save, model.side), hits.cause, None)
    yield from mourn(game, model.unit)
