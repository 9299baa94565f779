"""The chapters on special rules and on skills."""

from __future__ import annotations

from engine.core.marks import Rule
from engine.core.rulebook import Paragraph, Paragraphs
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.names import USUAL_TRAITS
from engine.games.skirmish.qualities import QUALITIES, Quality
from engine.games.skirmish.wording.abilities import ability_name, ability_text

CONFIRMED = Rule(mark="C")
"""For a rule that has no number, and so no table to take its mark from."""


def is_used(charts: Charts, quality: Quality) -> bool:
    """Whether a weapon or an ability of these charts brings it."""
    arms = (charts.arm(key) for key in charts.weapons)
    return any(quality in each.possible for each in (*arms, charts.nature(tuple(charts.abilities))))


def special_rules(charts: Charts) -> Paragraphs:
    """The classic core's bands have only the usual ones, which are the parent game's."""
    is_classic = charts.core == "classic"
    built_in = [key for key in QUALITIES if not is_classic or key in USUAL_TRAITS or is_used(charts, key)]
    keys = dict.fromkeys((*built_in, *charts.abilities))
    yield from sorted(
        _paragraph(charts, key, Rule(mark="B") if is_classic else CONFIRMED)
        for key in keys
        if not (key in charts.abilities and charts.abilities[key].skill)
    )


def skills(charts: Charts) -> Paragraphs:
    yield from (_paragraph(charts, key, CONFIRMED) for key, each in charts.abilities.items() if each.skill)


def _paragraph(charts: Charts, key: str, usual: Rule) -> Paragraph:
    return Paragraph(
        ability_name(charts, key), ability_text(charts, key), (charts.abilities.get(key) or usual).mark
    )
