"""How a bot goes through the steps after a battle, and spends its crowns."""

from __future__ import annotations

from contextlib import suppress

from engine.core.errors import BadInput
from engine.games.skirmish.campaign.aftermath import Sequence
from engine.games.skirmish.campaign.bot_choices import best
from engine.games.skirmish.campaign.chores import ChoreKind
from engine.games.skirmish.campaign.warband_draft import Draft
from engine.games.skirmish.kit import kit_of
from engine.games.skirmish.recruiting import Entry, Recruit


def finish(sequence: Sequence, *, trading: bool = True, up_to: ChoreKind | None = None) -> None:
    """Without `trading` it leaves the loot and crowns as they are. It stops where it has to wait."""
    while (chore := sequence.now.chore) and chore.kind != up_to and not sequence.is_waiting:
        if sequence.choices():
            sequence.choose(best(sequence, trading=trading))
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
    if draft.warband.loot and draft.sells_loot:
        draft.sell(draft.warband.loot)
    _hand_out(draft)
    _arm(draft)
    for recruit in sorted(draft.band.recruits, key=_wanted_first):
        with suppress(BadInput):  # the crowns may not reach to one more with its weapon
            _fill(draft, recruit)
    _hand_out(draft)
    _arm(draft)
    _protect(draft)


def _fill(draft: Draft, recruit: Recruit) -> None:
    """A Warheim dagger does too little, so there each recruit is armed before the next is hired."""
    group = None
    while draft.may_hire(recruit) and 0 < draft.hire_price(recruit) <= draft.crowns_left:
        if group is None or recruit.rank != "henchman" or recruit.experience:
            group = draft.hire(Entry(recruit.type))
            if draft.charts.core == "warheim":
                _hand_out(draft)
                _arm(draft)
        else:
            draft.resize(group, draft.warband.models[group].count + 1)


def _wanted_first(recruit: Recruit) -> tuple[bool, float]:
    """Heroes explore and carry; among the others, the most fight for a crown."""
    p = recruit.profile
    fight = (
        (p.weapon_skill + p.strength) * p.attacks + (p.toughness + 2) * p.wounds + 3 * len(recruit.equipment)
    )
    return recruit.rank == "henchman", -fight / (recruit.cost + 20)


def _hand_out(draft: Draft) -> None:
    """From the stash, the dearest first, to whoever has enough of a use for it."""
    for index in range(len(draft.warband.models)):
        for item in sorted(draft.stashed_for(index), key=draft.charts.cost, reverse=True):
            if draft.warband.stash.count(item) >= draft.warband.models[index].count:
                _get(draft, index, item)


def _arm(draft: Draft) -> None:
    charts = draft.charts
    for index in range(len(draft.warband.models)):
        arms = (name for name in draft.shop(index) if "hand_weapon" in charts.arm(name).keys)
        real = [name for name in arms if charts.cost(name) and "no_criticals" not in charts.arm(name).keys]
        if real and sum(item in charts.weapons for item in draft.group(index)[0].equipment) <= 1:
            _get(draft, index, min(real, key=draft.item_price))


def _protect(draft: Draft) -> None:
    """A buckler comes last, as it takes a shield's place."""
    protection = draft.charts.protection
    for item in sorted(
        protection, key=lambda item: (protection[item].kind == "buckler", draft.charts.cost(item))
    ):
        for index in range(len(draft.warband.models)):
            if item in draft.shop(index):
                _get(draft, index, item)


def _get(draft: Draft, index: int, item: str) -> None:
    if _has_a_use_for(draft, index, item):
        with suppress(BadInput):
            draft.buy(index, item)


def _has_a_use_for(draft: Draft, index: int, item: str) -> bool:
    charts, fighter = draft.charts, draft.group(index)[0]
    kit, rules = kit_of(fighter, charts), charts.nature(fighter.traits).keys
    if weapon := charts.weapons.get(item):
        if weapon.range:
            return not kit.missiles and fighter.profile.ballistic_skill > 2
        held = (
            name for name in fighter.equipment if name in charts.weapons and not charts.weapons[name].range
        )
        return sum(1 for _ in held) <= 1 and item not in fighter.equipment
    kind, worn = (
        charts.protection[item].kind,
        {charts.protection[n].kind for n in fighter.equipment if n in charts.protection},
    )
    if kind in worn or (fighter.is_caster and "casts_in_armour" not in rules):
        return False
    if kind in ("shield", "buckler") and charts.core == "warheim":
        has_a_hand = "two_hands" not in charts.arm(kit.grips[0].main).keys and "one_armed" not in rules
        return has_a_hand and worn.isdisjoint(("shield", "buckler"))
    return True
