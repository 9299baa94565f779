"""What a battle brings for the campaign: experience, loot and crowns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from engine.core.dice import Amount, mean
from engine.core.game import Flow
from engine.games.skirmish.events import ExperienceAwarded, SpoilsEarned
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.scenario.parts import Award as Earned
from engine.games.skirmish.scenario.parts import SpoilsKind
from engine.games.skirmish.scoring import as_awarded
from engine.games.skirmish.treasure import counted_tokens, tokens_of
from engine.rules.aims import Aim
from engine.rules.ledger import Figure, Rewarded
from engine.rules.now import Now, SideWord
from engine.rules.values import Number
from engine.rules.who import THIS, Who
from engine.rules.word import Count, Effect, Kind
from engine.text.language import later

_A_FIND, _A_CROWN = 0.5, 0.1
"""What spoils are worth to a bot."""


class Award(Effect, Kind, frozen=True):
    """Experience, for each model or `per_token` that it has. A henchman's goes once to its group."""

    who: Who = THIS
    points: Number = 1
    per_token: Literal["no", "counted", "carried"] = "no"
    most: Number = 0

    NAME, GAME, REWARDS = later("Give experience"), "skirmish", "model"
    SAYS = later("{who} gains {points} experience")
    ALSO = {"per_token": later("for each token {per_token}"), "most": later("counting {most} at most")}
    NAMES = {"per_token": {"counted": later("that counts for it"), "carried": later("that it carries")}}
    AFTER_THE_END = QUIET = ON_PAPER = True

    def _subjects(self, now: Now, models: Sequence[Figure]) -> Iterator[tuple[str, str]]:
        """Each award's model, and what it is for."""
        state, names = battle(now), [model.id for model in models]
        if self.per_token == "no":
            yield from ((name, "" if now.ended else str(len(state.awards))) for name in names)
        for side in dict.fromkeys(model.side for model in models if self.per_token != "no"):
            is_counted = self.per_token == "counted"
            tokens = counted_tokens(state, side) if is_counted else tokens_of(state, side, deposited=False)
            yield from (
                (token.bearer, token.id) for token in tokens if token.bearer and token.bearer in names
            )

    def _give(self, now: Now, models: Sequence[Figure]) -> None:
        state = battle(now)
        for model, subject in list(self._subjects(now, models))[: self.most or None]:
            if award := as_awarded(state, Earned(model, self.points, now.rule, subject), state.awards):
                now.emit(ExperienceAwarded(*award))

    def play(self, now: Now) -> Flow:
        models = yield from self.who.models(now)
        for name in dict.fromkeys(
            model for model, _ in list(self._subjects(now, models))[: self.most or None]
        ):
            now.emit(Rewarded(now.rule, self.fingerprint, name, 1))
        self._give(now, models)

    def reward(self, now: Now, times: int) -> None:
        state = battle(now)
        for _ in range(times if self.per_token == "no" else 0):
            # At the end a group earns it once, and in play each time.
            subject = (
                ""
                if now.rule in {rule.key for rule in state.scenario.book.rules_at.get("game_end", ())}
                else str(len(state.awards))
            )
            if award := as_awarded(
                state, Earned(now.models[0].id, self.points, now.rule, subject), state.awards
            ):
                now.emit(ExperienceAwarded(*award))
        if self.per_token != "no":
            self._give(now, now.models)

    def needs(self) -> Iterator[str]:
        yield from ["tokens"] * (self.per_token != "no")

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0


class Loot(Effect, Kind, frozen=True):
    """More loot for a side, more on its `exploration` roll, or `crowns`. Dice are rolled after the battle."""

    amount: Amount = "1"
    what: SpoilsKind = "loot"
    side: SideWord = "winner"
    per: Count | None = None
    most: Number = 0

    NAME, GAME, REWARDS = later("Give loot"), "skirmish", "side"
    EXAMPLE = {"amount": "D3"}
    SAYS = later("{side} gets {amount} {what}")
    ALSO = {"per": later("for each of the {per:one}"), "most": later("counting {most} at most")}
    NAMES = {
        "what": {
            "loot": later("loot", "spoils"),
            "exploration": later("more on the exploration roll", "spoils"),
            "crowns": later("crowns", "spoils"),
        }
    }
    AFTER_THE_END = QUIET = ON_PAPER = True

    def play(self, now: Now) -> Flow:
        self.give_to(now, self.side, self.per)
        yield from ()

    def reward(self, now: Now, times: int) -> None:
        assert now.side
        times = max(0, min(times, self.most or 999))
        amount, dice = (times * int(self.amount), None) if self.amount.isdecimal() else (times, self.amount)
        if amount:
            now.emit(SpoilsEarned(now.side, self.what, amount, dice))

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        each = _A_CROWN if self.what == "crowns" else _A_FIND
        return min(each * mean(self.amount), 1.0) if now.side in now.sides(self.side) else 0.0
