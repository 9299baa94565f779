"""Putting a set-up together from names, files and options."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from engine.core.errors import BadInput, pick
from engine.core.options import Option, Value, value_text
from engine.files.conform import conform, explained
from engine.files.content import blaming, load_charts, load_force, load_scenario, locate
from engine.skirmish.charts import Charts
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.scenario.playable import check_scenario
from engine.skirmish.setup import HUMAN, LARGEST_SEED, Setup
from engine.skirmish.units import Name

Holder = TypeVar("Holder", Scenario, Charts)

DEFAULT_SCENARIO = "battle-at-the-gate"
DEFAULT_FORCES = {"red": "reikland", "blue": "orcs"}


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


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
    """Raises `BadInput` for anything that would make the game unplayable."""
    if seed is not None and abs(seed) > LARGEST_SEED:
        raise BadInput(f"a seed is at most {LARGEST_SEED}", place="seed")
    plan, rules = load_rules(scenario, options, charts)
    setup = Setup(
        plan,
        rules,
        {"red": load_force(red_force, rules), "blue": load_force(blue_force, rules)},
        {"red": _seat(red, "red"), "blue": _seat(blue, "blue")},
        fresh_seed() if seed is None else seed,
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
        option = known[pick("option", key, known)]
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


def with_option(holder: Holder, option: Option, value: Value) -> Holder:
    """The scenario or charts with one option set. The value passes the same checks as in a file."""
    data = msgspec.to_builtins(holder)
    *tables, last = option.sets.split(".")
    table = data
    for name in tables:
        table = table[name]
    table[last] = value
    try:
        changed = conform(data, type(holder))
    except BadInput as fault:
        raise BadInput(fault.cause, place=f"option {option.key}") from None
    if not option.free:
        pick(
            "value",
            value_text(option.value_in(changed)),
            map(value_text, option.choices),
            f"option {option.key}",
        )
    return changed


def parse_settings(settings: Iterable[str]) -> dict[str, Value]:
    """Options as typed: `KEY=VALUE`."""
    options: dict[str, Value] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(f"“{setting}” needs the form KEY=VALUE, such as criticals=false", place="--set")
        options[key.strip()] = value.strip()
    return options
