"""The table of Team Operations: zones, objectives, troops and their pennants."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from engine.core.state import SIDES
from engine.games.operations.actions import Stride
from engine.games.operations.measuring import ring_of
from engine.games.operations.objectives import flags_of, holder, markings_of
from engine.games.operations.orders import binding
from engine.games.operations.state import Battle
from engine.games.operations.steps import Phase
from engine.games.operations.units import Model, Unit
from engine.games.operations.wording.terms import team_number
from engine.geometry.shapes import Point
from engine.rules.aims import Marking
from engine.text.locales import language
from scenes.games.operations.marks import badges_of
from scenes.games.operations.sprites import Look, image_of, look_of
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.markings import paint_markings, referees_markings
from scenes.table.marks import BADGES, MODELS, halo
from scenes.table.table import PICK_SLACK, Table
from scenes.table.tokens import badge_image
from scenes.ui.style import BAD, GOLD, INK, Colour, lettering, mix, side_text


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
    layer = MODELS
    _looks: list[tuple[Model, Look]] | None = None

    def show(self, state: Battle) -> None:
        super().show(state)
        self._looks = None

    def sprites(self, canvas: Canvas) -> Iterator[Sprite]:
        state = self.state
        if self._looks is None:
            self._looks = [
                (
                    model,
                    look_of(state, model, dim=is_spent(state, unit)),
                )
                for unit in state.on_table()
                for model in state.members(unit)
                if model.on_table
            ]
        for model, look in self._looks:
            yield image_of(look, canvas.scale), self.gliding.get(model.id, model.position), (0, 0)


@lru_cache(maxsize=256)
def pennant_image(text: str, colour: Colour, active: bool, pixels: int) -> Surface:
    """Solid while the team is inactive, and hollow once it is active."""
    label = lettering(text, round(pixels * 0.78), colour if active else INK, True)
    image = Surface((max(pixels, label.width + pixels // 3), pixels), pygame.SRCALPHA)
    pygame.draw.rect(image, INK if active else colour, image.get_rect(), border_radius=pixels // 4)
    pygame.draw.rect(image, colour if active else INK, image.get_rect(), 1, pixels // 4)
    image.blit(label, label.get_rect(center=image.get_rect().center))
    return image


class Pennants(Sprites):
    """Over each unit: its team, whether it has charged, its passengers, and a lone model's wounds."""

    layer = BADGES

    def sprites(self, canvas: Canvas) -> Iterator[Sprite]:
        state, pixels = self.state, round(14 * canvas.unit)
        for unit in state.on_table():
            models = [model for model in state.members(unit) if model.on_table]
            if not models:
                continue
            top = max(models, key=lambda model: model.shape.y)
            x, y = self.gliding.get(top.id, top.position)
            at = x, y + top.shape.bounds[3] - top.shape.y
            units = unit, *state.passengers(unit)
            images = [
                pennant_image(team_number(state, u.team), side_text(u.side), "active" in u.flags, pixels)
                for u in units
            ]
            images += [badge_image(("chevrons", GOLD), pixels)] * ("charged" in unit.flags)
            images += [badge_image(badge, pixels) for badge in badges_of(state, unit)]
            if hurt := next((m for m in models if m.wounds < m.profile.wounds), None):
                images.append(pennant_image(f"{hurt.wounds}/{hurt.profile.wounds}", BAD, True, pixels))
            left = -sum(image.width + 1 for image in images) / 2
            for image in images:
                yield image, at, (left + image.width / 2, -0.62 * pixels)
                left += image.width + 1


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


class Values(Sprites):
    """What markers are worth, above the models that crowd round them."""

    layer = BADGES

    def sprites(self, canvas: Canvas) -> Iterator[Sprite]:
        pixels = round(15 * canvas.unit)
        for flag in (flag for flag in flags_of(self.state) if flag.value):
            yield pennant_image(f"+{flag.value}", GOLD, False, pixels), flag.point, (0, 1.3 * pixels)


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
        self.gliding: dict[str, Point] = {}
        """Where the models are that an animation is moving."""
        self.places = self.add(Places(state))
        self._layers = [
            self.add(kind(state, self.gliding)) for kind in (Objectives, Troops, Pennants, Values)
        ]
        self.show(state)

    def show(self, state: Battle) -> None:
        self.state = state
        self.places.show(state)
        for layer in self._layers:
            layer.show(state)
        self.lay_out(state.board, {side: state.zone(side) for side in SIDES})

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
    for stride in strides:
        model = state.models[stride.model]
        look = look_of(state, model)
        if stride.facing is not None and model.shape.faces:
            look = look._replace(facing=stride.facing)
        if len(stride.path) > 1:
            canvas.stroke(stride.path, mix(colour, INK, 0.35))
        canvas.sprite(_ghost_image(look, canvas.scale), stride.path[-1])
        halo(canvas, model.base_at(stride.path[-1], stride.facing), colour, 1)
