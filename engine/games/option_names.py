"""Rule options by name, for paper and the window. The command line has the keys that `--set` takes."""

from __future__ import annotations

from engine.core.options import Option, Value
from engine.core.rulebook import Chapter, Paragraph, option_paragraph
from engine.core.terms import term
from engine.games.registry import KINDS, AnySetup, kind_of
from engine.text.language import figure, later, named, spoken, tr
from engine.text.words import sentence_case

_OPTIONS = {"scenario": later("Scenario", "option")} | {
    key: name for kind in KINDS.values() for key, name in kind.option_names.items()
}
_VALUES = {
    "Original": later("Original", "choice"),
    "Edited": later("Edited", "choice"),
    "true": later("yes", "choice"),
    "false": later("no", "choice"),
} | {key: name for kind in KINDS.values() for key, name in kind.option_values.items()}


def option_name(key: str) -> str:
    """An option of a user's own scenario has only its key."""
    return spoken(_OPTIONS.get(key) or sentence_case(key.replace(".", ": ").replace("_", " ")))


def is_an_option(key: str) -> bool:
    return key in _OPTIONS


def option_text(option: Option) -> str:
    return named("option", spoken(option.text))


def value_shown(value: Value) -> str:
    if isinstance(value, float):
        return figure(value)
    return term(_VALUES, str(value).lower() if isinstance(value, bool) else str(value))


def readable_rulebook(setup: AnySetup) -> list[Chapter]:
    worded = {
        option_paragraph(option, holder): _paragraph(option, holder)
        for holder in (setup.scenario, setup.charts)
        for option in getattr(holder, "options", ())
    }
    return [
        Chapter(title, [worded.get(paragraph, paragraph) for paragraph in paragraphs])
        for title, paragraphs in kind_of(setup.scenario).rulebook(setup.scenario, setup.charts)
    ]


def _paragraph(option: Option, holder: object) -> Paragraph:
    """Commas cannot part the choices, as a number may have one."""
    choices = " / ".join([*map(value_shown, option.choices), *[tr("another value")] * option.free])
    now = tr("Chosen: {now} (from {choices}).", now=value_shown(option.value_in(holder)), choices=choices)
    return Paragraph(option_name(option.key), f"{now} {option_text(option)}", option.mark)
