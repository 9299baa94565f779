"""Conditions on who has fallen, and to whom."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from engine.core.units import Share
from engine.geometry.caching import cached_property
from engine.geometry.shapes import EPS
from engine.rules.aims import Aim, Standing
from engine.rules.ledger import Figure
from engine.rules.now import Now, SideWord
from engine.rules.values import Several
from engine.rules.who import Who
from engine.rules.word import Condition, Kind
from engine.text.language import later, tr
from engine.text.words import listed


class Losses(Condition, Kind, frozen=True):
    """A side has lost a share of its models, to whatever cause."""

    side: SideWord = "enemy"
    at_least: Share = 0.5

    NAME = later("A side has heavy losses")
    SAYS = later("{side} has lost at least {at_least:%} of its models")
    ON_PAPER = True

    @cached_property
    def _all(self) -> Who:
        return Who(side=self.side, not_=("extra",), state="any")

    def _lost(self, now: Now) -> tuple[int, int]:
        models = self._all.find(now)
        return sum(now.eyes.is_in(now.state, model, "out") for model in models), len(models)

    def holds(self, now: Now) -> bool:
        lost, models = self._lost(now)
        return lost > 0 and lost >= self.at_least * models - EPS

    def aims(self, now: Now) -> Iterator[Aim]:
        if now.side not in now.sides(self.side):
            yield Aim("wear_down", self._all, share=self.at_least)

    def tally(self, now: Now) -> tuple[str, int]:
        labels = {"enemy": tr("Enemies down"), "own": tr("Own losses")}
        label = labels.get(self.side) or tr("Losses of {side}", side=self.shown("side", self.side))
        return label, self._lost(now)[0]


class PutOut(Condition, Kind, frozen=True):
    """The side's own models have put such a model out of action, or `at_least` so many."""

    who: Who = Who(side="enemy")
    at_least: Several = 1

    NAME = later("Your side has felled such a model")
    EXAMPLE = {"who": {"side": "enemy", "is": "leader"}}
    SAYS = later("your side has put any {who:one} out of action")
    ALSO = {"at_least": later("at least {at_least} of them")}
    ON_PAPER = FOR_A_SIDE = True

    def shown(self, name: str, value: object, form: str = "") -> str:
        return value.subject() if isinstance(value, Who) else super().shown(name, value, form)

    def faults(self) -> Iterator[str]:
        if self.who.in_ or self.who.carrying is not None:
            yield tr("it cannot tell where a model stood or what it carried; use the moment “fell”")

    def _felled(self, now: Now) -> int:
        fallen = (
            m for m in now.state.models.values() if now.eyes.felled_by(now.state, m) == now.side != m.side
        )
        return len(self.who.ever.among(now, fallen))

    def holds(self, now: Now) -> bool:
        return self._felled(now) >= self.at_least

    def aims(self, now: Now) -> Iterator[Aim]:
        yield Aim("kill", self.who.ever)

    def stirred_by(self) -> Sequence[Who]:
        return ()

    def left(self, now: Now) -> list[Figure]:
        return [model for model in self.who.ever.find(now) if not now.eyes.is_in(now.state, model, "out")]

    def tally(self, now: Now) -> tuple[str, int] | None:
        if self.tally_is_nobodys(now):
            (quarry,) = self.left(now)
            return tr("Wounds of {model}", model=quarry), quarry.wounds
        return "", self._felled(now)

    def tally_is_nobodys(self, now: Now) -> bool:
        return [model.side for model in self.left(now)] == ["neutral"]

    def standing(self, now: Now) -> Standing:
        if (felled := self._felled(now)) >= self.at_least:
            return "done"
        if len(self.who.ever.find(now)) < self.at_least:
            return "impossible"
        return "open" if felled + len(self.left(now)) >= self.at_least else "failed"

    def progress(self, now: Now) -> str:
        return {
            "impossible": tr("Impossible: the enemy has none"),
            "failed": tr("Failed: none is left to put out"),
            "open": tr("Wanted: {models}", models=listed(self.left(now), "or")),
        }.get(self.standing(now)) or super().progress(now)


class FirstBlood(Condition, Kind, frozen=True):
    """The side was the first to put an enemy out of action."""

    NAME = later("Your side drew first blood")
    SAYS = later("your side was the first to put an enemy out of action")
    ONE_SIDE = FOR_A_SIDE = True

    def holds(self, now: Now) -> bool:
        return now.eyes.first_blood(now.state) == now.side

    def aims(self, now: Now) -> Iterator[Aim]:
        yield Aim("strike_first")

    def aims_against(self, now: Now) -> Iterator[Aim]:
        yield Aim("abstain", subject="blood")

    def stirred_by(self) -> Sequence[Who]:
        return ()

    def standing(self, now: Now) -> Standing:
        return "done" if self.holds(now) else "failed" if now.eyes.first_blood(now.state) else "open"

    def progress(self, now: Now) -> str:
        return tr("Failed: the enemy was first") if self.standing(now) == "failed" else super().progress(now)

    def fits_a_form(self, now: Now) -> bool:
        return PutOut().holds(now)
