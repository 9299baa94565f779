"""Leadership: who tests for a rout, who is afraid, and who is all alone."""

from __future__ import annotations

from math import ceil, fsum

from engine.core.state import Side
from engine.games.skirmish.contact import engagements, held_by
from engine.games.skirmish.events import ModelFlagged
from engine.games.skirmish.perks import boon, has
from engine.games.skirmish.rolls import leadership_test
from engine.games.skirmish.sight import sees
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.geometry.shapes import EPS, within


def losses(state: Battle, side: Side) -> float:
    """Toward a rout. Some models count half."""
    fallen = [m for m in state.models.values() if m.status == "out" and m.side == side and not m.extra]
    total = fsum([0.5 if model.has("half_loss") else 1 for model in fallen])
    return int(total) if total.is_integer() else total


def losses_to_rout(state: Battle, side: Side) -> float:
    """How many models a side must lose before it tests."""
    chart, band = state.charts.rout, state.warband(side)
    share = sum(chart.counts_absent or model.away in ("", "led") for model in band) * chart.share
    halves = ceil(2 * share - EPS)
    return (
        halves / 2
        if halves % 2 and any(model.has("half_loss") for model in band)
        else max(1, ceil(share - EPS))
    )


def rout_tester(state: Battle, side: Side) -> Model | None:
    """The leader or, if it is down, the standing model with the best Leadership; perhaps a hero first."""
    by_rank = state.charts.rout.heroes_first
    able = [
        model
        for model in state.on_table(side)
        if (model.steady and not model.extra if by_rank else model.standing)
    ]
    if (leader := state.leader(side)) in able:
        return leader
    return max(able, key=lambda m: (by_rank and m.fighter.is_hero, m.profile.leadership), default=None)


def has_standing(state: Battle, side: Side, role: str) -> bool:
    return any(model.steady and model.fighter.role == role for model in state.on_table(side))


def led_leadership(state: Battle, model: Model) -> int:
    """Leadership against fear, terror and stupidity: its own, or a nearby able leader's."""
    if model.side == "neutral" or not (leader := state.leader(model.side)).steady:
        return model.profile.leadership
    own = boon(state, leader)
    near = leader.id != model.id and within(
        leader.shape, model.shape, state.charts.leader.within + own.leader_range
    )
    return max(model.profile.leadership, leader.profile.leadership + own.leadership if near else 0)


def _is_fearless(model: Model) -> bool:
    return model.is_any(("immune_to_fear", "immune_to_psychology", "unbreakable"))


def _is_terrible(state: Battle, model: Model, enemy: Model) -> bool:
    return enemy.has("terror") or has(state, model, "terrified", enemy)


def is_terrified(state: Battle, model: Model, enemy: Model) -> bool:
    """Whether it has yet to take its one test of terror."""
    return (
        _is_terrible(state, model, enemy) and not _is_fearless(model) and "hardened" not in model.conditions
    )


def fears(state: Battle, model: Model, enemy: Model) -> bool:
    is_fearsome = (
        enemy.has("fear") or has(state, model, "fearful", enemy) or _is_terrible(state, model, enemy)
    )
    return is_fearsome and not _is_fearless(model)


def passes_fear(game: Skirmish, model: Model) -> bool:
    return _is_fearless(model) or leadership_test(game, "fear", model, led_leadership(game.state, model))


def masters_fear(game: Skirmish, model: Model, enemy: Model) -> bool:
    """Test if the enemy is fearsome. A model that has failed once stays afraid for the turn."""
    if not fears(game.state, model, enemy):
        return True
    if "afraid" in model.flags:
        return False
    if passes_fear(game, model):
        return True
    game.emit(ModelFlagged(model.id, "afraid"))
    return False


def is_all_alone(state: Battle, model: Model) -> bool:
    chart = state.charts.all_alone
    if model.id not in engagements(state) or len(held_by(state, model)) < max(chart.enemies, 1):
        return False
    if model.is_any(("never_alone", "unbreakable", "immune_to_psychology")):
        return False
    if model.fighter.role and state.charts.colours.never_alone:
        return False
    return not any(
        within(friend.shape, model.shape, chart.friend_within)
        and (not chart.friend_seen or sees(state, model, friend))
        for friend in state.on_table(model.side)
        if friend.id != model.id and friend.steady
    )
