"""What treasure tokens win: the game, experience and loot."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.state import SIDES, Side
from engine.games.skirmish.scenario.parts import Award, Spoils, Verdict
from engine.games.skirmish.scenario.treasure import Token
from engine.games.skirmish.state import Battle, Model


def tokens_of(state: Battle, side: Side, *, deposited: bool) -> list[Token]:
    """What a side has deposited, or what it carries."""
    held = (token for token in state.tokens.values() if token.deposited == deposited)
    return [token for token in held if token.bearer and state.models[token.bearer].side == side]


def counted_tokens(state: Battle, side: Side) -> list[Token]:
    """The side's tokens that this scenario rewards."""
    kinds = {"both": (True, False), "deposited": (True,), "carried": (False,)}[state.scenario.tokens.counted]
    return [token for kind in kinds for token in tokens_of(state, side, deposited=kind)]


def majority(state: Battle) -> int:
    return len(state.tokens) // 2 + 1


def won_by_depositing(state: Battle) -> Verdict | None:
    for side in SIDES if state.scenario.depositing else ():
        if len(tokens_of(state, side, deposited=True)) >= majority(state):
            return Verdict(side, "majority")
    return None


def _brought_home(state: Battle) -> tuple[Model, Token] | None:
    for token in state.tokens.values():
        if token.bearer and not token.deposited:
            carrier = state.models[token.bearer]
            if state.zone(carrier.side).area.holds(carrier.shape):
                return carrier, token
    return None


def won_by_carrying_home(state: Battle) -> Verdict | None:
    home = _brought_home(state) if state.scenario.carrying_home else None
    return Verdict(home[0].side, "treasure") if home else None


def awards(state: Battle) -> Iterator[Award]:
    for token in (token for side in SIDES for token in counted_tokens(state, side)):
        assert token.bearer
        yield Award(token.bearer, state.scenario.tokens.experience, "token", token.id)
    if (rule := state.scenario.carrying_home) and (home := _brought_home(state)):
        yield Award(home[0].id, rule.experience, "brought_home", home[1].id)


def spoils(state: Battle, winner: Side | None) -> Iterator[Spoils]:
    rule, searching = state.scenario.tokens, state.scenario.searching
    for side in SIDES:
        count = len(counted_tokens(state, side))
        yield Spoils(side, "loot", count * rule.loot)
        if rule.exploration:
            yield Spoils(side, "exploration", count, rule.exploration)
    if searching and searching.loot and winner and state.deeds.finder == winner:
        yield Spoils(winner, "loot", 1, searching.loot)
