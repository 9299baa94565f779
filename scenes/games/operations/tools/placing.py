"""Putting units on the table, as ghosts first."""

from __future__ import annotations

from collections.abc import Sequence

from engine.core.decisions import Action, Done, Refusal
from engine.games.operations.abilities.movement import Infiltrates
from engine.games.operations.actions import Embark, MoveUnit, PlaceUnit, Reserve, Stride
from engine.games.operations.formations.landing import Lander
from engine.games.operations.manoeuvres import Landing
from engine.games.operations.phases.asking import check_acting
from engine.games.operations.phases.transports import check_seats
from engine.games.operations.talents import all_have
from engine.games.operations.units import Model, Unit
from engine.games.operations.wording.terms import team_number
from engine.geometry.regions import Region
from engine.geometry.shapes import Point
from scenes.games.operations.table import ghosts
from scenes.games.operations.tools.unit_tool import UnitTool
from scenes.games.operations.tools.using import OptionsTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.table.shading import Shading
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOOD, side_text
from scenes.ui.widgets import Command
from scenes.ui.words import tr, trc

_NUDGES = 0.0, 0.05, -0.05, 0.15, -0.15


def with_one_at(
    strides: Sequence[Stride], model: str, point: Point, facing: float | None
) -> tuple[Stride, ...]:
    return (*(stride for stride in strides if stride.model != model), Stride(model, (point,), facing))


class DraftTool(UnitTool):
    """Shows a whole unit as ghosts, which are green if the action is legal."""

    draft: MoveUnit | PlaceUnit | None = None
    refusal: Refusal | None = None
    heading: float | None = None

    def propose(self, action: MoveUnit | PlaceUnit | None, hint: Hint | None = None) -> None:
        self.draft, self.refusal = action, self.check(action) if action else None
        self.hint = self.refused(self.refusal) if self.refusal else hint

    def previewed(self) -> list[Point]:
        return [stride.path[-1] for stride in self.draft.strides] if self.draft else []

    def landing_near(self, lander: Lander, point: Point) -> PlaceUnit:
        """With no room near by, all stand on the point, so that the check can say why not."""
        placing, unit = lander.near(point, self.heading), self.view.units[lander.landing.unit]
        if not placing.strides:  # a tight gap can be narrower than a pixel
            nudged = ((point[0] + east, point[1] + north) for east in _NUDGES for north in _NUDGES)
            tries = (lander.near(spot, self.heading, look=0.01) for spot in nudged)
            placing = next((each for each in tries if each.strides), placing)
        return (
            placing
            if placing.strides
            else PlaceUnit(unit.id, tuple(Stride(model, (point,), self.heading) for model in unit.models))
        )

    def _hull(self) -> Model | None:
        """A model in hand whose base can be turned."""
        models = self.view.members(self.in_hand) if self.in_hand else []
        return next((model for model in models if model.shape.faces), None)

    def turn(self, notches: float) -> bool:
        if not (model := self._hull()):
            return False
        self.heading = ((model.facing if self.heading is None else self.heading) + 15 * notches) % 360
        self.aim()
        return True

    def turning(self) -> list[Command]:
        return (
            [
                Command(
                    trc("rotate", "Turn"),
                    lambda: self.turn(-3),
                    "r",
                    tip=tr("Shift and the wheel turn it in finer steps."),
                )
            ]
            if self._hull()
            else []
        )

    def paint(self, canvas: Canvas) -> None:
        if self.draft:
            ghosts(canvas, self.view, self.draft.strides, BAD if self.refusal else GOOD)


class DeployTool(DraftTool, OptionsTool):
    """The next unit is always in hand. Once all are down, a drag moves a unit or one of its models."""

    def begin(self) -> None:
        self._one: Model | None = None
        self._singly = self._just_taken = False
        self._shaded: Region | None = None
        self.cancel()

    def _shade(self, region: Region) -> None:
        if region != self._shaded:
            self._shaded = region
            self.ground.children.clear()
            self.ground.add(Shading(region, side_text(self.decision.side), 46))

    def cancel(self) -> None:
        self.held, self.draft = [], None
        if waiting := list(self.ready()):
            self.take(
                max(waiting, key=lambda unit: self.view.members(self.view.units[str(unit)])[0].type.capacity)
            )
        else:
            self._shade(self.view.zone(self.decision.side).polygon)

    def take(self, item: Item) -> None:
        item = unit.host if (unit := self.view.units.get(str(item))) and unit.host else item
        if not check_acting(self.view, self.decision.seat, str(item)):
            self.held, self.heading, self._one = [item], None, None
            self._lander = Lander(self.view, Landing(str(item), "deploy"))
            self._fits = self._lander.has_room()
            self._shade(self._lander.region())
            self.aim()

    def _clock(self) -> int | None:
        """The seconds left of the side's bid."""
        minutes = self.view.bids.get(self.decision.side) if self.view.bids_open else None
        return (
            None
            if minutes is None
            else max(0, round(60 * minutes - self.desk.clocks.get(self.decision.side, 0.0)))
        )

    @property
    def ticking(self) -> bool:
        return self._clock() is not None

    def tick(self, seconds: float) -> None:
        if self.ticking:
            self.desk.clocks[self.decision.side] = self.desk.clocks.get(self.decision.side, 0.0) + seconds
            if not self._clock():
                self.desk.act(Done())
                self.desk.tell(Hint(tr("Time is up"), (tr("What was not placed has gone into reserve."),)))

    def prompt(self) -> Prompt:
        left, teams = self._clock(), ", ".join(team_number(self.view, team) for team in self.view.acting)
        title = (
            tr("deploy team {teams}", teams=teams)
            if left is None
            else tr("deploy · {time} left", time=f"{left // 60}:{left % 60:02}")
        )
        if unit := self.in_hand:
            if barred := self.view.edition.check_deployment(self.view, unit):
                return self.ask(title, f"{unit.name}: {barred}" + (" " + tr("Press Reserve.")))
            if not (self._fits or unit.on_table):
                no_room = tr("There is no room for {unit} in your zone.", unit=unit.name)
                return self.ask(title, no_room + " " + tr("Press Reserve."))
            if all_have(self.view, unit, Infiltrates):
                return self.ask(
                    title, tr("{unit} may infiltrate: click anywhere in the shaded ground.", unit=unit.name)
                )
            if any(ride.on_table for ride in self._rides(unit)):
                return self.ask(
                    title,
                    tr(
                        "Click in your zone to place {unit}, or click a transport to put it aboard.",
                        unit=unit.name,
                    ),
                )
            return self.ask(title, tr("Click in your zone to place {unit}.", unit=unit.name))
        return self.ask(
            title,
            tr("All are placed. Drag a model to a better spot, or go on.")
            if self._singly
            else tr("All are placed. Drag a unit to a better spot, or go on."),
        )

    def _rides(self, unit: Unit) -> list[Unit]:
        able = [
            other
            for other in self.view.units.values()
            if not check_seats(self.view, Embark(unit.id, other.id))
        ]
        return sorted(able, key=lambda other: other.name != unit.sheet.rides)

    def commands(self) -> list[Command]:
        extras = self.turning()
        if unit := self.in_hand:
            extras += [
                Command(
                    tr("Embark"),
                    self.doing(Embark(unit.id, ride.id)),
                    "e",
                    tip=tr("In {transport}.", transport=ride.name),
                )
                for ride in self._rides(unit)[:1]
            ]
            extras.append(
                Command(
                    tr("Reserve"),
                    self.doing(Reserve(unit.id)),
                    "v",
                    tip=tr("It arrives from turn 2, when its team's card is played."),
                )
            )
        else:
            extras.append(
                Command(tr("Drag units") if self._singly else tr("Drag one model"), self._toggle, "s")
            )
        return [
            *extras,
            self.for_me(tr("Deploy for me"), primary=True)
            if list(self.ready())
            else self.done(tr("Done deploying")),
        ]

    def _toggle(self) -> None:
        self._singly = not self._singly

    def _boarding(self) -> Action | None:
        unit, pointed = self.in_hand, self.pointed_unit()
        carries = unit and pointed and pointed is not unit and self.view.members(pointed)[0].type.capacity
        return (
            Embark(unit.id, pointed.id)
            if unit and pointed and carries and "infantry" in unit.keywords
            else None
        )

    def aim(self) -> None:
        self.propose(None)
        if not ((unit := self.in_hand) and self.pointer):
            return
        if self._one:
            standing = [
                Stride(model.id, (model.position,), model.facing) for model in self.view.members(unit)
            ]
            self.propose(PlaceUnit(unit.id, with_one_at(standing, self._one.id, self.pointer, self.heading)))
        elif boarding := self._boarding():
            self.hint = self.objection(boarding) or Hint(tr("Embark"))
        else:
            self.propose(self.landing_near(self._lander, self.pointer), Hint(unit.name))

    def press(self) -> bool:
        model = self.pointed_model()
        self._just_taken = bool(model and not self.held)
        if model and self._just_taken:
            self.take(model.unit)
            self._one = model if self._singly else None
        return bool(self.held)

    def release(self, dragged: bool) -> None:
        if (dragged or not self._just_taken) and (action := self.draft or self._boarding()):
            self.attempt(action)
        self._just_taken = False
