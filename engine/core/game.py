"""The Game: runs a rule set's controllers, checks actions, and rewinds by refolding events."""

from __future__ import annotations

from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Generic, NoReturn, Protocol, Self, TypeVar

from msgspec.structs import replace

from engine.core.copying import own_copy
from engine.core.decisions import Action, Decision, IllegalAction, Refusal, refuse
from engine.core.dice import DiceSource, parse_dice
from engine.core.errors import pick
from engine.core.events import (
    AGAIN,
    ActionTaken,
    AmendmentMade,
    DiceRolled,
    Event,
    GameEnded,
    LotsDrawn,
    MarkerAdded,
    MarkerRemoved,
    PhaseBegan,
    RollAmended,
    ScoreAdjusted,
)
from engine.core.given_dice import (
    DiceWanted,
    GivenDice,
    KeptDice,
    Roll,
    fallen_from,
    place_of_roll,
    rolls_in,
)
from engine.core.players import side_of
from engine.core.referee import (
    CAUSE,
    Amend,
    CallTime,
    OnModel,
    OtherDice,
    Referee,
    RefereeAdd,
    RefereeMark,
    RefereeRoll,
    RefereeScore,
    RefereeUnmark,
    Ruling,
)
from engine.core.setup import Setup
from engine.core.state import SIDES, Amendment, Outcome, Side, State
from engine.core.storable import same_events, storable
from engine.text.language import later, tr

S = TypeVar("S", bound=State)
T = TypeVar("T")

Flow = Generator[Decision, Action, None]
"""A controller: it yields decisions and is sent the checked answers."""


_AS_IT_FELL = Amendment("")


class RuleSet(Protocol[S]):
    @property
    def phases(self) -> Collection[str]: ...

    @property
    def referee(self) -> Referee: ...

    def empty_table(self) -> S:
        """The state before the first event."""

    def play_phase(self, game: Game[S]) -> Flow:
        """Play the phase that the state names, and end by emitting the next `PhaseBegan`."""


class _GameOver(Exception):
    """Unwinds the controllers when a game ends in the middle of a phase."""


class Game(Generic[S]):
    """One game, new or resumed from its events.

    `notice` is set when stored actions no longer play out as they did, and play resumed earlier.
    """

    setup: Setup
    state: S

    def __init__(self, rules: RuleSet[S], dice: DiceSource, events: Sequence[Event] = ()) -> None:
        self.rules = rules
        self.dice = dice
        self.events: list[Event] = []
        self.decision: Decision | None = None
        self.notice: str | None = None
        self._flow: Flow | None = None
        self._undone: list[Action] = []
        self._undone_dice: dict[int, tuple[int, ...]] = {}
        self._resume(list(events))

    @classmethod
    def supposing(cls, rules: RuleSet[S], state: S, dice: DiceSource) -> Self:
        """A game with no past, which starts the state's phase again. It takes the state for its own."""
        game = cls.__new__(cls)
        game.take_up(rules, state, dice)
        return game

    def take_up(self, rules: RuleSet[S], state: S, dice: DiceSource) -> None:
        """In place of `__init__`, for a game with no past."""
        self.rules, self.dice, self.state, self.events, self.notice = rules, dice, state, [], None
        self._undone, self._undone_dice, self._flow = [], {}, self._play()
        self._run(None)

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    def view(self, player: str | None) -> S:
        """A copy of what a player may know, to do anything with. Allies know the same."""
        return own_copy(self.state.view(self._side_of(player)))

    def _side_of(self, player: str | None) -> Side | None:
        return side_of(pick(later("player", "unknown"), str(player), self.state.seats)) if player else None

    def events_seen_by(self, player: str | None, start: int = 0) -> list[Event]:
        side = self._side_of(player)
        return own_copy([seen for event in self.events[start:] if (seen := event.seen_by(side)) is not None])

    def check(self, action: Action) -> Refusal | None:
        """Why the action would be refused, or None if it is legal."""
        stored = storable(action)
        return stored if isinstance(stored, Refusal) else self._check(stored)

    def _check(self, action: Action) -> Refusal | None:
        if self.decision is None:
            return refuse("turn", "The game is over.")
        if isinstance(action, Ruling):
            return self.rules.referee.check(self.state, self.decision, action)
        return self.decision.check(self.state, action)

    def apply(self, action: Action) -> None:
        """Take an action and play on to the next decision. Raises `IllegalAction` if it is refused."""
        if isinstance(stored := storable(action), Refusal):
            raise IllegalAction(stored)
        if refusal := self._check(stored):
            raise IllegalAction(refusal)
        if isinstance(stored, Amend) and stored.roll < self.state.dice_used:
            self._go_back_for(stored)
        else:
            self._take_or_roll_back(stored)
        self._undone.clear()

    @contextmanager
    def rolling(self, dice: DiceSource) -> Iterator[None]:
        """Use other dice for a while. Undo, redo and loading keep what they showed."""
        usual, self.dice = self.dice, dice
        try:
            yield
        finally:
            self.dice = usual

    @property
    def can_undo(self) -> bool:
        return self.state.decisions > 0

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo_would_tell(self, count: int = 1) -> bool:
        """Whether taking back the last `count` actions goes past a roll or a revealed secret."""
        for event in reversed(self.events):
            if count <= 0:
                break
            if event.tells:
                return True
            count -= isinstance(event, ActionTaken)
        return False

    def undo(self, count: int = 1) -> Action | None:
        """Take back the last `count` actions with all that followed, dice included. Returns the earliest."""
        taken = [(index, event) for index, event in enumerate(self.events) if isinstance(event, ActionTaken)]
        if count < 1 or not taken:
            return None
        while count < len(taken) and isinstance(taken[-count - 1][1].action, Amend):
            count += 1  # it stands before the action whose roll it changed
        taken = taken[-count:]
        actions: list[Action] = [event.action for _, event in taken]
        self._undone += reversed(actions)
        self._undone_dice |= rolls_in(self.events)
        self._resume(self.events[: taken[0][0]])
        return actions[0]

    def redo(self) -> Action | None:
        """Take the last undone action again, and return it."""
        if not self._undone or self.check(self._undone[-1]):
            self._undone.clear()
            return None
        with self.rolling(GivenDice(self.dice, self._undone_dice)):
            self._take_or_roll_back(self._undone[-1])
        return self._undone.pop()

    def state_after(self, count: int) -> S:
        """The state after the first `count` events. Runs no rule."""
        state = self.rules.empty_table()
        for event in self.events[:count]:
            event.apply(state)
        return state

    # For controllers

    def emit(self, event: Event) -> None:
        event.apply(self.state)
        self.events.append(event)

    def cast(self, count: int, faces: int, purpose: str, side: Side | None) -> tuple[int, ...]:
        """The next dice. They are used up by the event that records them."""
        return fallen_from(self.dice, Roll(self.state.dice_used, count, faces, purpose, side))

    def _amended(
        self, count: int, faces: int, purpose: str, side: Side | None
    ) -> tuple[tuple[int, ...], Amendment]:
        """As `cast`, with whatever was to be done to this roll."""
        shown, amendment = (
            self.cast(count, faces, purpose, side),
            self.state.amendments.get(self.state.dice_used),
        )
        if not (
            amendment
            and amendment.purpose == purpose
            and all(place < count for place in amendment.again)
            and self.rules.referee.grant_amendment(self, amendment, side)
        ):
            return shown, _AS_IT_FELL
        self.emit(RollAmended(shown, amendment, side))
        if amendment.again:
            anew = self.cast(len(amendment.again), faces, AGAIN, side)
            self.emit(DiceRolled(AGAIN, anew, sum(anew), side))
            changed = dict(zip(amendment.again, anew, strict=True))
            shown = tuple(changed.get(place, die) for place, die in enumerate(shown))
        return shown, amendment

    def roll(
        self,
        purpose: str,
        dice: str,
        side: Side | None = None,
        model: str | None = None,
        *,
        need: int | None = None,
        under: bool = False,
        bonus: int = 0,
    ) -> DiceRolled:
        """Roll through the dice seam and record it."""
        number, faces, own_bonus = parse_dice(dice)
        shown, amendment = self._amended(number, faces, purpose, side)
        total = sum(shown) + own_bonus + bonus + amendment.by
        passed = None if need is None else amendment.passes or (total <= need if under else total >= need)
        event = DiceRolled(purpose, shown, total, side, model, need, under, passed)
        self.emit(event)
        return event

    def roll_each(self, purpose: str, count: int, need: int, side: Side | None = None) -> DiceRolled:
        """A batch of D6s, each of which passes on `need` or more."""
        shown, amendment = self._amended(count, 6, purpose, side)
        need -= amendment.by
        self.emit(
            event := DiceRolled(purpose, shown, sum(die >= need for die in shown), side, need=need, each=True)
        )
        return event

    def amount(self, purpose: str, text: str, side: Side | None = None, times: int = 1) -> int:
        """A plain number, or dice, taken `times` over. The dice fall as one batch."""
        if text.isdecimal():
            return int(text) * times
        number, faces, bonus = parse_dice(text)
        shown, amendment = self._amended(number * times, faces, purpose, side)
        total = max(0, sum(shown) + bonus * times + amendment.by)
        self.emit(DiceRolled(purpose, shown, total, side))
        return total

    def roll_off(self, purpose: str, dice: str, bonus: Mapping[Side, int]) -> Side:
        """Red rolls, then Blue. The higher wins and ties are rolled again."""
        while True:
            red, blue = (self.roll(purpose, dice, side, bonus=bonus[side]).total for side in SIDES)
            if red != blue:
                return "red" if red > blue else "blue"

    def draw(self, lots: Sequence[T], count: int) -> list[T]:
        """Take `count` at random and out of sight. A scripted die of n takes the nth of those left."""
        left, drawn = list(lots), list[T]()
        for index in range(min(count, len(left))):
            drawn.append(left.pop(self.dice.die(self.state.dice_used + index, len(left)) - 1))
        self.emit(LotsDrawn(len(drawn)))
        return drawn

    def end(self, ending: GameEnded) -> NoReturn:
        self.emit(ending)
        raise _GameOver

    # Driving the controllers

    def _play(self, first: Flow | None = None) -> Flow:
        yield from first or ()
        while True:
            yield from self.rules.play_phase(self)

    def _run(self, action: Action | None) -> None:
        assert self._flow is not None
        try:
            self.decision = next(self._flow) if action is None else self._flow.send(action)
        except _GameOver:
            self.decision = None

    def _take(self, action: Action) -> None:
        assert self.decision is not None
        asked = self.decision
        if not isinstance(action, Ruling):
            self.emit(ActionTaken(asked.side, str(asked.kind), action, asked.secret, asked.player))
            self._run(action)
            return
        self.emit(ActionTaken(asked.side, CAUSE, action, False, asked.player))
        if isinstance(action, OnModel):  # what was asked may no longer hold, so the phase starts again
            self._flow = self._play(self.rules.referee.change(self, action))
            self._run(None)
        elif isinstance(action, RefereeAdd):
            self._flow = self._play(self.rules.referee.add(self, action))
            self._run(None)
        elif isinstance(action, CallTime):
            self._flow = self._play(self.rules.referee.call_time(self))
            self._run(None)
        else:
            self._note(asked.side, action)

    def _note(self, side: Side, ruling: Ruling) -> None:
        """The referee's dice, points and markers, which disturb nothing that is going on."""
        if isinstance(ruling, RefereeScore):
            self.emit(ScoreAdjusted(ruling.side, ruling.points))
        elif isinstance(ruling, RefereeMark):
            number = max(self.state.marked, default=0) + 1
            self.emit(MarkerAdded(number, ruling.name.strip(), ruling.x, ruling.y, ruling.across))
        elif isinstance(ruling, RefereeUnmark):
            self.emit(MarkerRemoved(ruling.number))
        elif isinstance(ruling, OtherDice):
            self.emit(LotsDrawn(ruling.skipped))
        elif isinstance(ruling, RefereeRoll):
            shown, need = self.cast(ruling.count, ruling.faces, CAUSE, side), ruling.need
            total = sum(shown) if need is None else sum(die >= need for die in shown)
            self.emit(DiceRolled(CAUSE, shown, total, side, need=need, each=need is not None))
        elif isinstance(ruling, Amend):
            terms = {name: getattr(ruling, name) for name in Amendment.__struct_fields__}
            self.emit(AmendmentMade(ruling.roll, Amendment(**terms)))
        else:
            self.rules.referee.note(self, ruling)

    def _go_back_for(self, amend: Amend) -> None:
        """Take the action that led to the roll once more with the amendment before it, and then those since
        for as long as they are legal. So the events read forward, as if it had been meant all along."""
        whole, used = self.events, self.state.dice_used
        at = place_of_roll(whole, amend.roll)
        taken = [(n, event.action) for n, event in enumerate(whole) if isinstance(event, ActionTaken)]
        start = max(n for n, _ in taken if n < at)
        first, *since = (event for event in whole[at:] if isinstance(event, DiceRolled))
        dice = KeptDice(self.dice, rolls_in(whole[: at + 1]), since)
        try:
            self._resume(whole[:start])
            self._take(replace(amend, purpose=first.purpose, skipped=used - amend.roll))
            with self.rolling(dice):
                for action in (action for n, action in taken if n >= start):
                    if self._check(action):
                        break
                    self._take(action)
        except BaseException as stop:
            if isinstance(stop, DiceWanted):
                stop.events = self.events
            self._resume(whole)
            raise

    def _take_or_roll_back(self, action: Action) -> None:
        """An error or an interrupt leaves the game at the decision before."""
        count = len(self.events)
        try:
            self._take(action)
        except BaseException as stop:
            if isinstance(stop, DiceWanted):
                stop.events = self.events
            self._resume(self.events[:count])
            raise

    def _restart(self, events: list[Event]) -> None:
        self.events = events
        self.state = self.state_after(len(events))
        self.decision = None
        if self.state.outcome is None:
            self._flow = self._play()
            self._run(None)

    def _resume(self, events: list[Event]) -> None:
        """Fold the events up to the last phase boundary, then take the actions since with their dice."""
        with self.rolling(GivenDice(self.dice, rolls_in(events))):
            self._play_again(events)

    def _play_again(self, events: list[Event]) -> None:
        self.notice = None
        boundaries = (
            i for i in reversed(range(len(events))) if isinstance(events[i], PhaseBegan | GameEnded)
        )
        boundary = next(boundaries, -1) + 1
        self._restart(events[:boundary])
        for event in events[boundary:]:
            if isinstance(event, ActionTaken):
                if refusal := self.check(event.action):
                    self._restart(events[:boundary])
                    self._undone.clear()
                    self.notice = tr(
                        "Play resumes at the start of the phase, as an action is no longer legal. {refusal}",
                        refusal=refusal,
                    )
                    return
                self._take(event.action)
        ours, theirs = ([event for event in each if not event.INCIDENTAL] for each in (self.events, events))
        if not same_events(ours[: len(theirs)], theirs):
            self.notice = tr("The last phase was played again from its start, and came out differently.")
