"""Whose a result form is."""

from __future__ import annotations

import re

from msgspec import Struct

from engine.core.errors import BadInput
from engine.core.players import Seed
from engine.core.state import SIDES, Side
from engine.core.units import Count, Name
from engine.games.skirmish.campaign.naming import as_read
from engine.games.skirmish.campaign.tournament import Tournament
from engine.text.language import named, tr
from engine.text.locales import LANGUAGES, speaking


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
