"""What close combat has in common in every edition: who strikes whom, and with what."""

from __future__ import annotations

from collections.abc import Generator

from engine.core.decisions import Action, Decision
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.attacks import applying
from engine.games.operations.editions.odds import mean_wounds
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.fields import abilities_of
from engine.games.operations.measuring import engaged_with, gap_to, shapes_of
from engine.games.operations.phases.asking import choose
from engine.games.operations.state import Battle
from engine.games.operations.steps import Ask
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import at_most

BARE_HANDS = Weapon("Close combat weapon", mark="B")


def fighters(state: Battle, unit: Unit, target: Unit) -> list[Model]:
    """Those within reach of the target, or of a squadmate who is."""
    reach, theirs, models = state.charts.spacing.engagement, shapes_of(state, target), state.members(unit)
    front = [model.shape for model in models if at_most(gap_to(model.shape, theirs), reach)]
    return [model for model in models if at_most(gap_to(model.shape, front), reach)]


def pair_off(state: Battle, unit: Unit) -> Generator[Decision, Action, list[tuple[Unit, list[Model]]]]:
    """Each foe, with the models that strike it. Those that cannot reach the chosen one strike another."""
    if not (foes := [foe.id for foe in engaged_with(state, unit)]):
        return []
    first = yield from choose(state, unit.side, Ask.STRIKE, foes, player=unit.player, units=(unit.id,))
    left, pairs = set(unit.models), []
    for target in (state.units[foe] for foe in dict.fromkeys((first, *foes))):
        able = [model for model in fighters(state, unit, target) if model.id in left]
        left -= {model.id for model in able}
        pairs.append((target, able))
    return pairs


def deadliest(state: Battle, options: tuple[Volley, ...], target: Unit) -> Volley:
    return max(options, key=lambda option: mean_wounds(state, option._replace(shots=("1",)), target))


def extra_attacks(state: Battle, model: Model, target: Unit) -> int:
    return max(
        (a.value for a in applying(abilities_of(state, model), "extra_attacks", "melee", target)), default=0
    )
