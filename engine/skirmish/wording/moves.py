"""What a planned move involves, in words."""

from __future__ import annotations

from engine.core.decisions import inches
from engine.core.words import counted, spaced
from engine.skirmish.planning import Plan
from engine.skirmish.state import Battle, Model


def consequences(state: Battle, model: Model, plan: Plan) -> list[str]:
    measure, notes = plan.measure, []
    if measure.difficult:
        notes.append(f"{inches(measure.length)} long, {inches(measure.difficult)} of it in difficult ground.")
    if measure.jumps:
        notes.append(f"Crosses {counted(measure.jumps, 'obstacle')}.")
    for climb in measure.climbs:
        risk = "" if climb.up else ", or it falls"
        notes.append(f"Climbs {'up' if climb.up else 'down'}: Initiative test{risk}.")
    if plan.move.run and model.kit.missiles:
        notes.append("It cannot shoot after running.")
    elif not plan.move.run:
        slow = [name for name in model.kit.missiles if "move_or_shoot" in state.charts.weapons[name].rules]
        notes += [f"It cannot shoot its {spaced(name)} after moving." for name in slow]
    return notes
