"""A hint: the bot's move for the open decision, worked out in a thread and drawn on the table."""

from __future__ import annotations

from engine.bots.hints import Advice
from engine.bots.seats import question_for
from engine.games.bots import actor_of, advise
from engine.games.registry import AnyGame, kind_of
from engine.geometry.shapes import Point
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.play.match import aside
from scenes.table.marks import EFFECTS
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, Colour
from scenes.ui.words import tr

_ADVICE: Colour = (130, 220, 255)
_MOST_ARROWS = 6


class Adviser(Node):
    """With `discreet`, it knows only what an onlooker does, since the enemy can read it too."""

    layer = EFFECTS

    def __init__(self, game: AnyGame, about: str, *, discreet: bool) -> None:
        super().__init__()
        view, decision, rng = question_for(game)
        known = game.state.view(None) if discreet else view
        self._thinking = aside(lambda: advise(known, decision, rng, about))
        self._about, self._others = about, kind_of(view.scenario).helper.could_act(decision)
        self.advice: Advice | None = None
        self.told: Hint | None = None

    def has_passed_over(self, held: str) -> bool:
        """Whether another model or unit has been picked, which could have a hint of its own."""
        if not self.advice or held not in self._others:
            return False
        return held not in (self._about, actor_of(self.advice.action))

    def notice(self) -> Hint | None:
        """The advice, the first time that this is called after it is ready."""
        if self.told or not self._thinking.done():
            return None
        if fault := self._thinking.exception():
            self.told = Hint(tr("The bot has no hint"), (tr("It went wrong ({fault}).", fault=fault),), BAD)
        else:
            self.advice = self._thinking.result()
            self.told = Hint(self.advice.what, (self.advice.why,), _ADVICE)
        return self.told

    @property
    def points(self) -> list[Point]:
        return [point for line in self.advice.lines for point in line] if self.advice else []

    def paint(self, canvas: Canvas) -> None:
        lines = self.advice.lines if self.advice else ()
        for line in lines:
            canvas.ring(line[-1], 0.6, _ADVICE, 2)
        for line in lines[:: 1 + len(lines) // _MOST_ARROWS]:
            if len(line) > 1:
                canvas.arrow(line, _ADVICE)
