"""Reads a gettext .po file as it stands. Nothing is compiled, and Babel is too slow to load at start-up."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from gettext import c2py
from pathlib import Path
from typing import NamedTuple

_FIELD = re.compile(r'^(msg[\w\[\]]+) +(".*"(?:\s*\n".*")*)', re.MULTILINE)
_FUZZY = re.compile(r"^#,.*fuzzy", re.MULTILINE)


class Translations(NamedTuple):
    """`forms` by context and source. `plural` says which form a count takes."""

    forms: dict[tuple[str, str], tuple[str, ...]]
    plural: Callable[[int], int]


def read_translations(path: Path) -> Translations:
    forms: dict[tuple[str, str], tuple[str, ...]] = {}
    for block in re.split(r"\n\s*\n", path.read_text(encoding="utf-8")):
        fields = {key: _unquoted(text) for key, text in _FIELD.findall(block)}
        texts = tuple(text for key, text in fields.items() if key.startswith("msgstr"))
        if texts and all(texts) and not (fields["msgid"] and _FUZZY.search(block)):
            forms[fields.get("msgctxt", ""), fields["msgid"]] = texts
    rule = re.search(r"plural=([^;\n]+)", forms.pop(("", ""), ("",))[0])
    return Translations(forms, c2py(rule[1] if rule else "n != 1"))


def _unquoted(lines: str) -> str:
    return "".join(json.loads(line, strict=False) for line in lines.split("\n") if line.strip())
