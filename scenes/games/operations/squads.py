"""Units as wholes: the outline round a squad, its one label, its fields, and whom it fights."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache, partial

import pygame
import shapely

from engine.core.state import Side
from engine.games.operations.abilities import command, defences, rolls
from engine.games.operations.fields import covers, fields_for, is_on
from engine.games.operations.measuring import engaged_with, shapes_of
from engine.games.operations.state import Battle
from engine.games.operations.units import Field, Model, Unit
from engine.games.operations.wording.terms import cover_text, team_number
from engine.geometry.shapes import Point, Shape, gap, within
from scenes.games.operations.marks import MEANINGS, STATES, badges_of
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.deeds import Past
from scenes.table.fights import Fight
from scenes.table.labels import Label, pennant_image
from scenes.table.shading import rings
from scenes.table.table import Naming
from scenes.table.tokens import Badge, sign_of
from scenes.ui.hint import Sign
from scenes.ui.style import INK, SIDE_COLOURS, WHITE, Colour, mix
from scenes.ui.words import tr, trn

CHARGED: Badge = ("chevrons", WHITE)
FIELD_COLOURS: tuple[Colour, ...] = (
    (110, 240, 255),
    (240, 150, 255),
    (255, 200, 170),
    (170, 160, 255),
    (215, 235, 235),
    (255, 130, 175),
)
_FIELD_GLYPHS: dict[type, str] = {
    defences.Save: "shield",
    defences.IgnoreWounds: "drop",
    rolls.Reroll: "star",
    rolls.Bonus: "target",
    command.Leads: "crown",
    command.LosesAtMost: "crown",
}
_MARGIN, _BRIDGE = 0.16, 1.15
"""Inches round the bases, and half the widest gap that an outline spans."""


def field_badge(state: Battle, field: Field) -> Badge:
    """Its glyph says what kind of thing it does, and its colour which of the battle's fields it is."""
    names = list(dict.fromkeys(each.ability.name for each in state.fields.every))
    glyph = next((_FIELD_GLYPHS[type(t)] for t in field.ability.do if type(t) in _FIELD_GLYPHS), "spark")
    return glyph, FIELD_COLOURS[names.index(field.ability.name) % len(FIELD_COLOURS)]


@lru_cache(maxsize=256)
def _outline(shapes: tuple[Shape, ...]) -> list[list[Point]]:
    cores = shapely.MultiPoint([point for shape in shapes for point in shape.core])
    grown = cores.buffer(max(shape.radius for shape in shapes) + _MARGIN + _BRIDGE, quad_segs=4)
    solid = shapely.union_all([shapely.Polygon(part.exterior) for part in shapely.get_parts(grown)])
    return list(rings(solid.buffer(-_BRIDGE, quad_segs=4)))


class Outlines(Node):
    """A wash of its side's colour under each squad, edged in a line for Red and in dashes for Blue."""

    layer = 4

    def __init__(self, state: Battle) -> None:
        super().__init__()
        self.show(state)

    def show(self, state: Battle) -> None:
        self._state = state
        self._squads: tuple[tuple[Side, tuple[Shape, ...]], ...] | None = None

    @property
    def squads(self) -> tuple[tuple[Side, tuple[Shape, ...]], ...]:
        if self._squads is None:
            units = (unit for unit in self._state.on_table() if len(unit.models) > 1)
            placed = ((u.side, tuple(m.shape for m in self._state.members(u) if m.on_table)) for u in units)
            self._squads = tuple((side, shapes) for side, shapes in placed if shapes)
        return self._squads

    def look(self) -> Hashable:
        return self.squads

    def paint(self, canvas: Canvas) -> None:
        outlines = [(side, ring) for side, shapes in self.squads for ring in _outline(shapes)]
        for side, ring in outlines:
            if box := canvas.bounds(ring):
                wash = pygame.Surface(box.size, pygame.SRCALPHA)
                canvas.onto(wash, box.topleft).fill(ring, (*mix(SIDE_COLOURS[side], INK, 0.25), 90))
                canvas.surface.blit(wash, box)
        for side, ring in outlines:
            colour = mix(SIDE_COLOURS[side], WHITE, 0.35)
            if side == "red":
                canvas.stroke(ring, colour, 1.5)
            else:
                canvas.dashes(ring, colour, 2, 5)


def fights_of(state: Battle) -> list[Fight]:
    """Each model and the nearest enemy that it can reach."""
    reach, pairs = state.charts.spacing.engagement, set[Fight]()
    for unit in state.on_table():
        enemies = [
            model for enemy in engaged_with(state, unit) for model in state.members(enemy) if model.on_table
        ]
        for model in state.members(unit) if enemies else ():
            near = [(gap(model.shape, e.shape), e.id) for e in enemies if within(model.shape, e.shape, reach)]
            if near and model.on_table:
                pairs.add((min(model.id, other := min(near)[1]), max(model.id, other)))
    return sorted(pairs)


def _strength(state: Battle, unit: Unit) -> str:
    """Its models, or a lone one's wounds once it has lost any."""
    models = state.members(unit)
    if len(models) > 1 or unit.size > 1:
        return f"×{len(models)}"
    return f"{models[0].wounds}/{models[0].profile.wounds}" * (models[0].wounds < models[0].profile.wounds)


def _fields_on(state: Battle, unit: Unit) -> dict[Badge, Field]:
    models = state.members(unit)
    return {
        field_badge(state, field): field
        for field in fields_for(state, unit)
        if state.round and any(field.source != m.id and is_on(state, field, m, unit) for m in models)
    }


def signs_of(state: Battle, model: Model) -> tuple[Sign, ...]:
    """What the number and the badges on its unit's label mean."""
    unit = state.units[model.unit]
    if not unit.on_table:
        return ()
    number, is_active = team_number(state, unit.team), "active" in unit.flags
    team = (
        tr("Team {number} is active: its card has been played.", number=number)
        if is_active
        else tr("Team {number} is inactive: its card is still to be played.", number=number)
    )
    pennant = Sign(partial(pennant_image, number, unit.side, is_active), team)
    why = {cover.field.id: cover_text(cover) for cover in covers(state, model)}
    states, fields = badges_of(state, unit), _fields_on(state, unit)
    return (
        *[pennant] * bool(state.round and state.by_teams),
        *[sign_of(CHARGED, tr("It has charged."))] * ("charged" in unit.flags),
        *(sign_of(badge, tr(MEANINGS[name])) for name, badge in STATES.items() if badge in states),
        *(sign_of(badge, why[field.id]) for badge, field in fields.items()),
    )


def _label(state: Battle, unit: Unit, naming: Naming) -> Label:
    riders, words = state.passengers(unit), [_strength(state, unit)]
    if aboard := sum(len(rider.models) for rider in riders):
        words.append(f"+{aboard}" if naming == "numbers" else trn("({n} aboard)", "({n} aboard)", aboard))
    badges = (*[CHARGED] * ("charged" in unit.flags), *badges_of(state, unit), *_fields_on(state, unit))
    teams = "+".join(dict.fromkeys(team_number(state, each.team) for each in (unit, *riders)))
    name, note = unit.name * (naming != "numbers"), " ".join(filter(None, words))
    shapes, foes = (
        tuple(shapes_of(state, unit)),
        ", ".join(enemy.name for enemy in engaged_with(state, unit) if name),
    )
    return Label(
        unit.id,
        unit.side,
        shapes,
        unit.models,
        name,
        badges,
        teams,
        "active" in unit.flags,
        note,
        foes and tr("vs {foes}", foes=foes),
    )


def labels_of(state: Battle, naming: Naming, past: Past) -> Iterator[Label]:
    units = [u for u in state.on_table() if u.models and all(m.on_table for m in state.members(u))]
    yield from (_label(state, unit, naming) for unit in units)
    lost = defaultdict[str, list[Shape]](list)
    for fall, _ in past.just_fallen:
        if not (model := state.models[fall.targets[0]]).wounds:
            lost[model.home].append(model.base_at(fall.points[0]))
    for unit, bodies in ((state.units[home], bodies) for home, bodies in lost.items()):
        note = trn("{n} fell", "{n} fell", len(bodies)) if unit.models or unit.host else tr("destroyed")
        name = f"{unit.name}:" * (naming != "numbers" or not unit.models)
        yield Label(f"{unit.id} fell", unit.side, tuple(bodies), text=name, note=note, fallen=True)
    for unit in units if naming == "names" else ():
        kinds = Counter(model.name for model in state.members(unit))
        for model in state.members(unit):
            if kinds[model.name] == 1 < len(kinds):
                yield Label(model.id, model.side, (model.shape,), (model.id,), model.name)
