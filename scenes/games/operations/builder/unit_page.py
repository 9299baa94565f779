"""The builder's page for a unit: its models, their weapons, its transport and its abilities."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from pygame import FRect

from engine.drafts.draft import Changes
from engine.games.operations.armies import Army, UnitSheet
from engine.games.operations.building import models, units
from engine.games.operations.building.models import Row
from engine.games.operations.building.stock import Stock
from engine.games.operations.wording.phrasing import PHRASING
from engine.text.words import listed
from scenes.games.operations.builder.photos import photograph
from scenes.games.operations.builder.sheet import Sheet
from scenes.games.operations.team_cards import point_count
from scenes.ui.forms.controls import ROW, Run
from scenes.ui.forms.menu_dialog import Item, MenuDialog
from scenes.ui.names import model_count
from scenes.ui.widgets import Command
from scenes.ui.words import tr

Taker = Callable[[Stock, str], Run]
"""Gives what takes the entry of that key from a stock."""


def draw_unit(sheet: Sheet, index: int) -> None:
    work, army = sheet.work, sheet.work.army
    unit = army.units[index]

    def revise(army: Army, changes: Changes) -> Army:
        return units.revise_unit(army, index, changes)

    cells, warlord = sheet.cells(unit, revise), tr("Warlord")
    sheet.title(unit.name, f"{model_count(unit.size)} · {point_count(army.cost(unit))}")
    ways: list[tuple[str, Run]] = [
        (tr("Rename"), partial(cells.type, cells.fields["name"])),
        (tr("Copy"), lambda: work.take_with_a_new_unit(units.copy_unit(army, index))),
        (tr("Photo…"), partial(photograph, sheet.app, work)),
        (tr("Remove"), sheet.controls.removing(work.action(units.remove_unit, index))),
        (warlord, work.action(revise, {("warlord",): not unit.warlord})),
    ]
    if unit.rides or units.transports_for(army, unit):
        ride = tr("Rides in {transport}", transport=unit.rides) if unit.rides else tr("On foot")
        ways.append((f"{ride}…", partial(_pick_transport, sheet, index)))
    sheet.buttons(ways, warlord * unit.warlord)
    sheet.y = cells.grid(sheet.pen, sheet.y, [cells.fields["extra_points"], cells.fields["splits"]]) + 2
    add = partial(_pick_type, sheet, lambda stock, key: work.action(models.add_model, index, stock, key))
    sheet.section(tr("Models"), [(tr("+ Another type…"), add)])
    for member in range(len(unit.models)):
        _draw_models(sheet, Row(index, member))
        _draw_weapons(sheet, Row(index, member))
    sheet.abilities(unit.abilities, revise)
    if names := dict.fromkeys(
        each.name for member in unit.models for each in army.types[member.type].abilities
    ):
        sheet.note(tr("On its models' own pages: {abilities}.", abilities=listed(names)))


def _draw_models(sheet: Sheet, row: Row) -> None:
    work, pen, box, y = sheet.work, sheet.pen, sheet.box, sheet.y
    army = work.army
    member = row.of(army)
    cells = sheet.cells(member, lambda army, changes: models.revise_models(army, row, changes), name=row)
    cells.stepper(pen, FRect(box.left, y, 92, ROW), cells.fields["count"])
    retype = partial(_pick_type, sheet, lambda stock, key: work.action(models.change_type, row, stock, key))
    price = partial(cells.type, cells.fields["points"])
    buttons: list[tuple[str, str, float, Run]] = [
        ("profile", f"{army.types[member.type].name} ›", box.width - 402, partial(work.open, *row)),
        ("points", tr("{points} each", points=army.model_cost(member)), 76, price),
        ("type", tr("Other type…"), 94, retype),
        ("single", tr("Single one out"), 94, work.action(models.single_out, row)),
        ("remove", "×", ROW, sheet.controls.removing(work.action(models.remove_models, row))),
    ]
    x = box.left + 96
    for name, label, width, run in buttons:
        if name != "single" or member.count > 1:
            sheet.controls.button(pen, FRect(x, y, width, ROW), label, (row, name), run)
        x += width + 4
    sheet.y += ROW + 4


def _draw_weapons(sheet: Sheet, row: Row) -> None:
    work, pen, box, button = sheet.work, sheet.pen, sheet.box, sheet.controls.button
    army, x = work.army, box.left + 96
    add = partial(_pick_weapon, sheet, lambda stock, key: work.action(models.add_weapon, row, stock, key))
    button(pen, FRect(box.left, sheet.y, 92, ROW), tr("+ Weapon…"), (row, "weapon"), add)
    for index, key in enumerate(army.arms(row.of(army))):
        label = f"{army.weapons[key].name} ›"
        width = min(pen.measure(label, 12.5) + 16, box.width - 96 - ROW)
        if x + width + ROW - 4 > box.right:
            x, sheet.y = box.left + 96, sheet.y + ROW + 4
        button(pen, FRect(x, sheet.y, width, ROW), label, (row, index), partial(work.open, *row, index))
        remove = sheet.controls.removing(work.action(models.remove_weapon, row, index))
        button(pen, FRect(x + width - 1, sheet.y, ROW - 4, ROW), "×", (row, index, "×"), remove)
        x += width + ROW + 1
    sheet.y += ROW + 14


def _pick_transport(sheet: Sheet, index: int) -> None:
    work, army = sheet.work, sheet.work.army
    unit = army.units[index]

    def item(label: str, text: str, name: str | None) -> Item:
        return Item(
            label, text, work.action(units.revise_unit, index, {("rides",): name}), name == unit.rides
        )

    def seats(transport: UnitSheet) -> str:
        wanted, seats = units.seats_wanted(army, transport), units.capacity(army, transport)
        return tr("{wanted} of {seats} seats are taken.", wanted=wanted, seats=seats)

    items = [item(tr("On foot"), "", None)]
    items += [item(each.name, seats(each), each.name) for each in units.transports_for(army, unit)]
    sheet.app.open(MenuDialog(sheet.app, unit.name, lambda: items))


def _pick(sheet: Sheet, title: str, items_of: Callable[[Stock], list[Item]], own: bool = False) -> None:
    """From the open book or army, or from the `own` army."""
    app, work = sheet.app, sheet.work
    stock, other = (Stock(work.army), work.stock.title) if own else (work.stock, tr("This army"))
    items = sorted(items_of(stock), key=lambda item: item.label.casefold())
    turn = Command(f"{other} ›", app.closing(partial(_pick, sheet, title, items_of, not own)))
    app.open(MenuDialog(app, f"{title}: {stock.title}", lambda: items, others=[turn]))


def _pick_type(sheet: Sheet, take: Taker) -> None:
    def items_of(stock: Stock) -> list[Item]:
        return [
            Item(
                kind.name,
                point_count(stock.army.model_cost(models.usual_model(stock, key))),
                take(stock, key),
            )
            for key, kind in stock.army.types.items()
        ]

    _pick(sheet, tr("Models"), items_of)


def _pick_weapon(sheet: Sheet, take: Taker) -> None:
    def items_of(stock: Stock) -> list[Item]:
        figures = PHRASING[stock.army.edition].weapon
        return [
            Item(weapon.name, f"{point_count(weapon.points)} · {figures(weapon)}", take(stock, key))
            for key, weapon in stock.army.weapons.items()
        ]

    _pick(sheet, tr("Weapons"), items_of)
