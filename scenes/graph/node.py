"""Nodes: a place and a facing, children in layers, and hit-testing."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TypeVar

from engine.geometry.shapes import Point, posed
from scenes.graph.canvas import Canvas

N = TypeVar("N", bound="Node")


class Node:
    """Paints itself and then its children, lowest `layer` first, in inches from its own `position`."""

    layer = 0

    def __init__(self, position: Point = (0.0, 0.0), facing: float = 0.0) -> None:
        self.position, self.facing = position, facing
        self.visible = True
        self.children: list[Node] = []
        self.parent: Node | None = None

    def add(self, child: N) -> N:
        child.parent = self
        self.children.append(child)
        self.children.sort(key=lambda node: node.layer)
        return child

    def remove(self) -> None:
        if self.parent:
            self.parent.children.remove(self)
            self.parent = None

    def paint(self, canvas: Canvas) -> None:
        """Draw this node alone."""

    def look(self) -> Hashable:
        """Equal for as long as a picture of it would be the same. Only a cached picture asks."""
        return tuple((child, child.look()) for child in self.children if child.visible)

    def distance(self, point: Point) -> float | None:
        """How far a point in the node's own inches is outside it, or None if it cannot be pointed at."""
        return None

    def draw(self, canvas: Canvas) -> None:
        if self.visible:
            own = canvas.moved(self.position, self.facing) if any(self.position) or self.facing else canvas
            self.paint(own)
            for child in self.children:
                child.draw(own)

    def pick(self, point: Point, slack: float = 0.0) -> Node | None:
        """The nearest node within `slack` inches of a point, from the highest layer that has one."""
        near = [(-node.layer, away, node) for away, node in self._distances(point) if away <= slack]
        return min(near, key=lambda hit: hit[:2])[2] if near else None

    def _distances(self, point: Point) -> Iterator[tuple[float, Node]]:
        if self.visible:
            own = point[0] - self.position[0], point[1] - self.position[1]
            own = posed([own], 0, 0, -self.facing)[0] if self.facing else own
            if (away := self.distance(own)) is not None:
                yield away, self
            for child in self.children:
                yield from child._distances(own)
