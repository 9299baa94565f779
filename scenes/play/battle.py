"""The battle: people answer through tools, bots think in a thread, and both are shown as it happens."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from msgspec.structs import replace
from pygame import FRect

from engine.bots.seats import level_of
from engine.core.decisions import Action
from engine.core.events import ActionTaken, AmendmentMade, DiceRolled, PhaseBegan, RollAmended
from engine.core.given_dice import Roll
from engine.core.players import player_name, side_of
from engine.core.referee import Ruling
from engine.core.state import SIDES, Side, State
from engine.core.terms import seat_name
from engine.games.registry import AnyGame, force_names, seats_of
from engine.rules.ledger import NoteShown
from scenes.play.dialogs.dice_entry import DiceEntry
from scenes.play.dialogs.orders import OrdersDialog
from scenes.play.dialogs.referee import NoteDialog
from scenes.play.dialogs.result import ResultDialog
from scenes.play.dialogs.secrets import ConsentDialog
from scenes.play.layout import Needs
from scenes.play.match import Match
from scenes.play.panels.offers import ROW, Offers, OffersPanel
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.stage import Stage
from scenes.play.tool_screen import ToolScreen
from scenes.play.tools.referee import RefereeTool
from scenes.play.tools.tool import Question, Tool
from scenes.ui.app import App, Screen
from scenes.ui.dialog import QuestionDialog
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_MODIFIERS = range(pygame.K_LCTRL, pygame.K_RGUI + 1)
_DICE_ENTRY = 340, 352
_GRACE = 4.0
"""The seconds for which a bot waits before it ends an offer that is worth having."""


class BattleScreen(ToolScreen):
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
        self._hurrying = self._paused = self._result_shown = self._skipping_set_up = self._handed_over = False
        self.to_the_lab: Callable[[], None] | None = None
        self._offers_panel, self._offers, self._grace = OffersPanel(FRect()), Offers(), _GRACE
        self._read = len(game.events) if resumed else 0
        """How many events have been looked through for rules that are not automated."""
        if resumed:
            self.jump_to(len(game.events))
        if notes := [*filter(None, [game.notice]), *([] if game.state.round else game.setup.warnings())]:
            app.tell(Hint(later("Before you play"), tuple(notes)))
        elif not game.state.round:
            app.tell(self.how_to_win())

    # What tools ask for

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

    # Offers

    def needs(self) -> Needs:
        return super().needs()._replace(offers=ROW * self.stage.offer_rows * self.is_played)

    def build(self) -> None:
        super().build()
        self._offers = self._offers_now()
        self._offers_panel = OffersPanel(self.layout.offers)

    def offer_commands(self) -> None:
        super().offer_commands()
        if self.app.screen is not self or not self.layout.offers.height:
            return
        self._offers_panel.rect = self.layout.offers
        self._offers = self._offers_now()
        self._offers_panel.offer(self.app.widgets, self._offers)

    def _offers_now(self) -> Offers:
        return self.stage.offers(self.app, () if self._handed_over else self.game.setup.humans, self.rule)

    @property
    def _gives_grace(self) -> bool:
        return self._offers.at_stake and self.match.asks_bot and not (self._hurrying or self.match.stands_in)

    def _holds_the_bot(self, seconds: float) -> bool:
        """For a moment if an offer is worth having, and for as long as the pointer is on any."""
        if not self._gives_grace:
            return False
        if self._offers_panel.rect.collidepoint(self.app.pointed):
            return True
        self._grace -= seconds
        return self._offers.weighty and self._grace > 0

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        if self.layout.offers.height:
            left = max(0.0, self._grace / _GRACE) * (self._gives_grace and self._offers.weighty)
            self._offers_panel.draw(pen, (self._offers.text, bool(self._offers.passing), left))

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
                self._hand_over,
                enabled=playing,
                tip=later("Undo takes it back."),
            ),
            *([Command(later("To the lab"), self.to_the_lab, tip=lab_tip)] if self.to_the_lab else []),
        ]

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
        self._hurrying = self._skipping_set_up = self._result_shown = self._handed_over = False
        self._hands_to_show = self._unseen_hands()
        self.playback.show_only(None)
        self.playback.start_over()
        self._read = self._recapped_to = len(self.game.events)
        self.log.turn_to(recap=False)
        self.jump_to(len(self.game.events))

    def show_result(self) -> None:
        self._result_shown = True
        self.app.open(self.result_dialog())

    def result_dialog(self) -> ResultDialog:
        return ResultDialog(self.app, self.game, self.stage)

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
        if is_still and not self._holds_the_bot(seconds) and match.take_answer():
            self._last = None
            self._follow_back()
            match.think()
        self.playback.show_only(match.waiting.events if match.waiting else None)
        if self._hurrying or (self._skipping_set_up and self.playback.state.round == 0):
            self.jump_to(len(self.playback.events))
        shown = self.playback.count
        self.play_events(seconds)
        if self.playback.count != shown:
            self._grace = _GRACE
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
