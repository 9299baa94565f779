"""What a planned move involves and gives up, in words."""

from __future__ import annotations

from collections.abc import Sequence

from engine.core.decisions import inches
from engine.core.terms import item_name
from engine.core.threats import few
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.lores import spells_of
from engine.games.skirmish.perks import boon
from engine.games.skirmish.phases.moves import check_hide
from engine.games.skirmish.phases.shooting import check_shooter, may_reload
from engine.games.skirmish.phases.spell_checks import could_cast
from engine.games.skirmish.planning import Plan, after_moves
from engine.games.skirmish.shots import minds_moving
from engine.games.skirmish.state import Battle, Model
from engine.rules.rule import title_of
from engine.rules.spots import reaches
from engine.text.language import spoken, tr, trn
from engine.text.words import listed, sentence_case, signed


def consequences(state: Battle, plan: Plan) -> list[str]:
    measure, notes = plan.measure, []
    if measure.difficult:
        notes.append(
            tr(
                "{length} long, {difficult} of it in difficult ground.",
                length=inches(measure.length),
                difficult=inches(measure.difficult),
            )
        )
    if measure.jumps:
        notes.append(trn("Crosses {n} obstacle.", "Crosses {n} obstacles.", measure.jumps))
    for climb in measure.climbs:
        if state.charts.climbing.test == "agility":
            notes.append(
                tr("Climbs up: agility test.") if climb.up else tr("Climbs down: agility test, or it falls.")
            )
        else:
            notes.append(
                tr("Climbs up: Initiative test.")
                if climb.up
                else tr("Climbs down: Initiative test, or it falls.")
            )
    return notes


def costs(before: Battle, after: Battle, name: str) -> list[str]:
    """What a model could still do before its move, and cannot or does worse after it, as clauses."""
    was, now = before.models[name], after.models[name]
    lost = []
    if any(
        could_cast(before, was, key) and not could_cast(after, now, key) for key in spells_of(before, was)
    ):
        lost.append(tr("no spells or prayers this turn"))
    ready = [key for key in dict.fromkeys(was.kit.missiles) if not check_shooter(before, was, key)]
    if barred := [key for key in ready if check_shooter(after, now, key)]:
        lost.append(tr("no shot this turn: {weapons}", weapons=listed(map(item_name, barred))))
    shaken = [
        key for key in ready if key not in barred and minds_moving(boon(after, now, "shooting", weapon=key))
    ]
    if shaken and (by := after.charts.shooting.moved) and "moved" not in was.flags:
        lost.append(tr("{by} to hit: {weapons}", by=signed(by), weapons=listed(map(item_name, shaken))))
    if was.empty and may_reload(before, was) and not may_reload(after, now):
        lost.append(tr("no reloading this turn"))
    if was.hidden and not now.hidden:
        lost.append(tr("no longer hidden"))
    elif not was.hidden and not check_hide(before, was) and check_hide(after, now):
        lost.append(tr("no hiding after this move"))
    return [
        *lost,
        *(tr("no longer holding: {place}", place=place) for place in _places_left(before, was, now)),
    ]


def _places_left(state: Battle, was: Model, now: Model) -> list[str]:
    book, eyes = state.scenario.book, seen(state, was.side)
    left = (
        title_of(book.place(aim.place))
        for aim in book.aims(eyes)
        if aim.purpose == "hold" and aim.place and aim.who.among(eyes, [was])
        for spot in eyes.spots(aim.place)
        if reaches(spot.ground, was.shape, aim.within, aim.wholly)
        and not reaches(spot.ground, now.shape, aim.within, aim.wholly)
    )
    return list(dict.fromkeys(left))


def cost_lines(state: Battle, plans: Sequence[Plan]) -> list[str]:
    """Of several models, each line names those that it is about."""
    after, payers = after_moves(state, plans), dict[str, list[str]]()
    for model in (state.models[plan.move.model] for plan in plans):
        for cost in costs(state, after, model.id):
            payers.setdefault(cost, []).append(spoken(model))
    if len(plans) == 1:
        return [f"{sentence_case(cost)}." for cost in payers]
    return [f"{few(names)} – {cost}." for cost, names in payers.items()]
