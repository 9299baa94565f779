"""How a battle stands, in a few short readings."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.lines import Gauge
from engine.core.state import Side, opponent
from engine.core.terms import rule_name, side_name
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.hazards import risk
from engine.games.skirmish.phases.start import has_next_round
from engine.games.skirmish.state import Battle
from engine.games.skirmish.wording.magic import weather_text
from engine.games.skirmish.words.boundary import closing_of
from engine.geometry.shapes import Shape
from engine.rules import readings
from engine.rules.ledger import Ledger
from engine.text.language import tr
from engine.text.words import percent, sentence_case


def gauges(state: Battle) -> tuple[Gauge, ...]:
    """A scenario has the same ones from start to end."""
    own = readings.gauges(state.scenario.book, seen(state), has_next_round(state))
    return (*_roles(state), *_weather(state), *own)


def roles_told(ledger: Ledger) -> list[str]:
    """Nothing before they are taken."""
    if not (attacker := ledger.attacker):
        return []
    names = {"attacker": side_name(attacker), "defender": side_name(opponent(attacker))}
    return [tr("{attacker} is the attacker, and {defender} the defender.", **names)]


def _roles(state: Battle) -> Iterator[Gauge]:
    if attacker := state.ledger.attacker:
        yield Gauge(tr("The attacker"), roles_told(state.ledger)[0], side_name(attacker))
    elif state.scenario.roles:
        yield Gauge(tr("The attacker"), tr("The roles are not yet taken."), "–")


def _weather(state: Battle) -> Iterator[Gauge]:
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


def dangers(state: Battle, base: Shape, side: Side | None = None) -> list[str]:
    """What may befall a base that stands there, by the time that the next round has begun."""
    side, closing = side or state.side, closing_of(state.scenario)
    risks = {closing.rule.key: closing.risk(state, base)} if closing else {}
    notes = [
        tr("{rule}: it is taken next round, {chance}.", rule=rule_name(key), chance=percent(n))
        for key, n in risks.items()
        if n
    ]
    for aim in state.scenario.book.aims(seen(state, side)) if side != "neutral" else ():
        if aim.purpose == "avoid" and (chance := risk(state, side, aim, base)):
            hit = tr(
                "{rule}: it is hit next round, {chance}.", rule=rule_name(aim.rule), chance=percent(chance)
            )
            notes.append(hit if aim.blows else tr("{rule}: it is in danger there.", rule=rule_name(aim.rule)))
    return list(dict.fromkeys(notes))
