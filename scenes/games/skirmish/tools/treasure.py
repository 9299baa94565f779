"""Set-up: placing tokens, sharing them, and giving up a task card."""

from __future__ import annotations

from math import dist

from engine.core.decisions import inches
from engine.games.skirmish.actions import PlaceToken
from engine.games.skirmish.phases.markers import ShareDecision, token_region
from engine.games.skirmish.state import Model
from engine.geometry.regions import nearest_spot
from scenes.games.skirmish.markers import gem_image
from scenes.games.skirmish.tools.choices import PickModelTool
from scenes.games.skirmish.tools.model_tool import ModelTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.table.shading import Shading
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOLD, GOOD
from scenes.ui.widgets import Command
from scenes.ui.words import tr, trn

_PLAY = 12
_SLIVER = 0.3
"""A patch of legal ground with a smaller area, in square inches, is ringed so that it can be found."""


class TokenTool(ModelTool):
    def begin(self) -> None:
        assert self.view.scenario.placed_tokens
        self._rule, self._region = self.view.scenario.placed_tokens, token_region(self.view)
        self._action: PlaceToken | None = None
        self.ground.add(Shading(self._region, GOLD, 60))
        patches = getattr(self._region, "geoms", [self._region])
        self._slivers = [patch.representative_point() for patch in patches if patch.area < _SLIVER]

    def prompt(self) -> Prompt:
        rule = self._rule
        text = tr(
            (
                "Click in the gold: open ground more than {far} from the edges, {limit} from the tower "
                "and {apart} from other tokens."
            ),
            far=inches(rule.from_edge),
            limit=inches(rule.from_tower),
            apart=inches(rule.apart),
        )
        return self.ask(
            tr("place token {number} of {count}", number=len(self.view.tokens) + 1, count=rule.count), text
        )

    def commands(self) -> list[Command]:
        return [self.for_me(tr("Place mine for me"), primary=True)]

    def aim(self) -> None:
        self._action = self.hint = None
        if self.pointer:
            spot = nearest_spot(self._region, self.pointer)
            self._action = PlaceToken(
                *(spot if dist(spot, self.pointer) <= self.play(_PLAY) else self.pointer)
            )
            refusal = self.decision.check(self.view, self._action)
            self.hint = self.refused(refusal) if refusal else None

    def press(self) -> bool:
        return True

    def release(self, dragged: bool) -> None:
        if self._action:
            self.attempt(self._action)

    def paint(self, canvas: Canvas) -> None:
        for sliver in self._slivers:
            canvas.ring((sliver.x, sliver.y), 0.6, GOLD)
        if self._action:
            at = self._action.x, self._action.y
            canvas.sprite(gem_image(round(21 * canvas.unit)), at)
            canvas.dashed_ring(at, self._rule.apart, BAD if self.hint else GOOD)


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
        if self.decision.kind == "discard":
            return self.ask(tr("discard a task"), tr("You keep the others."))
        return self.ask(tr("pass a task"), tr("You keep the others, and the enemy gets this one."))

    def commands(self) -> list[Command]:
        show = Command(
            tr("See the cards"), lambda: self.desk.show_hand(self.decision.side), "space", primary=True
        )
        return [self.for_me(tr("Choose for me")), show]

    def greet(self) -> None:
        self.desk.show_hand(self.decision.side)
