"""The lab in a terminal: a progress bar, the verdict so far, and Ctrl-C that loses nothing."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from textwrap import wrap
from types import FrameType
from typing import Any

from engine.commands.lab_flags import Running
from engine.commands.terminal import text_width
from engine.lab.running import Run, time_left
from engine.lab.workers import Workers, cores, workers
from engine.text.language import tr, trn

_FIRST_WORD = 40.0
"""Seconds until the verdict so far is told. The wait doubles each time."""
_NARROW = 14


def say(text: str) -> None:
    print(text, file=sys.stderr)


@contextmanager
def playing(run: Run[Any], team: Running, so_far: Callable[[], str] | None = None) -> Iterator[Workers]:
    """Plays the run, and gives the workers for any replays. All that it says goes to standard error."""
    if team.resume:
        say(
            trn("Going on after {n} game.", "Going on after {n} games.", run.resumed)
            if run.resumed
            else tr("There is no unfinished run like this one, so it starts afresh.")
        )

    def stop(number: int, frame: FrameType | None) -> None:
        run.stopping = True
        signal.signal(signal.SIGINT, usual)  # a second Ctrl-C does not wait for the game under way

    usual, job = signal.signal(signal.SIGINT, stop), run.job
    try:
        with workers(min(team.jobs or cores(), job.games * run.results.at_once), team.scheduler) as hands:
            _play(run, hands, so_far)
            if run.results.interrupted:
                say(_stopped(run))
            yield hands
    finally:
        signal.signal(signal.SIGINT, usual)
    run.close()


def _play(run: Run[Any], hands: Workers, so_far: Callable[[], str] | None) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = BarColumn(), TextColumn("{task.description}")
    bar = Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task, next_word = bar.add_task("", total=1), _FIRST_WORD

    def progress() -> None:
        nonlocal next_word
        games = f"{run.results.games}" if run.is_timed else f"{run.results.games}/{run.job.games}"
        told = f"{games} {tr('games, {left}', left=time_left(run))}"
        bar.update(task, completed=run.share_done, description=told)
        if so_far and run.results.games and run.seconds_spent >= next_word:
            next_word = 2 * run.seconds_spent
            say(tr("So far: {verdict}", verdict=so_far()))

    with bar:
        progress()
        run.play(hands, progress)


def _stopped(run: Run[Any]) -> str:
    games = run.results.games
    if run.is_timed:
        return trn(
            "Stopped after {n} game. The same command with --resume goes on.",
            "Stopped after {n} games. The same command with --resume goes on.",
            games,
        )
    return tr(
        "Stopped after {games} of {total} games. The same command with --resume goes on.",
        games=games,
        total=run.job.games,
    )


def in_paragraphs(paragraphs: Iterable[str], indent: str = "") -> list[str]:
    """An empty line follows each."""
    width = text_width() - len(indent)
    return [line and indent + line for text in paragraphs for line in (*wrap(text, width), "")]


def in_columns(table: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first row is of headings, which may take several lines."""
    heads = [wrap(head, _NARROW * (1 if n else 3), break_long_words=False) for n, head in enumerate(table[0])]
    rows = [*zip_longest(*heads, fillvalue=""), *table[1:]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
