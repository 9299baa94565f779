"""`inchwise tournament`: its commands."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec.json import encode

from engine.bots.seats import BOTS, HELPER
from engine.campaign import enrolling, wording
from engine.campaign.reckoning import reckon, report_of
from engine.campaign.results import result_of
from engine.campaign.state import FEWEST_ENTRANTS, MOST_ENTRANTS
from engine.campaign.storage import SUFFIX, Binder, form_text, read_report, standings_csv
from engine.campaign.tournament import Tournament
from engine.core.errors import BadInput, pick
from engine.core.language import later, tr
from engine.core.rulebook import plain_text
from engine.files import saves
from engine.files.content import blaming
from engine.files.disk import check_writable, write_atomically
from engine.files.folders import user_folder
from engine.files.language_option import Lang
from engine.files.options import parse_settings
from engine.files.terminal import print_lines, text_width
from engine.files.warbands import load_warband, save_warband

INTERRUPTED = 130

cli = typer.Typer(help="Run a tournament of the four scenarios.", no_args_is_help=True, rich_markup_mode=None)

File = Annotated[Path, typer.Argument(help="The tournament's file.", readable=False)]
Table = Annotated[int, typer.Argument(help="The table's number.")]
Round = Annotated[int | None, typer.Option("--round", help="Default: the one in play.", metavar="N")]
Entrant = Annotated[str, typer.Argument(help="An entrant's name.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Csv = Annotated[
    Path | None, typer.Option("--csv", help="Write the standings here.", metavar="FILE", readable=False)
]
Rules = Annotated[str, typer.Option("--campaign", help="The campaign's tables.", metavar="NAME_OR_FILE")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", help="A rule option. Repeat for more.", metavar="KEY=VALUE")
]


def as_json(tournament: Tournament) -> dict[str, Any]:
    record = tournament.record
    return {
        "name": record.name,
        "seed": record.seed,
        "finished": tournament.is_over,
        "rounds": [
            [[*map(tournament.name_of, table.places), None][:2] for table in tables]
            for tables in record.rounds
        ],
        "standings": [
            {
                key: getattr(row, key)
                for key in ("name", "dp", "mp", "place", "warband", "prestige", "dropped")
            }
            for row in tournament.standings()
        ],
    }


def _show(
    tournament: Tournament, json_only: bool = False, csv: Path | None = None, separator: str = ","
) -> None:
    if csv:
        write_atomically(csv, standings_csv(tournament, separator))
    print_lines([json.dumps(as_json(tournament))] if json_only else wording.as_text(tournament))


def _simulate(binder: Binder, tables: Iterable[int], *, keeping: bool = True) -> None:
    tournament = binder.tournament
    for number in tables:
        if sys.stderr.isatty():
            print(
                tr("Round {round}, table {table}", round=tournament.round + 1, table=number + 1) + "  ",
                end="\r",
                file=sys.stderr,
            )
        game = tournament.simulate(number)
        if keeping:
            saves.save(game, binder.battle_file(tournament.round, number))
        tournament.enter(tournament.round, number, result_of(game.state))
        binder.save()


@cli.command()
def run(
    bots: Annotated[
        int, typer.Option(help="How many.", min=FEWEST_ENTRANTS, max=MOST_ENTRANTS, metavar="N")
    ] = 8,
    seed: Annotated[int, typer.Option(help="The same seed gives the same standings.", metavar="N")] = 1,
    bot: Annotated[str, typer.Option(help=", ".join(BOTS), metavar="SEAT")] = HELPER,
    settings: Settings = None,
    campaign: Rules = enrolling.DEFAULT_CAMPAIGN,
    file: Annotated[Path | None, typer.Option(help="Keep it, and its games, here.", readable=False)] = None,
    csv: Csv = None,
    json_only: AsJson = False,
    lang: Lang = None,
) -> None:
    """Play a whole tournament of bots. If it is stopped, the same command goes on."""
    entrants = enrolling.bots(bots, seed, pick(later("bot", "unknown"), bot, BOTS, "--bot"))
    fresh = enrolling.found(
        f"{bots} bots", entrants, seed, rules=campaign, options=parse_settings(settings or ())
    )
    path = file or user_folder("lab") / f"{blake2b(encode(fresh.terms), digest_size=8).hexdigest()}{SUFFIX}"
    if csv:
        check_writable(csv)
    binder = Binder.opened(path) if path.exists() else Binder(fresh, path)
    tournament = binder.tournament
    if tournament.terms != fresh.terms:
        raise BadInput(tr("this file holds another tournament; choose another name"), file=str(path))
    try:
        _simulate(binder, tournament.open_tables, keeping=bool(file))
        while not tournament.is_over:
            tournament.pair_round()
            _simulate(binder, tournament.open_tables, keeping=bool(file))
    except KeyboardInterrupt:
        print(tr("Stopped. The same command goes on from here."), file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    _show(tournament, json_only, csv)
    if not file:
        path.unlink(missing_ok=True)


@cli.command()
def new(
    file: File,
    entrants: Annotated[
        Path | None,
        typer.Option(help="Name, warband and seat in each row.", metavar="FILE.csv", readable=False),
    ] = None,
    bots: Annotated[int, typer.Option(help="Add so many bots.", min=0, max=MOST_ENTRANTS, metavar="N")] = 0,
    name: Annotated[str, typer.Option(help="Default: the file's.")] = "",
    seed: Annotated[int | None, typer.Option(metavar="N")] = None,
    clock: Annotated[bool, typer.Option("--clock", help="Play against the battle clock.")] = False,
    settings: Settings = None,
    campaign: Rules = enrolling.DEFAULT_CAMPAIGN,
    lang: Lang = None,
) -> None:
    """Start one for people, and pair its first round."""
    people = enrolling.read_applicants(entrants) if entrants else []
    field = [*people, *enrolling.bots(bots, seed or 0, taken=[person.name for person in people])]
    options = parse_settings(settings or ())
    with blaming(entrants or file):
        tournament = enrolling.found(
            name or file.stem[:80], field, seed, clock=clock, rules=campaign, options=options
        )
    Binder(tournament, file).save()
    _show(tournament)


@cli.command()
def show(
    file: File,
    csv: Csv = None,
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="Part the CSV's cells with these.")
    ] = False,
    json_only: AsJson = False,
    lang: Lang = None,
) -> None:
    """Print the pairings, results and standings."""
    _show(Binder.opened(file).tournament, json_only, csv, ";" if semicolons else ",")


@cli.command()
def form(
    file: File,
    table: Table,
    out: Annotated[Path, typer.Option(help="The form to write.", metavar="FILE.toml", readable=False)],
    round_: Round = None,
    lang: Lang = None,
) -> None:
    """Write a table's result form, with what is known filled in."""
    binder = Binder.opened(file)
    tournament = binder.tournament
    where = tournament.round if round_ is None else round_ - 1, table - 1
    with blaming(file):
        at = tournament.table(*where)
    if out.exists():
        raise BadInput(tr("there is a file of this name already"), file=str(out))
    game = binder.battle(*where) if at.result and not at.result.report else None
    report = report_of(game.state) if game and game.outcome else at.result.report if at.result else None
    names = {side: tournament.name_of(place) for side, place in at.sides.items()}
    write_atomically(out, "\n".join([*form_text(tournament.setup(*where), names, report), ""]).encode())


@cli.command()
def result(
    file: File,
    table: Table,
    form: Annotated[Path, typer.Argument(help="The form, filled in.", readable=False)],
    round_: Round = None,
    lang: Lang = None,
) -> None:
    """Enter a table's result from its form, or correct it."""
    binder = Binder.opened(file)
    tournament = binder.tournament
    where = tournament.round if round_ is None else round_ - 1, table - 1
    with blaming(file):
        setup = tournament.setup(*where)
    with blaming(form):
        tournament.enter(*where, reckon(setup, read_report(form)))
    binder.save()
    print_lines([wording.table_text(tournament, tournament.table(*where))])


@cli.command()
def simulate(
    file: File,
    table: Annotated[int | None, typer.Argument(help="Default: all where only bots sit.")] = None,
    lang: Lang = None,
) -> None:
    """Let bots play a table of this round."""
    binder = Binder.opened(file)
    tournament = binder.tournament
    with blaming(file):
        if table is not None and tournament.table(tournament.round, table - 1).is_decided:
            raise BadInput(tr("table {table} has its result already", table=table))
    _simulate(binder, tournament.bot_tables if table is None else [table - 1])
    _show(tournament)


@cli.command()
def pair(file: File, lang: Lang = None) -> None:
    """Roll what follows the battles, and pair the next round. Bots play the tables where only they sit."""
    binder = Binder.opened(file)
    _simulate(binder, binder.tournament.bot_tables)
    with blaming(file):
        binder.tournament.pair_round()
    binder.save()
    _show(binder.tournament)


@cli.command()
def drop(
    file: File,
    name: Entrant,
    back: Annotated[bool, typer.Option("--back", help="Let it come back.")] = False,
    lang: Lang = None,
) -> None:
    """Take an entrant out. It keeps its points."""
    binder = Binder.opened(file)
    with blaming(file):
        binder.tournament.drop(binder.tournament.entrant_named(name), not back)
    binder.save()
    _show(binder.tournament)


@cli.command()
def warband(
    file: File,
    name: Entrant,
    out: Annotated[
        Path | None, typer.Option(help="Write its list here.", metavar="FILE.toml", readable=False)
    ] = None,
    take: Annotated[
        Path | None, typer.Option(help="Replace its list.", metavar="FILE.toml", readable=False)
    ] = None,
    lang: Lang = None,
) -> None:
    """Print an entrant's story; write its warband to a file, or take it from one."""
    binder = Binder.opened(file)
    tournament = binder.tournament
    with blaming(file):
        entrant = tournament.entrant_named(name)
    if out:
        save_warband(tournament.warband_of(entrant), out)
    if take:
        with blaming(take):
            tournament.replace_warband(entrant, *load_warband(take, tournament.record.charts))
        binder.save()
    told = wording.story_of(tournament, entrant)
    print_lines(line.text if line.weight == "heading" else f"  {line.text}" for line in told)


@cli.command()
def rules(campaign: Rules = enrolling.DEFAULT_CAMPAIGN, lang: Lang = None) -> None:
    """Print the rules between battles, with their marks."""
    print_lines(plain_text(wording.rulebook(enrolling.load_campaign(campaign)), text_width()))
