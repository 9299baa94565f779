"""A table at which a match is played: what tools ask for goes to the match, and can be taken back."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from engine.core.decisions import Action
from engine.core.events import ActionTaken, AmendmentMade, PhaseBegan, RollAmended
from engine.core.players import side_of
from engine.core.referee import Ruling
from engine.core.state import SIDES, Side, State
from engine.games.registry import AnyGame
from scenes.play.dialogs.orders import OrdersDialog
from scenes.play.dialogs.secrets import ConsentDialog
from scenes.play.match import Match
from scenes.play.stage import Stage
from scenes.play.tool_screen import ToolScreen
from scenes.ui.app import App, Screen
from scenes.ui.dialog import QuestionDialog
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr


class MatchScreen(ToolScreen):
    autosaved = True

    def __init__(
        self,
        app: App,
        stage: type[Stage[Any]],
        game: AnyGame,
        keep_in: Path | None = None,
        resumed: Path | None = None,
    ) -> None:
        self._people = {side_of(player) for player in game.setup.humans}
        viewer = next(iter(self._people)) if len(self._people) == 1 else None
        super().__init__(app, stage.of(game, viewer, all_seeing=not self._people))
        self._hands_to_show = self._unseen_hands()
        self.match = Match(game, app.complain, keep_in, resumed)
        self._hurrying = self._skipping_set_up = self._handed_over = False
        self._read = len(game.events) if resumed else 0
        """How many events have been looked through for rules that are not automated."""

    def act(self, *actions: Action) -> None:
        self._put_tool_away()
        self.log.turn_to(recap=False)
        step = self._step()
        self.match.act(*actions)
        self._last = step, actions[-1]
        self._follow_back()

    def rule(self, ruling: Ruling) -> None:
        self._put_tool_away()
        self._hurrying = False
        self.match.rule(ruling)
        self._follow_back()

    def _follow_back(self) -> None:
        """After a roll has been amended, play is shown again from that roll."""
        if not self.match.went_back:
            return
        self.match.went_back, playback = False, self.playback
        playback.show_only(self.match.waiting.events if self.match.waiting else None)
        playback.start_over()
        marks = (
            n for n, event in enumerate(playback.events) if isinstance(event, AmendmentMade | RollAmended)
        )
        self._read = max(marks, default=playback.count)
        self.jump_to(self._read)

    def amend(self, action: Action) -> None:
        """Take this in place of the last action."""
        step = self._step()
        self.match.amend(action)
        self._start_over()
        self._last = step, action

    def view_before_last(self) -> State:
        taken = max(n for n, event in enumerate(self.game.events) if isinstance(event, ActionTaken))
        return self.game.state_after(taken).view(self.deciding)

    def _step(self) -> tuple[int, str | None]:
        """Equal for as long as one player is asked within one phase."""
        events, decision = self.game.events, self.game.decision
        began = next((n for n in reversed(range(len(events))) if isinstance(events[n], PhaseBegan)), 0)
        return began, decision.seat if decision else None

    def do_step_for_me(self) -> None:
        if decision := self.game.decision:
            step = self._step()
            self._put_tool_away()
            self.log.turn_to(recap=False)
            self.match.stand_in([decision.seat], lambda: self._step()[0] == step[0])

    def leave_routine_to_the_bot(self) -> None:
        self._put_tool_away()
        self.app.change_settings(replace(self.app.settings, routine="automatic"))

    def order_commands(self) -> list[Command]:
        """The button that gives a standing order for the open decision, if it takes one."""
        decision = self.game.decision
        matter = next((each for each in self.stage.matters if decision and each.kind == decision.kind), None)
        if not (decision and matter):
            return []
        answers = [
            Command(order.label, partial(self.match.give_order, decision.seat, matter.kind, order))
            for order in matter.orders
        ]
        text = later(
            "You will not be asked again in this battle. Standing orders, in the menu, takes it back."
        )

        def ask() -> None:
            self.app.open(QuestionDialog(self.app, matter.name, text, answers))

        return [Command(tr("Always…"), ask, "a", tip=tr("Give a standing order, and be asked no more."))]

    def _open_orders(self) -> None:
        self.app.open(OrdersDialog(self.app, self.match, self.stage.matters))

    @property
    def keeps_secrets(self) -> bool:
        return len(self._people) > 1

    @property
    def is_played(self) -> bool:
        return bool(self._people)

    def is_at_the_table(self, side: Side | None) -> bool:
        return side in self._people and not self.match.stands_in

    def _unseen_hands(self) -> list[Side]:
        return (
            list(SIDES)
            if self.stage.deals_secrets and self.keeps_secrets and not self.game.state.round
            else []
        )

    def show_hand(self, side: Side) -> None:
        view, decision = (
            self.game.state.view(side),
            self.game.decision if self.tool and self.deciding == side else None,
        )
        hand = self.stage.hand(self.app, view, side, decision, self.act)
        self.show_secret(side, hand, curtain=self.stage.has_secret(view, side))

    def skip_set_up(self, undoable: bool = True) -> None:
        self._put_tool_away()
        self._skipping_set_up = True
        self.match.stand_in(self.game.setup.humans, lambda: self.game.state.round == 0, undoable=undoable)

    def undo(self) -> None:
        if asked := self.match.undo_needs_consent:
            self.app.open(ConsentDialog(self.app, asked, self._undo))
        else:
            self._undo()

    def _undo(self) -> None:
        self.match.undo()
        self._start_over()

    def redo(self) -> None:
        self.match.redo()
        self._start_over()

    def again(self) -> Screen:
        self.match.stop_thinking()
        self._start_over()
        return self

    def _start_over(self) -> None:
        self._put_tool_away()
        self._hurrying = self._skipping_set_up = self._handed_over = False
        self._hands_to_show = self._unseen_hands()
        self.playback.show_only(None)
        self.playback.start_over()
        self._read = self._recapped_to = len(self.game.events)
        self.log.turn_to(recap=False)
        self.jump_to(len(self.game.events))
