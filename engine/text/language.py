"""Messages in the player's language. English is the source, and loads nothing."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any

import assets
from engine.text.locales import ENGLISH, language, speaking
from engine.text.po import Translations, read_translations

FOLDER = assets.ROOT / "translations"


def figure(value: float, spec: str = "g") -> str:
    """A number, with a decimal comma in Polish and German."""
    text = format(value, spec)
    return text if language() == ENGLISH else text.replace(".", ",")


class Inflected(str):
    """A name with a second form, which a translation asks for as `{place!o}`."""

    oblique: str


def inflected(name: str, oblique: str) -> Inflected:
    text = Inflected(name)
    text.oblique = oblique
    return text


def converted(value: Any, conversion: str | None) -> Any:
    return value.oblique if conversion == "o" and isinstance(value, Inflected) else value


class _Filler(Formatter):
    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return converted(value, conversion)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, float):
            return figure(value, format_spec)
        if format_spec == "," and language() != ENGLISH:
            return format(value, ",").replace(",", "\xa0")
        return format(value.spoken() if hasattr(value, "spoken") else value, format_spec)


_fill = _Filler().vformat


def _in_english(message: str, values: dict[str, object]) -> str:
    with speaking(ENGLISH):
        return _fill(message, (), values)


@cache
def translations(code: str, name: str) -> Translations:
    return read_translations(FOLDER / code / f"{name}.po")


class Phrase(str):
    """English text that remembers its message, so that it can be shown in any language later."""

    catalogue: Catalogue
    context: str
    message: str
    values: dict[str, object]

    def spoken(self) -> str:
        return self.catalogue.trc(self.context, self.message, **self.values)


@dataclass(frozen=True)
class Catalogue:
    """One .po file for each language. A value that has a `spoken` method is shown through it."""

    name: str

    def tr(self, message: str, /, **values: object) -> str:
        """A message with its `{placeholders}` filled, or a phrase from `later`."""
        if isinstance(message, Phrase):
            return message.catalogue.trc(message.context, message.message, **message.values | values)
        return self.trc("", message, **values)

    def trc(self, context: str, message: str, /, **values: object) -> str:
        """For a message whose English has several meanings."""
        text = self.find(context, message) or message
        return _fill(text, (), values) if values else text

    def trn(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The form that goes with the count, which is `{n}`."""
        return _fill(self.find("", one, n) or (one if n == 1 else many), (), {"n": n} | values)

    def later(self, message: str, context: str = "", /, **values: object) -> Phrase:
        """For tables and whatever else is made before it is shown. `tr` shows it."""
        phrase = Phrase(_in_english(message, values) if values else message)
        phrase.catalogue, phrase.context, phrase.message, phrase.values = self, context, message, values
        return phrase

    def find(self, context: str, message: str, count: int = 1) -> str | None:
        if (code := language()) == ENGLISH:
            return None
        known, plural = translations(code, self.name)
        forms = known.get((context, message))
        return forms[min(plural(abs(count)), len(forms) - 1)] if forms else None


ENGINE, CONTENT = Catalogue("engine"), Catalogue("content")
tr, trc, trn, later = ENGINE.tr, ENGINE.trc, ENGINE.trn, ENGINE.later


def named(kind: str, text: str) -> str:
    """Text from a content file. Only what is shipped as this `kind` of thing is translated."""
    return CONTENT.find(kind, text) or text


def spoken(text: object) -> str:
    """A phrase, a model or dice in the player's language. Any other text is left as it is."""
    return str(text.spoken() if hasattr(text, "spoken") else text)
