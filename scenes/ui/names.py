"""Names and amounts that several screens show."""

from __future__ import annotations

from typing import Any

from engine.core.setup import Plan
from engine.games.registry import AnyScenario
from engine.text.language import CONTENT, named, spoken
from scenes.ui.words import trn


def named_later(kind: str, text: str) -> str:
    """`named`, for a list that is kept while the language may change."""
    return CONTENT.later(text, kind)


def scenario_name(scenario: Plan) -> str:
    return named("scenario", scenario.name)


def scenario_summary(scenario: AnyScenario) -> str:
    return named("scenario", scenario.summary)


def name_of(thing: Any) -> str:
    """A model or a force of either game. Armies keep the names in their lists."""
    return spoken(thing) if hasattr(thing, "spoken") else str(thing.name)


def model_count(count: int) -> str:
    return trn("{n} model", "{n} models", count)
