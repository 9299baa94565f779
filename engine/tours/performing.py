"""Playing a tour in the engine, and making sure that each step shows what it says."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from engine.bots.seats import HELPER
from engine.core.decisions import Action
from engine.core.errors import BadInput, pick, unknown
from engine.core.events import ActionTaken, GameEnded, PhaseBegan
from engine.core.state import SIDES
from engine.files.content import blaming
from engine.files.options import parse_settings
from engine.files.tour_scripts import Pattern, Place, Step, Tour, Walk, pattern_of
from engine.games.registry import AnyGame, game_of, kind_of
from engine.games.save_format import action_types, event_types
from engine.games.setups import make_any_setup
from engine.text.tour_words import later, tr
from engine.tours.landmarks import check_names, models_named
from engine.tours.staging import PurposeDice, placing, scripted, unscripted


class Scene(NamedTuple):
    """A step as played. It shows the events from `start` to `end`; the game may have run on a little."""

    step: Step
    game: AnyGame
    start: int
    end: int


class _Cues(NamedTuple):
    step: Step
    place: str
    do: list[Pattern]
    until: Pattern | None
    expect: list[Pattern]


class Performance:
    """Raises `BadInput`, naming `file`, for a name that is wrong; `scenes` does for a step that fails."""

    def __init__(self, tour: Tour, file: object, make: Callable[[], Tour] | None = None) -> None:
        self.tour, self._file, self._make = tour, file, make
        forces = {"red": [tour.red_force], "blue": [tour.blue_force]}
        with blaming(file):
            self.setup = make_any_setup(
                tour.scenario,
                dict.fromkeys(SIDES, (HELPER,)),
                {side: list(filter(None, forces[side])) for side in SIDES},
                tour.seed,
                parse_settings(tour.options),
            )
            self.opening = game_of(self.setup)
            self._cues = [self._cued(number, step) for number, step in enumerate(tour.steps)]
        deeds = (deed for cues in self._cues for deed in cues.do if deed.kind is Place)
        names = (name for deed in deeds for name in deed.values["who"])
        self._staged = {model for name in names for model in models_named(self.opening.state, name)}

    def worded_again(self) -> Tour:
        """A basic tour quotes the rules, in the language that was spoken when it was made."""
        return self._make() if self._make else self.tour

    def _cued(self, number: int, step: Step) -> _Cues:
        place, state = f"steps[{number + 1}]", self.opening.state
        game = kind_of(self.setup.scenario)
        actions, events = [Place, Walk, *action_types(game.modules)], event_types(game.modules)
        earlier = [other.id for other in self.tour.steps[:number] if other.id and not other.optional]
        if step.after and step.after not in earlier:
            raise unknown(later("earlier step"), step.after, earlier, f"{place}.after")
        check_names(state, step.look, f"{place}.look")
        check_names(state, step.show, f"{place}.show")
        do = [pattern_of(deed, actions, f"{place}.do[{n}]") for n, deed in enumerate(step.do, 1)]
        for n, deed in enumerate(do, 1):
            for name in deed.values["who"] if deed.kind is Place else ():
                models_named(state, name, f"{place}.do[{n}].who")
            if deed.kind is Walk:
                known = game.guide().walkers(state)
                deed.values["who"] = pick(
                    later("model or unit"), deed.values["who"], known, f"{place}.do[{n}].who"
                )
        until = pattern_of(step.until, events, f"{place}.until") if step.until else None
        expect = [pattern_of(one, events, f"{place}.expect[{n}]") for n, one in enumerate(step.expect, 1)]
        return _Cues(step, place, do, until, expect)

    def scenes(self) -> Iterator[Scene]:
        """Each has a game of its own, which later ones leave alone."""
        last, named = Scene(self.tour.steps[0], self.opening, 0, 0), dict[str, Scene]()
        for cues in self._cues:
            try:
                last = named[cues.step.id] = self._play(
                    cues, named[cues.step.after] if cues.step.after else last
                )
            except BadInput as fault:
                if not cues.step.optional:
                    raise fault.in_file(self._file) from None
            else:
                yield last

    def _play(self, cues: _Cues, before: Scene) -> Scene:
        step, game = cues.step, game_of(self.setup, before.game.events)
        since = end = before.end
        with game.rolling(PurposeDice(game.dice, self.tour.dice | step.dice)):
            for number, deed in enumerate(cues.do, 1):
                for find in self._finders(game, deed):
                    while not (action := game.decision and find()):
                        self._play_on(
                            game,
                            step,
                            tr("{deed} never became possible", deed=deed),
                            f"{cues.place}.do[{number}]",
                        )
                    since = len(game.events)
                    game.apply(action)
                end = len(game.events)
            while cues.until and not (end := _end_of(game, cues.until, since)):
                since = len(game.events)
                self._play_on(
                    game, step, tr("{until} never happened", until=cues.until), f"{cues.place}.until"
                )
        for number, wanted in enumerate(cues.expect, 1):
            if not any(map(wanted.fits, game.events[before.end : end])):
                raise BadInput(
                    tr("{wanted} did not happen in this step", wanted=wanted),
                    place=f"{cues.place}.expect[{number}]",
                )
        if step.holds and not kind_of(self.setup.scenario).guide().holds(game.state_after(end)):
            raise BadInput(
                tr("no field is glued on a model that is out of its range"), place=f"{cues.place}.holds"
            )
        return Scene(step, game, before.end, end)

    def _finders(self, game: AnyGame, deed: Pattern) -> list[Callable[[], Action | None]]:
        if deed.kind is not Place:
            return [partial(scripted, game, deed)]
        models = (model for name in deed.values["who"] for model in models_named(game.state, name))
        return [partial(placing, game, m, deed.values["at"]) for m in models]

    def _play_on(self, game: AnyGame, step: Step, missed: str, place: str) -> None:
        if game.decision is None:
            raise BadInput(tr("the game ended, and {missed}", missed=missed), place=place)
        game.apply(unscripted(game, self.tour, self._staged, step.bots))


def _end_of(game: AnyGame, wanted: Pattern, since: int) -> int:
    """Just past the event and what follows from it, or 0 if it has not happened."""
    events = game.events
    if wanted.kind is GameEnded and game.outcome:  # an earlier step may have run into it
        since = len(events) - 1
    found = next((n for n in range(since, len(events)) if wanted.fits(events[n])), None)
    if found is None or wanted.kind is PhaseBegan:
        return 0 if found is None else found + 1
    later = range(found + 1, len(events))
    return next((n for n in later if isinstance(events[n], ActionTaken | PhaseBegan)), len(events))
