"""What a scenario's words tell a side to play for, sorted for the missions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from engine.core.state import Side, opponent
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.words.errands import Deposit, PickUp, Search
from engine.games.skirmish.words.tokens import Lead, PlaceTokens
from engine.geometry.shapes import Shape
from engine.rules.aims import WIN, Aim, Purpose
from engine.rules.spots import Ground, reaches
from engine.rules.words.comings import Arrive
from engine.rules.words.counts import STANDING

_CORDON = 3.0
"""How far out from a place its defenders may stand."""


def _is_a_race(aim: Aim) -> bool:
    return aim.number == 0 and aim.worth >= WIN and not aim.who.is_


def _but_the_race(going: Sequence[Aim]) -> list[Aim]:
    """Without the aims of an ending that takes all of a side to a place."""
    race = next(filter(_is_a_race, going), None)
    return [aim for aim in going if not race or (aim.rule, aim.place) != (race.rule, race.place)]


def _has_reserves(view: Battle, side: Side) -> bool:
    """Whether some rule brings models of the side onto the table."""
    now = seen(view, side)
    return any(
        side in now.sides(rule.when.side) and side in now.sides((rule.each or word.who).side)
        for rule in view.scenario.book.rules
        for word in rule.walk()
        if isinstance(word, Arrive)
    )


def _fatal_share(aims: Sequence[Aim]) -> float:
    """The least share of losses that gives the game to the side with these aims."""
    return min((aim.share for aim in aims if aim.worth >= WIN), default=1.0)


def is_a_dash(aim: Aim) -> bool:
    """Whether a few models win the game by getting to its place."""
    return aim.worth >= WIN and aim.number > 0 and aim.when == "now" and not aim.who.carrying


class Wishes:
    """`race` is where all of the side's models must get, `home` where a token wins, and `watch` where a
    model must be for a rout to be a win. The `vanguard` starts a race that counts once one
    model is through. `goals` are any other places to go to. `feats` are such as a task card asks for."""

    def __init__(self, view: Battle, side: Side) -> None:
        book = view.scenario.book
        self.all = book.aims(seen(view, side))
        self._enemys = book.aims(seen(view, opponent(side)))
        going = self.of("go")
        self.race = next(filter(_is_a_race, going), None)
        self.home = next((aim for aim in going if aim.who.carrying and aim.worth >= WIN), None)
        self.watch = next((aim for aim in going if aim.when == "rout"), None)
        self.goals = [aim for aim in _but_the_race(going) if aim not in (self.home, self.watch)]
        self.vanguard = [aim for aim in going if aim.number and aim not in _but_the_race(going)]
        self.deposit = next((each for each in book.errands if isinstance(each, Deposit)), None)
        self.search = next((each for each in book.errands if isinstance(each, Search)), None)
        self.pick_up = next(
            (each for each in book.errands if isinstance(each, PickUp) and not each.place), None
        )
        own = {each.key for each in (self.deposit, self.search, self.pick_up) if each}
        errands = (aim for aim in self.of("errand") if aim.subject not in own)
        self.visits = [*self.of("visit"), *self.of("fetch"), *errands]
        holds = *self._to_deny(), *self.of_the_enemy("hold"), *self.of("hold")
        self.holds = list({aim.place: aim for aim in holds}.values())
        self.quarry = list(filter(is_a_dash, _but_the_race(self.of_the_enemy("go"))))
        self.feats = [aim for aim in self.all if aim.purpose in ("duel", "strike_first", "abstain")]
        self.hazards, self.company = self.of("avoid"), self.of("accompany")
        self.minefields = [aim for aim in self.hazards if aim.passing]
        # What can be led away is wanted alive, even if the game ends once none is left.
        led = [aim.other.is_ for aim in self.of("fetch") if aim.other]
        self.kills = [aim for aim in self.of("kill") if not (aim.who.is_ and aim.who.is_ in led)]
        self.guards, self.hunted = self.of("guard"), self.of_the_enemy("kill")
        self.is_brittle = _fatal_share(self.of_the_enemy("wear_down")) < _fatal_share(self.of("wear_down"))
        """Whether a smaller share of losses would cost it the game than would cost the enemy."""
        self.leads_models, self.has_reserves = any(book.words(Lead)), _has_reserves(view, side)
        leaves = bool(self.race and self.race.subject)
        self.scatters = self.has_reserves or self.leads_models or leaves or bool(self.of("visit"))
        routs = book.endings_at.get("rout", ())
        self.dreads_a_rout = bool(routs) and not any(ending.has_a_winner for ending in routs)
        self.lays_tokens = any(book.words(PlaceTokens))
        first = next(iter(book.endings_at.get("last_round", ())), None)
        decisive = (
            aim for aim in self.of("gather") if aim.when == "now" or (first and aim.rule == first.key)
        )
        is_decisive = any(aim.subject == "carried" and aim.worth >= WIN for aim in decisive)
        self.token_worth = WIN if self.home else 2.0 if is_decisive else 1.25 if self.deposit else 0.25
        """From the whole game down to a few points."""

    def _to_deny(self) -> Iterator[Aim]:
        """The places where only the enemy has something important to do."""
        own = {aim.rule for aim in self.all}
        for aim in (*self.of_the_enemy("errand"), *self.of_the_enemy("visit")):
            if aim.place and aim.worth >= 1 and aim.rule not in own:
                yield Aim("hold", STANDING, aim.place, aim.within + _CORDON, worth=aim.worth, rule=aim.rule)

    def of(self, purpose: Purpose) -> list[Aim]:
        return [aim for aim in self.all if aim.purpose == purpose]

    def of_the_enemy(self, purpose: Purpose) -> list[Aim]:
        return [aim for aim in self._enemys if aim.purpose == purpose]


def wishes_of(view: Battle, side: Side) -> Wishes:
    kept = view.scenario.book.kept
    found: Wishes | None = kept.get(key := (side, view.ledger.attacker))
    if found is None:
        found = kept[key] = Wishes(view, side)
    return found


def grounds(view: Battle, side: Side, place: str) -> Sequence[Ground]:
    return [spot.ground for spot in seen(view, side).spots(place)]


def is_at(found: Sequence[Ground], aim: Aim, base: Shape) -> bool:
    return any(reaches(ground, base, aim.within, aim.wholly) for ground in found)


def named_by(view: Battle, side: Side, aim: Aim) -> list[Model]:
    """The side's models on the table that an aim is about."""
    names = [model.id for model in aim.who.among(seen(view, side), view.on_table(side))]
    return [view.models[name] for name in names]


def destination(view: Battle, side: Side) -> Sequence[Ground]:
    """Where the side takes its tokens, if anywhere."""
    wishes = wishes_of(view, side)
    end = wishes.home or wishes.deposit
    return grounds(view, side, end.place) if end else ()
