"""A new tournament, from entrants that are typed in, read from a spreadsheet, or bots."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import assets
from engine.bots.seats import HELPER, LEVELS, seat_named
from engine.campaign.rules import CampaignRules
from engine.campaign.state import FEWEST_ENTRANTS, MOST_ENTRANTS, Entrant, Record
from engine.campaign.tournament import Tournament, ready
from engine.core.errors import BadInput, folded, pick
from engine.core.language import later, tr
from engine.core.options import Option, Value
from engine.core.players import HUMAN
from engine.core.units import Name
from engine.files.conform import conform
from engine.files.content import blaming, catalogue, load_as, load_charts, load_scenario, locate
from engine.files.listing import listing
from engine.files.options import with_option
from engine.files.setups import checked_seed
from engine.files.spreadsheets import read_rows
from engine.files.warbands import load_warband
from engine.skirmish.charts import Charts
from engine.skirmish.recruiting import numbered
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.scenario.playable import check_scenario

DEFAULT_CAMPAIGN = "two-towers"
_COLUMNS = {
    "name": (
        "name",
        "entrant",
        "player",
        "gracz",
        "imię",
        "imię i nazwisko",
        "nazwa",
        "uczestnik",
        "spieler",
    ),
    "warband": ("warband", "force", "drużyna", "kompania", "banda", "bande", "kriegerbande"),
    "seat": ("seat", "bot", "played by"),
}
_TITLE_ROWS = 6
"""The row that names the columns may come after a title."""
_BOT_NAMES = (
    "Ash", "Briar", "Cinder", "Dusk", "Ember", "Flint", "Gale", "Hollow",
    "Iron", "Juniper", "Kestrel", "Lantern", "Moss", "Nettle", "Onyx", "Pike",
)  # fmt: skip
_BOT_TITLES = "Company", "Band", "Host", "Pack"


class Applicant(NamedTuple):
    """`warband` is a name or a file. With none it gets one of the shipped ones."""

    name: str
    warband: str = ""
    seat: str = HUMAN


def stock_warbands() -> list[str]:
    return [name for name in catalogue("warband") if (assets.ROOT / "warbands" / f"{name}.toml").exists()]


def bots(count: int, seed: int, seat: str = HELPER, taken: Sequence[str] = ()) -> list[Applicant]:
    warbands, used = stock_warbands(), set(map(folded, taken))
    Random(seed).shuffle(warbands)
    names = [f"{name} {title}" for title in _BOT_TITLES for name in _BOT_NAMES]
    free = [name for name in names if folded(name) not in used]
    free += [numbered("Bot", ())] * max(0, min(count, MOST_ENTRANTS + 1) - len(free))
    return [Applicant(name, warband, seat) for name, warband in zip(free[:count], cycle(warbands))]


def read_applicants(path: Path) -> list[Applicant]:
    """Name, warband and seat, in that order unless a first row names the columns."""
    rows, order = read_rows(path), {column: place for place, column in enumerate(_COLUMNS)}
    for place, (_, row) in enumerate(rows[:_TITLE_ROWS]):
        if "name" in (named := _columns_in(row)):
            rows, order = rows[place + 1 :], named
            break
    if len(rows) > MOST_ENTRANTS:
        raise BadInput(
            tr(
                "there are {count} entrants; the limit is {most_entrants}",
                count=len(rows),
                most_entrants=MOST_ENTRANTS,
            ),
            file=str(path),
        )
    if not rows:
        raise BadInput(tr("there is no entrant in it"), file=str(path))
    applicants, known = list[Applicant](), {force["name"]: force["id"] for force in listing()["forces"]}
    for line, row in rows:
        name, warband, seat = (row[order[c]] if order.get(c, len(row)) < len(row) else "" for c in _COLUMNS)
        try:
            applicants.append(
                Applicant(_new_name(name, applicants), _warband(warband, known, path), _seat(seat))
            )
        except BadInput as fault:
            raise BadInput(fault.cause, place=tr("line {line}", line=line), file=str(path)) from None
    return applicants


def _columns_in(row: Sequence[str]) -> dict[str, int]:
    heads = [folded(cell) for cell in row]
    return {
        column: heads.index(folded(word))
        for column, words in _COLUMNS.items()
        for word in reversed(words)
        if folded(word) in heads
    }


def _new_name(name: str, others: Sequence[Applicant]) -> str:
    if not name.strip():
        raise BadInput(tr("an entrant needs a name"))
    if any(folded(other.name) == folded(name) for other in others):
        raise BadInput(tr("two entrants are called “{name}”", name=name))
    checked: str = conform(name, Name)
    return checked


def _warband(text: str, known: Mapping[str, str], beside: Path) -> str:
    if not text or text.lower().endswith(".toml"):
        return text and str(beside.parent / text.replace("\\", "/"))
    names = {name: name for name in known.values()} | dict(known)
    return names[pick(later("warband", "unknown"), text, names)]


def _seat(text: str) -> str:
    levels = {folded(level): seat for seat, level in LEVELS.items()}
    return levels.get(folded(text)) or seat_named(text or HUMAN)


def load_campaign(name: str | Path = DEFAULT_CAMPAIGN) -> CampaignRules:
    return load_as(locate("campaign", name), "campaign", CampaignRules)


def found(
    name: str,
    applicants: Sequence[Applicant],
    seed: int | None = None,
    *,
    campaign: bool = False,
    clock: bool = False,
    rules: str | Path = DEFAULT_CAMPAIGN,
    options: Mapping[str, Value] | None = None,
) -> Tournament:
    """With its first round paired. Raises `BadInput` for anything that would stop it later."""
    if not FEWEST_ENTRANTS <= len(applicants) <= MOST_ENTRANTS:
        raise BadInput(
            tr(
                "a tournament has {fewest_entrants} to {most_entrants} entrants",
                fewest_entrants=FEWEST_ENTRANTS,
                most_entrants=MOST_ENTRANTS,
            )
        )
    tables, source = load_campaign(rules), locate("campaign", rules)
    with blaming(source):
        scenarios = [load_scenario(locate("scenario", battle.scenario, source)) for battle in tables.battles]
    record = Record(
        conform(name, Name, "name"),
        checked_seed(seed), tables, load_charts(), scenarios, {}, [], campaign=campaign, clock=clock,
    )  # fmt: skip
    _set_options(record, options or {})
    stock = cycle(stock_warbands())
    for number, applicant in enumerate(applicants):
        entrant, path = _new_name(applicant.name, applicants[:number]), applicant.warband or next(stock)
        warband, band = load_warband(path, record.charts)
        with blaming(locate("warband", path)):
            if warband.crowns is not None:
                raise BadInput(
                    tr("this warband has fought already, and entrants start afresh"), place="crowns"
                )
            record.entrants.append(Entrant(entrant, seat_named(applicant.seat), ready(warband, band, record)))
        record.bands[warband.band] = band
    tournament = Tournament(record)
    tournament.pair_round()
    return tournament


def options_of(scenarios: Sequence[Scenario], charts: Charts) -> list[tuple[Option, Value]]:
    """Each once, with its value."""
    holders: list[Scenario | Charts] = [*scenarios, charts]
    return list({o.key: (o, o.value_in(holder)) for holder in holders for o in holder.options}.values())


def _set_options(record: Record, options: Mapping[str, Value]) -> None:
    """Each holds in every scenario that has it."""
    known = {option.key: option for option, _ in options_of(record.scenarios, record.charts)}
    for key, value in options.items():
        option = known[pick(later("option", "unknown"), key, known)]
        if option in record.charts.options:
            record.charts = with_option(record.charts, option, value)
        for number, scenario in enumerate(record.scenarios):
            for own in (own for own in scenario.options if own.key == option.key):
                record.scenarios[number] = with_option(scenario, own, value)
    for scenario in record.scenarios:
        check_scenario(scenario, record.charts)
