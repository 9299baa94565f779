"""What a planned move involves, in words."""

from __future__ import annotations

from engine.core.decisions import inches
from engine.core.terms import item_name
from engine.games.skirmish.planning import Plan
from engine.games.skirmish.shots import must_stand_still
from engine.games.skirmish.state import Battle, Model
from engine.text.language import tr, trn


def consequences(state: Battle, model: Model, plan: Plan) -> list[str]:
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
    if plan.move.run and model.kit.missiles:
        notes.append(tr("It cannot shoot after running."))
    elif not plan.move.run:
        slow = [name for name in model.kit.missiles if must_stand_still(state, model, name)]
        notes += [tr("It cannot shoot its {weapon} after moving.", weapon=item_name(name)) for name in slow]
    return notes
