"""From a form to a result: the table is put back together, and the engine scores it as it does any battle."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.errors import BadInput, folded, pick, unknown
from engine.core.game import Game
from engine.core.state import SIDES, Outcome, Side, opponent
from engine.core.terms import side_name
from engine.games.skirmish import conditions
from engine.games.skirmish.campaign.result_form import Account, Fate, Report
from engine.games.skirmish.campaign.results import Result, result_of
from engine.games.skirmish.cards import Task
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.endings import after_a_rout
from engine.games.skirmish.events import ModelRemoved
from engine.games.skirmish.eyes import EYES, battle, seen
from engine.games.skirmish.forces import Fighter
from engine.games.skirmish.game import SkirmishRules
from engine.games.skirmish.moments import now_in
from engine.games.skirmish.preview import preview
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.scenario.parts import Award, Spoils
from engine.games.skirmish.scenario.treasure import Token
from engine.games.skirmish.scoring import experience, score
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.spells import Working
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.treasure import next_token
from engine.games.skirmish.words.deeds import Found
from engine.games.skirmish.words.errands import BEARER, PickUp, Search
from engine.games.skirmish.words.tokens import MOST_TOKENS, GiveToken, Lead, NewTokens, ShareTokens
from engine.rules.forms import Question, questions, work_out
from engine.rules.now import Now
from engine.rules.rule import Rule, title_of
from engine.rules.when import SET_UP, When
from engine.rules.who import Who
from engine.rules.word import Condition, said_together
from engine.rules.words.conditions import Won
from engine.rules.words.steps import Reward
from engine.text.language import later, tr, trn

ENTERED = "entered"
"""The reason of a result that was typed in."""
_MOST_REWARDS = 3
_TOO_MANY_DOWN = {
    "heroes": later("{force} had {count} heroes, and the form has {down} down"),
    "henchmen": later("{force} had {count} henchmen, and the form has {down} down"),
}


class _Paper(Game[Battle]):
    """A battle that is put together from a form. It has no steps, and rolls no die."""

    def __init__(self, setup: Setup) -> None:
        self.rules, self.events, self.state = SkirmishRules(setup), [], preview(setup)


def score_form(setup: Setup, report: Report) -> Result:
    """The result that a form comes to. Raises `BadInput`, with the cause, for what cannot have happened."""
    paper, winner = _Paper(setup), report.winning_side
    state, now = paper.state, replace(now_in(paper), ended=(winner, ENTERED))
    for model in state.models:
        state.change(model, on_table=True)
    nameless = {model for side in SIDES for model in _lay_out(state, side, report.of(side))}
    for side in SIDES:
        _take_tasks(now.for_side(side), report.of(side))
    for cause in _contradictions(now, report):
        raise BadInput(cause)
    awards = experience(state, winner)
    state.awards = tuple(a for a in awards if not (a.cause == "enemy_out" and a.subject in nameless))
    for side in SIDES:
        _take_answers(now.for_side(side), report.of(side))
    work_out(state.scenario.book, now)
    for side in SIDES:
        _take_windfalls(state, side, report.of(side))
    state.outcome = Outcome(winner, ENTERED, {side: score(state, side, winner) for side in SIDES})
    return result_of(state, report)


def questions_of(setup: Setup | Battle) -> dict[str, Question]:
    asked = *questions(setup.scenario.book), *rewards_of(setup.charts)
    return {question.key: question for question in asked}


def rewards_of(charts: Charts) -> list[Question]:
    """What events and spells give in the author's own words. Those that are worded alike are one question."""
    workings: list[Working] = [*charts.events.values(), *charts.spells.values()]
    words = (w for each in workings for e in (*each.do, *each.upkeep, *each.moved) for w in e.walk())
    rewards = {word.text: word for word in words if isinstance(word, Reward)}
    return [
        Question(folded(text).removesuffix("."), text, False, (word,), most=_MOST_REWARDS)
        for text, word in rewards.items()
    ]


def _take_answers(now: Now, account: Account) -> None:
    state, side, asked = battle(now), now.side or "neutral", questions_of(battle(now))
    for fate in account.models:
        for key, times in fate.answers.items():
            asked[key].answer(now.about(_model(state, side, fate.name, "")), times)
    for key, times in account.did.items():
        if cause := _unasked(asked, key, times, of_a_model=False):
            raise BadInput(cause, place=f"{side}.did")
        asked[key].answer(now, times)


def _take_windfalls(state: Battle, side: Side, account: Account) -> None:
    """What random events brought."""
    spoils = Spoils(side, "loot", account.loot), Spoils(side, "crowns", account.crowns)
    state.spoils += tuple(found for found in spoils if found.amount)
    for fate in (fate for fate in account.models if fate.experience):
        state.awards += (Award(_model(state, side, fate.name, "").id, fate.experience, "event"),)


def _unasked(asked: dict[str, Question], key: str, times: int, of_a_model: bool) -> str | None:
    known = [question.key for question in asked.values() if question.of_a_model == of_a_model]
    if key not in known:
        return unknown(later("question of this scenario's form", "unknown"), key, known).cause
    most = asked[key].most
    return (
        tr("“{what}” counts {most} times at most", what=asked[key].label, most=most) if times > most else None
    )


def most_tokens(scenario: Scenario) -> int:
    """Where a rule can bring them again and again, it is the most that a form takes."""
    book, most = scenario.book, 0
    for rule in (*book.rules, *book.errands):
        is_once = isinstance(rule, Rule) and (rule.when.at in SET_UP or rule.when.once == "game")
        for word in rule.walk():
            if isinstance(word, NewTokens | Lead):
                most += word.most() if is_once and isinstance(word, NewTokens) else MOST_TOKENS
            most += isinstance(word, Search)
    return min(most, 2 * MOST_TOKENS)


def may_carry(setup: Setup | Battle, fighter: Fighter) -> bool:
    """Only bearers do, unless an errand or a rule lets others."""
    book = setup.scenario.book
    whos = [each.who for each in book.errands if isinstance(each, PickUp | Search)]
    is_open = any(book.words(GiveToken)) or any(book.words(Lead)) or any(who != BEARER for who in whos)
    return (
        fighter.is_bearer or is_open or any(each.among.is_ != ("hero",) for each in book.words(ShareTokens))
    )


def is_searched_for(scenario: Scenario) -> bool:
    return any(scenario.book.words(Search)) or any(scenario.book.words(Found))


def deck_of(setup: Setup | Battle) -> list[str]:
    tasks = setup.scenario.tasks
    return list(tasks.deck or setup.charts.tasks) if tasks else []


def _model(state: Battle, side: Side, name: str, place: str) -> Model:
    models = {model.name: model for model in state.warband(side)}
    return models[name if name in models else pick(later("model", "unknown"), name, models, place)]


def _lay_out(state: Battle, side: Side, account: Account) -> Iterator[str]:
    """Apply one side's part of the form. Yields the models that fell to an enemy whom it does not name."""
    told, somebody = set[str](), state.leader(opponent(side)).id
    for number, fate in enumerate(account.models, 1):
        place = f"{side}.models[{number}]"
        model = _model(state, side, fate.name, place)
        if model.id in told:
            raise BadInput(tr("{model} is on the form twice", model=model), place=place)
        told.add(model.id)
        if cause := _impossible(state, model, fate):
            raise BadInput(cause, place=place)
        _give(state, model, fate)
        _mark(state, model, fate)
        if fate.by or fate.out == "enemy":
            by = _model(state, opponent(side), fate.by, place).id if fate.by else somebody
            ModelRemoved(model.id, "melee", by).apply(state)
            yield from [model.id] * (not fate.by)
        elif fate.out != "no":
            ModelRemoved(model.id, state.scenario.closing_rule if fate.is_spared else "event").apply(state)
    for hero, count in ((True, account.heroes_down), (False, account.henchmen_down)):
        models = [model for model in state.warband(side) if model.fighter.is_hero == hero]
        left = [m for m in models if m.on_table and not (m.tokens or "deserted" in m.conditions)]
        if count > len(left):
            kind, down = "heroes" if hero else "henchmen", count + sum(not m.on_table for m in models)
            cause = tr(_TOO_MANY_DOWN[kind], force=state.forces[side], count=len(models), down=down)
            if down <= len(models):
                cause = tr("{cause}; those that end with a token were not", cause=cause)
            raise BadInput(cause, place=f"{side}.{kind}_down")
        # The last on the list, and a standard bearer or musician only when nobody else is left.
        for model in sorted(left, key=lambda model: (bool(model.fighter.role), -left.index(model)))[:count]:
            ModelRemoved(model.id, "melee", somebody).apply(state)
            yield model.id
    if account.found_treasure:
        state.record(finder=side)


def _held(state: Battle, fate: Fate) -> int:
    """One that is said to have done what only a carrier can has a token."""
    asked = questions_of(state)
    whos = (asked[key].who for key in fate.answers if key in asked)
    return max(fate.carried, any(who and who.carrying for who in whos))


def _impossible(state: Battle, model: Model, fate: Fate) -> str | None:
    scenario, asked, now = state.scenario, questions_of(state), seen(state, model.side)
    for key, times in fate.answers.items():
        if cause := _unasked(asked, key, times, of_a_model=True):
            return cause
        who = asked[key].who
        spots = now.spots(who.in_) if who and who.in_ else ()
        if spots and not any(EYES.can_reach(state, model, spot) for spot in spots):
            return tr("{name} is too wide for the gate", name=model)
        if who and not who.pointed and not replace(who.ever, side="any", not_=()).names(now, model):
            return tr("“{what}” is not for a model like {name}", what=asked[key].label, name=model)
    held, most = _held(state, fate), scenario.tokens.most_carried
    guns = Counter(item for item in model.fighter.equipment if "misfire" in state.charts.arm(item).keys)
    faults = {
        tr("{name} has no such gun that could burst", name=model): Counter(fate.burst) - guns,
        tr("{name} is a hero, and only henchmen desert", name=model): fate.deserted and model.fighter.is_hero,
        tr("this scenario has no boundary that closes in"): fate.is_spared and not scenario.closing_rule,
        tr("this scenario has no tokens"): held and not scenario.has_tokens,
        tr("nothing is deposited in this scenario"): fate.deposited and "deposits" not in scenario.book.given,
        tr("{name} cannot have fallen both to an enemy and to something else", name=model): fate.by
        and fate.out not in ("no", "enemy"),
        tr("{name} is no hero, standard bearer or musician, and only those handle tokens", name=model): (
            held or fate.deposited
        )
        and not may_carry(state, model.fighter),
        tr("{name} was out of action, and would have dropped its tokens", name=model): held
        and (fate.by or fate.out != "no"),
        trn(
            "{name} may carry {n} token at most", "{name} may carry {n} tokens at most", most, name=model
        ): most and held > most,
    }
    return next((cause for cause, holds in faults.items() if holds), None)


def _mark(state: Battle, model: Model, fate: Fate) -> None:
    """What only the steps after the battle ask about."""
    marks: dict[conditions.Condition, bool] = {"unhurt": fate.unhurt, "deserted": fate.deserted}
    state.change(
        model.id,
        conditions=model.conditions | {mark for mark, holds in marks.items() if holds},
        flags=model.flags | {"scorched"} if fate.burnt else model.flags,
        burst=fate.burst,
    )


def _give(state: Battle, model: Model, fate: Fate) -> None:
    for deposited in [False] * _held(state, fate) + [True] * fate.deposited:
        state.move_token(Token(next_token(state), bearer=model.id, deposited=deposited))


def _take_tasks(now: Now, account: Account) -> None:
    state, side = battle(now), now.side or "neutral"
    rule, place = state.scenario.tasks, f"{side}.tasks"
    most = 0 if not rule else rule.draw * len(SIDES) if rule.pool else rule.draw - rule.discard
    if len(account.tasks) > most:
        raise BadInput(
            trn(
                "a side has {n} task here, and the form has {count}",
                "a side has {n} tasks here, and the form has {count}",
                most,
                count=len(account.tasks),
            ),
            place=place,
        )
    names = {state.charts.tasks[key].name: key for key in deck_of(state)}
    keys = {folded(key): key for key in names.values()}
    done = [
        keys.get(folded(name)) or names[pick(later("task", "unknown"), name, names, place)]
        for name in account.tasks
    ]
    for key in done:
        card = state.charts.tasks[key]
        if rule and done.count(key) > rule.most_copies:
            raise BadInput(tr("{card} is on the form too often", card=card), place=place)
        if any(isinstance(each, Won) and not each.fits_a_form(now) for each in card.if_):
            raise BadInput(
                tr("{card} takes a win, and {side} did not win", card=card, side=side_name(side)), place=place
            )
        if not all(each.fits_a_form(now) for each in card.if_):
            raise BadInput(
                tr(
                    "{card} does not fit the models and losses on the form; it asks that {conditions}",
                    card=card,
                    conditions=said_together(card.if_),
                ),
                place=place,
            )
        state.tasks += (Task(key, side, done_by=(side,)),)


def _contradictions(now: Now, report: Report) -> Iterator[str]:
    state, winner = battle(now), report.winning_side
    scenario = state.scenario
    if len(state.tokens) > (most := most_tokens(scenario)):
        yield trn(
            "this scenario has {n} token at most, and the form has {count}",
            "this scenario has {n} tokens at most, and the form has {count}",
            most,
            count=len(state.tokens),
        )
    if winner and not state.on_table(winner):
        yield tr("{winner} has no model left, so it cannot have won", winner=side_name(winner))
    # The form does not say where anybody stood, so a win that depends on that is not known.
    is_known = all(
        each.on_paper for ending in scenario.book.endings_at.get("rout", ()) for each in ending.if_
    )
    for side in SIDES if not winner and is_known and state.wiped_out() else ():
        if state.on_table(side) and after_a_rout(state, side):
            yield tr(
                "{loser} has no model left, and so {winner} won",
                loser=side_name(opponent(side)),
                winner=side_name(side),
            )
    yield from _task_contradictions(state)
    finders = [side for side in SIDES if report.of(side).found_treasure]
    if len(finders) > (is_searched := is_searched_for(scenario)):
        yield (
            tr("only one side can have found the treasure")
            if is_searched
            else tr("nothing is searched for here")
        )
    if is_searched and state.tokens and most == 1 and not finders:
        yield tr("somebody has the treasure, so say which side found it")
    yield from _ending_contradictions(now, report, most)


def _ending_contradictions(now: Now, report: Report, most: int) -> Iterator[str]:
    """An ending that must have come, or a win that none can have brought. Tokens that the form does not
    account for may have been there or not."""
    state, winner, book = battle(now), report.winning_side, battle(now).scenario.book
    full, asked = state.view(None), questions_of(state)
    full.tokens = state.tokens | {
        f"lying-{n}": Token(f"lying-{n}", (0.0, 0.0)) for n in range(most - len(state.tokens))
    }
    endings = [ending for ending in book.endings if ending.has_a_winner]

    def is_known(condition: Condition) -> bool:
        whos = (word for word in condition.walk() if isinstance(word, Who))
        return condition.on_paper and not any(
            who.side not in ("own", "enemy", "any") or who.is_ for who in whos
        )

    for side in (side for side in SIDES if side != winner):
        said = [asked[key].who for fate in report.of(side).models for key in fate.answers]
        for ending in (each for each in endings if each.when == When() and each.winner == "own"):
            sure = (
                getattr(c, "who", ...) in said or (is_known(c) and c.holds(seen(full, side)))
                for c in ending.if_
            )
            if all(sure):
                yield tr(
                    "{side} met the ending “{ending}”, and so it won",
                    side=side_name(side),
                    ending=title_of(ending),
                )
    if winner and "rout" in book.endings_at and "win" not in book.given:
        at = now.for_side(winner)
        if not any(all(not is_known(c) or c.holds(at) for c in ending.if_) for ending in endings):
            yield tr("by this form, no ending can have made {winner} the winner", winner=side_name(winner))


def _task_contradictions(state: Battle) -> Iterator[str]:
    rule = state.scenario.tasks
    red, blue = ([task.card for task in state.tasks if side in task.done_by] for side in SIDES)
    for card in (state.charts.tasks[key] for key in red if key in blue):
        if any(condition.ONE_SIDE for condition in card.if_):
            yield tr("{card} cannot have been completed by both sides", card=card)
    if rule and rule.pool and (count := len({*red, *blue})) > (most := rule.draw * len(SIDES)):
        yield trn(
            "the pool has {n} task, and the form has {count}",
            "the pool has {n} tasks, and the form has {count}",
            most,
            count=count,
        )
