"""Validating the campaign's files, beside all the others."""

from __future__ import annotations

from pathlib import Path

from engine.campaign import enrolling
from engine.campaign.storage import Binder, is_tournament, read_report
from engine.core.words import counted
from engine.files.checking import check_file
from engine.files.documents import read_document
from engine.files.rosters.reading import is_roster
from engine.files.saves import is_save


def check_any_file(path: Path) -> list[str]:
    """What the file holds, then any warnings. Raises `BadInput` if it cannot be used."""
    if is_tournament(path):
        record = Binder.opened(path).tournament.record
        return [
            f"the tournament {record.name}: {len(record.entrants)} entrants, in round {len(record.rounds)}"
        ]
    if path.suffix.lower() == ".csv":
        applicants = enrolling.read_applicants(path)
        return [f"{counted(len(applicants), 'entrant')}: {', '.join(each.name for each in applicants)}"]
    kind = "" if is_roster(path) or is_save(path) else read_document(path)[0]
    if kind == "campaign":
        rules = enrolling.found("check", enrolling.bots(2, 0), 0, rules=path).record.rules
        return [f"the campaign {rules.name}, of {counted(len(rules.battles), 'battle')}"]
    if kind == "result":
        return [f"a result form, won by {read_report(path).winner}"]
    return check_file(path)
