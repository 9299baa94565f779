"""All that sets one model apart, in words."""

from __future__ import annotations

from engine.games.skirmish.abilities import expanded
from engine.games.skirmish.forces import Changes
from engine.games.skirmish.lores import spells_of
from engine.games.skirmish.profiles import changed_profile
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.wording.abilities import ability_name, ability_text
from engine.games.skirmish.wording.magic import changes_text
from engine.games.skirmish.wording.workings import in_play_text, spell_text
from engine.text.language import spoken, tr


def own_rules(model: Model) -> list[str]:
    """The keys of those on its sheet, and of those that it has for a time."""
    gained = (key for charm in model.charms if charm.terms for key in charm.terms.gains)
    return list(dict.fromkeys((*model.fighter.traits, *gained, *filter(None, [model.stance]))))


def burden_text(state: Battle, model: Model) -> str:
    """What its armour takes from its profile; empty if nothing."""
    bare, laden = (
        changed_profile(model.fighter.profile, weight, model.nature, (), state.charts.burden)
        for weight in (0, model.kit.weight)
    )
    names = Changes.__struct_fields__
    return changes_text(Changes(**{name: getattr(laden, name) - getattr(bare, name) for name in names}))


def rules_in_full(state: Battle, model: Model) -> list[tuple[str, str]]:
    """Its burden, what it is under, its spells, and its own and its kit's rules, each with its name."""
    charts = state.charts
    found = [(tr("Burden of armour"), burden)] if (burden := burden_text(state, model)) else []
    found += [
        (spoken(state.working(each)), in_play_text(state, each))
        for each in state.in_play
        if model.id in each.models
    ]
    for spell in spells_of(state, model).values():
        need = tr("It is cast on {difficulty}+.", difficulty=spell.difficulty) if spell.difficulty else ""
        found.append((spoken(spell), f"{need} {spell_text(charts, spell)}".strip()))
    arms = (
        rule
        for item in model.fighter.equipment
        if item in charts.weapons
        for rule in charts.weapons[item].rules
    )
    keys = expanded((*own_rules(model), *model.nature.stances, *model.kit.rules, *arms), charts.abilities)
    return found + [(ability_name(charts, key), ability_text(charts, key)) for key in keys]
