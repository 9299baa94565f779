"""How a battle stands, in a few short readings."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.decisions import inches
from engine.core.state import SIDES
from engine.core.words import Gauge, percent, sentence_case
from engine.geometry.shapes import Shape
from engine.skirmish.phases.hazards import darkness_risk, has_next_round, meteor_risk
from engine.skirmish.scenario.breakthrough import is_through
from engine.skirmish.scenario.victory import tally
from engine.skirmish.state import Battle
from engine.skirmish.wording.endings import TALLIES
from engine.skirmish.wording.magic import hits_text, weather_text


def gauges(state: Battle) -> tuple[Gauge, ...]:
    """A scenario has the same ones from start to end."""
    return (*_hazards(state), *_aims(state))


def _hazards(state: Battle) -> Iterator[Gauge]:
    scenario, weather = state.scenario, state.weather
    if weather:
        yield Gauge("Weather", f"{sentence_case(weather_text(weather))}.", weather.name)
    elif scenario.sky.weather == "on_event_roll":
        turn = f"It is rolled when a turn's event roll shows {state.charts.event_roll.weather_on}."
        yield Gauge("Weather", turn, "clear so far")
    elif scenario.sky.weather == "before_deployment":
        yield Gauge("Weather", "It is rolled before deployment.", "not rolled")
    if darkness := scenario.darkness:
        about = f"Each round it closes {darkness.dice}″ on the centre, and takes every model that it catches."
        yield Gauge("Darkness", about, f"at {inches(state.light.radius)}" if state.light else "to come")
    if meteors := scenario.meteors:
        about = (
            f"The chance that they strike as the next round begins: {hits_text(meteors)} under the template."
        )
        chance = meteors.chance_in(state.round + 1) if has_next_round(state) else 0.0
        yield Gauge("Meteors", about, f"{chance:.0%} next round" if has_next_round(state) else "over")


def _aims(state: Battle) -> Iterator[Gauge]:
    scenario = state.scenario
    counts = [*(scenario.victory.last_round if scenario.victory else ())]
    for what in dict.fromkeys([*counts, "deposits"] if scenario.depositing else counts):
        about = f"{sentence_case(TALLIES[what])}."
        if what == "deposits" and scenario.depositing and state.round:
            about += f" {scenario.depositing.needed(state)} win at once."
        yield Gauge(
            "Heroes' tokens" if what == "tokens" else what.title(),
            about,
            sides=tuple((side, tally(state, what, side)) for side in SIDES),
        )
    if scenario.searching:
        token = next((token for token in state.tokens.values() if token.bearer), None)
        where = "not found" if not state.deeds.finder else "dropped or lost"
        about = (
            f"A bearer within {inches(scenario.searching.within)} of a tower searches it on "
            f"{scenario.searching.need}+."
        )
        yield Gauge("Treasure", about, state.models[token.bearer].name if token and token.bearer else where)
    if scenario.breakthrough:
        left = tuple((side, sum(not is_through(state, m) for m in state.on_table(side))) for side in SIDES)
        yield Gauge(
            "Yet to cross", "Models that are not wholly in the enemy's zone. At 0 that side wins.", sides=left
        )


def dangers(state: Battle, base: Shape) -> list[str]:
    """What may befall a base that stands there when the next round begins."""
    risks = (
        ("The darkness takes it", darkness_risk(state, base)),
        ("A meteor hits it", meteor_risk(state, base)),
    )
    return [f"{what} next round: {percent(risk)}." for what, risk in risks if risk]
