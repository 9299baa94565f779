"""Validating the files of a skirmish and of a campaign."""

from __future__ import annotations

from pathlib import Path

from engine.core.terms import term
from engine.files.content import blaming, load_terrain
from engine.files.documents import read_document
from engine.files.options import check_choices
from engine.files.picture_names import picture_warnings
from engine.games.skirmish.campaign import enrolling
from engine.games.skirmish.campaign.entrant_list import EntrantList
from engine.games.skirmish.campaign.form_files import read_report
from engine.games.skirmish.campaign.storage import Binder, is_tournament
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_band, load_force, load_scenario, read_warband
from engine.games.skirmish.files.setups import DEFAULT_SCENARIO, make_setup
from engine.games.skirmish.oddities import oddities
from engine.games.skirmish.playable import check_kind, check_terrain
from engine.rules.doubts import doubts
from engine.text.language import later, named, tr, trn

_WINNERS = {
    "red": later("red", "winner"),
    "blue": later("blue", "winner"),
    "nobody": later("nobody", "winner"),
}


def _charts(path: Path) -> list[str]:
    charts = load_charts([path])
    with blaming(path):
        check_terrain(load_scenario(DEFAULT_SCENARIO), charts)
        check_choices(charts)
    return [tr("charts: {data}", data=", ".join(read_document(path)[1]).lower())]


def _scenario(path: Path) -> list[str]:
    setup = make_setup(path)
    with blaming(path):
        check_choices(setup.scenario)
    width, height = setup.scenario.size
    return [
        tr(
            "the scenario {scenario}, on a {width:g}″ × {height:g}″ table",
            scenario=named("scenario", setup.scenario.name),
            width=width,
            height=height,
        ),
        *setup.warnings(),
        *(oddity.text for oddity in oddities(setup.scenario)),
        *(doubt.text for doubt in doubts(setup.scenario)),
        *picture_warnings(setup.scenario.id, [setup.scenario.mat]),
    ]


def _warband(path: Path) -> list[str]:
    warband = read_warband(path)
    force = load_force(path, load_charts(core=warband.core))
    models = len(force.fighters)
    return [
        trn(
            "the warband {force}: {n} model, {cost} crowns, Prestige {prestige}",
            "the warband {force}: {n} models, {cost} crowns, Prestige {prestige}",
            models,
            force=named("force", force.name),
            cost=force.cost,
            prestige=force.prestige,
        ),
        *picture_warnings(force.name, (name for entry in warband.models for name in entry.photo)),
    ]


def _band(path: Path) -> list[str]:
    band = load_band(path, load_charts())
    return [
        tr(
            "the band {band}, with {count} kinds of recruit",
            band=named("force", band.name),
            count=len(band.recruits),
        )
    ]


def _terrain(path: Path) -> list[str]:
    charts = load_charts()
    pieces = load_terrain(path).pieces
    with blaming(path):
        for number, piece in enumerate(pieces, 1):
            check_kind(piece, charts, f"pieces[{number}].kind")
    return [tr("a box of {count} terrain pieces", count=len(pieces))]


def _tournament(path: Path) -> list[str]:
    record = Binder.opened(path).tournament.record
    return [
        tr(
            "the tournament {record}: {count} entrants, in round {round}",
            record=record.name,
            count=len(record.entrants),
            round=len(record.rounds),
        )
    ]


def _entrants(path: Path) -> list[str]:
    listed = EntrantList(path)
    applicants = listed.applicants()
    names = ", ".join(each.name for each in applicants)
    found = trn("{n} entrant: {names}", "{n} entrants: {names}", len(applicants), names=names)
    return [found, *(listed.account() if listed.is_in_doubt else ())]


def _campaign(path: Path) -> list[str]:
    rules = enrolling.found("check", enrolling.bots(2, 0), 0, rules=path).record.rules
    return [
        trn(
            "the campaign {name}, of {n} battle",
            "the campaign {name}, of {n} battles",
            len(rules.battles),
            name=named("campaign", rules.name),
        )
    ]


def _result(path: Path) -> list[str]:
    return [tr("a result form, won by {winner}", winner=term(_WINNERS, read_report(path).winner))]


SNIFFED = {"tournament": is_tournament, "entrants": lambda path: path.suffix.lower() == ".csv"}
CHECKS = {
    "charts": _charts,
    "scenario": _scenario,
    "warband": _warband,
    "band": _band,
    "terrain": _terrain,
    "tournament": _tournament,
    "entrants": _entrants,
    "campaign": _campaign,
    "result": _result,
}
