"""Bringing a save from an earlier release up to date."""

from __future__ import annotations

from typing import Any


def name_the_edition(data: dict[str, Any]) -> None:
    """Core rules that do not say are those of 8th edition."""
    setup = data.get("setup")
    if isinstance(setup, dict) and isinstance(charts := setup.get("charts"), dict):
        charts.setdefault("edition", 8)
