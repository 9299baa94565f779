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

from engine.bots.seats import HELPER
from engine.commands.flags import INTERRUPTED, AsJson, Lang, Settings
from engine.commands.terminal import print_lines, text_width
from engine.core.errors import BadInput, pick
from engine.core.players import HUMAN
from engine.core.rulebook import plain_text
from engine.files.content import blaming
from engine.files.disk import write_atomically
from engine.files.folders import user_folder
from engine.files.options import parse_settings
from engine.files.outputs import check_output, write_output
from engine.games.bots import BOTS
from engine.games.skirmish.campaign import enrolling, wording
from engine.games.skirmish.campaign.columns import ROLES
from engine.games.skirmish.campaign.entrant_list import EntrantList
from engine.games.skirmish.campaign.entrant_names import Names
from engine.games.skirmish.campaign.form_files import form_text, label_of, read_report_for
from engine.games.skirmish.campaign.form_scoring import score_form
from engine.games.skirmish.campaign.reporting import report_of
from engine.games.skirmish.campaign.rulebook import rulebook
from engine.games.skirmish.campaign.state import FEWEST_ENTRANTS, MOST_ENTRANTS
from engine.games.skirmish.campaign.storage import STANDINGS, SUFFIX, Binder, is_tournament, standings_csv
from engine.games.skirmish.campaign.tournament import Tournament
from engine.games.skirmish.files.warbands import load_warband, save_warband
from engine.text.language import later, tr

cli = typer.Typer(
    help="Run a tournament: of the four Two Towers scenarios, or any others.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

File = Annotated[Path, typer.Argument(help="The tournament's file.", readable=False)]
Table = Annotated[int, typer.Argument(help="The table's number.")]
Round = Annotated[int | None, typer.Option("--round", help="Default: the one in play.", metavar="N")]
Entrant = Annotated[str, typer.Argument(help="An entrant's name.")]
Csv = Annotated[
    Path | None, typer.Option("--csv", help="Write the standings here.", metavar="FILE", readable=False)
]
Rules = Annotated[str, typer.Option("--campaign", help="The campaign's tables.", metavar="NAME_OR_FILE")]
Battles = Annotated[
    list[str] | None,
    typer.Option(
        "--battle", help="A scenario in place of the campaign's. Repeat for more.", metavar="NAME_OR_FILE"
    ),
]


def is_sound(file: Path) -> bool:
    """Whether it is a tournament. A damaged one is refused, before any window opens."""
    return is_tournament(file) and bool(Binder.opened(file))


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
        write_output(csv, STANDINGS, standings_csv(tournament, separator))
    print_lines([json.dumps(as_json(tournament))] if json_only else wording.as_text(tournament))


def _simulate(binder: Binder, tables: Iterable[int], *, keeping: bool = True) -> bool:
    """The file is not held while bots play. Returns whether no table was changed elsewhere meanwhile."""
    tournament, round_, entered = binder.tournament, binder.tournament.round, []
    for number in tables:
        if round_ != tournament.round:
            return False
        if sys.stderr.isatty():
            print(
                tr("Round {round}, table {table}", round=round_ + 1, table=number + 1) + "  ",
                end="\r",
                file=sys.stderr,
            )
        entered.append(binder.enter_simulated(round_, number, tournament.simulate(number), keeping=keeping))
    return all(entered)


@cli.command()
def run(
    bots: Annotated[
        int, typer.Option(help="How many.", min=FEWEST_ENTRANTS, max=MOST_ENTRANTS, metavar="N")
    ] = 8,
    seed: Annotated[int, typer.Option(help="The same seed gives the same standings.", metavar="N")] = 1,
    bot: Annotated[str, typer.Option(help=", ".join(BOTS), metavar="SEAT")] = HELPER,
    settings: Settings = None,
    campaign: Rules = enrolling.DEFAULT_CAMPAIGN,
    battles: Battles = None,
    file: Annotated[Path | None, typer.Option(help="Keep it, and its games, here.", readable=False)] = None,
    csv: Csv = None,
    json_only: AsJson = False,
    lang: Lang = None,
) -> None:
    """Play a whole tournament of bots. If it is stopped, the same command goes on."""
    entrants = enrolling.bots(bots, seed, pick(later("bot", "unknown"), bot, BOTS, "--bot"))
    fresh = enrolling.found(
        f"{bots} bots",
        entrants,
        seed,
        rules=campaign,
        battles=battles or (),
        options=parse_settings(settings or ()),
    )
    path = file or user_folder("lab") / f"{blake2b(encode(fresh.terms), digest_size=8).hexdigest()}{SUFFIX}"
    if csv:
        check_output(csv, STANDINGS)
    binder = Binder.opened(path) if path.exists() else Binder(fresh, path)
    tournament = binder.tournament
    if tournament.terms != fresh.terms:
        raise BadInput(tr("this file holds another tournament; choose another name"), file=str(path))
    try:
        while not tournament.is_over:
            if not tournament.open_tables:
                with blaming(path):
                    binder.pair_after(tournament.round)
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
    columns: Annotated[
        str,
        typer.Option(help="What each column of the list is: name, warband, seat or unused.", metavar="A,B,…"),
    ] = "",
    first_line: Annotated[
        int | None, typer.Option(help="The line of the list's first entrant.", min=1, metavar="N")
    ] = None,
    bots: Annotated[int, typer.Option(help="Add so many bots.", min=0, max=MOST_ENTRANTS, metavar="N")] = 0,
    name: Annotated[str, typer.Option(help="Default: the file's.")] = "",
    seed: Annotated[int | None, typer.Option(metavar="N")] = None,
    clock: Annotated[bool, typer.Option("--clock", help="Play against the battle clock.")] = False,
    settings: Settings = None,
    campaign: Rules = enrolling.DEFAULT_CAMPAIGN,
    battles: Battles = None,
    lang: Lang = None,
) -> None:
    """Start one for people, and pair its first round."""
    if (columns or first_line) and not entrants:
        raise BadInput(tr("--columns and --first-line need --entrants"))
    listed = EntrantList(entrants) if entrants else None
    if listed and first_line:
        listed.start_at(first_line)
    if listed and columns:
        listed.assign(
            [pick(later("value", "unknown"), word, ROLES, "--columns") for word in columns.split(",")]
        )
    people = listed.applicants() if listed else []
    field = [*people, *enrolling.bots(bots, seed or 0, taken=[person.name for person in people])]
    options = parse_settings(settings or ())
    with blaming(entrants or file):
        tournament = enrolling.found(
            name or file.stem[:80],
            field,
            seed,
            clock=clock,
            rules=campaign,
            battles=battles or (),
            options=options,
        )
    Binder(tournament, file).save()
    _show(tournament)
    if listed:
        advice = tr("If that is wrong, start again with --columns or --first-line.")
        print_lines(["", *listed.account(), advice])


@cli.command()
def add(
    file: File,
    name: Entrant,
    warband: Annotated[str, typer.Option(help="Default: a shipped one.", metavar="NAME_OR_FILE")] = "",
    seat: Annotated[str, typer.Option("--seat", help=", ".join([HUMAN, *BOTS]), metavar="SEAT")] = HUMAN,
    lang: Lang = None,
) -> None:
    """Let in a late entrant. It plays whoever has the bye."""
    binder, names = Binder.opened(file), Names()
    with blaming(file):
        entrant = binder.admit(enrolling.Applicant(name, names.warband(warband), names.seat(seat)))
    _show(binder.tournament)
    print_lines(["", wording.arrival_text(binder.tournament, entrant)])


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
    report = report_of(game) if game and game.outcome else at.result.report if at.result else None
    label = label_of(tournament, *where)
    write_atomically(out, "\n".join([*form_text(tournament.setup(*where), label, report), ""]).encode())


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
    with blaming(file), binder.changing():
        setup = tournament.setup(*where)
        with blaming(form):
            tournament.enter(*where, score_form(setup, read_report_for(form, tournament, *where)))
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
        if not _simulate(binder, tournament.bot_tables if table is None else [table - 1]) and table:
            raise BadInput(tr("table {table} was changed elsewhere while the bots played", table=table))
    _show(tournament)


@cli.command()
def pair(file: File, lang: Lang = None) -> None:
    """Roll what follows the battles, and pair the next round. Bots play the tables where only they sit."""
    binder = Binder.opened(file)
    round_ = binder.tournament.round
    _simulate(binder, binder.tournament.bot_tables)
    with blaming(file):
        binder.pair_after(round_)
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
        binder.drop(entrant := binder.tournament.entrant_named(name), not back)
    _show(binder.tournament)
    if back:
        print_lines(["", wording.arrival_text(binder.tournament, entrant)])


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
        with blaming(take), binder.changing():
            tournament.replace_warband(entrant, *load_warband(take, tournament.record.charts))
    told = wording.story_of(tournament, entrant)
    print_lines(line.text if line.weight == "heading" else f"  {line.text}" for line in told)


@cli.command()
def rules(campaign: Rules = enrolling.DEFAULT_CAMPAIGN, settings: Settings = None, lang: Lang = None) -> None:
    """Print the rules between battles, with their marks."""
    record = enrolling.unentered("rules", 0, campaign, (), parse_settings(settings or ()))
    print_lines(plain_text(rulebook(record.rules, record.charts), text_width()))
