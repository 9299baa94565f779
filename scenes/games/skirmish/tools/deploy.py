"""Deploying a warband."""

from __future__ import annotations

from collections.abc import Iterable

from engine.core.decisions import Refusal
from engine.games.skirmish.actions import Deploy, LieInWait, Wield
from engine.games.skirmish.deploy_spots import SpotFinder
from engine.games.skirmish.phases.deployment import DeployDecision, deployment_region, is_waiting
from engine.games.skirmish.steps import Phase
from engine.games.skirmish.wording.gauges import dangers
from engine.text.language import spoken
from scenes.games.skirmish.hazards import Risk
from scenes.games.skirmish.models import ghost
from scenes.games.skirmish.tools.model_tool import ModelTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.table.markings import EMBER
from scenes.table.shading import Shading
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOOD, side_text
from scenes.ui.widgets import Command
from scenes.ui.words import tr, trn

_PLAY = 12


class DeployTool(ModelTool):
    """The next model is always in hand, so a warband goes down in as many clicks as it has models."""

    def begin(self) -> None:
        side = self.decision.side
        assert isinstance(self.decision, DeployDecision)
        self._arriving = self.decision.entry is not None
        due = (self.view.models[name] for name in self.decision.models)
        self._waiting: list[Item] = [
            m.id for m in due if (not m.on_table if self._arriving else is_waiting(m))
        ]
        self._proposal: tuple[Deploy, Refusal | None] | None = None
        self._just_taken = False
        self.ground.add(Shading(deployment_region(self.view, side, self.decision.entry), side_text(side), 70))
        self.ground.add(Risk(self.view))
        self.cancel()

    def ready(self) -> Iterable[Item]:
        return self._waiting

    def prompt(self) -> Prompt:
        what = tr("deploy your Scouts") if self.view.phase == Phase.SCOUTS else tr("deploy")
        what = tr("bring on your reserves") if self.view.round else what
        if self._arriving and any(self.view.models[name].away == "ambush" for name in self.decision.models):
            what = tr("spring your ambush")
        if not (model := self.in_hand):
            return self.ask(what, tr("All are placed. Drag any model to a better spot, or go on."))
        left = " " + trn("{n} model to go.", "{n} models to go.", len(self._waiting)) if self._waiting else ""
        if self.view.phase == Phase.SCOUTS:
            left += " " + tr("Outside your zone, no enemy may see the spot.")
        return self.ask(
            what,
            tr("Click in the shaded ground to place {model}.", model=model)
            + left
            + (" " + tr("Drag a placed model to move it.")),
        )

    def commands(self) -> list[Command]:
        model = self.in_hand
        turn = [Command(tr("Turn it"), lambda: self.turn(-3), "r")] if model and model.shape.faces else []
        turn += self._ambush()
        if not (model and model.on_table) and isinstance(self.last, Deploy | Wield):
            model = self.view.models[self.last.model]
        extras = [*turn, *self.wielding(model)]
        if not self.done("").enabled:
            return [*extras, self.for_me(tr("Deploy for me"), primary=True)]
        return [*extras, self.done(tr("Done deploying"))]

    def _ambush(self) -> list[Command]:
        model, chart = self.in_hand, self.view.charts.ambush
        if not (model and model.is_any(("ambush", "tunnelling"))) or self._arriving or model.away:
            return []
        refusal = self.check(wait := LieInWait(model.id))
        tip = tr(
            "{model} stays off the table. From round {round} it comes on if the leader passes a test. "
            "To deploy it after all, click it in the list.",
            model=model,
            round=chart.from_round,
        )
        return [
            Command(tr("Lie in wait"), self.doing(wait), "h", enabled=not refusal, tip=str(refusal or tip))
        ]

    def cancel(self) -> None:
        self.held = []
        self.take(self._waiting[0] if self._waiting else "")
        self.aim()

    def take(self, item: Item) -> None:
        if item in self.decision.models:
            self.held = [item]
            self._facing = self.view.models[str(item)].facing
            self._finder = SpotFinder(self.view, self.decision, self.view.models[str(item)])

    def turn(self, notches: float) -> bool:
        if not (self.in_hand and self.in_hand.shape.faces):
            return False
        self._facing = (self._facing + 15 * notches) % 180
        self.aim()
        return True

    def aim(self) -> None:
        self._proposal = self.hint = None
        other = self.pointed_model(exactly=True)
        if (
            self.pointer
            and self.in_hand
            and not (other and other.id in self.decision.models and not self.in_hand.on_table)
        ):
            spot, refusal = self._proposal = self._finder.near(self.pointer, self._facing, self.play(_PLAY))
            if refusal:
                self.hint = self.refused(refusal)
            elif risks := dangers(self.view, self.in_hand.base_at((spot.x, spot.y), spot.facing)):
                self.hint = Hint(tr("A risky spot"), tuple(risks), EMBER)

    def press(self) -> bool:
        model = self.pointed_model(exactly=bool(self.held))
        self._just_taken = bool(model and model.id in self.decision.models and model.id not in self.held)
        if model and self._just_taken:
            self.take(model.id)
        return bool(self.held)

    def release(self, dragged: bool) -> None:
        if self._proposal and (dragged or not self._just_taken):
            self.attempt(self._proposal[0])
        self._just_taken = False

    def paint(self, canvas: Canvas) -> None:
        if self._proposal and (model := self.in_hand):
            action, refusal = self._proposal
            ghost(canvas, model, (action.x, action.y), action.facing, BAD if refusal else GOOD)
            canvas.label(spoken(model), (action.x, action.y + model.shape.reach), lift=14)
