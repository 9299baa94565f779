"""What each edition calls things, so that the window need not know which it shows."""

from __future__ import annotations

from math import fsum

from engine.games.operations.editions.volleys import Volley
from engine.games.operations.names import VOLLEY_NOTES, weapon_name
from engine.games.operations.phases.stages import phases_of
from engine.games.operations.state import Battle
from engine.games.operations.steps import Phase
from engine.games.operations.units import Unit
from engine.games.operations.wording import eighth, seventh
from engine.games.operations.wording.edition_terms import (
    Phrasing,
)
from engine.text.language import figure, later, spoken, tr
from engine.text.words import signed

PHRASING = {8: eighth.PHRASING, 7: seventh.PHRASING}


def phrasing_of(state: Battle) -> Phrasing:
    return PHRASING[state.scenario.edition]


def turn_steps(state: Battle) -> tuple[str, ...]:
    """The steps of a turn under its options. Whole armies use their powers after moving."""
    steps = phrasing_of(state).turn
    if state.by_teams:
        unused = {"Orders": not state.scenario.orders_in_play, "Card": state.scenario.turn.grain == "phase"}
        return tuple(step for step in steps if not unused.get(step))
    return tuple(dict.fromkeys(phrasing_of(state).steps[step] for step in state.edition.whole_turn))


def present_step(state: Battle) -> str:
    """In a shared turn, cards are picked within a phase."""
    phase = state.phase
    if phase == Phase.CARD and state.scenario.turn.grain == "phase":
        phase = phases_of(state, state.stage or "move")[0]
    return phrasing_of(state).steps[phase]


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
    arms = f"{len(volley.models)} × {weapon_name(volley.weapon.name)}"  # as the log counts them
    if shots != len(volley.models):
        words = later("{arms}, {n} attacks") if volley.cause == "melee" else later("{arms}, {n} shots")
        is_rolled = not all(each.isdecimal() for each in volley.shots)
        arms = tr(words, arms=arms, n="≈" * is_rolled + figure(shots))
    return f"{arms}: {hit}, {rolls}" + f" ({', '.join(notes)})" * bool(notes)
