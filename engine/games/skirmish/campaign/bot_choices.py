"""How a bot chooses in the steps after a battle."""

from __future__ import annotations

from collections import Counter

from engine.core.dice import mean
from engine.games.skirmish.campaign import injuries
from engine.games.skirmish.campaign.aftermath import Sequence
from engine.games.skirmish.campaign.chores import Choice, Chore
from engine.games.skirmish.campaign.effects import Effect
from engine.games.skirmish.campaign.sale import price
from engine.games.skirmish.kit import kit_of

_FIGHTER = (
    "W", "A", "T", "true_blow", "mighty_blow", "S", "nimble", "dodge", "sure_blow", "tough", "deadly_blow",
    "WS", "hop", "sprint", "I", "Ld",
)  # fmt: skip
_SHOOTER = ("W", "BS", "quick_reload", "sure_shot", "true_shot", "piercing_shot", "keen_eye", *_FIGHTER[1:])
"""Best first."""
_WORTH = {"crowns": 1, "loot": 15, "leader_experience": 8, "shared_experience": 8, "henchman": 30}
_WELCOME = ("recovers", "experience", "recovered", "replaced")


def best(sequence: Sequence, *, trading: bool = True, others: int | None = None) -> Choice:
    """Without `trading` it sells as little as it may. Unless it is told how much the `others` sell, it takes
    them to have as much loot as it has."""
    chore, choices = sequence.now.chores[0], sequence.choices()
    if chore.kind == "offer":
        # Of two offers that bring the same, the first keeps more loot.
        sold = sequence.warband.loot if others is None else others
        return max(choices, key=lambda offer: price(sequence, offer.number, sold)) if trading else choices[0]
    if chore.kind in ("pick", "skill"):
        return _advance(sequence, chore, choices)
    if chore.kind == "explore":
        lone = [c for c in choices if c.kind == "die" and Counter(chore.dice)[int(c.key)] == 1]
        return next((c for c in lone if int(c.key) < mean(sequence.rules.exploration.dice)), choices[0])
    if chore.dice:
        return Choice("keep" if _is_welcome(sequence, chore) else "again")
    assert chore.effect
    if choices[0].kind == "hero":
        return min(choices, key=lambda choice: _short_of_an_advance(sequence, choice.number))
    if choices[0].kind == "recruit":
        costs = {recruit.type: recruit.cost for recruit in sequence.band.recruits}
        return max(choices, key=lambda choice: costs[choice.key])
    ways = chore.effect.ways
    if any(way.name for way in ways):  # they say what happened, which a bot does not make up
        return choices[0]
    return max(choices, key=lambda choice: sum(map(_worth, ways[choice.number].do), 0.0))


def _advance(sequence: Sequence, chore: Chore, choices: list[Choice]) -> Choice:
    charts = sequence.charts
    if not sequence.rules.advances.skill_lists:
        return choices[0]
    missiles = kit_of(sequence.fighter(chore.entry), charts).missiles
    order = _SHOOTER if any("thrown" not in charts.arm(item).keys for item in missiles) else _FIGHTER

    def rank(choice: Choice) -> tuple[float, int]:
        if choice.kind == "spell":
            spell = charts.spells[choice.key]
            return 0.5, spell.difficulty - 3 * spell.missile
        return order.index(choice.key) if choice.key in order else len(order), 0

    return min(choices, key=rank)


def _is_welcome(sequence: Sequence, chore: Chore) -> bool:
    if chore.kind == "henchman":
        return injuries.fate_of(sequence, chore, chore.dice) in _WELCOME
    line, relapse = injuries.line_of(sequence, chore, chore.dice), sequence.rules.injuries.relapse
    return line.effect in _WELCOME or (line.effect == "gains" and not (relapse and line.rule == relapse.rule))


def _short_of_an_advance(sequence: Sequence, entry: int) -> int:
    chart, has = sequence.rules.experience, sequence.recruit(entry).experience
    short = min((mark - has for mark in chart.heroes if mark > has), default=1000)
    return short * (1 if sequence.traits(entry).isdisjoint(chart.halved) else 2)


def _worth(effect: Effect) -> float:
    return _WORTH.get(effect.kind, 0) * mean(effect.amount) * effect.times
