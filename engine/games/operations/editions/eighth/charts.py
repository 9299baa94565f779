"""The numbers of 8th edition."""

from __future__ import annotations

from typing import cast

from engine.core.dice import Amount, DiceText
from engine.core.marks import Rule
from engine.core.units import Count, Few, Inches, Modifier
from engine.games.operations import rules


class Transports(rules.Transports, frozen=True):
    passenger_survives: Modifier
    explodes_on: Modifier
    blast_within: Inches
    blast_wounds: Amount


class Psychic(Rule, frozen=True):
    dice: DiceText
    deny_within: Inches
    perils_wounds: Amount
    smite_charge: Modifier
    smite_range: Inches
    smite_wounds: Amount
    strong_smite_on: Modifier
    strong_smite_wounds: Amount


class Shooting(Rule, frozen=True):
    heavy_moved: Modifier
    assault_advanced: Modifier
    aircraft: Modifier
    character_wounds: Count
    overwatch_need: Modifier


class Wounding(rules.Wounding, frozen=True):
    """The needs for Strength at least double Toughness, greater, equal, lower, and half or less."""

    needs: tuple[Modifier, Modifier, Modifier, Modifier, Modifier]


class Charging(rules.Charging, frozen=True):
    intervene: Inches


class Morale(Rule, frozen=True):
    dice: DiceText


class Stratagems(Rule, frozen=True):
    """The command points that a player `starts` with, and what each stratagem costs."""

    starts: Count = 3
    reroll: Few = 1
    fight_next: Few = 2
    pass_morale: Few = 2


class EighthRules(rules.CoreRules, frozen=True, tag=8):
    transports: Transports
    wounding: Wounding
    charging: Charging
    psychic: Psychic
    shooting: Shooting
    morale: Morale
    stratagems: Stratagems = Stratagems(mark="B")


def charts_of(state: rules.WithCharts) -> EighthRules:
    return cast(EighthRules, state.charts)
