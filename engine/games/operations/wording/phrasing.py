"""What each edition calls things, so that the window need not know which it shows."""

from __future__ import annotations

from math import fsum

from engine.games.operations.editions.volleys import Volley
from engine.games.operations.names import VOLLEY_NOTES, weapon_name
from engine.games.operations.state import Battle
from engine.games.operations.units import Unit
from engine.games.operations.wording import eighth, seventh
from engine.games.operations.wording.edition_terms import (
    Phrasing,
)
from engine.text.language import figure, spoken, tr
from engine.text.words import signed

PHRASING = {8: eighth.PHRASING, 7: seventh.PHRASING}


def phrasing_of(state: Battle) -> Phrasing:
    return PHRASING[state.scenario.edition]


def turn_steps(state: Battle) -> tuple[str, ...]:
    """The steps of a turn under its options. Whole armies use their powers after moving."""
    steps = phrasing_of(state).turn
    if state.by_teams:
        return tuple(step for step in steps if step != "Orders" or state.scenario.orders.enabled)
    return tuple(dict.fromkeys(phrasing_of(state).steps[step] for step in state.edition.whole_turn))


def volley_text(state: Battle, volley: Volley, target: Unit) -> str:
    shots, hit = (
        volley.mean_shots,
        tr("always hits") if volley.hit is None else tr("hit {hit}+", hit=volley.hit),
    )
    if volley.aimed:
        hit = tr(
            "{hits:.1f} hits",
            hits=fsum((n * share for n, share in state.edition.catches(state, volley, target))),
        )
    notes = [
        f"{spoken(VOLLEY_NOTES.get(name, name))} {signed(value)}" for name, value in volley.modifiers
    ] + [tr("snap shots")] * volley.snap
    notes += [tr("re-rolls")] * bool(volley.reroll_hits or volley.reroll_wounds)
    rolls = phrasing_of(state).rolls(state, volley, target)
    return (
        f"{figure(shots)} × {weapon_name(volley.weapon.name)}: {hit}, {rolls}"
        + f" ({', '.join(notes)})" * bool(notes)
    )
