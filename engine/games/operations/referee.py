"""The referee's changes to a model or a roll, and what else is done beside a decision."""

from __future__ import annotations

from engine.core.decisions import Decision, Refusal, refuse
from engine.core.events import DiceRolled
from engine.core.referee import (
    CAUSE,
    Amend,
    Consequences,
    OnModel,
    Referee,
    RefereeHeal,
    RefereeMove,
    RefereeWound,
    Ruling,
)
from engine.core.state import Amendment, Side
from engine.games.operations import events as e
from engine.games.operations.ability_events import UnitReadied
from engine.games.operations.actions import Ready
from engine.games.operations.amending import check_amendment, open_rolls
from engine.games.operations.casualties import mourn, wound
from engine.games.operations.editions.eighth.stratagems import spend
from engine.games.operations.ground import Ground
from engine.games.operations.scoring import settle
from engine.games.operations.state import Battle, Operations
from engine.games.operations.steps import Ask, Phase
from engine.games.operations.units import Model
from engine.geometry.shapes import Shape, gap, overlaps


class OperationsReferee(Referee):
    quiet = frozenset(
        (
            *(
                (step, step)
                for step in (Ask.CARD, Ask.MOVE, Ask.PSYCHIC, Ask.WITCHFIRE, Ask.SHOOT, Ask.CHARGE)
            ),
            (Phase.ORDERS, Ask.ORDER),
            (Phase.BLESSINGS, Ask.BLESSING),
            (Phase.CARD, Ask.PLAYER),
            (Phase.FIGHTS, Ask.FIGHT),
        )
    )

    def check(self, state: Battle, decision: Decision, ruling: Ruling) -> Refusal | None:
        if not isinstance(ruling, Ready):
            return super().check(state, decision, ruling)
        if (unit := state.units.get(ruling.unit)) is None or not unit.models:
            return refuse("turn", "There is no unit “{unit}”.", unit=ruling.unit)
        if ruling.stance not in state.edition.stances(state, unit):
            return refuse("turn", "{unit} cannot be made ready for that.", unit=unit.name)
        if (ruling.stance in unit.ready) == ruling.on:
            return refuse("turn", "That would change nothing.")
        return None

    def note(self, game: Operations, ruling: Ruling) -> None:
        assert isinstance(ruling, Ready)
        game.emit(UnitReadied(ruling.unit, ruling.stance, ruling.on))

    def open_rolls(self, state: Battle) -> dict[int, DiceRolled]:
        return {each.first: each.roll for each in open_rolls(state)}

    def check_amendment(self, state: Battle, ruling: Amend) -> Refusal | None:
        return check_amendment(state, ruling)

    def grant_amendment(self, game: Operations, amendment: Amendment, side: Side | None) -> bool:
        return not amendment.stratagem or spend(game, side, "pass_morale" if amendment.passes else "reroll")

    def is_removed(self, model: Model) -> bool:
        return not model.wounds

    def check_spot(self, state: Battle, model: Model, base: Shape) -> Refusal | None:
        """Coherency and the distance to the enemy are the referee's own affair."""
        unit = state.units[model.unit if model.wounds else model.home]
        if unit.where not in ("table", "destroyed", "left"):
            return refuse(CAUSE, "{unit}: not on the table.", unit=unit.name)
        for mate in state.members(unit):
            if mate.id != model.id and overlaps(base, mate.shape):
                return refuse("spacing", "Two of its bases overlap by {excess}.", gap(base, mate.shape))
        return Ground(state, unit, touching=state.units).check_footing(base)

    def change(self, game: Operations, ruling: OnModel) -> Consequences:
        model = game.state.models[ruling.model]
        if isinstance(ruling, RefereeMove):
            _put(game, model, ruling)
        elif isinstance(ruling, RefereeHeal):
            left = min(model.profile.wounds, model.wounds + ruling.count)
            game.emit(e.WoundsHealed(model.id, left - model.wounds, left))
        else:
            wound(
                game, model, ruling.count if isinstance(ruling, RefereeWound) else model.wounds, CAUSE, None
            )
            yield from mourn(game, model.unit)
        settle(game)


def _put(game: Operations, model: Model, ruling: RefereeMove) -> None:
    x, y, facing = (
        float(ruling.x),
        float(ruling.y),
        model.facing if ruling.facing is None else float(ruling.facing),
    )
    if model.on_table:
        game.emit(e.ModelMoved(model.id, (model.position, (x, y)), "referee", facing))
    else:
        game.emit(e.ModelRestored(model.id))
        game.emit(e.ModelPlaced(model.id, model.side, x, y, model.base.width_mm, facing))
