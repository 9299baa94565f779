"""Replacing a file that something else has open, which Windows refuses."""

from pathlib import Path

import pytest

from engine.core.errors import BadInput
from engine.files import disk


def held(path, tries, monkeypatch):
    path.write_bytes(b"old")
    refusals, replace = [PermissionError(13, "Access is denied")] * tries, Path.replace

    def refusing(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(disk, "sleep", lambda seconds: None)
    return path


def test_a_file_that_is_held_for_a_moment_is_written(tmp_path, monkeypatch):
    disk.write_atomically(path := held(tmp_path / "game", 3, monkeypatch), b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_stays_held_is_left_whole(tmp_path, monkeypatch):
    with pytest.raises(BadInput, match=r"game: cannot be written \(access is denied\)"):
        disk.write_atomically(held(tmp_path / "game", 99, monkeypatch), b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir() if path.is_file()] == [b"old"]
