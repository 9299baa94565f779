"""Conditions on what a side has done in this battle."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from engine.core.state import SIDES
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.scoring import victims
from engine.games.skirmish.state import Model
from engine.rules.aims import Aim, Standing
from engine.rules.now import Now
from engine.rules.who import Who
from engine.rules.word import Condition, Kind
from engine.text.language import later, tr


class Never(Condition, Kind, frozen=True):
    """None of the side's models has run, or has shot. Not shooting counts only for a side that could."""

    deed: Literal["ran", "shot"] = "ran"

    NAME, GAME, FOR_A_SIDE = later("Your side has never run, or shot"), "skirmish", True
    SAYS = later("your side {deed}")
    NAMES = {
        "deed": {
            "ran": later("has had no model run", "deed"),
            "shot": later("owns a missile weapon and has not shot", "deed"),
        }
    }

    def holds(self, now: Now) -> bool:
        return self.standing(now) == "holds"

    def standing(self, now: Now) -> Standing:
        state = battle(now)
        if self.deed == "shot" and not any(m.kit.missiles for m in state.warband(now.side or "neutral")):
            return "impossible"
        return (
            "failed" if now.side in (state.deeds.ran if self.deed == "ran" else state.deeds.shot) else "holds"
        )

    def progress(self, now: Now) -> str:
        failed = tr("Failed: a model ran") if self.deed == "ran" else tr("Failed: a model shot")
        words = {"impossible": tr("Impossible: no missile weapon"), "failed": failed}
        return words.get(self.standing(now)) or super().progress(now)

    def aims(self, now: Now) -> Iterator[Aim]:
        yield Aim("abstain", subject=self.deed)


class Duel(Condition, Kind, frozen=True):
    """A hero of the side has charged an enemy hero and put it out of action, with nobody else joining in."""

    NAME, GAME, FOR_A_SIDE = later("A hero has won a duel"), "skirmish", True
    SAYS = later("a friendly hero has charged an enemy hero and put it out of action in single combat")

    @staticmethod
    def _duels(now: Now) -> list[tuple[Model, Model]]:
        state = battle(now)
        return [
            (state.models[a], state.models[b])
            for a, b in state.deeds.duels
            if state.models[a].side == now.side
        ]

    def holds(self, now: Now) -> bool:
        return now.side in battle(now).deeds.won_a_duel

    def stirred_by(self) -> Sequence[Who]:
        return ()

    def standing(self, now: Now) -> Standing:
        left = ([m for m in battle(now).warband(side) if m.on_table or m.away == "reserve"] for side in SIDES)
        heroes = (any(model.fighter.is_hero for model in models) for models in left)
        return "done" if self.holds(now) else "open" if all(heroes) else "failed"

    def progress(self, now: Now) -> str:
        if self.standing(now) == "failed":
            return tr("Failed: no heroes are left to meet")
        duel = next(iter(self._duels(now)), None)
        return tr("{model} duels {foe}", model=duel[0], foe=duel[1]) if duel else super().progress(now)

    def aims(self, now: Now) -> Iterator[Aim]:
        yield Aim("duel")

    def gives(self) -> Iterator[str]:
        yield "duels"

    def fits_a_form(self, now: Now) -> bool:
        return any(model.fighter.is_hero for model in victims(battle(now), now.side or "neutral"))


class Found(Condition, Kind, frozen=True):
    """It was a model of the side that found the treasure."""

    NAME, GAME = later("Your side found the treasure"), "skirmish"
    SAYS = later("your side found the treasure")
    FOR_A_SIDE = ONE_SIDE = ON_PAPER = True

    def holds(self, now: Now) -> bool:
        return battle(now).deeds.finder == now.side

    def needs(self) -> Iterator[str]:
        yield "tokens"

    def aims(self, now: Now) -> Iterator[Aim]:
        yield Aim("gather", subject="carried")
