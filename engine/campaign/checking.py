"""Validating the campaign's files, beside all the others."""

from __future__ import annotations

from pathlib import Path

from engine.campaign import enrolling
from engine.campaign.entrant_list import EntrantList
from engine.campaign.forms import read_report
from engine.campaign.storage import Binder, is_tournament
from engine.core.language import later, named, tr, trn
from engine.core.terms import term
from engine.files.checking import check_file
from engine.files.documents import read_document
from engine.files.rosters.reading import is_roster
from engine.files.saves import is_save

_WINNERS = {
    "red": later("red", "winner"),
    "blue": later("blue", "winner"),
    "nobody": later("nobody", "winner"),
}


def check_any_file(path: Path) -> list[str]:
    """What the file holds, then any warnings. Raises `BadInput` if it cannot be used."""
    if is_tournament(path):
        record = Binder.opened(path).tournament.record
        return [
            tr(
                "the tournament {record}: {count} entrants, in round {round}",
                record=record.name,
                count=len(record.entrants),
                round=len(record.rounds),
            )
        ]
    if path.suffix.lower() == ".csv":
        listed = EntrantList(path)
        applicants = listed.applicants()
        names = ", ".join(each.name for each in applicants)
        found = trn("{n} entrant: {names}", "{n} entrants: {names}", len(applicants), names=names)
        return [found, *(listed.account() if listed.is_in_doubt else ())]
    kind = "" if is_roster(path) or is_save(path) else read_document(path)[0]
    if kind == "campaign":
        rules = enrolling.found("check", enrolling.bots(2, 0), 0, rules=path).record.rules
        return [
            trn(
                "the campaign {name}, of {n} battle",
                "the campaign {name}, of {n} battles",
                len(rules.battles),
                name=named("campaign", rules.name),
            )
        ]
    if kind == "result":
        return [tr("a result form, won by {winner}", winner=term(_WINNERS, read_report(path).winner))]
    return check_file(path)
