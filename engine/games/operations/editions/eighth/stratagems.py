"""Command points. Nobody is asked: a stratagem amends a roll, or a unit has been made ready for it."""

from typing import Literal

from engine.core.decisions import Refusal, refuse
from engine.core.state import Side
from engine.games.operations.ability_events import StratagemUsed, UnitReadied
from engine.games.operations.editions.eighth.charts import charts_of
from engine.games.operations.names import STANCES
from engine.games.operations.state import Battle, Operations
from engine.games.operations.units import Unit

Stratagem = Literal["reroll", "pass_morale", "fight_next"]
STRATAGEMS: tuple[Stratagem, ...] = ("reroll", "pass_morale", "fight_next")
OWN_ROLLS = frozenset(
    (
        *("shots", "hit", "strength", "wound", "save", "damage", "mortal", "ignore", "shrug", "explodes"),
        *("advance", "charge", "psychic", "deny", "smite", "perils", "passengers", "reserves", "morale"),
        "mortal_dice",
    )
)
"""The rolls of which a side may re-roll a die. Those of a mission are not among them."""


def cost_of(state: Battle, stratagem: Stratagem) -> int:
    cost: int = getattr(charts_of(state).stratagems, stratagem)
    return cost


def check_stratagem(state: Battle, side: Side | None, stratagem: Stratagem, card: str) -> Refusal | None:
    if side is None or side not in state.command:
        return refuse("stratagems", "There are no command points in this game.")
    if (cost := cost_of(state, stratagem)) > state.command[side]:
        template = "Command points: that takes {cost}, and you have {left}."
        return refuse("stratagems", template, cost=cost, left=state.command[side])
    if (side, stratagem, card) in state.stratagems:
        template = "“{stratagem}” serves once for each card or phase, and once at the turn's end."
        return refuse("stratagems", template, stratagem=STANCES[stratagem])
    return None


def spend(game: Operations, side: Side | None, stratagem: Stratagem) -> bool:
    if side is None or check_stratagem(game.state, side, stratagem, game.state.card_stamp):
        return False
    game.emit(StratagemUsed(side, stratagem, cost_of(game.state, stratagem)))
    return True


def spend_if_ready(game: Operations, unit: Unit, stratagem: Stratagem) -> bool:
    if spent := stratagem in game.state.units[unit.id].ready and spend(game, unit.side, stratagem):
        game.emit(UnitReadied(unit.id, stratagem, False))
    return spent
