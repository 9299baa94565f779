"""The move step: a whole unit in one drag, and then any of its models on its own."""

from __future__ import annotations

from math import dist

from engine.core.decisions import Action, Refusal, inches
from engine.core.terms import notation
from engine.games.operations.actions import Advance, BreakOff, Embark, MoveUnit, PlaceUnit, Stride
from engine.games.operations.formations.landing import Lander
from engine.games.operations.formations.marching import Marcher
from engine.games.operations.manoeuvres import Landing, check_move
from engine.games.operations.measuring import shapes_of
from engine.games.operations.phases.asking import check_acting
from engine.games.operations.phases.moves import after_move, check_mover, manoeuvre_of, owed_blows
from engine.games.operations.phases.transports import check_disembark, check_seats
from engine.games.operations.threats import threats_to
from engine.games.operations.units import Model, Unit
from engine.games.operations.wording.moves import cost_lines
from engine.games.operations.wording.phrasing import phrasing_of
from engine.geometry.caching import cached_method
from engine.geometry.shapes import Point
from engine.geometry.sweep import length
from scenes.games.operations.table import ghosts, ring_unit
from scenes.games.operations.tools.placing import DraftTool
from scenes.games.operations.tools.using import OptionsTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.tools.forecast import Forecast
from scenes.table.shading import Shading
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOLD, GOOD, TEXT
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr


class MoveTool(DraftTool, OptionsTool):
    def begin(self) -> None:
        self._marcher: Marcher | None = None
        self._lander: Lander | None = None
        self._adjusted: Model | None = None
        self._sketch: list[Stride] = []
        self._grip: Point = (0.0, 0.0)
        self._just_taken = False
        self._moved = self.last if isinstance(self.last, MoveUnit) else None
        if isinstance(self.last, Advance | BreakOff) and self.last.unit in self.ready():
            self.take(self.last.unit)

    def greet(self) -> None:
        """A unit that was dropped on a transport may have moved without getting in."""
        last = self.last
        if isinstance(last, Embark) and not (unit := self.view.units[last.unit]).transport:
            why = self.check(last)
            self.desk.tell(Hint(tr("{unit} did not embark", unit=unit.name), (str(why),) if why else (), BAD))

    # What is in hand

    def cancel(self) -> None:
        self.held, self._marcher, self._lander, self._adjusted, self.heading = [], None, None, None, None
        self.ground.children.clear()
        self.aim()

    def take(self, item: Item) -> None:
        view, unit = self.view, self.view.units.get(str(item))
        if unit is None or unit.side != self.decision.side:
            return None
        unit = view.units[unit.host or unit.id]
        if refusal := check_acting(view, self.decision.seat, unit.id) or (
            check_disembark(view, unit) if unit.transport else None
        ):
            return self.desk.tell(self.refused(refusal))
        self.cancel()
        self.held, self._grip = [unit.id], (0.0, 0.0)
        if unit.transport:
            self._lander = Lander(view, Landing(unit.id, "disembark"))
            self._fits = self._lander.has_room()
            self.ground.add(Shading(self._lander.region(), GOOD, 40))
        elif not check_mover(view, unit):
            self._marcher = Marcher(view, manoeuvre_of(view, unit))
            self.ground.add(Shading(self._marcher.region(), GOOD, 30))
        return None

    def _adjust(self, model: Model) -> None:
        """The move is planned again from where the unit stood before it."""
        before = self.desk.view_before_last()
        self.cancel()
        self.held, self._adjusted = [model.unit], before.models[model.id]
        self._marcher = Marcher(before, manoeuvre_of(before, before.units[model.unit]))

    # What is said

    def prompt(self) -> Prompt:
        unit, marcher = self.in_hand, self._marcher
        if unit and self._lander:
            return self.ask(
                tr("disembark {unit}", unit=unit.name),
                tr("Click in the green. It can then move.")
                if self._fits
                else tr("There is no room for {unit} beside its transport.", unit=unit.name),
            )
        if unit and self._adjusted:
            return self.ask(
                tr("adjust {unit}", unit=unit.name), tr("Put this model where it should end its move.")
            )
        if unit and marcher:
            far = inches(max(marcher.budgets.values()))
            words = phrasing_of(self.view)
            if marcher.manoeuvre.kind == "fall_back":
                return self.ask(
                    f"{tr(words.falling_back)} · {unit.name}",
                    tr("Up to {far}, ending clear of the enemy.", far=far)
                    + f" {tr(words.after_falling_back)}",
                )
            least = self.view.members(unit)[0].type.min_move
            note = (" " + tr("Under {far} it hovers.", far=inches(least))) * bool(
                least and "hover" in unit.keywords
            )
            others = self.view.on_table(unit.side)
            if "disembarked" not in unit.flags and any(self._ride(unit, other) for other in others):
                note += " " + tr("Drop it on a transport to embark.")
            text = (
                tr("Each model goes up to {far}.", far=far)
                if len(unit.models) > 1
                else tr("It goes up to {far}.", far=far)
            )
            return self.ask(tr("move {unit}", unit=unit.name), text + note)
        if unit:
            return self.ask(unit.name, str(check_mover(self.view, unit)))
        adjust = (
            (" " + tr("Drag one model of {unit} to adjust it.", unit=self.view.units[self._moved.unit].name))
            if self._moved
            else ""
        )
        return self.ask(
            tr("move"),
            (
                tr("Drag a unit ringed in gold, or click it and then a spot.")
                if list(self.ready())
                else tr("All have moved.")
            )
            + adjust,
        )

    def commands(self) -> list[Command]:
        view, extras = self.view, self.turning()
        if unit := self.in_hand or (view.units[self._moved.unit] if self._moved else None):
            offers: list[tuple[str, Action, str, str]] = [
                (
                    phrasing_of(view).advance,
                    Advance(unit.id),
                    "v",
                    tr("Adds {dice}″.", dice=notation(view.charts.movement.advance))
                    + f" {tr(phrasing_of(view).after_advancing)}",
                ),
                (
                    tr("Break off"),
                    BreakOff(unit.id),
                    "b",
                    tr("The chargers strike at once, and then it may fall back."),
                ),
                *(
                    (
                        tr("Embark"),
                        Embark(unit.id, other.id),
                        "e",
                        tr("In {transport}.", transport=other.name),
                    )
                    for other in view.on_table(unit.side)
                ),
            ]
            legal = {
                label: Command(label, self.doing(action), key, tip=tip)
                for label, action, key, tip in offers
                if self._is_open(action)
            }
            riders = [rider for rider in view.passengers(unit) if rider.id in self.ready()]
            extras += [
                *legal.values(),
                *(
                    Command(tr("Get out"), lambda: self.take(riders[0].id), "g", tip=riders[0].name)
                    for _ in riders[:1]
                ),
            ]
        return [
            *extras,
            self.for_me(tr("For me") if len(extras) > 1 else tr("Do it for me")),
            self.done(tr("End moves")),
        ]

    # The pointer

    def _goal(self, pointer: Point) -> Point:
        return pointer[0] + self._grip[0], pointer[1] + self._grip[1]

    def _ride(self, unit: Unit, transport: Unit | None = None) -> Embark | None:
        pointed = transport or self.pointed_unit()
        return action if pointed and self._has_seats(action := Embark(unit.id, pointed.id)) else None

    @cached_method
    def _has_seats(self, action: Embark) -> bool:
        return not check_seats(self.view, action)

    @cached_method
    def _is_open(self, action: Action) -> bool:
        """The buttons ask in every frame, and a tool's view never changes."""
        return not self.check(action)

    def aim(self) -> None:
        self._sketch, self.forecast = [], None
        self.propose(None)
        unit, marcher, pointer = self.in_hand, self._marcher, self.pointer
        if not (unit and pointer):
            return
        if self._lander:
            self.propose(self.landing_near(self._lander, pointer))
        elif marcher and self._adjusted and self._moved:
            self.draft = marcher.adjusted(self._moved.strides, self._adjusted, pointer, self.heading)
            self.refusal = check_move(marcher.state, marcher.manoeuvre, self.draft.strides)
            self.hint = (
                self.refused(self.refusal)
                if self.refusal
                else Hint(tr("Adjust: {far}", far=inches(length(self.draft.strides[-1].path))), colour=GOOD)
            )
        elif marcher and len(unit.models) == 1:
            self._draw_up()
        elif marcher:
            spots = marcher.glance(self._goal(pointer))
            self._sketch = [
                Stride(model.id, (spot,)) for model, spot in zip(marcher.models, spots, strict=True)
            ]

    def rest(self) -> None:
        if not self.draft:
            self._draw_up()
        unit = self.in_hand
        if not (unit and self.draft) or self.refusal or self.forecast:
            return
        before = self._marcher.state if self._marcher else self.view
        after = after_move(before, self.draft)
        hint = self.hint or Hint(tr("Get out"), colour=GOOD)
        self.hint = hint._replace(warnings=tuple(cost_lines(before, after, unit.id)))
        if self._lander or not self._ride(unit):
            units = [
                each for own in after.on_table() for each in (own, *after.passengers(own)) if each.models
            ]
            self.forecast = Forecast(
                threats_to(after, unit.id),
                {each.id: each.name for each in units},
                {each.id: shapes_of(after, each) for each in units},
            )

    def _draw_up(self) -> None:
        """The settled crowd is drawn up as a legal formation."""
        unit, marcher = self.in_hand, self._marcher
        if not (unit and marcher and self.pointer) or self._adjusted:
            return
        goal = self.pointer if (ride := self._ride(unit)) else self._goal(self.pointer)
        self._sketch, move = [], marcher.toward(goal, facing=self.heading, physics=True)
        if move is None:
            self.propose(
                None, self.refused(Refusal("spacing", later("No legal formation was found that way.")))
            )
            return
        far, limit = max((length(s.path) for s in move.strides), default=0.0), max(marcher.budgets.values())
        if ride and "disembarked" in unit.flags:
            self.propose(None, self.objection(ride))
            return
        notes = [tr("Then it embarks, if all are near enough.")] * bool(ride)
        notes += [tr("That is out of reach, so it stops here.")] * (
            not ride and dist(goal, marcher.centre) > limit + 0.5
        )
        self.propose(
            move, Hint(tr("{far} of {limit}", far=inches(far), limit=inches(limit)), tuple(notes), GOOD)
        )

    def press(self) -> bool:
        model, unit = self.pointed_model(), self.in_hand
        self._just_taken = False
        if (
            model
            and model.side == self.decision.side
            and self.pointer
            and not self._lander
            and not (unit and self._marcher and self._ride(unit))
        ):
            self._just_taken = True
            if self._moved and model.unit == self._moved.unit:
                self._adjust(model)
            else:
                self.take(model.unit)
                if self._marcher:
                    self._grip = (
                        self._marcher.centre[0] - self.pointer[0],
                        self._marcher.centre[1] - self.pointer[1],
                    )
        return bool(self.held)

    def release(self, dragged: bool) -> None:
        if self._just_taken and not dragged:
            self._grip = 0.0, 0.0
        elif (unit := self.in_hand) and self.pointer:
            self._go(unit)
        self._just_taken = False

    def _go(self, unit: Unit) -> None:
        if not self.draft:
            self._draw_up()
        if self.refusal or not self.draft:
            refusal = self.refusal or (None if self._marcher else check_mover(self.view, unit))
            if notice := self.refused(refusal) if refusal else self.hint:
                self.desk.tell(notice)
        elif self._adjusted:
            self.desk.amend(self.draft)
        else:
            ride = None if isinstance(self.draft, PlaceUnit) else self._ride(unit)
            self.desk.act(self.draft, *filter(None, [ride]))

    def paint(self, canvas: Canvas) -> None:
        view = self.view
        self.mark_ready(canvas)
        for unit in (view.units[str(item)] for item in self.ready() if not self.held):
            if unit.transport or owed_blows(view, unit):
                ring_unit(canvas, view, view.units[unit.transport or unit.id], GOLD)
        ghosts(canvas, view, self._sketch, TEXT)
        if self.forecast:
            self.forecast.paint(canvas)
        super().paint(canvas)
