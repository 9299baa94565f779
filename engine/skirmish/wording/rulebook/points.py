"""The chapters on what a battle earns: scoring and task cards."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, ruling, stated
from engine.core.words import counted, listed
from engine.skirmish.charts import Charts
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.scenario.parts import Tasks
from engine.skirmish.wording.cards import card_text


def scoring(scenario: Scenario) -> Paragraphs:
    score = scenario.score
    lines = {
        "for winning": score.objective,
        "a token at the end": score.tokens,
        "a completed task": score.tasks,
        f"for each whole {score.casualty_share:.0%} of the enemy warband that you put out": score.casualties,
        "for each enemy hero, standard bearer or musician that you put out": score.heroes,
    }
    earned = [
        f"{min(line.each, line.most)} {what}" + f" (up to {line.most})" * (line is not score.objective)
        for what, line in lines.items()
        if line.each and line.most
    ]
    yield stated(
        "Small points (MP)",
        score,
        f"{'; '.join(earned)}." if earned else "None are scored.",
        "Only your own models' blows, shots and spells count as putting out. Other losses bring a rout test",
        "nearer, and earn nothing. When both lose, neither scores for winning.",
    )
    yield from _experience(scenario)
    yield from _tokens(scenario)


def _experience(scenario: Scenario) -> Paragraphs:
    chart, through, home = scenario.experience, scenario.breakthrough, scenario.carrying_home
    awards = {
        "for surviving": chart.survived,
        "for leading the winners": chart.winning_leader,
        "to a hero for every enemy that it puts out": chart.enemy_out,
        "for having stood in the enemy's zone": through.experience if through else 0,
        "for bringing the treasure home": home.experience if home else 0,
    }
    if given := [f"{points} {what}" for what, points in awards.items() if points]:
        yield stated(
            "Experience",
            chart,
            f"{'; '.join(given)}.",
            "Henchmen earn as a group, once however many of them qualify.",
        )


def _tokens(scenario: Scenario) -> Paragraphs:
    if not scenario.has_tokens:
        return
    tokens, search = scenario.tokens, scenario.searching
    gains = [f"{tokens.experience} experience to its bearer"] * bool(tokens.experience)
    gains += [f"{tokens.loot} more loot"] * bool(tokens.loot)
    gains += [f"{tokens.exploration} on the exploration roll"] * bool(tokens.exploration)
    if gains:
        yield stated("Tokens afterwards", tokens, f"Each token brings {listed(gains)}.")
    if scenario.depositing:
        which = {"both": "deposited or still carried", "deposited": "deposited", "carried": "still carried"}
        yield ruling("Which tokens count", f"Those that are {which[tokens.counted]} when the game ends.")
    if search and search.loot:
        yield stated(
            "The finder's loot",
            search,
            f"A side that finds the treasure and wins gets {search.loot} more loot.",
        )


def task_cards(scenario: Scenario, charts: Charts) -> Paragraphs:
    if (rule := scenario.tasks) is None:
        return
    yield stated("Dealing", rule, *_dealing(rule, charts))
    yield ruling(
        "Completing",
        rule.pool and "Sides that complete a card together both score it.",
        rule.pass_
        and "Neither side sees what it is passed before it has chosen. Two copies of a card both count.",
        rule.discard and not rule.secret and "Drawing and discarding are done in the open.",
        "A card that the side could never complete is drawn again."
        if rule.redraw_impossible
        else "A card that the side can never complete is kept, and marked so.",
        "A card's experience is dealt a point at a time round the surviving heroes, from the "
        "top of the list.",
        "Charging and fleeing are not running, and a spell is not a shot.",
    )
    for key in rule.deck or charts.tasks:
        card = charts.tasks[key]
        yield stated(card.name, card, card_text(card), card.experience and f"{card.experience} experience.")


def _dealing(rule: Tasks, charts: Charts) -> list[str]:
    steps = [f"draws {counted(rule.draw, 'card')} from {'a shared' if rule.pool else 'its own'} deck"]
    steps += [f"discards {rule.discard}"] * bool(rule.discard)
    steps += [f"gives {rule.pass_} to the opponent"] * bool(rule.pass_)
    lie = "A card is shown only when it is completed." if rule.secret else "The cards are open to view."
    barred = [charts.tasks[key].name for key in rule.pass_only_with] if rule.pass_ else []
    return [
        f"After deployment each side {listed(steps)}.",
        "Either side may complete any of them, and each goes to whoever is first." if rule.pool else lie,
        *(f"{name} may be given only by a side that has such a model itself." for name in barred),
    ]
