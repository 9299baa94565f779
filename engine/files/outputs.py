"""The kinds of file that we write where the user says. None replaces a file of another kind."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import BadInput
from engine.files.disk import MEGABYTE, check_writable, reason, write_atomically
from engine.files.documents import FORMAT_NAMES
from engine.text.language import later, tr

_MOST_READ = 20 * MEGABYTE


class Output(NamedTuple):
    """Every file of the kind, from any release, begins with something that `mark` matches."""

    name: str
    mark: bytes


def json_format(name: str) -> Output:
    return Output(FORMAT_NAMES[name], rb'\s*\{.*?"format"\s*:\s*"%s"' % name.encode())


def toml_format(*names: str) -> Output:
    either = "|".join(names).encode()
    return Output(FORMAT_NAMES[names[0]], rb"(?:.*?[\r\n])??[ \t]*format[ \t]*=\W{0,9}(?:%s)\b" % either)


PDF = Output(later("Inchwise PDF"), rb"%PDF.*?/Creator \(Inchwise\)")
PICTURE = Output(later("picture"), rb"\x89PNG|\xff\xd8\xff")


def write_output(path: Path, kind: Output, data: bytes | Iterable[bytes]) -> None:
    _check_kind(path, kind)
    write_atomically(path, data)


def check_output(path: Path, kind: Output) -> None:
    """Refuse now what `write_output` would refuse after a long game."""
    _check_kind(path, kind)
    check_writable(path)


def _check_kind(path: Path, kind: Output) -> None:
    try:
        if not path.exists():
            return
        if not path.is_file():
            raise BadInput(tr("this is a folder or a device, not a file"), file=str(path))
        with path.open("rb") as file:
            old = file.read(_MOST_READ).replace(b"\0", b"")  # an editor may have saved it as UTF-16
    except (OSError, ValueError) as fault:
        raise BadInput(tr("cannot be written ({fault})", fault=reason(fault)), file=str(path)) from None
    if old and not re.match(rb"(?is)(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?(?:%s)" % kind.mark, old):
        cause = tr(
            "a file of another kind has this name, and would be lost; choose another name for the {kind}",
            kind=kind.name,
        )
        raise BadInput(cause, file=str(path))
