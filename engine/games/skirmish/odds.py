"""Exact odds of an attack, from the same description and charts as its roll."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

from engine.core.dice import chance, totals
from engine.games.skirmish.attacks import Attack, Blow, Defence, injury_result
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.conditions import Status, worse


class Odds(NamedTuple):
    """The chances of at least one hit (after the parry) and of an unsaved wound, and of the attack
    leaving the target newly stunned, newly knocked down, or out of action."""

    hit: float
    wound: float
    stunned: float
    knocked_down: float
    out: float


class _Harm(NamedTuple):
    """Where an attack has got to. `lost` stops counting once every further wound is an injury."""

    lost: int = 0
    injury: Status = "standing"
    critical_spent: bool = False


def odds(charts: Charts, attack: Attack) -> Odds:
    defence = attack.defence
    if defence.helpless and defence.status == "knocked_down" and attack.blows:
        return Odds(1.0, 1.0, 0.0, 0.0, 1.0)
    hit = wound = 0.0
    result: dict[Status, float] = defaultdict(float)
    after: dict[tuple[Blow, ...], dict[_Harm, float]] = {(): {_Harm(): 1.0}}
    for hits, share in _hits(charts, attack).items():
        hit += share * bool(hits)
        for count in range(1, len(hits) + 1):
            if hits[:count] not in after:
                after[hits[:count]] = _one_more(charts, after[hits[: count - 1]], hits[count - 1], defence)
        for harm, part in after[hits].items():
            wound += share * part * (harm.lost > 0)
            result[harm.injury] += share * part
    if defence.helmet:
        turned = result["knocked_down"] * chance(charts.helmet.dice, charts.helmet.need)
        result["knocked_down"] -= turned
        result["stunned"] += turned
    stunned = result["stunned"] * (defence.status == "standing")
    knocked_down = result["knocked_down"] * (defence.status != "knocked_down")
    return Odds(hit, wound, stunned, knocked_down, result["out"])


def _hits(charts: Charts, attack: Attack) -> dict[tuple[Blow, ...], float]:
    """The chance of each list of blows landing."""
    ways: dict[tuple[tuple[Blow, ...], int, Blow | None], float] = {((), 0, None): 1.0}
    for blow in attack.blows:
        before, ways = ways, defaultdict(float)
        for (hits, best, best_blow), share in before.items():
            for total, part in ((0, 1.0),) if blow.hit is None else _rolled(attack.hit_dice, blow):
                if blow.hit is not None and total < blow.hit:
                    ways[hits, best, best_blow] += share * part
                elif attack.defence.parry and (best_blow is None or total > best):
                    ways[(*hits, blow), total, blow] += share * part
                else:
                    ways[(*hits, blow), best, best_blow] += share * part
    fires = 1.0 if attack.fires_on is None else chance(charts.weather.powder_dice, attack.fires_on)
    landed: dict[tuple[Blow, ...], float] = defaultdict(float, {(): 1 - fires})
    for (hits, best, best_blow), fired in ways.items():
        parried, share = 0.0, fired * fires
        if best_blow is not None:
            parried, index = chance(charts.parry.dice, best + 1), hits.index(best_blow)
            landed[hits[:index] + hits[index + 1 :]] += share * parried
        landed[hits] += share * (1 - parried)
    return landed


def _rolled(dice: str, blow: Blow) -> Sequence[tuple[int, float]]:
    """Each total of a roll to hit, after any second try."""
    if not blow.reroll_hit or blow.hit is None:
        return totals(dice)
    misses = 1 - chance(dice, blow.hit)
    return [(total, share * (misses + (total >= blow.hit))) for total, share in totals(dice)]


def _one_more(charts: Charts, harms: dict[_Harm, float], blow: Blow, defence: Defence) -> dict[_Harm, float]:
    found: dict[_Harm, float] = defaultdict(float)
    worsened: dict[tuple[Status, int, int], dict[Status, float]] = {}
    damage = {
        spent: list(_damage(charts, blow, defence, spent)) for spent in {h.critical_spent for h in harms}
    }
    for harm, share in harms.items():
        for wounds, bonus, critical, part in damage[harm.critical_spent]:
            injuries: dict[Status, float] = {harm.injury: 1.0}
            if wounds and defence.helpless:
                injuries = {"out": 1.0}
            elif wounds:
                rolls = wounds - max(0, defence.wounds - harm.lost - 1)
                if (key := (harm.injury, rolls, bonus)) not in worsened:
                    for _ in range(rolls):
                        injuries = _injured_again(charts, injuries, blow, defence, bonus)
                    worsened[key] = injuries
                injuries = worsened[key]
            lost = min(harm.lost + wounds, max(defence.wounds, 1))
            for injury, rest in injuries.items():
                found[_Harm(lost, injury, harm.critical_spent or critical)] += share * part * rest
    return found


def _damage(
    charts: Charts, blow: Blow, defence: Defence, spent: bool
) -> Iterator[tuple[int, int, bool, float]]:
    """What one hit may do: unsaved wounds, injury bonus, whether it was critical, and the chance of that."""
    chart = charts.critical
    wounding = chance(charts.wound.dice, blow.wound)
    critical = chance(charts.wound.dice, chart.on) if blow.critical and not spent else 0.0
    if blow.reroll_wound:
        wounding, critical = wounding * (2 - wounding), critical * (2 - wounding)
    yield 0, 0, False, 1 - wounding
    blows = [(1, blow.save, 0, False, wounding - critical)]
    for effect, part in totals(chart.dice) if critical else ():
        save = None if effect >= chart.no_save_on else blow.save
        bonus = chart.injury_bonus * (effect >= chart.worse_injury_on)
        blows.append((chart.wounds, save, bonus, True, critical * part))
    healed = chance(charts.regeneration.dice, charts.regeneration.need) if defence.regenerates else 0.0
    healed += (1 - healed) * chance(charts.magic.ward_dice, defence.ward)
    for wounds, save, bonus, was_critical, share in blows:
        saved = chance(charts.armour.dice, save)
        yield 0, 0, was_critical, share * saved
        for kept in range(wounds + 1) if healed else (wounds,):
            part = comb(wounds, kept) * (1 - healed) ** kept * healed ** (wounds - kept)
            yield kept, bonus, was_critical, share * (1 - saved) * part


def _injured_again(
    charts: Charts, injuries: dict[Status, float], blow: Blow, defence: Defence, bonus: int
) -> dict[Status, float]:
    found: dict[Status, float] = defaultdict(float)
    for total, part in totals(charts.injury.dice):
        result = injury_result(charts, total + bonus + defence.injury, blow, defence)
        for injury, share in injuries.items():
            found[worse(injury, result)] += share * part
    return found
