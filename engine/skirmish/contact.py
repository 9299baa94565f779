"""Who is engaged with whom, and where a base may stand."""

from __future__ import annotations

from engine.core.decisions import Refusal, refuse
from engine.core.terrain import parts
from engine.geometry.shapes import EPS, Shape, gap, more_than, overlaps, sticks_out, within
from engine.geometry.sweep import leg_spans
from engine.skirmish.state import Battle, Model


def in_contact(state: Battle, a: Shape, b: Shape) -> bool:
    """Whether two bases touch, or are close with an obstacle and nothing impassable between them."""
    if not within(a, b, state.charts.charge.across_obstacle):
        return False
    if within(a, b, 0.0):
        return True
    board = state.board
    return bool(leg_spans(parts(board.obstacles), a.centre, b.centre, 0.0)) and not leg_spans(
        parts(board.impassable), a.centre, b.centre, 0.0
    )


def engagements(state: Battle) -> dict[str, tuple[str, ...]]:
    """The enemies in contact with each engaged model."""

    def work_out() -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        blues = state.on_table("blue")
        for red in state.on_table("red"):
            x, y, reach = (
                red.shape.x,
                red.shape.y,
                red.shape.reach + state.charts.charge.across_obstacle + EPS,
            )
            for blue in blues:
                shape = blue.shape
                near = abs(shape.x - x) <= reach + shape.reach and abs(shape.y - y) <= reach + shape.reach
                if near and in_contact(state, red.shape, shape):
                    found[red.id] = (*found.get(red.id, ()), blue.id)
                    found[blue.id] = (*found.get(blue.id, ()), red.id)
        return found

    return state.remember("engagements", work_out)


def engaged_with(state: Battle, model: Model) -> list[Model]:
    return [state.models[enemy] for enemy in engagements(state).get(model.id, ())]


def held_by(state: Battle, model: Model) -> list[Model]:
    """The standing enemies that engage a model. It may walk away from the others."""
    return [enemy for enemy in engaged_with(state, model) if enemy.standing]


def check_light(state: Battle, model: Model, base: Shape) -> Refusal | None:
    """The darkness is impassable. A base that it left partly covered may go no deeper."""
    if (light := state.lit) and more_than(
        deep := sticks_out(light, base), max(0.0, sticks_out(light, model.shape))
    ):
        return refuse("darkness", "The base goes {excess} into the darkness, which is impassable.", deep)
    return None


def check_footing(state: Battle, model: Model, base: Shape, *, may_engage: bool = False) -> Refusal | None:
    """Why the model could not be left standing with its base there."""
    board = state.board
    if (over := board.area.overhang(base)) > EPS:
        return refuse("move", "The base is {excess} over the table's edge.", over)
    if state.dark and (refusal := check_light(state, model, base)):
        return refusal
    for feature in (*board.impassable, *board.obstacles):
        if feature.area.overlaps(base):
            template = "The base overlaps the {piece} by {excess}."
            return refuse("terrain", template, feature.area.gap(base), piece=feature.piece.name)
    for feature in board.platforms:
        if feature.area.overlaps(base) and not feature.area.holds(base):
            template = "The base hangs {excess} off the {piece}; stand wholly on top of it or beside it."
            return refuse("ruling", template, feature.area.overhang(base), piece=feature.piece.name)
    for other in state.models.values():
        if not other.on_table or other.id == model.id:
            continue
        if overlaps(base, other.shape):
            return refuse(
                "move", "The base overlaps {other} by {excess}.", gap(base, other.shape), other=other.name
            )
        if other.side != model.side and not may_engage and in_contact(state, base, other.shape):
            return refuse(
                "melee", "Only a charge may end in contact with an enemy ({other}).", other=other.name
            )
    return None
