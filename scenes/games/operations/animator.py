"""How each event is shown, and how long it holds up the next."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import dist

from engine.core.events import DiceRolled, Event
from engine.core.state import Side
from engine.core.terms import rule_name, side_name, term
from engine.games.operations import ability_events as a
from engine.games.operations import events as e
from engine.games.operations.measuring import firing_base, ring_of
from engine.games.operations.names import BLESSINGS, STANCES, power_name
from engine.games.operations.objectives import flags_of
from engine.games.operations.turn_events import CardPassed, SideDrawn
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import Point
from engine.geometry.sweep import cut
from engine.text.words import signed
from scenes.games.operations.marks import WARP
from scenes.games.operations.seventh_animations import play_seventh
from scenes.games.operations.sprites import image_of
from scenes.games.operations.table import OperationsTable
from scenes.graph.canvas import Canvas
from scenes.table.animator import Animator
from scenes.ui.style import BAD, GOLD, MUTED, WHITE, Colour, side_text
from scenes.ui.words import tr

_GLIDE, _MOST_TRACERS = 0.4, 12


class OperationsAnimator(Animator):
    table: OperationsTable

    def play(self, event: Event, following: Sequence[Event]) -> float:
        state, after = self.table.state, following[0] if following else None
        match event:
            case e.ModelMoved():
                self.glide(event.model, event.path, _GLIDE)
                return 0.0 if isinstance(after, e.ModelMoved) else _GLIDE
            case e.ModelPlaced() if not isinstance(after, e.ModelPlaced):
                return self.ripple((event.x, event.y), side_text(event.side), 0.15, 3.0)
            case e.AttackMade():
                return self._attack(event)
            case DiceRolled():
                return 0.26
            case e.ModelRemoved():
                self._fall(state.models[event.model])
                return 0.03 if isinstance(after, e.ModelRemoved) else 0.6
            case e.UnitDestroyed():
                return self._mourn(state.units[event.unit])
            case e.WoundsLost():
                return self.say(state.units[state.models[event.model].unit], f"−{event.count}", BAD, 0.15)
            case e.ChargeDeclared():
                return self.say(state.units[event.unit], tr("Charge!"), GOLD, 0.3)
            case e.ChargeFailed():
                return self.say(state.units[event.unit], tr("The charge fails"), MUTED, 0.3)
            case e.PowerTried():
                return self._use(state.units[event.unit], event.target, power_name(event.power), WARP)
            case e.PointsScored(line="objectives"):
                for flag in (flag for flag in flags_of(state) if str(flag.number) == event.subject):
                    text, colour = signed(event.points), side_text(event.side)
                    return self.caption(event.subject, flag.point, text, colour, 0.3)
            case e.ModelHit():
                return self.say(
                    state.units[state.models[event.model].unit], rule_name(event.cause), GOLD, 0.2
                )
            case SideDrawn() if event.bag:
                return self._announce(tr("{side}'s token", side=side_name(event.side)), event.side)
            case CardPassed():
                return self._announce(tr("{side} passes.", side=side_name(event.side)), event.side)
            case e.TeamActivated() | e.TurnBegan():
                return 0.3
        return self._play_ability(event) or play_seventh(self, state, event)

    def _play_ability(self, event: Event) -> float:
        units, models = self.table.state.units, self.table.state.models
        match event:
            case a.AbilityUsed():
                name = rule_name(event.option or event.ability)
                return self._use(units[models[event.model].unit], event.target, name, GOLD)
            case a.BlessingGiven():
                return self.say(units[event.unit], term(BLESSINGS, event.blessing.name), WARP, 0.1)
            case a.StratagemUsed():
                return self._announce(tr(STANCES[event.stratagem]), event.side)
            case a.UnitJoined():
                return self.say(
                    units[event.target], tr("Joined by {units}.", units=units[event.unit].name), WHITE, 0.3
                )
            case a.WoundShielded() if (guard := models[event.by]).on_table:
                return self.ripple(guard.position, WHITE, 0.1)
            case a.ChallengeAnswered():
                pair = models[event.model], models[event.by]
                self.beam([model.position for model in pair], GOLD)
                text = tr("A challenge!") if event.accepted else tr("The challenge is refused")
                return self.say(units[pair[1].unit], text, GOLD, 0.6)
        return 0.0

    def _use(self, unit: Unit, target: str, name: str, colour: Colour) -> float:
        ends = unit, self.table.state.units[target]
        if unit.id != target and all(end.on_table and end.models for end in ends):
            self.beam([self._at(end) for end in ends], colour)
        return self.say(unit, name, colour, 0.4)

    def _announce(self, text: str, side: Side) -> float:
        return self.caption("turn", self.table.state.map.centre, text, side_text(side), 0.6)

    def _at(self, unit: Unit) -> Point:
        return ring_of(self.table.state, unit).centre

    def say(self, unit: Unit, text: str, colour: Colour, wait: float) -> float:
        return (
            self.caption(unit.id, self._at(unit), text, colour, wait)
            if unit.on_table and unit.models
            else 0.0
        )

    def _attack(self, event: e.AttackMade) -> float:
        state = self.table.state
        targets = [model.position for model in state.members(state.units[event.target])]
        if not targets:
            return 0.0
        starts = [firing_base(state, state.models[model]).centre for model in event.models[:_MOST_TRACERS]]
        lines = [
            (start, sorted(targets, key=lambda t: dist(t, start))[n % min(3, len(targets))])
            for n, start in enumerate(starts)
        ]

        def paint(canvas: Canvas, share: float) -> None:
            for line in lines:
                flown = min(1.0, share * 2) * dist(*line)
                canvas.stroke(
                    [cut(line, flown - 1.5)[-1], cut(line, flown)[-1]],
                    WHITE if event.cause == "melee" else GOLD,
                    1.5,
                )

        self.effect(0.55, paint)
        if event.cause == "overwatch":
            self.say(state.units[event.unit], tr("Overwatch"), GOLD, 0)
        return 0.25

    def _fall(self, model: Model) -> None:
        if model.on_table:
            self.topple(model.shape, partial(image_of, self.table.troops.look_for(model)))

    def _mourn(self, unit: Unit) -> float:
        """A warlord's end is news for the whole room."""
        if unit.sheet.warlord:
            return self.proclaim(tr("{model} has fallen!", model=unit.name), side_text(unit.side), 1.8)
        return 0.6
