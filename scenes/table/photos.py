"""The players' own pictures, read once and ready to draw."""

from __future__ import annotations

import os
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from engine.core.errors import BadInput
from engine.files.album import Album, Subject, empty_album, read_album
from engine.files.picture_names import find_picture
from engine.files.pictures import MAT_PIXELS, PHOTO_PIXELS, read_picture

if TYPE_CHECKING:
    from PIL.Image import Image


def surface_of(image: Image) -> Surface:
    if image.mode == "RGBA":
        return pygame.image.frombytes(image.tobytes(), image.size, "RGBA").convert(
            Surface((1, 1), pygame.SRCALPHA)
        )
    return pygame.image.frombytes(image.tobytes(), image.size, "RGB").convert(32)


def middle_of(picture: Surface, shape: float) -> Surface:
    """As much of it as fills something that is `shape` times as wide as high."""
    width, height = min(picture.width, picture.height * shape), min(picture.height, picture.width / shape)
    size = max(1, round(width)), max(1, round(height))
    return picture.subsurface(Rect(((picture.width - size[0]) // 2, (picture.height - size[1]) // 2), size))


def _read(path: Path, changed: float, pixels: int) -> Surface:
    return surface_of(read_picture(path, pixels))


_READERS = {PHOTO_PIXELS: lru_cache(maxsize=200)(_read), MAT_PIXELS: lru_cache(maxsize=2)(_read)}


class Gallery:
    """What cannot be read is drawn as if it were not named, and is told of once."""

    def __init__(self) -> None:
        self.edition = 0
        self._album: Album | None = None
        self._found: dict[tuple[str, str, int], Surface | None] = {}
        self._told: set[str] = set()
        self._faults: dict[str, None] = {}

    def look_again(self) -> None:
        """Files may have come, gone or changed."""
        self._album, self._found, self._faults = None, {}, {}
        self.edition += 1

    def name_of(self, subject: Subject) -> str:
        if self._album is None:
            try:
                self._album = read_album()
            except BadInput as fault:
                self._album, self._faults[str(fault)] = empty_album(), None
        return self._album.picture_of(subject)

    def photo(self, subject: Subject) -> Surface | None:
        return self.named(subject.owner, self.name_of(subject), PHOTO_PIXELS)

    def mat(self, subject: Subject) -> Surface | None:
        return self.named(subject.owner, self.name_of(subject), MAT_PIXELS)

    def named(self, owner: str, name: str, pixels: int) -> Surface | None:
        if name and (key := (owner, name, pixels)) not in self._found:
            if pixels == MAT_PIXELS:  # they are large
                self._found = {other: kept for other, kept in self._found.items() if other[2] != pixels}
            try:
                path = find_picture(owner, name)
                self._found[key] = _READERS[pixels](path, path.lstat().st_mtime, pixels)
            except BadInput as fault:
                self._found[key], self._faults[str(fault)] = None, None
        return self._found.get((owner, name, pixels))

    def news(self) -> list[str]:
        """The faults that nobody has been told of."""
        news = [fault for fault in self._faults if fault not in self._told]
        self._told.update(news)
        return news


def gallery() -> Gallery:
    return _gallery_of(
        os.environ.get("INCHWISE_HOME")
    )  # it is asked for each figure, and finding the folder is slow


@lru_cache(maxsize=1)
def _gallery_of(home: str | None) -> Gallery:
    return Gallery()
