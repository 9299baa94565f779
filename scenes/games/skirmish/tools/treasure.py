"""Set-up: placing tokens, sharing them, and giving up a task card."""

from __future__ import annotations

from engine.core.decisions import Action
from engine.core.terms import rule_name
from engine.games.skirmish.actions import PlaceToken
from engine.games.skirmish.phases.laying import ShareDecision, TokenDecision
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.steps import Ask
from scenes.games.skirmish.markers import gem_image
from scenes.games.skirmish.tools.choices import PickModelTool
from scenes.games.skirmish.tools.model_tool import ModelTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.tools.tool import SpotTool
from scenes.table.shading import Shading
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOLD, GOOD
from scenes.ui.widgets import Command
from scenes.ui.words import tr, trn

_SLIVER = 0.3
"""A patch of legal ground with a smaller area, in square inches, is ringed so that it can be found."""


class TokenTool(SpotTool[Battle, Setup], ModelTool):
    def begin(self) -> None:
        assert isinstance(self.decision, TokenDecision)
        self._asked, self.region = self.decision, self.decision.region(self.view)
        self.ground.add(Shading(self.region, GOLD, 60))
        patches = getattr(self.region, "geoms", [self.region])
        self._slivers = [patch.representative_point() for patch in patches if patch.area < _SLIVER]

    def prompt(self) -> Prompt:
        asked = self._asked
        limits = ["".join(part.text for part in parts) for parts in asked.spread.clauses().values()]
        text = (
            tr("Click in the gold: {limits}.", limits="; ".join(limits))
            if limits
            else tr("Click in the gold.")
        )
        title = tr(
            "{rule}: lay {number} of {count}",
            rule=rule_name(asked.rule),
            number=len(asked.taken) + 1,
            count=asked.count,
        )
        return self.ask(title, text)

    def placing(self, x: float, y: float) -> Action:
        return PlaceToken(x, y)

    def paint(self, canvas: Canvas) -> None:
        for sliver in self._slivers:
            canvas.ring((sliver.x, sliver.y), 0.6, GOLD)
        if at := self.spot:
            canvas.sprite(gem_image(round(21 * canvas.unit)), at)
            canvas.dashed_ring(at, self._asked.spread.apart, BAD if self.hint else GOOD)


class ShareTool(PickModelTool):
    def prompt(self) -> Prompt:
        assert isinstance(self.decision, ShareDecision)
        text = trn(
            "{n} token to give out, one to a hero. Click a ringed hero.",
            "{n} tokens to give out, one to a hero. Click a ringed hero.",
            self.decision.left,
        )
        return self.ask(tr("share your treasure"), text)

    def commands(self) -> list[Command]:
        return [self.for_me(tr("Share for me"), primary=True)]

    def about(self, model: Model) -> Hint:
        return Hint(tr("Give a token to {model}", model=model))


class CardTool(ModelTool):
    """The cards are chosen from in a dialog, which is behind a curtain if they are secret."""

    def prompt(self) -> Prompt:
        if self.decision.kind == Ask.DISCARD:
            return self.ask(tr("discard a task"), tr("You keep the others."))
        return self.ask(tr("pass a task"), tr("You keep the others, and the enemy gets this one."))

    def commands(self) -> list[Command]:
        show = Command(
            tr("See the cards"), lambda: self.desk.show_hand(self.decision.side), "space", primary=True
        )
        return [self.for_me(tr("Choose for me")), show]

    def greet(self) -> None:
        self.desk.show_hand(self.decision.side)
