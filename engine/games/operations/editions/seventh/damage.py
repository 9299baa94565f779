"""Rolling volleys.

Each one's dice fall in batches: the number of shots, hits and their re-rolls, a random Strength, wounds
or armour penetration, saves, and then the damage chart one hit at a time.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.core.game import Flow
from engine.core.state import Side
from engine.games.operations.armies import Weapon, one_mode_each
from engine.games.operations.casualties import mourn, wound
from engine.games.operations.editions.attacks import roll_hits, saved, successes, toughness_of
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.events import HitsTaken, VehicleDamaged, VehicleExploded
from engine.games.operations.editions.seventh.vehicles import (
    SIDE,
    damage_bonus,
    damage_result,
    facing_toward,
    glancing_need,
    is_vehicle,
)
from engine.games.operations.editions.seventh.wounding import (
    kills_outright,
    nearest_first,
    save_need,
    wound_need,
)
from engine.games.operations.editions.volleys import NO_ROLL, Volley
from engine.games.operations.events import AttackMade, ModelHit
from engine.games.operations.phases.wrecks import bail_out
from engine.games.operations.state import Operations
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import within
from engine.rules.now import Blows


class _Attack:
    """Volleys at one unit. Its Toughness, its saves and the order of its losses are settled at the start."""

    def __init__(
        self, game: Operations, target: Unit, volleys: Sequence[Volley], order: Sequence[str], cause: str
    ) -> None:
        state = game.state
        self.game, self.target, self.cause = game, target, cause
        self.order, self.toughness = order, toughness_of(state, target)
        self.armoured = is_vehicle(state, target) and any(state.models[m].type.armour for m in order)
        self.saves = {v: {m.id: save_need(state, m, v) for m in state.members(target)} for v in volleys}
        self.exploded: list[Model] = []

    def _living(self) -> Iterator[Model]:
        return (model for model in map(self.game.state.models.__getitem__, self.order) if model.wounds)

    def roll(self, volley: Volley) -> None:
        game, attacker = self.game, self.game.state.models[volley.models[0]]
        if volley.aimed:
            game.emit(HitsTaken(self.target.id, volley.weapon.name, int(volley.shots[0])))
        else:
            game.emit(
                AttackMade(attacker.unit, self.target.id, volley.cause, volley.weapon.name, volley.models)
            )
        if any(self._living()) and (hits := roll_hits(game, volley, attacker.side)):
            self.land(volley, hits, game.amount("strength", volley.strength, attacker.side), attacker.side)

    def land(self, volley: Volley, hits: int, strength: int, side: Side) -> None:
        (self._batter if self.armoured else self._wound)(volley, hits, strength, side)

    def _wound(self, volley: Volley, hits: int, strength: int, side: Side) -> None:
        game, saves = self.game, self.saves[volley]
        if (need := wound_need(game.state, strength, self.toughness)) >= NO_ROLL:
            return
        wounds = successes(game, "wound", hits, need, volley.reroll_wounds, side)
        alike = len(needs := {saves[model.id] for model in self._living()}) == 1
        if alike and wounds:
            wounds -= saved(game, wounds, needs.pop(), self.target.side)
        for _ in range(wounds):
            model = next(self._living(), None)
            if model and (alike or not saved(game, 1, saves[model.id], model.side)):
                taken = model.wounds if kills_outright(game.state, strength, model) else 1
                wound(game, model, taken, self.cause, volley.models[0])

    def _batter(self, volley: Volley, hits: int, strength: int, side: Side) -> None:
        """A squadron is hit one vehicle at a time, so each die is read against the one that it meets."""
        game = self.game
        if min(glancing_need(model, volley, strength) for model in self._living()) >= NO_ROLL:
            return
        shown = max(1, glancing_need(next(self._living()), volley, strength))
        if volley.weapon.kind == "ordnance":
            dice = [max(game.roll_each("ordnance", 2, shown, side).dice) for _ in range(hits)]
        else:
            dice = list(game.roll_each("penetrate", hits, shown, side).dice)
        for die in dice:
            model = next(self._living(), None)
            if not model or die < (need := glancing_need(model, volley, strength)):
                continue
            if not saved(game, 1, self.saves[volley][model.id], model.side):
                if die > need and self._penetrate(model, volley.weapon, side):
                    self.exploded.append(model)
                    wound(game, model, model.wounds, self.cause, volley.models[0])
                else:
                    wound(game, model, 1, self.cause, volley.models[0])

    def _penetrate(self, model: Model, weapon: Weapon, side: Side) -> bool:
        """Roll on the damage chart. Returns whether it explodes."""
        game, state = self.game, self.game.state
        roll = game.roll("vehicle_damage", "D6", side, bonus=damage_bonus(state, weapon, model))
        result, lost = damage_result(state, roll.total), None
        if result == "weapon_destroyed":
            if arms := [arm.name for arm in one_mode_each(model.weapons) if arm.name not in model.spent]:
                lost = game.draw(arms, 1)[0] if len(arms) > 1 else arms[0]
            else:
                result = "immobilised"
        if result == "immobilised" and state.is_airborne(state.units[model.unit]):
            result = "stunned"
        game.emit(VehicleDamaged(model.id, result, lost))
        return result == "explodes"


def resolve(
    game: Operations,
    target: str,
    volleys: Sequence[Volley],
    cause: str = "",
    attackers: Sequence[Volley] = (),
) -> Flow:
    """An aimed volley's one number of shots is its hits. The caller checks whether the game has ended.

    Losses are taken from nearest to the models of the volleys, or of `attackers` if those were more.
    """
    state, unit = game.state, game.state.units[target]
    if not (volleys and unit.models):
        return
    cause = cause or ("shooting" if volleys[0].cause == "overwatch" else volleys[0].cause)
    order = nearest_first(state, attackers or volleys, unit)
    attack, riders = (
        _Attack(game, unit, volleys, order, cause),
        [rider.id for rider in state.passengers(unit)],
    )
    for volley in volleys:
        attack.roll(volley)
    yield from mourn(game, target)
    for model in attack.exploded:
        yield from _explode(game, model, riders)


RULE_AP = 4
"""Of a scenario's hits that are armour-piercing."""


def suffer(game: Operations, model: Model, hits: Blows) -> Flow:
    """A vehicle takes them on its side armour, and cover is no help."""
    unit, weapon = game.state.units[model.unit], Weapon(hits.cause, ap=RULE_AP * hits.armour_piercing)
    volley = Volley("shooting", weapon, None, str(hits.strength), models=(model.id,), facing=SIDE)
    volley = volley._replace(reroll_wounds="failed" if hits.reroll else "")
    riders = [rider.id for rider in game.state.passengers(unit)]
    game.emit(ModelHit(model.id, hits.hits, hits.cause))
    attack = _Attack(game, unit, [volley], [model.id], hits.cause)
    attack.land(volley, hits.hits, hits.strength, model.side)
    yield from mourn(game, unit.id)
    for hull in attack.exploded:
        yield from _explode(game, hull, riders)


def _explode(game: Operations, wreck: Model, riders: Sequence[str]) -> Flow:
    """Its passengers, who have got out, and all models in reach take a hit each."""
    state, chart = game.state, charts_of(game.state).explosions
    game.emit(VehicleExploded(wreck.id, reach := game.amount("explosion", chart.reach)))
    caught = Counter(
        model.unit
        for unit in state.on_table()
        if not state.is_airborne(unit)
        for model in state.members(unit)
        if unit.id in riders or within(wreck.shape, model.shape, reach)
    )
    blast = Volley("shooting", Weapon("Explosion"), None, str(chart.strength), models=(wreck.id,), aimed=True)
    for id_, hits in caught.items():
        if models := state.members(state.units[id_]):
            volley = blast._replace(shots=(str(hits),), facing=facing_toward(models[0], wreck.position))
            yield from resolve(game, id_, [volley], "explosion")


def wreck(game: Operations, transport: Unit) -> Flow:
    for riders in game.state.passengers(transport):
        yield from bail_out(game, riders)
        yield from mourn(game, riders.id)
