"""From the bytes of a roster file to its tree. It goes by content, and refuses quickly what is too much."""

from __future__ import annotations

import re
import zipfile
import zlib
from codecs import iterdecode
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import msgspec
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from engine.core.errors import BadInput
from engine.files.content import blaming
from engine.files.disk import MEGABYTE, encoding_of, read_bytes
from engine.games.operations.rosters.tree import Node, Roster, roster_of
from engine.text.language import later, tr

SUFFIXES = (".ros", ".rosz", ".json")
LARGEST, DEEPEST = 50 * MEGABYTE, 100
MOST_ENTRIES, MOST_VALUES, MOST_MEMBERS = 150_000, 600_000, 100
_NOT_ROSTERS = {
    "catalogue": later("a catalogue"),
    "gameSystem": later("a game system"),
    "dataIndex": later("a data index"),
}
_START = re.compile(rb"PK\x03\x04|\s*<|(?P<json>\s*\{)(?![^{]*\"format\")", re.S)
_OURS, _THEIRS = re.compile(rb'"format"\s*:\s*"'), re.compile(rb'"roster"\s*:\s*\{')


def is_roster(path: Path) -> bool:
    """Whether it is XML, a zip or somebody else's JSON. None of our own formats is."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(400).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
                if not ((found := _START.match(start)) and found["json"]):
                    return bool(found)
                whole = start + file.read(LARGEST).replace(b"\0", b"")  # a tool may have sorted the keys
            return bool(_THEIRS.search(start) or not _OURS.search(whole))
    return False


def read_roster(path: Path) -> Roster:
    with blaming(path):
        data = read_bytes(path, LARGEST)
        data = _as_utf8(_unpacked(data) if data.startswith(b"PK") else data)
        if not data.startswith((b"<", b"{", b"[")):
            raise BadInput(
                tr("this is not a roster from BattleScribe or New Recruit")
                if data
                else tr("the file is empty")
            )
        tags, values = (
            data.count(b"<") + data.count(b"{") + data.count(b"["),
            data.count(b"=") + data.count(b","),
        )
        if (
            data.startswith(b"<")
            and len(data) > MEGABYTE
            and not re.search(rb"roster\s*>\s*$", data.rstrip()[-99:])
        ):
            _from_xml(data[: MEGABYTE // 4], whole=False)
            raise BadInput(tr("the file is truncated (cut short)"))
        if tags > MOST_ENTRIES or values > MOST_VALUES:
            _refuse_early(data)
        return roster_of(_root(_from_xml(data) if data.startswith(b"<") else _from_json(data)))


def _refuse_early(data: bytes) -> None:
    """Its beginning may show a better cause than its size."""
    start = data[: MEGABYTE // 4]
    if start.startswith(b"<"):
        _from_xml(start, whole=False)
    elif start.count(b"[") + start.count(b"{") - start.count(b"]") - start.count(b"}") > DEEPEST:
        raise _too_deep()
    raise BadInput(
        tr(
            "it holds more than the limit of {most_entries:,} entries or {most_values:,} values",
            most_entries=MOST_ENTRIES,
            most_values=MOST_VALUES,
        )
    )


def _unpacked(data: bytes) -> bytes:
    if data.count(b"PK\x01\x02") > MOST_MEMBERS:
        raise BadInput(
            tr("the archive holds more than {most_members} files; a roster is one", most_members=MOST_MEMBERS)
        )
    try:
        archive = zipfile.ZipFile(BytesIO(data))
        files = [
            m
            for m in archive.infolist()
            if not m.is_dir() and not re.search(r"(^|/)(__MACOSX|\.)", m.filename)
        ]
        rosters = [m for m in files if m.filename.lower().endswith(SUFFIXES)] or files
        if len(rosters) != 1:
            raise BadInput(
                tr("the archive holds {count} files, and should hold one roster", count=len(rosters))
            )
        if rosters[0].flag_bits & 1 or rosters[0].compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        ):
            raise BadInput(
                tr("the archive has a password, or is packed in a way that BattleScribe does not use")
            )
        if rosters[0].file_size > LARGEST:
            raise BadInput(
                tr("unpacked it is larger than the limit of {largest} MB", largest=LARGEST // MEGABYTE)
            )
        with archive.open(rosters[0]) as member:
            return member.read(LARGEST)
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
        raise BadInput(tr("the archive is truncated (cut short) or damaged")) from None


def _as_utf8(data: bytes) -> bytes:
    """An editor that saves in another encoding leaves the XML declaration as it was, so that is ignored."""
    if not (encoding := encoding_of(data)):
        raise BadInput(tr("this is not a roster from BattleScribe or New Recruit"))
    # A piece at a time, since text can take four times the room of its bytes.
    pieces = (data[start : start + MEGABYTE] for start in range(0, len(data), MEGABYTE))
    try:
        data = b"".join(text.encode() for text in iterdecode(pieces, encoding))
    except UnicodeError:
        raise BadInput(tr("the file is truncated (cut short) or damaged")) from None
    start = re.match(rb"\s*(<\?xml[^>]*>)?\s*", data)
    return data[start.end() if start else 0 :]


class _Builder:
    """Builds the shape that New Recruit's JSON has, so that one reader serves both."""

    def __init__(self) -> None:
        self._open: list[tuple[Node, list[Node], list[str]]] = [({}, [], [])]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) == 1:
            _check_kind(tag.rpartition("}")[2])
        if len(self._open) > DEEPEST:
            raise _too_deep()
        self._open.append((dict(attributes), [], []))

    def data(self, text: str) -> None:
        self._open[-1][2].append(text)

    def end(self, tag: str) -> None:
        node, children, text = self._open.pop()
        node["$text"], name = "".join(text).strip(), tag.rpartition("}")[2]
        parent, siblings, _ = self._open[-1]
        siblings.append(node)
        parent[name] = children if name.endswith("s") else node["$text"] if name == "description" else node

    def close(self) -> Node:
        return self._open[0][0]


def _from_xml(data: bytes, *, whole: bool = True) -> Any:
    parser = DefusedXMLParser(target=_Builder(), encoding="utf-8", forbid_dtd=True)
    try:
        parser.feed(data)
    except DefusedXmlException:
        raise BadInput(tr("it declares XML entities or a document type, which no roster needs")) from None
    except ParseError as fault:
        cause = str(fault).partition(":")[0]
        raise BadInput(
            tr("the XML is damaged ({cause})", cause=cause),
            place=tr("line {line}", line=fault.position[0]),
        ) from None
    try:
        return parser.close() if whole else None
    except ParseError as fault:
        raise BadInput(
            tr("the file is truncated (cut short)"), place=tr("line {line}", line=fault.position[0])
        ) from None


def _from_json(data: bytes) -> Any:
    try:
        found = msgspec.json.decode(data)
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.MsgspecError, ValueError) as fault:
        cause = tr("the file is truncated (cut short)") if "truncated" in str(fault) else str(fault)
        raise BadInput(cause) from None
    level = [found]
    for _ in range(DEEPEST):
        nested = (value.values() if isinstance(value, dict) else value for value in level)
        if not (level := [inner for values in nested for inner in values if isinstance(inner, dict | list)]):
            return found
    raise _too_deep()


def _too_deep() -> BadInput:
    return BadInput(tr("it is nested deeper than the limit of {deepest} levels", deepest=DEEPEST))


def _check_kind(name: str) -> None:
    if name in _NOT_ROSTERS:
        raise BadInput(
            tr(
                "this is {what}, which lists what can be chosen; a roster made from it is wanted",
                what=_NOT_ROSTERS[name],
            )
        )
    if name != "roster":
        raise BadInput(tr("this is not a roster from BattleScribe or New Recruit"))


def _root(found: Any) -> Node:
    names = [
        name
        for name in ("roster", *_NOT_ROSTERS)
        if isinstance(found, dict) and isinstance(found.get(name), dict)
    ]
    _check_kind(names[0] if names else "")
    root: Node = found["roster"]
    return root
