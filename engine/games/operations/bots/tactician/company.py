"""Characters: the squads that they keep to, and their duels."""

from __future__ import annotations

from random import Random

from engine.core.decisions import Action, Choose, Done
from engine.core.dice import mean
from engine.games.operations.abilities.movement import Arrives
from engine.games.operations.actions import Join
from engine.games.operations.bots.tactician.paper import paper_of
from engine.games.operations.bots.tactician.targets import is_gunline, prey_of
from engine.games.operations.bots.tactician.worth import worth
from engine.games.operations.editions.melee import BARE_HANDS
from engine.games.operations.editions.seventh.characters import ChallengeDecision
from engine.games.operations.measuring import engaged_with
from engine.games.operations.phases.company import company_for
from engine.games.operations.state import Battle
from engine.games.operations.talents import all_have
from engine.games.operations.units import Model, Unit


def _manner(view: Battle, unit: Unit) -> tuple[object, ...]:
    """Units that differ in this would hold each other back."""
    coming = (unit.sheet.rides, bool(all_have(view, unit, Arrives, "deep_strike")))
    slowest = min(model.profile.move for model in view.members(unit))
    return slowest, is_gunline(view, unit), *(() if view.round else coming)


def is_sheltered(view: Battle, hero: Unit) -> bool:
    """Whether it can be screened or, where characters join squads, is deployed with one that suits it."""
    squads = (each for each in view.units_of([hero.team]) if len(each.models) > 2 and each.where != "reserve")
    return view.edition.screens_characters or any(
        _manner(view, each) == _manner(view, hero) for each in squads
    )


def squad_to_join(view: Battle, unit: Unit) -> Join | None:
    if len(unit.models) != 1 or "character" not in unit.keywords:
        return None
    hosts = [view.units[each.host] for each in company_for(view, unit) if isinstance(each, Join)]
    hosts = [host for host in hosts if len(host.models) > 2 and _manner(view, host) == _manner(view, unit)]
    if view.scenario.turn.by_units and view.round and prey_of(view, unit):
        return None  # it would give up its own charge
    best = max(hosts, key=lambda host: (not view.guests(host), worth(view, host)), default=None)
    return Join(unit.id, best.id) if best else None


def _might(view: Battle, model: Model) -> float:
    """Its blows, times how long it lasts."""
    arms = [weapon for weapon in model.weapons if not weapon.range] or [BARE_HANDS]
    foes = engaged_with(view, view.units[model.unit])
    blow = max((paper_of(view).each_attack(model, arm, foe) for arm in arms for foe in foes), default=0.0)
    return blow * mean(model.profile.attacks) * model.wounds


def _champion(view: Battle, decision: ChallengeDecision) -> Model:
    return max((view.models[id_] for id_ in decision.models), key=lambda model: _might(view, model))


def challenge(view: Battle, decision: ChallengeDecision, rng: Random) -> Action:
    """It picks on a character that it outmatches and that is worth as much as two of its squad."""
    hero = _champion(view, decision)
    foes = [view.members(foe) for foe in engaged_with(view, view.units[hero.unit])]
    rivals = [(m, squad) for squad in foes for m in squad if "character" in m.type.keywords]
    is_safe = all(_might(view, hero) > _might(view, rival) for rival, _ in rivals)
    pays = any(rival.points >= 2 * min(m.points for m in squad) for rival, squad in rivals)
    return Choose(hero.id) if is_safe and pays else Done()


def answer(view: Battle, decision: ChallengeDecision, rng: Random) -> Action:
    """If its best would lose, its cheapest takes the blows."""
    best = _champion(view, decision)
    if _might(view, best) >= _might(view, view.models[decision.challenger]):
        return Choose(best.id)
    return Choose(min(decision.models, key=lambda id_: view.models[id_].points))
