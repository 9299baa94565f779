"""Playing on from a moment of a replay or a tour."""

from __future__ import annotations

from functools import partial

from pygame import FRect

from engine.bots.seats import HELPER
from engine.core.state import SIDES, Side
from engine.games.branches import branch
from engine.games.registry import AnyGame
from scenes.games.registry import stage_for
from scenes.play.battle import BattleScreen
from scenes.ui.app import App, Screen
from scenes.ui.dialog import Dialog
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_DICE = ((later("The same dice as before"), False), (later("Other dice"), True))


class BranchBattle(BattleScreen):
    """It has an autosave of its own, so the game that it came from is untouched."""

    def __init__(self, app: App, game: AnyGame, origin: Screen, back: str) -> None:
        super().__init__(app, stage_for(game.setup), game)
        self.back = Command(back, lambda: app.show(origin))
        self.jump_to(len(game.events))
        self.match.keep()

    def menu_commands(self) -> list[Command]:
        return [self.back, *super().menu_commands()]


class BranchDialog(Dialog):
    size = (680, 290)
    text = later(
        "A new game starts at the last choice before this moment. This one is kept, and the "
        "menu leads back to it."
    )
    most_lines = 3

    def __init__(self, app: App, game: AnyGame, count: int, title: str, back: str) -> None:
        """`back` names the way from the new game's menu to the screen below."""
        super().__init__(app)
        self._game, self._count, self.title, self._back = game, count, title, back
        self._other_dice = False

    def lay_out(self) -> None:
        inner = self.inner
        field = FRect(inner.left, inner.top + 72, 300, 32)
        self.app.widgets.drop_down(field, _DICE, self._other_dice, partial(setattr, self, "_other_dice"))
        commands = (
            Command(tr("Cancel"), self.app.close),
            Command(tr("Play Red"), partial(self._play, ("red",)), tip=tr("The bot plays the other side.")),
            Command(tr("Play Blue"), partial(self._play, ("blue",)), tip=tr("The bot plays the other side.")),
            Command(tr("Play both sides"), partial(self._play, SIDES), primary=True),
        )
        self.footer(*commands)

    def _play(self, people: tuple[Side, ...]) -> None:
        game = branch(self._game, self._count, people, HELPER, other_dice=self._other_dice)
        self.app.show(BranchBattle(self.app, game, self.app.stack[0], self._back))
