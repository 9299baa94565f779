"""What a unit may do besides the step's own business: use an ability, join a unit, or leave one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.decisions import Action
from engine.core.terms import rule_name
from engine.games.operations.abilities.deeds import Power
from engine.games.operations.actions import Join, UseAbility
from engine.games.operations.editions.eighth.psychic import manifests, powers_of
from engine.games.operations.phases.asking import UnitsDecision, acting_units
from engine.games.operations.phases.company import company_for
from engine.games.operations.phases.deeds import deeds_of
from engine.games.operations.state import Battle
from engine.games.operations.steps import Ask
from engine.text.words import percent, sentence_case
from scenes.ui.words import tr, trc


class Option(NamedTuple):
    """`actions` go by the unit that each is aimed at. `verb` is for the button that settles it."""

    name: str
    unit: str
    about: str
    verb: str
    actions: dict[str, Action]
    chance: str = ""


def abilities_in(view: Battle, decision: UnitsDecision) -> Iterator[Option]:
    grouped: dict[tuple[str, str], list[UseAbility]] = {}
    for use in decision.uses:
        grouped.setdefault((use.model, use.name), []).append(use)
    for (model, name), uses in grouped.items():
        unit = view.units[view.models[model].unit]
        is_power = decision.kind == Ask.PSYCHIC
        trait = (
            powers_of(view, unit)[uses[0]] if is_power else deeds_of(view, unit, decision.kind)[uses[0]][1]
        )
        chance = percent(manifests(view, unit, trait.charge)) if isinstance(trait, Power) else ""
        about = f"{sentence_case(replace(trait, name='').spoken())}."
        yield Option(rule_name(name), unit.id, about, tr("Use it"), {use.target: use for use in uses}, chance)


def company_in(view: Battle, decision: UnitsDecision) -> Iterator[Option]:
    for unit in acting_units(view, decision.seat):
        actions = company_for(view, unit)
        if joins := {action.host: action for action in actions if isinstance(action, Join)}:
            about = tr("The two are then one unit, and its comrades may take its wounds.")
            yield Option(
                tr("{unit} joins", unit=unit.name), unit.id, about, trc("character", "Join"), dict(joins)
            )
        for part in (action for action in actions if not isinstance(action, Join)):
            name = tr("{unit} leaves", unit=view.units[part.unit].name)
            yield Option(
                name,
                unit.id,
                tr("It is a unit of its own again."),
                trc("character", "Leave"),
                {unit.id: part},
            )
