"""8th edition, as the activation controller sees it."""

from __future__ import annotations

from engine.core.decisions import Refusal, refuse
from engine.core.game import Flow
from engine.operations.editions.eighth import fights
from engine.operations.editions.eighth.damage import resolve
from engine.operations.editions.eighth.psychic import manifest
from engine.operations.editions.eighth.shooting import overwatch_volleys, shoot
from engine.operations.editions.eighth.wrecks import wreck
from engine.operations.editions.interface import Edition
from engine.operations.fields import unit_has
from engine.operations.measuring import engaged_with
from engine.operations.state import Battle, Model, Operations, Unit


class Eighth(Edition):
    before_cards = ()
    between_move_and_charge = ("psychic", "shoot")
    turn_end = ("fights", "morale")
    whole_turn = ("reserves", "move", "psychic", "shoot", "charge", "fights", "morale")
    controllers = {
        "psychic": manifest,
        "shoot": shoot,
        "charge_fights": fights.fight_charges,
        "fights": fights.fight_all,
        "morale": fights.test_morale,
    }

    def allowance(self, state: Battle, model: Model) -> float:
        return model.profile.move + state.units[model.unit].advance

    def check_advance(self, state: Battle, unit: Unit) -> Refusal | None:
        if "advanced" in unit.flags:
            return refuse("movement", "{unit} has rolled for its advance.", unit=unit.name)
        if engaged_with(state, unit):
            return refuse("movement", "A unit that falls back cannot advance.")
        return None

    def check_fall_back(self, state: Battle, unit: Unit) -> Refusal | None:
        return None

    def check_disembark(self, state: Battle, unit: Unit, transport: Unit) -> Refusal | None:
        if transport.flags & {"moved", "advanced", "charged"}:
            return refuse(
                "transports",
                "{transport} has moved this turn; passengers get out before it does.",
                transport=transport.name,
            )
        return None

    def check_charger(self, state: Battle, unit: Unit) -> Refusal | None:
        if "fell_back" in unit.flags:
            return refuse("movement", "{unit} fell back, and cannot charge.", unit=unit.name)
        if "advanced" in unit.flags and not unit_has(state, unit, "charge_after_advance"):
            return refuse("movement", "{unit} advanced, and cannot charge.", unit=unit.name)
        return None

    def overwatch(self, game: Operations, unit: Unit, charger: Unit, full_skill: bool) -> Flow:
        yield from resolve(
            game, unit.id, charger.id, overwatch_volleys(game.state, unit, charger, full_skill)
        )

    def after_charges(self, game: Operations) -> Flow:
        yield from fights.intervene(game)

    def fight(self, game: Operations, unit: str) -> Flow:
        yield from fights.fight(game, unit)

    def wreck(self, game: Operations, transport: Unit) -> Flow:
        yield from wreck(game, transport)
