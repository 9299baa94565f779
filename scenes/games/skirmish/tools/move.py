"""The remaining moves: one model along its path, or several at once."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist

from engine.core.decisions import inches
from engine.games.skirmish.actions import Deposit, EnterPortal, Errand, Hide, Move, PickUp, Turn, Wield
from engine.games.skirmish.phases.common import check_free
from engine.games.skirmish.phases.errands import errand_for, errands_of
from engine.games.skirmish.phases.portals import far_end
from engine.games.skirmish.planning import MovePlanner, Plan, after_moves, errands_after, plan_group
from engine.games.skirmish.sight import Line, heading_to, line_of_sight
from engine.games.skirmish.state import Model
from engine.games.skirmish.threats import threats_to
from engine.games.skirmish.wording.gauges import dangers
from engine.games.skirmish.wording.moves import consequences, cost_lines
from engine.games.skirmish.words.errands import verb_of
from engine.geometry.shapes import Point
from engine.text.language import spoken
from scenes.games.skirmish.hazards import Risk
from scenes.games.skirmish.models import ghost
from scenes.games.skirmish.tools.model_tool import ModelTool
from scenes.games.skirmish.view_cone import paint_view
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.tools.forecast import Forecast
from scenes.table.marks import halo
from scenes.table.shading import Shading
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOLD, GOOD, MUTED, TEXT, WHITE, Colour
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr, trn

_PLAY = 16
"""How far, in layout units, the ghost may slip from the pointer to find a legal spot."""
_STICKY = 6
"""How far past the walk's limit the pointer may stray before the move becomes a run."""
_BEYOND = 4.0


_NOT_NOW = Hint(
    later("This step only moves"),
    (later("Charges are declared before it, when any can reach. Shooting comes after you end your moves."),),
    BAD,
)


class MoveTool(ModelTool):
    def begin(self) -> None:
        self._planner: MovePlanner | None = None
        self._plans: list[Plan] = []
        self._sight: list[Line] = []
        self._anchor: Point = (0.0, 0.0)
        self._box_from: Point | None = None
        self._just_taken = False
        own = self.view.on_table(self.decision.side)
        self._hiders = [model.id for model in own if not self.check(Hide(model.id))]
        self._errands = [choice for choice in self.decision.choices if isinstance(choice, Errand)]
        self._portals = [choice for choice in self.decision.choices if isinstance(choice, EnterPortal)]
        self._then: list[Errand] = []
        self._turning = False
        self._risk = self.ground.add(Risk(self.view))
        last = getattr(self.last, "model", None)
        if last and (isinstance(self.last, Wield | Turn) or last in self._with_more_to_do()):
            self.take(last)
        elif self.view.stirring is not None and len(self.decision.models) == 1:
            self.take(self.decision.models[0])

    def _with_more_to_do(self) -> list[str]:
        return [*(errand.model for errand in self._errands), *(step.model for step in self._portals)]

    def ready(self) -> Iterable[Item]:
        return dict.fromkeys((*self.decision.models, *self._with_more_to_do()))

    def previewed(self) -> list[Point]:
        return [plan.move.path[-1] for plan in self._plans]

    def prompt(self) -> Prompt:
        model, planner = self.in_hand, self._planner
        if model and self._turning:
            text = tr("Click where it should look. A model that you do not turn faces the nearest enemy.")
            return self.ask(tr("turn {model}", model=model), text)
        if model and planner and (way := self._odd_way(model, planner)):
            return self.ask(tr("move {model}", model=model), way)
        if model and planner:
            run = str(
                planner.no_running
                or tr("It runs up to {far} (gold), and then cannot shoot or cast.", far=inches(planner.run))
            )
            return self.ask(
                tr("move {model}", model=model),
                tr("It walks up to {far} (green).", far=inches(planner.walk)) + f" {run}",
            )
        if errand := next((e for e in self._errands if e.model in self.held or not self.held), None):
            text = tr(
                "{model} can do this where it stands: {errand}.",
                model=self.view.models[errand.model],
                errand=self._verb(errand),
            )
            more = (" " + tr("Others can still move: drag a model ringed in gold.")) * bool(
                self.decision.models
            )
            return self.ask(tr("move"), text + self._terms(errand) + more)
        if model:
            return self.ask(spoken(model), str(check_free(self.view, model) or tr("It cannot move.")))
        if self.held:
            return self.ask(
                trn("move {n} model", "move {n} models", len(self.held)),
                tr("Drag any of them, or click where they should go. Each goes as far as it can."),
            )
        if self.view.stirring is not None:
            text = tr(
                "Those ringed in gold may move now, without running. Drag one, or click it and then a spot."
            )
            return self.ask(tr("an extra move") if self.view.round else tr("a move before the battle"), text)
        if self._portals and not self.decision.models:
            return self.ask(tr("move"), tr("A model that touches a portal may still step through it."))
        if not self.decision.models:
            return self.ask(
                tr("hide?"), tr("All have moved. Those in cover from every enemy may still hide.")
            )
        text = tr(
            "Drag a model ringed in gold, or click it and then a spot. Drag a box round several to "
            "move them together."
        )
        return self.ask(tr("move"), text)

    def _odd_way(self, model: Model, planner: MovePlanner) -> str:
        far = inches(planner.walk)
        if model.flies:
            return tr("It flies up to {far} (green), over models and terrain.", far=far)
        return (
            tr("It is stunned, and crawls up to {far} (green).", far=far) if model.status == "stunned" else ""
        )

    def _turn_commands(self) -> list[Command]:
        if not (model := self.in_hand) or self.check(Turn(model.id, 0)):
            return []
        tip = tr("Choose where it looks. Left alone, it faces the nearest enemy when the moves end.")
        return [Command(tr("Face…"), self._begin_turning, "r", tip=tip)]

    def _begin_turning(self) -> None:
        self._turning = not self._turning
        self.aim()

    def _portal_commands(self) -> list[Command]:
        steps = [step for step in self._portals if step.model in self.held or not self.held]
        return [
            Command(
                tr("Enter the portal"),
                self.doing(step),
                "p",
                primary=True,
                tip=tr("With {model}.", model=self.view.models[step.model]),
            )
            for step in steps[:1]
        ]

    def commands(self) -> list[Command]:
        if self.view.stirring is not None:
            return [*self._turn_commands(), self.for_me(), self.done(tr("End moves"))]
        chosen = [model for model in self._hiders if model in self.held or not self.held]
        tip = tr("A hidden model cannot be shot or charged. Hiding ends its move.")
        if model := self.in_hand:
            hide = Command(tr("Hide"), self.doing(Hide(model.id)), "h", tip=tip)
        else:
            label = tr("Hide {count}", count=len(chosen)) if chosen else tr("Hide")
            names = ", ".join(spoken(self.view.models[model]) for model in chosen)
            tip += " " + tr(
                "Out of sight or in cover from every enemy: {names}.", names=names or tr("nobody")
            )
            hide = Command(
                label, lambda: self.desk.act(*map(Hide, chosen)), "h", enabled=bool(chosen), tip=tip
            )
        offered = errands_of(self.view, model) if model else self._errands
        errand = next((each for each in offered if each in self._errands), offered[0] if offered else None)
        usual = [hide, *self.wielding(model), *self._turn_commands(), self.for_me(), *self._portal_commands()]
        if errand is None:
            return [*usual, self.done(tr("End moves"))]
        tip = tr("With {model}.", model=self.view.models[errand.model]) + self._terms(errand)
        run = Command(self._verb(errand), self.doing(errand), "e", primary=True, tip=tip)
        return [*usual, run, self.done(tr("End moves"))]

    def _verb(self, action: Errand) -> str:
        errand = errand_for(self.view, action)
        return verb_of(errand) if errand else ""

    def _terms(self, action: Errand) -> str:
        if (errand := errand_for(self.view, action)) is None:
            return ""
        terms = [tr("It takes {roll}.", roll=errand.roll)] if errand.roll else []
        terms += [tr("Then it cannot shoot or cast.")] * (errand.after == "plain_walk")
        return "".join(f" {term}" for term in terms)

    def _is_routine(self, action: Errand) -> bool:
        """Whether a move that ends there does it without being asked."""
        errand = errand_for(self.view, action)
        return isinstance(action, PickUp | Deposit) and errand is not None and not errand.roll

    def take(self, item: Item) -> None:
        model = self.view.models[str(item)]
        if model.side == self.decision.side and model.on_table:
            self._hold([model])

    def _hold(self, models: list[Model]) -> None:
        self.held, self._turning = [model.id for model in models], False
        self._planner, self._plans, self._sight, self.hint, self.forecast = None, [], [], None, None
        self.ground.children[:] = [self._risk]
        if models:
            xs, ys = zip(*(model.position for model in models), strict=True)
            self._anchor = sum(xs) / len(xs), sum(ys) / len(ys)
        if len(models) == 1 and models[0].id in self.decision.models:
            planner = self._planner = MovePlanner(self.view, models[0], beyond=_BEYOND)
            walk = planner.region(running=False)
            if not planner.no_running:
                self.ground.add(Shading(planner.region(running=True).difference(walk), GOLD, 34, 190))
            self.ground.add(Shading(walk, GOOD, 50))

    def cancel(self) -> None:
        self._box_from = None
        self._hold([])

    def aim(self) -> None:
        self._plans, self._sight, self._then, self.hint, self.forecast = [], [], [], None, None
        model, planner = self.in_hand, self._planner
        if (
            not (model and planner and self.pointer)
            or self._box_from
            or self._turning
            or dist(self.pointer, model.position) < self.play(4)
        ):
            return
        if (other := self.pointed_model(exactly=True)) and other.side != model.side:
            self.hint = _NOT_NOW
            return
        plan = planner.toward(self.pointer, self.play(_PLAY))
        if plan.move.run and plan.measure.cost < planner.walk + self.play(_STICKY):
            walk = planner.as_far_as_allowed(plan.move.path, False, plan.move.facing)
            plan = plan if walk.refusal else walk._replace(whole=plan.refusal or plan.whole)
        plan = self._onto_a_token(planner, self.pointer) or plan
        self._plans = [plan]
        if plan.refusal:
            self.hint = self.refused(plan.refusal)
        else:
            far, limit = inches(plan.measure.cost), inches(planner.run if plan.move.run else planner.walk)
            title = (
                tr("Run {far} of {limit}", far=far, limit=limit)
                if plan.move.run
                else tr("Move {far} of {limit}", far=far, limit=limit)
            )
            errands = errands_after(self.view, plan)
            self._then = [errand for errand, refusal in errands if not refusal and self._is_routine(errand)]
            notes = [
                tr("Not after this move: {refusal}", refusal=refusal)
                if refusal
                else tr("Then: {errand}.", errand=self._verb(errand))
                if self._is_routine(errand)
                else tr("Then it may: {errand}.", errand=self._verb(errand))
                for errand, refusal in errands
            ]
            notes += dangers(self.view, model.base_at(plan.move.path[-1], plan.move.facing))
            if self._falls_short(plan):
                notes[:0] = [
                    tr("That is out of reach, so it stops here."),
                    *[str(plan.whole)] * bool(plan.whole),
                ]
            lines = *consequences(self.view, plan), *dict.fromkeys(notes)
            self.hint = Hint(title, lines, _colour(plan), warnings=tuple(cost_lines(self.view, [plan])))

    def _falls_short(self, plan: Plan) -> bool:
        return bool(self.pointer and dist(plan.move.path[-1], self.pointer) > self.play(_PLAY))

    def _onto_a_token(self, planner: MovePlanner, pointer: Point) -> Plan | None:
        """A token is a point, so a bearer that is dropped near one walks just far enough to touch it."""
        spots = [token.at for token in self.view.tokens.values() if token.at]
        spot = min(spots, key=lambda spot: dist(spot, pointer), default=None)
        if spot is None or dist(spot, pointer) > self.play(_PLAY):
            return None
        plan = planner.to(spot)
        walks = plan, planner.as_far_as_allowed(plan.move.path, False, plan.move.facing)
        touching = (
            p
            for p in walks
            if any(isinstance(e, PickUp) for e, why in errands_after(self.view, p) if not why)
        )
        return next((walk for walk in touching if not (walk.refusal or walk.move.run)), None)

    def rest(self) -> None:
        if len(self.held) > 1 and self.pointer and not self._box_from:
            self.forecast = None
            self._plans = plan_group(self.view, map(str, self.held), self._shift(self.pointer))
            runners = sum(plan.move.run for plan in self._plans)
            stuck = len(self.held) - len(self._plans)
            notes = [trn("{n} of them runs.", "{n} of them run.", runners)] * bool(runners) + [
                trn("{n} cannot go that way.", "{n} cannot go that way.", stuck)
            ] * bool(stuck)
            ends = (self.view.models[p.move.model].base_at(p.move.path[-1]) for p in self._plans)
            if exposed := sum(bool(dangers(self.view, base)) for base in ends):
                notes.append(tr("{exposed} would be at risk when the next round begins.", exposed=exposed))
            self.hint = Hint(
                tr("Move {count} together", count=len(self._plans)),
                tuple(notes),
                GOOD if self._plans else BAD,
                warnings=tuple(cost_lines(self.view, self._plans)) if self._plans else (),
            )
        elif (model := self.in_hand) and self._plans and not self._plans[0].refusal:
            move = self._plans[0].move
            base = model.base_at(move.path[-1], move.facing)
            lines = (line_of_sight(self.view, model, enemy, base) for enemy in self.view.enemies(model))
            self._sight = [line for line in lines if line]
        if self._plans and not (self.forecast or self._plans[0].refusal) and self.view.may_measure:
            after = after_moves(self.view, self._plans)
            self.forecast = Forecast(
                threats_to(after, [plan.move.model for plan in self._plans]),
                {model.id: spoken(model) for model in after.on_table()},
                {model.id: [model.shape] for model in after.on_table()},
            )

    def _shift(self, pointer: Point) -> Point:
        return pointer[0] - self._anchor[0], pointer[1] - self._anchor[1]

    def press(self) -> bool:
        if self._turning:
            return True
        moving = bool(self._planner) or len(self.held) > 1
        model = self.pointed_model(exactly=moving) or self.pointed_model()
        own = model if model and model.side == self.decision.side else None
        if own and moving and own.id not in self.held and not self.pointed_model(exactly=True):
            own = None  # a click just beside a friend is a place to go
        self._just_taken = bool(own)
        if own and own.id not in self.held:
            self._hold([own])
        elif own and self.pointer:
            self._anchor = self.pointer
        elif not moving:
            self._hold([])
            self._box_from = self.pointer
        return True

    def release(self, dragged: bool) -> None:
        if self._turning and self.in_hand and self.pointer:
            self.attempt(Turn(self.in_hand.id, heading_to(self.in_hand, self.pointer)))
        elif self._box_from:
            self._hold(self._boxed())
            self._box_from = None
        elif self.pointer and (dragged or not self._just_taken):
            self._go()
        self._just_taken = False

    def _go(self) -> None:
        if len(self.held) > 1 and not self._plans:
            self.rest()
        if moves := [plan.move for plan in self._plans if not plan.refusal]:
            self.desk.act(*moves, *self._then)
        elif self.hint:
            self.desk.tell(self.hint)
        elif (model := self.in_hand) and not self._planner:
            self.attempt(Move(model.id, (model.position, self.pointer or model.position)))

    def _boxed(self) -> list[Model]:
        if not (self._box_from and self.pointer):
            return []
        (west, east), (south, north) = (
            sorted(pair) for pair in zip(self._box_from, self.pointer, strict=True)
        )
        movers = (self.view.models[model] for model in self.decision.models)
        return [m for m in movers if west <= m.position[0] <= east and south <= m.position[1] <= north]

    def paint(self, canvas: Canvas) -> None:
        self.mark_ready(canvas)
        if (model := self.in_hand) and not self._planner:
            halo(canvas, model.shape, WHITE)
        if model and self._turning and self.pointer:
            degrees = self.view.charts.facing.field_of_view
            paint_view(canvas, model, heading_to(model, self.pointer), degrees, GOLD)
        if model and EnterPortal(model.id) in self._portals and (end := far_end(self.view, model)):
            canvas.arrow([model.position, end], GOLD, 1.5)
        for line in self._sight:
            canvas.dashes(line, MUTED, 1, 2)  # faint and fine, unlike a threat of fire
        if self.forecast:
            self.forecast.paint(canvas)
        if model and self.pointer and self._plans and self._falls_short(self._plans[0]):
            canvas.dashes([self._plans[0].move.path[-1], self.pointer], BAD, 1.5)
        for plan in self._plans:
            mover, path, facing = self.view.models[plan.move.model], plan.move.path, plan.move.facing
            canvas.trail(path, _colour(plan))
            ghost(canvas, mover, path[-1], mover.facing if facing is None else facing, _colour(plan))
        if self._box_from and self.pointer:
            (ax, ay), (bx, by) = self._box_from, self.pointer
            canvas.dashes([(ax, ay), (bx, ay), (bx, by), (ax, by), (ax, ay)], WHITE)
            for boxed in self._boxed():
                halo(canvas, boxed.shape, WHITE)
        elif len(self.held) > 1 and self.pointer and not self._plans:
            canvas.arrow([self._anchor, self.pointer], TEXT, 1.5)


def _colour(plan: Plan) -> Colour:
    return BAD if plan.refusal else GOLD if plan.move.run else GOOD
