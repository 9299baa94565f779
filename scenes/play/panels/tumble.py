"""Dice that tumble in the tray. The physics is for show: each lands on the face that the engine rolled."""

from __future__ import annotations

from dataclasses import dataclass
from math import degrees
from random import Random
from typing import NamedTuple

import pygame
import pymunk
from pygame import FRect, Surface

from engine.core.events import DiceRolled
from engine.core.state import Side
from scenes.play.panels.dice import draw_die
from scenes.play.panels.panel import PAD, Panel
from scenes.ui.pen import Pen
from scenes.ui.style import EDGE, MUTED, NIGHT

ROLLING, RESTING = 0.4, 0.15
"""Seconds."""
_MOST, _STEP = 24, 1 / 240


class Pose(NamedTuple):
    x: float
    y: float
    angle: float
    face: int


@dataclass(frozen=True)
class Throw:
    name: str
    side: Side | None
    size: float
    poses: tuple[Pose, ...]


class TumblingTray(Panel[Throw]):
    def __init__(self, rect: FRect) -> None:
        super().__init__(rect)
        self._roll: DiceRolled | None = None
        self._name, self._age, self._size = "", 0.0, 0.0
        self._space, self._bodies = pymunk.Space(), list[pymunk.Body]()

    def throw(self, roll: DiceRolled, name: str) -> None:
        count, width, height = min(len(roll.dice), _MOST), self.rect.width, self.rect.height
        self._roll, self._name, self._age = roll, name, 0.0
        self._size = size = 26.0 if count <= 8 else 17.0
        self._space = space = pymunk.Space()
        space.damping = 0.0002
        corners = (-5, -5), (width + 5, -5), (width + 5, height + 3), (-5, height + 3)
        for start, end in zip(corners, (*corners[1:], corners[0]), strict=True):
            wall = pymunk.Segment(space.static_body, start, end, 9)
            wall.elasticity = 0.8
            space.add(wall)
        hand, self._bodies = Random(hash(roll.dice)), []
        for number in range(count):
            body = pymunk.Body()
            die = pymunk.Poly.create_box(body, (size, size))
            die.mass, die.elasticity, die.friction = 1, 0.7, 0.3
            body.position = size + 1.1 * size * (number // 2), height * (1 + 1.6 * (number % 2)) / 3.6
            body.velocity = hand.uniform(900, 1700), hand.uniform(-400, 400)
            body.angular_velocity = hand.uniform(-30, 30)
            space.add(body, die)
            self._bodies.append(body)

    def stop(self) -> None:
        self._roll = None

    def update(self, seconds: float) -> None:
        if self._roll:
            for _ in range(round(min(seconds, max(0.0, ROLLING - self._age)) / _STEP)):
                self._space.step(_STEP)
            self._age += seconds
            if self._age > ROLLING + RESTING:
                self.stop()

    @property
    def now(self) -> Throw | None:
        if not self._roll:
            return None
        turns = max(0, int((0.8 * ROLLING - self._age) / 0.06))  # still to come before it lies flat
        poses = (
            Pose(
                body.position.x,
                body.position.y,
                degrees(body.angle),
                (face + turns - 1) % 6 + 1 if turns else face,
            )
            for body, face in zip(self._bodies, self._roll.dice, strict=False)
        )
        return Throw(self._name, self._roll.side, self._size, tuple(poses))

    def paint(self, pen: Pen, content: Throw) -> None:
        pen.box(FRect(2, 2, pen.width - 4, pen.height - 6), NIGHT, 8, EDGE)
        pen.text(content.name, PAD, 5, 12, MUTED, most=pen.width - 2 * PAD)
        size = content.size
        for pose in content.poses:
            die = Pen(Surface((pen.px(size + 2),) * 2, pygame.SRCALPHA), pen.scale)
            draw_die(die, content.side, pose.face, size / 2 + 1, size / 2 + 1, size, False)
            pen.picture(pygame.transform.rotozoom(die.surface, -pose.angle, 1), pose.x, pose.y)
