"""Exact odds of an attack, from the same description and charts as its roll."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import comb, fsum, prod
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.dice import chance, totals
from engine.games.skirmish.blows import (
    Attack,
    Blow,
    Defence,
    Wounding,
    injury_result,
    last_saves,
    parry_need,
    wounds_each,
)
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.conditions import Status, worse
from engine.games.skirmish.throws import Dice, Throw, throws


class Odds(NamedTuple):
    """The chances of at least one hit (after the parry) and of an unsaved wound, and of the attack
    leaving the target newly stunned, newly knocked down, or out of action."""

    hit: float
    wound: float
    stunned: float
    knocked_down: float
    out: float


class _Harm(NamedTuple):
    """Where an attack has got to. `lost` stops counting once every further wound is an injury. `earned` are
    the follow-up blows that are still to come."""

    lost: int = 0
    injury: Status = "standing"
    critical_spent: bool = False
    scorched: bool = False
    earned: int = 0


class _Damage(NamedTuple):
    """What one hit does: unsaved wounds, and what a critical adds to their injury rolls."""

    wounds: int
    kind: Wounding
    bonus: int = 0


_Harms = dict[_Harm, float]
_Hits = dict[tuple[Blow, ...], float]


def odds(charts: Charts, attack: Attack) -> Odds:
    defence = attack.defence
    if defence.helpless and defence.status == "knocked_down" and attack.blows:
        return Odds(1.0, 1.0, 0.0, 0.0, 1.0)
    hits = _hits(charts, attack)
    harms = _after(charts, attack, hits, _Harm())
    if attack.follow_up:
        harms = _followed_up(charts, attack, attack.follow_up, harms)
    result: dict[Status, float] = defaultdict(float)
    for harm, share in harms.items():
        result[harm.injury] += share
    if defence.helmet:
        turned = result["knocked_down"] * chance(charts.helmet.dice, charts.helmet.need)
        result["knocked_down"] -= turned
        result["stunned"] += turned
    return Odds(
        fsum(share for landed, share in hits.items() if landed),
        fsum(share for harm, share in harms.items() if harm.lost),
        result["stunned"] * (defence.status == "standing"),
        result["knocked_down"] * (defence.status != "knocked_down"),
        result["out"],
    )


def _after(charts: Charts, attack: Attack, hits: _Hits, start: _Harm) -> _Harms:
    after: dict[tuple[Blow, ...], _Harms] = {(): {start: 1.0}}
    found: _Harms = defaultdict(float)
    for landed, share in hits.items():
        for count in range(1, len(landed) + 1):
            if landed[:count] not in after:
                after[landed[:count]] = _one_more(
                    charts, attack, after[landed[: count - 1]], landed[count - 1]
                )
        for harm, part in after[landed].items():
            found[harm] += share * part
    return found


def _followed_up(charts: Charts, attack: Attack, blow: Blow, harms: _Harms) -> _Harms:
    found: _Harms = defaultdict(float)
    for harm, share in harms.items():
        blows = (replace(blow, parry=None),) * harm.earned * (harm.injury != "out")
        more = replace(attack, blows=blows, follow_up=None)
        for last, part in _after(charts, more, _hits(charts, more), harm._replace(earned=0)).items():
            found[last] += share * part
    return found


def _hits(charts: Charts, attack: Attack) -> _Hits:
    """The chance of each list of blows landing. Each way remembers the hit that would be parried: the need
    of that parry, and its place in the list."""
    ways: dict[tuple[tuple[Blow, ...], tuple[int, int] | None], float] = {((), None): 1.0}
    for blow in attack.blows:
        before, ways, outcomes = ways, defaultdict(float), _outcomes(charts, attack, blow)
        for (hits, met), share in before.items():
            for (landed, need), part in outcomes.items():
                is_met = need is not None and (not met or (charts.parry.against == "best" and need > met[0]))
                now_met = (need, len(hits)) if is_met and need is not None else met
                ways[(*hits, landed) if landed else hits, now_met] += share * part
    fires = 1.0 if attack.fires_on is None else chance(charts.weather.powder_dice, attack.fires_on)
    found: _Hits = defaultdict(float, {(): 1 - fires})
    for (hits, met), share in ways.items():
        fails = 1.0
        if met:
            fails = (1 - chance(charts.parry.dice, met[0])) ** (1 + attack.defence.parries_again)
            found[hits[: met[1]] + hits[met[1] + 1 :]] += share * fires * (1 - fails)
        found[hits] += share * fires * fails
    return found


def _outcomes(charts: Charts, attack: Attack, blow: Blow) -> dict[tuple[Blow | None, int | None], float]:
    """What lands of one blow, and what a parry of it would need."""
    found: dict[tuple[Blow | None, int | None], float] = defaultdict(float)
    may_parry = attack.defence.parry and blow.parry is not None
    for throw, share in _rolled(attack.hit_dice, blow):
        if attack.misfire and attack.misfires_with(throw):
            weak = attack.misfire.weak
            fires = chance(charts.misfire.dice, charts.misfire.waits + 1) if weak else 0.0
            found[None, None] += share * (1 - fires)
            for outcome, part in (
                _outcomes(charts, replace(attack, misfire=None), weak).items() if weak else ()
            ):
                found[outcome] += share * fires * part
        elif blow.hits_with(throw):
            found[blow.landed_with(throw), parry_need(charts, blow, throw.total) if may_parry else None] += (
                share
            )
        else:
            found[None, None] += share
    return found


@lru_cache(maxsize=1024)
def _rolled(dice: str, blow: Blow) -> list[tuple[Throw, float]]:
    """Each throw to hit, after any second try."""
    if blow.hit is None:
        return [(Throw(0), 1.0)]
    ways = throws(Dice(dice, 0, blow.jinxed))
    if not blow.reroll_hit:
        return list(ways)
    misses = fsum(share for throw, share in ways if not blow.hits_with(throw))
    return [(throw, share * (misses + blow.hits_with(throw))) for throw, share in ways]


def _one_more(charts: Charts, attack: Attack, harms: _Harms, blow: Blow) -> _Harms:
    defence, each = attack.defence, wounds_each(charts, blow, attack.defence)
    found: _Harms = defaultdict(float)
    worsened: dict[tuple[Status, int, int], dict[Status, float]] = {}
    cases = {(harm.critical_spent, harm.scorched): None for harm in harms}
    damages = {case: _damage(charts, blow, defence, *case) for case in cases}
    for harm, share in harms.items():
        for (dealt, kind, bonus), part in damages[harm.critical_spent, harm.scorched].items():
            wounds = dealt * each
            injuries: dict[Status, float] = {harm.injury: 1.0}
            if wounds and (defence.helpless or kind == "killing"):
                injuries = {"out": 1.0}
            elif wounds:
                rolls = wounds - max(0, defence.wounds - harm.lost - 1)
                if (key := (harm.injury, rolls, bonus)) not in worsened:
                    for _ in range(rolls):
                        injuries = _injured_again(charts, injuries, blow, defence, bonus)
                    worsened[key] = injuries
                injuries = worsened[key]
            lost, spent = (
                min(harm.lost + wounds, max(defence.wounds, 1)),
                harm.critical_spent or kind == "critical",
            )
            scorched = harm.scorched or (blow.fire and wounds > 0)
            earned = harm.earned + dealt if attack.follow_up else 0
            for injury, rest in injuries.items():
                found[_Harm(lost, injury, spent, scorched, earned)] += share * part * rest
    return found


def _damage(
    charts: Charts, blow: Blow, defence: Defence, spent: bool, scorched: bool
) -> dict[_Damage, float]:
    found: dict[_Damage, float] = defaultdict(float)
    for (wounds, kind, bonus), save, share in _woundings(charts, blow, spent):
        saved = _saved(defence, charts.armour.dice, save)
        found[_Damage(0, kind)] += share * saved
        saves = last_saves(charts, blow, defence, not scorched and kind != "killing")
        gets_by = prod(1 - _saved(defence, dice, need) for _, dice, need in saves)
        for kept in range(wounds + 1) if saves else (wounds,):
            part = comb(wounds, kept) * gets_by**kept * (1 - gets_by) ** (wounds - kept)
            found[_Damage(kept, kind, bonus * bool(kept))] += share * (1 - saved) * part
    return found


def _woundings(charts: Charts, blow: Blow, spent: bool) -> Iterator[tuple[_Damage, int | None, float]]:
    """What the roll to wound may come to before any save, with the armour save against that."""
    chart, kinds = charts.critical, defaultdict[Wounding, float](float)
    for throw, share in throws(blow.wound_dice(charts)) if blow.wound else ((Throw(0), 1.0),):
        kinds[blow.wounding(charts, throw, not spent)] += share
    fails = kinds.pop("no", 0.0)
    again = fails * (blow.reroll_wound and bool(blow.wound))
    yield _Damage(0, "no"), None, fails * again or fails
    for kind, share in kinds.items():
        if kind != "critical":
            yield _Damage(1, kind), None if kind == "killing" else blow.save, share * (1 + again)
            continue
        for effect, part in totals(chart.dice):
            damage = _Damage(chart.wounds, kind, chart.injury_bonus * (effect >= chart.worse_injury_on))
            yield (
                damage,
                None if effect >= chart.no_save_on else blow.critical_save,
                share * (1 + again) * part,
            )


def _saved(defence: Defence, dice: str, need: int | None) -> float:
    if need is None:
        return 0.0
    once = fsum(share for throw, share in throws(Dice(dice, 0, defence.jinxed)) if throw.total >= need)
    return once * (2 - once) if defence.saves_again > 0 else once * once if defence.saves_again else once


def _injured_again(
    charts: Charts, injuries: dict[Status, float], blow: Blow, defence: Defence, bonus: int
) -> dict[Status, float]:
    found: dict[Status, float] = defaultdict(float)
    for total, part in totals(charts.injury.dice):
        result = injury_result(charts, total + bonus + blow.injury + defence.injury, blow, defence)
        for injury, share in injuries.items():
            found[worse(injury, result)] += share * part
    return found
