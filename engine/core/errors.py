"""Bad input, as one message that names the file, the place and the cause."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache, reduce

from engine.geometry.faults import BadShape
from engine.text.language import tr


class BadInput(ValueError):
    """A file, name or value that cannot be used."""

    def __init__(self, cause: str, *, place: str = "", file: str = "") -> None:
        super().__init__(": ".join(part for part in (file, place, cause) if part))
        self.cause, self.place, self.file = cause, place, file

    def in_file(self, file: object) -> BadInput:
        """The same fault, naming the file unless it already names one."""
        return BadInput(self.cause, place=self.place, file=self.file or str(file))


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name with the differences that people do not mean taken out: case, spaces and punctuation."""
    return "_".join(re.sub(r"[-_]|,(?!\d)", " ", re.sub("['’]", "", name.casefold())).split())


def unknown(
    what: str, name: str, known: Iterable[str], place: str = "", also: Iterable[str] = ()
) -> BadInput:
    """The fault for a name that is not among the known ones, with the near matches.

    `also` are too many to list, and are only named if they are near.
    """
    listed = {folded(entry): entry for entry in known}
    names = listed | {folded(entry): entry for entry in also}
    wanted = folded(name[:80])
    stem = wanted.removesuffix("s") + "_"  # “rounds” is nearer to “round_cap” than to “wounds”
    near = [entry for entry in names if entry.rpartition(".")[2].startswith(stem)][:2]
    near += [entry for entry in get_close_matches(wanted, names, n=3) if entry not in near]
    near += [entry for entry in names if wanted and wanted in entry and entry not in near]
    cause = tr("unknown {what} “{name}”", what=what, name=name[:80])
    if near:
        cause += "; " + tr(
            "did you mean {names}?", names=reduce(_either, (names[entry] for entry in near[:3]))
        )
    elif listed:
        cause += "; " + tr("choose from {names}", names=", ".join(listed.values()))
    return BadInput(cause, place=place)


def pick(what: str, name: str, known: Iterable[str], place: str = "") -> str:
    """The known name that `name` stands for."""
    names, wanted = list(known), folded(name)
    for entry in names:
        if folded(entry) == wanted:
            return entry
    raise unknown(what, name, names, place)


def _either(first: str, final: str) -> str:
    return tr("{first} or {final}", first=first, final=final)


def cause_of(fault: ValueError) -> str:
    return tr(fault.template, **fault.values) if isinstance(fault, BadShape) else str(fault)
