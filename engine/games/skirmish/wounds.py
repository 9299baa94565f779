"""Rolling an attack.

The dice fall in this order: wet powder; every roll to hit, and any misfire; the parry; then for each hit, to
wound, the critical, the armour, and the ward, regeneration, dodge and injury for each wound; the same for
any follow-up blows; the helmet; last, whether it catches fire.
"""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from engine.core.dice import parse_dice
from engine.games.skirmish.attacks import unaimed_hits
from engine.games.skirmish.blows import Attack, Blow, injury_result, last_saves, parry_need, wounds_each
from engine.games.skirmish.casualties import take_out
from engine.games.skirmish.charms import end_charms
from engine.games.skirmish.conditions import Status, worse
from engine.games.skirmish.events import (
    AttackMade,
    ConditionChanged,
    CriticalHit,
    GunChanged,
    InjuryRolled,
    ModelFlagged,
    ParryTried,
    StatusChanged,
    WoundsLost,
)
from engine.games.skirmish.moments import befalls
from engine.games.skirmish.rolls import throw
from engine.games.skirmish.state import Skirmish
from engine.games.skirmish.throws import Dice, Throw


class _Harm(NamedTuple):
    injury: Status = "standing"
    dealt: int = 0
    burnt: bool = False


def resolve(game: Skirmish, attack: Attack, empties: str = "") -> bool:
    """Roll an attack and apply what it does. Returns whether it hit. The caller checks for the game's end.

    The gun that it `empties` stays loaded if its powder is wet.
    """
    state, defence = game.state, attack.defence
    weapons = tuple(dict.fromkeys(blow.weapon for blow in attack.blows)) if attack.model else ()
    game.emit(AttackMade(attack.model, attack.target, attack.cause, weapons))
    if attack.model:
        powder = state.charts.weather.powder_dice
        if attack.fires_on and not _passes(game, "powder", powder, attack.model, attack.fires_on):
            return False
        if empties:
            game.emit(GunChanged(attack.model, empties, "empty"))
    hits = list(attack.blows)
    if defence.helpless and defence.status == "knocked_down":
        harm = _Harm("out" if hits else "standing")
    else:
        harm = _harm(game, attack, hits := _hits(game, attack), _Harm())
        if attack.follow_up and harm.dealt and harm.injury != "out":
            more = replace(attack, blows=(replace(attack.follow_up, parry=None),) * harm.dealt)
            harm = _harm(game, attack, _hits(game, more), harm)
    _injure(game, attack, harm.injury)
    if harm.burnt and (target := state.models[attack.target]).on_table and "burning" not in target.conditions:
        chart = state.charts.fire
        if _passes(
            game,
            "catch_fire",
            chart.dice,
            target.id,
            chart.flammable_on if defence.flammable else chart.burns_on,
        ):
            game.emit(ConditionChanged(target.id, "burning"))
    if hits:
        if attack.model:
            befalls(game, "hit", attack.model, attack.target)
        befalls(game, "was_hit", attack.target, attack.model)
    return bool(hits)


def _injure(game: Skirmish, attack: Attack, injury: Status) -> None:
    state, defence = game.state, attack.defence
    if injury == "knocked_down" and defence.helmet and defence.status != "knocked_down":
        injury = under_a_helmet(game, attack.target)
    if defence.injury and injury != "standing":
        end_charms(game, "injured", [state.models[attack.target]])
    if injury == "out":
        take_out(game, attack.target, attack.cause, attack.model)
        is_fresh = attack.cause == "melee" and not state.models[attack.target].has("unliving")
        if attack.model and is_fresh and state.models[attack.model].has("bloodthirst"):
            game.emit(ConditionChanged(attack.model, "blooded"))
    elif worse(injury, defence.status) != defence.status:
        game.emit(StatusChanged(attack.target, injury))


def under_a_helmet(game: Skirmish, model: str) -> Status:
    """What becomes of one that would be knocked down."""
    helmet = game.state.charts.helmet
    return "stunned" if _passes(game, "helmet", helmet.dice, model, helmet.need) else "knocked_down"


def _total(
    game: Skirmish, purpose: str, dice: str, model: str, need: int | None = None, bonus: int = 0
) -> int:
    return game.roll(purpose, dice, game.state.models[model].side, model, need=need, bonus=bonus).total


def _passes(game: Skirmish, purpose: str, dice: str, model: str, need: int) -> bool:
    return _total(game, purpose, dice, model, need) >= need


def _to_hit(game: Skirmish, attack: Attack, blow: Blow) -> Throw:
    if blow.hit is None:
        return Throw(0)
    roller, dice = game.state.models[attack.model or attack.target], Dice(attack.hit_dice, 0, blow.jinxed)
    first = throw(game, "hit", dice, roller, blow.hit, passes=blow.hits_with)
    is_missed = blow.reroll_hit and not blow.hits_with(first)
    return throw(game, "hit", dice, roller, blow.hit, passes=blow.hits_with) if is_missed else first


def _hits(game: Skirmish, attack: Attack) -> list[Blow]:
    hits: list[tuple[int, Blow]] = []
    for blow in attack.blows:
        rolled = _to_hit(game, attack, blow)
        if attack.misfires_with(rolled):
            if not (weak := _misfire(game, attack, blow.weapon)):
                continue
            blow, rolled = weak, _to_hit(game, attack, weak)
        if blow.hits_with(rolled):
            hits.append((rolled.total, blow.landed_with(rolled)))
    if attack.defence.parry:
        _parry(game, attack, hits)
    return [blow for _, blow in hits]


def _misfire(game: Skirmish, attack: Attack, gun: str) -> Blow | None:
    """Returns the weak shot, if one follows."""
    assert attack.model and attack.misfire
    state, chart, shooter = game.state, game.state.charts.misfire, attack.model
    total, is_empty = _total(game, "misfire", chart.dice, shooter), gun in state.models[shooter].empty
    if total <= chart.bursts:
        game.emit(GunChanged(shooter, gun, "burst"))
        strength = _total(game, "strength", chart.strength, shooter)
        resolve(game, unaimed_hits(state, state.models[shooter], "misfire", 1, strength, armour=False))
    elif total <= chart.empties and not is_empty:
        game.emit(GunChanged(shooter, gun, "empty"))
    elif chart.empties < total <= chart.waits and is_empty:
        game.emit(GunChanged(shooter, gun, "loaded"))
    return attack.misfire.weak if total > chart.waits else None


def _parry(game: Skirmish, attack: Attack, hits: list[tuple[int, Blow]]) -> None:
    """Takes a parried hit out of the list."""
    charts = game.state.charts
    needs = {hit: parry_need(charts, hit[1], hit[0]) for hit in hits if hit[1].parry is not None}
    if not needs:
        return
    met = max(needs, key=needs.__getitem__) if charts.parry.against == "best" else next(iter(needs))
    if needs[met] <= parse_dice(charts.parry.dice).highest:
        tries = range(1 + attack.defence.parries_again)
        parried = any(_passes(game, "parry", charts.parry.dice, attack.target, needs[met]) for _ in tries)
        game.emit(ParryTried(attack.target, parried))
        if parried:
            hits.remove(met)
    elif charts.parry.against == "first":  # against the best hit, it is kept for the next attacker
        game.emit(ParryTried(attack.target, False))


def _harm(game: Skirmish, attack: Attack, hits: list[Blow], harm: _Harm) -> _Harm:
    for blow in hits:
        injury, dealt = _wound(game, attack, blow, harm.burnt)
        harm = _Harm(worse(harm.injury, injury), harm.dealt + dealt, harm.burnt or (blow.fire and dealt > 0))
        if harm.injury == "out":
            break
    return harm


def _saves(game: Skirmish, attack: Attack, purpose: str, dice: str, need: int) -> bool:
    model, again = game.state.models[attack.target], attack.defence.saves_again
    rolls = (
        throw(game, purpose, Dice(dice, 0, attack.defence.jinxed), model, need).total >= need
        for _ in range(1 + abs(again))
    )
    return all(rolls) if again < 0 else any(rolls)


def _to_wound(game: Skirmish, roller: str, blow: Blow) -> Throw:
    if not blow.wound:
        return Throw(0)
    dice, model = blow.wound_dice(game.state.charts), game.state.models[roller]
    first = throw(game, "wound", dice, model, blow.wound)
    return (
        throw(game, "wound", dice, model, blow.wound)
        if blow.reroll_wound and first.total < blow.wound
        else first
    )


def _wound(game: Skirmish, attack: Attack, blow: Blow, scorched: bool) -> tuple[Status, int]:
    """Roll one hit through. Returns its worst injury, and the wounds that it dealt."""
    state, charts, target, defence = game.state, game.state.charts, attack.target, attack.defence
    roller = attack.model or target
    kind = blow.wounding(charts, _to_wound(game, roller, blow), ("critical", roller) not in state.spent)
    if kind == "no":
        return "standing", 0
    dealt, save, bonus = 1, None if kind == "killing" else blow.save, 0
    if kind == "critical":
        chart = charts.critical
        effect = _total(game, "critical", chart.dice, roller)
        dealt, bonus = chart.wounds, chart.injury_bonus * (effect >= chart.worse_injury_on)
        save = None if effect >= chart.no_save_on else blow.critical_save
        game.emit(CriticalHit(roller, effect >= chart.no_save_on, bonus))
    if save is not None and _saves(game, attack, "save", charts.armour.dice, save):
        return "standing", 0
    for last in last_saves(charts, blow, defence, not scorched and kind != "killing"):
        dealt = sum(not _saves(game, attack, *last) for _ in range(dealt))
    if not dealt:
        return "standing", 0
    had, wounds = state.models[target].wounds, dealt * wounds_each(charts, blow, defence)
    game.emit(WoundsLost(target, wounds, max(0, had - wounds)))
    if blow.fire and "scorched" not in state.models[target].flags:
        game.emit(ModelFlagged(target, "scorched"))
    if defence.helpless or kind == "killing":
        return "out", dealt
    injury: Status = "standing"
    for _ in range(wounds - max(0, had - 1)):
        total = _total(game, "injury", charts.injury.dice, roller, bonus=bonus + blow.injury + defence.injury)
        game.emit(rolled := InjuryRolled(target, injury_result(charts, total, blow, defence)))
        injury = worse(injury, rolled.result)
    return injury, dealt
