"""What a comparison varies: a rule option, a bot, a force or the scenario."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from engine.bots.seats import seat_named
from engine.core.errors import BadInput, folded
from engine.core.options import Value
from engine.core.paths import meanings
from engine.core.state import SIDES, Side
from engine.games.registry import AnySetup, kind_of
from engine.games.setups import make_any_setup
from engine.text.language import tr


class Wanted(NamedTuple):
    """A game as it is named on the command line."""

    scenario: str
    seats: Mapping[Side, Sequence[str]]
    forces: Mapping[Side, Sequence[str]]
    options: Mapping[str, Value]
    charts: Sequence[Path] = ()

    def setup(self, seed: int | None = 0) -> AnySetup:
        return make_any_setup(self.scenario, self.seats, self.forces, seed, self.options, self.charts)

    def given(self, key: str, value: str) -> Wanted:
        name = folded(key)
        for side in SIDES:
            if name == side:
                return self._replace(seats={**self.seats, side: [seat_named(value)]})
            if name == f"{side}_force":
                return self._replace(forces={**self.forces, side: [value]})
        if name == "scenario":
            return self._replace(scenario=value)
        others = {other: own for other, own in self.options.items() if folded(other) != name}
        return self._replace(options=others | {key: value})

    def setup_with(self, values: Mapping[str, str]) -> AnySetup:
        return reduce(lambda wanted, pair: wanted.given(*pair), values.items(), self).setup()


def is_a_choice(key: str) -> bool:
    """Of who plays or what is played, and no value in a file."""
    return folded(key) in ("scenario", *SIDES, *(f"{side}_force" for side in SIDES))


def values_in(text: str) -> list[str]:
    """Semicolons part values that have decimal commas."""
    return [value.strip() for value in text.split(";" if ";" in text else ",")]


def parse_vary(vary: str) -> tuple[str, list[str]]:
    """From `KEY=A,B`."""
    key, _, text = (part.strip() for part in vary.partition("="))
    if not key or len(values := values_in(text)) < 2 or not all(values):
        raise BadInput(
            tr(
                "“{vary}” needs the form KEY=A,B with two or more values, such as criticals=true,false",
                vary=vary,
            ),
            place="--vary",
        )
    return key, values


def variants_of(wanted: Wanted, vary: str) -> tuple[str, list[tuple[str, AnySetup]]]:
    key, values = parse_vary(vary)
    return key, [(value, wanted.given(key, value).setup()) for value in values]


def idle_warnings(setups: Sequence[AnySetup], keys: Iterable[str]) -> Iterator[str]:
    """For each key that is the path of a value with no say in who wins any of these games."""
    plans = [setup.scenario for setup in setups]
    for key in keys:
        found = [(plan, leaf) for plan in plans for leaf in meanings(plan, key)]
        if found and all(kind_of(plan).playtest.is_idle(plan, leaf.keys) for plan, leaf in found):
            yield tr("“{path}” cannot change who wins this scenario.", path=key)
