"""A run's results as data and as words."""

from __future__ import annotations

from collections.abc import Iterator
from math import isfinite
from typing import Any

from engine.core.state import SIDES, Side
from engine.core.words import counted, listed, spaced
from engine.files.games import AnySetup
from engine.lab.figures import FIGURES
from engine.lab.job import Job, of_side, trades_forces
from engine.lab.running import error_save
from engine.lab.statistics import Estimate
from engine.lab.tally import Results, Tally

BOTS_ARE_NOT_PEOPLE = (
    "Bots played these games, and bots are not people. They do not bluff, learn or tire, and they "
    "miss plans that "
    "a player would see. Take this as what the rules do in their hands, and try it at a table."
)
NO_DIFFERENCE = "no difference was shown"
MANY_LOOKS = (
    "About one interval in twenty misses by chance, so among many figures a lone, narrow difference "
    "may be luck."
)


def entrant(job: Job, setup: AnySetup, side: Side) -> str:
    bots = listed(dict.fromkeys(of_side(setup.seats, side)))
    forces = listed(dict.fromkeys(force.name for force in of_side(setup.forces, side)))
    return f"{bots}, with {forces}" + " in half of the games" * trades_forces(job, setup)


def fairness(job: Job, setup: AnySetup) -> str:
    if job.swap == "none":
        return "Nothing is swapped: Red and Blue keep their sides of the table and their forces."
    traded = ", and exchange forces in every other pair" * trades_forces(job, setup)
    return f"Red and Blue are the two entrants. They change sides of the table in every other game{traded}."


def shown(key: str, estimate: Estimate, *, difference: bool = False) -> tuple[str, str]:
    """The value and its interval."""
    value, low, high = (FIGURES[key].text(number, difference=difference) for number in estimate[:3])
    return value, f"{low} to {high}" if isfinite(estimate.high - estimate.low) else "too few games"


def verdict(estimate: Estimate) -> str:
    return NO_DIFFERENCE if estimate.holds_zero else "higher" if estimate.value > 0 else "lower"


def _plain(estimate: Estimate) -> dict[str, Any]:
    return {name: round(value, 6) if isfinite(value) else None for name, value in estimate._asdict().items()}


def _variant(results: Results, index: int) -> dict[str, Any]:
    job, tally = results.job, results.tallies[index]
    setup = job.variants[index].opened()
    share = tally.decisions / max(1, sum(each.decisions for each in results.tallies))
    return {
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
        "figures": {key: _plain(estimate) for key, estimate in tally.figures().items()},
        "endings": dict(tally.endings.most_common()),
        "rounds": {str(length): count for length, count in sorted(tally.rounds.items())},
        "losses": dict(tally.losses.most_common()),
        "tasks": {
            card: {"drawn": drawn, "done": tally.tasks_done[card]}
            for card, drawn in sorted(tally.tasks_drawn.items())
        },
        "failed": [
            {"game": r.number + 1, "error": r.error, "save": str(error_save(job, r))} for r in tally.faults
        ],
    }


def as_json(results: Results) -> dict[str, Any]:
    job = results.job
    if not job.varied:
        return _variant(results, 0)
    return {
        "varied": job.varied,
        "seconds": round(results.seconds, 3),
        "variants": {variant.label: _variant(results, index) for index, variant in enumerate(job.variants)},
        "baseline": job.variants[0].label,
        "differences": {
            label: {key: _plain(each) | {"shown": not each.holds_zero} for key, each in found.items()}
            for label, found in results.differences()
        },
    }


def _told(job: Job, tally: Tally) -> Iterator[str]:
    for key, estimate in tally.figures().items():
        value, interval = shown(key, estimate)
        yield f"  {FIGURES[key].name:32}{value:>8}  ({interval})"
    yield "  Endings: " + ", ".join(
        f"{spaced(reason)} {count}" for reason, count in tally.endings.most_common()
    )
    if tally.errors:
        yield f"  {counted(tally.errors, 'game')} ended in an error, and count toward no figure:"
        yield from (
            f"    game {r.number + 1}: {r.error}; saved as {error_save(job, r)}" for r in tally.faults
        )


def as_text(results: Results) -> Iterator[str]:
    job, setup = results.job, results.job.variants[0].opened()
    each = " of each" * bool(job.varied)
    yield (
        f"{setup.scenario.name}: {counted(results.games, 'game')}{each}, seed {job.seed}, "
        f"{results.seconds:.1f} s"
    )
    yield from (f"{side.title()}: {entrant(job, setup, side)}" for side in SIDES)
    yield fairness(job, setup) + " Intervals are 95%."
    for variant, tally in zip(job.variants, results.tallies, strict=True):
        yield f"\n{job.varied} = {variant.label}" if job.varied else ""
        yield from _told(job, tally)
    for label, found in results.differences():
        yield f"\n{label} less {job.variants[0].label}, on the same seeds"
        for key, estimate in found.items():
            value, interval = shown(key, estimate, difference=True)
            yield f"  {FIGURES[key].name:32}{value:>8}  ({interval}): {verdict(estimate)}"
    yield f"\n{MANY_LOOKS} {BOTS_ARE_NOT_PEOPLE}" if job.varied else f"\n{BOTS_ARE_NOT_PEOPLE}"
