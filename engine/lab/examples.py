"""The games of a run that are worth watching."""

from __future__ import annotations

from typing import NamedTuple

from engine.core.state import SIDES
from engine.lab.entrants import bots_name, entrant_names, forces_name
from engine.lab.job import seating_of
from engine.lab.tally import Results
from engine.text.language import tr


class Example(NamedTuple):
    """`seating` says who has which colour, since the entrants change sides."""

    title: str
    number: int
    seating: str


def games_to_watch(results: Results, variant: int) -> list[Example]:
    names = entrant_names(results.job, [variant])
    return [
        Example(
            tr("Best: {who}", who=names[kind]) if kind in SIDES else tr(kind),
            number,
            _seating(results, variant, number),
        )
        for kind, number in results.tallies[variant].examples().items()
    ]


def _seating(results: Results, variant: int, number: int) -> str:
    setup = results.job.variants[variant].opened()
    seating = seating_of(results.job, setup, number)
    red, blue = map(seating.entrant, SIDES)
    colours = tr(
        "Red: {red} ({red_style}). Blue: {blue} ({blue_style}).",
        red=forces_name(setup, seating.force(red)),
        red_style=bots_name(setup, red),
        blue=forces_name(setup, seating.force(blue)),
        blue_style=bots_name(setup, blue),
    )
    return f"{tr('In this game the two have changed colours.')} {colours}" if seating.turned else colours
