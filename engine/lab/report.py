"""The report: one HTML file that needs no other, with the games as CSV and the figures as JSON beside it."""

from __future__ import annotations

import csv
import json
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from io import StringIO
from itertools import filterfalse
from math import isfinite
from pathlib import Path
from typing import Any

import assets
from engine.core.errors import BadInput, folded
from engine.core.options import value_text
from engine.core.state import SIDES
from engine.core.terms import side_name, term
from engine.files.disk import write_atomically
from engine.files.outputs import Output, check_output
from engine.files.spreadsheets import as_cell
from engine.games import saves
from engine.games.option_names import value_shown
from engine.games.registry import KINDS, AnySetup
from engine.games.save_format import SAVE, SUFFIX
from engine.lab import summary
from engine.lab.changes import changes_told
from engine.lab.entrants import entrant_names
from engine.lab.examples import games_to_watch
from engine.lab.figures import figure_of, in_order, is_in_every_game
from engine.lab.heat import COOL, HOT, heat_map
from engine.lab.job import Fixture, Job, of_side, seating_of
from engine.lab.journal import lines_of
from engine.lab.running import Run, error_save
from engine.lab.setting_names import setting_name
from engine.lab.statistics import wilson
from engine.lab.tally import Change, Results
from engine.lab.verdicts import verdict
from engine.lab.workers import Workers
from engine.text.language import later, named, tr, trn
from engine.text.locales import ENGLISH, language, speaking
from engine.text.words import listed, sentence_case, signed

_MOST_CHANGES = 20
_MARGIN_BARS = 12
_PAGE = Output(later("lab report"), rb"<!DOCTYPE html>.*?background: #110e18.*?Inchwise")
_GAMES = Output(later("lab report"), rb'"?variant\W+game\W+seed\W+red_bot')
_FIGURES = Output(later("lab report"), rb'\s*\{.*?"decisions".*?"wins".*?"figures"')
_FOLDER = Output(later("lab report"), rb"\Z")
_BESIDE = {".csv": _GAMES, ".json": _FIGURES, ".semicolons.csv": _GAMES}


def check_report(path: Path, beside: Mapping[str, Output] = _BESIDE) -> None:
    """Refuse now what would be refused after the games."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise BadInput(tr("a report's name ends in .html"), place="--report", file=str(path))
    check_output(path, _PAGE)
    for suffix, kind in beside.items():
        check_output(path.with_suffix(suffix), kind)
    if (folder := replay_folder(path)).is_file():
        check_output(folder, _FOLDER)
    for replay in sorted(folder.glob(f"*{SUFFIX}")):
        check_output(replay, SAVE)


def replay_folder(report: Path) -> Path:
    return report.parent / f"{report.stem}-games"


def replay_file(run: Run[Results], report: Path, variant: int, number: int) -> Path:
    name = f"{variant + 1}-" * bool(run.job.varied) + str(number + 1)
    return replay_folder(report) / f"{name}{SUFFIX}"


def write_report(run: Run[Results], path: Path, workers: Workers) -> None:
    """The workers play the games to watch again."""
    check_report(path)
    write_atomically(path.with_suffix(".json"), json.dumps(summary.as_json(run.results), indent=1).encode())
    write_atomically(path.with_suffix(".csv"), _csv(run, ","))
    write_atomically(path.with_suffix(".semicolons.csv"), _csv(run, ";"))
    examples = (tally.examples().values() for tally in run.results.tallies)
    replays = workers.replays(
        run.job, [(index, n) for index, numbers in enumerate(examples) for n in numbers]
    )
    write_page(path, "report.html", _page(run, path, replays))


def write_page(path: Path, template: str, contents: Mapping[str, Any]) -> None:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    pages = Environment(
        loader=FileSystemLoader(assets.ROOT / "lab"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    pages.globals |= {"tr": tr, "trn": trn, "side_name": side_name, "language": language}
    common = {"version": assets.VERSION, "caution": tr(summary.BOTS_ARE_NOT_PEOPLE)}
    write_atomically(
        path,
        pages.get_template(template).render(common | dict(contents)).encode(errors="replace"),
    )


def _csv(run: Run[Results], separator: str) -> Iterator[bytes]:
    """A row for each game. Text is quoted, so that no other separator can split it."""
    job = run.job
    own = list(filterfalse(is_in_every_game, in_order(*(tally.figures() for tally in run.results.tallies))))
    heads = (
        "variant game seed red_bot blue_bot red_force blue_force red_sat first winner reason rounds "
        "red_score blue_score decisions error"
    )
    yield b"\xef\xbb\xbf" + _row([*heads.split(), *own], separator)
    for record in (record for line in lines_of(run.journal.path) for record in line.records):
        setup = (variant := job.variants[record.variant]).opened()
        seating = seating_of(job, setup, record.number)
        bots = (_in_english(of_side(setup.seats, side)) for side in SIDES)
        forces = (
            _in_english(force.name for force in of_side(setup.forces, seating.force(side))) for side in SIDES
        )
        parts = (record.figures.get(key, (0, 0)) for key in own)
        result = (
            record.first or "",
            record.winner or "",
            record.reason,
            record.rounds,
            *(record.score.get(side, "") for side in SIDES),
        )
        who = variant.label, record.number + 1, record.seed, *bots, *forces, seating.entrant("red")
        yield _row(
            [
                *who,
                *result,
                record.decisions,
                record.error,
                *(round(top / bottom, 4) if bottom else "" for top, bottom in parts),
            ],
            separator,
        )


def _in_english(names: Iterable[str]) -> str:
    """Scripts read the CSV, so it is the same in every language."""
    with speaking(ENGLISH):
        return listed(names)


def _row(cells: list[Any], separator: str) -> bytes:
    """A spreadsheet that parts columns with semicolons does so because its decimals have commas."""
    if separator == ";":
        cells = [f"{c:.4f}".replace(".", ",") if isinstance(c, float) else c for c in cells]
    csv.writer(text := StringIO(), delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerow(
        as_cell(c) if isinstance(c, str) else c for c in cells
    )
    return text.getvalue().encode(errors="replace")


def data_link(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def who_played(job: Job, setup: AnySetup) -> dict[str, Any]:
    return {
        "entrants": {side: summary.entrant(job, setup, side) for side in SIDES},
        "fairness": summary.fairness(job, setup),
    }


def options_played(setup: AnySetup, but: Iterable[str] = ()) -> dict[str, Any]:
    """Every option as `--set` takes it, and what was changed in words."""
    changed = changes_told(setup, left_out := set(map(folded, but)))
    every = [(o.key, value_text(value)) for o, value in setup.options if folded(o.key) not in left_out]
    return {"every": every, "changed": changed[:_MOST_CHANGES], "untold": len(changed[_MOST_CHANGES:])}


def _page(run: Run[Results], path: Path, replays: Mapping[Fixture, bytes]) -> dict[str, Any]:
    job, results = run.job, run.results
    setup = job.variants[0].opened()
    names = entrant_names(job)
    figures = [tally.figures() for tally in results.tallies]
    return {
        "name": named("scenario", setup.scenario.name),
        "verdict": verdict(results),
        "job": job,
        "varied": setting_name(setup, job.varied) if job.varied else "",
        "results": results,
        "kind": KINDS[job.variants[0].game],
        **who_played(job, setup),
        "many_looks": tr(summary.MANY_LOOKS),
        "figures": [
            (figure_of(key, names), [summary.shown(key, own[key]) if key in own else None for own in figures])
            for key in in_order(*figures)
        ],
        "differences": [
            (value_shown(label), [_difference(key, each, names) for key, each in found.items()])
            for label, found in results.differences()
        ],
        "variants": [_variant(run, index, path, replays) for index in range(len(job.variants))],
        "beside": [path.with_suffix(suffix).name for suffix in _BESIDE],
    }


def _difference(key: str, change: Change, names: Mapping[str, str]) -> dict[str, Any]:
    """Each is drawn to a scale of its own, with zero in the middle."""
    estimate = change.estimate
    reach = 1.1 * max(abs(estimate.low), abs(estimate.high), 1e-6)
    places = [50 + 50 * value / reach for value in estimate[:3]] if isfinite(reach) else [50, 0, 100]
    return {
        "figure": figure_of(key, names),
        "shown": summary.shown(key, estimate, difference=True),
        "verdict": summary.direction(change),
        "found": change.shown,
        "places": [round(place, 1) for place in places],
    }


def bars(counts: Mapping[str, int]) -> list[tuple[str, float, str]]:
    most, total = max(counts.values(), default=1), sum(counts.values())
    return [
        (name, round(100 * count / most, 1), f"{count} ({count / total:.0%})")
        for name, count in counts.items()
    ]


def by_name(counts: Counter[str], names: Mapping[str, str]) -> dict[str, int]:
    return {sentence_case(term(names, key)): count for key, count in counts.most_common()}


def _margins(margins: Counter[int]) -> dict[str, int]:
    low, high = min(margins, default=0), max(margins, default=-1)
    step = max(1, -(-(high - low + 1) // _MARGIN_BARS))
    starts = range(low // step * step, high + 1, step)
    return {
        tr("{low} to {high}", low=signed(start), high=signed(start + step - 1))
        if step > 1
        else signed(start): sum(margins[start + n] for n in range(step))
        for start in starts
    }


def _variant(run: Run[Results], index: int, path: Path, replays: Mapping[Fixture, bytes]) -> dict[str, Any]:
    job, tally = run.job, run.results.tallies[index]
    variant, kind = job.variants[index], KINDS[job.variants[index].game]
    setup, games = variant.opened(), []
    for title, number, seating in games_to_watch(run.results, index):
        file = replay_file(run, path, index, number)
        write_atomically(file, data := replays[index, number])
        game = saves.load(file)
        headline, how = kind.verdict_of(game.state)
        story = f"{seating} {headline}. {how} {sentence_case(kind.round)} {game.state.round}."
        games.append(
            (
                title,
                number + 1,
                story,
                file.relative_to(path.parent).as_posix(),
                data_link("application/octet-stream", data),
            )
        )
    tasks = {card: wilson(tally.tasks_done[card], drawn) for card, drawn in tally.tasks_drawn.items()}
    return {
        "label": value_shown(variant.label),
        "tally": tally,
        "options": options_played(setup),
        "charts": {
            tr("How games end"): bars(by_name(tally.endings, kind.endings)),
            tr(kind.in_which_round): bars(
                {str(length): count for length, count in sorted(tally.rounds.items())}
            ),
            tr("Lead of {who}, in {unit}", who=entrant_names(job, [index])["red"], unit=kind.unit): bars(
                _margins(tally.margins)
            ),
            tr("What models are lost to"): bars(by_name(tally.losses, kind.causes)),
        },
        "tasks": [
            (named("task", card), round(100 * rate.value), summary.shown("tasks_done", rate), rate.games)
            for card, rate in sorted(tasks.items(), key=lambda entry: (-entry[1].value, entry[0]))
        ],
        "maps": {
            tr("Where models move"): data_link("image/png", heat_map(setup, tally.moves, COOL)),
            tr("Where models fall"): data_link("image/png", heat_map(setup, tally.deaths, HOT)),
        },
        "games": games,
        "faults": [(record.number + 1, record.error, error_save(job, record)) for record in tally.faults],
    }
