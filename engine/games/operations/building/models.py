"""Changing the models of a unit: how many, of which type, and with which weapons."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.drafts.draft import Changes
from engine.games.operations.armies import Army, Member
from engine.games.operations.building.revising import free_key, free_name, revised, with_models
from engine.games.operations.building.stock import Stock, Taking
from engine.text.language import tr


class Row(NamedTuple):
    """Some models that are alike: the place of their unit, and theirs in it."""

    unit: int
    member: int

    def of(self, army: Army) -> Member:
        return army.units[self.unit].models[self.member]


def _replaced(army: Army, row: Row, *new: Member, **parts: object) -> Army:
    models = army.units[row.unit].models
    return with_models(army, row.unit, (*models[: row.member], *new, *models[row.member + 1 :]), **parts)


def add_model(army: Army, unit: int, stock: Stock, key: str) -> Army:
    taking = Taking(army, stock)
    models = (*army.units[unit].models, _model_from(taking, stock, key))
    return with_models(army, unit, models, types=taking.types, weapons=taking.weapons)


def change_type(army: Army, row: Row, stock: Stock, key: str) -> Army:
    """As many models, with the new type's weapons and cost."""
    taking = Taking(army, stock)
    new = replace(_model_from(taking, stock, key), count=row.of(army).count)
    return _replaced(army, row, new, types=taking.types, weapons=taking.weapons)


def usual_model(stock: Stock, key: str) -> Member:
    """One of that type as the stock first fields it, since an imported type has no price of its own."""
    fielded = (member for unit in stock.army.units for member in unit.models if member.type == key)
    return replace(next(fielded, Member(key)), count=1, photo=())


def _model_from(taking: Taking, stock: Stock, key: str) -> Member:
    return taking.member(usual_model(stock, key))


def remove_models(army: Army, row: Row) -> Army:
    return _replaced(army, row)


def revise_models(army: Army, row: Row, changes: Changes) -> Army:
    """Their number, or their points."""
    return _replaced(army, row, revised(row.of(army), changes))


def single_out(army: Army, row: Row) -> Army:
    """One of them gets a row of its own, so that it can be armed otherwise."""
    member = row.of(army)
    if member.count == 1:
        raise BadInput(tr("this model has a row of its own already"))
    return _replaced(army, row, replace(member, count=member.count - 1), replace(member, count=1))


def _rearmed(member: Member, weapons: tuple[str, ...], dearer: int) -> Member:
    """A fixed price follows the weapons too."""
    points = None if member.points is None else max(0, member.points + dearer)
    return replace(member, weapons=weapons, points=points)


def add_weapon(army: Army, row: Row, stock: Stock, key: str) -> Army:
    """With all its profiles, if it has several."""
    taking, member, offered = Taking(army, stock), row.of(army), stock.army.weapons
    mode_of = offered[key].mode_of
    modes = [each for each, weapon in offered.items() if weapon.mode_of == mode_of] if mode_of else [key]
    keys = [*map(taking.weapon, modes)]
    new = _rearmed(member, (*army.arms(member), *keys), sum(taking.weapons[each].points for each in keys))
    return _replaced(army, row, new, weapons=taking.weapons)


def remove_weapon(army: Army, row: Row, index: int) -> Army:
    member = row.of(army)
    arms = army.arms(member)
    left = (*arms[:index], *arms[index + 1 :])
    return _replaced(army, row, _rearmed(member, left, -army.weapons[arms[index]].points))


def own_type(army: Army, row: Row) -> Army:
    """These models get a copy of their type, which can be changed for them alone."""
    member = row.of(army)
    kind = army.types[member.type]
    name = free_name(kind.name, (each.name for each in army.types.values()))
    key = free_key(name, army.types)
    return _replaced(army, row, replace(member, type=key), types=army.types | {key: replace(kind, name=name)})


def own_weapon(army: Army, row: Row, index: int) -> Army:
    """Likewise for one of their weapons."""
    member = row.of(army)
    arms = army.arms(member)
    weapon = army.weapons[arms[index]]
    name = free_name(weapon.name, (each.name for each in army.weapons.values()))
    key = free_key(name, army.weapons)
    new = replace(member, weapons=(*arms[:index], key, *arms[index + 1 :]))
    return _replaced(army, row, new, weapons=army.weapons | {key: replace(weapon, name=name)})
