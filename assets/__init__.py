"""Scenarios, charts, bands, warbands, terrain and the window's theme."""

from pathlib import Path

ROOT = Path(__file__).parent
VERSION = "2.0.0"
