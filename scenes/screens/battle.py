"""The battle: people answer through tools, bots think aside, and both are shown as it happens."""

from __future__ import annotations

from pathlib import Path

import pygame

from engine.core.decisions import Action
from engine.core.state import Side
from engine.skirmish.phases.dealing import CardDecision
from engine.skirmish.turn import SkirmishGame
from engine.skirmish.wording.endings import verdict_of
from scenes.app import App
from scenes.match import Match
from scenes.panels.hint import Hint
from scenes.panels.prompt import Prompt
from scenes.panels.roster import Item
from scenes.playback import Playback
from scenes.screens.result import ResultDialog
from scenes.screens.secrets import ConsentDialog, Curtain, HandDialog
from scenes.screens.table_screen import TableScreen
from scenes.tools.catalogue import TOOLS
from scenes.tools.tool import Question, Tool
from scenes.widgets import Command

_MODIFIERS = range(pygame.K_LCTRL, pygame.K_RGUI + 1)


class BattleScreen(TableScreen):
    def __init__(
        self, app: App, game: SkirmishGame, keep_in: Path | None = None, resumed: Path | None = None
    ) -> None:
        people = game.setup.humans
        super().__init__(app, Playback(game, people[0] if len(people) == 1 else None, all_seeing=not people))
        self._hands_to_show = self._unseen_hands()
        self.match = Match(game, app.complain, keep_in, resumed)
        self.tool: Tool | None = None
        self._last: Action | None = None
        self._aim_wanted = self._hurrying = self._paused = self._result_shown = False
        self._skipping_set_up = self._from_roster = False
        if resumed:
            self.jump_to(len(game.events))
        if notes := [*filter(None, [game.notice]), *([] if game.state.round else game.setup.warnings())]:
            app.tell(Hint("Before you play", tuple(notes)))
        elif not game.state.round:
            app.tell(self.how_to_win())

    # What tools ask for

    def act(self, *actions: Action) -> None:
        self._put_tool_away()
        self.match.act(*actions)
        self._last = actions[-1]

    def tell(self, notice: Hint) -> None:
        self.app.tell(notice)

    def do_step_for_me(self) -> None:
        if decision := self.game.decision:
            step = self.game.state.phase, self.game.state.side
            self._put_tool_away()
            self.match.stand_in([decision.side], lambda state: (state.phase, state.side) == step)

    @property
    def may_look(self) -> bool:
        return len(self.game.setup.humans) > 1

    def _unseen_hands(self) -> list[Side]:
        return [] if self.game.state.round or not self.may_look else list(self.game.setup.humans)

    def show_hand(self, side: Side) -> None:
        view, decision = self.game.view(side), self.game.decision
        choosing = (
            decision if isinstance(decision, CardDecision) and decision.side == side and self.tool else None
        )
        hand = HandDialog(self.app, view, side, choosing, self.act)
        secret = any(task.secret for task in view.tasks if task.holder == side)
        self.app.tell(None)
        self.app.open(Curtain(self.app, side, hand) if secret and self.may_look else hand)

    def skip_set_up(self, undoable: bool = True) -> None:
        self._put_tool_away()
        self._skipping_set_up = True
        self.match.stand_in(self.game.setup.humans, lambda state: state.round == 0, undoable=undoable)

    # Buttons

    def bar_commands(self) -> list[Command]:
        return [
            Command(
                "Undo",
                self.undo,
                "ctrl+z",
                enabled=self.match.can_undo,
                tip="The same action rolls the same dice.",
            ),
            Command("Redo", self.redo, "ctrl+y", enabled=self.game.can_redo),
        ]

    def commands(self) -> list[Command]:
        if self.tool:
            skip = Command(
                "Skip set-up", self.skip_set_up, tip="The bot does the rest of set-up for both sides."
            )
            return [*self.tool.commands(), *([] if self.game.state.round else [skip])]
        if self._result_shown:
            return [Command("Score sheet", self.show_result, "space", primary=True)]
        if not self.game.setup.humans:
            return [
                Command("Skip to the end", self.hurry),
                Command("Play on" if self._paused else "Pause", self._toggle_pause, "space", primary=True),
            ]
        return []  # a button here would turn into "End moves" under a second click

    def _toggle_pause(self) -> None:
        self._paused, self._hurrying = not self._paused, False

    def hurry(self) -> None:
        """No animations until a person is asked again."""
        self._hurrying, self._paused = True, False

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

    def _start_over(self) -> None:
        self._put_tool_away()
        self._hurrying = self._skipping_set_up = self._result_shown = False
        self._hands_to_show = self._unseen_hands()
        self.playback.start_over()
        self.jump_to(len(self.game.events))

    def show_result(self) -> None:
        self._result_shown = True
        self.app.open(ResultDialog(self.app, self.game))

    # Time

    @property
    def busy(self) -> bool:
        return super().busy or not (self.tool or self._paused or self._result_shown)

    def update(self, seconds: float) -> None:
        if not self._paused:
            self._play_on(seconds)
        self._aim()
        super().update(seconds)

    def _play_on(self, seconds: float) -> None:
        match, game = self.match, self.game
        match.think()
        if self.playback.caught_up and self.wait <= 0 and match.take_answer():
            self._last = None
            match.think()
        if self._hurrying or (self._skipping_set_up and self.playback.state.round == 0):
            self.jump_to(len(game.events))
        self.play_events(seconds)
        if self.tool or not self.playback.caught_up or self.wait > 0:
            return
        if game.decision and game.state.round and self._hands_to_show:
            side = self._hands_to_show.pop(0)
            if any(task.secret for task in game.state.tasks if task.holder == side):
                self.show_hand(side)
        elif game.decision and match.asks_person:
            self._hurrying = False
            question = Question(game.setup, game.view(game.decision.side), game.decision, self._own_last())
            self.tool = self.table.add(TOOLS[game.decision.kind](self, question))
            self.table.floor.add(self.tool.ground)
            self._aim_wanted = True
            if isinstance(game.decision, CardDecision):
                self.show_hand(game.decision.side)
        elif game.outcome and not self._result_shown and not self.animator.tweens:
            self.show_result()

    def _own_last(self) -> Action | None:
        """The last action, if it was this decision's side's and about one of its models."""
        model = self.game.state.models.get(getattr(self._last, "model", ""))
        return self._last if model and model.side == self.deciding else None

    def _put_tool_away(self) -> None:
        if self.tool:
            self.tool.ground.remove()
            self.tool.remove()
        self.tool = self._last = None

    # The pointer

    def pointer_moved(self) -> None:
        self._aim_wanted = True

    def _aim(self) -> None:
        """Once a frame, however many times the mouse has reported."""
        if self.tool and self._aim_wanted:
            self._aim_wanted = False
            self.tool.pointer = None if self.ruler else self.on_table
            self.tool.aim()

    def pointer_rested(self) -> None:
        if self.tool:
            self.tool.rest()

    def press(self, item: Item | None) -> bool:
        if self.tool is None and self.game.setup.humans:
            asked = self.match.asks_person
            self.hurry()
            if asked:  # only an animation was in the way, so the press still counts
                self._play_on(0)
        if self.tool is None:
            return False
        self._aim()
        self._from_roster = item is not None
        if item is None:
            return self.tool.press()
        self.tool.take(item)
        return True

    def release(self, dragged: bool) -> None:
        self._aim()
        if self.tool and (dragged or not self._from_roster):
            self.tool.release(dragged)

    def turn(self, notches: float) -> bool:
        return bool(self.tool and self.tool.turn(notches))

    def cancel(self) -> bool:
        if self.tool is None:
            return False
        held = list(self.tool.held)
        self.tool.cancel()
        return held != self.tool.held

    def intercept(self, event: pygame.Event) -> bool:
        """Any key skips an animation, and does nothing else unless it is a shortcut."""
        if (
            self.tool is None
            and self.game.setup.humans
            and not self._result_shown
            and event.key not in _MODIFIERS
        ):
            self.hurry()
        return False

    # What is shown

    @property
    def deciding(self) -> Side | None:
        return self.game.decision.side if self.game.decision else None

    def marked(self) -> tuple[set[Item], set[Item]]:
        return (set(self.tool.ready()), set(self.tool.held)) if self.tool else (set(), set())

    def prompt(self) -> Prompt:
        state = self.playback.state
        if self.tool:
            return self.tool.prompt()
        if state.outcome:
            return Prompt(*verdict_of(state), state.outcome.winner)
        if self._paused:
            return Prompt("Paused", "Look round the table, or play on.")
        side = state.side if state.round else self.deciding
        if side is None or (self._skipping_set_up and not state.round):
            return Prompt("Setting up", "Terrain and warbands are going down.")
        setup = self.game.setup
        bot = "" if side in setup.humans else f", played by the {setup.seats[side]} bot"
        skip = " Any key, or a click on the table, skips ahead." * bool(setup.humans)
        return Prompt(f"{side.title()} is playing", f"{state.forces[side].name}{bot}.{skip}", side)

    def hint(self) -> Hint | None:
        if self.tool and self.tool.hint and self.on_table and not self.ruler:
            return self.tool.hint
        return None if self.tool and self.tool.held else super().hint()
