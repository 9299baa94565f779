"""What every change to an army goes through, so that it stays one that a file could hold."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.core.errors import BadInput, folded
from engine.core.units import Name
from engine.drafts.draft import Changes, changed, plain
from engine.files.album import album_if_whole
from engine.files.conform import conform
from engine.games.operations.abilities.ability import Abilities
from engine.games.operations.armies import MOST_UNITS, Army, CommandPoints, Edition, Member, Points, UnitSheet
from engine.games.operations.photos import with_photos
from engine.games.operations.playable import check_abilities
from engine.text.language import tr

S = TypeVar("S", bound=Struct)
_LONGEST_STEM = 75


def empty_army(edition: Edition) -> Army:
    """It takes its faction from its first unit, and cannot be saved or played until it has one."""
    return Army(tr("New army"), tr("New army"), (), {}, edition=edition)


def for_building(army: Army) -> Army:
    """Teams that were only proposed are dropped, to be proposed again for what is built. It names
    every photo that it shows."""
    army = with_photos(army, album_if_whole().picture_of)
    if not army.proposed:
        return army
    return replace(army, proposed=False, units=tuple(replace(unit, team=0) for unit in army.units))


def revised(struct: S, changes: Changes) -> S:
    """With values read as a file's would be. The source no longer vouches for it."""
    data = changed(plain(struct), changes)
    return conform(data | ({"mark": "R"} if "mark" in data else {}), type(struct))


def rebuilt(army: Army, **parts: Any) -> Army:
    """With other parts, and without the types and weapons that no model has."""
    try:
        new = Army(**asdict(army) | parts)
    except ValueError as fault:
        raise BadInput(fault.cause if isinstance(fault, BadInput) else str(fault)) from None
    if len(new.units) > MOST_UNITS:
        raise BadInput(tr("an army has at most {most} units", most=MOST_UNITS))
    members = [member for unit in new.units for member in unit.models]
    types = {member.type: new.types[member.type] for member in members}
    used = {key for member in members for key in (*new.arms(member), *types[member.type].weapons)}
    new = replace(new, types=types, weapons={key: each for key, each in new.weapons.items() if key in used})
    check_abilities(new)
    return new


class Heading(Struct, frozen=True):
    """The values of an army that are changed as they stand."""

    name: Name
    points: Points
    command_points: CommandPoints
    rules: Abilities


def heading_of(army: Army) -> Heading:
    return Heading(army.name, army.points, army.command_points, army.rules)


def revise_army(army: Army, changes: Changes) -> Army:
    return rebuilt(army, **asdict(revised(heading_of(army), changes)))


def free_name(name: str, taken: Iterable[str]) -> str:
    """With a number, if it needs one to differ."""
    keys, stem = set(map(folded, taken)), re.sub(r" \d+$", "", name)[:_LONGEST_STEM]
    names = (f"{stem} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if folded(each) not in keys)


def free_key(name: str, taken: Iterable[str]) -> str:
    return folded(free_name(folded(name) or "x", taken))


def units_with(army: Army, index: int, *new: UnitSheet) -> tuple[UnitSheet, ...]:
    """`new` stand where that unit stood."""
    return (*army.units[:index], *new, *army.units[index + 1 :])


def with_models(army: Army, index: int, models: Sequence[Member], **parts: object) -> Army:
    """A unit that has shrunk splits into no more parts than it has models."""
    if not models:
        raise BadInput(tr("a unit needs a model; remove the unit instead"))
    unit = revised(army.units[index], {("models",): models})
    return rebuilt(
        army, units=units_with(army, index, replace(unit, splits=min(unit.splits, unit.size))), **parts
    )
