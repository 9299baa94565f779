"""What the words of the vocabulary may do to Team Operations."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from engine.core.decisions import Choose
from engine.core.events import LEFT, Event
from engine.core.game import Flow
from engine.core.state import Side
from engine.games.operations import events as e
from engine.games.operations.ability_events import UnitParted
from engine.games.operations.casualties import kept_of, mourn, wound
from engine.games.operations.editions.defences import ignoring
from engine.games.operations.eyes import battle
from engine.games.operations.manoeuvres import Landing
from engine.games.operations.phases.asking import PickDecision, roll_off
from engine.games.operations.phases.laying import lay
from engine.games.operations.phases.reserves import bring_on
from engine.games.operations.scoring import finish, settle
from engine.games.operations.state import OBJECTIVES, SCORE_LINES
from engine.games.operations.talents import figure_of, leadership_of
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import Point, Shape, overlaps
from engine.rules.ledger import Disc
from engine.rules.now import Asks, Blows, Hands, Laying, Now
from engine.rules.playing import react
from engine.rules.words.conditions import Some
from engine.rules.words.markers import Spread

_BEST_TEST = 5
"""A 6 fails any test on one die."""


def unasked(flow: Flow) -> None:
    """Nobody can be asked in the middle of a rule's harm, so a wreck is left as the engine proposes."""
    with suppress(StopIteration):
        decision = next(flow)
        while True:
            decision = flow.send(decision.choices[0])


def _units_of(now: Now, models: Sequence[Model]) -> list[Unit]:
    return [battle(now).units[unit] for unit in dict.fromkeys(model.unit for model in models)]


def _subject(now: Now, line: str) -> str:
    """The number of the spot that points are for, or the unit: its own, or one that met its condition."""
    if line == OBJECTIVES:
        return str(now.spot.number + 1) if now.spot else ""
    state = battle(now)
    conditions = getattr(state.scenario.book.entry(now.rule), "if_", ())
    models = now.models or [m for each in conditions if isinstance(each, Some) for m in each.who.find(now)]
    return state.models[models[0].id].unit if models else ""


class OperationsHands(Hands):
    def settle(self, now: Now) -> None:
        settle(now.playing)

    def finish(self, now: Now, winner: Side | None, reason: str) -> NoReturn:
        finish(now.playing, (winner, reason))

    def counted(self, now: Now) -> None:
        if not now.ended:
            react(battle(now).scenario.book, "counted", now)

    def roll_off(self, now: Now, purpose: str) -> Side:
        return roll_off(now.playing, purpose)

    def choose(self, now: Now, side: Side, options: Sequence[str]) -> Asks[str]:
        state = battle(now)
        models = tuple(option for option in options if option in state.models)
        choice = yield PickDecision(
            side=side,
            player=state.spokesman(side),
            choices=tuple(map(Choose, options)),
            models=models,
            units=tuple(dict.fromkeys(state.models[model].unit for model in models)),
            rule=now.rule,
        )
        assert isinstance(choice, Choose)
        return choice.option

    def lay(
        self, now: Now, side: Side | None, rule: Laying, taken: Sequence[Point], count: int
    ) -> Asks[Point | None]:
        assert isinstance(rule, Spread)
        return (yield from lay(now, side, rule, taken, count))

    def laid(self, place: str, side: Side | None, discs: tuple[Disc, ...]) -> Event:
        x, y, radius = discs[-1]
        if place == OBJECTIVES and side and not radius:
            return e.ObjectivePlaced(side, x, y)
        return super().laid(place, side, discs)

    def test(self, now: Now, model: Model, characteristic: str) -> bool:
        state, profile = battle(now), model.profile
        if characteristic == "Ld":
            unit = state.units[model.unit]
            dice, need = "2D6", leadership_of(state, unit) if unit.models else profile.leadership
        else:
            value = {"S": figure_of(state, model, "S"), "T": figure_of(state, model, "T")}.get(
                characteristic, model.wounds
            )
            dice, need = "D6", min(value, _BEST_TEST)
        return bool(now.playing.roll(now.rule, dice, model.side, model.id, need=need, under=True).passed)

    def hit(self, now: Now, model: Model, hits: Blows) -> None:
        if count := hits.hits + (now.amount(hits.more) if hits.more else 0):
            unasked(battle(now).edition.suffer(now.playing, model, hits._replace(hits=count, more=None)))

    def blast(self, now: Now, template: Shape, hits: Blows) -> None:
        models = battle(now).models
        for name in [m.id for m in models.values() if m.on_table and overlaps(template, m.shape)]:
            if models[name].on_table:
                self.hit(now, models[name], hits)

    def wound(self, now: Now, model: Model, count: int) -> None:
        kept = kept_of(now.playing, model, count, ignoring(battle(now), model, now.rule))
        self._lose_wounds(now, model, count - kept)

    @staticmethod
    def _lose_wounds(now: Now, model: Model, count: int) -> None:
        wound(now.playing, model, count, now.rule, None)
        unasked(mourn(now.playing, model.unit))

    def heal(self, now: Now, model: Model, count: int) -> None:
        if (left := min(model.profile.wounds, model.wounds + count)) > model.wounds:
            now.emit(e.WoundsHealed(model.id, left - model.wounds, left, repairs=False))

    def take_out(self, now: Now, model: Model) -> None:
        self._lose_wounds(now, model, model.wounds)

    def reserve(self, now: Now, models: Sequence[Model]) -> None:
        """A unit goes whole, and a transport with its passengers."""
        for unit in _units_of(now, models):
            if unit.models and not unit.held:
                now.emit(e.UnitHeld(unit.id))

    def arrive(self, now: Now, models: Sequence[Model], where: str, within: float) -> Flow:
        state = battle(now)
        for id_ in [unit.id for unit in _units_of(now, models)]:
            if (unit := state.units[id_]).team not in state.deployed:
                now.emit(e.UnitReleased(id_))
            elif not state.round and (where, within) == ("own zone", 0):
                yield from bring_on(now.playing, Landing(id_, "deploy"))
            else:
                spots = yield from now.for_side(unit.side).settled(where)
                near = tuple(part for spot in spots for part in spot.ground.parts)
                yield from bring_on(now.playing, Landing(id_, "rule", (), near, within))

    def leave(self, now: Now, models: Sequence[Model]) -> None:
        """Passengers go with their transport."""
        state = battle(now)
        for model in models:
            if state.models[model.id].wounds:
                for guest in state.guests(state.units[state.models[model.id].unit]):
                    now.emit(UnitParted(guest.id))
                now.emit(e.ModelRemoved(model.id, LEFT))
                if not (unit := state.units[model.home]).models:
                    now.emit(e.UnitLeft(unit.id))
                    self.leave(now, [m for riders in state.passengers(unit) for m in state.members(riders)])

    def score(self, now: Now, side: Side, line: str, points: int) -> None:
        if known := next((each for each in SCORE_LINES if each == line), None):
            now.emit(e.PointsScored(side, known, points, _subject(now, line)))
        else:
            super().score(now, side, line, points)
