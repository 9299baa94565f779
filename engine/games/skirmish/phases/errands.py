"""What a model may do during the remaining moves besides moving, as the scenario's errands allow."""

from __future__ import annotations

from typing import cast

from engine.core.decisions import Refusal, refuse
from engine.core.game import Flow
from engine.games.skirmish.actions import Errand
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.moments import now_in
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.words.errands import Doing


def _allowed(state: Battle) -> list[Doing]:
    return cast(list[Doing], state.scenario.book.errands)


def errands_of(state: Battle, model: Model) -> list[Errand]:
    """All that a model might try where it stands, allowed or not."""
    now = seen(state, model.side)
    return list(dict.fromkeys([action for each in _allowed(state) for action in each.offers(now, model)]))


def legal_errands(state: Battle) -> list[Errand]:
    now, found = seen(state, state.side), dict[str, dict[Errand, None]]()
    for each in _allowed(state):
        for model in each.doers(now):
            for action in each.offers(now, model):
                if not each.check(now, model, action):
                    found.setdefault(model.id, {})[action] = None
    return [action for name in state.models if name in found for action in found[name]] if found else []


def may_have_changed_errands(state: Battle, mover: Model) -> bool:
    """Whether one move can have made an errand legal, where none was."""
    now = seen(state, mover.side)
    return any(
        each.if_
        or each.apart
        or (("ran" not in mover.flags or each.after == "any_move") and any(each.offers(now, mover)))
        for each in _allowed(state)
    )


def errand_for(state: Battle, action: Errand) -> Doing | None:
    """Of the errands that an action may stand for, the first that allows it; or else one to refuse it."""
    now, model = seen(state, state.side), state.models[action.model]
    meant = [each for each in _allowed(state) if each.is_meant_by(now, action)]
    return next((each for each in meant if not each.check(now, model, action)), meant[0] if meant else None)


def check_errand(state: Battle, action: Errand) -> Refusal | None:
    if (errand := errand_for(state, action)) is None:
        return refuse("tokens", "That cannot be done in this scenario.")
    model = state.models[action.model]
    return errand.check(seen(state, model.side), model, action)


def run_errand(game: Skirmish, action: Errand) -> Flow:
    errand, model = errand_for(game.state, action), game.state.models[action.model]
    assert errand
    yield from errand.perform(now_in(game, model.side), model, action)
    check_endings(game)
