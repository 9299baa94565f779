"""A review's replays, its JSON and its page."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.bots.seats import STYLE_NAMES
from engine.files.disk import write_atomically
from engine.files.folders import user_folder
from engine.files.outputs import Output
from engine.games.registry import KINDS
from engine.games.save_format import SUFFIX
from engine.lab import report, summary
from engine.lab.figures import figure_of
from engine.lab.job import Fixture
from engine.lab.review.findings import Finding, findings
from engine.lab.review.review import Question, Review, Topic
from engine.lab.review.verdict import verdict
from engine.lab.statistics import Estimate, wilson
from engine.lab.workers import Workers
from engine.text.language import later, named, tr, trc

_BESIDE = {".json": Output(later("lab report"), rb'\s*\{.*?"verdict".*?"findings"')}
_FIGURES: dict[Topic, str] = {
    "first_turn": "first_wins",
    "role": "attacker_wins",
    "seat": "red_table_wins",
    "no_winner": "nobody_wins",
}
_KEPT = 100
"""Replays in the user's folder. Older ones are deleted."""
Replays = Mapping[Fixture, Path]


def check_review_report(path: Path) -> None:
    report.check_report(path, _BESIDE)


def write_replays(review: Review, workers: Workers, page: Path | None) -> Replays:
    """The game of each finding: beside the page, or with none in the user's folder."""
    folder = report.replay_folder(page) if page else user_folder("lab") / "replays"
    if not page:
        with suppress(OSError):
            for old in sorted(folder.glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)[_KEPT:]:
                old.unlink()
    files, start = {}, "" if page else f"{review.job.digest}-"
    for game, save in workers.replays(review.job, [finding.game for finding in findings(review)]).items():
        files[game] = folder / f"{start}{game[1] + 1}{SUFFIX}"
        write_atomically(files[game], save)
    return files


def _rates(review: Review, questions: Mapping[str, Question]) -> dict[str, Estimate]:
    counts = {name: review.counts[asked] for name, asked in questions.items() if asked in review.counts}
    return {name: wilson(count.hits, count.tries) for name, count in counts.items()}


def _tables(review: Review) -> dict[str, dict[str, Estimate]]:
    forces = {name: Question("dominant_force", force=n) for n, name in enumerate(review.force_names())}
    return {
        "figures": _rates(review, {key: Question(topic) for topic, key in _FIGURES.items()}),
        "style_wins": _rates(review, {style: Question("dominant_style", style) for style in STYLE_NAMES}),
        "force_wins": _rates(review, forces),
    }


def table(review: Review) -> list[list[str]]:
    """Who wins, under a row of headings."""
    figures, styles, forces = _tables(review).values()
    rates = {figure_of(key).name: rate for key, rate in figures.items()}
    for style, rate in styles.items():
        rates[tr("Wins: {who}", who=tr("the style “{style}”", style=STYLE_NAMES[style]))] = rate
    rates |= {tr("Wins: {who}", who=force): rate for force, rate in forces.items()}
    rows = ([name, str(games), *shown] for name, _, shown, games in _rows(rates))
    return [[tr("Who wins"), tr("Games"), trc("of games", "Share"), tr("95% interval")], *rows]


def _as_data(finding: Finding, replays: Replays) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "text": f"{finding.text} {finding.styles}",
        "robust": finding.robust,
        "fails_under": finding.fails_under,
        "depends_on": finding.depends_on,
        "subject": finding.subject,
        "share": round(finding.share, 6),
        "games": finding.games,
        "replay": str(replays[finding.game]),
    }


def as_json(review: Review, replays: Replays) -> dict[str, Any]:
    found = findings(review)
    return {
        "verdict": " ".join(verdict(review, found)),
        "findings": [_as_data(finding, replays) for finding in found],
        "scenario": review.mirror(0).scenario.id,
        "seed": review.job.seed,
        "games": review.games,
        "errors": review.errors,
        "seconds": round(review.seconds, 3),
        "interrupted": review.interrupted,
        "forces": review.force_names(),
        **{
            name: {key: summary.as_plain(rate) for key, rate in rates.items()}
            for name, rates in _tables(review).items()
        },
        "endings": dict(review.endings.most_common()),
        "failed": summary.failed(review.job, review.faults),
    }


def _rows(rates: Mapping[str, Estimate]) -> list[tuple[str, int, tuple[str, str], int]]:
    return [
        (name, round(100 * rate.value), summary.shown("first_wins", rate), rate.games)
        for name, rate in rates.items()
    ]


def write_review_report(review: Review, path: Path, workers: Workers) -> Replays:
    check_review_report(path)
    replays, found = write_replays(review, workers, path), findings(review)
    write_atomically(path.with_suffix(".json"), json.dumps(as_json(review, replays), indent=1).encode())
    figures, styles, forces = _tables(review).values()
    page = {
        "name": named("scenario", review.mirror(0).scenario.name),
        "verdict": verdict(review, found),
        "findings": [
            (
                finding,
                replays[finding.game].relative_to(path.parent).as_posix(),
                report.data_link("application/octet-stream", replays[finding.game].read_bytes()),
            )
            for finding in found
        ],
        "errors": list(summary.errors_told(review.job, review.errors, review.faults)),
        "tables": {
            tr("Who wins"): _rows({figure_of(key).name: rate for key, rate in figures.items()}),
            tr("Wins of each style against the others"): _rows(
                {tr(STYLE_NAMES[style]): rate for style, rate in styles.items()}
            ),
            tr("Wins of each force against the others"): _rows(forces),
        },
        "endings": report.bars(report.by_name(review.endings, KINDS[review.job.variants[0].game].endings)),
        "options": report.options_played(review.mirror(0)),
        "seed": review.job.seed,
    }
    report.write_page(path, "review.html", page)
    return replays
