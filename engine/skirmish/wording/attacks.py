"""An attack's rolls and odds, and a weapon's rules, in words."""

from __future__ import annotations

from collections import Counter

from engine.core.decisions import inches
from engine.core.words import percent, sentence_case, signed, spaced
from engine.skirmish.attacks import Attack, Blow
from engine.skirmish.charts import Charts
from engine.skirmish.odds import odds


def rolls_of(attack: Attack) -> list[str]:
    """What each kind of blow needs, then what changed the need to hit."""
    defence = attack.defence
    if defence.helpless and defence.status == "knocked_down":
        return ["A knocked-down model is finished off by any attack."]
    lines = [_blow(blow, count) for blow, count in Counter(attack.blows).items()]
    notes = [f"{spaced(name)} {signed(value)}" for name, value in attack.modifiers]
    notes += ["target may parry"] * defence.parry + ["target regenerates"] * defence.regenerates
    notes += [f"ward {defence.ward}+"] * bool(defence.ward)
    notes += [f"wet powder fires on {attack.fires_on}+"] * bool(attack.fires_on)
    return [*lines, sentence_case(", ".join(notes))] if notes else lines


def _blow(blow: Blow, count: int) -> str:
    hit = "always hits" if blow.hit is None else f"hit {blow.hit}+"
    wound = "cannot wound" if blow.wound is None else f"wound {blow.wound}+"
    save = "no save" if blow.save is None else f"save {blow.save}+"
    return f"{f'{count} × ' if count > 1 else ''}{sentence_case(spaced(blow.weapon))}: {hit}, {wound}, {save}"


def odds_of(charts: Charts, attack: Attack) -> list[tuple[str, str]]:
    chances = odds(charts, attack)
    return [
        ("Hit", percent(chances.hit)),
        ("Wound", percent(chances.wound)),
        ("Stun", percent(chances.stunned)),
        ("Down", percent(chances.knocked_down)),
        ("Out", percent(chances.out)),
    ]


def weapon_text(charts: Charts, name: str) -> str:
    """A weapon with all that sets it apart."""
    weapon = charts.weapons[name]
    notes = [inches(weapon.range)] if weapon.range else []
    notes += [f"S{weapon.strength}"] if weapon.strength else []
    notes += [f"{signed(weapon.strength_bonus)} S"] if weapon.strength_bonus else []
    notes += [f"{signed(weapon.first_turn_strength)} S at first"] if weapon.first_turn_strength else []
    notes += [spaced(rule) for rule in weapon.rules if rule not in ("hand_weapon", "powder")]
    return f"{spaced(name)} ({', '.join(notes)})" if notes else spaced(name)
