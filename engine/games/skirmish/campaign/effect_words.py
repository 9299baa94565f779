"""The effects of finds and injuries in words, for the rulebook, the choices and the story."""

from __future__ import annotations

from collections.abc import Iterable

from engine.core.terms import item_name, model_name, notation, term
from engine.games.skirmish.campaign.effects import ROLLED_LATER, Effect, Way
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.wording.abilities import rule_word
from engine.text.language import later, named, tr
from engine.text.words import listed, sentence_case, spaced

ALIGNMENTS = {
    "neutral": later("neutral", "alignment"),
    "lawful": later("lawful", "alignment"),
    "evil": later("evil", "alignment"),
    "chaotic": later("chaotic", "alignment"),
}
_FAVOURS = {
    "edge": later("the warband picks its edge in the next battle"),
    "first_turn": later("the warband goes first in the next battle"),
    "foe_edge": later("the foe picks its edge in the next battle"),
    "foe_first_turn": later("the foe goes first in the next battle"),
    "injuries": later("each injury after the next battle may be rolled again"),
    "exploration": later("from now on one exploration die may be rolled again"),
}
_SAYS = {
    "crowns": later("crowns: +{n}"),
    "loot": later("loot: +{n}"),
    "item": later("for the stash: {what} × {n}"),
    "recruit": later("free recruits: {what} × {n}"),
    "henchman": later("a free henchman"),
    "injuries": later("each model rolls for an injury on {n}+"),
    "rows": later("better rows at this sale: {n}"),
    "discount": later("crowns off each piece of equipment in this trade: {n}"),
    "animal_discount": later("crowns off each animal in this trade: {n}"),
    "half_price": later("equipment at half price in this trade"),
    "theft": later("after the trade, all crowns and loot are stolen on {n}+"),
    "leader_experience": later("experience for the leader: +{n}"),
    "shared_experience": later("experience to share among the heroes: {n}"),
    "shooting_match": later("+{n} experience for each hero who hits with a shot at −1"),
    "trial_of_strength": later("+{n} experience for each hero who passes a Strength test"),
    "scouts": later("heroes who are Scouts in the next battle: {n}"),
    "experience": later("+{n} experience"),
    "rule": later("a hero gains the rule “{what}”"),
    "lent_rule": later("a hero has the rule “{what}” in the next battle"),
    "misses": later("battles missed: {n}"),
    "robbed": later("all equipment is lost"),
    "again": later("further injury rolls: {n}"),
    "note": later("not automated, and left to the referee: {what}"),
}


def clause(charts: Charts, kind: str, amount: str, what: str) -> str:
    if kind == "favour":
        return term(_FAVOURS, what)
    if kind == "item":
        what = item_name(what)
    elif kind == "recruit":
        what = model_name(sentence_case(spaced(what)))
    elif what:
        what = named("find", what) if kind == "note" else rule_word(charts, what)
    return tr(_SAYS[kind], n=amount, what=what) if kind in _SAYS else ""


def effects_text(charts: Charts, effects: Iterable[Effect]) -> str:
    return "; ".join(_effect_text(charts, effect) for effect in effects) or tr("nothing")


def way_text(charts: Charts, way: Way) -> str:
    return named("find", way.name) if way.name else sentence_case(effects_text(charts, way.do))


def _effect_text(charts: Charts, effect: Effect) -> str:
    ways = [effects_text(charts, way.do) for way in effect.ways]
    if effect.kind == "table":
        starts = [1, *(way.to + 1 for way in effect.ways)]
        spans = (f"{a}–{w.to}" if a < w.to else str(a) for a, w in zip(starts, effect.ways, strict=False))
        text = f"{notation('D6')} ({'; '.join(f'{a}: {b}' for a, b in zip(spans, ways, strict=True))})"
    elif effect.kind == "either":
        names = (f"{named('find', way.name)}: " * bool(way.name) for way in effect.ways)
        text = listed((f"({name}{way})" for name, way in zip(names, ways, strict=True)), "or")
    elif effect.kind == "all":
        text = f"({'; '.join(ways)})"
    else:
        amount = notation(effect.amount) + f" × {effect.times}" * (effect.times != 1)
        amount = str(effect.on) if effect.kind in ROLLED_LATER else amount
        text = clause(charts, effect.kind, amount, effect.what or effect.text)
    if effect.on and effect.kind not in ROLLED_LATER:
        text = tr("on {need}+, {what}", need=effect.on, what=text)
    whom = [_whom(charts, effect.only)] * bool(effect.only)
    whom += [tr("not: {whom}", whom=_whom(charts, effect.unless))] * bool(effect.unless)
    return f"[{'; '.join(whom)}] {text}" if whom else text


def _whom(charts: Charts, keys: Iterable[str]) -> str:
    return ", ".join(term(ALIGNMENTS, key) if key in ALIGNMENTS else rule_word(charts, key) for key in keys)
