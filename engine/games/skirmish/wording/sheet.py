"""The score sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from engine.core.events import Event, GameEnded
from engine.core.lines import Entry
from engine.core.referee_lines import referee_entries
from engine.core.state import Side, opponent
from engine.core.terms import model_name, rule_name, term
from engine.games.skirmish.events import (
    ExperienceAwarded,
    ModelRemoved,
    RandomEventCame,
    SideRouted,
    SpoilsEarned,
)
from engine.games.skirmish.game import SkirmishGame
from engine.games.skirmish.names import ROLE_NAMES
from engine.games.skirmish.old_names import BrokeThrough
from engine.games.skirmish.scenario.parts import Award
from engine.games.skirmish.scoring import group_of, victims
from engine.games.skirmish.state import Model
from engine.games.skirmish.table_events import TaskCompleted, TokenDeposited, TokenGained
from engine.games.skirmish.treasure import counted_tokens
from engine.games.skirmish.wording.cards import card_name
from engine.games.skirmish.wording.scenario_log import spoils_text
from engine.games.skirmish.wording.terms import AWARD_CAUSES, SCORE_LINES
from engine.rules.ledger import LineScored, ModelTagged, NoteShown, RulePlayed
from engine.rules.who import Who
from engine.rules.word import Word
from engine.text.language import named, tr, trn
from engine.text.words import listed

E = TypeVar("E", bound=Event)


def _where(
    game: SkirmishGame, kind: type[E], test: Callable[[E], object] = lambda _: True
) -> tuple[int, ...]:
    return tuple(n for n, event in enumerate(game.events) if isinstance(event, kind) and test(event))


def _falls(game: SkirmishGame, models: Iterable[str]) -> tuple[int, ...]:
    wanted = set(models)
    return _where(game, ModelRemoved, lambda event: event.model in wanted)


def _token_story(game: SkirmishGame, token: str) -> tuple[int, ...]:
    """How a token came to its last bearer, and its deposit."""
    gained = _where(game, TokenGained, lambda event: event.token == token)
    return gained[-1:] + _where(game, TokenDeposited, lambda event: event.token == token)


def _ending(game: SkirmishGame) -> tuple[int, ...]:
    """The end of the game, after the deeds that decided it."""
    outcome = game.outcome
    assert outcome is not None
    ending = next((each for each in game.state.scenario.book.endings if each.key == outcome.reason), None)
    needs = {
        need for word in (ending.walk() if ending else ()) if isinstance(word, Word) for need in word.needs()
    }
    carried = ending and any(isinstance(word, Who) and word.carrying for word in ending.walk())
    deeds: type[Event] = TokenDeposited if "deposits" in needs else TokenGained if carried else SideRouted
    return _where(game, deeds) + _where(game, GameEnded)


def _named(model: Model) -> str:
    return (
        f"{model.spoken()} ({term(ROLE_NAMES, model.fighter.role)})" if model.fighter.role else model.spoken()
    )


def small_points(game: SkirmishGame, side: Side) -> list[Entry]:
    """The lines that this scenario scores, as the finished game recorded them."""
    state = game.state
    assert state.outcome is not None
    fallen, tokens = victims(state, side), counted_tokens(state, side)
    bearers = [model for model in fallen if model.fighter.is_bearer]
    deposited = sum(token.deposited for token in tokens)
    carried = len(tokens) - deposited
    held = [tr("{deposited} deposited", deposited=deposited)] * bool(deposited) + [
        tr("{carried} carried", carried=carried)
    ] * bool(carried)
    tasks = [card_name(state, task.card) for task in state.tasks if side in task.done_by]
    share, enemies = state.scenario.score.casualty_share, len(state.warband(opponent(side)))
    story = tuple(sorted(n for token in tokens for n in _token_story(game, token.id)))
    lines = {
        "objective": (tr("achieved") if state.outcome.winner == side else tr("not achieved"), _ending(game)),
        "tokens": (", ".join(held), story),
        "tasks": (", ".join(tasks), _where(game, TaskCompleted, lambda event: event.side == side)),
        "casualties": (
            tr(
                "{count} of {enemies} put out; each full {share:.0%} counts",
                count=len(fallen),
                enemies=enemies,
                share=share,
            ),
            _falls(game, (m.id for m in fallen)),
        ),
        "heroes": (", ".join(map(_named, bearers)), _falls(game, (model.id for model in bearers))),
    }
    entries = []
    for key, (why, events) in lines.items():
        if most := getattr(state.scenario.score, key).most:
            points = state.outcome.score[side].get(key, 0) - state.ledger.points.get((key, side), 0)
            capped = (" " + tr("(the cap is reached)")) * (points == most and key != "objective")
            entries.append(Entry(tr(SCORE_LINES[key]), (why or tr("none")) + capped, points, events))
    for line in state.scenario.book.score_lines:
        scored = _where(game, LineScored, partial(_is_on_line, side, line))
        why = trn("scored {n} time", "scored {n} times", len(scored)) if scored else tr("none")
        entries.append(Entry(rule_name(line), why, state.ledger.points.get((line, side), 0), scored))
    return entries + referee_entries(game, side)


def _is_on_line(side: Side, line: str, event: LineScored) -> bool:
    return (event.side, event.name) == (side, line)


def _behind(game: SkirmishGame, award: Award) -> tuple[int, ...]:
    """The events that earned an award."""
    side = game.state.models[award.model].side
    if award.cause == "enemy_out":
        return _falls(game, [award.subject])
    if award.cause == "winning_leader":
        return _ending(game)
    if award.cause == "task":
        return _where(game, TaskCompleted, lambda event: (event.side, event.card) == (side, award.subject))
    if award.subject in game.state.tokens:
        return _token_story(game, award.subject)
    group = {model.id for model in group_of(game.state, game.state.models[award.model])}
    played = _where(game, RulePlayed, lambda event: event.model in group and event.rule == award.cause)
    through = _where(game, BrokeThrough, lambda event: event.model in group)
    return played or through + _where(game, ModelTagged, lambda event: event.model in group)


def experience_earned(game: SkirmishGame, side: Side) -> list[Entry]:
    """One line for each hero and each group of henchmen."""
    state, entries = game.state, []
    for model in state.warband(side):
        earned, events = Counter[str](), set(_where(game, ExperienceAwarded, partial(_is_for, model)))
        for award in state.awards:
            if award.model == model.id:
                earned[award.cause] += award.points
                events.update(_behind(game, award))
        if earned:
            group = len(group_of(state, model))
            name = model.spoken() if group == 1 else f"{model_name(model.fighter.type)} × {group}"
            why = ", ".join(f"{term(AWARD_CAUSES, cause)} +{n}" for cause, n in earned.items())
            entries.append(Entry(name, why, earned.total(), tuple(sorted(events))))
    return entries


def _is_for(model: Model, event: ExperienceAwarded) -> bool:
    return event.model == model.id


def afterwards(game: SkirmishGame, side: Side) -> list[Entry]:
    """What the battle leaves for the campaign, besides experience."""
    entries = []
    for number, event in enumerate(game.events):
        if isinstance(event, SpoilsEarned) and event.side == side:
            name = {"loot": tr("Loot"), "exploration": tr("Exploration"), "crowns": tr("Crowns")}[event.kind]
            earned = spoils_text(event.kind, event.amount, event.dice)
            why = (
                tr("{earned}, for a random event", earned=earned)
                if isinstance(game.events[number - 1], RandomEventCame)
                else earned
            )
            entries.append(Entry(name, why, None, (number,)))
        elif isinstance(event, NoteShown) and event.kept and event.side == side:
            entries.append(Entry(tr("Not automated"), named("rule", event.text), None, (number,)))
    cause = game.state.scenario.closing_rule
    if taken := [model for model in game.state.warband(side) if model.removed_cause == cause]:
        why = tr("no serious-injury roll for {taken}", taken=listed(taken))
        entries.append(Entry(rule_name(cause), why, None, _falls(game, (model.id for model in taken))))
    return entries


def sheet(game: SkirmishGame, side: Side) -> dict[str, list[Entry]]:
    parts = {
        tr("Small points (MP)"): small_points,
        tr("Experience"): experience_earned,
        tr("Afterwards"): afterwards,
    }
    return {name: entries(game, side) for name, entries in parts.items()}
