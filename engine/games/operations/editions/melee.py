"""What close combat has in common in every edition: who strikes whom, and with what."""

from __future__ import annotations

from collections.abc import Generator, Sequence

from engine.core.decisions import Action, Decision
from engine.games.operations.abilities.ability import Strike
from engine.games.operations.abilities.deeds import Wields
from engine.games.operations.armies import Weapon
from engine.games.operations.editions.odds import mean_wounds
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.footprints import gap_to
from engine.games.operations.measuring import engaged_with, shapes_of
from engine.games.operations.phases.asking import choose
from engine.games.operations.state import Battle
from engine.games.operations.steps import Ask
from engine.games.operations.talents import changed, traits_of
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import at_most

BARE_HANDS = Weapon("Close combat weapon", mark="B")


def at_grips(state: Battle, models: Sequence[Model]) -> Battle:
    """The state in which they would strike. If they are not yet engaged, they have charged by then."""
    if not models or engaged_with(state, unit := state.units[models[0].unit]):
        return state
    (then := state.view(unit.side)).flag(unit.id, "charged")
    return then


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


def arms_of(state: Battle, model: Model) -> list[Weapon]:
    own = [weapon for weapon in model.weapons if weapon.kind == "melee"]
    return own + [trait.weapon for trait in traits_of(state, model, Wields)]


def deadliest(state: Battle, options: tuple[Volley, ...], model: Model, target: Unit) -> Volley:
    def harm(option: Volley) -> float:
        shots = ("1",) if "single_attack" in option.weapon.rules else (model.profile.attacks,)
        return option.times * mean_wounds(state, option._replace(shots=shots), target)

    return max(options, key=harm) if len(options) > 1 else options[0]


def attacks_of(state: Battle, model: Model, volley: Volley, target: Unit, more: int = 0) -> list[str]:
    """Its Attacks with this weapon, and so many `more`."""
    if "single_attack" in volley.weapon.rules:
        return ["1"]
    usual, strike = model.profile.attacks, Strike("melee", volley.weapon, target.keywords)
    if usual.isdecimal():
        return [str(changed(state, model, "A", int(usual), strike) + more)]
    more += changed(state, model, "A", 0, strike)
    return [usual, *[str(more)] * (more > 0)]
