"""Spells, weather and random events in words."""

from __future__ import annotations

from engine.core.decisions import inches
from engine.core.terms import ground_name, notation, short_name
from engine.games.skirmish.charm import Charm
from engine.games.skirmish.forces import ABBREVIATIONS, Changes
from engine.games.skirmish.spells import Hits, RandomEvent, Spell, Weather
from engine.text.language import tr, trn
from engine.text.words import listed, sentence_case, signed


def hits_text(hits: Hits) -> str:
    count = trn("{n} hit", "{n} hits", hits.hits)
    if hits.more_hits:
        count = tr("{dice} hits", dice=notation(hits.more_hits) + (" + " + str(hits.hits)) * bool(hits.hits))
    strength = hits.strength
    return (
        tr("{hits} at Strength {strength}, armour-piercing", hits=count, strength=strength)
        if hits.armour_piercing
        else tr("{hits} at Strength {strength}", hits=count, strength=strength)
    )


def changes_text(changes: Changes) -> str:
    values = ((short_name(ABBREVIATIONS[name]), getattr(changes, name)) for name in changes.__struct_fields__)
    return ", ".join(f"{signed(value)} {name}" for name, value in values if value)


def charm_text(charm: Charm) -> str:
    ward = tr("a {ward}+ ward", ward=charm.ward) * bool(charm.ward)
    return ", ".join(filter(None, [changes_text(charm.changes), ward]))


def simple_spell_text(spell: Spell) -> str:
    assert spell.effect
    return {
        "bolt": tr("An enemy takes {hits}.", hits=hits_text(spell)),
        "blast": tr(
            "Each model under a {template} template on an enemy takes {hits}.",
            template=inches(spell.template),
            hits=hits_text(spell),
        ),
        "ward": tr("A friend ignores each wound on {ward}+ until your next turn.", ward=spell.ward),
        "heal": trn(
            "A friend regains {n} wound, and stands up if it was down.",
            "A friend regains {n} wounds, and stands up if it was down.",
            spell.wounds,
        ),
        "push": tr("An enemy is pushed {distance}″ straight away.", distance=notation(spell.distance)),
        "curse": tr("An enemy has {changes} until your next turn.", changes=changes_text(spell.changes)),
    }[spell.effect]


def weather_text(weather: Weather) -> str:
    effects = (
        tr("sight ends at {sight}", sight=inches(weather.sight)) * bool(weather.sight),
        tr("the living see {dice}″, rolled each turn", dice=notation(weather.sight_dice))
        if weather.sight_dice
        else "",
        tr("{to_hit} to shoot anything but powder", to_hit=signed(weather.missiles)) * bool(weather.missiles),
        tr("{to_hit} to shoot", to_hit=signed(weather.to_hit)) * bool(weather.to_hit),
        tr("{long_range} to shoot beyond half range", long_range=signed(weather.long_range))
        * bool(weather.long_range),
        tr("powder needs {powder_need}+ to fire", powder_need=weather.powder_need)
        * bool(weather.powder_need),
        tr("no running") * (not weather.running),
    )
    return "; ".join(filter(None, effects)) or tr("no effect")


def simple_event_text(event: RandomEvent) -> str:
    assert event.effect
    who = {
        "one": tr("a random standing model of the side whose turn it is"),
        "everyone": tr("every model"),
        "near": tr(
            "each model within {within} of a {kinds}",
            within=inches(event.within),
            kinds=listed(map(ground_name, event.kinds), "or"),
        ),
    }[event.strikes]
    return sentence_case(
        {
            "hits": tr("{who} takes {hits}.", who=who, hits=hits_text(event)),
            "heal": trn(
                "{who} regains {n} wound, and stands up if it was down.",
                "{who} regains {n} wounds, and stands up if it was down.",
                event.wounds,
                who=who,
            ),
            "curse": tr(
                "{who} has {changes} for a turn of each side.", who=who, changes=changes_text(event.changes)
            ),
            "idle": tr("{who} does nothing this turn.", who=who),
        }[event.effect]
    )
