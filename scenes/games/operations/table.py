"""The table of Team Operations: zones, objectives and troops."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from math import atan2, degrees, dist

import pygame
from pygame import Rect, Surface

from engine.core.state import SIDES
from engine.files.album import mat_of
from engine.games.operations.actions import Stride
from engine.games.operations.measuring import ring_of
from engine.games.operations.objectives import flags_of, holder, markings_of
from engine.games.operations.orders import binding
from engine.games.operations.state import Battle
from engine.games.operations.steps import Phase
from engine.games.operations.units import Model, Unit
from engine.geometry.shapes import Point, Shape, disc
from engine.rules.aims import Marking
from engine.text.locales import language
from scenes.games.operations.sprites import Look, fallen_image, image_of, look_of
from scenes.games.operations.squads import Outlines, fights_of, labels_of
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.fights import Fight
from scenes.table.labels import Label
from scenes.table.markings import paint_markings, referees_markings
from scenes.table.marks import MODELS, halo
from scenes.table.photos import gallery
from scenes.table.table import PICK_SLACK, Naming, Table
from scenes.table.tokens import badge_image
from scenes.ui.style import INK, Colour, mix, side_text
from scenes.ui.words import tr


def is_spent(state: Battle, unit: Unit) -> bool:
    """Whether it has acted this turn, and no order's second card will let it act again."""
    laid = binding(state, unit.team)
    bound = laid.teams if laid and laid.revealed else ()
    acting = () if state.phase == Phase.CARD else state.acting
    return (
        state.by_teams
        and (unit.team in state.played if state.stage else "active" in unit.flags)
        and state.phase in (Phase.CARD, *ACTING)
        and unit.team not in acting
        and all(team in state.played and team not in acting for team in bound)
    )


ACTING = (
    Phase.RESERVES,
    Phase.MOVE,
    Phase.PSYCHIC,
    Phase.SHOOT,
    Phase.CHARGE,
    Phase.CHARGE_FIGHTS,
    Phase.REGROUP,
    Phase.WITCHFIRE,
    Phase.CEASE_FIRE,
    Phase.NERVE,
)


Sprite = tuple[Surface, Point, Point]
"""A picture, the place of its centre, and a shift in pixels."""


class Sprites(Node, ABC):
    """Many pictures in one node, laid out again only when the state, the camera or a glide changes."""

    def __init__(self, state: Battle, gliding: dict[str, Point]) -> None:
        super().__init__()
        self.state, self.gliding = state, gliding
        self._laid: tuple[object, list[tuple[Surface, tuple[int, int]]]] | None = None

    def show(self, state: Battle) -> None:
        self.state, self._laid = state, None

    @abstractmethod
    def sprites(self, canvas: Canvas) -> Iterator[Sprite]: ...

    def paint(self, canvas: Canvas) -> None:
        key = canvas.origin, canvas.turn, canvas.unit, dict(self.gliding)
        if self._laid is None or self._laid[0] != key:
            self._laid = key, [(sprite[0], canvas.corner(*sprite)) for sprite in self.sprites(canvas)]
        canvas.touched += canvas.surface.blits(self._laid[1]) or ()


class Troops(Sprites):
    """Each figure faces its foe, or else the nearest enemy unit."""

    layer = MODELS

    def __init__(self, table: OperationsTable) -> None:
        super().__init__(table.state, table.gliding)
        self._table, self._is_stale = table, True
        self._looks: dict[str, tuple[Model, object, Look]] = {}
        self._images: tuple[float, list[tuple[Model, Surface]]] = 0.0, []

    def show(self, state: Battle) -> None:
        super().show(state)
        self._is_stale = True

    def _dress(self) -> None:
        state, before, self._looks = self.state, self._looks, {}
        units, edition = [unit for unit in state.on_table() if unit.models], gallery().edition
        middles = [(unit.side, ring_of(state, unit).centre) for unit in units]
        foes = {a: b for one, other in self._table.fights_now() for a, b in ((one, other), (other, one))}
        for unit, (_, middle) in zip(units, middles, strict=True):
            enemies = [place for side, place in middles if side != unit.side] or [state.map.centre]
            ahead = _way(middle, min(enemies, key=partial(dist, middle)))
            is_dim, riders = is_spent(state, unit), [rider.models for rider in state.passengers(unit)]
            for model in (model for model in state.members(unit) if model.on_table):
                toward = (
                    _way(model.position, state.models[foes[model.id]].position) if model.id in foes else ahead
                )
                known, pose = before.get(model.id), (is_dim, toward, riders, edition)
                if not (known and known[0] is model and known[1] == pose):
                    known = model, pose, look_of(state, model, dim=is_dim, toward=toward)
                self._looks[model.id] = known

    def look_for(self, model: Model) -> Look:
        """As it was last drawn."""
        known = self._looks.get(model.id)
        return known[2] if known else look_of(self.state, model)

    def sprites(self, canvas: Canvas) -> Iterator[Sprite]:
        if self._is_stale:
            self._dress()
        if self._is_stale or self._images[0] != canvas.scale:
            images = [(model, image_of(look, canvas.scale)) for model, _, look in self._looks.values()]
            self._images, self._is_stale = (canvas.scale, images), False
        for model, image in self._images[1]:
            yield image, self.gliding.get(model.id, model.position), (0, 0)


def _way(start: Point, end: Point) -> float:
    """To the nearest 45°, so that few pictures serve a whole army."""
    return 45.0 * round(degrees(atan2(end[1] - start[1], end[0] - start[0])) / 45)


@lru_cache(maxsize=16)
def _objective_image(colour: Colour, radius: float, scale: float, unit: float) -> Surface:
    half = round(max(radius * scale, 24 * unit) + 3 * unit)
    image = Surface((2 * half, 2 * half), pygame.SRCALPHA)
    canvas = Canvas(image, complex(half, -half), scale, unit)
    canvas.dashed_ring((0, 0), radius, mix(colour, INK, 0.2), 1.5)
    canvas.sprite(badge_image(("flag", colour), round(max(20 * unit, 1.2 * scale))), (0, 0))
    return image


class Objectives(Sprites):
    """Each is in the colour of the side that holds it."""

    layer = MODELS - 2

    def sprites(self, canvas: Canvas) -> Iterator[Sprite]:
        for flag in flags_of(self.state):
            at, radius, colour = flag.point, flag.aim.within, side_text(holder(self.state, flag))
            ring = radius * (radius * canvas.scale < canvas.surface.width)  # a larger one is out of view
            yield _objective_image(colour, ring, canvas.scale, canvas.unit), at, (0, 0)


class Places(Node):
    """The scenario's other places, and the referee's markers."""

    layer = MODELS - 3
    _found: tuple[str, list[Marking]] | None

    def __init__(self, state: Battle) -> None:
        super().__init__()
        self.show(state)

    def show(self, state: Battle) -> None:
        self._state, self._found = state, None

    @property
    def markings(self) -> list[Marking]:
        if self._found is None or self._found[0] != language():
            self._found = language(), [*referees_markings(self._state), *markings_of(self._state)]
        return self._found[1]

    def paint(self, canvas: Canvas) -> None:
        paint_markings(canvas, self.markings, self._state.board.size)


class OperationsTable(Table):
    def __init__(self, state: Battle, viewport: Rect, unit: float = 1.0) -> None:
        super().__init__(state.board, "ash", viewport, unit)
        self.state = state
        self.places, self.troops = self.add(Places(state)), self.add(Troops(self))
        self._objectives, self._outlines = self.add(Objectives(state, {})), self.floor.add(Outlines(state))
        self.show(state)

    def show(self, state: Battle) -> None:
        self.state = state
        for layer in (self.places, self.troops, self._objectives, self._outlines):
            layer.show(state)
        self.picture = gallery().mat(mat_of(state.scenario.id, state.scenario.mat))
        self.lay_out(state.board, {side: state.zone(side) for side in SIDES})

    def standing(self) -> Iterable[Model]:
        return (model for model in self.state.models.values() if model.on_table)

    def labels(self) -> Iterator[Label]:
        naming: Naming = "numbers" if self.naming == "few" and self.closeness < 0 else self.naming
        yield from labels_of(self.state, naming, self.traces.past)
        for flag in (flags := flags_of(self.state)):
            words = [tr("Objective {number}", number=flag.number)] * (len(flags) > 1 and naming != "numbers")
            if text := " ".join([*words, *[f"+{flag.value}"] * bool(flag.value)]):
                side, place = holder(self.state, flag) or "neutral", disc(*flag.point, 0.7)
                yield Label(f"flag {flag.number}", side, (place,), text=text)

    def fixtures(self) -> Iterable[Shape]:
        return (disc(*flag.point, 0.7) for flag in flags_of(self.state))

    def fights(self) -> Iterable[Fight]:
        return fights_of(self.state)

    def body_of(self, model: str, scale: float) -> Surface | None:
        if (fallen := self.state.models[model]).wounds:
            return None
        x, y = fallen.position  # the same body always lies the same way
        return fallen_image(look_of(self.state, fallen, toward=180.0 * (round(7 * x + 3 * y) % 2)), scale)

    def model_at(self, point: Point) -> Model | None:
        state, slack = self.state, PICK_SLACK * self.unit / self.camera.scale
        units = (
            unit
            for unit in state.on_table()
            if unit.models and ring_of(state, unit).distance(*point) <= slack
        )
        near = [
            (away, m.id)
            for unit in units
            for m in state.members(unit)
            if (away := m.shape.distance(*point)) <= slack
        ]
        return state.models[min(near)[1]] if near else None


def ring_unit(canvas: Canvas, state: Battle, unit: Unit, colour: Colour, width: float = 1) -> None:
    for model in state.members(unit) if unit.on_table else ():
        halo(canvas, model.shape, colour, width)


@lru_cache(maxsize=256)
def _ghost_image(look: Look, scale: float) -> Surface:
    image = image_of(look, scale).copy()
    image.set_alpha(200)
    return image


def ghosts(canvas: Canvas, state: Battle, strides: Iterable[Stride], colour: Colour) -> None:
    """Models where they would stand, with their paths."""
    looks: dict[object, Look] = {}
    for stride in strides:
        model, path = state.models[stride.model], stride.path
        toward = _way(path[0], path[-1]) if path[1:] else None
        alike = model.home, model.name, toward, model.facing, *(weapon.name for weapon in model.weapons)
        look = looks[alike] = looks.get(alike) or look_of(state, model, toward=toward)
        if stride.facing is not None and model.shape.faces:
            look = look._replace(facing=stride.facing)
        if len(stride.path) > 1:
            canvas.stroke(stride.path, mix(colour, INK, 0.35))
        canvas.sprite(_ghost_image(look, canvas.scale), stride.path[-1])
        halo(canvas, model.base_at(stride.path[-1], stride.facing), colour, 1)
