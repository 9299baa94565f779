"""Spells, weather and random events in words."""

from __future__ import annotations

from engine.core.decisions import inches
from engine.core.words import counted, listed, sentence_case, signed, spaced
from engine.skirmish.forces import ABBREVIATIONS
from engine.skirmish.spells import Changes, Charm, Hits, RandomEvent, Spell, Weather


def hits_text(hits: Hits) -> str:
    count = counted(hits.hits, "hit")
    if hits.more_hits:
        count = f"{hits.more_hits}{f' + {hits.hits}' if hits.hits else ''} hits"
    return f"{count} at Strength {hits.strength}" + ", armour-piercing" * hits.armour_piercing


def changes_text(changes: Changes) -> str:
    values = ((ABBREVIATIONS[name], getattr(changes, name)) for name in changes.__struct_fields__)
    return ", ".join(f"{signed(value)} {name}" for name, value in values if value)


def charm_text(charm: Charm) -> str:
    return ", ".join(filter(None, [changes_text(charm.changes), f"a {charm.ward}+ ward" * bool(charm.ward)]))


def spell_text(spell: Spell) -> str:
    """What it does when it works."""
    return {
        "bolt": f"An enemy takes {hits_text(spell)}.",
        "blast": (
            f"Each model under a {inches(spell.template)} template on an enemy takes {hits_text(spell)}."
        ),
        "ward": f"A friend ignores each wound on {spell.ward}+ until your next turn.",
        "heal": f"A friend regains {counted(spell.wounds, 'wound')}, and stands up if it was down.",
        "push": f"An enemy is pushed {spell.distance}″ straight away.",
        "curse": f"An enemy has {changes_text(spell.changes)} until your next turn.",
    }[spell.effect]


def weather_text(weather: Weather) -> str:
    effects = (
        f"sight ends at {inches(weather.sight)}" * bool(weather.sight),
        f"{signed(weather.to_hit)} to shoot" * bool(weather.to_hit),
        f"{signed(weather.long_range)} to shoot beyond half range" * bool(weather.long_range),
        f"powder needs {weather.powder_need}+ to fire" * bool(weather.powder_need),
        "no running" * (not weather.running),
    )
    return "; ".join(filter(None, effects)) or "no effect"


def event_text(event: RandomEvent) -> str:
    who = {
        "one": "a random standing model of the side whose turn it is",
        "everyone": "every model",
        "near": f"each model within {inches(event.within)} of a {listed(map(spaced, event.kinds), 'or')}",
    }[event.strikes]
    what = {
        "hits": f"takes {hits_text(event)}",
        "heal": f"regains {counted(event.wounds, 'wound')}, and stands up if it was down",
        "curse": f"has {changes_text(event.changes)} for a turn of each side",
        "idle": "does nothing this turn",
    }[event.effect]
    return sentence_case(f"{who} {what}.")
