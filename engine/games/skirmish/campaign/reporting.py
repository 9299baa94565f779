"""The form that a battle which was played here comes to."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.core.state import SIDES, Side, opponent
from engine.games.skirmish.campaign.form_scoring import is_searched_for, questions_of, rewards_of, score_form
from engine.games.skirmish.campaign.result_form import Account, Fate, Report
from engine.games.skirmish.campaign.results import Share, is_burnt, result_of
from engine.games.skirmish.forces import Force
from engine.games.skirmish.game import SkirmishGame
from engine.games.skirmish.state import Model
from engine.rules.forms import answers_in
from engine.rules.ledger import NoteShown

_MOST_EXPERIENCE = 10


def report_of(game: SkirmishGame) -> Report:
    """The form that says what happened in a battle that has ended."""
    state, did = game.state, answers_in(game.state.scenario.book, game.events)
    assert state.outcome is not None
    tags = {key for key, question in questions_of(state).items() if not question.effects}

    def fate(model: Model) -> Fate:
        by = state.models[model.removed_by] if model.removed_by else None
        told = Fate(
            model.name,
            carried=len(model.tokens),
            deposited=sum(t.deposited and t.bearer == model.id for t in state.tokens.values()),
            did=did.get(model.id, {}) | dict.fromkeys(sorted(model.tags & tags), 1),
            burnt=model.status == "out" and is_burnt(model),
            unhurt=model.status == "out" and "unhurt" in model.conditions,
            deserted="deserted" in model.conditions,
            burst=model.burst,
        )
        if by and by.side == opponent(model.side):
            return replace(told, out="enemy", by=None if by.extra else by.name)
        if model.status == "out":
            return replace(
                told, out="boundary" if model.removed_cause == state.scenario.closing_rule else "other"
            )
        return told

    red, blue = (
        Account(
            tuple(told for model in state.warband(side) if (told := fate(model)) != Fate(model.name)),
            tasks=tuple(task.card for task in state.tasks if side in task.done_by),
            found_treasure=state.deeds.finder == side and is_searched_for(state.scenario),
            did=did.get(side, {}) | _rewards(game, side),
        )
        for side in SIDES
    )
    winner = state.outcome.winner
    report = Report("red" if winner == "red" else "blue" if winner else "nobody", red, blue)
    if state.charts.core == "classic":
        return report
    with suppress(BadInput):  # a referee may have brought about what no form allows
        played, typed = result_of(state), score_form(game.setup, report)
        red, blue = (_with_windfalls(report.of(s), state.forces[s], played.of(s), typed.of(s)) for s in SIDES)
    return replace(report, red=red, blue=blue)


def _rewards(game: SkirmishGame, side: Side) -> dict[str, int]:
    """Those in the author's own words that no rule of the scenario gave."""
    kept = (each for each in game.events if isinstance(each, NoteShown) and each.kept and each.side == side)
    given = Counter(each.text for each in kept if not game.state.scenario.book.entry(each.rule))
    return {q.key: min(given[q.rule], q.most) for q in rewards_of(game.state.charts) if given[q.rule]}


def _with_windfalls(account: Account, force: Force, played: Share, typed: Share) -> Account:
    """What the scenario's own rules do not account for came from random events."""

    def more(kind: str) -> int:
        own, other = (
            sum(s.amount for s in each.spoils if s.kind == kind and not s.dice) for each in (played, typed)
        )
        return max(0, own - other)

    fates = {fate.name: fate for fate in account.models}
    for group, name in {fighter.group: fighter.name for fighter in force.fighters}.items():
        if (points := played.experience.get(group, 0) - typed.experience.get(group, 0)) > 0:
            fates[name] = replace(fates.get(name, Fate(name)), experience=min(points, _MOST_EXPERIENCE))
    return replace(account, models=tuple(fates.values()), loot=more("loot"), crowns=more("crowns"))
