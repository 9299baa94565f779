"""Which models of a unit carry which weapons."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.core.errors import folded
from engine.games.operations.abilities.blows import Backfire
from engine.games.operations.rosters.dialect import Dialect
from engine.games.operations.rosters.notes import Notes
from engine.games.operations.rosters.sheets import own
from engine.games.operations.rosters.squads import Figures, Squad
from engine.games.operations.rosters.tree import Selection, Sheet
from engine.games.operations.rosters.values import short, weapon_count
from engine.games.operations.rosters.weapons import modes_of
from engine.text.language import later

MOST_ALIKE = 40
"""Of one weapon on one model."""


@dataclass
class Arm:
    """One profile of a weapon. `fields` are None if the engine cannot play it."""

    sheet: Sheet
    fields: dict[str, Any] | None

    @property
    def kind(self) -> str:
        kind = self.fields.get("kind", "melee") if self.fields else ""
        return kind if kind in ("melee", "pistol", "grenade", "") else "gun"


@dataclass
class Trooper:
    figures: Figures
    arms: list[Arm] = field(default_factory=list)


def _risk(arm: Arm) -> tuple[bool, int]:
    fields = arm.fields or {}
    traits = (trait for ability in fields.get("abilities", ()) for trait in ability.do)
    return any(isinstance(trait, Backfire) for trait in traits), len(fields.get("text", ""))


def _entries(
    gear: Sequence[Selection], dialect: Dialect, notes: Notes
) -> Iterator[tuple[Selection, int, list[Arm]]]:
    """Each selection of a weapon, how many it stands for, and its profiles: the safest first."""
    parents = {child: selection for selection in gear for child in selection.children}
    for selection in gear:
        below = {
            folded(s.name) for child in selection.children if child in gear for s in own(child, "weapon")
        }
        sheets = list(
            {folded(s.name): s for s in own(selection, "weapon") if folded(s.name) not in below}.values()
        )
        arms = [Arm(sheet, dialect.weapon(sheet, notes)) for sheet in sheets]
        modes = modes_of(selection, [arm.sheet for arm in arms if arm.kind not in ("melee", "")])
        for arm in arms:
            if arm.fields and arm.sheet.name in modes:
                arm.fields["mode_of"] = modes[arm.sheet.name]
        holder = parents.get(selection)
        is_wrapped = (
            holder in gear[1:] and holder and (holder.number, len(holder.children)) == (selection.number, 1)
        )
        names = [selection.name, *([holder.name] if holder and is_wrapped else [])]
        lots: dict[tuple[int, bool], list[Arm]] = {}
        for arm in sorted(arms, key=lambda arm: _risk(arm) if modes else (False, 0)):
            # A weapon's profiles are counted together, whatever each is called.
            profile = next(iter(modes)) if arm.sheet.name in modes else arm.sheet.name
            lots.setdefault(max(weapon_count(name, profile) for name in names), []).append(arm)
            if arm.fields and selection.own_name and not own(selection, "model"):
                arm.fields["name"] = short(f"{selection.own_name} ({arm.sheet.name})")
        for (times, is_a_set), lot in lots.items():
            yield selection, selection.number * (1 if is_a_set else times), lot * (times if is_a_set else 1)


def armed(squad: Squad, dialect: Dialect, notes: Notes) -> list[Trooper]:
    troopers = []
    for figures in squad.figures:
        alike = [Trooper(figures) for _ in range(figures.count)]
        for selection, count, arms in _entries(figures.gear, dialect, notes):
            _deal(alike, arms, len(alike) if count == 1 or selection is figures.selection else count)
        troopers += alike
    for selection, count, arms in _entries(squad.shared, dialect, notes):
        if selection is squad.selection:
            _deal(troopers, arms, len(troopers))
            continue
        groups = Counter(trooper.figures for trooper in troopers)
        order = sorted(troopers, key=lambda t: (_has_the_like(t, arms), -groups[t.figures], len(t.arms)))
        if count == 1 and len(troopers) > 1:
            entry = next((each for each in squad.shared[1:] if selection in each.children), selection)
            price, about = entry.total, later("how many models carry {weapon}", weapon=entry.name)
            count = notes.number(about, _carriers(troopers, arms, price), range(1, len(troopers) + 1))
        _deal(order, arms, count)
    return troopers


def _has_the_like(trooper: Trooper, arms: Sequence[Arm]) -> bool:
    return bool({arm.kind for arm in trooper.arms} & {arm.kind for arm in arms})


def _carriers(troopers: Sequence[Trooper], arms: Sequence[Arm], price: float) -> int:
    """One entry on the unit is everybody's if they lack such a weapon, and its price could be for them
    all."""
    lacking = sum(not _has_the_like(trooper, arms) for trooper in troopers)
    if not price and all(arm.kind != "gun" for arm in arms):
        return len(troopers)
    if 2 * lacking < len(troopers):
        return 1
    return next((count for count in (lacking, len(troopers)) if not price % count), 1)


def _deal(troopers: Sequence[Trooper], arms: Sequence[Arm], count: int) -> None:
    for index in range(
        min(count, MOST_ALIKE * len(troopers) // max(Counter(arm.sheet for arm in arms).values()))
    ):
        troopers[index % len(troopers)].arms += arms
