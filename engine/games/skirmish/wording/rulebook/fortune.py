"""The chapters on magic, the weather and random events."""

from __future__ import annotations

from engine.core.dice import chance, totals
from engine.core.rulebook import Paragraphs, exact, ruling, stated
from engine.core.terms import notation
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.names import WHO_NAMES
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.spells import WeatherChart
from engine.games.skirmish.wording.magic import weather_text
from engine.games.skirmish.wording.rulebook.pools import magic_with_pools, templates
from engine.games.skirmish.wording.workings import event_text, spell_text
from engine.text.language import named, tr
from engine.text.words import listed, percent, sentence_case


def magic(charts: Charts) -> Paragraphs:
    if not (spells := [spell for spell in charts.spells.values() if spell.casters]):
        return
    dice = charts.magic.dice
    if charts.magic.pools:
        yield from magic_with_pools(charts)
        return
    yield stated(
        tr("Casting"),
        charts.magic,
        tr(
            "Once a turn, each wizard or priest that is on its feet and has not run may try any spell of "
            "its kind, at a model in range and in sight. The spell works if {dice} reaches its difficulty.",
            dice=notation(dice),
        ),
    )
    yield ruling(
        tr("Targets of spells"),
        tr(
            "A hidden enemy cannot be chosen, and only a curse goes at an enemy that another of your "
            "models is fighting. A caster may be engaged, may choose itself as the friend, and may still "
            "shoot. The same spell twice on one model counts once, and nothing is cursed below 1. A push "
            "ends at whatever is in the way. A ward is rolled on a {ward_dice} for each wound that armour "
            "lets through.",
            ward_dice=notation(charts.magic.ward_dice),
        ),
    )
    yield templates(charts)
    for spell in spells:
        yield stated(
            spell.spoken(),
            spell,
            tr(
                "{casters}; difficulty {difficulty} ({chance}); range {range}.",
                casters=sentence_case(listed((WHO_NAMES[who] for who in spell.casters), "or")),
                difficulty=spell.difficulty,
                chance=percent(chance(dice, spell.difficulty)),
                range=exact(spell.range),
            ),
            spell_text(charts, spell),
        )


def weather_and_events(scenario: Scenario, charts: Charts) -> Paragraphs:
    roll, when = charts.event_roll, scenario.sky.weather
    comes = {
        "clear": tr("It stays clear in this scenario."),
        "before_deployment": tr(
            "It is rolled on {dice} before anyone deploys, and lasts all game.",
            dice=notation(charts.weather.dice),
        ),
        "on_event_roll": tr(
            "It is clear until the event roll is a {weather_on}. Then it is rolled on {dice}, and lasts "
            "for the rest of the game.",
            weather_on=roll.weather_on,
            dice=notation(charts.weather.dice),
        ),
    }
    if roll.changeable and when != "clear":
        first = (
            tr("It is rolled before anyone deploys.")
            if when == "before_deployment"
            else tr("It starts clear.")
        )
        again = tr(
            "Each {weather_on} on the event roll brings new weather, on {dice}.",
            weather_on=roll.weather_on,
            dice=notation(charts.weather.dice),
        )
        comes[when] = f"{first} {again}"
    yield stated(tr("Weather"), scenario.sky, comes[when])
    if when != "clear" or any(event.weather for event in charts.events.values()):
        yield from _weathers(charts.weather)
    events = list(charts.events.values()) if roll.enabled else []
    if events or when == "on_event_roll":
        yield stated(
            tr("The event roll"),
            roll,
            tr(
                "Each turn starts with a {dice}, for as long as it can still bring something.",
                dice=notation(roll.dice),
            ),
            tr(
                "The first {event_on} brings one of the events below, chosen at random; there is no second.",
                event_on=roll.event_on,
            )
            if events
            else tr("There are no random events in this game."),
            events
            and roll.loot
            and tr("That side gains {loot} loot, and nobody rolls again.", loot=roll.loot),
        )
    for event in events:
        name = f"{event.spoken()} ({', '.join(map(str, event.rolls))})" if event.rolls else event.spoken()
        yield stated(name, event, named("event", event.story), event_text(charts, event))


def _weathers(chart: WeatherChart) -> Paragraphs:
    for number, weather in enumerate(chart.rows):
        if rolls := [total for total, _ in totals(chart.dice) if chart.row(total) == number]:
            span = f"{rolls[0]}–{rolls[-1]}" if len(rolls) > 1 else rolls[0]
            yield stated(
                weather.spoken(), chart, tr("On {span}: {weather}.", span=span, weather=weather_text(weather))
            )
