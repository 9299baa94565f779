"""A run's results as data and as words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from math import isfinite
from typing import Any

from engine.core.state import SIDES, Side
from engine.core.terms import seat_name, side_name, term
from engine.games.registry import KINDS, AnySetup
from engine.lab.entrants import entrant_names
from engine.lab.figures import figure_of
from engine.lab.job import Job, of_side, trades_forces
from engine.lab.records import Record
from engine.lab.running import error_save
from engine.lab.statistics import Estimate
from engine.lab.tally import Change, Results, Tally
from engine.lab.verdicts import verdict, verdict_on
from engine.text.language import later, named, tr, trn
from engine.text.words import listed

BOTS_ARE_NOT_PEOPLE = later(
    "Bots played these games, and bots are not people. They do not bluff, learn or tire, and they miss "
    "plans that a player would see. Take this as what the rules do in their hands, and try it at a table."
)
NO_DIFFERENCE = later("no difference was shown")
MANY_LOOKS = later(
    "About one interval in twenty misses by chance, so a difference is shown only if it stands out among "
    "all those compared."
)


def entrant(job: Job, setup: AnySetup, side: Side) -> str:
    bots = listed(map(seat_name, dict.fromkeys(of_side(setup.seats, side))))
    forces = listed(dict.fromkeys(named("force", force.name) for force in of_side(setup.forces, side)))
    return (
        tr("{bots}, with {forces} in half of the games", bots=bots, forces=forces)
        if trades_forces(job, setup)
        else tr("{bots}, with {forces}", bots=bots, forces=forces)
    )


def fairness(job: Job, setup: AnySetup) -> str:
    if job.swap == "none":
        return tr("Nothing is swapped: Red and Blue keep their sides of the table and their forces.")
    if trades_forces(job, setup):
        return tr(
            "Red and Blue are the two entrants. They change sides of the table in every other game, and "
            "exchange forces in every other pair."
        )
    return tr("Red and Blue are the two entrants. They change sides of the table in every other game.")


def shown(key: str, estimate: Estimate, *, difference: bool = False) -> tuple[str, str]:
    """The value and its interval."""
    value, low, high = (figure_of(key).text(number, difference=difference) for number in estimate[:3])
    return value, tr("{low} to {high}", low=low, high=high) if isfinite(estimate.high - estimate.low) else tr(
        "too few games"
    )


def direction(change: Change) -> str:
    return (
        tr(NO_DIFFERENCE) if not change.shown else tr("higher") if change.estimate.value > 0 else tr("lower")
    )


def as_plain(estimate: Estimate) -> dict[str, Any]:
    return {name: round(value, 6) if isfinite(value) else None for name, value in estimate._asdict().items()}


def _variant(results: Results, index: int) -> dict[str, Any]:
    job, tally = results.job, results.tallies[index]
    setup = job.variants[index].opened()
    share = tally.decisions / max(1, sum(each.decisions for each in results.tallies))
    return {
        "verdict": verdict_on(results, index),
        "scenario": setup.scenario.id,
        "seed": job.seed,
        "games": tally.games,
        "decisions": tally.decisions,
        "errors": tally.errors,
        "seconds": round(results.seconds * share, 3),
        "wins": tally.wins,
        "interrupted": results.interrupted,
        "swap": job.swap,
        "bots": {side: of_side(setup.seats, side) for side in SIDES},
        "forces": {side: [force.name for force in of_side(setup.forces, side)] for side in SIDES},
        "figures": {key: as_plain(estimate) for key, estimate in tally.figures().items()},
        "endings": dict(tally.endings.most_common()),
        "rounds": {str(length): count for length, count in sorted(tally.rounds.items())},
        "losses": dict(tally.losses.most_common()),
        "tasks": {
            card: {"drawn": drawn, "done": tally.tasks_done[card]}
            for card, drawn in sorted(tally.tasks_drawn.items())
        },
        "failed": failed(job, tally.faults),
    }


def failed(job: Job, faults: Iterable[Record]) -> list[dict[str, Any]]:
    return [{"game": r.number + 1, "error": r.error, "save": str(error_save(job, r))} for r in faults]


def as_json(results: Results) -> dict[str, Any]:
    job = results.job
    if not job.varied:
        return _variant(results, 0)
    return {
        "verdict": " ".join(verdict(results)),
        "varied": job.varied,
        "seconds": round(results.seconds, 3),
        "variants": {variant.label: _variant(results, index) for index, variant in enumerate(job.variants)},
        "baseline": job.variants[0].label,
        "differences": {
            label: {key: as_plain(each.estimate) | {"shown": each.shown} for key, each in found.items()}
            for label, found in results.differences()
        },
    }


def _labels(keys: Iterable[str], entrants: Mapping[str, str]) -> dict[str, str]:
    """Padded to a column as wide as they need."""
    names = {key: figure_of(key, entrants).name for key in keys}
    width = max([32, *(len(name) + 1 for name in names.values())])
    return {key: name.ljust(width) for key, name in names.items()}


def _told(job: Job, variant: int, tally: Tally) -> Iterator[str]:
    labels = _labels(figures := tally.figures(), entrant_names(job, [variant]))
    for key, estimate in figures.items():
        value, interval = shown(key, estimate)
        yield f"  {labels[key]}{value:>8}  ({interval})"
    yield ("  " + tr("Endings:") + " ") + ", ".join(
        f"{term(KINDS[job.variants[0].game].endings, reason)} {count}"
        for reason, count in tally.endings.most_common()
    )
    yield from errors_told(job, tally.errors, tally.faults)


def errors_told(job: Job, errors: int, faults: Iterable[Record]) -> Iterator[str]:
    if errors:
        yield "  " + trn(
            "{n} game ended in an error, and count toward no figure:",
            "{n} games ended in an error, and count toward no figure:",
            errors,
        )
    for record in faults:
        yield "    " + tr(
            "game {number}: {error}; saved as {file}",
            number=record.number + 1,
            error=record.error,
            file=error_save(job, record),
        )


def as_text(results: Results) -> Iterator[str]:
    """The figures, which follow the verdict."""
    job, setup = results.job, results.job.variants[0].opened()
    name, games, seconds = named("scenario", setup.scenario.name), results.games, results.seconds
    yield (
        trn(
            "{name}: {n} game of each, seed {seed}, {seconds:.1f} s",
            "{name}: {n} games of each, seed {seed}, {seconds:.1f} s",
            games,
            name=name,
            seed=job.seed,
            seconds=seconds,
        )
        if job.varied
        else trn(
            "{name}: {n} game, seed {seed}, {seconds:.1f} s",
            "{name}: {n} games, seed {seed}, {seconds:.1f} s",
            games,
            name=name,
            seed=job.seed,
            seconds=seconds,
        )
    )
    yield from (f"{side_name(side)}: {entrant(job, setup, side)}" for side in SIDES)
    yield fairness(job, setup) + (" " + tr("Intervals are 95%."))
    for index, (variant, tally) in enumerate(zip(job.variants, results.tallies, strict=True)):
        yield f"\n{job.varied} = {variant.label}" if job.varied else ""
        yield from _told(job, index, tally)
    for index, (label, found) in enumerate(results.differences(), 1):
        yield (
            "\n" + tr("The change from {baseline} to {label}", label=label, baseline=job.variants[0].label)
        )
        for key, name in _labels(found, entrant_names(job, (0, index))).items():
            value, interval = shown(key, found[key].estimate, difference=True)
            yield f"  {name}{value:>8}  ({interval}): {direction(found[key])}"


def cautions(job: Job) -> str:
    return " ".join(map(tr, [*[MANY_LOOKS] * bool(job.varied), BOTS_ARE_NOT_PEOPLE]))
