"""The battle: people answer through tools, bots think in a thread, and both are shown as it happens."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame
from pygame import FRect

from engine.bots.seats import level_of
from engine.core.events import DiceRolled
from engine.core.given_dice import Roll
from engine.core.players import player_name
from engine.core.terms import seat_name
from engine.games.registry import AnyGame, force_names, seats_of
from engine.rules.ledger import NoteShown
from scenes.play.dialogs.dice_entry import DiceEntry
from scenes.play.dialogs.referee import NoteDialog
from scenes.play.dialogs.result import ResultDialog
from scenes.play.layout import Needs
from scenes.play.match_screen import MatchScreen
from scenes.play.offering import Offering
from scenes.play.panels.offers import ROW, Offers
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.stage import Stage
from scenes.play.tools.referee import RefereeTool
from scenes.play.tools.tool import Question, Tool
from scenes.ui.app import App
from scenes.ui.dialog import QuestionDialog
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_MODIFIERS = range(pygame.K_LCTRL, pygame.K_RGUI + 1)
_DICE_ENTRY = 340, 352


class BattleScreen(MatchScreen):
    def __init__(
        self,
        app: App,
        stage: type[Stage[Any]],
        game: AnyGame,
        keep_in: Path | None = None,
        resumed: Path | None = None,
    ) -> None:
        self._offering, self._paused, self._result_shown = Offering(), False, False
        super().__init__(app, stage, game, keep_in, resumed)
        self.to_the_lab: Callable[[], None] | None = None
        self.way_back: Command | None = None
        if resumed:
            self.jump_to(len(game.events))
        if notes := [*filter(None, [game.notice]), *([] if game.state.round else game.setup.warnings())]:
            app.tell(Hint(later("Before you play"), tuple(notes)))
        elif not game.state.round:
            app.tell(self.how_to_win())

    # Offers

    def needs(self) -> Needs:
        return super().needs()._replace(offers=ROW * self.stage.offer_rows * self.is_played)

    def build(self) -> None:
        super().build()
        self._offering.build(self.layout.offers, self._offers_now())

    def offer_commands(self) -> None:
        super().offer_commands()
        if self.app.screen is self and self.layout.offers.height:
            self._offering.offer(self.app.widgets, self.layout.offers, self._offers_now())

    def _offers_now(self) -> Offers:
        return self.stage.offers(self.app, () if self._handed_over else self.game.setup.humans, self.rule)

    @property
    def _bot_is_next(self) -> bool:
        return self.match.asks_bot and not (self._hurrying or self.match.stands_in)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if self.layout.offers.height:
            self._offering.draw(pen, self._bot_is_next)

    # Buttons

    def bar_commands(self) -> list[Command]:
        return [
            Command(
                later("Undo"),
                self.undo,
                "ctrl+z",
                enabled=self.match.can_undo,
                tip=later("The same action rolls the same dice."),
            ),
            Command(tr("Redo"), self.redo, "ctrl+y", enabled=self.game.can_redo),
        ]

    def commands(self) -> list[Command]:
        if self.tool:
            skip = Command(
                tr("Skip set-up"),
                self.skip_set_up,
                "k",
                tip=tr("The bot does the rest of set-up for both sides."),
            )
            return [*self.tool.commands(), *([] if self.game.state.round or self._refereeing else [skip])]
        if self._result_shown:
            return [Command(tr("Score sheet"), self.show_result, "space", primary=True)]
        if not self.game.setup.humans:
            return [
                Command(tr("Skip to the end"), self.hurry, "end"),
                Command(
                    tr("Play on") if self._paused else tr("Pause"), self._toggle_pause, "space", primary=True
                ),
            ]
        return []  # a button here would turn into "End moves" under a second click

    def menu_commands(self) -> list[Command]:
        tip = later("Play by hand what is not automated: change models, roll dice, adjust the score.")
        playing = bool(self.game.decision and self.game.setup.humans)
        lab_tip = later("Bots play this game many times over.")
        orders = Command(later("Standing orders…"), self.app.closing(self._open_orders), enabled=playing)
        return [
            *[orders] * bool(self.stage.matters),
            Command(
                later("Referee mode"),
                self.app.closing(self.toggle_referee),
                "f3",
                enabled=bool(self.tool),
                tip=tip,
            ),
            Command(
                later("Let the bot finish"),
                self._ask_to_hand_over if len(self.game.setup.humans) > 1 else self._hand_over,
                enabled=playing,
                tip=later("Undo takes it back."),
            ),
            *([Command(later("To the lab"), self.to_the_lab, tip=lab_tip)] if self.to_the_lab else []),
            *filter(None, [self.way_back]),
        ]

    def _ask_to_hand_over(self) -> None:
        text = tr("The bot plays for everybody to the end of the game. Undo takes it back.")
        answer = Command(tr("Let the bot finish"), self._hand_over, primary=True)
        self.app.open(QuestionDialog(self.app, tr("Hand over every seat?"), text, [answer]))

    def _hand_over(self) -> None:
        self.app.close()
        self._put_tool_away()
        self._hands_to_show, self._handed_over = [], True
        self.match.stand_in(self.game.setup.humans, lambda: True)
        self.hurry()

    def _toggle_pause(self) -> None:
        self._paused, self._hurrying = not self._paused, False

    def hurry(self) -> None:
        """No animations until a person is asked again."""
        self._hurrying, self._paused = True, False

    def _start_over(self) -> None:
        self._result_shown = False
        super()._start_over()

    def show_result(self) -> None:
        self._result_shown = True
        self.app.open(self.result_dialog())

    def result_dialog(self) -> ResultDialog:
        return ResultDialog(self.app, self.game, self.stage, self.way_back)

    # Time

    @property
    def busy(self) -> bool:
        if self.adviser and not self.adviser.told:
            return True
        return super().busy or (self.tool.ticking if self.tool else not (self._paused or self._result_shown))

    def update(self, seconds: float) -> None:
        if not (self._paused or self.recalling):
            self._play_on(seconds)
        super().update(seconds)

    def _play_on(self, seconds: float) -> None:
        match, game = self.match, self.game
        match.routine = self.stage.routine if self.app.settings.routine == "automatic" else frozenset()
        left_to_bots = (
            self._handed_over or not self._people or (self._skipping_set_up and not game.state.round)
        )
        match.real_dice = self.app.settings.dice == "real" and not left_to_bots
        if match.waiting and not match.real_dice:
            match.give_dice(None)
        if self.tool and not match.asks_person:
            self._put_tool_away()
        match.think()
        is_still = self.playback.caught_up and self.wait <= 0
        is_held = is_still and self._offering.holds_the_bot(self._bot_is_next, self.app.pointed, seconds)
        if is_still and not is_held and match.take_answer():
            self._last = None
            self._follow_back()
            match.think()
        self.playback.show_only(match.waiting.events if match.waiting else None)
        if self._hurrying or (self._skipping_set_up and self.playback.state.round == 0):
            self.jump_to(len(self.playback.events))
        shown = self.playback.count
        self.play_events(seconds)
        if self.playback.count != shown:
            self._offering.wait_anew()
        if self._show_a_note():
            return
        if self.tool or not self.playback.caught_up or self.wait > 0:
            return
        if match.waiting:
            self._ask_for_dice(match.waiting.roll)
        elif game.decision and game.state.round and self._hands_to_show:
            side = self._hands_to_show.pop(0)
            if self.stage.has_secret(game.state.view(side), side):
                self.show_hand(side)
        elif game.decision and match.asks_person:
            self._hurrying = False
            last = self._last[1] if self._last and self._last[0] == self._step() else None
            question = Question(game.setup, game.state.view(game.decision.side), game.decision, last)
            self._take_up(self._tool_for(question))
        elif game.outcome and not self._result_shown and not self.animator.tweens:
            self.show_result()

    def _show_a_note(self) -> bool:
        """A rule that is not automated stops play for the people who must play it, even if they hurry."""
        while self._read < self.playback.count:
            note, self._read = self.playback.events[self._read], self._read + 1
            if not isinstance(note, NoteShown) or note.kept:
                continue
            if self._people and not self._handed_over:
                self.app.open(NoteDialog(self.app, note, self._referee_next))
                return True
            self.app.tell(Hint(later("Not automated"), (note.line(self.playback.state).text,)))
        return False

    def _referee_next(self) -> None:
        if not self._refereeing:
            self.toggle_referee()

    def _ask_for_dice(self, roll: Roll) -> None:
        def box() -> FRect:
            table = self.layout.table
            return FRect((0, 0), _DICE_ENTRY).move_to(right=self.app.bounds.right, top=table.top)

        def name() -> str:
            return self.playback.kind.roll_words(DiceRolled(roll.purpose, (), 0)).name

        self._hurrying = False
        leave = self.bar_commands()[0], Command(later("Menu"), self.open_menu, "f10")
        self.app.open(DiceEntry(self.app, box, roll, name, self.match.give_dice, leave))

    @property
    def tumbles(self) -> bool:
        return super().tumbles and not self.match.real_dice

    def _tool_for(self, question: Question[Any, Any]) -> Tool[Any, Any]:
        if self._refereeing:
            return RefereeTool(
                self, question, self.game.rules.referee, self.stage.model_of, self.toggle_referee
            )
        return self.stage.tools[question.decision.kind](self, question)

    def press(self, item: Item | None) -> bool:
        if self.tool is None and self.game.setup.humans:
            asked = self.match.asks_person
            self.hurry()
            if asked:  # only an animation was in the way, so the press still counts
                phase = self.playback.state.phase
                self._play_on(0)
                if item is not None and self.playback.state.phase != phase:
                    return True  # the list that was clicked may be another by now
        return super().press(item)

    def intercept(self, event: pygame.Event) -> bool:
        """Any key skips an animation, and does nothing else unless it is a shortcut."""
        if super().intercept(event):
            return True
        if event.key == pygame.K_F3 and self.tool:
            self.toggle_referee()
            return True
        if (
            self.tool is None
            and self.game.setup.humans
            and not self._result_shown
            and event.key not in _MODIFIERS
        ):
            self.hurry()
        return False

    # What is shown

    def prompt(self) -> Prompt:
        state = self.playback.state
        if self.tool:
            return self.tool.prompt()
        if state.outcome:
            return Prompt(*self.playback.kind.verdict_of(state), state.outcome.winner)
        if self._paused:
            return Prompt(tr("Paused"), tr("Look round the table, or play on."))
        side = state.side if state.round else self.deciding
        if side is None or (self._skipping_set_up and not state.round):
            return Prompt(tr("Setting up"), tr("The table is being laid."))
        setup, decision = self.game.setup, self.game.decision
        player = decision.seat if decision and decision.side == side else side
        force = force_names(setup)[player]
        seat = seats_of(setup)[player]
        text = (
            f"{force}."
            if player in setup.humans
            else tr("{force}, played by the {seat} bot.", force=force, seat=level_of(seat) or seat_name(seat))
        )
        text += (" " + tr("Any key, or a click on the table, skips ahead.")) * bool(setup.humans)
        return Prompt(tr("{player} is playing", player=player_name(player)), text, side)
