"""How the events of 7th edition are shown: scatter, templates, powers, damage and morale."""

from __future__ import annotations

from math import dist

from engine.core.decisions import inches
from engine.core.events import Event
from engine.games.operations.editions.seventh import events as e
from engine.games.operations.editions.seventh.charts import charts_of
from engine.games.operations.measuring import ring_of
from engine.games.operations.state import Battle
from engine.geometry.shapes import Point, Shape, disc
from engine.geometry.sweep import cut
from engine.geometry.templates import teardrop
from scenes.games.operations.marks import FIRE, WARP, draw_template
from scenes.graph.canvas import Canvas
from scenes.graph.tweens import eased
from scenes.table.animator import Animator
from scenes.table.marks import halo
from scenes.ui.style import BAD, GOOD, MUTED, WHITE, Colour
from scenes.ui.words import later, tr, trn

_SHOWN, _SLIDE_FROM, _SLIDE_TO = 1.8, 0.15, 0.5
"""A template's seconds, and the shares of them between which it slides."""
_RESULTS = {
    "shaken": later("Shaken"),
    "stunned": later("Stunned"),
    "weapon_destroyed": later("Weapon destroyed"),
    "immobilised": later("Immobilised"),
    "explodes": later("Explodes"),
}
_DROP = 1.5


def play_seventh(animator: Animator, state: Battle, event: Event) -> float:
    def say(id_: str, text: str, colour: Colour) -> float:
        if not ((unit := state.units[id_]).on_table and unit.models):
            return 0.0
        return animator.caption(id_, ring_of(state, unit).centre, text, colour, 0.4)

    match event:
        case e.BlastLanded():
            return _scatter(animator, event.aim, event.at, event.radius, FIRE, _bases(state, event.models))
        case e.UnitScattered():
            return _scatter(animator, event.aim, event.at, _DROP, WARP, None)
        case e.FlameLaid():
            return _flame(animator, state, event)
        case e.VehicleExploded():
            wreck = state.models[event.model].shape
            animator.effect(
                0.9,
                lambda canvas, share: draw_template(
                    canvas, [wreck.widened(event.reach * min(1, 3 * share))], FIRE
                ),
            )
            return 0.6
        case e.VehicleDamaged():
            return say(state.models[event.model].unit, _RESULTS[event.result], FIRE) + 0.2
        case e.WarpDrawn():
            animator.beam(
                [ring_of(state, state.units[unit]).centre for unit in (event.unit, event.target)], WARP
            )
            return say(event.unit, event.power, WARP)
        case e.PowerFailed():
            return say(event.unit, tr("Denied") if event.denied else tr("The power fails"), MUTED)
        case e.UnitBroke():
            return say(event.unit, tr("Falls back"), BAD)
        case e.UnitRegrouped():
            return say(event.unit, tr("Regroups"), GOOD)
        case e.UnitRouted():
            return say(event.unit, tr("Swept away") if event.how == "swept" else tr("Flees the table"), BAD)
    return 0.0


def _bases(state: Battle, models: tuple[str, ...]) -> list[Shape]:
    return [state.models[model].shape for model in models]


def _scatter(
    animator: Animator, aim: Point, at: Point, radius: float, colour: Colour, hit: list[Shape] | None
) -> float:
    far = dist(aim, at)
    text = (tr("Scatters {far}", far=inches(far)) if far else tr("On target")) + (
        "" if hit is None else ": " + trn("{n} hit", "{n} hits", len(hit))
    )

    def paint(canvas: Canvas, share: float) -> None:
        slid = min(1.0, max(0.0, share - _SLIDE_FROM) / (_SLIDE_TO - _SLIDE_FROM)) if far else 1.0
        x, y = here = cut((aim, at), far * eased(slid))[-1]
        if far:
            canvas.dashed_ring(aim, radius, WHITE)
        draw_template(canvas, [disc(x, y, radius)], colour)
        if far and slid:
            canvas.arrow((aim, here), WHITE)
        if slid == 1:
            for base in hit or ():
                halo(canvas, base, BAD)
            canvas.label(text, (x, y + radius), colour, 12)

    animator.effect(_SHOWN, paint)
    return _SHOWN * (0.7 if far else 0.4)


def _flame(animator: Animator, state: Battle, event: e.FlameLaid) -> float:
    chart, hit = charts_of(state).templates, _bases(state, event.models)

    def paint(canvas: Canvas, share: float) -> None:
        grown = min(1.0, 0.1 + 4 * share)
        draw_template(
            canvas,
            teardrop(event.tip, event.toward, chart.flame_length * grown, chart.flame_width * grown),
            FIRE,
        )
        for base in hit if grown == 1 else ():
            halo(canvas, base, BAD)

    animator.effect(1.0, paint)
    return 0.6
