"""Close combat: blows in Initiative order, the result, and the sweeping advance."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.decisions import Action, Decision
from engine.core.game import Flow
from engine.core.state import SIDES, opponent
from engine.games.operations.abilities.ability import Strike
from engine.games.operations.abilities.blows import Impact
from engine.games.operations.armies import Weapon, one_mode_each
from engine.games.operations.editions.attacks import attack_of, gathered, most_of
from engine.games.operations.editions.melee import (
    BARE_HANDS,
    arms_of,
    at_grips,
    attacks_of,
    deadliest,
    pair_off,
)
from engine.games.operations.editions.seventh import events as e
from engine.games.operations.editions.seventh.characters import challenge, end_duels
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.damage import resolve
from engine.games.operations.editions.seventh.morale import fall_back, holds, passes, rout
from engine.games.operations.editions.seventh.vehicles import is_halted, is_hull, is_vehicle, locked_with
from engine.games.operations.editions.volleys import NO_ROLL, Volley
from engine.games.operations.events import UnitFlagged, UnitFought
from engine.games.operations.footprints import gap_to
from engine.games.operations.manoeuvres import Manoeuvre
from engine.games.operations.measuring import engaged_with, ring_of, shapes_of
from engine.games.operations.phases.asking import offer_move
from engine.games.operations.scoring import check_wiped_out
from engine.games.operations.state import Battle, Operations
from engine.games.operations.talents import barred_by, figure_of, traits_of, unit_may
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import EPS, at_most

_HULL_SKILL, _IMPACT, _BEST_TEST = 1, 10, 5
_STRONG = frozenset(("monster", "walker"))
"""Nothing is unwieldy to these."""
_HAMMER = Weapon("Hammer of Wrath", rules=("auto_hit",), mark="B")


class _Blow(NamedTuple):
    """One model's attacks. The highest `step` strikes first."""

    step: e.InitiativeReached
    volley: Volley
    model: Model
    attacks: tuple[str, ...]


def _skill(state: Battle, model: Model, strike: Strike | None = None) -> int:
    skill = figure_of(state, model, "WS", strike)
    return min(skill, 1) if "afraid" in state.units[model.unit].flags else skill


def melee_need(state: Battle, model: Model, weapon: Weapon, target: Unit) -> int:
    """Against the Weapon Skill of its rival in a duel, or else of most of the target."""
    own, needs = (
        _skill(state, model, Strike("melee", weapon, target.keywords)),
        charts_of(state).fighting.needs,
    )
    if not own or (model.type.armour and "walker" not in model.type.keywords):
        return NO_ROLL
    foes = [state.models[model.duel]] if model.duel in target.models else state.members(target)
    theirs = _HULL_SKILL if is_hull(state, target) else most_of(_skill(state, foe) for foe in foes)
    return needs[0 if own > theirs else 2 if theirs > 2 * own else 1]


def two_weapons(state: Battle, model: Model, weapon: Weapon) -> int:
    """A specialist weapon gives it only with another such."""
    arms = [arm for arm in one_mode_each(model.weapons) if arm.kind in ("melee", "pistol")]
    if "specialist" in weapon.rules:
        arms = [arm for arm in arms if "specialist" in arm.rules]
    return charts_of(state).fighting.two_weapons_attacks * (
        len(arms) > 1 and "two_handed" not in weapon.rules
    )


def _is_charging(state: Battle, unit: Unit) -> bool:
    """A unit that is not yet at grips is reckoned as if it charged."""
    return ("charged" in unit.flags and "fought" not in unit.flags) or not engaged_with(state, unit)


def _step(state: Battle, model: Model, weapon: Weapon, charging: bool) -> e.InitiativeReached:
    slow = "unwieldy" in weapon.rules and _STRONG.isdisjoint(model.type.keywords)
    initiative = charts_of(state).fighting.unwieldy_initiative if slow else figure_of(state, model, "I")
    return e.InitiativeReached(initiative, charging and state.scenario.turn.chargers_first)


def _blows(state: Battle, models: Iterable[Model], target: Unit) -> Iterator[_Blow]:
    """Each model uses the weapon that does most to this target."""
    best, chart = dict[object, Volley](), charts_of(state).fighting
    for model in models:
        rival = str(model.duel) if model.duel in target.models else ""
        arms = arms_of(state, model)
        arms += [BARE_HANDS] * all("single_attack" in arm.rules for arm in arms)
        options = tuple(
            attack_of(state, model, arm, target, "melee", need, [("the weapon", arm.to_hit)])._replace(
                first=rival
            )
            for arm in arms
            for need in [melee_need(state, model, arm, target)]
        )
        if (key := (options, model.profile.attacks)) not in best:
            best[key] = deadliest(state, options, model, target)
        volley, charging = best[key], _is_charging(state, state.units[model.unit])
        more = two_weapons(state, model, volley.weapon) + volley.weapon.extra_attacks
        attacks = attacks_of(state, model, volley, target, more + chart.charging_attacks * charging)
        step = _step(state, model, volley.weapon, charging)
        if charging and traits_of(state, model, Impact) and _has_struck_home(state, model, target):
            impact = Volley("melee", _HAMMER, None, str(model.profile.strength), by=volley.by, first=rival)
            yield _Blow(replace(step, initiative=_IMPACT), impact, model, ("1",))
        yield _Blow(step, volley, model, tuple(attacks))


def _has_struck_home(state: Battle, model: Model, target: Unit) -> bool:
    """A unit that is not yet at grips is reckoned as if all of it had."""
    reach = state.charts.spacing.engagement
    return not engaged_with(state, state.units[model.unit]) or at_most(
        gap_to(model.shape, shapes_of(state, target)), reach
    )


def _volleys(blows: Iterable[_Blow]) -> list[Volley]:
    return gathered((blow.volley, blow.model, blow.attacks) for blow in blows)


def _rank(step: e.InitiativeReached) -> tuple[bool, int]:
    return not step.chargers, -step.initiative


def blows_at(state: Battle, models: Sequence[Model], target: Unit) -> list[Volley]:
    return _volleys(
        sorted(_blows(at_grips(state, models), models, target), key=lambda blow: _rank(blow.step))
    )


def _shuffle(game: Operations, manoeuvre: Manoeuvre) -> Flow:
    state = game.state
    if not any(is_halted(state, model) for model in state.members(state.units[manoeuvre.unit])):
        yield from offer_move(game, manoeuvre)


def _planned(
    game: Operations, strikers: Sequence[str], shamed: str
) -> Generator[Decision, Action, list[tuple[str, _Blow]]]:
    """Each blow with its target. One who is in a duel strikes at its rival, wherever that stands."""
    state, planned = game.state, []
    for id_ in strikers:
        pairs = yield from pair_off(state, state.units[id_])
        pairs = [(foe, [m for m in models if m.id != shamed and not m.duel]) for foe, models in pairs]
        duellists = (model for model in state.members(state.units[id_]) if model.duel)
        pairs += [(state.units[state.models[str(model.duel)].unit], [model]) for model in duellists]
        planned += [(foe.id, blow) for foe, models in pairs for blow in _blows(state, models, foe)]
        game.emit(UnitFought(id_))
    return planned


def _trade_blows(game: Operations, strikers: Sequence[str], combat: Sequence[str] = ()) -> Flow:
    """All pile in, and in a whole `combat` a challenge may be issued. Models of one step strike at the same
    moment, and one that has been slowed since waits for its new step."""
    state = game.state
    for id_ in strikers:
        yield from _shuffle(game, Manoeuvre(id_, "pile_in", state.charts.fighting.pile_in))
    waiting = yield from _planned(game, strikers, (yield from challenge(game, combat)))
    ranks = {foe: state.units[foe].models for foe, _ in waiting}
    while waiting := [
        (foe, _slowed(state, blow)) for foe, blow in waiting if state.models[blow.model.id].wounds
    ]:
        step, due = (
            min((blow.step for _, blow in waiting), key=_rank),
            defaultdict[tuple[str, str], list[_Blow]](list),
        )
        for foe, blow in waiting:
            if blow.step == step and state.units[_left_of(state, foe, ranks[foe])].models:
                due[blow.model.unit, foe].append(blow)
        waiting = [(foe, blow) for foe, blow in waiting if blow.step != step]
        if due:
            game.emit(step)
        for (_, foe), blows in due.items():
            yield from resolve(game, _left_of(state, foe, ranks[foe]), _volleys(blows))
    check_wiped_out(game)


def _left_of(state: Battle, unit: str, models: Sequence[str]) -> str:
    """A character takes the blows that were meant for the unit that has fallen around it."""
    return next((model.unit for model in map(state.models.__getitem__, models) if model.wounds), unit)


def _slowed(state: Battle, blow: _Blow) -> _Blow:
    if blow.volley.weapon is _HAMMER:
        return blow
    initiative = min(blow.step.initiative, figure_of(state, state.models[blow.model.id], "I"))
    return blow._replace(step=replace(blow.step, initiative=initiative))


def _test_fear(game: Operations, units: Sequence[Unit]) -> None:
    state = game.state
    for unit in (unit for unit in units if not is_vehicle(state, unit) and "afraid" not in unit.flags):
        if any(unit_may(state, foe, "cause_fear") for foe in locked_with(state, unit)) and not passes(
            game, unit, "fear"
        ):
            game.emit(UnitFlagged(unit.id, "afraid"))


def _hit_and_run(game: Operations, unit: Unit) -> Flow:
    """The dice are rolled first, and then its player may leave or stay."""
    state, foes = game.state, locked_with(game.state, unit)
    if not (foes and unit_may(state, unit, "hit_and_run")):
        return
    need = min(_initiative(state, unit), _BEST_TEST)
    if game.roll("hit_and_run", "D6", unit.side, unit.models[0], need=need, under=True).passed:
        far = game.roll("fall_back", charts_of(state).evading.hit_and_run, unit.side, unit.models[0]).total
        (x, y), foe = ring_of(state, unit).centre, ring_of(state, foes[0])
        scale = far / max(dist((x, y), foe.centre), EPS)
        away = x + (x - foe.x) * scale, y + (y - foe.y) * scale
        yield from offer_move(game, Manoeuvre(unit.id, "flee", far), always=True, to=away)


def _initiative(state: Battle, unit: Unit) -> int:
    return max(figure_of(state, model, "I") for model in state.members(unit))


def _chase(game: Operations, unit: Unit) -> int:
    dice = charts_of(game.state).fighting.sweep
    return game.roll("sweep", dice, unit.side, unit.models[0], bonus=_initiative(game.state, unit)).total


def _give_way(game: Operations, losers: Sequence[Unit], margin: int) -> Flow:
    """A foe that is still held by a unit that stood cannot give chase."""
    state, running = game.state, []
    for unit in losers:
        if not is_vehicle(state, unit) and not (yield from holds(game, unit, "morale", margin)):
            running.append(unit.id)
    for unit in (state.units[id_] for id_ in running):
        free = [f for f in locked_with(state, unit) if all(o.id in running for o in locked_with(state, f))]
        free = [foe for foe in free if not barred_by(state, foe, "sweep")]
        pace = _chase(game, unit) if free else 0
        if not any(_chase(game, foe) >= pace for foe in free):
            yield from fall_back(game, unit)
        elif not unit_may(state, unit, "escape_sweep"):
            yield from rout(game, e.UnitRouted(unit.id, "swept"))


def _fight_out(game: Operations, combat: Sequence[str], *, again: bool) -> Flow:
    """With `again`, units strike even if they have fought this turn."""
    state = game.state

    models = [model for id_ in combat for model in state.members(state.units[id_])]

    def wounds() -> list[int]:
        return [sum(state.models[m.id].wounds for m in models if m.side == side) for side in SIDES]

    present = [unit for id_ in combat if engaged_with(state, unit := state.units[id_])]
    strikers = [u.id for u in present if not is_hull(state, u) and (again or "fought" not in u.flags)]
    if not strikers:
        return
    before = wounds()
    _test_fear(game, present)
    yield from _trade_blows(game, strikers, combat)
    combat = list(
        dict.fromkeys(state.models[model.id].unit for model in models)
    )  # a character may be left alone
    red, blue = (had - left for had, left in zip(before, wounds(), strict=True))
    winner = None if red == blue else SIDES[red > blue]
    if locked := [unit for id_ in combat if locked_with(state, unit := state.units[id_])]:
        game.emit(e.CombatDecided(winner, abs(red - blue)))
        yield from _give_way(game, [u for u in locked if winner and u.side != winner], abs(red - blue))
        check_wiped_out(game)
    stayed = []
    for id_ in strikers:
        was_locked = bool(locked_with(state, state.units[id_]))
        yield from _hit_and_run(game, state.units[id_])
        stayed += [id_] * (not was_locked or bool(locked_with(state, state.units[id_])))
    end_duels(game)
    for id_ in stayed:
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
