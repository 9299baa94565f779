"""The builder's pages for the army as a whole, a type of model, and a weapon."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from engine.core.terms import short_name
from engine.drafts.draft import Changes, Place, plain
from engine.drafts.labels import Choices
from engine.editing.forms import Field, fields_of, typed_field
from engine.editing.labels import Words
from engine.editing.structure import type_of
from engine.games.operations.armies import Army, Bracket, ModelType, Profile
from engine.games.operations.building import models, offered
from engine.games.operations.building.models import Row
from engine.games.operations.building.named_abilities import names_at_hand
from engine.games.operations.building.profiles import revise_type, revise_weapon
from engine.games.operations.building.revising import heading_of, revise_army
from engine.games.operations.wording.army_labels import ARMOUR_FACES
from engine.games.operations.wording.phrasing import PHRASING
from scenes.games.operations.builder.sheet import Revise, Sheet
from scenes.ui.forms.cells import Cells
from scenes.ui.forms.controls import Run
from scenes.ui.names import model_count
from scenes.ui.words import later, tr

_HOW_TO_READ = {
    8: later("A skill or save of 3 is 3+, and 7 is none."),
    7: later("A save of 3 is 3+, and 7 is none. A vehicle's wounds are its hull points."),
}


def _as_they_are(values: Iterable[str]) -> Choices:
    return [(value, value) for value in values]


def draw_army(sheet: Sheet) -> None:
    army = sheet.work.army
    cells = sheet.cells(heading_of(army), revise_army)
    sheet.title(army.name, tr("{edition}th edition", edition=army.edition))
    sheet.buttons([(tr("Rename"), partial(cells.type, cells.fields["name"]))])
    fields = [cells.fields["points"]._replace(choices=[(str(size), size) for size in offered.SIZES])]
    sheet.y = cells.grid(sheet.pen, sheet.y, fields + [cells.fields["command_points"]] * (army.edition == 8))
    sheet.note(tr("Every model of the army has the abilities on this page."))
    sheet.abilities(army.rules, revise_army, "rules")


def _draw_head(sheet: Sheet, cells: Cells, name: str, row: Row, users: int, copy: Run) -> None:
    """`users` is how many models of the army a change is for."""
    work = sheet.work
    sheet.title(name, tr("Changes are for {models}", models=model_count(users)))
    ways: list[tuple[str, Run]] = [
        (f"‹ {work.army.units[row.unit].name}", partial(work.open, row.unit)),
        (tr("Rename"), partial(cells.type, cells.fields["name"])),
    ]
    sheet.buttons(ways + [(tr("Change it for this row only"), copy)] * (users > row.of(work.army).count))


def draw_type(sheet: Sheet, row: Row) -> None:
    work, pen, army = sheet.work, sheet.pen, sheet.work.army
    key, edition = row.of(army).type, army.edition
    kind = army.types[key]

    def revise(army: Army, changes: Changes) -> Army:
        return revise_type(army, key, changes)

    cells = sheet.cells(kind, revise, names_at_hand(army))
    users = sum(member.count for unit in army.units for member in unit.models if member.type == key)
    _draw_head(sheet, cells, kind.name, row, users, work.action(models.own_type, row))
    fields = [*_fields_in(kind, Profile, ("profile",)), cells.fields["points"]]
    fields.append(cells.fields["base"]._replace(choices=_as_they_are(offered.BASES)))
    fields += [cells.fields[name] for name in ("seats", "capacity", "min_move", "mastery")]
    sheet.y = cells.grid(pen, sheet.y, (f for f in fields if offered.is_read(f.place[-1], edition)))
    sheet.note(tr(_HOW_TO_READ[edition]))
    sheet.y = cells.pills(pen, sheet.y, cells.fields["keywords"]._replace(free=True))
    (_draw_armour if edition == 7 else _draw_brackets)(sheet, cells, kind, revise)
    sheet.abilities(kind.abilities, revise)


def _fields_in(kind: ModelType, struct: type, place: Place) -> list[Field]:
    """Characteristics go by the letters that army books use."""
    return [
        field._replace(words=Words(short_name(key), field.words.label)) if key != "wounds" else field
        for field in fields_of(type_of(struct), place, plain(kind), {})
        for key in [str(field.place[-1])]
    ]


def _draw_armour(sheet: Sheet, cells: Cells, kind: ModelType, revise: Revise) -> None:
    switch = sheet.work.action(revise, {("armour",): None if kind.armour else offered.USUAL_ARMOUR})
    sheet.section(tr("A vehicle's armour"), [(tr("Remove") if kind.armour else tr("+ Add one"), switch)])
    if kind.armour:
        stat = type_of(Profile).fields[0].type
        faces = (typed_field(("armour", n), Words(face).shown(), stat) for n, face in enumerate(ARMOUR_FACES))
        sheet.y = cells.grid(sheet.pen, sheet.y, faces)


def _draw_brackets(sheet: Sheet, cells: Cells, kind: ModelType, revise: Revise) -> None:
    work, rows, whole = sheet.work, kind.damage, kind.profile
    wounds = max(1, (rows[-1].wounds if rows else whole.wounds) // 2)
    more = Bracket(
        wounds, whole.move, whole.weapon_skill, whole.ballistic_skill, whole.strength, whole.attacks
    )
    ways = [(tr("Remove the last"), work.action(revise, {("damage",): rows[:-1]}))] * bool(rows)
    ways.append((tr("+ Add one"), work.action(revise, {("damage",): (*rows, more)})))
    sheet.section(tr("Profiles when wounded"), ways)
    for index in range(len(rows)):
        sheet.y = cells.grid(sheet.pen, sheet.y, _fields_in(kind, Bracket, ("damage", index))) + 8


def draw_weapon(sheet: Sheet, row: Row, index: int) -> None:
    work, pen, army = sheet.work, sheet.pen, sheet.work.army
    key, edition = army.arms(row.of(army))[index], army.edition
    weapon = army.weapons[key]

    def revise(army: Army, changes: Changes) -> Army:
        return revise_weapon(army, key, changes)

    cells = sheet.cells(weapon, revise)
    users = sum(member.count for unit in army.units for member in unit.models if key in army.arms(member))
    _draw_head(sheet, cells, weapon.name, row, users, work.action(models.own_weapon, row, index))
    fields = dict(cells.fields)
    fields["strength"] = fields["strength"]._replace(choices=_as_they_are(offered.STRENGTHS))
    for name, held in (("kind", (weapon.kind,)), ("rules", weapon.rules)):
        choices = [
            each for each in fields[name].choices if each[1] in held or offered.is_read(each[1], edition)
        ]
        sheet.y = cells.pills(pen, sheet.y, fields[name]._replace(choices=choices))
    figures = (fields[name] for name in offered.figures_of(weapon) if offered.is_read(name, edition))
    sheet.y = cells.grid(pen, sheet.y, figures)
    sheet.note(PHRASING[army.edition].weapon(weapon))
    if weapon.text:
        sheet.section(tr("Not automated"), [(tr("Remove"), work.action(revise, {("text",): ""}))])
        sheet.note(weapon.text)
    sheet.abilities(weapon.abilities, revise)
