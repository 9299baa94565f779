"""What it takes to cast a spell, and what a casting would do, in words."""

from __future__ import annotations

from engine.core.terms import notation
from engine.games.skirmish.attacks import unaimed_hits
from engine.games.skirmish.blows import Attack
from engine.games.skirmish.casting import (
    FACES,
    casting_chance,
    is_prayer,
    miscast_chance,
    need_to_cast,
    takes_dice,
)
from engine.games.skirmish.spells import Spell
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.wording.magic_log import sway_text
from engine.games.skirmish.words.sorcery import Smite
from engine.games.skirmish.workings import Reached
from engine.rules.who import THIS
from engine.text.language import spoken, tr
from engine.text.words import listed, percent, sentence_case


def pools_text(state: Battle) -> str:
    winds = state.winds
    if not state.charts.magic.pools:
        return ""
    text = tr("Power dice: {power}. Enemy dispel dice: {dispel}.", power=winds.power, dispel=winds.dispel)
    return f"{text} {sentence_case(swayed)}." if (swayed := sway_text(winds)) else text


def casting_terms(state: Battle, model: Model, key: str, dice: int) -> str:
    spell = state.charts.spells[key]
    if key in model.nature.powers:
        return tr("A power: it takes no dice, and cannot be dispelled.")
    works = percent(casting_chance(state, model, key, dice))
    if not state.charts.magic.pools:
        return tr("Works on {difficulty}+: {chance}.", difficulty=spell.difficulty, chance=works)
    if is_prayer(model, spell):
        return tr(
            "A prayer: it takes no dice, and is dispelled on {power}+.", power=state.charts.prayers.power
        )
    if not takes_dice(state, model, key):
        return tr("It comes free, and cannot be dispelled.")
    return tr(
        "{need}+ on {dice}: {chance}; miscast {miscast}.",
        need=need_to_cast(state, spell),
        dice=notation(f"{dice}D{FACES}"),
        chance=works,
        miscast=percent(miscast_chance(model, dice)),
    )


def reach_text(caster: Model, models: Reached) -> str:
    def name(model: Model, is_sure: bool) -> str:
        whose = tr("your {model}", model=model) if model.side == caster.side else spoken(model)
        return whose if is_sure else tr("{name} (partly)", name=whose)

    if not models:
        return tr("It reaches nobody.")
    return tr("It reaches: {names}.", names=listed(name(*each) for each in models))


def plain_hits(state: Battle, spell: Spell, target: Model) -> Attack | None:
    """What the target suffers, if that is all that the spell does and no die sets it."""
    if spell.effect in ("bolt", "blast") and not spell.more_hits:
        return unaimed_hits(
            state, target, "magic", spell.hits, spell.strength, piercing=spell.armour_piercing
        )
    smite = spell.do[0] if len(spell.do) == 1 and spell.is_hostile else None
    if isinstance(smite, Smite) and smite.who == THIS and smite.strength.isdecimal():
        strength = int(smite.strength)
        return unaimed_hits(state, target, "magic", 1, strength, armour=smite.armour, rules=smite.rules)
    return None
