"""Which tour a name or a file stands for."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from msgspec.structs import replace

import assets
from engine.files.conform import conform
from engine.files.content import blaming, catalogue, locate, read_as
from engine.files.tour_scripts import Tour
from engine.games.checking import format_of
from engine.games.setups import kind_in
from engine.text.language import named
from engine.text.tour_words import later, trn
from engine.tours.basic import basic_tour
from engine.tours.performing import Performance


def is_tour(path: Path) -> bool:
    return path.is_file() and format_of(path) == "tour"


def load_tour(path: Path) -> Tour:
    with blaming(path):
        tour = conform(data := read_as(path, "tour"), Tour)
    if _is_shipped(path):
        steps = (replace(step, title=later(step.title), caption=later(step.caption)) for step in tour.steps)
        tour = replace(tour, steps=tuple(steps))
    with blaming(path):
        scenario = str(locate("scenario", tour.scenario, path, "scenario").resolve())
        older = kind_in(scenario).guide().options_of_version_one if data.version == 1 else ()
        return replace(tour, scenario=scenario, options=(*older, *tour.options))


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
