"""Putting a set-up together from names, files and options."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path

import msgspec

from engine.core.errors import BadInput, pick
from engine.core.language import later, tr
from engine.core.options import Value
from engine.core.players import HUMAN, LARGEST_SEED
from engine.core.rulebook import Chapter
from engine.core.state import SIDES, Side
from engine.core.units import Name
from engine.files.conform import explained
from engine.files.content import blaming, load_charts, load_force, load_scenario, locate
from engine.files.games import AnySetup, kind_of
from engine.files.operations import is_operation, load_operation, make_operation
from engine.files.options import with_option
from engine.skirmish.charts import Charts
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.scenario.playable import check_scenario
from engine.skirmish.setup import Setup

DEFAULT_SCENARIO = "battle-at-the-gate"
DEFAULT_FORCES = {"red": "reikland", "blue": "orcs"}


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


def make_any_setup(
    scenario: str | Path,
    seats: Mapping[Side, Sequence[str]],
    forces: Mapping[Side, Sequence[str | Path]],
    seed: int | None = None,
    options: Mapping[str, Value] | None = None,
    charts: Sequence[Path] = (),
) -> AnySetup:
    """A set-up of either game. A side with no force named gets the usual one."""
    if is_operation(scenario):
        _refuse_charts(charts)
        named = {side: [_seat(seat, side) for seat in seats[side]] for side in SIDES}
        return make_operation(scenario, named, forces, checked_seed(seed), options)
    for side in SIDES:
        if len(seats[side]) > 1 or len(forces[side]) > 1:
            raise BadInput(tr("this scenario has one player and one warband a side"), place=side)
    red, blue = (next(iter(forces[side]), DEFAULT_FORCES[side]) for side in SIDES)
    return make_setup(
        scenario,
        red=seats["red"][0],
        blue=seats["blue"][0],
        red_force=red,
        blue_force=blue,
        seed=seed,
        options=options,
        charts=charts,
    )


def rulebook_of(
    scenario: str | Path, options: Mapping[str, Value], charts: Sequence[Path] = ()
) -> list[Chapter]:
    if is_operation(scenario):
        _refuse_charts(charts)
    rules = (
        load_operation(scenario, options) if is_operation(scenario) else load_rules(scenario, options, charts)
    )
    return kind_of(rules[0]).rulebook(*rules)


def _refuse_charts(charts: Sequence[Path]) -> None:
    if charts:
        raise BadInput(
            tr("charts are for the skirmish scenarios; Team Operations reads its edition's file"),
            place="--charts",
        )


def checked_seed(seed: float | None) -> int:
    if seed is None:
        return fresh_seed()
    if not isinstance(seed, Real) or seed % 1:
        raise BadInput(tr("a seed is a whole number, not “{seed}”", seed=str(seed)[:40]), place="seed")
    if abs(seed) > LARGEST_SEED:
        raise BadInput(tr("a seed is at most {largest_seed}", largest_seed=LARGEST_SEED), place="seed")
    return int(seed)


def make_setup(
    scenario: str | Path = DEFAULT_SCENARIO,
    *,
    red: str = HUMAN,
    blue: str = HUMAN,
    red_force: str | Path = DEFAULT_FORCES["red"],
    blue_force: str | Path = DEFAULT_FORCES["blue"],
    seed: int | None = None,
    options: Mapping[str, Value] | None = None,
    charts: Iterable[Path] = (),
) -> Setup:
    """A skirmish. Raises `BadInput` for anything that would make the game unplayable."""
    plan, rules = load_rules(scenario, options, charts)
    setup = Setup(
        plan,
        rules,
        {"red": load_force(red_force, rules), "blue": load_force(blue_force, rules)},
        {"red": _seat(red, "red"), "blue": _seat(blue, "blue")},
        checked_seed(seed),
    )
    with blaming(locate("scenario", scenario)):
        setup.check()
    return setup


def load_rules(
    scenario: str | Path, options: Mapping[str, Value] | None = None, charts: Iterable[Path] = ()
) -> tuple[Scenario, Charts]:
    """A scenario and the charts, with the options set. They fit each other, whatever the warbands."""
    rules, plan = load_charts(charts), load_scenario(scenario)
    known = {option.key: option for option in (*plan.options, *rules.options)}
    for key, value in (options or {}).items():
        option = known[pick(later("option", "unknown"), key, known)]
        if option in rules.options:
            rules = with_option(rules, option, value)
        else:
            plan = with_option(plan, option, value)
    with blaming(locate("scenario", scenario)):
        check_scenario(plan, rules)
    return plan, rules


def _seat(name: str, side: str) -> str:
    """Any name that a save can hold."""
    try:
        seat: str = msgspec.convert(name, Name)
    except msgspec.ValidationError as fault:
        raise explained(fault, f"{side} seat") from None
    return seat
