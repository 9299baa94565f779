"""Putting a set-up together from names, files and options."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from engine.core.options import Value
from engine.core.paths import short_paths
from engine.core.rulebook import Chapter
from engine.core.state import Side
from engine.files.content import locate, wanting
from engine.files.documents import read_document
from engine.games.kind import Kind
from engine.games.registry import AnyScenario, AnySetup, kind_for, kind_of


def make_any_setup(
    scenario: str | Path,
    seats: Mapping[Side, Sequence[str]],
    forces: Mapping[Side, Sequence[str | Path]],
    seed: int | None = None,
    options: Mapping[str, Value] | None = None,
    charts: Sequence[Path] = (),
) -> AnySetup:
    """A set-up of either game. A side with no force named gets the usual one."""
    setup: AnySetup = kind_in(scenario).make_setup(scenario, seats, forces, seed, options, charts)
    return setup


def rulebook_of(
    scenario: str | Path, options: Mapping[str, Value], charts: Sequence[Path] = ()
) -> list[Chapter]:
    kind = kind_in(scenario)
    return kind.rulebook(*kind.load_rules(scenario, options, charts))


def load_plan(name: str | Path) -> AnyScenario:
    plan: AnyScenario = kind_in(name).load_scenario(name)
    return plan


def kind_in(scenario: str | Path) -> Kind:
    with wanting(path := locate("scenario", scenario), "scenario"):
        return kind_for(read_document(path)[0])


def paths_of(setup: AnySetup) -> dict[str, Value]:
    """Every value that `--set` can change and that this game heeds, as it is there."""
    is_unused = partial(kind_of(setup.scenario).playtest.is_unused, setup.scenario)
    charts = short_paths(setup.charts)
    scenario = {path: leaf for path, leaf in short_paths(setup.scenario).items() if not is_unused(leaf.keys)}
    leaves = scenario | {"charts." * bool(path in scenario) + path: leaf for path, leaf in charts.items()}
    for player, force in setup.forces.items():
        leaves |= {f"{player}.{path}": leaf for path, leaf in short_paths(force).items()}
    values = {path: leaf.value for path, leaf in leaves.items()}
    return {path: value for path, value in values.items() if isinstance(value, Value) and value != ""}
