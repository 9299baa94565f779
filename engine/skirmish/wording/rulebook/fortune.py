"""The chapters on magic, the weather and random events."""

from __future__ import annotations

from engine.core.dice import chance, totals
from engine.core.rulebook import Paragraphs, exact, ruling, stated
from engine.core.words import listed, percent, sentence_case
from engine.skirmish.charts import Charts
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.spells import WeatherChart
from engine.skirmish.wording.magic import event_text, spell_text, weather_text


def magic(charts: Charts) -> Paragraphs:
    if not (spells := [spell for spell in charts.spells.values() if spell.casters]):
        return
    dice, template = charts.magic.dice, charts.template
    yield stated(
        "Casting",
        charts.magic,
        "Once a turn, each wizard or priest that is on its feet and has not run may try any "
        "spell of its kind,",
        f"at a model in range and in sight. The spell works if {dice} reaches its difficulty.",
    )
    yield ruling(
        "Targets of spells",
        "A hidden enemy cannot be chosen, and only a curse goes at an enemy that another of your models is",
        "fighting. A caster may be engaged, may choose itself as the friend, and may still shoot. The same",
        "spell twice on one model counts once, and nothing is cursed below 1. A push ends at "
        "whatever is in the",
        f"way. A ward is rolled on a {charts.magic.ward_dice} for each wound that armour lets through.",
    )
    yield stated(
        "Templates",
        template,
        "They hit friend and foe: a covered base always, a partly covered one with "
        f"{template.need}+ on a {template.dice}.",
    )
    for spell in spells:
        yield stated(
            spell.name,
            spell,
            f"{sentence_case(listed(spell.casters, 'or'))}; difficulty {spell.difficulty}",
            f"({percent(chance(dice, spell.difficulty))}); range {exact(spell.range)}.",
            spell_text(spell),
        )


def weather_and_events(scenario: Scenario, charts: Charts) -> Paragraphs:
    roll, when = charts.event_roll, scenario.sky.weather
    comes = {
        "clear": "It stays clear in this scenario.",
        "before_deployment": f"It is rolled on {charts.weather.dice} before anyone deploys, "
        "and lasts all game.",
        "on_event_roll": f"It is clear until the event roll is a {roll.weather_on}. Then it is rolled on "
        f"{charts.weather.dice}, and lasts for the rest of the game.",
    }
    yield stated("Weather", scenario.sky, comes[when])
    if when != "clear":
        yield from _weathers(charts.weather)
    events = list(charts.events.values()) if roll.enabled else []
    if events or when == "on_event_roll":
        yield stated(
            "The event roll",
            roll,
            f"Each turn starts with a {roll.dice}, for as long as it can still bring something.",
            f"The first {roll.event_on} brings one of the events below, chosen at random; there is no second."
            if events
            else "There are no random events in this game.",
        )
    for event in events:
        yield stated(event.name, event, event.story, event_text(event))


def _weathers(chart: WeatherChart) -> Paragraphs:
    for number, weather in enumerate(chart.rows):
        if rolls := [total for total, _ in totals(chart.dice) if chart.row(total) == number]:
            span = f"{rolls[0]}–{rolls[-1]}" if len(rolls) > 1 else rolls[0]
            yield stated(weather.name, chart, f"On {span}: {weather_text(weather)}.")
