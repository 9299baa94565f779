"""An attack's rolls and odds, and a weapon's rules, in words."""

from __future__ import annotations

from collections import Counter

from engine.core.decisions import inches
from engine.core.terms import item_name, term
from engine.games.skirmish.blows import Attack, Blow
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.names import MODIFIER_NAMES
from engine.games.skirmish.odds import odds
from engine.games.skirmish.wording.abilities import rule_word
from engine.text.language import tr, trc
from engine.text.words import percent, sentence_case, signed


def rolls_of(attack: Attack) -> list[str]:
    """What each kind of blow needs, then what changed the need to hit."""
    defence = attack.defence
    if defence.helpless and defence.status == "knocked_down":
        return [tr("A knocked-down model is finished off by any attack.")]
    lines = [_blow(blow, count) for blow, count in Counter(attack.blows).items()]
    notes = [f"{term(MODIFIER_NAMES, name)} {signed(value)}" for name, value in attack.modifiers]
    notes += [tr("target may parry")] * defence.parry + [tr("target regenerates")] * defence.regenerates
    notes += [tr("target may dodge")] * any(blow.dodge for blow in attack.blows)
    notes += [tr("may misfire")] * bool(attack.misfire) + [tr("one more attack for each wound")] * bool(
        attack.follow_up
    )
    notes += [tr("ward {ward}+", ward=defence.ward)] * bool(defence.ward)
    notes += [tr("wet powder fires on {fires_on}+", fires_on=attack.fires_on)] * bool(attack.fires_on)
    return [*lines, sentence_case(", ".join(notes))] if notes else lines


def _blow(blow: Blow, count: int) -> str:
    hit = tr("always hits") if blow.hit is None else tr("hit {hit}+", hit=blow.hit)
    hit = tr("hit {hit}+ with a double", hit=blow.hit) if blow.hit and blow.needs_double else hit
    wound = tr("cannot wound") if blow.wound is None else tr("wound {wound}+", wound=blow.wound)
    save = tr("no save") if blow.save is None else tr("save {save}+", save=blow.save)
    return (
        f"{f'{count} × ' if count > 1 else ''}{sentence_case(item_name(blow.weapon))}: {hit}, {wound}, {save}"
    )


def odds_of(charts: Charts, attack: Attack) -> list[tuple[str, str]]:
    chances = odds(charts, attack)
    return [
        (trc("odds", "Hit"), percent(chances.hit)),
        (trc("odds", "Wound"), percent(chances.wound)),
        (trc("odds", "Stun"), percent(chances.stunned)),
        (trc("odds", "Down"), percent(chances.knocked_down)),
        (trc("odds", "Out"), percent(chances.out)),
    ]


def weapon_text(charts: Charts, name: str) -> str:
    """A weapon with all that sets it apart."""
    weapon = charts.weapons[name]
    notes = [inches(weapon.range)] if weapon.range else []
    notes += [tr("S{strength}", strength=weapon.strength)] if weapon.strength else []
    notes += [tr("S{strength} at short range", strength=weapon.short_strength)] * bool(weapon.short_strength)
    if bonus := weapon.strength_bonus:
        notes.append(tr("{strength_bonus} S", strength_bonus=signed(bonus)))
    if bonus := weapon.first_turn_strength:
        notes.append(tr("{first_turn_strength} S at first", first_turn_strength=signed(bonus)))
    rules = [rule for rule in weapon.rules if rule not in ("hand_weapon", "powder")]
    notes += [rule_word(charts, rule) for rule in rules]
    notes += [tr("fights as: {weapon}", weapon=item_name(weapon.fights_as))] * bool(weapon.fights_as)
    return f"{item_name(name)} ({', '.join(notes)})" if notes else item_name(name)
