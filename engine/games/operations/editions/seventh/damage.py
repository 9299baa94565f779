"""Rolling volleys.

Each one's dice fall in batches: the number of shots, hits and their re-rolls, a random Strength, wounds
or armour penetration, saves, and then the damage chart one hit at a time.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from engine.core.game import Flow
from engine.core.state import Side
from engine.games.operations.abilities.blows import StrengthRow
from engine.games.operations.armies import Weapon, one_mode_each
from engine.games.operations.casualties import mourn
from engine.games.operations.editions.harms import Defence
from engine.games.operations.editions.rolling import (
    Barrage,
    Hits,
    recoil,
    roll_hits,
    roll_table,
    saves,
    struck,
)
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.editions.seventh.events import HitsTaken, Result, VehicleDamaged, VehicleExploded
from engine.games.operations.editions.seventh.morale import test_pinning
from engine.games.operations.editions.seventh.piercing import piercing
from engine.games.operations.editions.seventh.vehicles import (
    damage_bonus,
    damage_result,
    facing_toward,
    glancing_need,
    is_vehicle,
)
from engine.games.operations.editions.seventh.wounding import (
    nearest_first,
)
from engine.games.operations.editions.volleys import NO_ROLL, Volley
from engine.games.operations.editions.wounds import save_die
from engine.games.operations.events import AttackMade
from engine.games.operations.phases.wrecks import bail_out
from engine.games.operations.state import Operations
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import within
from engine.rules.now import Blows


class _Attack(Barrage):
    """Hits on a vehicle go against its armour."""

    def __init__(
        self, game: Operations, target: Unit, volleys: Sequence[Volley], cause: str, order: Sequence[str] = ()
    ) -> None:
        super().__init__(game, target, volleys, cause, order)
        state = game.state
        self.armoured = is_vehicle(state, target) and any(state.models[m].type.armour for m in order)
        self.riders = [rider.id for rider in state.passengers(target)]
        self.exploded: list[Model] = []
        self.fired: list[tuple[Volley, int, StrengthRow | None]] = []

    def roll(self, planned: Volley) -> Flow:
        game, attacker = self.game, self.game.state.models[planned.models[0]]
        volley, row, hits = planned, None, Hits()
        if volley.aimed:
            game.emit(HitsTaken(self.target.id, volley.weapon.name, int(volley.shots[0])))
        else:
            game.emit(
                AttackMade(attacker.unit, self.target.id, volley.cause, volley.weapon.name, volley.models)
            )
        if any(self.living()):
            volley, row = roll_table(game, planned)
            hits = Hits() if row and row.fizzles else roll_hits(game, volley, attacker.side)
            yield from self.land(planned, volley, hits, attacker.side)
        self.fired += [(volley, hits.ones, row)] * (not volley.aimed)

    def land(self, planned: Volley, volley: Volley, hits: Hits, side: Side) -> Flow:
        if not self.armoured:
            yield from super().land(planned, volley, hits, side)
            return
        if count := hits.plain + hits.wounding + hits.picked:
            self._batter(planned, volley, count, self.game.amount("strength", volley.strength, side), side)
        yield from self.bleed(hits.mortal, volley, side)

    def _batter(self, planned: Volley, volley: Volley, hits: int, strength: int, side: Side) -> None:
        """A squadron is hit one vehicle at a time, so each roll is read against the one that it meets."""
        game, way = self.game, piercing(volley)
        if not any(any(way.chances(glancing_need(model, volley, strength))) for model in self.living()):
            return
        for total in way.roll(game, hits, glancing_need(next(self.living()), volley, strength), side):
            model = next(self.living(), None)
            if not model or not (result := way.result(total, glancing_need(model, volley, strength))):
                continue
            defence = self.defences[planned][model.id]
            if saves(game, 1, save_die(game.state, defence, volley), model.side)[0]:
                continue
            if way.fixed == "graviton":
                self._damage(model, "immobilised")
            explodes = (
                result > 1
                and not self._shrugs(model, defence)
                and self._penetrate(model, volley.weapon, side)
            )
            self.exploded += [model] * explodes
            self.hurt(model, model.wounds if explodes else 1, volley)

    def _shrugs(self, model: Model, defence: Defence) -> bool:
        need = defence.shrugs
        return need < NO_ROLL and bool(self.game.roll("shrug", "D6", model.side, model.id, need=need).passed)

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
        self._damage(model, result, lost)
        return result == "explodes"

    def _damage(self, model: Model, result: Result, lost: str | None = None) -> None:
        is_flying = self.game.state.is_airborne(self.game.state.units[model.unit])
        self.game.emit(
            VehicleDamaged(model.id, "stunned" if result == "immobilised" and is_flying else result, lost)
        )

    def finish(self) -> Flow:
        """What follows once all its dice have fallen."""
        game, id_ = self.game, self.target.id
        yield from mourn(game, id_)
        for model in self.exploded:
            yield from _explode(game, model, self.riders)
        if any(volley.may("pin") and volley.cause != "overwatch" for volley in self.hurt_by):
            yield from test_pinning(game, game.state.units[id_])
        for volley, ones, row in self.fired:
            yield from recoil(game, volley, ones, row, self.target)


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
    attack = _Attack(game, unit, volleys, cause, nearest_first(state, attackers or volleys, unit))
    for volley in volleys:
        yield from attack.roll(volley)
    yield from attack.finish()


RULE_AP = 4
"""Of a scenario's hits that are armour-piercing."""


def suffer(game: Operations, victim: Model | Unit, hits: Blows) -> Flow:
    """A vehicle takes them on its side armour, and cover is no help."""
    unit, volley, order = struck(game, victim, hits, RULE_AP)
    attack = _Attack(game, unit, [volley], hits.cause, order)
    yield from attack.land(volley, volley, Hits(hits.hits), victim.side)
    yield from attack.finish()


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
