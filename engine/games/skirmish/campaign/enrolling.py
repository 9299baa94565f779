"""A new tournament, from entrants that are typed in, read from a spreadsheet, or bots."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

import assets
from engine.bots.seats import HELPER, seat_named
from engine.core.errors import BadInput, folded
from engine.core.options import Option, Value
from engine.core.players import HUMAN
from engine.core.units import Name
from engine.files.conform import conform
from engine.files.content import blaming, catalogue, locate, read_as
from engine.files.options import Settings
from engine.files.seating import checked_seed
from engine.games.skirmish.campaign.entrant_names import new_name
from engine.games.skirmish.campaign.latecomers import seat_late
from engine.games.skirmish.campaign.rule_checks import check_campaign
from engine.games.skirmish.campaign.rules import MOST_BATTLES, CampaignRules, Episode
from engine.games.skirmish.campaign.state import FEWEST_ENTRANTS, MOST_ENTRANTS, Entrant, Record
from engine.games.skirmish.campaign.tournament import Tournament, ready
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.files.charts import core_named, load_charts
from engine.games.skirmish.files.content import load_scenario
from engine.games.skirmish.files.warbands import load_warband
from engine.games.skirmish.forces import USUAL_CORE, Core, Force
from engine.games.skirmish.playable import check_scenario
from engine.games.skirmish.recruiting import Warband, muster, numbered
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.setup import check_room
from engine.text.language import named, tr

DEFAULT_CAMPAIGN = "two-towers"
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


def load_campaign(name: str | Path = DEFAULT_CAMPAIGN, core: Core = USUAL_CORE) -> CampaignRules:
    """A shipped one has tables for each `core`. A file of version 1 is for the classic core, and a later one
    says so if it is."""
    with blaming(path := locate("campaign", name, variant=core)):
        data = read_as(path, "campaign")
        is_said = data.version == 1 or any(folded(key) == "core" for key in data)
        return conform(data if is_said else data | {"core": USUAL_CORE}, CampaignRules)


def terms_of(
    rules: str | Path, battles: Sequence[str], options: Mapping[str, Value]
) -> tuple[CampaignRules, list[Scenario], Charts]:
    """The tables, scenarios and charts of one core: the one that is set, or else the classic one if any of
    the files was made for that."""
    tables, source = with_battles(load_campaign(rules), battles), locate("campaign", rules)
    with blaming(source):
        scenarios = [load_scenario(locate("scenario", battle.scenario, source)) for battle in tables.battles]
    asked = Settings(options).given("core", "scenario.core", "charts.core")
    is_classic = "classic" in (tables.core, *(scenario.core for scenario in scenarios))
    charts = load_charts(
        core=None if asked is None else core_named(asked, tr("option {key}", key="core")),
        usual="classic" if is_classic else USUAL_CORE,
    )
    tables = with_battles(load_campaign(rules, charts.core), battles)
    return tables, [replace(scenario, core=charts.core) for scenario in scenarios], charts


def with_battles(rules: CampaignRules, battles: Sequence[str]) -> CampaignRules:
    """The stories lead from one battle to the next, so they stay only with their own order."""
    if not battles or list(battles) == [battle.scenario for battle in rules.battles]:
        return rules
    if len(battles) > MOST_BATTLES:
        raise BadInput(tr("a campaign has at most {most} battles", most=MOST_BATTLES))
    names = (
        name if name in catalogue("scenario") else str(locate("scenario", name).resolve()) for name in battles
    )
    return replace(rules, battles=tuple(map(Episode, names)))


def unentered(
    name: str, seed: int | None, rules: str | Path, battles: Sequence[str], options: Mapping[str, Value]
) -> Record:
    """All the rules of a tournament, with its options set, and no entrant yet."""
    tables, scenarios, charts = terms_of(rules, battles, options)
    record = Record(conform(name, Name, "name"), checked_seed(seed), tables, charts, scenarios, {}, [])
    _set_options(record, options)
    with blaming(locate("campaign", rules, variant=charts.core)):
        check_campaign(record.rules, record.charts)
    return record


def found(
    name: str,
    applicants: Sequence[Applicant],
    seed: int | None = None,
    *,
    campaign: bool = False,
    clock: bool = False,
    rules: str | Path = DEFAULT_CAMPAIGN,
    options: Mapping[str, Value] | None = None,
    battles: Sequence[str] = (),
) -> Tournament:
    """A new tournament, its first round paired. Raises `BadInput` for what would stop it later.

    `battles` are scenarios to play in place of those that the rules name.
    """
    _check_count(len(applicants))
    record = replace(unentered(name, seed, rules, battles, options or {}), campaign=campaign, clock=clock)
    stock = cycle(stock_warbands())
    for applicant in applicants:
        _enrol(record, applicant._replace(warband=applicant.warband or next(stock)))
    tournament = Tournament(record)
    tournament.pair_round()
    return tournament


def admit(tournament: Tournament, applicant: Applicant, begun: Container[int] = ()) -> int:
    """A late entrant, with no points for the rounds that it missed. Returns its number."""
    record, stock = tournament.record, stock_warbands()
    number = len(record.entrants)
    if tournament.is_played_out:
        raise BadInput(tr("the tournament is over"))
    _check_count(number + 1)
    _enrol(record, applicant._replace(warband=applicant.warband or stock[number % len(stock)]))
    seat_late(tournament, number, begun)
    return number


def _check_count(count: int) -> None:
    if not FEWEST_ENTRANTS <= count <= MOST_ENTRANTS:
        raise BadInput(
            tr(
                "a tournament has {fewest_entrants} to {most_entrants} entrants",
                fewest_entrants=FEWEST_ENTRANTS,
                most_entrants=MOST_ENTRANTS,
            )
        )


def _enrol(record: Record, applicant: Applicant) -> None:
    name = new_name(applicant.name, (other.name for other in record.entrants))
    seat = seat_named(applicant.seat)
    warband, band = load_warband(applicant.warband, record.charts)
    band = record.bands.get(warband.band, band)
    with blaming(locate("warband", applicant.warband, variant=record.charts.core)):
        _check_fresh(warband)
        warband = ready(warband, band, record)
        if all(warband != other.warband for other in record.entrants):
            _check_room(record, muster(warband, band, record.charts))
    record.entrants.append(Entrant(name, seat, warband))
    record.bands[warband.band] = band


def _check_fresh(warband: Warband) -> None:
    past = {"crowns": warband.crowns is not None, "loot": warband.loot}
    past |= {"stash": len(warband.stash), "favours": len(warband.favours)}
    past |= {f"models[{number}].misses": entry.misses for number, entry in enumerate(warband.models, 1)}
    for place in filter(past.get, past):
        raise BadInput(tr("this warband has fought already, and entrants start afresh"), place=place)


def _check_room(record: Record, force: Force) -> None:
    for scenario in record.scenarios:
        try:
            check_room(scenario, record.charts, force)
        except BadInput as fault:
            raise BadInput(fault.cause, place=named("scenario", scenario.name)) from None


def options_of(
    rules: CampaignRules, scenarios: Sequence[Scenario], charts: Charts
) -> list[tuple[Option, Value]]:
    """Each option of these tables, scenarios and charts, once, with its value."""
    holders: list[Scenario | Charts | CampaignRules] = [*scenarios, charts, rules]
    return list({o.key: (o, o.value_in(holder)) for holder in holders for o in holder.options}.values())


def _set_options(record: Record, options: Mapping[str, Value]) -> None:
    """Each option or path is set in every scenario that has it."""
    settings = Settings(options)
    record.rules = settings.named(record.rules, "campaign")
    charts = settings.named(record.charts, "charts")
    scenarios = [settings.named(scenario, "scenario") for scenario in record.scenarios]
    record.scenarios = [settings.by_path(scenario, "scenario") for scenario in scenarios]
    record.charts = settings.by_path(charts, "charts")
    settings.check_all_taken()
    for scenario in record.scenarios:
        check_scenario(scenario, record.charts)
