"""Who is engaged with whom, and where a base may stand."""

from __future__ import annotations

from functools import partial
from math import cos, dist, sin, tau

from engine.core.decisions import Refusal, refuse
from engine.core.terrain import Feature
from engine.games.skirmish.going import ground_for
from engine.games.skirmish.state import Battle, Model
from engine.geometry.areas import Area
from engine.geometry.shapes import EPS, Point, Shape, gap, more_than, overlaps, sticks_out, within
from engine.geometry.sweep import in_the_way

Engagements = dict[str, tuple[str, ...]]
_RINGS, _RING_STEP = 100, 0.25


def in_contact(state: Battle, a: Shape, b: Shape) -> bool:
    """Whether two bases touch, or are close with an obstacle and nothing impassable between them."""
    if not within(a, b, state.charts.charge.across_obstacle):
        return False
    if within(a, b, 0.0):
        return True
    board, ends = state.board, (a.centre, b.centre)
    return bool(in_the_way(board.hurdles, *ends, 0.0)) and not in_the_way(board.solids, *ends, 0.0)


def engagements(state: Battle) -> Engagements:
    """The enemies in contact with each engaged model."""
    found: Engagements | None = state.memo.get("engagements")
    if found is None:
        board, before, found = state.kept.get("engagements", (None, (), {}))
        if board is state.board:
            pairs = zip(state.models.values(), before, strict=True)
            moved = [
                now for now, then in pairs if now.shape is not then.shape or now.on_table != then.on_table
            ]
            found = _after_moves(state, found, moved)
        else:
            found = _after_moves(state, {}, [m for m in state.on_table() if m.side != "blue"])
        state.memo["engagements"] = found
        state.kept["engagements"] = state.board, tuple(state.models.values()), found
    return found


def keep_engagements(state: Battle, before: Engagements) -> None:
    """Put the engagements back in the memo, after a move that can have made or broken no contact."""
    state.memo["engagements"] = before


def _after_moves(state: Battle, before: Engagements, moved: list[Model]) -> Engagements:
    """The engagements after some models have moved, always in the models' order."""
    pairs = set()
    for model in moved:
        for enemy in state.enemies_near(model, state.charts.charge.across_obstacle) if model.on_table else ():
            is_first = model.side == "red" or enemy.side == "neutral"
            one, other = (model, enemy) if is_first else (enemy, model)
            if in_contact(state, one.shape, other.shape):
                pairs.add((one.id, other.id))
    names = {model.id for model in moved}
    if not pairs and names.isdisjoint(before):
        return before
    place = {name: number for number, name in enumerate(state.models)}
    pairs.update(
        (one, other) for one in before if one not in names for other in before[one] if other not in names
    )
    pairs = {(one, other) if place[one] < place[other] else (other, one) for one, other in pairs}
    found: Engagements = {}
    for first, second in sorted(pairs, key=lambda pair: (place[pair[0]], place[pair[1]])):
        found[first] = (*found.get(first, ()), second)
        found[second] = (*found.get(second, ()), first)
    return found


def engaged_with(state: Battle, model: Model) -> list[Model]:
    enemies = engagements(state).get(model.id)
    return [state.models[enemy] for enemy in enemies] if enemies else []


def opponents(state: Battle) -> Engagements:
    """Whom each model may strike: those in contact, and those that a weapon with reach joins it to."""
    found = links = engagements(state)
    for name, friends in state.remember("second rank", partial(_second_rank, state)) if links else ():
        if (model := state.models[name]).steady and "reach" in state.charts.arm(model.held.main).keys:
            for enemy in dict.fromkeys(enemy for friend in friends for enemy in links[friend]):
                found = found | {name: (*found.get(name, ()), enemy), enemy: (*found[enemy], name)}
    return found


def _second_rank(state: Battle) -> list[tuple[str, list[str]]]:
    """The free models that could have a weapon with reach, and the engaged friends that each stands
    behind."""
    links, near, found = engagements(state), state.charts.reach.within, []
    long_arms = state.charts.long_arms
    for model in state.on_table():
        if model.id not in links and (
            model.nature.weapon or any(grip.main in long_arms for grip in model.kit.grips)
        ):
            close = state.near(model.position, model.shape.reach + near)
            friends = (each for each in close if each.side == model.side and each.id in links)
            if ahead := [m.id for m in friends if m.is_man_sized and within(m.shape, model.shape, near)]:
                found.append((model.id, ahead))
    return found


def held_by(state: Battle, model: Model) -> list[Model]:
    """The standing enemies that engage a model. It may walk away from the others."""
    enemies = engagements(state).get(model.id)
    return [enemy for name in enemies if (enemy := state.models[name]).standing] if enemies else []


def check_light(state: Battle, model: Model, base: Shape) -> Refusal | None:
    """What lies beyond the boundary is impassable. A base that is partly beyond it may go no deeper."""
    if (light := state.lit) and more_than(
        deep := sticks_out(light, base), max(0.0, sticks_out(light, model.shape))
    ):
        return refuse(
            state.scenario.closing_rule,
            "The base goes {excess} beyond the boundary, where nobody may go.",
            deep,
        )
    return None


def check_footing(state: Battle, model: Model, base: Shape, *, may_engage: bool = False) -> Refusal | None:
    """Why the model could not be left standing with its base there."""
    board, box = ground_for(state, model), base.bounds
    if not board.is_well_within(box) and (over := board.area.overhang(base)) > EPS:
        return refuse("move", "The base is {excess} over the table's edge.", over)
    if state.dark and (refusal := check_light(state, model, base)):
        return refusal
    others = state.near(base.centre, base.reach + state.charts.charge.across_obstacle)
    return check_room(state, model, base, board.around(box), others, may_engage=may_engage)


def check_room(
    state: Battle,
    model: Model,
    base: Shape,
    pieces: list[Feature],
    others: list[Model],
    *,
    may_engage: bool = False,
) -> Refusal | None:
    """Why the terrain `pieces` or the `others` near by leave no room for the base."""
    for piece, rules, area in pieces:
        if rules.going in ("impassable", "obstacle") and area.overlaps(base):
            return refuse(
                "terrain", "The base overlaps the {piece} by {excess}.", area.gap(base), piece=piece
            )
        if rules.going == "platform" and area.overlaps(base) and not area.holds(base):
            template = "The base hangs {excess} off the {piece}; stand wholly on top of it or beside it."
            return refuse("ruling", template, area.overhang(base), piece=piece)
    reach = base.reach + state.charts.charge.across_obstacle + EPS
    for other in others:
        if other.id == model.id or dist(base.centre, other.shape.centre) > reach + other.shape.reach:
            continue
        if overlaps(base, other.shape):
            return refuse(
                "move", "The base overlaps {other} by {excess}.", gap(base, other.shape), other=other
            )
        if other.side != model.side and not may_engage and in_contact(state, base, other.shape):
            return refuse("melee", "Only a charge may end in contact with an enemy ({other}).", other=other)
    return None


def free_spot(state: Battle, model: Model, point: Point, clear_of: Area | None = None) -> Point | None:
    """The nearest place to a point where the model may stand unengaged, and `clear_of` some ground."""
    for ring in range(_RINGS):
        for spoke in range(spokes := max(1, min(6 * ring, 48))):
            angle, far = tau * spoke / spokes, ring * _RING_STEP
            spot = round(point[0] + far * cos(angle), 6), round(point[1] + far * sin(angle), 6)
            base = model.base_at(spot)
            if not ((clear_of and clear_of.overlaps(base)) or check_footing(state, model, base)):
                return spot
    return None
