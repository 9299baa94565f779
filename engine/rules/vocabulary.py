"""Finding the words: every file in a folder of words is read, and its classes join their families."""

from __future__ import annotations

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from engine.rules import ledger, words
from engine.rules.word import Word


def read_words(*folders: ModuleType) -> tuple[ModuleType, ...]:
    """Returns the files, for the sake of the events and actions that they define."""
    names = (f"{f.__name__}.{found.name}" for f in (words, *folders) for found in iter_modules(f.__path__))
    return (ledger, *map(import_module, names))


def words_of(family: type[Word], game: str) -> dict[str, type[Word]]:
    return {kind: word for kind, word in family.members.items() if word.GAME in ("", game)}
