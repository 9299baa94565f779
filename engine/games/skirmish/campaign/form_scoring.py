"""From a form to a result: the table is put back together, and the engine scores it as it does any battle."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.dice import parse_dice
from engine.core.errors import BadInput, folded, pick
from engine.core.state import SIDES, Outcome, Side, opponent
from engine.core.terms import side_name
from engine.games.skirmish.campaign.result_form import Account, Fate, Report
from engine.games.skirmish.campaign.results import Result, result_of
from engine.games.skirmish.cards import Task
from engine.games.skirmish.events import ModelRemoved
from engine.games.skirmish.phases.markers import next_token
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.scenario.treasure import Token
from engine.games.skirmish.scoring import experience, score, spoils, victims
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.special_rules.treasure import tokens_of, won_by_carrying_home
from engine.games.skirmish.special_rules.victory import tally, wins_by_rout
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.tasks import NEEDS_A_WIN, named, progress
from engine.geometry.packing import pack
from engine.text.language import later, tr, trn

ENTERED = "entered"
"""The reason of a result that was typed in."""
_TOO_MANY_DOWN = {
    "heroes": later("{force} had {count} heroes, and the form has {down} down"),
    "henchmen": later("{force} had {count} henchmen, and the form has {down} down"),
}
_ONE_SIDE_ONLY = ("first_blood", "control")


def score_form(setup: Setup, report: Report) -> Result:
    """The result that a form comes to. Raises `BadInput`, with the cause, for what cannot have happened."""
    state, winner = Battle.before_play(setup), report.winning_side
    state.zones = dict(zip(SIDES, state.scenario.zones_by_name, strict=False))
    for model in state.models:
        state.change(model, on_table=True)
    nameless = {model for side in SIDES for model in _lay_out(state, side, report.of(side))}
    for side in SIDES:
        _take_tasks(state, side, report.of(side), winner)
    for cause in _contradictions(state, report):
        raise BadInput(cause)
    awards = experience(state, winner)
    state.awards = tuple(a for a in awards if not (a.cause == "enemy_out" and a.subject in nameless))
    state.spoils = tuple(spoils(state, winner))
    state.outcome = Outcome(winner, ENTERED, {side: score(state, side, winner) for side in SIDES})
    return result_of(state, report)


def most_tokens(scenario: Scenario) -> int:
    dealt, placed = scenario.dealt_tokens, scenario.placed_tokens
    shared = len(SIDES) * parse_dice(dealt.dice).highest if dealt else 0
    return shared + (placed.count if placed else 0) + bool(scenario.searching)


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
        if cause := _impossible(state.scenario, model, fate):
            raise BadInput(cause, place=place)
        _give(state, model, fate)
        if fate.by or fate.out == "enemy":
            by = _model(state, opponent(side), fate.by, place).id if fate.by else somebody
            ModelRemoved(model.id, "melee", by).apply(state)
            yield from [model.id] * (not fate.by)
        elif fate.out != "no":
            ModelRemoved(model.id, "darkness" if fate.out == "darkness" else "event").apply(state)
    for hero, count in ((True, account.heroes_down), (False, account.henchmen_down)):
        models = [model for model in state.warband(side) if model.fighter.is_hero == hero]
        left = [model for model in models if model.on_table and not model.tokens]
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


def _impossible(scenario: Scenario, model: Model, fate: Fate) -> str | None:
    held, most = max(fate.carried, fate.brought_home), scenario.tokens.most_carried
    wall = scenario.wall if scenario.zones.kind == "wall" else None
    faults = {
        tr("this scenario has no darkness"): fate.out == "darkness" and not scenario.darkness,
        tr("this scenario has no tokens"): held and not scenario.has_tokens,
        tr("nothing is deposited in this scenario"): fate.deposited and not scenario.depositing,
        tr("nothing is carried home in this scenario"): fate.brought_home and not scenario.carrying_home,
        tr("nobody breaks through in this scenario"): fate.broke_through and not scenario.breakthrough,
        tr("{name} cannot have fallen both to an enemy and to something else", name=model): fate.by
        and fate.out in ("darkness", "other"),
        tr("{name} is no hero, standard bearer or musician, and only those handle tokens", name=model): (
            held or fate.deposited
        )
        and not model.fighter.is_bearer,
        tr("{name} was out of action, and would have dropped its tokens", name=model): held
        and (fate.by or fate.out != "no"),
        trn(
            "{name} may carry {n} token at most", "{name} may carry {n} tokens at most", most, name=model
        ): most and held > most,
        tr("{name} is too wide for the gate", name=model): fate.broke_through
        and wall
        and wall.too_wide(model.fighter.base),
    }
    return next((cause for cause, holds in faults.items() if holds), None)


def _give(state: Battle, model: Model, fate: Fate) -> None:
    for deposited in [False] * max(fate.carried, fate.brought_home) + [True] * fate.deposited:
        state.move_token(Token(next_token(state), bearer=model.id, deposited=deposited))
    home = pack([model.shape], [state.zone(model.side).area], [])[0] if fate.brought_home else model.shape
    state.change(model.id, shape=home, broke_through=fate.broke_through)


def _take_tasks(state: Battle, side: Side, account: Account, winner: Side | None) -> None:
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
        if card.deed in NEEDS_A_WIN and winner != side:
            raise BadInput(
                tr("{card} takes a win, and {side} did not win", card=card, side=side_name(side)), place=place
            )
        fallen = victims(state, side)
        fits = {
            "put_out": progress(state, card, side).standing == "done" if card.deed == "put_out" else False,
            "unbroken": all(model.on_table for model in named(state, card, side)),
            "reach": bool(named(state, card, side)),
            "duel": any(model.fighter.is_hero for model in fallen),
            "first_blood": bool(fallen),
            "win_unshot": any(model.kit.missiles for model in state.warband(side)),
        }
        if not fits.get(card.deed, True):
            raise BadInput(
                tr("{card} does not fit the models and losses on the form", card=card), place=place
            )
        state.tasks += (Task(key, side, done_by=(side,)),)


def _contradictions(state: Battle, report: Report) -> Iterator[str]:
    scenario, winner = state.scenario, report.winning_side
    if len(state.tokens) > (most := most_tokens(scenario)):
        yield trn(
            "this scenario has {n} token at most, and the form has {count}",
            "this scenario has {n} tokens at most, and the form has {count}",
            most,
            count=len(state.tokens),
        )
    if winner and not state.on_table(winner):
        yield tr("{winner} has no model left, so it cannot have won", winner=side_name(winner))
    victory = scenario.victory
    for side in SIDES if not winner and state.wiped_out() else ():
        # The form does not say where anybody stood, so a win that takes a bearer near a tower is not known.
        is_known = not (victory and victory.on_rout == "near_tower") and wins_by_rout(state, side)
        if is_known and state.on_table(side):
            yield tr(
                "{loser} has no model left, and so {winner} won",
                loser=side_name(opponent(side)),
                winner=side_name(side),
            )
    yield from _task_contradictions(state)
    finders = [side for side in SIDES if report.of(side).found_treasure]
    if len(finders) > bool(scenario.searching):
        yield (
            tr("only one side can have found the treasure")
            if scenario.searching
            else tr("nothing is searched for here")
        )
    if scenario.searching and state.tokens and most == 1 and not finders:
        yield tr("somebody has the treasure, so say which side found it")
    home = won_by_carrying_home(state)
    if home and home.winner and home.winner != winner:
        yield tr("{winner} brought the treasure home, and so it won", winner=side_name(home.winner))
    for side in SIDES if scenario.depositing else ():
        if side != winner and len(tokens_of(state, side, deposited=True)) > most // 2:
            yield tr("{side} deposited more than half of the tokens, and so it won", side=side_name(side))
    by_deposits = victory and victory.on_rout == "more_deposits" and victory.last_round == ("deposits",)
    only_so = by_deposits and not (scenario.carrying_home or scenario.breakthrough)
    if only_so and winner and tally(state, "deposits", winner) <= tally(state, "deposits", opponent(winner)):
        yield tr(
            "{winner} cannot have won without depositing more than the other side", winner=side_name(winner)
        )


def _task_contradictions(state: Battle) -> Iterator[str]:
    rule = state.scenario.tasks
    red, blue = ([task.card for task in state.tasks if side in task.done_by] for side in SIDES)
    for card in (state.charts.tasks[key] for key in red if key in blue):
        if card.deed in _ONE_SIDE_ONLY:
            yield tr("{card} cannot have been completed by both sides", card=card)
    if rule and rule.pool and (count := len({*red, *blue})) > (most := rule.draw * len(SIDES)):
        yield trn(
            "the pool has {n} task, and the form has {count}",
            "the pool has {n} tasks, and the form has {count}",
            most,
            count=count,
        )


def report_of(state: Battle) -> Report:
    """The form that says what happened in a battle that has ended."""
    assert state.outcome is not None
    home = {award.model for award in state.awards if award.cause == "brought_home"}
    carrier = state.outcome.winner if home else None

    def fate(model: Model) -> Fate:
        by = state.models[model.removed_by] if model.removed_by else None
        told = Fate(
            model.name,
            carried=len(model.tokens),
            deposited=sum(t.deposited and t.bearer == model.id for t in state.tokens.values()),
            broke_through=model.broke_through,
            brought_home=model.side == carrier and bool(model.tokens),
        )
        if by and by.side != model.side:
            return replace(told, out="enemy", by=by.name)
        if model.status == "out":
            return replace(told, out="darkness" if model.removed_cause == "darkness" else "other")
        return told

    red, blue = (
        Account(
            tuple(told for model in state.warband(side) if (told := fate(model)) != Fate(model.name)),
            tasks=tuple(task.card for task in state.tasks if side in task.done_by),
            found_treasure=state.deeds.finder == side,
        )
        for side in SIDES
    )
    return Report(state.outcome.winner or "nobody", red, blue)
