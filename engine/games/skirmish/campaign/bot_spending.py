"""How a bot chooses skills and spends its crowns."""

from __future__ import annotations

from contextlib import suppress

from engine.core.errors import BadInput
from engine.games.skirmish.campaign.aftermath import Sequence
from engine.games.skirmish.campaign.warband_draft import Draft
from engine.games.skirmish.recruiting import Entry, Recruit


def finish(sequence: Sequence, *, trading: bool = True) -> None:
    """Without `trading` it leaves the loot and crowns as they are."""
    while chore := sequence.now.chore:
        if chore.kind == "skill":
            sequence.learn(sequence.skills_for(chore.entry)[0])
        elif chore.kind == "trade":
            draft = sequence.draft()
            if trading:
                shop(draft)
            sequence.trade(draft.warband)
        else:
            sequence.step()


def shop(draft: Draft) -> None:
    """It sells everything, arms the unarmed, fills its ranks with heroes first, and puts the rest into
    armour."""
    if draft.warband.loot:
        draft.sell(draft.warband.loot)
    _arm(draft)
    for recruit in sorted(draft.band.recruits, key=_wanted_first):
        group = None
        while draft.may_hire(recruit) and 0 < recruit.cost <= draft.crowns_left:
            if group is None or recruit.rank != "henchman" or recruit.experience:
                group = draft.hire(Entry(recruit.type))
            else:
                draft.resize(group, draft.warband.models[group].count + 1)
    _arm(draft)
    _protect(draft)


def _wanted_first(recruit: Recruit) -> tuple[bool, float]:
    """Heroes explore and carry; among the others, the most fight for a crown."""
    p = recruit.profile
    fight = (
        (p.weapon_skill + p.strength) * p.attacks + (p.toughness + 2) * p.wounds + 3 * len(recruit.equipment)
    )
    return recruit.rank == "henchman", -fight / (recruit.cost + 20)


def _arm(draft: Draft) -> None:
    charts = draft.charts
    arms = [name for name, arm in charts.weapons.items() if "hand_weapon" in arm.rules and arm.cost]
    better = min(
        (name for name in arms if "no_criticals" not in charts.weapons[name].rules),
        key=charts.cost,
        default=None,
    )
    for index in range(len(draft.warband.models)) if better else ():
        if sum(item in charts.weapons for item in draft.group(index)[0].equipment) <= 1:
            with suppress(BadInput):
                draft.buy(index, better or "")


def _protect(draft: Draft) -> None:
    protection = draft.charts.protection
    for item in sorted(protection, key=draft.charts.cost):
        for index in range(len(draft.warband.models)):
            fighter = draft.group(index)[0]
            kinds = {protection[held].kind for held in fighter.equipment if held in protection}
            if not fighter.is_caster and protection[item].kind not in kinds:
                with suppress(BadInput):
                    draft.buy(index, item)
