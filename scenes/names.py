"""Names and amounts that several screens show."""

from __future__ import annotations

from typing import Any

from engine.core.language import CONTENT, figure, named, spoken
from engine.core.options import Option, Value
from engine.core.terms import model_name, term
from engine.core.words import sentence_case
from engine.geometry.bases import Base
from engine.skirmish.recruiting import Entry
from scenes.words import later, tr, trn

_OPTIONS = {
    "activation": later("Activation"),
    "apocalypse.clock": later("Apocalypse: clock"),
    "chargers_first": later("Chargers first"),
    "criticals": later("Criticals"),
    "dead_cards": later("Dead cards"),
    "edition": later("Edition"),
    "fall_back": later("Fall back"),
    "fear.failed_charge": later("Fear: failed charge"),
    "fields.outlive_source": later("Fields: outlive source"),
    "fights": later("Fights"),
    "first_card": later("First card"),
    "gate.breakthrough_xp": later("Gate: breakthrough xp"),
    "gate.round_cap": later("Gate: round cap"),
    "gate.width": later("Gate: width"),
    "hell.caught": later("Hell: caught"),
    "hell.meteor_in_round_1": later("Hell: meteor in round 1"),
    "hell.min_radius": later("Hell: min radius"),
    "hell.zone_edges": later("Hell: zone edges"),
    "orders": later("Orders"),
    "points": later("Points"),
    "premeasure": later("Premeasure"),
    "random_events": later("Random events"),
    "scenario": later("Scenario"),
    "song.round_8": later("Song: round 8"),
    "song.tokens_counted": later("Song: tokens counted"),
    "table.depth": later("Table: depth"),
    "table.width": later("Table: width"),
    "tasks.redraw_impossible": later("Tasks: redraw impossible"),
    "teams.race": later("Teams: race"),
}
_VALUES = {
    "all": later("all"),
    "alliance": later("alliance"),
    "allowed": later("allowed"),
    "alternate": later("alternate"),
    "any_part": later("any part"),
    "both": later("both"),
    "carried": later("carried"),
    "deposited": later("deposited"),
    "faction": later("faction"),
    "fixed": later("fixed"),
    "inner": later("inner"),
    "locked": later("locked"),
    "majority": later("majority"),
    "more": later("more"),
    "off": later("off"),
    "on_activation": later("on activation"),
    "parting_blows": later("parting blows"),
    "pass": later("pass"),
    "remove": later("remove"),
    "roll_off": later("roll off"),
    "sixes": later("sixes"),
    "stays": later("stays"),
    "teams": later("teams"),
    "turn_end": later("turn end"),
    "whole_army": later("whole army"),
    "wholly": later("wholly"),
    "Original": later("Original"),
    "Edited": later("Edited"),
    "true": later("yes"),
    "false": later("no"),
}


def option_name(key: str) -> str:
    """An option of a user's own scenario has only its key."""
    return spoken(_OPTIONS.get(key) or sentence_case(key.replace(".", ": ").replace("_", " ")))


def option_text(option: Option) -> str:
    return named("option", spoken(option.text))


def value_shown(value: Value) -> str:
    if isinstance(value, float):
        return figure(value)
    return term(_VALUES, str(value).lower() if isinstance(value, bool) else str(value))


def named_later(kind: str, text: str) -> str:
    """`named`, for a list that is kept while the language may change."""
    return CONTENT.later(text, kind)


def scenario_name(scenario: Any) -> str:
    return named("scenario", scenario.name)


def scenario_summary(scenario: Any) -> str:
    return named("scenario", scenario.summary)


def name_of(thing: Any) -> str:
    """A model or a force of either game. Armies keep the names in their lists."""
    return spoken(thing) if hasattr(thing, "spoken") else str(thing.name)


def entry_name(entry: Entry) -> str:
    return model_name(entry.title, entry.type)


def base_text(base: Base) -> str:
    if base.kind == "round":
        return f"{figure(base.width_mm)} mm"
    size = f"{figure(base.width_mm)}×{figure(base.length_mm)} mm"
    return tr("{size} oval", size=size) if base.kind == "oval" else size


def model_count(count: int) -> str:
    return trn("{n} model", "{n} models", count)


def unit_count(count: int) -> str:
    return trn("{n} unit", "{n} units", count)


def point_count(count: int) -> str:
    return trn("{n} point", "{n} points", count)


def crown_count(count: int) -> str:
    return trn("{n} crown", "{n} crowns", count)
