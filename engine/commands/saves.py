"""The commands that tell of a saved game."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Annotated

import typer

from engine.commands.flags import AsJson, Lang, Pdf, Save
from engine.commands.terminal import print_lines, warn
from engine.core.players import side_of
from engine.core.state import SIDES
from engine.core.terms import seat_name, side_name
from engine.files.folders import new_file
from engine.games import saves
from engine.games.narration import narrate
from engine.games.registry import AnyGame, force_names, kind_of, seats_of
from engine.text.language import named, tr
from engine.text.words import listed


def log(
    file: Save,
    as_json: AsJson = False,
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Show the secrets of an unfinished game.")
    ] = False,
    lang: Lang = None,
) -> None:
    """Print a game's events."""
    setup, events = saves.read_save(file)
    events = events if secrets else saves.for_onlookers(events)
    if as_json:
        print_lines(json.dumps(line) for line in saves.log_lines(events))
        return
    width = 1 + max(len(side_name(side)) for side in SIDES)
    for text, side, weight in narrate(setup, events):
        margin = (f"{side_name(side)} " if side else "").ljust(width) + "  " * (weight == "detail")
        print_lines([f"\n{text}" if weight == "heading" else f"  {margin}{text}"])


def report_(file: Save, out: Pdf = None, lang: Lang = None) -> None:
    """Write a battle report, with a map for each round."""
    from engine.printing.report import write_battle_report

    warn(write_battle_report(*saves.read_save(file), path := out or new_file(file.stem, ".pdf")))
    if not out:
        print(path)


def score_sheet(game: AnyGame) -> Iterable[str]:
    state, setup, kind = game.state, game.setup, kind_of(game.setup.scenario)
    assert state.outcome is not None
    yield tr(
        "{scenario}, seed {seed}, {round} {number}",
        scenario=named("scenario", setup.scenario.name),
        seed=setup.seed,
        round=kind.round,
        number=state.round,
    )
    yield ". ".join(kind.verdict_of(state))
    for side in SIDES:
        players = (
            f"{name} ({seat_name(seats_of(setup)[p])})"
            for p, name in force_names(setup).items()
            if side_of(p) == side
        )
        yield f"\n{side_name(side)}: {listed(players)}, {state.outcome.score[side]['total']} {tr(kind.unit)}"
        for heading, entries in kind.sheet(game, side).items():
            yield from [f"  {heading}"] * bool(entries)
            yield from (
                f"    {'' if points is None else points:>3}  {name}: {why}"
                for name, why, points, _ in entries
            )
