"""The camera's director: it frames the action until the player takes the camera."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist, log
from statistics import fmean

from engine.geometry.shapes import Point
from scenes.graph.camera import PLAYING_SCALE, STEP
from scenes.graph.tweens import Tweens, eased
from scenes.table.table import Table

_BORDER, _EDGE = 2.5, 1.5
"""Inches that are shown round the action, and round the whole battle if that fits."""
_ROUND_A_FIGHT = 5.5
_QUICKEST, _SLOWEST = 0.45, 0.9
"""A flight's seconds."""


class Director:
    """It moves only when it must, and rests only at the camera's stops."""

    def __init__(self, table: Table) -> None:
        self._table, self._camera = table, table.camera
        self.directs = True
        self._flight = Tweens()
        self._goal: tuple[Point, float] | None = None

    @property
    def flying(self) -> bool:
        return bool(self._flight)

    def update(self, seconds: float) -> None:
        self._flight.update(seconds)

    def halt(self) -> None:
        self._flight = Tweens()

    def give_way(self) -> None:
        self.halt()
        self.directs = False

    def refit(self) -> None:
        """The viewport has changed, and the stops with it."""
        camera = self._camera
        self._flight.finish()
        nearest = min(camera.stops(self._table.unit), key=lambda stop: abs(log(stop / camera.zoom)))
        camera.look(camera.centre, nearest if self.directs else camera.zoom)

    def shows(self, points: Sequence[Point], border: float = 1.0) -> bool:
        """Whether they are in view, or will be when the flight ends."""
        centre, zoom = self.shot
        return all(
            abs(point[axis] - centre[axis]) + border <= span / 2
            for axis, span in enumerate(self._camera.span(zoom))
            for point in points
        )

    def frame(
        self, points: Sequence[Point], *, border: float = _BORDER, close: bool = False, calm: bool = False
    ) -> float:
        """Bring points into view, `close` up for a fight. If `calm`, it does not move only to go closer.
        Returns the seconds that it takes."""
        if not (self.directs and points):
            return 0.0
        zoom = min(self._closest_for(points, border), self._liked())
        if close:
            zoom = max(zoom, min(self._closest_for(points, _ROUND_A_FIGHT), self._stop(2)))
        elif not (calm and self.shows(points)):
            everybody = [*points, *(base.centre for base in self._table.bases().values())]
            if self._closest_for(everybody, _EDGE) >= zoom:
                points, border = everybody, _EDGE
        if self.shows(points, 2.0 if close else 1.0) and (calm or self.shot[1] >= zoom):
            return 0.0
        return self.fly_to(self._centre_for(points, border, zoom), zoom)

    def frame_exactly(self, points: Sequence[Point], border: float) -> float:
        """With these in the middle, or with none the whole table."""
        if not points:
            return self.fly_to(self._camera.centre, 1.0)
        return self.fly_to(_middle(points), min(self._closest_for(points, border), self._stop(1)))

    def bring_into_view(self, points: Sequence[Point]) -> float:
        """For what the player has asked to see, so it holds even if they have the camera."""
        if not points or self.shows(points):
            return 0.0
        return self.fly_to(_middle(points), min(self.shot[1], self._closest_for(points, _EDGE)))

    def fly_to(self, centre: Point, zoom: float) -> float:
        camera = self._camera
        (x, y), before, centre = camera.centre, camera.zoom, camera.kept_in(centre, zoom)
        if (centre, zoom) == self.shot:
            return 0.0
        far = dist((x, y), centre) / min(camera.span(before)) + abs(log(zoom / before))
        seconds = min(_SLOWEST, _QUICKEST + 0.4 * far)

        def step(share: float) -> None:
            part = eased(share)
            closer = zoom if share == 1 else before * (zoom / before) ** part
            camera.look((x + (centre[0] - x) * part, y + (centre[1] - y) * part), closer)

        self._flight, self._goal = Tweens(), (centre, zoom)
        self._flight.start(seconds, step)
        return seconds

    @property
    def shot(self) -> tuple[Point, float]:
        """The centre and the zoom that it has, or is flying to."""
        return self._goal if self._flight and self._goal else (self._camera.centre, self._camera.zoom)

    def _closest_for(self, points: Sequence[Point], border: float) -> float:
        camera, sizes = (
            self._camera,
            [max(axis) - min(axis) + 2 * border for axis in zip(*points, strict=True)],
        )
        fitting = (
            stop
            for stop in camera.stops(self._table.unit)
            if all(size <= span for size, span in zip(sizes, camera.span(stop), strict=True))
        )
        return max(fitting, default=1.0)

    def _stop(self, steps: int) -> float:
        """So many steps closer than the playing scale."""
        camera, unit = self._camera, self._table.unit
        zoom = camera.zoom_for(PLAYING_SCALE * unit * STEP**steps)
        return max(stop for stop in camera.stops(unit) if stop <= zoom)

    def _liked(self) -> float:
        """The playing scale, or closer if the whole battle has drawn together."""
        everybody = [base.centre for base in self._table.bases().values()]
        return max(
            self._stop(0), min(self._stop(2), self._closest_for(everybody, _BORDER) if everybody else 1.0)
        )

    def _centre_for(self, points: Sequence[Point], border: float, zoom: float) -> Point:
        """As far toward the other models as keeps the points well in view, since they will act next."""
        middle, spans = _middle(points), self._camera.span(zoom)
        near = [b.centre for b in self._table.bases().values() if dist(b.centre, middle) < max(spans)] or [
            middle
        ]
        x, y = (
            at + max(-slack, min(slack, fmean(others) - at))
            for at, own, others, span in zip(middle, zip(*points), zip(*near), spans, strict=True)  # noqa: B905
            for slack in [0.7 * max(0.0, (span - max(own) + min(own)) / 2 - border)]
        )
        return x, y


def _middle(points: Sequence[Point]) -> Point:
    x, y = ((min(axis) + max(axis)) / 2 for axis in zip(*points, strict=True))
    return x, y
