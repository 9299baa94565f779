"""A spell or a random event in words, made from what it is written in."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.decisions import inches
from engine.core.errors import folded
from engine.core.terms import notation, rule_key
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.spells import InPlay, RandomEvent, Spell
from engine.games.skirmish.state import Battle
from engine.games.skirmish.wording.abilities import ability_name, ability_text, aura_for, perk_text
from engine.games.skirmish.wording.magic import simple_event_text, simple_spell_text
from engine.rules.readings import sentence_of
from engine.rules.rule import in_turn
from engine.text.language import later, named, spoken, tr
from engine.text.words import listed, sentence_case

_ON = {
    "itself": later("It is cast on the caster."),
    "friend": later("It is cast on a friend within {far}."),
    "enemy": later("It is cast on an enemy within {far}."),
    "fallen": later("It is aimed at a friend that fell within {far}."),
    "ground": later("It is cast on the ground within {far}."),
}
_WHEN = {
    "magic": "",
    "before_battle": later("It works by itself before the battle, if its caster is on the table."),
    "charging": later("It may be used as the model declares a charge."),
}
_SPREADS = {
    "no": later("It is only for any {who}."),
    "blast": later("It reaches each {who} under a {size} template."),
    "flame": later("It reaches each {who} under the flame template."),
    "around": later("It reaches each {who} within {size}."),
    "area": later("It covers an area {size} across, and reaches each {who} in it."),
    "portal": later(
        "It joins two spots, each {size} across. "
        "A model of either side that touches one may step out of the other."
    ),
}
_UPKEEP = {
    "own_magic": later("In each of its side's magic phases: {then}."),
    "magic": later("In each magic phase: {then}."),
    "own_turn": later("At the start of each of its side's turns: {then}."),
    "turn": later("At the start of each turn: {then}."),
}


def spell_text(charts: Charts, spell: Spell) -> str:
    """What it does when it works."""
    if spell.effect:
        return simple_spell_text(spell)
    parts = [
        spoken(_WHEN[spell.when]) if spell.when != "magic" else tr(_ON[spell.on], far=inches(spell.range))
    ]
    parts += [tr("It can be used once in a game.")] * spell.once
    parts += [tr("It is a missile.")] * spell.missile + [tr("It is a curse.")] * spell.curse
    return " ".join([*parts, *_working(charts, spell)])


def event_text(charts: Charts, event: RandomEvent) -> str:
    if event.effect:
        return simple_event_text(event)
    parts = [] if event.victim.is_anyone else [tr("It befalls {who}.", who=event.victim)]
    parts += [tr("The weather turns to this: {weather}.", weather=named("weather", event.weather))] * bool(
        event.weather
    )
    return " ".join([*parts, *_working(charts, event)])


def working_text(charts: Charts, working: Spell | RandomEvent) -> str:
    return spell_text(charts, working) if isinstance(working, Spell) else event_text(charts, working)


def in_play_text(state: Battle, each: InPlay) -> str:
    parts = [tr("Caster: {model}.", model=state.models[each.caster])] if each.caster else []
    parts += [tr("It ends in round {round}.", round=each.until)] if each.until is not None else []
    if each.power and state.working(each).stays:
        parts.append(tr("Power dice dispel it on {power}+.", power=each.power))
    return " ".join([*parts, working_text(state.charts, state.working(each))])


def text_of_rule(state: Battle, rule: str) -> str:
    """Of the scenario's rule, the spell or the event that asks a player something."""
    if entry := state.scenario.book.entry(rule):
        return sentence_of(entry)
    workings: list[Spell | RandomEvent] = [*state.charts.spells.values(), *state.charts.events.values()]
    return next((working_text(state.charts, each) for each in workings if rule_key(each.name) == rule), "")


def _working(charts: Charts, working: Spell | RandomEvent) -> Iterator[str]:
    who, size = working.affects.noun(), inches(working.template)
    if working.reaches_all:
        yield tr("It reaches each {who}.", who=who)
    elif working.spreads != "no" or not working.affects.is_anyone:
        yield tr(_SPREADS[working.spreads], who=who, size=size)
    if working.says:
        yield named("rule", working.says)
    elif working.do:
        yield sentence_case(f"{in_turn(working.do).rstrip('.')}.")
    if aura := working.aura:
        yield tr("In the area, {whom}: {gains}.", whom=aura_for(charts, aura), gains=perk_text(charts, aura))
    if working.closed_to:
        yield tr(
            "The area is closed to: {rules}.",
            rules=listed(ability_name(charts, key) for key in working.closed_to),
        )
    if working.feared:
        yield tr("A model must pass a test of fear to enter the area.")
    if working.drifts:
        yield tr("It drifts {far}″ each time, until it leaves the table.", far=notation(working.drifts))
    if working.upkeep and not working.says:
        yield tr(_UPKEEP[working.upkeep_at], then=in_turn(working.upkeep))
    if working.moved:
        yield tr("Whenever such a model moves: {then}.", then=in_turn(working.moved))
    if working.rounds:
        yield tr("Rounds that it lasts: {rounds}.", rounds=notation(working.rounds))
    elif working.stays:
        yield tr("It stays in play.")
    words = (word for effect in working.do for word in effect.walk())
    for key in dict.fromkeys(folded(name) for word in words for name in word.values("ability")):
        if text := ability_text(charts, key):
            yield f"{ability_name(charts, key)}: {text}"
