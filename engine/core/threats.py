"""What a model threatens and what a move gives up, in the forms that both games show."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from engine.core.decisions import Action, inches
from engine.geometry.shapes import Shape
from engine.text.language import tr
from engine.text.words import listed, percent, sentence_case

Harm = Literal["charge", "fire"]
_MOST_NAMED = 3


class Reach(NamedTuple):
    """How far a charge or a weapon carries from the edges of some bases, over open ground. `moving` is the
    part of that which is a move. One that is not `usual` needs the best of dice."""

    harm: Harm
    name: str
    inches: float
    bases: tuple[Shape, ...]
    moving: float = 0.0
    usual: bool = True

    def spoken(self) -> str:
        is_in_quarters = 4 * self.inches % 1 == 0  # as a flamer's is, and one that counts a base is not
        name, far = sentence_case(self.name), inches(self.inches, 2 if is_in_quarters else 1)
        if self.moving and self.harm == "fire":
            return tr("{name} {far} (moving {move})", name=name, far=far, move=inches(self.moving))
        return f"{name} {far}"


class Threat(NamedTuple):
    """An `enemy` that could harm the `target` when it next acts. `how` are the actions that would do it."""

    harm: Harm
    enemy: str
    target: str
    how: tuple[Action, ...]
    chance: float | None = None


def few(names: Iterable[str]) -> str:
    """The first few of them, and how many more."""
    every = list(names)
    if len(every) <= _MOST_NAMED + 1:
        return listed(every)
    return tr(
        "{names} and {count} more", names=", ".join(every[:_MOST_NAMED]), count=len(every) - _MOST_NAMED
    )


def threat_lines(threats: Sequence[Threat], names: Mapping[str, str]) -> list[str]:
    """One line for the chargers, the likeliest first, and one for the shooters."""
    found: dict[Harm, dict[str, str]] = {"charge": {}, "fire": {}}
    for threat in sorted(threats, key=lambda threat: -(threat.chance or 0)):
        chance = "" if threat.chance is None else f" ({percent(threat.chance)})"
        found[threat.harm].setdefault(threat.enemy, names[threat.enemy] + chance)
    chargers, shooters = found["charge"].values(), found["fire"].values()
    return [
        *[tr("Could be charged by {enemies}.", enemies=few(chargers))] * bool(chargers),
        *[tr("Could be shot by {enemies}.", enemies=few(shooters))] * bool(shooters),
    ]
