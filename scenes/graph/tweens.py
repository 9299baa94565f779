"""Things that change over a moment."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


@dataclass
class _Tween:
    seconds: float
    step: Callable[[float], None]
    end: Callable[[], None] | None
    elapsed: float = 0.0


class Tweens:
    def __init__(self) -> None:
        self._running: list[_Tween] = []

    def __bool__(self) -> bool:
        return bool(self._running)

    def start(
        self, seconds: float, step: Callable[[float], None], end: Callable[[], None] | None = None
    ) -> None:
        """Call `step` with shares from 0 to 1, then `end`."""
        step(0.0)
        self._running.append(_Tween(seconds, step, end))

    def update(self, seconds: float) -> None:
        for tween in list(self._running):
            tween.elapsed += seconds
            done = tween.elapsed >= tween.seconds
            tween.step(1.0 if done else tween.elapsed / tween.seconds)
            if done:
                self._running.remove(tween)
                if tween.end:
                    tween.end()

    def finish(self) -> None:
        self.update(float("inf"))
