"""What an import has to tell the player, and the player's corrections."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.text.language import tr


class Guess(NamedTuple):
    """Something that the file does not settle. With no `choices`, any text may be given."""

    key: str
    unit: str
    about: str
    value: str
    choices: tuple[str, ...] = ()

    def __str__(self) -> str:
        return tr("{unit}: guessed {about}: {value}", unit=self.unit, about=self.about, value=self.value)


class Notes:
    """An import is run again with each correction, so whatever follows from a guess follows from it too."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.guesses: dict[str, Guess] = {}
        self.warnings: list[str] = []
        self.unit = ""
        """The one that is being read."""

    def guess(self, about: str, value: str, choices: Sequence[str] = (), *, shared: bool = False) -> str:
        """A `shared` guess is made once for all units."""
        key = str(about) if shared else f"{self.unit}: {about}"
        if key not in self.guesses:
            options = tuple(dict.fromkeys((*choices, value))) if choices else ()
            self.guesses[key] = Guess(key, self.unit, about, self._answers.get(key, value), options)
        return self.guesses[key].value

    def number(self, about: str, value: int, choices: Sequence[int], *, shared: bool = False) -> int:
        return int(self.guess(about, str(value), [str(choice) for choice in choices], shared=shared))

    def warn(self, text: str) -> None:
        if (text := f"{self.unit}: {text}" if self.unit else text) not in self.warnings:
            self.warnings.append(text)
