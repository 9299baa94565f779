"""Which language is spoken: the one chosen, or else the system's."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "pl": "Polski", "de": "Deutsch"}

_chosen: str | None = None
_for_now: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    return _for_now.get() or _chosen or system_language()


def chosen_language() -> str | None:
    """None while the system's is followed."""
    return _chosen


def set_language(code: str | None) -> None:
    """For every thread, from the next message on. None follows the system again."""
    global _chosen
    if code is not None and code not in LANGUAGES:
        raise ValueError(f"no language {code!r}; choose from {', '.join(LANGUAGES)}")
    _chosen = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Another language for a while, in this thread alone."""
    token = _for_now.set(code)
    try:
        yield
    finally:
        _for_now.reset(token)


@cache
def system_language() -> str:
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in _preferred())
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


def _preferred() -> Iterator[str]:
    yield os.environ.get("INCHWISE_LANG", "")
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if locale in ("C", "POSIX"):  # how scripts ask for untranslated output
        return
    yield from os.environ.get("LANGUAGE", "").split(":")
    yield locale
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        yield windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif sys.platform == "darwin":
        yield from _apple_languages()


def _apple_languages() -> list[str]:
    """A program started from the Finder has no LANG."""
    import plistlib

    try:
        preferences = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        return [str(name) for name in plistlib.loads(preferences)["AppleLanguages"]]
    except (OSError, ValueError, KeyError):
        return []
