"""Saying what a file is, when it was given in place of one of our TOML files."""

from __future__ import annotations

import re
from html import unescape
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import BadInput
from engine.files.disk import MEGABYTE, read_bytes
from engine.text.language import later, tr

_LARGEST = 50 * MEGABYTE
_OURS = re.compile(rb"""^[ \t"']*format["' \t]*=""", re.I | re.M)
_ROSTER = re.compile(rb'''<roster\b|\{\s*"roster"''')
_GAME = re.compile(rb'''gameSystemName"?\s*[=:]\s*"([^"]{1,80})"''')
_FROM_BUILDERS = {
    rb"PK.*\.(?:ros|json)PK": later("a roster"),
    rb"PK.*\.(?:cat|gst)PK|<.{0,200}<(?:catalogue|gameSystem)\b|<catalogue": later("a catalogue"),
}
_SIGNS = {
    rb'''\{\s*"format":\s*"save"''': later("a saved game"),
    rb'''\{\s*"format":\s*"tournament"''': later("a tournament"),
    rb"%PDF": later("a PDF"),
    rb"\x89PNG|\xd8\xff|GIF8|RIFF.{0,4}WEBP": later("a picture"),
    rb"PK.*(?:\[Content_Types\]|opendocument)|\xd0\xcf\x11|\{\\rtf": later("an office document"),
    rb"(?i:<!doctype html|<html)": later("a web page"),
}
_CONTAINERS = {
    rb"PK\x03\x04": later("a zip archive"),
    rb"<": later("an XML file"),
    rb"\{|\[\s*\{": later("a JSON file"),
}


class Foreign(NamedTuple):
    """If it `is_for_rosters`, the reader of rosters can say best what is wrong with it."""

    what: str
    is_for_rosters: bool = False


def foreign(path: Path) -> Foreign | None:
    """None if it may be a faulty file of ours, or cannot be read at all."""
    try:
        data = read_bytes(path, _LARGEST)
    except BadInput:
        return None
    # An archive lists its files at its end. Without its zeros, UTF-16 reads as ASCII.
    ends = data if len(data) <= MEGABYTE else data[: MEGABYTE // 2] + data[-MEGABYTE // 2 :]
    data = ends.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if not data or _OURS.search(data):
        return None
    if data.startswith((b"<", b"{")) and _ROSTER.search(data[:400]):
        game = unescape(found[1].decode(errors="replace")) if (found := _GAME.search(data)) else ""
        return Foreign(tr("a roster for {game}", game=game) if game else tr("a roster"), True)
    for signs in (_SIGNS, _FROM_BUILDERS, _CONTAINERS):
        for sign, what in signs.items():
            if re.match(sign, data, re.S):
                return Foreign(tr(what), signs is not _SIGNS)
    if path.suffix.lower() in (".csv", ".tsv"):
        return Foreign(tr("a spreadsheet"))
    return None if path.suffix.lower() == ".toml" else Foreign(tr("not one of Inchwise's files"))
