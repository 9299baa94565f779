"""TOML as people type it, and the header that every format of ours begins with."""

from __future__ import annotations

import pickle
import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

from engine.core.errors import BadInput, folded, pick
from engine.files.disk import MEGABYTE, read_text
from engine.text.language import later, tr

VERSIONS = {
    "scenario": 2,
    "warband": 2,
    "band": 2,
    "charts": 2,
    "terrain": 1,
    "operation": 2,
    "edition": 2,
    "army": 2,
    "book": 2,
    "abilities": 1,
    "save": 2,
    "campaign": 2,
    "tournament": 2,
    "result": 3,
    "settings": 2,
    "tour": 2,
}
"""The newest version of each format."""
FORMAT_NAMES = {
    "scenario": later("scenario", "format"),
    "warband": later("warband", "format"),
    "band": later("band", "format"),
    "charts": later("charts", "format"),
    "terrain": later("terrain", "format"),
    "operation": later("operation", "format"),
    "edition": later("edition", "format"),
    "army": later("army", "format"),
    "book": later("book", "format"),
    "abilities": later("abilities", "format"),
    "save": later("save", "format"),
    "campaign": later("campaign", "format"),
    "tournament": later("tournament", "format"),
    "result": later("result", "format"),
    "settings": later("settings", "format"),
    "tour": later("tour", "format"),
}

LARGEST_FILE = MEGABYTE
DEEPEST_NESTING = 20
_MOST_REPAIRS = 300

_LINE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_BARE_VALUE = re.compile(r"""^(\s*[\w-]+\s*=\s*)([^\s\[{"'#][^#]*?)\s*(#.*)?$""")
_BARE_INSIDE = re.compile(
    r"""([=\[,]\s*)(\d+(?:\.\d+)?(?:"|″|”|''|\+)|\d*[dkw]\d+(?:\+\d+)?|true|false)(?=\s*(?:[,\]}]|$))""", re.I
)
_ENDLESS_KEY = re.compile(
    r"""(?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){100}""", re.M
)
_BARE_KEY = re.compile(r"(^\s*|[{,.]\s*)(\w*[^\W\x00-\x7f]\w*)(?=\s*=)")
_PLAIN = re.compile(
    r"""\d+(?:[.,]\d+)?\s*(?:"|″|”|''|in|mm|\+)?|\d*[dkw]\d+(?:[+-]\d+)?|[^\W\d_][\w '’-]*""", re.I
)


class Contents(dict[str, Any]):
    """What a document holds below its header, and the `version` of its format."""

    version = 1


def read_document(path: Path) -> tuple[str, Contents]:
    """A TOML file's format and its contents below the header."""
    try:
        return take_header(parse_toml(read_text(path, LARGEST_FILE)))
    except BadInput as fault:
        raise fault.in_file(path) from None


def take_header(data: dict[str, Any]) -> tuple[str, Contents]:
    header = {folded(key): value for key, value in data.items() if folded(key) in ("format", "version")}
    if not isinstance(name := header.get("format"), str):
        raise BadInput(
            tr(
                "the file does not say what it is; it needs a format, one of {versions}",
                versions=", ".join(VERSIONS),
            )
        )
    kind, version = (
        pick(later("format", "unknown"), name, VERSIONS, "format"),
        str(header.get("version", "")).strip(),
    )
    if not re.fullmatch(r"[1-9]\d{0,8}(\.0)?", version):
        raise BadInput(
            tr("the file needs its format's version, which is {newest}", newest=VERSIONS[kind]),
            place="version",
        )
    if float(version) > VERSIONS[kind]:
        cause = tr(
            "this {kind} is version {version}, from a newer Inchwise; this one reads up to {newest}",
            kind=FORMAT_NAMES[kind],
            version=version,
            newest=VERSIONS[kind],
        )
        raise BadInput(cause, place="version")
    contents = Contents({key: value for key, value in data.items() if folded(key) not in header})
    contents.version = int(float(version))
    return kind, contents


def parse_toml(text: str) -> dict[str, Any]:
    """Parse, mending only the lines that TOML refuses and that can mean one thing."""
    data: dict[str, Any] = pickle.loads(_parsed(text))
    return data


@lru_cache(maxsize=64)
def _parsed(text: str) -> bytes:
    """The same files are read for every set-up. Kept pickled, so that each reader gets its own copy."""
    if _ENDLESS_KEY.search(text):  # the parser would need minutes and gigabytes to find that out
        raise _too_deep()
    lines = text.split("\n")
    for _ in range(max(1, min(_MOST_REPAIRS, 2 * LARGEST_FILE // (len(text) + 1)))):
        try:
            data = tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as fault:
            where = _LINE.search(str(fault))
            number = int(where[1]) if where and where[1] else len(lines)
            cause = _LINE.sub("", str(fault)).replace("Illegal character '\\n'", tr("A quote is not closed"))
            broken = BadInput(
                tr(
                    "{cause} in: {line}",
                    cause=cause[0].lower() + cause[1:],
                    line=lines[number - 1].strip()[:80],
                ),
                place=tr("line {line}", line=number),
            )
            if (mended := _mend(lines[number - 1])) == lines[number - 1]:
                raise broken from None
            lines[number - 1] = mended
        except RecursionError:
            raise _too_deep() from None
        except ValueError:
            raise BadInput(tr("a number in the file is far too long")) from None
        else:
            _check_depth(data, DEEPEST_NESTING)
            return pickle.dumps(data)
    raise broken


def _mend(line: str) -> str:
    """Quote a bare `6"`, `0,5`, `4+`, `K6` or word, and straighten what a word processor curled."""
    if len(line) > 1000:
        return line
    if (keyed := _BARE_KEY.sub(r'\1"\2"', line)) != line:  # TOML has no bare ŻW
        return keyed
    if (whole := _BARE_VALUE.match(line)) and _PLAIN.fullmatch(whole[2]):
        return whole[1] + _quoted(whole[2])
    if (plain := re.sub("[“„”]", '"', line.replace("\xa0", " "))) != line:
        return plain
    return _BARE_INSIDE.sub(lambda found: found[1] + _quoted(found[2]), line)


def _quoted(value: str) -> str:
    return '"' + value.replace('"', "″") + '"'


def _check_depth(value: object, left: int) -> None:
    if isinstance(value, dict | list):
        if left == 0:
            raise _too_deep()
        for inner in value.values() if isinstance(value, dict) else value:
            _check_depth(inner, left - 1)


def _too_deep() -> BadInput:
    return BadInput(
        tr(
            "lists and tables are nested deeper than the limit of {deepest_nesting}",
            deepest_nesting=DEEPEST_NESTING,
        )
    )
