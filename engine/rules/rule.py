"""A rule: when, for whom, if what and on what roll, and then what happens."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from math import fsum
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from engine.core.events import DiceRolled
from engine.core.game import Flow
from engine.core.marks import Mark
from engine.core.state import SIDES
from engine.core.terms import rule_key, rule_name
from engine.core.units import Name
from engine.geometry.caching import cached_property
from engine.rules.aims import MANY, Aim, at_the_place_of
from engine.rules.ledger import RulePlayed, RuleUsed, RuleWasVain
from engine.rules.now import Asks, Now
from engine.rules.values import PlaceName, place_key, place_name
from engine.rules.when import OF_A_SIDE, Conditions, Roll, When
from engine.rules.who import Who
from engine.rules.word import Effect, said_together
from engine.rules.wording import Wording
from engine.text.language import later, tr
from engine.text.words import listed, sentence_case

Effects = Annotated[tuple[Effect, ...], Meta(max_length=20)]
_SOONER_OR_LATER = 0.35
"""The chance that a bot gives a roll that will at some time not be needed."""
_OWN_PLACES = ("own_zone", "enemy_zone", "own_edge", "enemy_edge")


class Steps(Wording, Struct, frozen=True, dict=True):
    """It goes round `each_side`, `each_place` or `one_place` at random, and `each` model, in that order.
    For each, `do` is played if all of `if` hold and the `roll` is passed, and `otherwise` if not."""

    each_side: bool = False
    each_place: PlaceName = ""
    one_place: PlaceName = ""
    each: Who | None = None
    if_: Conditions = field(default=(), name="if")
    roll: Roll | None = None
    do: Effects = ()
    otherwise: Effects = ()

    UNSAID = (*Wording.UNSAID, "each", "if_", "roll", "do", "otherwise", "when")  # each has its own row
    ALSO = {
        "each_side": later("for each side"),
        "each_place": later("for each spot of {each_place}"),
        "one_place": later("for a random spot of {one_place}"),
    }

    def rounds(self, now: Now) -> list[Now]:
        """Each side and spot that it is played for, before any random pick."""
        rounds = [now.for_side(side) for side in now.eyes.order(now.state)] if self.each_side else [now]
        if place := self.each_place or self.one_place:
            rounds = [replace(n, spot=spot, subject=place) for n in rounds for spot in n.spots(place)]
            if self.each_side:  # both sides have their turn at one spot before the next comes up
                rounds.sort(key=lambda n: n.spot.number if n.spot else 0)
        return rounds

    def occasions(self, now: Now) -> Asks[list[Now]]:
        if place := self.each_place or self.one_place:
            yield from now.settled(place)
        rounds = self.rounds(now)
        if self.one_place:
            sides = dict.fromkeys(each.side for each in rounds)
            choices = [[each for each in rounds if each.side == side] for side in sides]
            rounds = [now.playing.draw(own, 1)[0] if len(own) > 1 else own[0] for own in choices]
        if self.each is None:
            return rounds
        found = []
        for each in rounds:
            found += [each.about(*party) for party in (yield from self.each.picked(each))]
        return found

    def is_met(self, now: Now) -> bool:
        for condition in self.if_:  # noqa: SIM110 (a generator would cost twice as much)
            if not condition.holds(now):
                return False
        return True

    def outcome(self, now: Now) -> Sequence[Effect]:
        return self.do if self.is_met(now) and (not self.roll or self.roll.passes(now)) else self.otherwise

    def play(self, now: Now) -> Flow:
        for occasion in (yield from self.occasions(now)):
            for effect in self.outcome(occasion):
                yield from effect.play(occasion)

    def sustained(self, now: Now) -> Iterator[tuple[Effect, Now]]:
        """What holds at this moment, of a rule that holds all the time."""
        for each in self.rounds(now):
            for occasion in (
                [each.about(*party) for party in self.each.parties(each)] if self.each else [each]
            ):
                yield from (
                    (effect, occasion) for effect in (self.do if self.is_met(occasion) else self.otherwise)
                )

    # For the bots

    def _concerns(self, now: Now) -> bool:
        """Whether “this model” can be one of the side's own."""
        return self.each is None or now.side in now.sides(self.each.side)

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        odds = max(self.roll.chance_in(2), _SOONER_OR_LATER * bool(self.roll.sure)) if self.roll else 1.0
        good, bad = (fsum(e.worth(now, wishes) for e in each) for each in (self.do, self.otherwise))
        return odds * good + (1 - odds) * bad if self._concerns(now) else 0.0

    def aims(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        """Bring on what is good for the side, and keep out of the way of what is bad."""
        worth = fsum(effect.worth(now, wishes) for effect in self.do) if self._concerns(now) else 0.0
        aims = [aim for effect in (*self.do, *self.otherwise) for aim in effect.aims(now, wishes)]
        if worth > 0:
            aims += [aim._replace(worth=worth) for each in self.if_ for aim in each.aims(now)]
        elif worth < 0 and not self.each:
            aims += [aim._replace(worth=-worth) for each in self.if_ for aim in each.aims_against(now)]
        if self._concerns(now) and (penalty := fsum(e.worth(now, wishes) for e in self.otherwise)) < 0:
            aims += [aim._replace(worth=-penalty) for each in self.if_ for aim in each.aims(now)]
        if worth < 0 and self.each:  # a harm that comes of being alone is cured by company
            apart = (aim for each in self.if_ for aim in each.aims(now) if aim.purpose == "avoid")
            aims += [
                aim._replace(purpose="accompany", place="", other=self.each, worth=-worth)
                for aim in apart
                if place_key(aim.place) == "this_model"
            ]
        if self.each and self.each.in_ and (net := self.worth(now, wishes)):
            aims += [aim._replace(worth=abs(net)) for aim in _where_to_be(self.each, is_good=net > 0)]
        here = self.each_place or self.one_place
        for aim in aims:
            if here and place_key(aim.place) == "here":
                aim = aim._replace(place=here, worth=aim.worth / (4 if self.one_place else 1))
            yield aim

    # Saying

    def spoken(self) -> str:
        text, otherwise = in_turn(self.do, bool(self.otherwise)), in_turn(self.otherwise)
        if self.roll and not self.do:
            text, otherwise = tr(_after_a_roll(self.otherwise), roll=self.roll.failed(), then=otherwise), ""
        elif self.roll:
            text = tr(_after_a_roll((*self.do, *self.otherwise)), roll=self.roll, then=text)
        if self.if_:
            text = tr("if {conditions}, then {then}", conditions=said_together(self.if_), then=text)
        if otherwise:
            text = tr("{then}; otherwise {otherwise}", then=text, otherwise=otherwise)
        if self.each:
            text = tr("for {who}: {then}", who=self.each, then=text)
        rounds = [self.clause(name) for name in Steps.ALSO if getattr(self, name)]
        return f"{listed(rounds)}: {text}" if rounds else text


def _where_to_be(who: Who, *, is_good: bool) -> Iterator[Aim]:
    """For something that befalls each model at a place, or each that is not there."""
    if not who.outside:
        yield at_the_place_of("go" if is_good else "avoid", who, MANY if who.pick == "all" else 2)
    elif not is_good:
        yield at_the_place_of("go", who, 0)


def _after_a_roll(effects: Sequence[Effect]) -> str:
    """A bare roll that follows at once is joined to the first."""
    inner = effects[0] if len(effects) == 1 else None
    is_bare = (
        isinstance(inner, Steps)
        and inner.roll
        and not (inner.do and inner.otherwise)
        and not (inner.if_ or inner.each or inner.each_side or inner.each_place or inner.one_place)
    )
    return later("on {roll} and then {then}") if is_bare else later("on {roll}, {then}")


def in_turn(effects: Sequence[Effect], is_followed: bool = False) -> str:
    """A check is put in brackets where it would not be clear how far it goes."""
    texts = [effect.spoken() for effect in effects]
    open_ended = len(effects) - (not is_followed)
    return "; ".join(
        f"[{text}]" if n < open_ended and isinstance(effects[n], Steps) else text
        for n, text in enumerate(texts)
    )


def _touches_anybody(effects: Sequence[Effect], now: Now) -> Asks[bool]:
    """False if all are for models and find none, which is worth no line in the log or the lab."""
    for effect in effects:
        if not isinstance(who := getattr(effect, "who", None), Who):
            return True
        if who.in_:
            yield from now.settled(who.in_)
        if who.find(now):
            return True
    return False


def speaks_of_its_side(word: Wording, own_places: Collection[str] = _OWN_PLACES) -> bool:
    """Whether it says “own” or “enemy” with nothing round it to say whose."""
    if isinstance(word, Steps) and (word.each_side or word.each):
        return bool(word.each and not word.each_side and speaks_of_its_side(word.each, own_places))
    if any(place_key(name) in own_places for name in word.values("place")):
        return True
    chooser = getattr(word, "by", "") if getattr(word, "pick", "") == "chosen" else ""
    whose = {getattr(word, "side", ""), getattr(word, "which", ""), chooser}
    if whose & {"own", "enemy"} or getattr(word, "FOR_A_SIDE", False):
        return True
    return any(speaks_of_its_side(inner, own_places) for inner in word.inner())


class Rule(Steps, frozen=True, kw_only=True):
    """A rule that speaks of “own” or “enemy” at a moment that belongs to no side is played for each."""

    name: Name
    mark: Mark = "R"
    on: bool = True
    when: When = When()

    @cached_property
    def key(self) -> str:
        return rule_key(self.name)

    @cached_property
    def is_for_each_side(self) -> bool:
        return self.when.at not in OF_A_SIDE and (self.when.side != "any" or speaks_of_its_side(self))

    @property
    def is_lasting(self) -> bool:
        """Whether it holds for as long as its conditions do, and is not played at one moment."""
        return self.when.at == "always" and self.when.once == "no"

    def among(self, own_places: Collection[str]) -> Rule:
        """As it is meant in a scenario with these places, each of which is different for each side."""
        if self.when.at in OF_A_SIDE or self.is_for_each_side or not speaks_of_its_side(self, own_places):
            return self
        return replace(self, each_side=True)

    def chance_in(self, round_: int) -> float:
        """That it is played in a round, if its conditions hold."""
        return self.when.is_open_in(round_) * (self.roll.chance_in(round_) if self.roll else 1.0)

    def moments(self, now: Now) -> list[Now]:
        if not self.is_for_each_side:
            if not (found := self.when.admits(now)):
                return []
            return list(self.when.entries(found)) if self.when.passing else [found]
        sides = SIDES if now.ended else now.eyes.order(now.state)
        return [found for side in sides if (found := self.when.admits(now.for_side(side)))]

    def take_effect(self, now: Now, begun: set[str]) -> Asks[bool]:
        """Play it at a moment that it admits. Returns whether anything came of it.

        `begun` has the uses that this very moment has spent, which cover its other models and sides too.
        """
        played = False
        for occasion in (yield from self.occasions(now := replace(now, rule=self.key))):
            once = self.when.occasion(occasion)
            if once is not None:
                is_spent = (self.key, once) in now.state.ledger.used and once not in begun
                if is_spent or not (self.otherwise or self.is_met(occasion)):
                    continue
                # One for once in the game waits for its roll, unless that would be made again at once.
                if not (self.roll and self.when.once == "game" and self.when.at != "always"):
                    self._spend(now, once, begun)
            if effects := self.outcome(occasion):
                if once is not None:
                    self._spend(now, once, begun)
                yield from self._play_and_note(effects, occasion)
                played = True
        return played

    def _spend(self, now: Now, once: str, begun: set[str]) -> None:
        if (self.key, once) not in now.state.ledger.used:
            now.emit(RuleUsed(self.key, once))
            if self.when.once not in ("model", "spot"):
                begun.add(once)

    def _play_and_note(self, effects: Sequence[Effect], now: Now) -> Flow:
        if is_told := (yield from _touches_anybody(effects, now)):
            model = now.models[0].id if now.models else None
            now.emit(RulePlayed(self.key, now.side, model, not all(each.QUIET for each in effects)))
        start = len(now.playing.events)
        for effect in effects:
            yield from effect.play(now)
        # Its own dice only decide what is to happen.
        since = now.playing.events[start:]
        if is_told and all(isinstance(event, DiceRolled) and event.purpose == self.key for event in since):
            now.emit(RuleWasVain(self.key))

    def wanted(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        when = self.when
        aims = list(self.aims(now, wishes))
        aims += self._about_its_moment(now, wishes) if now.side in now.sides(when.side) else ()
        for aim in aims:
            if when.at == "entered" and place_key(aim.place) == "here":
                aim = aim._replace(place=when.place)
            if aim.purpose == "fetch":
                aim = aim._replace(who=when.who if when.at == "moved" else self.each or aim.who)
            yield aim._replace(rule=self.key, when="end" if when.at == "game_end" else aim.when)

    def _about_its_moment(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        """Bring it on if it pays, and keep out of its way if it does harm."""
        worth, number = self.worth(now, wishes), 1 if self.when.once in ("game", "side") else MANY
        # A model's fall is its own side's moment, unless the rule is for the one that felled it.
        is_a_bounty = self.when.who.side == "enemy" or bool(self.each and self.each.pointed == "other")
        for aim in self.when.aims(now) if worth else ():
            if aim.purpose == "go" and worth < 0:
                yield aim._replace(purpose="avoid", worth=-worth)
            elif aim.purpose == "go" and not any("left" in effect.gives() for effect in self.do):
                yield aim._replace(purpose="visit", worth=worth)
            elif worth > 0 and (aim.purpose != "kill" or is_a_bounty):
                yield aim._replace(number=number, worth=worth)

    def sentence(self) -> str:
        return sentence_case(f"{self.when.spoken()}: {self.spoken().rstrip('.')}.")


def title_of(named: Wording) -> str:
    """A rule's, an errand's, an ending's or a place's name, in the player's language."""
    name: str = getattr(named, "name", "")
    return sentence_case(place_name(name) if hasattr(named, "spots") else rule_name(name))
