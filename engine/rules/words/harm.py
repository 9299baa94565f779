"""Effects that hurt and heal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from engine.core.dice import Amount, DiceText
from engine.core.game import Flow
from engine.core.terms import rule_key, rule_name
from engine.core.units import Few, Length
from engine.geometry.shapes import disc
from engine.rules.aims import Aim, Marking, at_the_place_of
from engine.rules.now import Blows, Now, State
from engine.rules.spots import Round
from engine.rules.values import LineName, PlaceName
from engine.rules.who import THIS, Who
from engine.rules.word import Effect, Kind
from engine.text.language import later, tr

_AWAY: tuple[State, ...] = ("waiting", "reserve")


class OnModels(Effect, Kind, frozen=True):
    """An effect on each of some models that are on the table or, with `REACHES_AWAY`, yet to come. `GAIN` is
    its worth to such a model's side."""

    who: Who = THIS

    GAIN, REACHES_AWAY = 0.0, False

    def play(self, now: Now) -> Flow:
        state, away = now.state, _AWAY * self.REACHES_AWAY
        for found in (yield from self.who.models(now)):
            model = state.models[found.id]
            if model.on_table or any(now.eyes.is_in(state, model, each) for each in away):
                yield from self.play_on(now, model.id)

    def faults_on(self, who: Who, moment: str) -> Iterator[str]:
        if who.state in ("out", "left") or (who.state in _AWAY and not self.REACHES_AWAY):
            yield tr("this does nothing to a model that is not on the table: {effect}", effect=self)

    def play_on(self, now: Now, model: str) -> Flow:
        raise NotImplementedError

    @property
    def gain(self) -> float:
        return self.GAIN

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        if self.who.pointed:
            return self.gain if self.who.pointed == "this" else -self.gain
        sides = now.players(self.who.side)
        return 0.0 if len(sides) != 1 else self.gain if now.side in sides else -self.gain

    def aims(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        who = self.who
        if who.in_ and self.gain and now.side in now.sides(who.side):
            purpose = at_the_place_of("go" if (self.gain > 0) != who.outside else "avoid", who, 0)
            yield purpose._replace(worth=abs(self.gain), number=0 if who.outside else 1)


class Hit(OnModels, frozen=True):
    """Automatic hits. They are nobody's doing, and so score nothing."""

    strength: Few = 3
    hits: Few = 1
    more_hits: DiceText | None = None
    armour_piercing: bool = False
    reroll: bool = False
    cause: LineName = ""

    NAME = later("Hit models")
    EXAMPLE = {"who": {"in": "any marsh"}, "strength": 3}
    SAYS = later("{who} takes a Strength {strength} hit")
    ALSO = {
        "hits": later("{hits} such hits"),
        "more_hits": later("and {more_hits} more"),
        "armour_piercing": later("armour-piercing"),
        "reroll": later("a failed roll to wound is rolled again"),
        "cause": later("the log calls it “{cause}”"),
    }
    UNPRINTED = ("cause",)
    RAISES, GAIN = ("was_hit",), -0.3

    def play_on(self, now: Now, model: str) -> Flow:
        now.acting.hit(now, now.state.models[model], blows_of(self, now))
        yield from ()


class Template(Effect, Kind, frozen=True):
    """A round template on the middle of each spot of a place, which hits the models under it."""

    at: PlaceName = "the centre"
    across: Length = 3
    strength: Few = 3
    hits: Few = 1
    more_hits: DiceText | None = None
    armour_piercing: bool = False
    reroll: bool = False
    cause: LineName = ""

    NAME = later("Lay a template")
    EXAMPLE = {"at": "the centre", "across": 5, "strength": 4}
    SAYS = later("each model under a {across} template on {at} takes a Strength {strength} hit")
    ALSO, UNPRINTED = Hit.ALSO, Hit.UNPRINTED
    RAISES, QUIET = ("was_hit",), True

    def play(self, now: Now) -> Flow:
        for spot in (yield from now.settled(self.at)):
            now.acting.blast(now, disc(*spot.centre, self.across / 2), blows_of(self, now))

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        return 0.0

    def aims(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        yield Aim("avoid", place=self.at, within=self.across / 2, worth=0.3, blows=blows_of(self, now))

    def markings(self, now: Now) -> Iterator[Marking]:
        rings = [Round(disc(*spot.centre, self.across / 2)) for spot in now.spots(self.at)]
        yield Marking(rings, rule_name(now.rule), tone="hazard")


def blows_of(word: Hit | Template, now: Now) -> Blows:
    cause = rule_key(word.cause) if word.cause else now.rule
    return Blows(cause, word.hits, word.more_hits, word.strength, word.armour_piercing, word.reroll)


class Wound(OnModels, frozen=True):
    """Takes wounds away, with no roll to wound and no armour save."""

    count: Amount = "1"

    NAME = later("Wound models")
    SAYS = later("{who} loses a wound, with no armour save")
    ALSO = {"count": later("{count} wounds in all")}
    GAIN = -0.6

    def play_on(self, now: Now, model: str) -> Flow:
        now.acting.wound(now, now.state.models[model], min(now.amount(self.count), 20))
        yield from ()


class Heal(OnModels, frozen=True):
    """Gives lost wounds back."""

    count: Amount = "1"

    NAME = later("Heal models")
    SAYS = later("{who} regains a wound")
    ALSO = {"count": later("{count} wounds in all")}
    GAIN, QUIET, REACHES_AWAY = 0.2, True, True

    def is_vain(self, now: Now) -> bool:
        return not any(now.eyes.is_hurt(model) for model in self.who.find(now))

    def play_on(self, now: Now, model: str) -> Flow:
        now.acting.heal(now, now.state.models[model], now.amount(self.count))
        yield from ()


class TakeOut(OnModels, frozen=True):
    """Puts models out of action, with no roll of any kind, even from reserve."""

    NAME = later("Put models out of action")
    SAYS = later("{who} is put out of action")
    GAIN, REACHES_AWAY = -1.0, True

    def play_on(self, now: Now, model: str) -> Flow:
        now.acting.take_out(now, now.state.models[model])
        yield from ()
