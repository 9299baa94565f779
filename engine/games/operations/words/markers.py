"""Words for markers with values, and for carrying them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf
from typing import Annotated

from msgspec import Meta

from engine.core.game import Flow
from engine.core.units import Inches
from engine.games.operations.eyes import battle, seen
from engine.games.operations.markers import MarkerCarried, MarkersTurned
from engine.games.operations.state import Battle
from engine.games.operations.units import Model
from engine.rules.aims import Aim
from engine.rules.now import Now
from engine.rules.who import THIS, Who
from engine.rules.word import Count, Effect, Kind
from engine.rules.words.markers import OnAPlace
from engine.rules.words.places import Named
from engine.text.language import later, tr

_VALUES = Meta(max_length=80, pattern=r"^[^\x00-\x1f]*$")


def key_of(now: Now, name: str) -> str:
    place = now.eyes.place(now.state, name)
    assert isinstance(place, Named)
    return place.key


class TurnUp(OnAPlace, frozen=True):
    """Turns up markers that lay face down: each gets one of the `numbers` at random, and any beyond them are
    worth 0. The values are dealt only now, so nobody can know them sooner."""

    numbers: Annotated[str, _VALUES] = "1, 2, 3"

    NAME, GAME = later("Turn up markers' values"), "operations"
    EXAMPLE = {"place": "the well", "numbers": "1, 2, 3"}
    SAYS = later("the markers of {place}, dealt face down with the values {numbers}, are turned up")

    @property
    def _values(self) -> list[str]:
        return self.numbers.replace(",", " ").split()

    def play(self, now: Now) -> Flow:
        count = max((spot.number + 1 for spot in now.spots(self.place)), default=0)
        pile = [*map(int, self._values), *[0] * (count - len(self._values))]
        if count:
            now.emit(MarkersTurned(key_of(now, self.place), tuple(now.playing.draw(pile, count))))
        yield from ()

    def gives(self) -> Iterator[str]:
        yield "values"

    def faults(self) -> Iterator[str]:
        if not self._values or not all(each.isdecimal() and len(each) < 3 for each in self._values):
            yield tr("the values are whole numbers from 0 to 99, such as “1, 2, 2, 3”")


class Value(Count, Kind, frozen=True):
    """What the marker that the rule is being played for is worth. It is 0 until it is turned up."""

    NAME, GAME = later("The marker's value"), "operations"
    SAYS = later("the value of that marker")
    THINGS = later("points that the marker shows")

    def value(self, now: Now) -> int:
        return now.state.ledger.value_of(key_of(now, now.subject), now.spot.number) if now.spot else 0

    def needs(self) -> Iterator[str]:
        yield from ("here", "values")

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from ()

    def label(self) -> str:
        return ""


class Carry(OnAPlace, frozen=True):
    """A model picks up the nearest marker of a place that nobody carries, unless it has one. The marker goes
    with it, and other rules find the model by `carrying = true`."""

    who: Who = THIS

    NAME, GAME = later("Pick up a marker"), "operations"
    EXAMPLE = {"place": "the well"}
    SAYS = later("{who} picks up {place}, if nobody carries it")
    UNSAID = ()
    RULING = later(
        "A carried marker goes with its model. It is dropped where that model stood when it is slain, "
        "embarks or leaves the table."
    )

    def play(self, now: Now) -> Flow:
        state, key = battle(now), key_of(now, self.place)
        for model in (yield from self.who.models(now)):
            loose = [spot for spot in now.spots(self.place) if (key, spot.number) not in state.carried]
            if loose and model.on_table and model.id not in state.carried.values():
                number = min(loose, key=lambda spot: spot.ground.gap(model.shape)).number
                discs = list(state.ledger.discs.get(key) or self._discs(now))
                discs[number] = (*model.shape.centre, discs[number][2])
                now.emit(MarkerCarried(key, number, model.id, tuple(discs)))

    def gives(self) -> Iterator[str]:
        yield "tokens"

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 1.0


class LimitMove(Effect, Kind, frozen=True):
    """For as long as the rule holds, no move of these models is longer than this, be it a charge."""

    who: Who = THIS
    inches: Inches = 6

    NAME, GAME = later("Limit a model's moves"), "operations"
    EXAMPLE = {"who": {"is": "vehicle"}, "inches": 6}
    SAYS = later("{who} moves at most {inches} in a phase")
    UNSAID = ()
    LASTS = QUIET = True

    def play(self, now: Now) -> Flow:
        yield from ()

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0


def longest_move(state: Battle, model: Model) -> float:
    """What the scenario's rules allow a model in one move."""
    most = inf
    for rule in state.scenario.book.lasting:
        for moment in rule.moments(seen(state)):
            for effect, now in rule.sustained(moment):
                if isinstance(effect, LimitMove) and any(m.id == model.id for m in effect.who.find(now)):
                    most = min(most, effect.inches)
    return most
