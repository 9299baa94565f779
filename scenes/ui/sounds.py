"""A few quiet sounds, synthesised. With no sound device there is silence."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from time import monotonic
from typing import Literal

import numpy as np
import pygame
from numpy.typing import NDArray

Name = Literal["dice", "step", "fall", "round", "task", "end"]

_RATE, _LOUDNESS, _SOONEST = 22050, 0.16, 0.12
_NOTES: dict[Name, tuple[tuple[float, float, float], ...]] = {  # start, pitch and fading time of each
    "dice": (
        (0, 1900, 0.006),
        (0.05, 1500, 0.007),
        (0.12, 2200, 0.005),
        (0.17, 1700, 0.005),
        (0.26, 2000, 0.004),
    ),
    "step": ((0, 310, 0.014),),
    "fall": ((0, 150, 0.05), (0.08, 105, 0.07)),
    "round": ((0, 392, 0.2),),
    "task": ((0, 659, 0.1), (0.1, 880, 0.16)),
    "end": ((0, 392, 0.25), (0.14, 494, 0.25), (0.28, 587, 0.35)),
}


def samples(name: Name) -> NDArray[np.int16]:
    notes = _NOTES[name]
    time = np.arange(round(_RATE * max(start + 6 * fade for start, _, fade in notes))) / _RATE
    wave = np.zeros_like(time)
    for start, pitch, fade in notes:
        age = np.maximum(time - start, 0)
        struck = np.sin(2 * np.pi * pitch * age) + 0.3 * np.sin(2 * np.pi * 2.76 * pitch * age)
        wave += struck * np.exp(-age / fade) * np.minimum(age / 0.001, 1)
    scaled: NDArray[np.int16] = (wave / np.abs(wave).max() * _LOUDNESS * 32767).astype(np.int16)
    return scaled


def _surely_no_device() -> bool:
    """Asked before SDL is, as ALSA would fill standard error with its search."""
    named = any(os.environ.get(name) for name in ("SDL_AUDIODRIVER", "PULSE_SERVER", "XDG_RUNTIME_DIR"))
    return sys.platform == "linux" and not named and not Path("/dev/snd").exists()


class Sounds:
    """The device is opened for the first sound, so that a muted window never touches it."""

    def __init__(self) -> None:
        self._made: dict[Name, pygame.mixer.Sound] | None = None
        self._played: dict[Name, float] = {}

    def play(self, name: Name) -> None:
        if self._made is None:
            self._made = self._open()
        if name in self._made and monotonic() - self._played.get(name, 0.0) > _SOONEST:
            self._played[name] = monotonic()
            self._made[name].play()

    @staticmethod
    def _open() -> dict[Name, pygame.mixer.Sound]:
        if _surely_no_device():
            return {}
        try:
            pygame.mixer.init(_RATE, -16, 1, 1024, allowedchanges=0)
            return {name: pygame.mixer.Sound(buffer=samples(name).tobytes()) for name in _NOTES}
        except (pygame.error, NotImplementedError):
            return {}
