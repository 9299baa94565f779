"""Badges for what has befallen a unit, a vehicle's facings, and templates."""

from __future__ import annotations

from collections.abc import Iterable

import pygame
import shapely

from engine.games.operations.measuring import Hidden
from engine.games.operations.names import BLESSINGS
from engine.games.operations.state import Battle
from engine.games.operations.units import Model, Unit
from engine.geometry.regions import footprint
from engine.geometry.shapes import Shape, posed
from scenes.graph.canvas import Canvas
from scenes.table.shading import rings
from scenes.table.tokens import Badge
from scenes.ui.style import BAD, GOLD, INK, MUTED, WHITE, Colour
from scenes.ui.words import later

WARP: Colour = (200, 160, 255)
FIRE: Colour = (255, 160, 60)
STATES: dict[str, Badge] = {
    "broken": ("down", BAD),
    "shaken": ("alarm", FIRE),
    "stunned": ("pause", FIRE),
    "immobilised": ("cross", BAD),
    "blessed": ("eye", WARP),
    "evading": ("shield", WHITE),
    "ready": ("hourglass", WHITE),
    "duelling": ("sword", FIRE),
    "carrying": ("flag", GOLD),
}
MEANINGS = {
    "broken": later("It is falling back."),
    "shaken": later("Shaken: only snap shots."),
    "stunned": later("Stunned: snap shots, and no move."),
    "immobilised": later("Immobilised."),
    "blessed": later("It has an ability for a time."),
    "evading": later("Gone to ground, or jinking."),
    "ready": later("It has been made ready."),
    "duelling": later("In a challenge."),
    "carrying": later("It carries an objective."),
}
_WASH, _ARC = 80, 1.5


def badges_of(state: Battle, unit: Unit) -> list[Badge]:
    held = {"broken" * unit.broken, "ready" * bool(unit.ready)}
    held.update("evading" if each.name in BLESSINGS else "blessed" for each in unit.blessings)
    held.update("duelling" for model in state.members(unit) if model.duel)
    held.update("carrying" for model in state.carried.values() if model in unit.models)
    held.update(result for model in state.members(unit) for result in model.damage)
    return [badge for name, badge in STATES.items() if name in held]


def draw_facings(canvas: Canvas, model: Model) -> None:
    """The hull's diagonals, with the armour between them."""
    if not model.type.armour or model.base.kind == "round":
        return
    (front, side, rear), across = model.type.armour, model.base.width / 2
    along = across * model.base.length_mm / model.base.width_mm
    for x, y in ((along, across), (along, -across), (-along, across), (-along, -across)):
        canvas.dashes(posed(((x, y), (_ARC * x, _ARC * y)), *model.position, model.facing), MUTED)
    places = posed(
        ((along + 0.8, 0), (0, across + 0.8), (0, -across - 0.8), (-along - 0.8, 0)),
        *model.position,
        model.facing,
    )
    for armour, place in zip((front, side, side, rear), places, strict=True):
        canvas.label(str(armour), place, WHITE, size=10)


def draw_hidden(canvas: Canvas, hidden: Hidden) -> None:
    """What is in the way of a shot."""
    for _, shapes in hidden.things:
        for ring in rings(shapely.union_all([footprint(shape, 0.1) for shape in shapes])):
            canvas.stroke(ring, INK, 5.5, closed=True)
            canvas.stroke(ring, BAD, 3, closed=True)


def draw_template(canvas: Canvas, shapes: Iterable[Shape], colour: Colour) -> None:
    """See-through, so that the models under it show."""
    outline = next(iter(rings(shapely.union_all([footprint(shape) for shape in shapes]).convex_hull)))
    if box := canvas.bounds(outline):
        wash = pygame.Surface(box.size, pygame.SRCALPHA)
        canvas.onto(wash, box.topleft).fill(outline, (*colour, _WASH))
        canvas.touched.append(canvas.surface.blit(wash, box))
    canvas.trail(outline, colour, 1.5)
