"""Which models a rule is about."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from engine.core.errors import folded
from engine.core.rulebook import exact
from engine.core.state import SIDES, Side, opponent
from engine.core.units import Inches
from engine.geometry.caching import cached_property
from engine.geometry.shapes import Shape
from engine.rules.ledger import Figure
from engine.rules.now import Asks, Now, SideWord, State
from engine.rules.spots import Spot, reaches
from engine.rules.values import PERSONS, Keywords, PlaceName, keyword_name, place_key
from engine.rules.wording import Wording
from engine.text.language import later, spoken, tr, trc, trn
from engine.text.locales import ENGLISH, language
from engine.text.words import listed

_WHOSE = {
    "any": later("anybody's", "whose"),
    "own": later("friendly", "whose"),
    "enemy": later("enemy", "whose"),
    "attacker": later("attacking", "whose"),
    "defender": later("defending", "whose"),
    "winner": later("winning", "whose"),
    "loser": later("losing", "whose"),
    "red": later("Red", "whose"),
    "blue": later("Blue", "whose"),
    "players": later("player's", "whose"),
    "neutral": later("neutral", "whose"),
}
_STATES = {
    "on_table": later("on the table", "state"),
    "standing": later("that is standing", "state"),
    "down": later("that is down", "state"),
    "engaged": later("that is engaged", "state"),
    "free": later("that is standing and not engaged", "state"),
    "waiting": later("that is yet to deploy", "state"),
    "reserve": later("in reserve", "state"),
    "out": later("that is out of action", "state"),
    "left": later("that has left the table", "state"),
    "in_play": later("that is still in the game", "state"),
    "any": later("on the table or off it", "state"),
}
_POINTED = {"this": later("this model", "place"), "other": later("the other model", "place")}


class Who(Wording, Struct, frozen=True, dict=True):
    """Every part narrows it. `is` takes any of its keywords, and `not` none of them. A keyword is also the
    name of one of the scenario's models, a tag that a rule gives, `this` or `other`. Of the states, `free` is
    standing and not engaged, `waiting` is yet to deploy, and `in_play` is neither out of action nor gone."""

    side: SideWord = "any"
    is_: Keywords = field(default=(), name="is")
    not_: Keywords = field(default=(), name="not")
    type: Annotated[str, Meta(max_length=80)] = ""
    state: State = "on_table"
    carrying: bool | None = None
    in_: PlaceName = field(default="", name="in")
    within: Inches = 0
    wholly: bool = False
    outside: bool = False
    groups: bool = False
    pick: Literal["all", "random", "nearest", "chosen"] = "all"
    count: Annotated[int, Meta(ge=1, le=200)] = 1
    to: PlaceName = "this model"
    by: SideWord = "own"

    SHORT: ClassVar[str] = "is"
    ALSO = {
        "side": later("whose: {side}"),
        "is_": later("is: {is_}"),
        "not_": later("other than: {not_}"),
        "type": later("of the type “{type}”"),
        "state": later("state: {state}"),
        "carrying": later("load: {carrying}"),
        "in_": later("in {in_}"),
        "within": later("or within {within} of it"),
        "wholly": later("with all of its base"),
        "outside": later("the other way round: not there"),
        "groups": later("group by group"),
        "pick": later("of these: {pick}"),
        "count": later("as many as {count}"),
        "to": later("nearest to {to}"),
        "by": later("{by} chooses"),
    }
    NAMES = {
        "side": _WHOSE,
        "is_": _POINTED,
        "not_": _POINTED,
        "state": _STATES,
        "carrying": {True: later("that carries something"), False: later("that carries nothing")},
        "pick": {
            "all": later("all", "pick"),
            "random": later("at random", "pick"),
            "nearest": later("the nearest", "pick"),
            "chosen": later("a player's choice", "pick"),
        },
    }

    # Finding

    @cached_property
    def pointed(self) -> str:
        """`this` or `other`, if that is all that it is."""
        return key if len(self.is_) == 1 and (key := folded(self.is_[0])) in _POINTED else ""

    @property
    def is_blank(self) -> bool:
        """Nothing narrows it, so it has no values to list."""
        return self == ANYONE

    @cached_property
    def is_anyone(self) -> bool:
        """Whether nothing narrows it. One that comes from a save is equal to `ANYONE`, but not the same."""
        return self == ANYONE

    @cached_property
    def is_settled(self) -> bool:
        """Whether its answer for a model stays the same for as long as that model does."""
        is_fixed = place_key(self.in_) in ("", "own_zone", "enemy_zone")
        return is_fixed and self.state == "on_table" and self.carrying is None and not self.pointed

    @cached_property
    def anywhere(self) -> Who:
        """The same, without the place."""
        return replace(self, in_="", within=0, wholly=False, outside=False) if self.in_ else self

    @cached_property
    def ever(self) -> Who:
        """The same, whatever has become of them."""
        return replace(self.anywhere, state="any", carrying=None, pick="all")

    @property
    def is_a_quarry(self) -> bool:
        """Whether it names a kind of model and no side, as “the idol” does."""
        return self.side == "any" and bool(self.is_ or self.type) and not self.pointed

    @property
    def ours(self) -> Who:
        """The side's own of them, if it does not say whose."""
        return replace(self, side="own") if self.side in ("any", "players") else self

    @cached_property
    def _zone(self) -> str:
        return key if (key := place_key(self.in_)) in ("own_zone", "enemy_zone") and not self.outside else ""

    @cached_property
    def _points(self) -> bool:
        return any(folded(keyword) in _POINTED for keyword in (*self.is_, *self.not_))

    @cached_property
    def _keywords(self) -> tuple[frozenset[str], frozenset[str]]:
        return frozenset(map(folded, self.is_)), frozenset(map(folded, self.not_))

    def find(self, now: Now) -> list[Figure]:
        """Before any random pick or choice."""
        found = self.among(now, self._candidates(now))
        if self.pick != "nearest":
            return found
        spots = now.spots(self.to)
        away = {m.id: min([spot.ground.gap(m.shape) for spot in spots], default=0.0) for m in found}
        found.sort(key=lambda model: away[model.id])
        if not self.groups:
            return found[: self.count]
        return [model for party in self._grouped(now, found)[: self.count] for model in party]

    def _candidates(self, now: Now) -> Iterable[Figure]:
        if self.pointed:
            named = now.models if self.pointed == "this" else filter(None, [now.other])
            return [now.state.models[model.id] for model in named]
        return now.eyes.carriers(now.state) if self.carrying else now.state.models.values()

    def among(self, now: Now, models: Iterable[Figure]) -> list[Figure]:
        """Those of some models that it names. The quickest tests come first."""
        eyes, state, sides = now.eyes, now.state, now.sides(self.side)
        if self.state == "on_table" and not self.pointed:
            found = [model for model in models if model.side in sides and model.on_table]
        else:
            found = [model for model in models if model.side in sides]
            if self.state not in ("any", "on_table"):
                found = [model for model in found if eyes.is_in(state, model, self.state)]
        if found and self.in_:
            spots = now.spots(self.in_)
            found = [m for m in found if (m.on_table and self.is_at(spots, m.shape)) != self.outside]
        if found and self.carrying is not None:
            laden = [model.id for model in eyes.carriers(state)]
            found = [model for model in found if (model.id in laden) == self.carrying]
        if found and (self.is_ or self.not_ or self.type):
            found = [model for model in found if self._has_its_keywords(now, model)]
        return found

    def names(self, now: Now, model: Figure) -> bool:
        if self._zone and now.side in SIDES and model.on_table:  # asked after every move, and seldom so
            zone = now.eyes.zone(now.state, now.side if self._zone == "own_zone" else opponent(now.side))
            if not (zone and reaches(zone, model.shape, self.within, self.wholly)):
                return False
        return bool(self.among(now, (model,)))

    def named_last(self, now: Now, model: Figure) -> bool:
        """Of a model that has just fallen or left: by where it stood, and by what it carried."""
        if self.in_ and self.is_at(now.spots(self.in_), model.shape) == self.outside:
            return False
        laden = now.dropped or any(each.id == model.id for each in now.eyes.carriers(now.state))
        return self.carrying in (None, laden) and self.ever.names(now, model)

    def is_at(self, spots: Iterable[Spot], base: Shape) -> bool:
        for spot in spots:  # noqa: SIM110 (a generator would cost twice as much)
            if reaches(spot.ground, base, self.within, self.wholly):
                return True
        return False

    def _has_its_keywords(self, now: Now, model: Figure) -> bool:
        wanted, barred = self._keywords
        own = now.eyes.keywords_of(now.state, model)
        if self.type and folded(self.type) not in own:
            return False
        if model.tags:
            own |= model.tags
        if self._points:
            pointed = {"this": now.models, "other": filter(None, [now.other])}
            own |= {word for word, models in pointed.items() if any(model.id == each.id for each in models)}
        return not (wanted and wanted.isdisjoint(own)) and barred.isdisjoint(own)

    def parties(self, now: Now) -> list[tuple[Figure, ...]]:
        """Each model by itself, or with `groups` each group together."""
        found = self.find(now)
        return self._grouped(now, found) if self.groups else [(model,) for model in found]

    @staticmethod
    def _grouped(now: Now, found: Iterable[Figure]) -> list[tuple[Figure, ...]]:
        parties: dict[str, list[Figure]] = {}
        for model in found:
            parties.setdefault(now.eyes.group(now.state, model)[0].id, []).append(model)
        return list(map(tuple, parties.values()))

    def picked(self, now: Now) -> Asks[list[tuple[Figure, ...]]]:
        """The `parties`, after the dice or a player have picked among them."""
        if self.in_:
            yield from now.settled(self.in_)
        parties = self.parties(now)
        if self.pick not in ("random", "chosen") or len(parties) <= self.count:
            return parties
        if self.pick == "random":
            return now.playing.draw(parties, self.count)
        left, chosen = {party[0].id: party for party in parties}, []
        for _ in range(self.count):
            chosen.append(left.pop((yield from now.acting.choose(now, self._chooser(now), list(left)))))
        return chosen

    def _chooser(self, now: Now) -> Side:
        sides = now.players(self.by)
        return sides[0] if len(sides) == 1 else now.acting.roll_off(now, now.rule)

    def models(self, now: Now) -> Asks[Sequence[Figure]]:
        return [model for party in (yield from self.picked(now)) for model in party]

    # Saying

    def noun(self) -> str:
        """With no article. Other languages inflect, so there the words stand in brackets after “model”."""
        kinds = listed([self.shown("is_", keyword) for keyword in self.is_], "or")
        whose = [spoken(_WHOSE[self.side])] * (self.side != "any")
        rest = [tr("of the type “{type}”", type=self.type)] * bool(self.type)
        rest += [spoken(_STATES[self.state])] * (self.state not in ("on_table", "any"))
        rest += [self.shown("carrying", self.carrying)] * (self.carrying is not None)
        rest = [self.whereabouts()] * bool(self.in_) + rest
        but = [tr("other than: {not_}", not_=self.shown("not_", self.not_))] if self.not_ else []
        but = self._exceptions() if language() == ENGLISH else but
        if self.pointed:
            return f"{kinds} ({', '.join([*whose, *rest, *but])})" if whose or rest or but else kinds
        if language() == "pl" and self.side in ("own", "enemy"):  # “wrogi model” is the same in two cases
            words = ", ".join(filter(None, [kinds, *rest, *but]))
            return f"{whose[0]} {trc('who', 'model')}" + (f" ({words})" if words else "")
        if language() != ENGLISH:
            words = ", ".join(filter(None, [*whose, kinds, *rest, *but]))
            return trc("who", "model") + (f" ({words})" if words else "")
        adjectives = ["other"] * ("this" in self._keywords[1]) + ["standing"] * (self.state == "standing")
        rest = [words for words in rest if words != _STATES["standing"]]
        noun = f"{kinds} model" if kinds.endswith("”") else kinds or "model"
        text = " ".join([*adjectives, *whose, noun, *rest, *(f"({words})" for words in but)])
        first, *others = text.split(" that ") if len(rest) > 1 else [text]
        return " that ".join([first, " and ".join(others)]) if others else first

    def _exceptions(self) -> list[str]:
        """In English, where they take an article. `this` is left to the word “other”."""
        barred = [Who(is_=(each,)) for each in self.not_ if self.pointed or folded(each) != "this"]
        names = listed((who.noun() if who.pointed else who.one() for who in barred), "or")
        return [f"{'unless it is' if self.pointed else 'other than'} {names}"] if barred else []

    def subject(self) -> str:
        """As `noun`. Polish can name a person outright, where it needs no other case."""
        is_plain = self == Who(self.side, self.is_) and self.side in ("own", "enemy")
        if not (language() == "pl" and is_plain and self.is_ and PERSONS.issuperset(map(folded, self.is_))):
            return self.noun()
        return f"{spoken(_WHOSE[self.side])} {listed([self.shown('is_', each) for each in self.is_], 'or')}"

    def one(self) -> str:
        """With the indefinite article."""
        noun = self.noun()
        if language() == ENGLISH and noun.startswith("other "):
            return f"an{noun}"
        return (
            tr("an {who}", who=noun) if noun.lstrip("“")[:1].lower() in "aeiou" else tr("a {who}", who=noun)
        )

    def whereabouts(self) -> str:
        text = nearness(self.shown("in_", self.in_), self.within, self.wholly)
        if place_key(self.in_) == "this_model" and not self.within:
            text = tr("in contact with this model")
        return tr("not {where}", where=text) if self.outside else text

    def spoken(self) -> str:
        noun, count = self.noun(), self.count
        if self.pointed:
            return noun
        if self.pick == "all":
            return tr("each {who}, group by group", who=noun) if self.groups else tr("each {who}", who=noun)
        if self.pick == "random":
            text = tr("a random {who}", who=noun)
        elif self.pick == "nearest":
            text = tr("one {who}, the nearest to {place}", who=noun, place=self.shown("to", self.to))
        else:
            text = tr("one {who} that {side} chooses", who=noun, side=self.shown("by", self.by))
        more = [trn("{n} such model", "{n} such models", count)] * (count > 1)
        more += [tr("with its group")] * self.groups
        if more and self.not_ and text.endswith(")"):  # one pair of brackets reads better than two
            return f"{text[:-1]}; {'; '.join(more)})"
        return f"{text} ({'; '.join(more)})" if more else text

    def shown(self, name: str, value: object, form: str = "") -> str:
        if name in ("is_", "not_") and isinstance(value, str):
            return spoken(_POINTED.get(folded(value)) or keyword_name(value))
        return super().shown(name, value, form)


def nearness(place: str, within: float, wholly: bool) -> str:
    far = exact(within)
    if not within:
        return tr("wholly in {place}", place=place) if wholly else tr("in {place}", place=place)
    if wholly:
        return tr("wholly within {far} of {place}", far=far, place=place)
    return tr("within {far} of {place}", far=far, place=place)


ANYONE, THIS, OWN = Who(), Who(is_=("this",)), Who(side="own")
