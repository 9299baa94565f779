"""How likely the scenario's rules are to harm a base that stands somewhere."""

from __future__ import annotations

from engine.core.dice import chance
from engine.core.state import Side
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.phases.start import has_next_round
from engine.games.skirmish.state import Battle
from engine.geometry.shapes import Shape, disc, under
from engine.rules.aims import Aim
from engine.rules.rule import Rule
from engine.rules.spots import reaches


def risk(state: Battle, side: Side, hazard: Aim, base: Shape) -> float:
    """By the time that the next round has begun. Conditions are taken to hold."""
    spots, chart = seen(state, side).spots(hazard.place), state.charts.template
    if hazard.blows:
        cover = {under(disc(*spot.centre, hazard.within), base) for spot in spots}
        caught = 1.0 if "wholly" in cover else chance(chart.dice, chart.need) * ("partly" in cover)
    else:
        caught = float(any(reaches(spot.ground, base, hazard.within, hazard.wholly) for spot in spots))
    rule = state.scenario.book.entry(hazard.rule) if caught else None
    if not isinstance(rule, Rule) or rule.when.at != "round_start":
        return caught
    return caught * rule.chance_in(state.round + 1) * has_next_round(state)
