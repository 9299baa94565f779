"""The log's lines for power dice, and for the spells and events that go on."""

from __future__ import annotations

from engine.core.decisions import inches
from engine.core.events import Event
from engine.core.lines import Line
from engine.core.state import opponent
from engine.core.terms import side_name
from engine.games.skirmish import magic_events as m
from engine.games.skirmish.spells import Winds
from engine.games.skirmish.state import Battle
from engine.text.language import tr
from engine.text.words import listed, signed


def magic_line(state: Battle, event: Event) -> Line | None:
    spells, side = state.charts.spells, state.side
    match event:
        case m.SpellsKnown():
            model, known = state.models[event.model], listed(spells[key].spoken() for key in event.spells)
            return Line(tr("{model} knows: {spells}.", model=model, spells=known), model.side)
        case m.WindsChanged(why="filled", winds=winds):
            text = tr(
                "Power dice for {side}: {power}. Dispel dice for {enemy}: {dispel}.",
                side=side_name(side),
                power=winds.power,
                enemy=side_name(opponent(side)),
                dispel=winds.dispel,
            )
            return Line(text, side, "detail")
        case m.WindsChanged(why="swayed") if swayed := sway_text(event.winds):
            return Line(tr("In this magic phase: {changes}.", changes=swayed), side, "news")
        case m.SpellFailed(why="miscast"):
            return Line(tr("{model} miscasts!", model=state.models[event.model]), side, "news")
        case m.SpellFailed():
            return Line(tr("{spell} is dispelled.", spell=spells[event.spell]), opponent(side))
        case m.SpellIrresistible():
            return Line(
                tr("Two sixes: {spell} cannot be dispelled.", spell=spells[event.spell]), side, "news"
            )
        case m.CameIntoPlay():
            return Line(tr("{name} stays in play.", name=state.working(event.what)), event.what.side)
        case m.InPlayDrifted() | m.WentOutOfPlay():
            each = next(each for each in state.in_play if each.number == event.number)
            if isinstance(event, m.InPlayDrifted):
                return Line(tr("{name} drifts.", name=state.working(each)))
            return Line(tr("{name} is over.", name=state.working(each)), each.side)
        case m.SightRolled():
            return Line(tr("The living see {far} in this turn.", far=inches(event.far)))
    return None


def sway_text(winds: Winds) -> str:
    """What a rule has done to this turn's magic; empty if nothing."""
    changes = (
        tr("{n} to what spells need", n=signed(winds.harder)) * bool(winds.harder),
        tr("ranges × {times:g}", times=winds.range_times) * (winds.range_times != 1),
        tr("power dice × {times:g}", times=winds.power_times) * (winds.power_times != 1),
        tr("one free spell") * bool(winds.free_spells),
    )
    return ", ".join(filter(None, changes))
