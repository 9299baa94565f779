"""A result form as a file, labelled with the table that it belongs to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from engine.core.errors import BadInput, folded
from engine.core.players import Seed
from engine.core.state import SIDES, Side
from engine.core.units import Count, Name
from engine.files.conform import conform
from engine.files.content import blaming, read_as
from engine.files.disk import read_text
from engine.files.documents import LARGEST_FILE, VERSIONS
from engine.files.writing import plain, toml_value
from engine.games.skirmish.campaign.entrant_names import as_read
from engine.games.skirmish.campaign.form_scoring import deck_of, is_searched_for, questions_of
from engine.games.skirmish.campaign.result_form import Report
from engine.games.skirmish.campaign.tournament import Tournament
from engine.games.skirmish.setup import Setup
from engine.text.language import named, tr
from engine.text.locales import LANGUAGES, speaking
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
    ways = ["enemy", *["boundary"] * bool(scenario.closing_rule), "other"]
    keys = {"carried = 1": scenario.has_tokens, "deposited = 2": "deposits" in scenario.book.given}
    marks = "experience = 1", "burnt = true", "unhurt = true", "deserted = true", 'burst = ["pistol"]'
    keys |= dict.fromkeys(marks, setup.charts.core == "warheim")
    asked = questions_of(setup).values()
    yield "# " + tr(
        'To a model that went out of action add by = "an enemy\'s name", or out = {ways}.',
        ways=listed(map(toml_value, ways), "or"),
    )
    if wanted := [key for key in keys if keys[key]]:
        yield "# " + tr("Where it applies, add {keys}.", keys=", ".join(wanted))
    for question in (each for each in asked if each.of_a_model):
        key, what = f"did = {toml_value({question.key: 1})}", f"{question.label}. {question.about}".strip()
        yield "# " + tr("Add {key} to a model for this: {what}", key=key, what=" ".join(what.split()))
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
        if setup.charts.core == "warheim":
            yield f"loot = {account.loot}   # " + tr("from random events")
            yield f"crowns = {account.crowns}"
        yield from [f"tasks = {toml_value(account.tasks)}"] * bool(cards)
        yield from [f"found_treasure = {toml_value(account.found_treasure)}"] * is_searched_for(scenario)
        if own := [question for question in asked if not question.of_a_model]:
            yield from ("# " + " ".join(f"{each.key}: {each.about}".split()) for each in own)
            answers = {question.key: account.did.get(question.key, 0) for question in own}
            yield f"did = {toml_value(answers)}   # " + tr("how often each came about for this side")


class Label(Struct, frozen=True):
    """`round` and `table` count from 1. The seed tells tournaments of one name apart."""

    tournament: Name
    seed: Seed
    round: Count
    table: Count
    red: Name
    blue: Name

    def name_at(self, side: Side) -> str:
        return self.red if side == "red" else self.blue


def label_of(tournament: Tournament, round_: int, number: int) -> Label:
    red, blue = map(tournament.name_of, tournament.table(round_, number).places)
    return Label(tournament.record.name, tournament.record.seed, round_ + 1, number + 1, red, blue)


def check_label(label: Label, tournament: Tournament, round_: int, number: int) -> None:
    wanted = label_of(tournament, round_, number)
    if (as_read(label.tournament), label.seed) != (as_read(wanted.tournament), wanted.seed):
        raise BadInput(
            tr(
                "this is the form of {found} in another tournament: {tournament}, seed {seed}",
                found=_told(label),
                tournament=label.tournament,
                seed=label.seed,
            )
        )
    if (label.round, label.table, _names(label)) != (wanted.round, wanted.table, _names(wanted)):
        raise _not_of(_told(label), wanted)


def check_comments(text: str, tournament: Tournament, round_: int, number: int) -> None:
    """A form of version 1 names its entrants and its scenario only in comments. One without them, or with
    others in their place, may be anybody's."""
    found = [re.search(rf"^\[{side}\]   # (.+)$", text, re.MULTILINE) for side in SIDES]
    written = [match[1].strip() for match in found if match]
    names = [as_read(name) for name in written]
    if len(names) < len(SIDES) or names == list(SIDES):
        return
    wanted, record = label_of(tournament, round_, number), tournament.record
    comments = {as_read(line) for line in re.findall(r"^# (.+)$", text, re.MULTILINE)}
    rounds = [n for n, each in enumerate(record.scenarios) if comments & _titles(each.name)]
    entrants = {as_read(entrant.name) for entrant in record.entrants}
    # A note may have been added after a name.
    own = all(
        name == seated or (name not in entrants and name.startswith(f"{seated}_"))
        for name, seated in zip(names, _names(wanted), strict=True)
    )
    if own and (round_ in rounds or not rounds):
        return
    labels = (
        label_of(tournament, n, place)
        for n, tables in enumerate(record.rounds)
        for place, table in enumerate(tables)
        if not table.is_bye and (n in rounds or not rounds)
    )
    whose = next((_told(label) for label in labels if _names(label) == names), None)
    raise _not_of(whose or tr("{red} v {blue}", red=written[0], blue=written[1]), wanted)


def _titles(scenario: str) -> set[str]:
    titles = set()
    for code in LANGUAGES:
        with speaking(code):
            titles.add(as_read(named("scenario", scenario)))
    return titles


def _names(label: Label) -> list[str]:
    return [as_read(label.red), as_read(label.blue)]


def _told(label: Label) -> str:
    pair = tr("{red} v {blue}", red=label.red, blue=label.blue)
    return tr("{pair} (round {round}, table {table})", pair=pair, round=label.round, table=label.table)


def _not_of(found: str, wanted: Label) -> BadInput:
    return BadInput(tr("this is the form of {found}, not of {wanted}", found=found, wanted=_told(wanted)))
