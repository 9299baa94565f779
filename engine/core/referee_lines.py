"""The referee's rulings, in the log and on the score sheet."""

from __future__ import annotations

from typing import Any

from engine.core.events import (
    ActionTaken,
    DiceRolled,
    Event,
    MarkerAdded,
    MarkerRemoved,
    RollAmended,
    ScoreAdjusted,
)
from engine.core.game import Game
from engine.core.lines import Entry, Line
from engine.core.referee import (
    CAUSE,
    OnModel,
    OtherDice,
    RefereeAdd,
    RefereeHeal,
    RefereeMove,
    RefereeWound,
    model_shown,
)
from engine.core.state import Side
from engine.core.terms import side_name
from engine.text.language import tr, trn
from engine.text.words import listed, signed


def marker_name(number: int, name: str) -> str:
    return name or tr("Marker {number}", number=number)


def referee_line(state: Any, event: Event) -> Line | None:
    if isinstance(event, DiceRolled) and event.purpose == CAUSE:
        shown = " ".join(map(str, sorted(event.dice, reverse=True)))
        result = (
            tr("{total} of {need}+", total=event.total, need=event.need)
            if event.each
            else tr("total {total}", total=event.total)
        )
        return Line(
            trn(
                "Referee: {n} roll, {shown}; {result}.",
                "Referee: {n} rolls, {shown}; {result}.",
                len(event.dice),
                shown=shown,
                result=result,
            ),
            None,
            "news",
        )
    if isinstance(event, RollAmended):
        return _amended(event)
    if isinstance(event, ScoreAdjusted):
        return Line(
            tr(
                "Referee: {points} to {side}'s score.",
                points=signed(event.points),
                side=side_name(event.side),
            ),
            event.side,
            "news",
        )
    if isinstance(event, ActionTaken) and isinstance(event.action, OtherDice):
        return Line(tr("Other dice fall from here on."), None, "news")
    if isinstance(event, MarkerAdded):
        shown = marker_name(event.number, event.name)
        return Line(tr("Referee: “{name}” is put on the table.", name=shown), None, "news")
    if isinstance(event, MarkerRemoved):
        shown = marker_name(event.number, state.marked[event.number].name)
        return Line(tr("Referee: “{name}” is taken off the table.", name=shown), None, "news")
    if isinstance(event, ActionTaken) and isinstance(event.action, RefereeAdd):
        return Line(tr("Referee: a model is added."), event.action.side, "news")
    if not (isinstance(event, ActionTaken) and isinstance(ruling := event.action, OnModel)):
        return None
    model = state.models[ruling.model]
    name = model_shown(model)
    texts = {
        RefereeMove: tr("Referee: {name} is moved.", name=name)
        if model.on_table
        else tr("Referee: {name} is brought back.", name=name),
        RefereeWound: tr("Referee: {name} is wounded.", name=name),
        RefereeHeal: tr("Referee: {name} is healed.", name=name),
    }
    return Line(texts.get(type(ruling)) or tr("Referee: {name} is removed.", name=name), model.side, "news")


def _amended(event: RollAmended) -> Line | None:
    """A stratagem has a line of its own."""
    amendment = event.amendment
    again = listed(str(event.dice[place]) for place in amendment.again)
    what = [tr("rolled again: {dice}", dice=again)] * bool(again)
    what += [signed(amendment.by)] * bool(amendment.by) + [tr("it is passed")] * amendment.passes
    text = tr("Referee: a roll is changed ({what}).", what="; ".join(what))
    return None if amendment.stratagem else Line(text, event.side, "news")


def referee_entries(game: Game[Any], side: Side) -> list[Entry]:
    """The score sheet's line for adjustments, if there were any."""
    made = tuple(
        n for n, event in enumerate(game.events) if isinstance(event, ScoreAdjusted) and event.side == side
    )
    return (
        [Entry(tr("Referee"), tr("adjusted by hand"), game.state.adjusted.get(side, 0), made)] if made else []
    )
