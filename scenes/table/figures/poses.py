"""A figure's parts put together: standing, kneeling, lying or wrecked. It faces east on a base 28 wide."""

from __future__ import annotations

from cmath import rect
from collections.abc import Iterator
from math import ceil, radians, sqrt
from typing import Literal

from scenes.table.figures.shapes import Part, Shape, mirrored, placed, stretched
from scenes.table.figures.wardrobe import PAINTED_SLOTS, Figure, hold_of, part, shelf

Pose = Literal["standing", "kneeling", "lying"]

_GRIPS = {
    "one_hand": (3.4 + 8.2j, rect(1, radians(-17))),
    "two_hands": (3.5 + 5.6j, rect(1, radians(-14))),
    "in_front": (0j, 1 + 0j),
    "shields": (3.2 + 7.8j, rect(1, radians(-28))),
}
_RIDER = 0.82
_HEAD_INCHES = 0.2


def posed(figure: Figure, pose: Pose, length: float) -> Part:
    """`length` is that of its base, in widths."""
    if figure.hull:
        hull = _hull(figure, length)
        if pose == "standing":
            return hull
        if figure.hull in shelf("beasts"):
            return placed(hull, 0, rect(0.9, radians(35)))
        return (*hull, *stretched(part("poses", "wreck"), length if figure.hull in shelf("hulls") else 1))
    if pose != "standing":
        return placed(_lying(figure) if pose == "lying" else _kneeling(figure), 0, figure.size)
    if figure.mount:
        steed = placed(part("mounts", figure.mount), 0, min(length, 2) / 2)
        return (*steed, *placed(_standing(figure), -2, figure.size * _RIDER * min(1, 0.3 + length / 2.5)))
    return placed(_standing(figure), -0.8, figure.size)


def _weapon(name: str) -> Part:
    return part(hold_of(name), name) if name else ()


def _held(name: str) -> Part:
    """A right arm and what it holds. A weapon for both hands brings the other arm too."""
    hold = hold_of(name) if name else "one_hand"
    weapon = placed(_weapon(name), *_GRIPS[hold])
    return (*part("poses", hold), *weapon, *(part("poses", "hand") if hold == "one_hand" else ()))


def _is_for_both(name: str) -> bool:
    return bool(name) and hold_of(name) in ("two_hands", "in_front")


def _standing(figure: Figure) -> Part:
    right = _held(figure.right)
    left = () if _is_for_both(figure.right) and not figure.left else mirrored(_held(figure.left))
    is_shield, is_in_front = figure.left in shelf("shields"), figure.right in shelf("in_front")
    return (
        *part("unders", figure.under),
        *_slung(figure.slung),
        *(() if is_shield else left),
        *(part("poses", "in_front") if is_in_front else right),
        *part("bodies", figure.body),
        *part("backs", figure.back),
        *(left if is_shield else ()),
        *_head(figure),
        *(_weapon(figure.right) if is_in_front else ()),
    )


def _slung(name: str) -> Part:
    if name in shelf("in_front"):
        return placed(_weapon(name), 0.5, -0.78)
    return (
        placed(_weapon(name), -7, 0.8) if name in shelf("shields") else placed(_weapon(name), -7 + 2j, -0.8j)
    )


def _head(figure: Figure) -> Part:
    """A little large, as it says most about who this is."""
    return placed((*part("heads", figure.head), *part("crests", figure.crest)), -0.3, 1.1)


def _dropped(figure: Figure, at: complex) -> Part:
    name = figure.right
    return placed(_weapon(name), at - 3 * (name in shelf("in_front")), rect(0.7, radians(-12)))


def _kneeling(figure: Figure) -> Part:
    body = (*part("bodies", figure.body), *placed(_head(figure), 3.5))
    return (*_dropped(figure, 1 + 9.5j), *part("poses", "kneeling"), *placed(body, 1.5, 0.8))


def _lying(figure: Figure) -> Part:
    """The head is turned about, so that its face lies above its chest."""
    head = placed(part("heads", figure.head), 8 - 0.5j, rect(0.8, radians(160)))
    return (*_dropped(figure, -1 + 10j), *part("poses", "lying"), *head)


def _bare_hull(figure: Figure, length: float) -> Part:
    if figure.hull in shelf("hulls"):
        return stretched(part("hulls", figure.hull), length)
    kind = "walkers" if figure.hull in shelf("walkers") else "beasts"
    return stretched(part(kind, figure.hull), min(length, 1.15 if kind == "walkers" else 1.6))


def _hull(figure: Figure, length: float) -> Part:
    guns, shapes = iter(figure.guns), list[Shape]()
    for shape in _bare_hull(figure, length):
        if shape.form == "gun":
            gun = stretched(
                _mounted(next(guns, "")), min(length, 1.5) if figure.hull in shelf("hulls") else 1
            )
            shapes += placed(gun, shape.points[0], shape.size)
        elif shape.form != "seats":
            shapes.append(shape)
    return placed(shapes, 0, figure.size)


def _mounted(name: str) -> Part:
    return part("mounted", name) if name in shelf("mounted") else _weapon(name)


def seated(figure: Figure, riders: tuple[Figure, ...], length: float, inch: float) -> Iterator[Shape]:
    """The heads of those who ride in an open top, in their own paints. `inch` is the size of one."""
    for bay in (shape for shape in _bare_hull(figure, length) if shape.form == "seats"):
        corner, span = bay.points[0], bay.points[1] - bay.points[0]
        room = max(len(riders), 6)
        across = max(2, round(sqrt(room * span.imag / span.real)))
        along = ceil(room / across)
        radius = min(_HEAD_INCHES * inch, 0.47 * span.real / along, 0.47 * span.imag / across)
        for number, rider in enumerate(riders):
            row, seat = divmod(number, across)
            at = corner + complex(span.real * (1 - (row + 0.5) / along), span.imag * (seat + 0.5) / across)
            for shape in placed(part("heads", rider.head), at, radius / 4.6):
                slot = shape.paint.rstrip("+-")
                own = getattr(rider, slot) if slot in PAINTED_SLOTS else slot
                yield shape._replace(paint=own + shape.paint[len(slot) :])
