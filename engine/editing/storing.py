"""Where drafts come from and go: the user's scenarios, and the work that is not saved yet."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from textwrap import shorten
from typing import Any, Literal, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.core.errors import BadInput, folded
from engine.core.options import Option, Value
from engine.core.setup import Plan
from engine.drafts.draft import Data, Draft, plain
from engine.editing.entries import free_name
from engine.editing.scenario_writing import save_plan, toml_of
from engine.editing.structure import completed, type_of
from engine.files.album import album_if_whole, mat_of
from engine.files.conform import conform
from engine.files.content import catalogue, locate
from engine.files.disk import MEGABYTE, read_bytes, read_text, reason, write_atomically
from engine.files.folders import user_file, user_folder
from engine.files.options import with_option
from engine.files.picture_names import brought_home
from engine.files.pictures import MAT_PIXELS
from engine.games.registry import KINDS, AnyScenario, kind_for, kind_of
from engine.games.setups import load_plan
from engine.text.language import CONTENT, tr

_LARGEST_DRAFT = 8 * MEGABYTE


class _Kept(Struct):
    format: Literal["draft"]
    version: Literal[1, 2]
    operation: bool
    path: str | None
    original: Data
    data: Data


def is_own(path: Path) -> bool:
    return path.resolve().parent == user_folder("scenarios").resolve()


def open_draft(name: str | Path, *, copy: bool = False) -> Draft:
    """One of the user's own is edited in place, and goes on from any unsaved work. Others are copied."""
    path = locate("scenario", name)
    plan = load_plan(path)
    data = _with_its_mat(plan)
    if is_own(path) and not copy:
        path = path.resolve()
        unsaved = (draft for draft in kept_drafts() if draft.path == path)
        return next(unsaved, None) or Draft(plan, data, path)
    return _copy(plan, data)


def _with_its_mat(plan: AnyScenario) -> Data:
    mat = brought_home(plan.id, album_if_whole().picture_of(mat_of(plan.id, plan.mat)), MAT_PIXELS)
    data: Data = plain(plan)
    return data | {"mat": mat}


def save_variant(original: AnyScenario, changed: AnyScenario, changes: str) -> Path:
    """As a new scenario of the user's, whose summary tells of the `changes`."""
    save_draft(draft := _copy(original, _with_its_mat(changed), changes))
    assert draft.path
    return draft.path


def _copy(plan: AnyScenario, data: Data, changes: str = "") -> Draft:
    # The old summary would tell of numbers that are about to change.
    original = CONTENT.find("scenario", plan.name) or plan.name
    summary = (
        tr(
            "A variant of {name}, with {changes}.",
            name=original,
            changes=shorten(changes, 800, placeholder="…"),
        )
        if changes
        else tr("A variant of {name}.", name=original)
    )
    return Draft(plan, data | {"id": "", "name": _free_name(original), "summary": summary})


def blank_plans() -> list[Plan]:
    return [kind.editor().blank() for kind in KINDS.values()]


def blank_draft(blank: Plan) -> Draft:
    return Draft(blank, plain(blank) | {"id": "", "name": free_name(tr("My scenario"), _taken_names())})


def known_plans() -> Iterator[tuple[Path, AnyScenario]]:
    """The scenarios that can be read."""
    for path in catalogue("scenario").values():
        with suppress(BadInput):
            yield path, load_plan(path)


def _taken_names() -> set[str]:
    return {plan.name for _, plan in known_plans()} | {draft.data["name"] for draft in kept_drafts()}


def _free_name(name: str) -> str:
    taken = _taken_names()
    names = (tr("{name}, variant {number}", name=name[:60], number=number) for number in count(1))
    return next(name for name in names if name not in taken)


def _free_path(name: str) -> Path:
    """Never over another file, nor in front of a shipped one."""
    stem, taken = (
        re.sub(r"[\W_]+", "-", name.lower())[:70].strip("-"),
        set(map(folded, catalogue("scenario"))),
    )
    stems = (f"{stem or 'scenario'}{f'-{number}' * (number > 1)}" for number in count(1))
    paths = (user_file("scenarios", stem, ".toml", "scenario") for stem in stems)
    return next(path for path in paths if folded(path.stem) not in taken and not path.exists()).resolve()


def save_draft(draft: Draft) -> Plan:
    """Write it to the user's folder, and return it as written."""
    path, plan = draft.path or _free_path(draft.data["name"]), cast(AnyScenario, draft.plan())
    usable = (_usable(plan, option) for option in plan.options)
    options = tuple(option for option in usable if option.choices)
    plan = replace(plan, id=draft.data["id"] or path.stem, options=options)
    _back_up(path)
    save_plan(plan, path)
    draft.path, draft.saved = path, draft.data
    keep(draft)
    return plan


def _usable(plan: Plan, option: Option) -> Option:
    """With the choices that still work, the present value among them."""

    def works(value: Value) -> bool:
        with suppress(BadInput):
            return bool(with_option(plan, option, value))
        return False

    if option.means:
        kept = [pair for pair in zip(option.choices, option.means, strict=True) if works(pair[0])]
        return replace(option, choices=tuple(c for c, _ in kept), means=tuple(m for _, m in kept))
    choices, now = tuple(filter(works, option.choices)), option.value_in(plan)
    return replace(
        option, choices=choices if now in choices or (option.free and choices) else (*choices, now)
    )


def _back_up(path: Path) -> None:
    """A file that was written by hand has comments and an order of its own, which saving would lose."""
    if path.is_file():
        old = read_bytes(path, _LARGEST_DRAFT)
        with suppress(BadInput):
            if old == toml_of(load_plan(path)).encode():
                return
        write_atomically(path.with_name(f"{path.name}.bak"), old)


def _file_of(draft: Draft) -> Path:
    return user_folder("drafts") / f"{draft.token}.json"


def keep(draft: Draft) -> None:
    """Keep unsaved work, playable or not, until it is saved or discarded."""
    if not draft.unsaved:
        return discard(draft)
    path = str(draft.path) if draft.path else None
    kept = _Kept(
        "draft", 2, kind_of(draft.original).format == "operation", path, plain(draft.original), draft.data
    )
    return write_atomically(_file_of(draft), msgspec.json.encode(kept))


def discard(draft: Draft) -> None:
    try:
        _file_of(draft).unlink()
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as fault:
        raise BadInput(
            tr("cannot be removed ({fault})", fault=reason(fault)), file=str(_file_of(draft))
        ) from None


def kept_drafts() -> list[Draft]:
    """The newest first. A damaged one is left where it is, and not listed."""
    found = []
    for file in user_folder("drafts").glob("*.json"):
        with suppress(BadInput, OSError, msgspec.MsgspecError, RecursionError):
            found.append((file.stat().st_mtime, _read_draft(file)))
    return [draft for _, draft in sorted(found, key=lambda dated: -dated[0])]


def _read_draft(file: Path) -> Draft:
    kept = msgspec.json.decode(read_text(file, _LARGEST_DRAFT), type=_Kept)
    kind = kind_for("operation" if kept.operation else "scenario")
    original, data = kept.original, kept.data
    if kept.version == 1:
        original, data = kind.editor().from_version_one(original, data)
    path = Path(kept.path) if kept.path and is_own(Path(kept.path)) else None
    scenario: Any = kind.scenario
    draft = Draft(conform(original, scenario), completed(data, type_of(scenario)), path, file.stem)
    draft.saved = None
    return draft
