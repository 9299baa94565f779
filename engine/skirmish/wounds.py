"""Rolling an attack.

The dice fall in this order: every roll to hit; the parry; then for each hit, to wound, the critical,
the save, and regeneration and injury for each wound; last, the helmet.
"""

from __future__ import annotations

from engine.core.dice import parse_dice
from engine.skirmish.attacks import Attack, Blow, injury_result
from engine.skirmish.conditions import Status, worse
from engine.skirmish.events import (
    AttackMade,
    CriticalHit,
    InjuryRolled,
    ModelRemoved,
    ParryTried,
    StatusChanged,
    WoundsLost,
)
from engine.skirmish.state import Skirmish


def resolve(game: Skirmish, attack: Attack) -> None:
    """Roll an attack and apply what it does. The caller checks whether the game has ended."""
    weapons = tuple(dict.fromkeys(blow.weapon for blow in attack.blows)) if attack.model else ()
    game.emit(AttackMade(attack.model, attack.target, attack.cause, weapons))
    defence = attack.defence
    injury: Status = "standing"
    if defence.helpless and defence.status == "knocked_down":
        injury = "out" if attack.blows else injury
    else:
        for blow in _hits(game, attack):
            injury = worse(injury, _wound(game, attack, blow))
            if injury == "out":
                break
    if injury == "knocked_down" and defence.helmet and defence.status != "knocked_down":
        helmet = game.state.charts.helmet
        injury = "stunned" if _passes(game, "helmet", helmet.dice, attack.target, helmet.need) else injury
    if injury == "out":
        game.emit(ModelRemoved(attack.target, attack.cause, attack.model))
    elif worse(injury, defence.status) != defence.status:
        game.emit(StatusChanged(attack.target, injury))


def _total(
    game: Skirmish, purpose: str, dice: str, model: str, need: int | None = None, bonus: int = 0
) -> int:
    return game.roll(purpose, dice, game.state.models[model].side, model, need=need, bonus=bonus).total


def _passes(game: Skirmish, purpose: str, dice: str, model: str, need: int) -> bool:
    return _total(game, purpose, dice, model, need) >= need


def _hits(game: Skirmish, attack: Attack) -> list[Blow]:
    hits: list[tuple[int, Blow]] = []
    for blow in attack.blows:
        if blow.hit is None:
            hits.append((0, blow))
        elif (
            total := _total(game, "hit", attack.hit_dice, attack.model or attack.target, blow.hit)
        ) >= blow.hit:
            hits.append((total, blow))
    if hits and attack.defence.parry:
        best, dice = max(hits, key=lambda hit: hit[0]), game.state.charts.parry.dice
        if best[0] < parse_dice(dice).highest:  # a parry that cannot succeed is kept for the next attacker
            parried = _passes(game, "parry", dice, attack.target, best[0] + 1)
            game.emit(ParryTried(attack.target, parried))
            if parried:
                hits.remove(best)
    return [blow for _, blow in hits]


def _wound(game: Skirmish, attack: Attack, blow: Blow) -> Status:
    """Roll one hit through, and return its worst injury."""
    state, charts, target = game.state, game.state.charts, attack.target
    roller = attack.model or target
    if (
        blow.wound is None
        or (total := _total(game, "wound", charts.wound.dice, roller, blow.wound)) < blow.wound
    ):
        return "standing"
    wounds, save, bonus = 1, blow.save, 0
    if blow.critical and total >= charts.critical.on and ("critical", roller) not in state.spent:
        chart = charts.critical
        effect = _total(game, "critical", chart.dice, roller)
        wounds, bonus = chart.wounds, chart.injury_bonus * (effect >= chart.worse_injury_on)
        save = None if effect >= chart.no_save_on else save
        game.emit(CriticalHit(roller, effect >= chart.no_save_on, bonus))
    if save is not None and _passes(game, "save", charts.armour.dice, target, save):
        return "standing"
    if attack.defence.regenerates:
        heal = charts.regeneration
        wounds = sum(not _passes(game, "regeneration", heal.dice, target, heal.need) for _ in range(wounds))
    if not wounds:
        return "standing"
    had = state.models[target].wounds
    game.emit(WoundsLost(target, wounds, max(0, had - wounds)))
    if attack.defence.helpless:
        return "out"
    injury: Status = "standing"
    for _ in range(wounds - max(0, had - 1)):
        total = _total(game, "injury", charts.injury.dice, roller, bonus=bonus)
        game.emit(rolled := InjuryRolled(target, injury_result(charts, total, blow, attack.defence)))
        injury = worse(injury, rolled.result)
    return injury
