"""Effects that keep models off the table, bring them on, and let them go."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from engine.core.game import Flow
from engine.core.units import Inches
from engine.rules.aims import Aim, wish
from engine.rules.now import Now
from engine.rules.values import PlaceName
from engine.rules.who import THIS, Who
from engine.rules.word import Effect, Kind
from engine.text.language import later


class Reserve(Effect, Kind, frozen=True):
    """Keeps models off the table until they `arrive`. Before deployment, say `state = "waiting"`;
    `off` then lets a model deploy after all."""

    who: Who = THIS
    off: bool = False

    NAME = later("Put models in reserve")
    EXAMPLE = {"who": {"side": "own", "state": "waiting", "not": "leader", "groups": True, "pick": "random"}}
    SAYS = later("{who} {off}")
    NAMES = {
        "off": {False: later("goes into reserve"), True: later("comes out of reserve, to deploy as usual")}
    }
    QUIET = True
    RULING = later("A side with models in reserve is not wiped out.")

    def play(self, now: Now) -> Flow:
        found = yield from self.who.models(now)
        if not self.off:
            now.acting.reserve(now, found)
        elif not now.state.round:
            waiting = [model for model in found if now.eyes.is_in(now.state, model, "reserve")]
            yield from now.acting.arrive(now, waiting, "own zone", 0)

    def gives(self) -> Iterator[str]:
        yield "reserve"

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0


class Arrive(Effect, Kind, frozen=True):
    """Brings models from reserve: their player places them wholly `within` so far of a place."""

    who: Who = THIS
    where: PlaceName = "own edge"
    within: Inches = 4

    NAME = later("Bring on reserves")
    EXAMPLE = {"who": {"side": "own", "state": "reserve"}, "where": "random edge"}
    SAYS = later("{who} arrives within {within} of {where}")
    ASKS = True
    RULING = later("A model that arrives may act at once. One that finds no room stays in reserve.")

    def play(self, now: Now) -> Flow:
        found = yield from self.who.models(now)
        if waiting := [model for model in found if now.eyes.is_in(now.state, model, "reserve")]:
            if now.state.round:
                yield from now.settled(self.where)
            yield from now.acting.arrive(now, waiting, self.where, self.within)

    def needs(self) -> Iterator[str]:
        yield "reserve"

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0


class Withdraw(Effect, Kind, frozen=True):
    """Takes models off the table alive, for good. In a skirmish they keep what they carry."""

    who: Who = THIS

    NAME = later("Let models leave the table")
    SAYS = later("{who} leaves the table")
    QUIET = True

    def play(self, now: Now) -> Flow:
        now.acting.leave(now, [model for model in (yield from self.who.models(now)) if model.on_table])

    def gives(self) -> Iterator[str]:
        yield "left"

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return wish(wishes, "leave") or -0.5
