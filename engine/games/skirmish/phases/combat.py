"""The close-combat phase: both sides' engaged models fight."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from engine.core.decisions import Action, Choose, Decision
from engine.core.game import Flow
from engine.games.skirmish.attacks import in_first_turn, point_blank_gun, special_attack, strike
from engine.games.skirmish.contact import engaged_with, engagements, opponents
from engine.games.skirmish.endings import check_endings
from engine.games.skirmish.events import CombatsCarriedOver, GunChanged, ModelFlagged, StanceTaken
from engine.games.skirmish.fleeing import stands_alone
from engine.games.skirmish.perks import boon
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.wounds import resolve


def fight(game: Skirmish) -> Flow:
    state = game.state
    if engagements(state):
        _forget_the_fallen(game)
        yield from _take_stances(game)
        for combat in list(combats(state)):
            yield from _fight_out(game, combat)
    if (foes := opponents(state)) != {model.id: model.foes for model in state.on_table() if model.foes}:
        game.emit(CombatsCarriedOver(dict(foes)))
    for model in [model for model in state.models.values() if model.stance or model.last_stance]:
        game.emit(StanceTaken(model.id))
    for name in list(engagements(state)) if state.charts.all_alone.at == "combat_end" else ():
        if (model := state.models[name]).side == state.side and model.steady:
            yield from stands_alone(game, model)


def _forget_the_fallen(game: Skirmish) -> None:
    """A foe that fell since the last combat phase carries no fight on. In the classic core it still does."""
    models = game.state.models
    before = {name: model.foes for name, model in models.items() if model.foes}
    left = {
        name: tuple(foe for foe in foes if models[foe].on_table)
        for name, foes in before.items()
        if models[name].on_table
    }
    if game.state.charts.core != "classic" and any(foes != before[name] for name, foes in left.items()):
        game.emit(CombatsCarriedOver(left))


def _take_stances(game: Skirmish) -> Flow:
    state = game.state
    for model in [state.models[name] for name in opponents(state)]:
        if model.nature.stances and not model.stance and _can_fight(model):
            barred = model.last_stance * model.nature.alternates
            choices = tuple(Choose(key) for key in model.nature.stances if key != barred)
            choice: Action | None = next(iter(choices), None)
            if len(choices) > 1 and model.side != "neutral":
                choice = yield Decision(side=model.side, kind=Ask.STANCE, choices=choices, models=(model.id,))
            if isinstance(choice, Choose):
                game.emit(StanceTaken(model.id, choice.option))


def _fight_out(game: Skirmish, combat: list[Model]) -> Flow:
    state, struck = game.state, set[str]()
    felled = {(model.id, name) for model in combat for name in _special_attacks(game, state.models[model.id])}
    able = (state.models[model.id] for model in combat)
    fighters = sorted(
        (m for m in able if _can_fight(m) and not m.has("sweep")), key=lambda m: strike_rank(state, m)
    )
    for tied in [list(tied) for _, tied in groupby(fighters, key=lambda m: strike_rank(state, m))]:
        for model in _rolled_off(game, [m for m in tied if _has_blows(state, state.models[m.id])]):
            yield from _strike(game, state.models[model.id], struck, felled)
            struck.add(model.id)


def _special_attacks(game: Skirmish, model: Model) -> list[str]:
    """They come before all blows. Returns those that they felled."""
    state, felled = game.state, list[str]()
    if not _can_fight(model) or not ("rushed" in model.flags or model.has("sweep")):
        return felled
    enemies = engaged_with(state, model)
    gored = sorted(enemies, key=lambda enemy: not enemy.standing)[:1] * ("rushed" in model.flags)
    for enemy, armour in [
        *((each, True) for each in gored),
        *((each, False) for each in enemies * model.has("sweep")),
    ]:
        if (target := state.models[enemy.id]).on_table:
            resolve(game, special_attack(state, state.models[model.id], target, armour=armour))
            check_endings(game)
            felled += [target.id] * (target.standing and not state.models[target.id].standing)
    return felled


def combats(state: Battle) -> Iterator[list[Model]]:
    """Each knot of models joined by contact or by reach."""
    links, seen = opponents(state), set[str]()
    for first in links:
        if first not in seen:
            knot = [first]
            for model in knot:
                knot += [enemy for enemy in links[model] if enemy not in knot]
            seen.update(knot)
            yield [model for model in state.models.values() if model.id in knot]


def strike_rank(state: Battle, model: Model, charging: bool = False) -> tuple[int, int]:
    """Lower strikes sooner. Striking last outweighs striking first, unless the two cancel."""
    chart, own = state.charts.order, boon(state, model, "melee", weapon=model.held.main)
    is_last = (own.has("strikes_last") and not own.has("strongman")) or "stood_up" in model.flags
    is_quick = own.has("strikes_first") and (not chart.first_turn_only or in_first_turn(state, model))
    is_first = charging or "charged" in model.flags or is_quick
    return 1 + is_last - (is_first and (chart.cancel or not is_last)), -model.profile.initiative


def _can_fight(model: Model) -> bool:
    return model.steady and not model.flags & {"idle", "rallied"}


def _has_blows(state: Battle, model: Model) -> bool:
    return (
        _can_fight(model)
        and model.profile.attacks > 0
        and (model.id in engagements(state) or model.id in opponents(state))
    )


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


def _strike(game: Skirmish, model: Model, struck: set[str], felled: set[tuple[str, str]]) -> Flow:
    """A model puts all its attacks on one enemy: a standing one, while any engages it. It does not
    finish off one that it has just `felled`."""
    state = game.state
    if not _has_blows(state, model):
        return
    enemies = [state.models[name] for name in opponents(state)[model.id] if (model.id, name) not in felled]
    if not (targets := [enemy for enemy in enemies if enemy.standing] or enemies):
        return
    target = targets[0]
    if len(targets) > 1 and model.side == "neutral":
        (target,) = game.draw(targets, 1)
    elif len(targets) > 1:
        choices = tuple(Choose(enemy.id) for enemy in targets)
        choice = yield Decision(side=model.side, kind=Ask.STRIKE, choices=choices, models=(model.id,))
        assert isinstance(choice, Choose)
        target = state.models[choice.option]
    attack, own = strike(state, model, target), boon(state, model, "melee", weapon=model.held.main)
    keeps_off = (
        own.has("polearm")
        and own.has("strikes_first")
        and target.id not in struck
        and in_first_turn(state, model)
    )
    if "charged" in model.flags and (gun := point_blank_gun(state, model)):
        game.emit(GunChanged(model.id, gun, "empty"))
    if resolve(game, attack) and keeps_off and state.models[target.id].steady:
        game.emit(ModelFlagged(target.id, "kept_off"))
    check_endings(game)
