"""A game in the window: who is asked, bots that think in a thread, undo by gesture, and the autosave."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from pathlib import Path
from threading import Thread
from typing import NamedTuple, TypeVar

from engine.bots.seats import question_for
from engine.core.decisions import Action, IllegalAction
from engine.core.errors import BadInput
from engine.core.events import ActionTaken, Event
from engine.core.given_dice import DiceWanted, GivenDice, Roll
from engine.core.players import side_of
from engine.core.referee import Amend, Ruling
from engine.core.state import Side, opponent
from engine.games.autosave import Autosave
from engine.games.bots import BOTS, stand_in
from engine.games.registry import AnyGame, seats_of
from engine.games.saves import save
from scenes.play.standing_orders import Order
from scenes.ui.words import tr

T = TypeVar("T")


def aside(work: Callable[[], T]) -> Future[T]:
    """Do it in a thread of its own, which does not hold up the window's closing."""
    answer = Future[T]()

    def run() -> None:
        try:
            answer.set_result(work())
        except Exception as fault:
            answer.set_exception(fault)

    Thread(target=run, daemon=True).start()
    return answer


class Waiting(NamedTuple):
    """An action that is held up for the room's dice. `events` lead to the roll, and `rest` come after it."""

    roll: Roll
    events: list[Event]
    action: Action
    joined: bool
    rest: tuple[Action, ...]
    given: dict[int, tuple[int, ...]]


class Match:
    """`keep_in` is a file that is written after every action, as the autosave is."""

    def __init__(
        self,
        game: AnyGame,
        complain: Callable[[BadInput], None],
        keep_in: Path | None = None,
        resumed: Path | None = None,
    ) -> None:
        self.game, self._complain, self._keep_in = game, complain, keep_in
        self.autosave: Autosave | None = Autosave(resumed)
        self._thinking: Future[Action] | None = None
        self._stand_in: tuple[tuple[str, ...], Callable[[], bool], int] | None = None
        self._joined: set[int] = set()
        """The numbers of people's actions that are undone together with the one before."""
        self._unsaved = False
        self.routine = frozenset[str]()
        """The kinds of decision that the bot answers for people."""
        self.orders: dict[tuple[str, str], Order] = {}
        """People's standing orders, by the player and the kind of decision."""
        self.real_dice = False
        self.waiting: Waiting | None = None
        self.went_back = False
        """An amended roll has changed the past. Whoever shows the game sets it back."""

    def _is_asked(self, player: str, kind: str) -> bool:
        return (
            player in self.game.setup.humans
            and kind not in self.routine
            and (player, kind) not in self.orders
        )

    def give_order(self, player: str, kind: str, order: Order | None) -> None:
        """With None, the player is asked again."""
        self.orders.pop((player, kind), None)
        self.orders |= {(player, kind): order} if order else {}
        if (decision := self.game.decision) and (decision.seat, decision.kind) == (player, kind):
            self._thinking = None

    @property
    def asks_person(self) -> bool:
        decision = None if self.waiting else self.game.decision
        if decision is None or not self._is_asked(decision.seat, decision.kind):
            return False
        return not self.stands_in

    @property
    def stands_in(self) -> bool:
        """Whether a person has left the open decision to the bot."""
        decision = self.game.decision
        return bool(decision and self._stand_in and decision.seat in self._stand_in[0])

    @property
    def asks_bot(self) -> bool:
        return self.game.decision is not None and not (self.asks_person or self.waiting)

    def act(self, *actions: Action) -> None:
        """Take the actions of one gesture, skipping any that an earlier one's dice have made illegal."""
        self._take_each(actions, joined=False)

    def _take_each(self, actions: tuple[Action, ...], joined: bool) -> None:
        for index, action in enumerate(actions):
            if self.asks_person and not self.game.check(action):
                self._take(action, joined or index > 0, actions[index + 1 :])
        self.keep()

    def rule(self, ruling: Ruling) -> None:
        """Take a person's ruling, whoever is being asked."""
        if not (self.waiting or self.game.check(ruling)):
            self._take(ruling, joined=False)
            self.keep()

    def give_dice(self, dice: tuple[int, ...] | None) -> None:
        """Go on with what the room has rolled, or else with the engine's own dice."""
        assert self.waiting is not None
        (roll, _, action, joined, rest, given), self.waiting = self.waiting, None
        own = (self.game.dice.die(roll.first + index, roll.faces) for index in range(roll.number))
        self._take(action, joined, rest, given | {roll.first: dice or tuple(own)})
        self._take_each(rest, joined=True)

    def amend(self, action: Action) -> None:
        self.game.undo()
        self.act(action)

    def stand_in(self, players: Iterable[str], while_: Callable[[], bool], *, undoable: bool = True) -> None:
        """Let a bot decide for these players for as long as the test holds."""
        players = (*(self._stand_in[0] if self._stand_in else ()), *players)
        self._stand_in = players, while_, self.game.state.decisions if undoable else -1

    def think(self) -> None:
        """Set a bot thinking, in a thread of its own, if one is asked and has not begun."""
        if self._thinking or not self.asks_bot:
            return
        question = question_for(self.game)
        bot = BOTS.get(seats_of(self.game.setup)[question[1].seat], stand_in)
        order = self.orders.get((question[1].seat, question[1].kind))
        self._thinking = aside(lambda: (order and order.answer) or bot(*question))

    def take_answer(self) -> bool:
        """Play the bot's action if it is ready. Never waits."""
        if not (self._thinking and self._thinking.done() and self.game.decision):
            return False
        answer, self._thinking = self._thinking, None
        fault = answer.exception()
        if not fault and (refusal := self.game.check(answer.result())):
            fault = IllegalAction(refusal)
        if fault:
            self._complain(
                BadInput(tr("The bot went wrong ({fault}), so a plain choice was made for it.", fault=fault))
            )
        joined = bool(self._stand_in and self.game.state.decisions > self._stand_in[2])
        self._take(self.game.decision.choices[-1] if fault else answer.result(), joined)
        self.keep()
        return True

    def _take(
        self,
        action: Action,
        joined: bool,
        rest: tuple[Action, ...] = (),
        given: dict[int, tuple[int, ...]] | None = None,
    ) -> None:
        number = self.game.state.decisions
        self._joined = {earlier for earlier in self._joined if earlier < number} | (
            {number} if joined else set()
        )
        goes_back = isinstance(action, Amend) and action.roll < self.game.state.dice_used
        if goes_back and given is None:
            self.went_back, self._thinking = True, None
        try:
            with self.game.rolling(GivenDice(self.game.dice, given or {}, ask=self.real_dice)):
                self.game.apply(action)
        except DiceWanted as wanted:
            self.waiting = Waiting(wanted.roll, wanted.events, action, joined, rest, given or {})
            return
        if goes_back:
            self._make_room_for_amendment(number)
        if self._stand_in and not self._stand_in[1]():
            self._stand_in = None

    def _make_room_for_amendment(self, asked_at: int) -> None:
        """It has gone in before the action whose roll it changes, and the two are one gesture."""
        actions = [event.action for event in self.game.events if isinstance(event, ActionTaken)]
        place = max(number for number, action in enumerate(actions) if isinstance(action, Amend))
        later = {number + 1 for number in self._joined if place <= number < asked_at}
        self._joined = {number for number in self._joined if number <= place} | {place + 1} | later

    def _last_gesture(self) -> int | None:
        """The number of the action with which a person's last gesture began."""
        taken = (event for event in reversed(self.game.events) if isinstance(event, ActionTaken))
        numbered, people = (
            zip(reversed(range(self.game.state.decisions)), taken, strict=True),
            self.game.setup.humans,
        )
        own = (number for number, event in numbered if self._is_asked(event.seat, event.decision))
        return next((number for number in own if number not in self._joined), None) if people else None

    @property
    def _waits_for_a_gesture(self) -> bool:
        """Whether the action that waits for dice begins a person's gesture, and so is undone first."""
        decision = self.game.decision
        own = decision and self._is_asked(decision.seat, decision.kind)
        return bool(self.waiting and own and not self.waiting.joined)

    @property
    def can_undo(self) -> bool:
        return self._waits_for_a_gesture or self._last_gesture() is not None

    @property
    def undo_needs_consent(self) -> Side | None:
        """The other person, if the undo would take back a roll or a revealed secret."""
        game, number = self.game, self._last_gesture()
        if len(set(map(side_of, game.setup.humans))) < 2:
            return None
        if self._waits_for_a_gesture and game.decision:
            return opponent(game.decision.side)
        if number is None or not (self.waiting or game.undo_would_tell(game.state.decisions - number)):
            return None
        return opponent([event for event in game.events if isinstance(event, ActionTaken)][number].side)

    def stop_thinking(self) -> None:
        self._thinking = self._stand_in = self.waiting = None

    def undo(self) -> None:
        """Take back a person's last gesture, and whatever bots have done since."""
        if self._waits_for_a_gesture:
            self.waiting = self._stand_in = None
        elif (number := self._last_gesture()) is not None:
            self.stop_thinking()
            self.game.undo(self.game.state.decisions - number)
            self.keep()

    def redo(self) -> None:
        game = self.game
        self._thinking = self.waiting = None
        while game.redo() and not (self.asks_person and game.state.decisions not in self._joined):
            pass
        self.keep()

    def keep(self) -> None:
        try:
            if self.autosave:
                self.autosave.write(self.game)
            if self._keep_in:
                save(self.game, self._keep_in)
        except BadInput as fault:
            if not self._unsaved:  # said once, not after every action
                self._complain(BadInput(tr("The game goes on, but is not being saved. {fault}", fault=fault)))
            self._unsaved = True
        else:
            self._unsaved = False
