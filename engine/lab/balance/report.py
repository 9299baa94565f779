"""The page of a search for the fairest game, with its JSON beside it."""

from __future__ import annotations

import json
from pathlib import Path

from engine.files.disk import write_atomically
from engine.files.outputs import Output
from engine.lab import report
from engine.lab.balance import summary
from engine.lab.balance.search import Balance
from engine.lab.summary import errors_told
from engine.text.language import later, named

_BESIDE = {".json": Output(later("lab report"), rb'\s*\{.*?"verdict".*?"confirmed"')}


def check_balance_report(path: Path) -> None:
    report.check_report(path, _BESIDE)


def write_balance_report(balance: Balance, path: Path) -> None:
    check_balance_report(path)
    write_atomically(path.with_suffix(".json"), json.dumps(summary.as_json(balance), indent=1).encode())
    best = balance.setups[balance.best or 0]
    page = {
        "name": named("scenario", balance.given.scenario.name),
        "verdict": summary.verdict(balance),
        "settings": "" if summary.why_not_to_save(balance) else summary.settings_told(balance),
        "table": summary.table(balance),
        "errors": list(errors_told(balance.job, balance.errors, balance.faults)),
        **report.who_played(balance.job, best),
        "options": report.options_played(balance.given, but=balance.tried[0]),  # the table has these
        "seed": balance.job.seed,
    }
    report.write_page(path, "balance.html", page)
