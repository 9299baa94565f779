"""How a game differs from its files, in words, so that a report says what was played."""

from __future__ import annotations

from collections.abc import Container, Iterator
from contextlib import suppress

from engine.core.errors import BadInput, folded
from engine.core.options import Value, value_text
from engine.core.paths import leaves, meanings
from engine.files.content import catalogue
from engine.games.registry import AnySetup, kind_of
from engine.lab.entrants import playable_forces
from engine.lab.setting_names import setting_told


def changes_told(setup: AnySetup, left_out: Container[str] = ()) -> list[str]:
    """A set-up does not remember its files, so only a scenario or a force in the lists can be compared."""
    changes = {**_in_the_rules(setup), **dict(_in_the_forces(setup))}
    keys = (key for key in changes if folded(key) not in left_out)
    return list(dict.fromkeys(setting_told(setup, key, value_text(changes[key])) for key in keys))


def _in_the_rules(setup: AnySetup) -> dict[str, Value]:
    """The options first, and then what they do not account for."""
    if path := catalogue("scenario").get(setup.scenario.id):
        load = kind_of(setup.scenario).load_rules
        with suppress(BadInput):  # the file may have been changed since the games began
            holders = load(path, {}, ())
            usual = {o.key: o.value_in(own) for own in holders for o in getattr(own, "options", ())}
            options = {o.key: value for o, value in setup.options if usual.get(o.key, value) != value}
            scenario, charts = load(path, options, ())
            options.update(_differences(scenario, setup.scenario, ""))
            return options | dict(_differences(charts, setup.charts, "charts."))
    return {}


def _in_the_forces(setup: AnySetup) -> Iterator[tuple[str, Value]]:
    listed = [force for _, force in playable_forces(setup)]
    for player, force in setup.forces.items():
        if force not in listed and (namesakes := [other for other in listed if other.name == force.name]):
            yield from _differences(namesakes[0], force, f"{player}.")


def _differences(usual: object, played: object, start: str) -> Iterator[tuple[str, Value]]:
    """A value at its default may be left out of either's leaves."""
    before, now = ({leaf.path: leaf.value for leaf in leaves(holder)} for holder in (usual, played))
    now |= {path: leaf.value for path in before if path not in now for leaf in meanings(played, path)}
    for path, value in now.items():
        if isinstance(value, Value) and value != before.get(path):
            yield start + path, value
