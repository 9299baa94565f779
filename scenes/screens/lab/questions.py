"""What the lab can be asked, each with the fields that it needs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from math import isfinite
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from engine.bots.seats import BOT_SEATS, HELPER, LEVELS, level_name
from engine.core.errors import BadInput
from engine.core.options import Option, Value, value_text
from engine.core.players import player_name, side_of
from engine.core.state import SIDES, Side
from engine.core.terms import side_name
from engine.games.option_names import option_text, value_shown
from engine.games.registry import AnySetup, seats_of
from engine.lab.balance import offers, search
from engine.lab.balance.offers import Offers
from engine.lab.entrants import fielding, forces_name, playable_forces
from engine.lab.job import Job, Swap, make_job
from engine.lab.review import review
from engine.lab.setting_names import setting_name
from engine.lab.tally import Results
from engine.lab.varying import values_in
from scenes.screens.lab.experiment import AnyStudy
from scenes.ui.names import name_of
from scenes.ui.routes import Choices
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr, trc

_MOST_COMPARED, _MOST_SEARCHED = 3, 3
_SWAPS = dict(
    zip(get_args(Swap), (later("Sides and forces"), later("Sides only"), later("Nothing")), strict=True)
)
_SWAP = later(
    "So that no side of the table favours a force, the two change sides in every other game. Bots that "
    "differ can exchange forces too."
)
_GAMES = later("So many are played under each value that is compared.")
_COMPARE = later("The same seeds are played under each value that is lit below. Click one to light it.")
_MINUTES = later("How long the bots play. The longer they do, the smaller the differences that show.")
_LOOK_IN = later("The part of the game whose values are offered under Vary.")
_VALUES = later("Separate them with commas. Every combination is played, so more values need more minutes.")


class Field(NamedTuple):
    """One of the `choices`; with none, a text. The `tip` shows while its label is pointed at."""

    label: str
    value: Any
    changed: Callable[[Any], object]
    choices: Sequence[tuple[str, Any]] = ()
    tip: str = ""

    @property
    def shown(self) -> str:
        return next((label for label, value in self.choices if value == self.value), str(self.value))


class Players:
    """The game of a set-up page, with the bots and any other forces that were chosen in the lab."""

    def __init__(self, page: Choices) -> None:
        self.page, self.given = page, page.chosen()
        seats = seats_of(self.given)
        self._bots = {side: seats[side] if seats[side] in BOT_SEATS else HELPER for side in SIDES}
        self._forces: dict[Side, str] = dict.fromkeys(SIDES, "")
        self.find_forces()

    @property
    def seed(self) -> int:
        return 1 if self.page.seed is None else self.page.seed

    def seated(self, setup: AnySetup | None = None) -> AnySetup:
        setup = setup or self.given
        seats = {player: self._bots[side_of(player)] for player in setup.seats}
        return fielding(
            replace(setup, seats=seats), {side: name for side, name in self._forces.items() if name}
        )

    def plays_the_game_of(self, other: Players) -> bool:
        """The seed apart, which may be drawn afresh each time."""
        return replace(self.given, seed=0) == replace(other.given, seed=0)

    def take_over(self, last: Players) -> None:
        """The bots and forces that were chosen in the lab, unless the page has since been given others."""
        playable = {name for name, _ in self._playable}
        for side in SIDES:
            if seats_of(self.given)[side] == seats_of(last.given)[side]:
                self._bots[side] = last._bots[side]
            if (
                forces_name(self.given, side) == forces_name(last.given, side)
                and last._forces[side] in playable
            ):
                self._forces[side] = last._forces[side]

    def find_forces(self) -> None:
        self._playable = list(playable_forces(self.given))

    def fields(self, *, bots: bool = True) -> Iterator[Field]:
        seats = [(level_name(seat), seat) for seat in dict.fromkeys((*LEVELS, *BOT_SEATS))]
        for side in SIDES:
            own = forces_name(self.given, side)
            others = [(name_of(force), name) for name, force in self._playable if name_of(force) != own]
            pick = partial(self._forces.__setitem__, side)
            yield Field(side_name(side), self._forces[side], pick, [(own, ""), *others])
            if bots:
                yield Field("", self._bots[side], partial(self._bots.__setitem__, side), seats)


class Question(ABC):
    """`rebuild` is called when its fields are no longer the same."""

    tab = start = about = ""
    _KEPT: tuple[str, ...] = ()
    """The choices that suit any game."""

    def __init__(self, players: Players, rebuild: Callable[[], object]) -> None:
        self.players, self._rebuild = players, rebuild

    def take_over(self, last: Question) -> None:
        for name in self._KEPT:
            setattr(self, name, getattr(last, name))

    @abstractmethod
    def fields(self) -> Iterator[Field]: ...

    @abstractmethod
    def study(self) -> AnyStudy:
        """Raises `BadInput` if the choices cannot be played."""

    def minutes(self) -> float | None:
        return None

    def toggles(self) -> list[Command]:
        """Buttons below the fields."""
        return []

    def note(self) -> str:
        return ""


class Comparing(Question):
    tab, start = later("Play and compare"), later("Play the games")
    about = later(
        "Bots play the game many times over, and the figures fill in here. Pick an option "
        "under Compare to see what it changes."
    )
    _KEPT = "_games", "_swap"

    def __init__(self, players: Players, rebuild: Callable[[], object]) -> None:
        super().__init__(players, rebuild)
        self._page, self._games = players.page, "200"
        self._option: Option | None = None
        self._values: list[Value] = []
        self._swap: Swap = "all"
        if changes := self._page.changes():  # the usual value first, so that a difference is the change's
            self._option, *self._values = changes[0]

    def fields(self) -> Iterator[Field]:
        yield from self.players.fields()
        swaps = [(label, swap) for swap, label in _SWAPS.items()]
        yield Field(tr("Swap"), self._swap, partial(setattr, self, "_swap"), swaps, _SWAP)
        yield Field(tr("Games"), self._games, partial(setattr, self, "_games"), tip=_GAMES)
        options = [(setting_name(self.players.given, each.key), each) for each, _ in self._page.offered()]
        yield Field(tr("Compare"), self._option, self._vary, [(tr("Nothing"), None), *options], _COMPARE)

    def toggles(self) -> list[Command]:
        option = self._option
        values = dict.fromkeys((*option.choices, dict(self._page.offered())[option])) if option else ()
        return [Command(value_shown(v), partial(self._toggle, v), primary=v in self._values) for v in values]

    def note(self) -> str:
        if not self._option:
            return ""
        firsts = (tr("Each is compared with {value}.", value=value_shown(v)) for v in self._values[:1])
        return " ".join((option_text(self._option), *firsts))

    def _vary(self, option: Option | None) -> None:
        now = dict(self._page.offered())
        self._option = option
        self._values = list(dict.fromkeys((now[option], *option.choices)))[:2] if option else []
        self._rebuild()

    def _toggle(self, value: Value) -> None:
        others = [other for other in self._values if other != value]
        self._values = others if value in self._values else [*others, value][:_MOST_COMPARED]
        self._rebuild()

    def job(self) -> Job:
        if not self._games.strip().isdecimal():
            raise BadInput(tr("“{games}” is not a whole number", games=self._games), place="games")
        option, setups = self._option, [("", self.players.given)]
        if option:
            if len(self._values) < 2:
                raise BadInput(tr("pick two or more values to compare"), place=option.key)
            setups = [(value_text(value), self._page.chosen_with(option, value)) for value in self._values]
        seated = [(label, self.players.seated(setup)) for label, setup in setups]
        return make_job(seated, int(self._games), self.players.seed, self._swap, option.key if option else "")

    def study(self) -> Results:
        return Results(self.job())


class _Timed(Question):
    _minutes = ""
    _KEPT: tuple[str, ...] = ("_minutes",)

    def _minutes_field(self) -> Field:
        return Field(tr("Minutes"), self._minutes, partial(setattr, self, "_minutes"), tip=_MINUTES)

    def minutes(self) -> float:
        try:
            minutes = float(self._minutes.replace(",", "."))
        except ValueError:
            minutes = 0.0
        if not (isfinite(minutes) and minutes > 0):
            raise BadInput(tr("“{minutes}” is not a number of minutes", minutes=self._minutes))
        return minutes


class Reviewing(_Timed):
    tab, start = later("Review", "lab"), later("Review the game")
    about = later(
        "The bots play each other in every style, and look for what a playtester would tell you: an unfair "
        "start, games that nobody wins, one way to win them all, and rules that never come up."
    )
    _minutes, _shipped = str(review.USUAL_MINUTES), True
    _KEPT = "_minutes", "_shipped"

    def fields(self) -> Iterator[Field]:
        yield from self.players.fields(bots=False)
        whose = [(tr("These and the shipped ones"), True), (tr("Only these"), False)]
        yield Field(trc("lab", "Forces"), self._shipped, partial(setattr, self, "_shipped"), whose)
        yield self._minutes_field()

    def study(self) -> review.Review:
        return review.Review(
            review.review_job(self.players.seated(), self.players.seed, shipped=self._shipped)
        )


class Balancing(_Timed):
    """There are thousands of values, so they are offered from one part of the game at a time."""

    tab, start = later("Balance", "lab"), later("Find the fairest")
    about = later(
        "Name what may change, and the values to try. The bots look for the fairest game: even between the "
        "first and second side and between the roles, with few games that nobody wins."
    )
    _minutes, _part = str(search.USUAL_MINUTES), "scenario"

    def __init__(self, players: Players, rebuild: Callable[[], object]) -> None:
        super().__init__(players, rebuild)
        changed = [option for option, *_ in players.page.changes() if option.key not in ("core", "scenario")]
        self._varied = {
            option.key: offers.of_an_option(option)._replace(name=setting_name(players.given, option.key))
            for option in changed[:_MOST_SEARCHED]
        }

    @cached_property
    def _charts(self) -> dict[str, Offers]:
        return offers.of_the_charts(self.players.given)

    def _parts(self) -> Iterator[tuple[str, str]]:
        yield tr("The scenario"), "scenario"
        for player in self.players.given.forces:
            yield tr("The force of {player}", player=player_name(player)), player
        for table in self._charts:
            name = tr("Chart: {table}", table=table) if table else tr("The general options")
            yield name, f"charts.{table}"

    def _offered(self) -> Offers:
        part, _, table = self._part.partition(".")
        if part == "scenario":
            return offers.of_the_scenario(self.players.given)
        if part == "charts":
            return self._charts[table]
        return offers.of_a_force(self.players.seated(), part)

    def fields(self) -> Iterator[Field]:
        for field in self.players.fields():  # another force has other models to offer
            yield field._replace(changed=partial(self._then_rebuild, field.changed))
        yield self._minutes_field()
        look_in = partial(self._then_rebuild, partial(setattr, self, "_part"))
        yield Field(tr("Look in"), self._part, look_in, list(self._parts()), _LOOK_IN)
        offered = self._offered()
        free = [(offer.name, key) for key, offer in offered.items() if key not in self._varied]
        for key in [*self._varied, ""][:_MOST_SEARCHED]:
            choices = [(tr("Nothing"), ""), *([(self._varied[key].name, key)] if key else ()), *free]
            yield Field(tr("Vary"), key, partial(self._vary, offered, key), choices)
            if key:
                yield Field(tr("Values"), self._varied[key].values, partial(self._type, key), tip=_VALUES)

    def _then_rebuild(self, change: Callable[[Any], object], value: object) -> None:
        change(value)
        self._rebuild()

    def _vary(self, offered: Offers, old: str, new: str) -> None:
        keys = dict.fromkeys(new if key == old else key for key in (*self._varied, ""))
        self._varied = {key: self._varied.get(key) or offered[key] for key in keys if key}
        self._rebuild()

    def _type(self, key: str, text: str) -> None:
        self._varied[key] = self._varied[key]._replace(values=text)

    def study(self) -> search.Balance:
        varied = [(key, values_in(offer.values)) for key, offer in self._varied.items()]
        if not varied:
            raise BadInput(tr("pick something to vary"))
        for key, values in varied:
            if len(values) < 2 or not all(values):
                raise BadInput(tr("pick two or more values to compare"), place=key)
        given = self.players.seated()
        return search.balance_of(given, varied, partial(offers.with_values, given), self.players.seed)
