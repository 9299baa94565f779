"""Checking and carrying out a unit's move or its placing, of whatever kind."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import dist, inf, isfinite
from typing import NamedTuple

from engine.core.decisions import Refusal, refuse
from engine.core.events import Event
from engine.core.state import opponent
from engine.core.terms import COMPASS
from engine.games.operations.abilities.movement import Infiltrates, KeepsOff
from engine.games.operations.actions import Stride
from engine.games.operations.events import (
    HoveringChanged,
    LandingKind,
    ModelMoved,
    ModelPlaced,
    MoveKind,
    UnitMoved,
    UnitPlaced,
)
from engine.games.operations.footprints import gap_to
from engine.games.operations.ground import Ground
from engine.games.operations.measuring import engaged_with, shapes_of
from engine.games.operations.state import Battle, Operations
from engine.games.operations.talents import all_have, any_has
from engine.games.operations.units import Model, Unit
from engine.games.operations.words.markers import longest_move
from engine.geometry.shapes import Shape, at_least, at_most, disc, more_than
from engine.text.words import Listed

MOST_PATH_POINTS = 100
NORMAL: tuple[MoveKind, ...] = ("move", "advance", "fall_back", "flee", "scout")


class Manoeuvre(NamedTuple):
    """A move that a unit may make. With no `inches`, each model has its own Move. It ends more than
    `keep_off` from the enemy, if that is more than usual."""

    unit: str
    kind: MoveKind
    inches: float | None = None
    targets: tuple[str, ...] = ()
    keep_off: float | None = None

    def allowance(self, state: Battle, model: Model) -> float:
        usual = state.edition.allowance(state, model) if self.inches is None else self.inches
        return min(usual, longest_move(state, model))

    def ground(self, state: Battle, beyond: float = 0.0) -> Ground:
        unit = state.units[self.unit]
        horizon = beyond + max(self.allowance(state, model) for model in state.members(unit))
        engaged = [enemy.id for enemy in engaged_with(state, unit)]
        touching = () if self.kind in NORMAL else (*self.targets, *engaged)
        return Ground(
            state, unit, horizon=horizon, touching=touching, passing=engaged, keep_off=self.keep_off
        )


class Landing(NamedTuple):
    """A way for a unit to be put on the table. `edges` are those that it may come in from.

    One that a rule brings on stands `within` so far of the shapes `near`: wholly, if its bases can.
    """

    unit: str
    kind: LandingKind
    edges: tuple[str, ...] = ()
    near: tuple[Shape, ...] = ()
    within: float = 0.0

    def ground(self, state: Battle) -> Ground:
        beyond = state.charts.reserves.deep_strike_beyond if self.kind == "deep_strike" else None
        return Ground(state, state.units[self.unit], keep_off=beyond)

    def check_spot(self, state: Battle, base: Shape) -> Refusal | None:
        """Why a base is outside the ground that this way of arriving allows."""
        unit = state.units[self.unit]
        if self.kind == "deploy" and (refusal := state.map.check(unit.side, base)):
            ways = all_have(state, unit, Infiltrates)
            return _check_infiltration(state, unit, ways[0], base) if ways else refusal
        is_from_reserve = self.kind in ("edge", "flank", "deep_strike", "rule")
        if is_from_reserve and (refusal := _check_kept_off(state, unit, base)):
            return refusal
        if self.kind in ("disembark", "wreck") and unit.transport:
            hull, limit = state.models[f"{unit.transport}.1"].shape, state.charts.transports.within
            if more_than(away := gap_to(base, (hull,)), limit):
                return refuse(
                    "transports", "{measured} from the transport; models get out within {limit}.", away, limit
                )
        if self.kind == "rule":
            return self._check_near(base)
        if self.edges:
            (width, depth), (west, south, east, north) = state.board.size, base.bounds
            gaps = {"west": west, "south": south, "east": width - east, "north": depth - north}
            if more_than(
                away := min(gaps[edge] for edge in self.edges), limit := state.charts.reserves.from_edge
            ):
                template = "{measured} from the {edges} edge; reserves arrive within {limit} of it."
                return refuse(
                    "reserves",
                    template,
                    away,
                    limit,
                    edges=Listed([COMPASS[edge] for edge in self.edges], "or"),
                )
        return None

    def _check_near(self, base: Shape) -> Refusal | None:
        if not self.near:
            return refuse("reserves", "The place where it arrives is not on the table.")
        if 2 * base.reach > self.within:
            away = gap_to(base, self.near)
        else:
            away = max(gap_to(disc(x, y, 0.0), self.near) for x, y in base.core) + base.radius
        if more_than(away, self.within):
            template = "A base is {measured} from where the unit arrives; the limit is {limit}."
            return refuse("reserves", template, away, self.within)
        return None


def _check_infiltration(state: Battle, unit: Unit, way: Infiltrates, base: Shape) -> Refusal | None:
    if not more_than(away := state.zone(opponent(unit.side)).gap(base), way.beyond_zone):
        template = "{measured} from the enemy's zone; infiltrators stay more than {limit} from it."
        return refuse("abilities", template, max(away, 0.0), way.beyond_zone)
    for enemy in state.enemies(unit):
        if not more_than(away := gap_to(base, shapes_of(state, enemy)), way.beyond):
            template = "{measured} from {other}; it must stay more than {limit} away."
            return refuse("abilities", template, max(away, 0.0), way.beyond, other=enemy.name)
    return None


def _check_kept_off(state: Battle, unit: Unit, base: Shape) -> Refusal | None:
    def wardens() -> list[tuple[Unit, float]]:
        return [(foe, trait.within) for foe in state.enemies(unit) for trait in any_has(state, foe, KeepsOff)]

    for foe, within in state.remember(("kept off", unit.side), wardens):
        if not more_than(away := gap_to(base, shapes_of(state, foe)), within):
            template = "{measured} from {other}; it must stay more than {limit} away."
            return refuse("abilities", template, max(away, 0.0), within, other=foe.name)
    return None


def _check_strides(unit: Unit, strides: Sequence[Stride], points: range) -> Refusal | None:
    models = [stride.model for stride in strides]
    if len(set(models)) < len(models) or not set(models) <= set(unit.models):
        return refuse("turn", "Each stride names a different model of {unit}.", unit=unit.name)
    for stride in strides:
        sound = all(len(point) == 2 and isfinite(point[0]) and isfinite(point[1]) for point in stride.path)
        if not sound or len(stride.path) not in points or not -360 <= (stride.facing or 0) <= 360:
            template = "A path is {least} to {most} (x, y) points, and a facing is from −360 to 360 degrees."
            return refuse("turn", template, least=points[0], most=points[-1])
    return None


def facing_of(model: Model, stride: Stride) -> float:
    return model.facing if stride.facing is None else float(stride.facing)


def bases_after(state: Battle, unit: Unit, strides: Sequence[Stride]) -> list[Shape]:
    moved = {stride.model: stride for stride in strides}
    return [
        model.base_at(stride.path[-1], stride.facing) if (stride := moved.get(model.id)) else model.shape
        for model in state.members(unit)
    ]


def check_landing(state: Battle, landing: Landing, strides: Sequence[Stride]) -> Refusal | None:
    """From a wreck, models for which there is no room may be left out, and are lost."""
    unit, ground = state.units[landing.unit], landing.ground(state)
    if refusal := _check_strides(unit, strides, range(1, 2)):
        return refusal
    if (missing := len(unit.models) - len(strides)) and landing.kind != "wreck":
        return refuse("spacing", "There is no place for {count} of {unit}.", count=missing, unit=unit.name)
    models = [state.models[stride.model] for stride in strides]
    bases = [
        model.base_at(stride.path[0], stride.facing) for model, stride in zip(models, strides, strict=True)
    ]
    for base in bases:
        if refusal := landing.check_spot(state, base) or ground.check_footing(base):
            return refusal
    return ground.check_formation(models, bases)


def check_move(
    state: Battle, manoeuvre: Manoeuvre, strides: Sequence[Stride], ground: Ground | None = None
) -> Refusal | None:
    unit, ground = state.units[manoeuvre.unit], ground or manoeuvre.ground(state)
    if refusal := _check_strides(unit, strides, range(2, MOST_PATH_POINTS + 1)):
        return refusal
    models, bases = state.members(unit), bases_after(state, unit, strides)
    given = {stride.model: stride for stride in strides}
    for model in models:
        # An aircraft that is left standing still owes its least move.
        if model.id in given or model.type.min_move:
            stride = given.get(model.id) or Stride(model.id, (model.position,) * 2)
            if refusal := _check_path(state, manoeuvre, ground, model, stride):
                return refusal
    for model, base in zip(models, bases, strict=True):
        if (base is not model.shape or manoeuvre.kind in ("fall_back", "flee")) and (
            refusal := ground.check_footing(base)
        ):
            return refusal
    return ground.check_formation(models, bases) or _check_purpose(state, manoeuvre, models, bases)


def _check_path(
    state: Battle, manoeuvre: Manoeuvre, ground: Ground, model: Model, stride: Stride
) -> Refusal | None:
    if more_than(away := dist(stride.path[0], model.position), 0.0):
        return refuse(
            "turn", "A path starts {measured} from where its {model} stands.", away, model=model.name
        )
    if (cost := ground.cost(model, stride.path, facing_of(model, stride))) == inf:
        return ground.why_barred(model, stride.path)
    if more_than(cost, limit := manoeuvre.allowance(state, model)):
        template = "A {model} would go {measured}, {excess} more than its {limit}."
        return refuse("movement", template, cost, limit, model=model.name)
    if manoeuvre.kind in NORMAL and not _flies_on(model, stride):
        if "hover" not in model.type.keywords:
            template = "{measured} is {excess} short of its least move of {limit}."
            far = dist(stride.path[0], stride.path[-1])
            return refuse("movement", template, far, model.type.min_move)
        if more_than(cost, limit := state.charts.movement.hover_move):
            return refuse(
                "movement", "{measured} is {excess} too far to hover; that is at most {limit}.", cost, limit
            )
    return None


def _flies_on(model: Model, stride: Stride) -> bool:
    return at_least(dist(stride.path[0], stride.path[-1]), model.type.min_move)


def _check_purpose(
    state: Battle, manoeuvre: Manoeuvre, models: list[Model], bases: list[Shape]
) -> Refusal | None:
    if manoeuvre.kind in NORMAL:
        return None
    unit, reach = state.units[manoeuvre.unit], state.charts.spacing.engagement
    if manoeuvre.kind == "charge":
        targets = [shape for target in manoeuvre.targets for shape in shapes_of(state, state.units[target])]
        if more_than(away := min(gap_to(base, targets) for base in bases), reach):
            return refuse(
                "charging",
                "The nearest model ends {measured} from its target; a charge ends within {limit}.",
                away,
                reach,
            )
        return None
    enemies = [shape for enemy in state.enemies(unit) for shape in shapes_of(state, enemy)]
    for model, base in zip(models, bases, strict=True):
        if base is not model.shape and more_than(
            after := gap_to(base, enemies), before := gap_to(model.shape, enemies)
        ):
            template = (
                "A {model} would end {excess} farther from the nearest enemy; this move goes toward it."
            )
            return refuse("fighting", template, after, before, model=model.name)
    return None


def move_events(state: Battle, manoeuvre: Manoeuvre, strides: Sequence[Stride]) -> Iterator[Event]:
    unit = state.units[manoeuvre.unit]
    reach, bases = state.charts.spacing.engagement, bases_after(state, unit, strides)
    reached = tuple(
        target
        for target in manoeuvre.targets
        if any(at_most(gap_to(base, shapes_of(state, state.units[target])), reach) for base in bases)
    )
    yield UnitMoved(unit.id, manoeuvre.kind, reached)
    for stride in strides:
        model = state.models[stride.model]
        path = (model.position, *((float(x), float(y)) for x, y in stride.path[1:]))
        yield ModelMoved(model.id, path, manoeuvre.kind, facing_of(model, stride))
    if manoeuvre.kind in NORMAL and (first := state.members(unit)[0]).type.min_move:
        hovering = not (strides and _flies_on(first, strides[0]))
        if hovering != unit.hovering:
            yield HoveringChanged(unit.id, hovering)


def move(game: Operations, manoeuvre: Manoeuvre, strides: Sequence[Stride]) -> None:
    for event in move_events(game.state, manoeuvre, strides):
        game.emit(event)


def landing_events(state: Battle, landing: Landing, strides: Sequence[Stride]) -> Iterator[Event]:
    yield UnitPlaced(landing.unit, landing.kind)
    for stride in strides:
        model, (x, y) = state.models[stride.model], stride.path[0]
        yield ModelPlaced(
            model.id, model.side, float(x), float(y), model.base.width_mm, facing_of(model, stride)
        )


def land(game: Operations, landing: Landing, strides: Sequence[Stride]) -> None:
    for event in landing_events(game.state, landing, strides):
        game.emit(event)
