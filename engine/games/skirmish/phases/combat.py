"""The close-combat phase: both sides' engaged models fight."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from engine.core.decisions import Choose, Decision
from engine.core.game import Flow
from engine.games.skirmish.attacks import in_first_turn, strike
from engine.games.skirmish.contact import engaged_with, engagements
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import CombatsCarriedOver
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.wounds import resolve


def fight(game: Skirmish) -> Flow:
    state = game.state
    for combat in list(combats(state)) if engagements(state) else ():
        fighters = sorted((m for m in combat if _can_fight(m)), key=lambda m: strike_rank(state, m))
        for tied in [list(tied) for _, tied in groupby(fighters, key=lambda m: strike_rank(state, m))]:
            for model in _rolled_off(game, [m for m in tied if _has_blows(state, state.models[m.id])]):
                yield from _strike(game, state.models[model.id])
    if (foes := engagements(state)) != {model.id: model.foes for model in state.on_table() if model.foes}:
        game.emit(CombatsCarriedOver(dict(foes)))


def combats(state: Battle) -> Iterator[list[Model]]:
    """Each knot of models joined by contact."""
    links, seen = engagements(state), set[str]()
    for first in links:
        if first not in seen:
            knot = [first]
            for model in knot:
                knot += [enemy for enemy in links[model] if enemy not in knot]
            seen.update(knot)
            yield [model for model in state.models.values() if model.id in knot]


def strike_rank(state: Battle, model: Model) -> tuple[int, int]:
    """Lower strikes sooner. Striking last outweighs striking first."""
    rules = state.charts.weapons[model.grip.main].rules
    if "strikes_last" in rules or "strikes_last" in model.fighter.traits or "stood_up" in model.flags:
        tier = 2
    elif "charged" in model.flags or ("strikes_first" in rules and in_first_turn(state, model)):
        tier = 0
    else:
        tier = 1
    return tier, -model.profile.initiative


def _can_fight(model: Model) -> bool:
    return model.steady and not model.flags & {"idle", "rallied"}


def _has_blows(state: Battle, model: Model) -> bool:
    return _can_fight(model) and model.profile.attacks > 0 and bool(engaged_with(state, model))


def _rolled_off(game: Skirmish, tied: list[Model]) -> list[Model]:
    """Tied enemies roll for the order, again while they tie. Tied friends go in the order of their list."""
    if len({model.side for model in tied}) < 2:
        return tied
    dice = game.state.charts.roll_off.dice
    rolls = {model.id: game.roll("strike_order", dice, model.side, model.id).total for model in tied}
    ranked = sorted(tied, key=lambda model: -rolls[model.id])
    return [
        m for _, equal in groupby(ranked, key=lambda m: rolls[m.id]) for m in _rolled_off(game, list(equal))
    ]


def _strike(game: Skirmish, model: Model) -> Flow:
    """A model puts all its attacks on one enemy: a standing one, while any engages it."""
    state = game.state
    if not _has_blows(state, model):
        return
    enemies = engaged_with(state, model)
    targets = [enemy for enemy in enemies if enemy.standing] or enemies
    target = targets[0]
    if len(targets) > 1 and model.side == "neutral":
        (target,) = game.draw(targets, 1)
    elif len(targets) > 1:
        choices = tuple(Choose(enemy.id) for enemy in targets)
        choice = yield Decision(side=model.side, kind=Ask.STRIKE, choices=choices, models=(model.id,))
        assert isinstance(choice, Choose)
        target = state.models[choice.option]
    resolve(game, strike(state, model, target))
    check_endings(game)
