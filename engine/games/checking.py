"""Telling what any file of ours is, and validating it."""

from pathlib import Path

from engine.core.errors import BadInput
from engine.files.documents import read_document
from engine.files.json_documents import is_save
from engine.games.registry import file_checks
from engine.games.saves import load
from engine.text.language import named, tr


def format_of(path: Path) -> str:
    sniffed = (name for game in file_checks() for name, is_one in game.SNIFFED.items() if is_one(path))
    return next(sniffed, None) or ("save" if is_save(path) else read_document(path)[0])


def check_file(path: Path) -> list[str]:
    """What the file holds, then any warnings. Raises `BadInput` if it cannot be used."""
    name = format_of(path)
    for game in file_checks():
        if name in game.CHECKS:
            return game.CHECKS[name](path)
    if not is_save(path):
        raise BadInput(tr("a save is JSON, as Inchwise writes it"), place="format", file=str(path))
    saved = load(path)
    stage = (
        tr("finished")
        if saved.outcome
        else tr("in round {round}", round=saved.state.round)
        if saved.state.round
        else tr("in set-up")
    )
    summary = tr(
        "a saved game of {scenario}, {stage}, with {count} events",
        scenario=named("scenario", saved.setup.scenario.name),
        stage=stage,
        count=len(saved.events),
    )
    return [summary, *filter(None, [saved.notice])]
