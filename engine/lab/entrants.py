"""Who plays: what the entrants are called, and which other forces could take their place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import assets
from engine.bots.seats import level_name
from engine.core.errors import BadInput
from engine.core.state import SIDES, Side
from engine.core.terms import side_name
from engine.files.content import catalogue
from engine.games.registry import AnySetup, kind_of
from engine.lab.job import Job, lined_up, of_side, trades_forces
from engine.text.language import named, tr
from engine.text.words import listed

_LIKE_IN_COST = 0.15


def forces_name(setup: AnySetup, side: Side) -> str:
    return listed(dict.fromkeys(named("force", force.name) for force in of_side(setup.forces, side)))


def bots_name(setup: AnySetup, side: Side) -> str:
    return listed(map(level_name, dict.fromkeys(of_side(setup.seats, side))))


def _set_off(setup: AnySetup, side: Side) -> str:
    """In quotes, if it ends in a number that would run into a count of games."""
    name = forces_name(setup, side)
    return tr("“{name}”", name=name) if name[-1].isdigit() else name


def entrant_names(job: Job, variants: Iterable[int] | None = None) -> dict[str, str]:
    """By their forces; by their bots, if the forces are the same or change hands. A colour is added only
    if nothing else tells them apart. Forces that change hands are `red_force` and `blue_force`."""
    setups = [job.variants[n].opened() for n in (range(len(job.variants)) if variants is None else variants)]
    forces, bots = (
        {str(side): " / ".join(dict.fromkeys(name_of(setup, side) for setup in setups)) for side in SIDES}
        for name_of in (_set_off, bots_name)
    )
    if forces["red"] != forces["blue"] and not any(trades_forces(job, setup) for setup in setups):
        return forces
    if bots["red"] != bots["blue"]:
        return bots | {f"{side}_force": name for side, name in forces.items()}
    return {str(side): tr("{force} ({side})", force=forces[side], side=side_name(side)) for side in SIDES}


def with_forces(setup: AnySetup, forces: Mapping[Side, Sequence[Any]]) -> AnySetup:
    """A side that is not given keeps its own. Raises `BadInput` if they cannot play it."""
    changed: AnySetup = lined_up(
        setup,
        {side: of_side(setup.seats, side) for side in SIDES},
        {side: forces.get(side) or of_side(setup.forces, side) for side in SIDES},
    )
    changed.check()
    return changed


def fielding(setup: AnySetup, names: Mapping[Side, str]) -> AnySetup:
    """With the forces of these names. Each player of a side gets the one."""
    fielded = kind_of(setup.scenario).playtest.fielded
    forces = {side: [fielded(name, setup)] * len(of_side(setup.seats, side)) for side, name in names.items()}
    return with_forces(setup, forces) if names else setup


def playable_forces(setup: AnySetup, *, only_shipped: bool = False) -> Iterator[tuple[str, Any]]:
    """The name of each force that can play this game, and the force."""
    kind = kind_of(setup.scenario)
    for name, path in catalogue(kind.forces.format).items():
        if path.is_relative_to(assets.ROOT) or not only_shipped:
            with suppress(BadInput):
                force = kind.playtest.fielded(name, setup)
                with_forces(setup, dict.fromkeys(SIDES, (force,)))
                yield name, force


def shipped_rivals(setup: AnySetup) -> list[Any]:
    """The other shipped forces that cost about as much as one of the set-up's. Allies have none."""
    own: list[Any] = list(setup.forces.values())
    if len(own) > len(SIDES):
        return []
    cost = kind_of(setup.scenario).playtest.cost
    return [
        force
        for _, force in playable_forces(setup, only_shipped=True)
        if all(force.name != other.name for other in own)
        and any(abs(cost(force) - cost(other)) <= _LIKE_IN_COST * cost(other) for other in own)
    ]
