"""Whether a campaign's tables fit the charts that they are played with."""

from __future__ import annotations

from collections.abc import Iterable
from typing import get_args

from engine.core.errors import pick
from engine.games.skirmish.campaign.effects import Effect, every
from engine.games.skirmish.campaign.rules import CampaignRules
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.recruiting import Alignment, known_items
from engine.text.language import later


def check_campaign(rules: CampaignRules, charts: Charts) -> None:
    """Raise `BadInput` for a rule, a list of skills or a piece of equipment that the charts lack."""
    relapse = rules.injuries.relapse
    for place, keys in {
        "henchmen": [*rules.henchmen.replaced, *(kind.rule for kind in rules.henchmen.kinds)],
        "injuries.relapse": [relapse.rule] if relapse else [],
        "experience": [*rules.experience.halved, *rules.experience.none],
        "advances": [*rules.advances.skills, *rules.advances.never_heroes],
    }.items():
        charts.check_rules(keys, place)
    lists = dict.fromkeys(ability.skill for ability in charts.abilities.values() if ability.skill)
    for name in rules.advances.skill_lists:
        pick(later("list", "unknown"), name, lists, "advances.skill_lists")
    for number, line in enumerate(rules.injuries.lines, 1):
        charts.check_rules(filter(None, [line.rule]), f"injuries.lines[{number}].rule")
        check_effects(line.do, charts, f"injuries.lines[{number}].do")
    for roll, effects in rules.finds.rolls.items():
        check_effects(effects, charts, f"finds.rolls.{roll}")


def check_effects(effects: Iterable[Effect], charts: Charts, place: str) -> None:
    for effect in every(effects):
        charts.check_rules((w for w in (*effect.only, *effect.unless) if w not in get_args(Alignment)), place)
        if effect.kind == "item":
            known_items((effect.what,), charts, place)
        elif effect.kind in ("rule", "lent_rule"):
            charts.check_rules([effect.what], place)
