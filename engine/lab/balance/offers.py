"""The values of a game that are worth searching, for those who choose from a list and type no path."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.core.options import Option, Value, value_text
from engine.core.paths import Leaf, meanings, short_paths
from engine.files.options import Settings
from engine.games.option_names import option_name
from engine.games.registry import AnySetup, kind_of
from engine.lab.setting_names import in_the_scenario

_DICE = re.compile(r"\d*D\d([+-]\d)?")
_NUMBERED = re.compile(r"_\d+(?=\.)")


class Offer(NamedTuple):
    """`values` are some to begin with, as they would be typed."""

    name: str
    values: str


Offers = dict[str, Offer]
"""By the key that `--set` would take."""


def of_an_option(option: Option) -> Offer:
    return Offer(option_name(option.key), _typed(option.choices))


def of_the_scenario(setup: AnySetup) -> Offers:
    """Those that can change who wins, each under a name of its own."""
    offers, counts = _options(setup.scenario), Counter[str]()
    is_idle = kind_of(setup.scenario).playtest.is_idle
    optional = {leaf.keys for each in setup.scenario.options for leaf in meanings(setup.scenario, each.sets)}
    for path, leaf in short_paths(setup.scenario).items():
        values = (
            "" if leaf.keys in optional or is_idle(setup.scenario, leaf.keys) else _worth_trying(path, leaf)
        )
        if values and path not in offers and (name := in_the_scenario(setup, leaf)):
            counts[name] += 1
            offers[path] = Offer(f"{name} ({counts[name]})" if counts[name] > 1 else name, values)
    return offers


def of_a_force(setup: Any, player: str) -> Offers:
    """Its profiles and weapons. Models that are numbered after one name change together."""
    offers = {}
    for path, leaf in short_paths(setup.forces[player]).items():
        if ("profile" in leaf.steps or leaf.steps[0] == "weapons") and (values := _worth_trying(path, leaf)):
            name = _NUMBERED.sub("", ".".join(step for step in leaf.steps[1:-1] if step != "profile") + ".")
            shown = option_name(name) + str(leaf.keys[-1]).replace("_", " ")
            offers[f"{player}.{_NUMBERED.sub('', path)}"] = Offer(shown, values)
    return offers


def of_the_charts(setup: AnySetup) -> dict[str, Offers]:
    """By the title of their table. The named options are under "", all but the choice of a core, which
    is no change to one."""
    tables = defaultdict[str, Offers](dict, {"": _options(setup.charts)})
    tables[""].pop("core", None)
    labels = kind_of(setup.scenario).playtest.chart_labels(setup.charts)
    for path, leaf in short_paths(setup.charts).items():
        is_a_price = leaf.steps[-1] == "cost" or leaf.steps[0] == "warband"  # the forces are bought already
        if leaf.keys in labels and not is_a_price and (values := _worth_trying(path, leaf)):
            tables[labels[leaf.keys[:1]]][f"charts.{path}"] = Offer(labels[leaf.keys], values)
    return {table: offers for table, offers in tables.items() if offers}


def with_values(given: Any, values: Mapping[str, str]) -> AnySetup:
    settings = Settings(values)
    setup: AnySetup = replace(
        given,
        scenario=settings.by_path(settings.named(given.scenario, "scenario"), "scenario"),
        charts=settings.by_path(
            settings.named(given.charts, "charts") if _options(given.charts) else given.charts, "charts"
        ),
        forces={
            player: settings.by_path(force, player, is_a_force=True) for player, force in given.forces.items()
        },
    )
    settings.check_all_taken()
    setup.check()
    return setup


def _options(holder: object) -> Offers:
    return {option.key: of_an_option(option) for option in getattr(holder, "options", ())}


def _worth_trying(path: str, leaf: Leaf) -> str:
    return _typed(_around(path, leaf.value)) if _is_of_note(leaf) else ""


def _is_of_note(leaf: Leaf) -> bool:
    """A zero or a count of one mostly stands for something unused. Shapes are better changed in the
    editor."""
    is_unused = not leaf.value or (leaf.steps[-1], str(leaf.value)) == ("count", "1")
    return not (is_unused or "terrain" in leaf.steps or leaf.steps[-1].isdecimal())


def _around(path: str, value: object) -> list[Value]:
    """Values to begin with, for a number, some dice or a whole rule. Anything else has none."""
    if isinstance(value, bool):
        return [value, not value] if path.endswith(".on") else []
    if isinstance(value, str):
        if _DICE.fullmatch(value):
            return [value, f"{value}+1"] if value[-2:-1] not in "+-" else [value, value[:-2]]
        value = int(value) if value.isdecimal() else None
    if not isinstance(value, int | float):
        return []
    step = value / 4 if 0 < value < 1 else max(1, round(value / 6))
    return [near for near in (value + steps * step for steps in range(-2, 3)) if near > 0 or near == value]


def _typed(values: Sequence[Value]) -> str:
    return ", ".join(map(value_text, values))
