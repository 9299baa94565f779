"""Where a chosen picture is kept, where it was dropped, and what is said of a missing one."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import pygame

from engine.files.album import Subject, choose, give_way
from scenes.table.photos import gallery
from scenes.table.sitters import Cloth, Sitter
from scenes.ui.app import App
from scenes.ui.hint import Hint
from scenes.ui.words import tr

Keep = Callable[[Sequence[Subject], int, str], object]
"""Is given those who get a picture, the breadth of their keys that it is for, and its name or ""."""


def in_the_album(then: Callable[[], object]) -> Keep:
    def keep(subjects: Sequence[Subject], breadth: int, picture: str) -> None:
        choose(subjects, breadth, picture)
        gallery().look_again()
        then()

    return keep


def in_the_draft(take: Callable[[Callable[[Subject], str]], object]) -> Keep:
    """`take` is given what tells each subject's picture from now on."""

    def keep(subjects: Sequence[Subject], breadth: int, picture: str) -> None:
        chosen = set(subjects)
        take(lambda subject: picture if subject in chosen else gallery().name_of(subject))
        give_way(subject._replace(own=picture) for subject in subjects)
        gallery().look_again()

    return keep


def tell_of_missing(app: App, targets: Callable[[], Sequence[Cloth | Sitter]]) -> None:
    """One notice for all the pictures that cannot be shown, and none for those that have had one."""
    gallery().look_again()
    for target in targets():
        (gallery().mat if isinstance(target, Cloth) else gallery().photo)(target.subject)
    if news := gallery().news():
        more = [tr("And {count} more.", count=len(news) - 2)] * (len(news) > 2)
        app.tell(Hint(tr("Shown without some pictures"), (*news[:2], *more)))


def dropped_at() -> tuple[int, int]:
    """SDL 2 gives a drop no place, and tells of no motion while a file is dragged, so ask the desktop."""
    (x, y), (left, top) = pygame.mouse.get_pos(desktop=True), pygame.display.get_window_position()
    return x - left, y - top
