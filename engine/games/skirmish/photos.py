"""Whose photo is whose in a warband."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.files.album import Subject, shortest
from engine.games.skirmish.forces import Fighter
from engine.games.skirmish.recruiting import Warband


def subject_of(owner: str, fighter: Fighter) -> Subject:
    return Subject(owner, (f"model {fighter.name}", f"every {fighter.type}"), fighter.photo)


def with_photos(warband: Warband, fighters: Sequence[Fighter], photo_of: Callable[[Subject], str]) -> Warband:
    photos: list[list[str]] = [[] for _ in warband.models]
    for fighter in fighters:
        photos[fighter.group].append(photo_of(subject_of(warband.name, fighter)))
    models = (replace(entry, photo=shortest(own)) for entry, own in zip(warband.models, photos, strict=True))
    return replace(warband, models=tuple(models))
