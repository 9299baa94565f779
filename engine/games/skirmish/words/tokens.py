"""Treasure tokens: where they come from, and counting them. A model that is led along is one too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from engine.core.decisions import Action, Choose
from engine.core.dice import Amount, amounts
from engine.core.game import Flow
from engine.core.lines import Gauge
from engine.core.state import SIDES, opponent
from engine.games.skirmish.casualties import drop_tokens
from engine.games.skirmish.events import ModelAway
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.phases.laying import ShareDecision
from engine.games.skirmish.scenario.treasure import Token
from engine.games.skirmish.table_events import TokenGained, TokenPlaced
from engine.games.skirmish.treasure import counted_tokens, next_token, tokens_of
from engine.geometry.shapes import Point
from engine.rules.aims import Aim, wish
from engine.rules.now import Now, SideWord
from engine.rules.values import PlaceName
from engine.rules.who import ANYONE, THIS, Who
from engine.rules.word import Count, Effect, Kind
from engine.rules.words.markers import Spread
from engine.text.language import later, tr

MOST_TOKENS = 50
_WHICH = {
    "carried": later("the number of tokens that {side} carries"),
    "deposited": later("the number of tokens that {side} has deposited"),
    "counted": later("the number of tokens that count for {side}"),
    "lying": later("the number of tokens on the ground"),
    "all": later("the number of all tokens"),
}
_THINGS = {
    "carried": later("tokens in hand"),
    "deposited": later("tokens deposited"),
    "counted": later("tokens that count"),
    "lying": later("tokens on the ground"),
    "all": later("tokens of the game"),
}
_NONE = {"lying": later("no token is on the ground"), "all": later("there is no token in the game")}
_HALVES = {
    "carried": later("your side carries {test} half of all the tokens"),
    "deposited": later("your side has deposited {test} half of all the tokens"),
}


def token_worth(wishes: Sequence[Aim]) -> float:
    """What one more token in hand is worth to a side with these aims."""
    return max(wish(wishes, "gather", "carried"), wish(wishes, "gather", "deposited") / 2, 0.25)


class Tokens(Count, Kind, frozen=True):
    """How many tokens a side has `carried` or `deposited`, or those of both that are `counted` for the
    score. `lying` and `all` are nobody's."""

    which: Literal["carried", "deposited", "counted", "lying", "all"] = "carried"
    side: SideWord = "own"
    by: Who = ANYONE

    NAME, GAME, ON_PAPER = later("Tokens"), "skirmish", True
    ALSO = {"by": later("counting only those of each {by:one}")}
    UNSAID = ("which", "side")
    NAMES = {
        "which": {
            "carried": later("carried", "choice"),
            "deposited": later("deposited", "choice"),
            "counted": later("counted", "choice"),
            "lying": later("on the ground", "choice"),
            "all": later("all", "choice"),
        }
    }

    def template(self) -> str:
        return _WHICH[self.which]

    def noun(self) -> str:
        if self.side != "own":
            return self.spoken()
        if self.which == "carried" and self.by != ANYONE:
            return tr("tokens carried by {who}", who=self.by.one())
        return tr(_THINGS[self.which]) + f" ({self.clause('by')})" * (self.by != ANYONE)

    def exactly(self, number: int) -> str:
        return tr(_NONE[self.which]) if not number and self.which in _NONE else ""

    def against_half_of(self, whole: Count, test: str) -> str:
        if self.which in _HALVES and (self, whole) == (Tokens(self.which), Tokens("all")):
            return tr(_HALVES[self.which], test=test)
        return super().against_half_of(whole, test)

    def found(self, now: Now) -> list[Token]:
        state = battle(now)
        if self.which in ("all", "lying"):
            return [token for token in state.tokens.values() if token.at or self.which == "all"]
        found: list[Token] = []
        for side in now.players(self.side):
            is_in = self.which == "deposited"
            found += (
                counted_tokens(state, side)
                if self.which == "counted"
                else tokens_of(state, side, deposited=is_in)
            )
        if self.by != ANYONE:
            found = [token for token in found if self.by.ever.names(now, state.models[token.bearer or ""])]
        return found

    def value(self, now: Now) -> int:
        return len(battle(now).tokens if self.which == "all" else self.found(now))

    def needs(self) -> Iterator[str]:
        yield "deposits" if self.which == "deposited" else "tokens"

    def aims(self, now: Now) -> Iterator[Aim]:
        if self.which not in ("lying", "all"):
            yield Aim("gather", subject="deposited" if self.which == "deposited" else "carried")

    def label(self) -> str:
        return tr("Deposits") if self.which == "deposited" else tr("Tokens")


class NewTokens(Effect, Kind, frozen=True):
    """An effect that brings tokens into the game."""

    GAME, QUIET = "skirmish", True

    def most(self) -> int:
        """How many it can bring at one go."""
        return amounts(getattr(self, "count", "1"))[-1][0]

    def gives(self) -> Iterator[str]:
        yield "tokens"

    def faults(self) -> Iterator[str]:
        if self.most() > MOST_TOKENS:
            yield tr("a rule brings {most} tokens at most", most=MOST_TOKENS)

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0


class PlaceTokens(NewTokens, frozen=True):
    """Lays tokens on the ground."""

    count: Amount = "3"
    laid: Spread = Spread()

    NAME = later("Lay tokens")
    EXAMPLE = {"count": "D3+2", "laid": {"from_edge": 10, "apart": 6}}
    SAYS = later("tokens, {count} in all, are laid {laid}")

    @property
    def asks(self) -> bool:
        return self.laid.by == "players"

    def play(self, now: Now) -> Flow:
        state, count = battle(now), now.amount(self.count)
        side = now.acting.roll_off(now, "tokens") if count and self.asks else None
        taken: list[Point] = [token.at for token in state.tokens.values() if token.at]
        total = len(taken) + count
        while len(taken) < total and (
            point := (yield from now.acting.lay(now, side, self.laid, taken, total))
        ):
            taken.append(point)
            now.emit(TokenPlaced(next_token(state), *point, side or "neutral"))
            side = side and opponent(side)


class HeapTokens(NewTokens, frozen=True):
    """Puts tokens on the middle of each spot of a place."""

    count: Amount = "1"
    at: PlaceName = "the centre"

    NAME = later("Put tokens at a place")
    SAYS = later("tokens ({count}) are put on {at}")
    RULING = later("If the place has several spots, each of them gets that many.")

    def play(self, now: Now) -> Flow:
        for spot in (yield from now.settled(self.at)):
            for _ in range(now.amount(self.count)):
                now.emit(TokenPlaced(next_token(battle(now)), *spot.centre, "neutral"))

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return token_worth(wishes) / 2


class ShareTokens(NewTokens, frozen=True):
    """The side gets tokens, and its player gives them to different models. Any left over are lost."""

    count: Amount = "D3+1"
    among: Who = Who(side="own", is_=("hero",))

    NAME, ASKS, FOR_A_SIDE = later("Share out tokens"), True, True
    SAYS = later("your side gets tokens, {count} in all, and gives at most one to each {among:one}")
    RULING = later("Starting tokens that nobody is left to take are lost.")

    def most(self) -> int:
        return len(SIDES) * super().most()

    def play(self, now: Now) -> Flow:
        assert now.side
        state, side = battle(now), now.side
        takers = [model.id for model in self.among.find(now) if model.on_table]
        count = (
            int(self.count)
            if self.count.isdecimal()
            else now.playing.roll("dealt_tokens", self.count, side).total
        )
        for left in range(min(count, len(takers)), 0, -1):
            choice: Action = Choose(takers[0])
            if left < len(takers):
                choices = tuple(map(Choose, takers))
                choice = yield ShareDecision(side=side, choices=choices, models=tuple(takers), left=left)
            assert isinstance(choice, Choose)
            takers.remove(choice.option)
            now.emit(TokenGained(next_token(state), choice.option, "dealt"))


class GiveToken(NewTokens, frozen=True):
    """A model has a new token, and its side counts as the one that `found` the treasure."""

    who: Who = THIS

    NAME = later("Give a model a token")
    SAYS = later("{who} has a new token")

    def play(self, now: Now) -> Flow:
        for model in (yield from self.who.models(now)):
            if now.state.models[model.id].on_table:
                now.emit(TokenGained(next_token(battle(now)), model.id, "found"))

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return token_worth(wishes)

    def gauge(self, now: Now) -> Gauge:
        return treasure_gauge(now)


def treasure_gauge(now: Now) -> Gauge:
    state = battle(now)
    token = next((token for token in state.tokens.values() if token.bearer), None)
    where = tr("dropped or lost") if state.deeds.finder else tr("not found")
    return Gauge(
        tr("Treasure"),
        "",
        state.models[token.bearer].spoken() if token and token.bearer else where,
    )


class Lead(Effect, Kind, frozen=True):
    """This model takes another along, as it would a token: a pig, a mule or a prisoner. It is put back on
    the table when it is dropped."""

    who: Who = Who(side="neutral", in_="this model", within=1, pick="nearest")

    NAME, GAME, QUIET = later("Lead a model along"), "skirmish", True
    SAYS = later("this model takes along {who}")
    RULING = later(
        "A model that is being led counts as a token. It is taken off the table meanwhile and cannot be "
        "harmed, and is put back beside its leader when it is dropped."
    )

    def play(self, now: Now) -> Flow:
        state = battle(now)
        for led in (yield from self.who.models(now)):
            leader, model = state.models[now.models[0].id], state.models[led.id]
            is_free = model.id != leader.id and model.status != "out" and model.away in ("", "reserve")
            if is_free and leader.on_table:
                now.emit(ModelAway(model.id, "led"))
                drop_tokens(now.playing, model)
                now.emit(TokenGained(model.id, leader.id, "led"))

    def gives(self) -> Iterator[str]:
        yield "tokens"

    def needs(self) -> Iterator[str]:
        yield "this"

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0

    def aims(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        if self.who.in_:
            yield Aim("fetch", within=self.who.within, other=self.who.ever, worth=token_worth(wishes))


class Drop(Effect, Kind, frozen=True):
    """Models drop all that they carry or lead, where they stand."""

    who: Who = THIS

    NAME, GAME, QUIET = later("Drop tokens"), "skirmish", True
    SAYS = later("{who} drops what it carries")

    def play(self, now: Now) -> Flow:
        for model in (yield from self.who.models(now)):
            drop_tokens(now.playing, battle(now).models[model.id])

    def needs(self) -> Iterator[str]:
        yield "tokens"

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0
