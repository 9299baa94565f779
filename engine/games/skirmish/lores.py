"""Who knows which spells, and how many dice it may spend on one."""

from __future__ import annotations

from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import Fighter
from engine.games.skirmish.spells import Spell
from engine.games.skirmish.state import Battle, Model

COMMON = "common"
"""The lore whose spells every wizard may learn."""


def lore_of(charts: Charts, fighter: Fighter) -> dict[str, Spell]:
    """All that it could learn. A priest with no lore has every prayer."""
    kinds = {kind for kind in ("wizard", "priest") if kind in fighter.traits}
    return {
        key: spell
        for key, spell in charts.spells.items()
        if not kinds.isdisjoint(spell.casters)
        and (spell.lore in (fighter.lore, COMMON, "") or ("priest" in kinds and not fighter.lore))
    }


def known_spells(charts: Charts, fighter: Fighter) -> list[str]:
    """Those on its list, or with none the one that it knows anyway."""
    first = [key for key, spell in lore_of(charts, fighter).items() if spell.when == "magic"][:1]
    return list(fighter.spells) or first


def spells_of(state: Battle, model: Model, powers: bool = True) -> dict[str, Spell]:
    """A caster whose list names none knows the first of its lore that is cast in battle."""
    charts, known = state.charts, dict[str, Spell]()
    if model.fighter.traits and model.fighter.is_caster:
        if not charts.magic.pools:
            known = lore_of(charts, model.fighter)
        elif model.spells:
            known = {key: charts.spells[key] for key in model.spells}
        else:
            known = dict(
                [each for each in lore_of(charts, model.fighter).items() if each[1].when == "magic"][:1]
            )
    return known | {key: charts.spells[key] for key in model.nature.powers} if powers else known


def level_of(state: Battle, model: Model) -> int:
    """0 for all but wizards."""
    known = max(1, len(model.spells))
    return 1 + sum(known >= count for count in state.charts.pools.levels) if model.has("wizard") else 0
