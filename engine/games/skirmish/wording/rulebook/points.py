"""The chapters on what a battle earns: scoring and task cards."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, ruling, stated
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.scenario.parts import Tasks
from engine.games.skirmish.wording.cards import card_text
from engine.text.language import later, tr, trn
from engine.text.words import listed


def scoring(scenario: Scenario) -> Paragraphs:
    score = scenario.score
    lines = (
        (later("{each} for winning"), score.objective),
        (later("{each} a token at the end (up to {most})"), score.tokens),
        (later("{each} a completed task (up to {most})"), score.tasks),
        (
            later("{each} for each whole {share:.0%} of the enemy warband that you put out (up to {most})"),
            score.casualties,
        ),
        (
            later("{each} for each enemy hero, standard bearer or musician that you put out (up to {most})"),
            score.heroes,
        ),
    )
    earned = [
        tr(text, each=min(line.each, line.most), most=line.most, share=score.casualty_share)
        for text, line in lines
        if line.each and line.most
    ]
    yield stated(
        tr("Small points (MP)"),
        score,
        "; ".join(earned) + "." if earned else tr("None are scored."),
        tr(
            "Only your own models' blows, shots and spells count as putting out. Other losses bring a rout "
            "test nearer, and earn nothing. When both lose, neither scores for winning."
        ),
    )
    yield from _experience(scenario)
    yield from _tokens(scenario)


def _experience(scenario: Scenario) -> Paragraphs:
    chart = scenario.experience
    awards = {
        later("{points} for surviving"): chart.survived,
        later("{points} for leading the winners"): chart.winning_leader,
        later("{points} to a hero for every enemy that it puts out"): chart.enemy_out,
    }
    if given := [tr(text, points=points) for text, points in awards.items() if points]:
        yield stated(
            tr("Experience"),
            chart,
            "; ".join(given) + ".",
            tr("Henchmen earn as a group, once however many of them qualify."),
        )


def _tokens(scenario: Scenario) -> Paragraphs:
    if "deposits" in scenario.book.given:
        which = {
            "both": tr("Those that are deposited or still carried when the game ends."),
            "deposited": tr("Those that are deposited when the game ends."),
            "carried": tr("Those that are still carried when the game ends."),
        }
        yield ruling(tr("Which tokens count"), which[scenario.tokens.counted])


def task_cards(scenario: Scenario, charts: Charts) -> Paragraphs:
    if (rule := scenario.tasks) is None:
        return
    yield stated(tr("Dealing"), rule, *_dealing(rule, charts))
    yield ruling(
        tr("Completing"),
        rule.pool and tr("Sides that complete a card together both score it."),
        rule.pass_
        and tr("Neither side sees what it is passed before it has chosen. Two copies of a card both count."),
        rule.discard and not rule.secret and tr("Drawing and discarding are done in the open."),
        tr("A card that the side could never complete is drawn again.")
        if rule.redraw_impossible
        else tr("A card that the side can never complete is kept, and marked so."),
        tr(
            "A card's experience is dealt a point at a time round the surviving heroes, from the top of "
            "the list. Charging and fleeing are not running, and a spell is not a shot."
        ),
    )
    for key in rule.deck or charts.tasks:
        card = charts.tasks[key]
        yield stated(
            card.spoken(),
            card,
            card_text(card),
            card.experience and tr("{experience} experience.", experience=card.experience),
        )


def _dealing(rule: Tasks, charts: Charts) -> list[str]:
    steps = [
        trn("draws {n} card from a shared deck", "draws {n} cards from a shared deck", rule.draw)
        if rule.pool
        else trn("draws {n} card from its own deck", "draws {n} cards from its own deck", rule.draw)
    ]
    steps += [tr("discards {discard}", discard=rule.discard)] * bool(rule.discard)
    steps += [tr("gives {passed} to the opponent", passed=rule.pass_)] * bool(rule.pass_)
    lie = (
        tr("A card is shown only when it is completed.") if rule.secret else tr("The cards are open to view.")
    )
    barred = [charts.tasks[key] for key in rule.pass_only_with] if rule.pass_ else []
    return [
        tr("After deployment each side {steps}.", steps=listed(steps)),
        tr("Either side may complete any of them, and each goes to whoever is first.") if rule.pool else lie,
        *(
            tr("{card} may be given only by a side that has such a model itself.", card=name)
            for name in barred
        ),
    ]
