"""Every reader, given damaged files: it reads them or refuses them with a message, and never raises
anything else.

`INCHWISE_FUZZ` multiplies the number of tries.
"""

import json
import os
import re
import shutil
import tomllib
from pathlib import Path
from random import Random

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.dice import MOST_DICE, MOST_FACES, parse_dice
from engine.core.errors import BadInput
from engine.editing.storing import kept_drafts
from engine.files.album import read_album
from engine.files.folders import user_folder
from engine.files.pictures import read_picture
from engine.games.checking import check_file as check_file
from engine.lab.journal import lines_of
from engine.tours.finding import check_tour, is_tour
from scenes.ui.settings import load_settings
from tests.breadth import few

pytestmark = pytest.mark.slow

SAMPLES = [
    path for path in sorted((Path(__file__).parent / "samples").glob("*/*")) if path.stem != "interface"
]
TRIES = few(6, wide=12) * int(os.environ.get("INCHWISE_FUZZ", "1"))
ODD = [
    0,
    1,
    -1,
    7,
    99,
    10**6,
    10**30,
    0.5,
    -1e300,
    "",
    "x",
    "K6",
    "0D0",
    "9" * 30,
    "../x",
    "{0}",
    True,
    [],
    {},
    [[]],
    ["x"],
    [0, 0],
]


def read(path):
    """As the product would come across it."""
    if path.name in ("settings.json", "draft.json"):
        folder = user_folder("drafts" if path.stem == "draft" else "")
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder)
        return kept_drafts() if path.stem == "draft" else load_settings()
    if path.name == "album.json":
        user_folder("pictures").mkdir(parents=True, exist_ok=True)
        shutil.copy(path, user_folder("pictures"))
        return read_album()
    if path.suffix == ".webp":
        return read_picture(path, 64)
    if path.suffix == ".jsonl":
        return list(lines_of(path))
    return check_tour(path) if is_tour(path) else check_file(path)


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def with_a_value_changed(path, rng):
    is_toml = path.suffix == ".toml"
    data = (tomllib if is_toml else json).loads(path.read_text("utf-8"))
    holder, key = rng.choice(list(places(data)))
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD)
    return (tomli_w if is_toml else json).dumps(data).encode()


def with_bytes_changed(path, rng):
    data = bytearray(path.read_bytes())
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice((0, 1, 1, 9, 10**6))] = rng.choice(
            (b"", rng.randbytes(2), b'"', b"[", b"\n", b"-")
        )
    return bytes(data)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_damaged_file_is_read_or_refused_by_its_name(sample, tmp_path):
    rng, path = Random(sample.name), tmp_path / sample.name
    for _ in range(TRIES):
        structured = sample.suffix not in (".csv", ".jsonl", ".webp") and rng.random() < 0.75
        path.write_bytes((with_a_value_changed if structured else with_bytes_changed)(sample, rng))
        try:
            read(path)
        except BadInput as fault:
            assert fault.file, fault
            assert fault.cause


@pytest.mark.parametrize(
    "sample", [p for p in SAMPLES if p.suffix not in (".jsonl", ".webp")], ids=lambda path: path.name
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_a_windows_editor_reads_the_same(sample, encoding, tmp_path):
    for named in (*sample.parent.glob("band.toml"), *sample.parent.glob("*.webp")):
        shutil.copy(named, tmp_path)
    (path := tmp_path / sample.name).write_bytes(
        sample.read_text("utf-8-sig").replace("\n", "\r\n").encode(encoding)
    )
    if sample.stem == "draft":
        assert [draft.data for draft in read(path)] == [draft.data for draft in read(sample)]
    else:
        assert read(path) == read(sample)


@pytest.mark.parametrize(
    "sample",
    [p for p in SAMPLES if p.suffix not in (".csv", ".jsonl", ".webp") and p.stem != "draft"],
    ids=lambda p: p.name,
)
def test_a_file_from_a_newer_release_says_so(sample, tmp_path):
    text = re.sub(r'(version"?\s*[=:]\s*)\d', r"\g<1>99", sample.read_text("utf-8"), count=1)
    (path := tmp_path / sample.name).write_text(text, "utf-8")
    with pytest.raises(BadInput, match="newer Inchwise"):
        read(path)


@settings(derandomize=True, max_examples=25 * TRIES, deadline=None)
@given(st.text("0123456789dDkKwW+-− .²٣", max_size=9) | st.text(max_size=30))
def test_any_text_is_a_roll_within_the_limits_or_is_refused(text):
    try:
        dice = parse_dice(text)
    except ValueError as fault:
        assert "roll" in str(fault)
    else:
        assert 1 <= dice.number <= MOST_DICE
        assert 2 <= dice.faces <= MOST_FACES
        assert parse_dice(str(dice)) == dice
