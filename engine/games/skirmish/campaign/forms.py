"""A result form as a file."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from engine.core.errors import folded
from engine.core.state import SIDES
from engine.files.conform import conform
from engine.files.content import blaming, read_as
from engine.files.disk import read_text
from engine.files.documents import LARGEST_FILE, VERSIONS
from engine.files.writing import plain, toml_value
from engine.games.skirmish.campaign.form_scoring import deck_of
from engine.games.skirmish.campaign.labels import Label, check_comments, check_label
from engine.games.skirmish.campaign.reports import Report
from engine.games.skirmish.campaign.tournament import Tournament
from engine.games.skirmish.setup import Setup
from engine.text.language import named, tr
from engine.text.words import listed

_LABEL = "battle"


def read_report(path: Path) -> Report:
    return _read(path)[0]


def read_report_for(path: Path, tournament: Tournament, round_: int, number: int) -> Report:
    """Refuses the form of another table, round or tournament."""
    report, label = _read(path)
    with blaming(path):
        if label:
            check_label(label, tournament, round_, number)
        else:
            check_comments(read_text(path, LARGEST_FILE), tournament, round_, number)
    return report


def _read(path: Path) -> tuple[Report, Label | None]:
    data = read_as(path, "result")
    labels = [data.pop(key) for key in list(data) if folded(key) == _LABEL]
    with blaming(path):
        return conform(data, Report), conform(labels[0], Label, _LABEL) if labels else None


def form_text(setup: Setup, label: Label, report: Report | None) -> Iterator[str]:
    """A form to fill in with any editor. It asks only what this scenario can have."""
    scenario = setup.scenario
    yield from (
        'format = "result"',
        f"version = {VERSIONS['result']}",
        f"{_LABEL} = {toml_value(plain(label))}",
        "",
        f"# {named('scenario', scenario.name)}",
    )
    yield f'winner = "{report.winner if report else ""}"   # ' + tr("red, blue or nobody")
    ways = ["enemy", *["darkness"] * bool(scenario.darkness), "other"]
    keys = {
        "carried = 1": scenario.has_tokens,
        "deposited = 2": scenario.depositing,
        "broke_through = true": scenario.breakthrough,
        "brought_home = true": scenario.carrying_home,
    }
    yield "# " + tr(
        'To a model that went out of action add by = "an enemy\'s name", or out = {ways}.',
        ways=listed(map(toml_value, ways), "or"),
    )
    if wanted := [key for key in keys if keys[key]]:
        yield "# " + tr("Where it applies, add {keys}.", keys=", ".join(wanted))
    cards = [setup.charts.tasks[key].name for key in deck_of(setup)]
    yield from ["# " + tr("The tasks are: {cards}.", cards="; ".join(cards))] * bool(cards)
    for side in SIDES:
        account = (report or Report("nobody")).of(side)
        models = [fighter.name for fighter in setup.forces[side].fighters]
        spelt = {folded(name): name for name in reversed(models)}
        told = {
            fate.name if fate.name in models else spelt.get(folded(fate.name), fate.name): plain(fate)
            for fate in account.models
        }
        yield from ("", f"[{side}]   # {label.name_at(side)}", "models = [")
        fates = told | {name: told.get(name, {"name": name}) for name in models}
        yield from (f"    {toml_value(fate)}," for fate in fates.values())
        yield "]"
        yield f"heroes_down = {account.heroes_down}   # " + tr(
            "put out by the enemy, if you did not note which"
        )
        yield f"henchmen_down = {account.henchmen_down}"
        yield from [f"tasks = {toml_value(account.tasks)}"] * bool(cards)
        yield from [f"found_treasure = {toml_value(account.found_treasure)}"] * bool(scenario.searching)
