"""Abilities of version 1, which were one effect each, rewritten as traits."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from engine.core.errors import folded
from engine.core.units import Inches, Key, Modifier, Name
from engine.files.conform import conform
from engine.games.operations.abilities.ability import Ability, Attacks, Text, Trait
from engine.games.operations.abilities.command import Leads
from engine.games.operations.abilities.defences import Save
from engine.games.operations.abilities.movement import Arrives
from engine.games.operations.abilities.permissions import May
from engine.games.operations.abilities.rolls import Bonus, Change, Reroll

Data = dict[str, Any]
_WORST_SAVE = 6
_AGAINST = {
    "any": Attacks(),
    "shooting": Attacks("shooting"),
    "melee": Attacks("melee"),
    "vehicles": Attacks(foe=("vehicle",)),
}


class OldAbility(Struct, frozen=True):
    name: Name
    effect: Literal[
        "reroll_hit_ones", "reroll_hits", "reroll_wound_ones", "reroll_wounds", "invulnerable",
        "hard_to_hit", "to_hit", "extra_attacks", "leadership", "charge_after_advance", "deep_strike",
        "outflank", "not_automated",
    ]  # fmt: skip
    value: Modifier = 0
    against: Literal["any", "shooting", "melee", "vehicles"] = "any"
    range: Inches = 0
    reach: Literal["unit", "whole_unit", "model"] = "unit"
    only: tuple[Key, ...] = ()
    text: Text = ""

    def traits(self) -> Iterator[Trait]:
        attacks = _AGAINST[self.against]
        match self.effect:
            case "reroll_hit_ones" | "reroll_hits" | "reroll_wound_ones" | "reroll_wounds":
                which: Literal["ones", "failed"] = "ones" if self.effect.endswith("ones") else "failed"
                yield Reroll("hit" if "hit" in self.effect else "wound", which, attacks=attacks)
            case "invulnerable" if self.value <= _WORST_SAVE:
                yield Save(max(2, self.value), attacks=attacks)
            case "hard_to_hit":
                yield Bonus("to_be_hit", -abs(self.value), attacks=attacks)
            case "to_hit":
                yield Bonus("hit", self.value, attacks=attacks)
            case "extra_attacks" if self.value > 0:
                yield Change("A", self.value, attacks=attacks)
            case "leadership":
                yield Leads()
            case "charge_after_advance":
                yield May(("charge_after_advance",))
            case "deep_strike" | "outflank":
                yield Arrives(self.effect)


def from_version_one(written: object, place: str, *, played: bool = True) -> Ability:
    """Raises `BadInput` for a fault in the old table."""
    old = conform(written, OldAbility, place)
    only = old.only if old.range else ()
    return Ability(old.name, tuple(old.traits()) * played, old.range, old.reach, only=only, text=old.text)


def _entry(table: object, key: str) -> Any:
    return (
        next((value for name, value in table.items() if folded(name) == key), None)
        if isinstance(table, dict)
        else None
    )


def _update(holder: object, key: str, place: str, *, played: bool = True) -> None:
    if isinstance(holder, dict) and (listed := _entry(holder, key)) and isinstance(listed, list | dict):
        name = next(name for name in holder if folded(name) == key)
        holder[name] = [
            from_version_one(each, f"{place}{key}[{number}]", played=played)
            for number, each in enumerate(listed if isinstance(listed, list) else [listed], 1)
        ]


def update_army(data: Data) -> None:
    """Or a book. The rules of a whole army were only shown."""
    types, units = _entry(data, "types"), _entry(data, "units")
    for key, kind in types.items() if isinstance(types, dict) else ():
        _update(kind, "abilities", f"types.{key}.")
    for number, unit in enumerate(units if isinstance(units, list) else (), 1):
        _update(unit, "abilities", f"units[{number}].")
    _update(data, "rules", "", played=False)


def update_edition(data: Data) -> None:
    if isinstance(powers := _entry(data, "powers"), dict):
        for key in [key for key in powers if folded(key) == "blessing"]:
            powers[key] = from_version_one(powers[key], "powers.blessing")
