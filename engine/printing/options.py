"""Rule options by name, for paper and the window. The command line has the keys that `--set` takes."""

from __future__ import annotations

from engine.core.language import figure, later, named, spoken, tr
from engine.core.options import Option, Value
from engine.core.rulebook import Chapter, Paragraph, option_paragraph
from engine.core.terms import term
from engine.core.words import sentence_case
from engine.files.games import AnySetup, kind_of

_OPTIONS = {
    "activation": later("Activation", "option"),
    "apocalypse.clock": later("Apocalypse: clock", "option"),
    "chargers_first": later("Chargers first", "option"),
    "criticals": later("Criticals", "option"),
    "dead_cards": later("Dead cards", "option"),
    "edition": later("Edition", "option"),
    "fall_back": later("Fall back", "option"),
    "fear.failed_charge": later("Fear: failed charge", "option"),
    "fields.outlive_source": later("Fields: outlive source", "option"),
    "fights": later("Fights", "option"),
    "first_card": later("First card", "option"),
    "gate.breakthrough_xp": later("Gate: breakthrough xp", "option"),
    "gate.round_cap": later("Gate: round cap", "option"),
    "gate.width": later("Gate: width", "option"),
    "hell.caught": later("Hell: caught", "option"),
    "hell.meteor_in_round_1": later("Hell: meteor in round 1", "option"),
    "hell.min_radius": later("Hell: min radius", "option"),
    "hell.zone_edges": later("Hell: zone edges", "option"),
    "orders": later("Orders", "option"),
    "points": later("Points", "option"),
    "premeasure": later("Premeasure", "option"),
    "random_events": later("Random events", "option"),
    "scenario": later("Scenario", "option"),
    "song.round_8": later("Song: round 8", "option"),
    "song.tokens_counted": later("Song: tokens counted", "option"),
    "table.depth": later("Table: depth", "option"),
    "table.width": later("Table: width", "option"),
    "tasks.redraw_impossible": later("Tasks: redraw impossible", "option"),
    "teams.race": later("Teams: race", "option"),
}
_VALUES = {
    "all": later("all", "choice"),
    "alliance": later("alliance", "choice"),
    "allowed": later("allowed", "choice"),
    "alternate": later("alternate", "choice"),
    "any_part": later("any part", "choice"),
    "both": later("both", "choice"),
    "carried": later("carried", "choice"),
    "deposited": later("deposited", "choice"),
    "faction": later("faction", "choice"),
    "fixed": later("fixed", "choice"),
    "inner": later("inner", "choice"),
    "locked": later("locked", "choice"),
    "majority": later("majority", "choice"),
    "more": later("more", "choice"),
    "off": later("off", "choice"),
    "on_activation": later("on activation", "choice"),
    "parting_blows": later("parting blows", "choice"),
    "pass": later("pass", "choice"),
    "remove": later("remove", "choice"),
    "roll_off": later("roll off", "choice"),
    "sixes": later("sixes", "choice"),
    "stays": later("stays", "choice"),
    "teams": later("teams", "choice"),
    "turn_end": later("turn end", "choice"),
    "whole_army": later("whole army", "choice"),
    "wholly": later("wholly", "choice"),
    "Original": later("Original", "choice"),
    "Edited": later("Edited", "choice"),
    "true": later("yes", "choice"),
    "false": later("no", "choice"),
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


def readable_rulebook(setup: AnySetup) -> list[Chapter]:
    worded = {
        option_paragraph(option, holder): _paragraph(option, holder)
        for holder in (setup.scenario, setup.charts)
        for option in getattr(holder, "options", ())
    }
    return [
        Chapter(title, [worded.get(paragraph, paragraph) for paragraph in paragraphs])
        for title, paragraphs in kind_of(setup.scenario).rulebook(setup.scenario, setup.charts)
    ]


def _paragraph(option: Option, holder: object) -> Paragraph:
    """Commas cannot part the choices, as a number may have one."""
    choices = " / ".join([*map(value_shown, option.choices), *[tr("another value")] * option.free])
    now = tr("Chosen: {now} (from {choices}).", now=value_shown(option.value_in(holder)), choices=choices)
    return Paragraph(option_name(option.key), f"{now} {option_text(option)}", option.mark)
