"""How a battle stands, in a few short readings."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.decisions import inches
from engine.core.lines import Gauge
from engine.core.state import SIDES
from engine.core.terms import notation
from engine.games.skirmish.phases.hazards import darkness_risk, has_next_round, meteor_risk
from engine.games.skirmish.special_rules.breakthrough import is_through
from engine.games.skirmish.special_rules.treasure import majority
from engine.games.skirmish.special_rules.victory import tally
from engine.games.skirmish.state import Battle
from engine.games.skirmish.wording.endings import TALLIES
from engine.games.skirmish.wording.magic import hits_text, weather_text
from engine.geometry.shapes import Shape
from engine.text.language import tr, trc
from engine.text.words import percent, sentence_case


def gauges(state: Battle) -> tuple[Gauge, ...]:
    """A scenario has the same ones from start to end."""
    return (*_hazards(state), *_aims(state))


def _hazards(state: Battle) -> Iterator[Gauge]:
    scenario, weather = state.scenario, state.weather
    if weather:
        yield Gauge(tr("Weather"), f"{sentence_case(weather_text(weather))}.", weather.spoken())
    elif scenario.sky.weather == "on_event_roll":
        turn = tr(
            "It is rolled when a turn's event roll shows {weather_on}.",
            weather_on=state.charts.event_roll.weather_on,
        )
        yield Gauge(tr("Weather"), turn, tr("clear so far"))
    elif scenario.sky.weather == "before_deployment":
        yield Gauge(tr("Weather"), tr("It is rolled before deployment."), tr("not rolled"))
    if darkness := scenario.darkness:
        about = tr(
            "Each round it closes {dice}″ on the centre, and takes every model that it catches.",
            dice=notation(darkness.dice),
        )
        reading = tr("at {radius}", radius=inches(state.light.radius)) if state.light else tr("to come")
        yield Gauge(tr("Darkness"), about, reading)
    if meteors := scenario.meteors:
        about = tr(
            "The chance that they strike as the next round begins: {hits} under the template.",
            hits=hits_text(meteors),
        )
        reading = tr("{chance:.0%} next round", chance=meteors.chance_in(state.round + 1))
        yield Gauge(tr("Meteors"), about, reading if has_next_round(state) else trc("meteors", "over"))


def _aims(state: Battle) -> Iterator[Gauge]:
    scenario = state.scenario
    counts = [*(scenario.victory.last_round if scenario.victory else ())]
    for what in dict.fromkeys([*counts, "deposits"] if scenario.depositing else counts):
        about = f"{sentence_case(TALLIES[what])}."
        if what == "deposits" and scenario.depositing and state.round:
            about += " " + tr("{needed} win at once.", needed=majority(state))
        names = {"tokens": tr("Heroes' tokens"), "wounds": trc("gauge", "Wounds"), "deposits": tr("Deposits")}
        yield Gauge(names[what], about, sides=tuple((side, tally(state, what, side)) for side in SIDES))
    if scenario.searching:
        token = next((token for token in state.tokens.values() if token.bearer), None)
        where = tr("not found") if not state.deeds.finder else tr("dropped or lost")
        about = tr(
            "A bearer within {within} of a tower searches it on {need}+.",
            within=inches(scenario.searching.within),
            need=scenario.searching.need,
        )
        yield Gauge(
            tr("Treasure"), about, state.models[token.bearer].spoken() if token and token.bearer else where
        )
    if scenario.breakthrough:
        left = tuple((side, sum(not is_through(state, m) for m in state.on_table(side))) for side in SIDES)
        yield Gauge(
            tr("Yet to cross"),
            tr("Models that are not wholly in the enemy's zone. At 0 that side wins."),
            sides=left,
        )


def dangers(state: Battle, base: Shape) -> list[str]:
    """What may befall a base that stands there when the next round begins."""
    darkness, meteor = darkness_risk(state, base), meteor_risk(state, base)
    notes = [tr("The darkness takes it next round: {chance}.", chance=percent(darkness))] if darkness else []
    return notes + [tr("A meteor hits it next round: {chance}.", chance=percent(meteor))] * bool(meteor)
