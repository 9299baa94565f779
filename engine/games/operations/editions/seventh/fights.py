"""Close combat: blows in Initiative order, the result, and the sweeping advance."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.core.game import Flow
from engine.core.state import SIDES, opponent
from engine.games.operations.armies import Weapon, one_mode_each
from engine.games.operations.editions.attacks import attack_of, gathered
from engine.games.operations.editions.melee import BARE_HANDS, deadliest, extra_attacks, pair_off
from engine.games.operations.editions.seventh import events as e
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.damage import resolve
from engine.games.operations.editions.seventh.morale import fall_back, holds, rout
from engine.games.operations.editions.seventh.vehicles import is_halted, is_hull, is_vehicle, locked_with
from engine.games.operations.editions.volleys import NO_ROLL, Volley
from engine.games.operations.events import UnitFought
from engine.games.operations.manoeuvres import Manoeuvre
from engine.games.operations.measuring import engaged_with
from engine.games.operations.phases.asking import offer_move
from engine.games.operations.scoring import check_wiped_out
from engine.games.operations.state import Battle, Operations
from engine.games.operations.units import Model, Unit

_HULL_SKILL = 1


class _Blow(NamedTuple):
    """One model's attacks. The highest `step` strikes first."""

    step: e.InitiativeReached
    volley: Volley
    model: Model
    attacks: tuple[str, ...]


def melee_need(state: Battle, model: Model, target: Unit) -> int:
    """Against the Weapon Skill of most of the target, and the higher on a tie."""
    own, needs = model.profile.weapon_skill, charts_of(state).fighting.needs
    if not own or (model.type.armour and "walker" not in model.type.keywords):
        return NO_ROLL
    skills = [state.models[other].profile.weapon_skill for other in target.models]
    theirs = _HULL_SKILL if is_hull(state, target) else max(set(skills), key=lambda s: (skills.count(s), s))
    return needs[0 if own > theirs else 2 if theirs > 2 * own else 1]


def two_weapons(state: Battle, model: Model) -> int:
    arms = [weapon for weapon in one_mode_each(model.weapons) if weapon.kind in ("melee", "pistol")]
    return charts_of(state).fighting.two_weapons_attacks * (len(arms) > 1)


def _is_charging(state: Battle, unit: Unit) -> bool:
    """A unit that is not yet at grips is reckoned as if it charged."""
    return ("charged" in unit.flags and "fought" not in unit.flags) or not engaged_with(state, unit)


def _step(state: Battle, model: Model, weapon: Weapon, charging: bool) -> e.InitiativeReached:
    slow = "unwieldy" in weapon.rules
    initiative = charts_of(state).fighting.unwieldy_initiative if slow else model.profile.initiative
    return e.InitiativeReached(initiative, charging and state.scenario.turn.chargers_first)


def _blows(state: Battle, models: Iterable[Model], target: Unit) -> Iterator[_Blow]:
    """Each model uses the weapon that does most to this target."""
    best = dict[tuple[Volley, ...], Volley]()
    for model in models:
        arms, need = (
            [w for w in model.weapons if w.kind == "melee"] or [BARE_HANDS],
            melee_need(state, model, target),
        )
        options = tuple(
            attack_of(state, model, arm, target, "melee", need, [("the weapon", arm.to_hit)]) for arm in arms
        )
        if options not in best:
            best[options] = deadliest(state, options, target)
        volley, charging = best[options], _is_charging(state, state.units[model.unit])
        extra = two_weapons(state, model) + extra_attacks(state, model, target) + volley.weapon.extra_attacks
        extra += charts_of(state).fighting.charging_attacks * charging
        attacks = (model.profile.attacks, *[str(extra)] * (extra > 0))
        yield _Blow(_step(state, model, volley.weapon, charging), volley, model, attacks)


def _volleys(blows: Iterable[_Blow]) -> list[Volley]:
    return gathered((blow.volley, blow.model, blow.attacks) for blow in blows)


def _rank(step: e.InitiativeReached) -> tuple[bool, int]:
    return not step.chargers, -step.initiative


def blows_at(state: Battle, models: Iterable[Model], target: Unit) -> list[Volley]:
    return _volleys(sorted(_blows(state, models, target), key=lambda blow: _rank(blow.step)))


def _shuffle(game: Operations, manoeuvre: Manoeuvre) -> Flow:
    state = game.state
    if not any(is_halted(state, model) for model in state.members(state.units[manoeuvre.unit])):
        yield from offer_move(game, manoeuvre)


def _trade_blows(game: Operations, strikers: Sequence[str]) -> Flow:
    """All pile in and pick their targets. Models of one step strike at the same moment."""
    state = game.state
    for id_ in strikers:
        yield from _shuffle(game, Manoeuvre(id_, "pile_in", state.charts.fighting.pile_in))
    steps = defaultdict[e.InitiativeReached, list[tuple[str, _Blow]]](list)
    for id_ in strikers:
        for target, models in (yield from pair_off(state, state.units[id_])):
            for blow in _blows(state, models, target):
                steps[blow.step].append((target.id, blow))
        game.emit(UnitFought(id_))
    for step in sorted(steps, key=_rank):
        due = defaultdict[tuple[str, str], list[_Blow]](list)
        for foe, blow in steps[step]:
            if state.models[blow.model.id].wounds and state.units[foe].models:
                due[blow.model.unit, foe].append(blow)
        if due:
            game.emit(step)
        for (_, foe), blows in due.items():
            yield from resolve(game, foe, _volleys(blows))
    check_wiped_out(game)


def _chase(game: Operations, unit: Unit) -> int:
    initiative = max(model.profile.initiative for model in game.state.members(unit))
    dice = charts_of(game.state).fighting.sweep
    return game.roll("sweep", dice, unit.side, unit.models[0], bonus=initiative).total


def _give_way(game: Operations, losers: Sequence[Unit], margin: int) -> Flow:
    """A foe that is still held by a unit that stood cannot give chase."""
    state = game.state
    beaten = [
        unit for unit in losers if not is_vehicle(state, unit) and not holds(game, unit, "morale", margin)
    ]
    running = {unit.id for unit in beaten}
    for unit in beaten:
        free = [f for f in locked_with(state, unit) if all(o.id in running for o in locked_with(state, f))]
        pace = _chase(game, unit) if free else 0
        if any(_chase(game, foe) >= pace for foe in free):
            yield from rout(game, e.UnitRouted(unit.id, "swept"))
        else:
            yield from fall_back(game, unit)


def _fight_out(game: Operations, combat: Sequence[str], *, again: bool) -> Flow:
    """With `again`, units strike even if they have fought this turn."""
    state = game.state

    def wounds() -> list[int]:
        models = [model for id_ in combat for model in state.members(state.units[id_])]
        return [sum(model.wounds for model in models if model.side == side) for side in SIDES]

    present = [unit for id_ in combat if engaged_with(state, unit := state.units[id_])]
    strikers = [u.id for u in present if not is_hull(state, u) and (again or "fought" not in u.flags)]
    if not strikers:
        return
    before = wounds()
    yield from _trade_blows(game, strikers)
    red, blue = (had - left for had, left in zip(before, wounds(), strict=True))
    winner = None if red == blue else SIDES[red > blue]
    if locked := [unit for id_ in combat if locked_with(state, unit := state.units[id_])]:
        game.emit(e.CombatDecided(winner, abs(red - blue)))
        yield from _give_way(game, [u for u in locked if winner and u.side != winner], abs(red - blue))
        check_wiped_out(game)
    for id_ in strikers:
        if (unit := state.units[id_]).models and not (unit.broken or engaged_with(state, unit)):
            yield from _shuffle(game, Manoeuvre(id_, "consolidate", state.charts.fighting.consolidate))


def _combats(state: Battle, starts: Iterable[Unit]) -> list[list[str]]:
    """Each is all the units that are linked to one of these by engagement, the leading side's first."""
    found: list[list[str]] = []
    for start in starts:
        if engaged_with(state, start) and not any(start.id in combat for combat in found):
            combat = [start.id]
            for id_ in combat:
                combat += [foe.id for foe in engaged_with(state, state.units[id_]) if foe.id not in combat]
            found.append(sorted(combat, key=lambda id_: state.units[id_].side == opponent(state.lead)))
    return found


def fight_all(game: Operations) -> Flow:
    for combat in _combats(game.state, game.state.on_table()):
        yield from _fight_out(game, combat, again=False)


def fight_charges(game: Operations) -> Flow:
    """The earlier draft: the combats that a card's charges join are fought at once, by all in them."""
    state = game.state
    for combat in _combats(state, (u for u in state.units_of(state.acting) if "charged" in u.flags)):
        yield from _fight_out(game, combat, again=True)


def parting_blows(game: Operations, unit: str) -> Flow:
    """They decide no combat."""
    if engaged_with(game.state, game.state.units[unit]):
        yield from _trade_blows(game, [unit])
