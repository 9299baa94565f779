"""Putting a skirmish together from names, files and options."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.core.options import Value
from engine.core.players import HUMAN
from engine.core.state import SIDES, Side
from engine.files.content import blaming, locate
from engine.files.options import Settings
from engine.files.seating import checked_seat, checked_seed
from engine.games.skirmish.chart_checks import check_charts
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.files.charts import core_named, load_charts
from engine.games.skirmish.files.content import load_force, load_scenario
from engine.games.skirmish.playable import check_scenario
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.setup import Setup
from engine.text.language import tr

DEFAULT_SCENARIO = "battle-at-the-gate"
DEFAULT_FORCES = {"red": "reikland", "blue": "orcs"}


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
    plan, rules = _rules_with(settings := Settings(options), scenario, charts)
    forces = {
        side: settings.by_path(load_force(force, rules), side, is_a_force=True)
        for side, force in zip(SIDES, (red_force, blue_force), strict=True)
    }
    settings.check_all_taken()
    setup = Setup(
        plan,
        rules,
        forces,
        {"red": checked_seat(red, "red"), "blue": checked_seat(blue, "blue")},
        checked_seed(seed),
    )
    with blaming(locate("scenario", scenario)):
        setup.check()
    return setup


def load_rules(
    scenario: str | Path, options: Mapping[str, Value] | None = None, charts: Iterable[Path] = ()
) -> tuple[Scenario, Charts]:
    """A scenario and the charts, with the options set. They fit each other, whatever the warbands."""
    found = _rules_with(settings := Settings(options), scenario, charts)
    settings.check_all_taken()
    return found


def _rules_with(settings: Settings, scenario: str | Path, charts: Iterable[Path]) -> tuple[Scenario, Charts]:
    plan, asked = load_scenario(scenario), settings.given("core", "scenario.core", "charts.core")
    core = None if asked is None else core_named(asked, tr("option {key}", key="core"))
    usual = settings.named(load_charts(charts, core, plan.core), "charts")
    plan = settings.by_path(settings.named(replace(plan, core=usual.core), "scenario"), "scenario")
    if (rules := settings.by_path(usual, "charts")) is not usual:
        check_charts(rules)
    with blaming(locate("scenario", scenario)):
        check_scenario(plan, rules)
    return plan, rules


def setup_for(
    scenario: str | Path,
    seats: Mapping[Side, Sequence[str]],
    forces: Mapping[Side, Sequence[str | Path]],
    seed: int | None,
    options: Mapping[str, Value] | None,
    charts: Sequence[Path],
) -> Setup:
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
