"""Putting a skirmish together from names, files and options."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from engine.core.errors import BadInput, pick
from engine.core.options import Value
from engine.core.players import HUMAN
from engine.core.state import SIDES, Side
from engine.files.content import blaming, locate
from engine.files.options import with_option
from engine.files.seating import checked_seat, checked_seed
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.files.content import load_charts, load_force, load_scenario
from engine.games.skirmish.playable import check_scenario
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.setup import Setup
from engine.text.language import later, tr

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
    plan, rules = load_rules(scenario, options, charts)
    setup = Setup(
        plan,
        rules,
        {"red": load_force(red_force, rules), "blue": load_force(blue_force, rules)},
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
