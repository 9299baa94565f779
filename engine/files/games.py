"""The two games side by side, for the code that serves both: saves, the command line and the window."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from types import ModuleType
from typing import Any, NamedTuple

from engine.core.dice import DiceSource
from engine.core.events import DiceRolled, Event
from engine.core.game import RuleSet
from engine.core.language import later, named, tr
from engine.core.referee import referee_line
from engine.core.rulebook import Chapter
from engine.core.state import Side
from engine.core.terms import CAUSES, term
from engine.core.words import Entry, Line, RollWords, add_line
from engine.operations import actions as operations_actions
from engine.operations import events as operations_events
from engine.operations import setup as operations_setup
from engine.operations.editions.seventh import events as seventh_events
from engine.operations.game import OperationsGame, OperationsRules
from engine.operations.rules import Operation
from engine.operations.wording import log as operations_log
from engine.operations.wording import rulebook as operations_rulebook
from engine.operations.wording import sheet as operations_sheet
from engine.operations.wording import terms as operations_terms
from engine.skirmish import actions, events, setup
from engine.skirmish.scenario import events as scenario_events
from engine.skirmish.turn import SkirmishGame, SkirmishRules
from engine.skirmish.wording import endings, log, rulebook, sheet

AnyGame = SkirmishGame | OperationsGame
AnySetup = setup.Setup | operations_setup.Setup


class Kind(NamedTuple):
    """`name` stands in saves. `modules` define its actions and events. `unit` is what its score is in."""

    name: str
    setup: type[Any]
    rules: Callable[[Any], RuleSet[Any]]
    game: Callable[[Any, Sequence[Event], DiceSource | None], AnyGame]
    modules: tuple[ModuleType, ...]
    line_for: Callable[[Any, Event], Line | None]
    roll_words: Callable[[DiceRolled], RollWords]
    verdict_of: Callable[[Any], tuple[str, str]]
    sheet: Callable[[Any, Side], dict[str, list[Entry]]]
    rulebook: Callable[[Any, Any], list[Chapter]]
    round: str
    unit: str


def _refereed(line_for: Callable[[Any, Event], Line | None]) -> Callable[[Any, Event], Line | None]:
    return lambda state, event: referee_line(state, event) or line_for(state, event)


SKIRMISH = Kind(
    "skirmish", setup.Setup, SkirmishRules, SkirmishGame, (actions, events, scenario_events),
    _refereed(log.line_for), log.roll_words, endings.verdict_of, sheet.sheet,
    rulebook.rulebook, later("round"), later("MP"),
)  # fmt: skip
OPERATIONS = Kind(
    "operations", operations_setup.Setup, OperationsRules, OperationsGame,
    (operations_actions, operations_events, seventh_events),
    _refereed(operations_log.line_for),
    operations_log.roll_words, operations_terms.verdict_of, operations_sheet.sheet,
    operations_rulebook.rulebook, later("turn", "operations"), later("points"),
)  # fmt: skip
KINDS = {kind.name: kind for kind in (SKIRMISH, OPERATIONS)}


def kind_of(scenario: object) -> Kind:
    return OPERATIONS if isinstance(scenario, Operation) else SKIRMISH


def game_of(chosen: AnySetup, played: Sequence[Event] = (), dice: DiceSource | None = None) -> AnyGame:
    return kind_of(chosen.scenario).game(chosen, played, dice)


def seats_of(chosen: AnySetup) -> dict[str, str]:
    return {str(player): seat for player, seat in chosen.seats.items()}


def force_names(chosen: AnySetup) -> dict[str, str]:
    return {str(player): named("force", force.name) for player, force in chosen.forces.items()}


def narrate(chosen: AnySetup, played: Iterable[Event]) -> Iterator[Line]:
    """The log of a whole game."""
    kind = kind_of(chosen.scenario)
    state, lines = kind.rules(chosen).empty_table(), list[Line]()
    for event in played:
        if line := kind.line_for(state, event):
            add_line(lines, line)
        event.apply(state)
    return iter(lines)


def story_of(game: AnyGame, entry: Entry) -> list[tuple[int, int, Line]]:
    """The events behind a line of the score sheet: each one's number, its round, and its words."""
    state, story = game.rules.empty_table(), []
    for number, event in enumerate(game.events):
        if number in entry.events and (line := kind_of(game.setup.scenario).line_for(state, event)):
            if isinstance(event, events.ModelRemoved) and event.by:
                how = term(CAUSES, event.cause)
                line = line._replace(
                    text=tr("{line} By {by} ({cause}).", line=line.text, by=state.models[event.by], cause=how)
                )
            story.append((number, state.round, line))
        event.apply(state)
    return story


def summary(game: AnyGame) -> dict[str, Any]:
    """The result as `play --json` prints it. An unfinished game has no reason and no score."""
    outcome = game.outcome
    return {
        "scenario": game.setup.scenario.id,
        "seed": game.setup.seed,
        "rounds": game.state.round,
        "decisions": game.state.decisions,
        "winner": outcome.winner if outcome else None,
        "reason": outcome.reason if outcome else None,
        "score": outcome.score if outcome else None,
    }
