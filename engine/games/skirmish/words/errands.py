"""Errands: what a model may do in the remaining moves besides moving."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import dist
from typing import ClassVar, Literal, cast

from msgspec.structs import replace

from engine.core.decisions import Refusal, refuse, snake_case
from engine.core.dice import chance
from engine.core.errors import folded
from engine.core.game import Flow
from engine.core.lines import Gauge
from engine.core.marks import Mark
from engine.core.terms import notation, rule_key, rule_name
from engine.core.units import Inches, Name
from engine.games.skirmish import actions
from engine.games.skirmish.actions import Errand as Doings
from engine.games.skirmish.conditions import Flag
from engine.games.skirmish.contact import engaged_with
from engine.games.skirmish.events import ModelFlagged
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.phases.common import check_able
from engine.games.skirmish.state import Model
from engine.games.skirmish.table_events import MarkersDealt, MarkerTurned, TokenDeposited, TokenGained
from engine.games.skirmish.treasure import next_token
from engine.games.skirmish.words.tokens import token_worth, treasure_gauge
from engine.geometry.caching import cached_property
from engine.geometry.shapes import EPS, at_least, disc, gap, more_than
from engine.rules.aims import MANY, Aim, wish
from engine.rules.ledger import RulePlayed
from engine.rules.now import Now
from engine.rules.rule import Steps, in_turn
from engine.rules.spots import Spot
from engine.rules.values import PlaceName, place_name
from engine.rules.when import Roll
from engine.rules.who import ANYONE, Who
from engine.rules.word import Errand, said_together
from engine.rules.words.counts import tags_for
from engine.rules.words.places import Named
from engine.text.language import later, tr

BEARER = Who(is_=("bearer",))
_NO_PLAIN_WALK: dict[Flag, str] = {
    "searched": later("{model} has had its one try this turn."),
    "ran": later("{model} ran this turn, and may only have walked."),
    "charged": later("{model} charged this turn, and may only have walked."),
    "failed_charge": later("{model} tried a charge this turn, and may only have walked."),
    "shot": later("{model} shot this turn, and may only have walked."),
    "cast": later("{model} cast a spell this turn, and may only have walked."),
    "jumped": later("{model} jumped an obstacle this turn, and may only have walked."),
    "fell": later("{model} fell this turn, and may only have walked."),
    "climbed": later("{model} climbed this turn, and may only have walked."),
    "stood_up": later("{model} was stunned this turn, and may only have walked."),
    "fled": later("{model} fled this turn, and may only have walked."),
    "hid": later("{model} went into hiding this turn, and may only have walked."),
    "fetched": later("{model} handled a token this turn, and may only have walked."),
}


class Doing(Steps, Errand, frozen=True, kw_only=True, tag_field="kind", tag=snake_case):
    """What every errand has. It can be done if all of `if` hold, and works if the `roll` is passed. Then
    `do` is played too, and `otherwise` if the roll fails."""

    name: Name
    mark: Mark = "R"
    on: bool = True
    who: Who = ANYONE
    place: PlaceName = ""
    within: Inches = 1
    after: Literal["any_move", "walk", "plain_walk"] = "walk"
    apart: Inches = 0

    GAME = "skirmish"
    ACTION: ClassVar[type]
    VERB: ClassVar[str]
    """For its button."""
    UNSAID = (*Steps.UNSAID, *Steps.ALSO)
    ALSO = {"apart": later("not while another such model is closer to it than {apart}")}
    NAMES = {
        "after": {
            "any_move": later("even after running", "after"),
            "walk": later("but not in a turn in which it runs", "after"),
            "plain_walk": later("but only in a turn in which it does nothing else but walk", "after"),
        }
    }
    RULING = later(
        "A model that is engaged, down or fleeing does no errand, and one that takes a roll is tried once a "
        "turn."
    )

    @cached_property
    def key(self) -> str:
        return rule_key(self.name)

    # What each kind fills in

    def offers(self, now: Now, model: Model) -> Iterator[Doings]:
        """All that a model might try where it stands, allowed or not."""
        raise NotImplementedError

    def check_itself(self, now: Now, model: Model, action: Doings) -> Refusal | None:
        return self._check_reach(now.spots(self.place), model) if self.place else None

    def carry_out(self, now: Now, model: Model, action: Doings) -> None:
        """What it does besides `do`."""

    def gain(self, now: Now, wishes: Sequence[Aim]) -> float:
        """What that is worth to a side."""
        return 0.0

    # What they share

    def is_meant_by(self, now: Now, action: Doings) -> bool:
        return isinstance(action, self.ACTION)

    def doers(self, now: Now) -> Sequence[Model]:
        own = battle(now).on_table(now.side)
        able = own if self.after == "any_move" else [model for model in own if "ran" not in model.flags]
        return cast(list[Model], self.who.among(now, able))

    def spot_near(self, now: Now, model: Model) -> Spot | None:
        spots = now.spots(self.place) if self.place else ()
        return next((spot for spot in spots if spot.ground.within(model.shape, self.within)), None)

    def _check_reach(self, spots: Sequence[Spot], model: Model) -> Refusal | None:
        place = place_name(self.place)
        if not spots:
            return refuse(self.key, "There is nothing left of {place}.", place=place)
        if more_than(away := min([spot.ground.gap(model.shape) for spot in spots]), self.within):
            return refuse(
                self.key,
                "{measured} from {place}; it takes being within {limit}.",
                away,
                self.within,
                place=place,
            )
        return None

    @property
    def refused_as(self) -> str:
        return self.key

    def check(self, now: Now, model: Model, action: Doings) -> Refusal | None:
        rule = self.refused_as
        if not self.who.names(now, model):
            return refuse(rule, "{model} may not: that is for any {who}.", model=model, who=self.who.noun())
        if refusal := check_able(model) or self._check_turn(model) or self.check_itself(now, model, action):
            return refusal
        if enemies := engaged_with(battle(now), model):
            return refuse(rule, "{model} is engaged with {enemy}.", model=model, enemy=enemies[0])
        for other in self.who.find(now) if self.apart else ():
            is_rival = other.id != model.id and (not self.place or self.spot_near(now, cast(Model, other)))
            if is_rival and not at_least(away := gap(model.shape, other.shape), self.apart):
                template = "{other} is only {measured} away, and they need {limit} of room."
                return refuse(rule, template, max(away, 0.0), self.apart, other=other)
        if self.if_ and not self.is_met(self._about(now, model)):
            return refuse(rule, "It can be done only if {conditions}.", conditions=said_together(self.if_))
        return None

    def _check_turn(self, model: Model) -> Refusal | None:
        rule, flags = self.refused_as, model.flags
        if self.after == "plain_walk":
            return next(
                (refuse(rule, why, model=model) for flag, why in _NO_PLAIN_WALK.items() if flag in flags),
                None,
            )
        if self.after == "walk" and "ran" in flags:
            return refuse(rule, "{model} ran, and cannot do that in this turn.", model=model)
        if "searched" in flags:
            return refuse("searching", "{model} searched, and may only make a normal move.", model=model)
        if "tried" in flags and self.is_tried_once:
            return refuse(rule, "{model} has had its one try this turn.", model=model)
        return None

    @property
    def is_tried_once(self) -> bool:
        return self.roll is not None

    def _about(self, now: Now, model: Model) -> Now:
        spot = self.spot_near(now, model)
        return replace(now, rule=self.key, models=(model,), side=model.side, spot=spot, subject=self.place)

    def perform(self, now: Now, model: Model, action: Doings) -> Flow:
        now = self._about(now, model)
        if self.after != "any_move":
            now.emit(ModelFlagged(model.id, "searched" if self.after == "plain_walk" else "fetched"))
        if self.is_tried_once and self.after != "plain_walk":
            now.emit(ModelFlagged(model.id, "tried"))
        works = not self.roll or self.roll.passes(now, self.purpose)
        if works:
            now.emit(RulePlayed(self.key, model.side, model.id, loud=self.ACTION is actions.Perform))
            self.carry_out(now, model, action)
        for effect in self.do if works else self.otherwise:
            yield from effect.play(now)

    @property
    def purpose(self) -> str:
        return self.key

    def wanted(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        odds = self.roll.chance_in(2) if self.roll else 1.0
        worth = odds * self.gain(now, wishes) + self.worth(now, wishes)
        if worth > 0 and now.side in now.sides(self.who.side):
            yield Aim(
                "errand", self.who, self.place, self.within, subject=self.key, worth=worth, rule=self.key
            )
            counts = (aim for each in self.if_ for aim in each.aims(now) if aim.purpose in ("raise", "lower"))
            yield from (aim._replace(worth=worth) for aim in (*tags_for(self.who, now), *counts))

    def faults(self) -> Iterator[str]:
        if self.each or self.each_side or self.each_place or self.one_place:
            yield tr("an errand is done by one model at a time; put “each” in a check among its effects")

    def spoken(self) -> str:
        text = super(Steps, self).spoken()
        if self.if_:
            text = tr("{errand}, if {conditions}", errand=text, conditions=said_together(self.if_))
        if self.roll:
            text = tr("{errand}. It takes {roll}", errand=text, roll=self.roll)
        if self.do:
            text = tr("{errand}. Then {effects}", errand=text, effects=in_turn(self.do))
        if self.otherwise:
            text = tr("{errand}. If it fails, {effects}", errand=text, effects=in_turn(self.otherwise))
        return text


class PickUp(Doing, frozen=True, kw_only=True):
    """Picking up a token that the base touches. With a `place`, it is for the tokens that lie in that place,
    which are taken from `within` so far of it."""

    who: Who = BEARER
    within: Inches = 0

    NAME, ACTION, VERB = later("Pick up a token"), actions.PickUp, later("Pick up")
    EXAMPLE = {"name": "Carrying"}
    SAYS = later("in the remaining moves any {who:one} may pick up a token, {after}")
    ALSO = Doing.ALSO | {"place": later("one that lies in {place}"), "within": later("from within {within}")}
    RULING = later(
        "A token is a point, which the base must touch. Tokens cannot be handed over or put down; they fall "
        "where their carrier is put out of action."
    )

    @property
    def refused_as(self) -> str:
        return self.key if self.place else "tokens"

    def _holding(self, now: Now, token: str) -> list[Spot]:
        at = battle(now).tokens[token].at if token in battle(now).tokens else None
        return [spot for spot in now.spots(self.place) if at and spot.ground.within(disc(*at, 0.0), 0.0)]

    def is_meant_by(self, now: Now, action: Doings) -> bool:
        return isinstance(action, actions.PickUp) and (
            not self.place or bool(self._holding(now, action.token))
        )

    def offers(self, now: Now, model: Model) -> Iterator[Doings]:
        base, tokens = model.shape, battle(now).tokens.values()
        if self.place:
            spot = self.spot_near(now, model)
            inside = (t for t in tokens if spot and t.at and spot.ground.within(disc(*t.at, 0.0), 0.0))
            yield from [actions.PickUp(model.id, token.id) for token in inside][:1]
            return
        far = base.reach + self.within + EPS
        for token in tokens:
            if (
                token.at
                and dist(token.at, base.centre) <= far
                and base.distance(*token.at) <= self.within + EPS
            ):
                yield actions.PickUp(model.id, token.id)

    def check_itself(self, now: Now, model: Model, action: Doings) -> Refusal | None:
        assert isinstance(action, actions.PickUp)
        state = battle(now)
        if action.token not in state.tokens or (at := state.tokens[action.token].at) is None:
            return refuse("tokens", "No token “{token}” lies on the ground.", token=action.token)
        if model.has("mounted"):
            return refuse("tokens", "{model} is mounted, and cannot pick up a token.", model=model)
        if (most := state.scenario.tokens.most_carried) and len(model.tokens) >= most:
            return refuse("tokens", "{model} cannot carry more than {most}.", model=model, most=most)
        if self.place:
            return self._check_reach(self._holding(now, action.token), model)
        if more_than(away := model.shape.distance(*at), self.within):
            return refuse("tokens", "The token is {excess} too far from the base.", away, self.within)
        return None

    def carry_out(self, now: Now, model: Model, action: Doings) -> None:
        assert isinstance(action, actions.PickUp)
        now.emit(TokenGained(action.token, model.id, "picked_up"))

    def gain(self, now: Now, wishes: Sequence[Aim]) -> float:
        return token_worth(wishes)

    def needs(self) -> Iterator[str]:
        yield "tokens"


class Deposit(Doing, frozen=True, kw_only=True):
    """Handing in all that a model carries or leads. It then counts as deposited, and cannot be lost."""

    who: Who = BEARER
    place: PlaceName = "the centre"

    NAME, ACTION, VERB = later("Deposit tokens"), actions.Deposit, later("Deposit")
    EXAMPLE = {"name": "Depositing", "place": "the centre"}
    SAYS = later(
        "in the remaining moves any {who:one} within {within} of {place} may deposit what it carries, {after}"
    )

    def offers(self, now: Now, model: Model) -> Iterator[Doings]:
        if model.tokens and self.spot_near(now, model):
            yield actions.Deposit(model.id)

    def check_itself(self, now: Now, model: Model, action: Doings) -> Refusal | None:
        if not model.tokens:
            return refuse(self.key, "{model} carries no token.", model=model)
        return super().check_itself(now, model, action)

    def carry_out(self, now: Now, model: Model, action: Doings) -> None:
        for token in model.tokens:
            now.emit(TokenDeposited(token, model.id))

    def gain(self, now: Now, wishes: Sequence[Aim]) -> float:
        return max(wish(wishes, "gather", "deposited"), 1.0)

    def gives(self) -> Iterator[str]:
        yield "deposits"

    def needs(self) -> Iterator[str]:
        yield "tokens"


class Search(Doing, frozen=True, kw_only=True):
    """Each spot of the place has a face-down marker, and one of them is a token. A search that works turns
    its marker. A scenario can have one such errand."""

    who: Who = BEARER
    place: PlaceName = "the centre"
    after: Literal["any_move", "walk", "plain_walk"] = "plain_walk"
    roll: Roll | None = Roll()

    NAME, ACTION, VERB = later("Search for a hidden token"), actions.Search, later("Search")
    EXAMPLE = {"name": "Searching", "place": "any building"}
    SAYS = later(
        "each spot of {place} has a face-down marker, and one of them is the treasure. In the remaining "
        "moves any {who:one} within {within} of one may turn its marker, {after}"
    )
    RULING = later(
        "A searcher that has not moved may still walk, but not jump, climb, hide, shoot or cast. Even when "
        "only one marker is left, it takes a search to get the treasure."
    )

    @property
    def purpose(self) -> str:
        return "search"

    def marked(self, now: Now) -> Sequence[Spot]:
        """The spots in the order of their markers. Terrain that is laid or changed later has none."""
        place = now.eyes.place(now.state, self.place)
        assert isinstance(place, Named)
        return place.all_spots(now)[: len(battle(now).markers)]

    def set_up(self, now: Now) -> None:
        numbers = range(len(now.spots(self.place)))
        hit = now.playing.draw(numbers, 1)
        now.emit(MarkersDealt(tuple("hit" if number in hit else "miss" for number in numbers)))

    def offers(self, now: Now, model: Model) -> Iterator[Doings]:
        state = battle(now)
        for number, spot in enumerate(() if state.deeds.finder else self.marked(now)):
            if number not in state.turned and spot.ground.within(model.shape, self.within):
                yield actions.Search(model.id, number)

    def check(self, now: Now, model: Model, action: Doings) -> Refusal | None:
        assert isinstance(action, actions.Search)
        state = battle(now)
        if self.who.names(now, model) and not check_able(model):
            if action.tower not in range(len(self.marked(now))):
                return refuse("tokens", "There is no such spot to search.")
            if action.tower in state.turned:
                return refuse(self.key, "This marker is turned already.")
            if state.deeds.finder:
                return refuse(self.key, "The treasure has been found.")
        return super().check(now, model, action)

    def check_itself(self, now: Now, model: Model, action: Doings) -> Refusal | None:
        assert isinstance(action, actions.Search)
        return self._check_reach([self.marked(now)[action.tower]], model)

    def carry_out(self, now: Now, model: Model, action: Doings) -> None:
        assert isinstance(action, actions.Search)
        state = battle(now)
        now.emit(MarkerTurned(action.tower, marker := state.markers[action.tower], model.id))
        if marker == "hit":
            now.emit(TokenGained(next_token(state), model.id, "found"))

    def gain(self, now: Now, wishes: Sequence[Aim]) -> float:
        return token_worth(wishes)

    def gives(self) -> Iterator[str]:
        yield from ("tokens", "hidden_markers")

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if (roll := self.roll) and not (
            roll.test or roll.under or roll.easier or chance(roll.dice, roll.need)
        ):
            yield tr(
                "a {dice} never reaches {need}, so nothing could be found",
                dice=notation(roll.dice),
                need=roll.need,
            )

    def gauge(self, now: Now) -> Gauge:
        return treasure_gauge(now)


class Leave(Doing, frozen=True, kw_only=True):
    """Leaving the table alive, for good, with all that the model carries or leads."""

    place: PlaceName = "enemy edge"
    after: Literal["any_move", "walk", "plain_walk"] = "any_move"

    NAME, ACTION, VERB = later("Leave the table"), actions.Leave, later("Leave")
    EXAMPLE = {"name": "Escape", "place": "enemy edge"}
    SAYS = later(
        "in the remaining moves any {who:one} within {within} of {place} may leave the table, {after}"
    )
    RULING = later("A model that has left counts as a survivor, and not as a loss.")

    def offers(self, now: Now, model: Model) -> Iterator[Doings]:
        if self.spot_near(replace(now, side=model.side), model):
            yield actions.Leave(model.id)

    def carry_out(self, now: Now, model: Model, action: Doings) -> None:
        now.acting.leave(now, [model])

    def gives(self) -> Iterator[str]:
        yield "left"

    def wanted(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        """It is the way there for whoever should leave, and may pay by itself."""
        if (worth := self.worth(now, wishes)) > 0:
            wishes = [*wishes, Aim("leave", self.who, number=MANY, worth=worth, rule=self.key)]
        for aim in (aim for aim in wishes if aim.purpose == "leave" and now.side in now.sides(self.who.side)):
            yield aim._replace(purpose="go", place=self.place, within=self.within, subject=self.key)


class Act(Doing, frozen=True, kw_only=True):
    """An errand of your own, which does what its effects say: lighting a beacon, or opening a tomb. A model
    has one try a turn."""

    NAME, ACTION, VERB = later("An errand of your own"), actions.Perform, ""
    EXAMPLE = {"name": "Light the beacon", "place": "the centre", "roll": "4+", "do": [{"kind": "score"}]}
    SAYS = later("once a turn, in the remaining moves, any {who:one} may try this, {after}")
    ALSO = Doing.ALSO | {"place": later("at {place}"), "within": later("from within {within}")}

    @property
    def is_tried_once(self) -> bool:
        return True

    def clauses_always(self) -> tuple[str, ...]:
        return ("within",) if self.place else ()

    def is_meant_by(self, now: Now, action: Doings) -> bool:
        return isinstance(action, actions.Perform) and folded(action.errand) == folded(self.name)

    def offers(self, now: Now, model: Model) -> Iterator[Doings]:
        if not self.place or self.spot_near(now, model):
            yield actions.Perform(model.id, self.key)

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if not (self.do or self.otherwise):
            yield tr("it does nothing yet; give it an effect")


def verb_of(errand: Doing) -> str:
    return tr(errand.VERB) if errand.VERB else rule_name(errand.name)
