"""Which tour a name or a file stands for."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from msgspec.structs import replace

import assets
from engine.core.language import named
from engine.files.content import blaming, catalogue, load_as, locate
from engine.files.documents import read_document
from engine.files.rosters.reading import is_roster
from engine.files.saves import is_save
from engine.tours.basic import basic_tour
from engine.tours.performing import Performance
from engine.tours.script import Tour
from engine.tours.words import later, trn


def is_tour(path: Path) -> bool:
    is_toml = path.is_file() and path.suffix.lower() != ".csv" and not (is_roster(path) or is_save(path))
    return is_toml and read_document(path)[0] == "tour"


def load_tour(path: Path) -> Tour:
    tour = load_as(path, "tour", Tour)
    if _is_shipped(path):
        steps = (replace(step, title=later(step.title), caption=later(step.caption)) for step in tour.steps)
        tour = replace(tour, steps=tuple(steps))
    with blaming(path):
        return replace(tour, scenario=str(locate("scenario", tour.scenario, path, "scenario").resolve()))


def _is_shipped(path: Path) -> bool:
    return path.resolve().is_relative_to(assets.ROOT.resolve())


def tour_for(name: str) -> Performance:
    """A tour's own, a scenario's namesake among the tours, or else a basic one."""
    tours = catalogue("tour")
    path = tours[name] if name in tours and name not in catalogue("scenario") else locate("scenario", name)
    if is_tour(path):
        return Performance(load_tour(path), path)
    # A shipped tour tells of the shipped scenario, and not of a user's changed copy.
    if (written := tours.get(path.stem)) and (_is_shipped(path) or not _is_shipped(written)):
        return Performance(load_tour(written), written)
    return Performance(basic_tour(path), path, partial(basic_tour, path))


def check_tour(path: Path) -> list[str]:
    """Plays it to its end."""
    performance = Performance(load_tour(path), path)
    name, steps = named("scenario", performance.setup.scenario.name), len(list(performance.scenes()))
    return [trn("a tour of {name}, in {n} step", "a tour of {name}, in {n} steps", steps, name=name)]
