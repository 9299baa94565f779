"""Which figure a model is. `assets/art/operations.toml` has the words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from pygame import Surface

from engine.core.state import Side
from engine.games.operations.armies import Army, ModelType, UnitSheet, Weapon, one_mode_each
from engine.games.operations.photos import subject_of
from engine.games.operations.state import Battle
from engine.games.operations.units import Model
from engine.geometry.bases import Base
from scenes.table.figures.miniature import Look, fallen_image, image_of, portrait_of, stepped
from scenes.table.figures.wardrobe import Figure, dressed, hold_of, shelf, weapon_for
from scenes.table.photos import gallery
from scenes.table.sitters import Sitter

__all__ = ["Look", "fallen_image", "image_of", "look_of", "portrait", "sheet_look", "sitters_of"]

_TABLE = "operations"
_SMALL_ARMS = "sidearm", "rifle", "bolter", "shoota", "long_rifle", "twin_gun", "gauss", "bio_gun"
_PLAIN_BLADES = "sword", "dagger", "cleaver", "chainsword", "claws"
_STRONG, _ARMOURED, _BIG_MM = 7, 3, 60


def _strength(weapon: Weapon) -> int:
    return int(weapon.strength) if weapon.strength.isdecimal() else 0


def _part(weapon: Weapon) -> str:
    return weapon_for(
        _TABLE, weapon.mode_of or weapon.name, weapon.kind, "strong" * (_strength(weapon) >= _STRONG)
    )


def _armed(figure: Figure, weapons: Sequence[Weapon]) -> Figure:
    """It shows what sets it apart: a special gun before its rifle, and a power fist before a knife."""
    ranked = sorted(one_mode_each(weapons), key=_strength, reverse=True)
    guns = [part for weapon in ranked if weapon.range and (part := _part(weapon))]
    blades = [part for weapon in ranked if not weapon.range and (part := _part(weapon))]
    blades.sort(key=lambda part: part in _PLAIN_BLADES)
    if figure.hull:
        has_arms = figure.hull not in shelf("hulls")
        return figure._replace(guns=(*guns[:1], *blades[:2] * has_arms, *guns[1:]))
    guns.sort(key=lambda part: (part in _SMALL_ARMS, part == "sidearm"))
    if guns and hold_of(guns[0]) == "two_hands":
        return figure._replace(right=guns[0], left=next((b for b in blades if b not in _PLAIN_BLADES), ""))
    held = [*blades[:1], *guns[:1], *blades[1:], *guns[1:]]
    return figure._replace(right=held[0] if held else figure.right, left=held[1] if held[1:] else figure.left)


@lru_cache(maxsize=1024)
def _dressed(texts: tuple[str, ...], base: Base, **holds: bool) -> Figure:
    holds |= {
        "big": base.width_mm >= _BIG_MM,
        "boxy": base.kind == "rectangle" and base.length_mm > base.width_mm,
    }
    return dressed(_TABLE, (*texts, *(word for word in holds if holds[word])))


def _figure(
    kind: ModelType, weapons: Sequence[Weapon], base: Base, sheet: UnitSheet, faction: str, *, leads: bool
) -> Figure:
    figure = _dressed(
        (kind.name, faction, *kind.keywords),
        base,
        warlord=sheet.warlord and "character" in kind.keywords and (leads or sheet.size == 1),
        squad_leader=leads,
        transport=kind.capacity > 0,
        aircraft=kind.min_move > 0,
        armoured=0 < kind.profile.save <= _ARMOURED,
    )
    return _armed(figure, weapons)


def _leads(army: Army, sheet: UnitSheet, kind: ModelType) -> bool:
    """It is the only one of its kind in a squad, and a better fighter than the rest."""

    def worth(each: ModelType) -> tuple[int, int, str]:
        return each.profile.leadership, each.profile.wounds, each.profile.attacks

    others = [army.types[member.type] for member in sheet.models if army.types[member.type].name != kind.name]
    alike = sum(member.count for member in sheet.models if army.types[member.type].name == kind.name)
    return alike == 1 and sheet.size > 2 and all(worth(kind) > worth(other) for other in others)


def figure_of(state: Battle, model: Model) -> Figure:
    unit = state.units[model.unit]
    leads = _leads(state.forces[unit.player], unit.sheet, model.type)
    weapons = [weapon for weapon in model.weapons if weapon.name not in model.wrecked]
    return _figure(model.type, weapons, model.base, unit.sheet, unit.faction, leads=leads)


def _photo_of(state: Battle, model: Model) -> Surface | None:
    unit, number = state.units[model.home], int(model.id.rpartition(".")[2])
    return gallery().photo(subject_of(state.forces[unit.player], unit.sheet, number - 1))


def look_of(state: Battle, model: Model, *, dim: bool = False, toward: float | None = None) -> Look:
    """`toward` is the way that a figure on a round base faces."""
    facing = toward if toward is not None and model.base.kind == "round" else model.facing
    aboard = state.passengers(state.units[model.unit]) if model.type.capacity else []
    passengers = tuple(
        tuple(figure_of(state, rider) for rider in state.members(unit)) for unit in aboard if unit.models
    )
    figure = figure_of(state, model)
    facing, photo = stepped(model.base, facing), _photo_of(state, model)
    return Look(model.side, figure, model.base, facing, dim, passengers=passengers, photo=photo)


def sheet_look(army: Army, sheet: UnitSheet, side: Side, member: int = 0) -> Look:
    """Of a model in an army list, before there is a battle."""
    entry = sheet.models[member]
    kind, weapons = army.types[entry.type], [army.weapons[key] for key in army.arms(entry)]
    base, leads = Base.parse(kind.base), _leads(army, sheet, kind)
    photo = gallery().photo(subject_of(army, sheet, sum(each.count for each in sheet.models[:member])))
    return Look(
        side, _figure(kind, weapons, base, sheet, army.faction_of(sheet), leads=leads), base, photo=photo
    )


def sitters_of(army: Army, side: Side, player: str = "") -> Iterator[Sitter]:
    """For the dialog of pictures. The models of one kind in a unit share a row."""
    for number, sheet in enumerate(army.units, 1):
        looks = [sheet_look(army, sheet, side, row) for row in range(len(sheet.models))]
        rows = (row for row, member in enumerate(sheet.models) for _ in range(member.count))
        for index, row in enumerate(rows):
            kind = army.types[sheet.models[row].type].name
            name = sheet.name if sheet.size == 1 or kind == sheet.name else f"{sheet.name}: {kind}"
            subject = subject_of(army, sheet, index)
            yield Sitter(
                f"{player}-{number}.{index + 1}", subject, looks[row], army.name, name, kind, sheet.name
            )


def portrait(state: Battle, model: Model, pixels: int) -> Surface:
    """Of a set size, for lists and cards."""
    is_lost = not state.units[model.unit].models
    return portrait_of(
        Look(model.side, figure_of(state, model), model.base, dim=is_lost, photo=_photo_of(state, model)),
        pixels,
    )
