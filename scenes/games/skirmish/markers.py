"""What lies on the table besides models and terrain: tokens, markers and the countdown die."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from math import dist
from typing import NamedTuple

from pygame import Surface

from engine.core.state import SIDES
from engine.core.terms import side_name
from engine.games.skirmish.phases.hazards import meteor_template
from engine.games.skirmish.special_rules.victory import tally
from engine.games.skirmish.state import Battle
from engine.geometry.shapes import Point
from scenes.games.skirmish.sprites import TREASURE
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.play.panels.dice import PIPS
from scenes.table.marks import MODELS
from scenes.table.tokens import GLYPHS, Badge, badge_image, from_svg
from scenes.ui.style import INK, TEXT, hex_of, side_text
from scenes.ui.words import later, tr

EMBER = (255, 140, 66)
_LONGEST_ON_A_TOWER = 5
"""Letters in a side's name. A longer one would lie under the models around it, so its initial stands."""
_FACES: dict[str, Badge] = {
    "hit": ("target", EMBER),
    "miss": ("cross", (200, 194, 214)),
    "?": ("query", TEXT),
}
_TOWER_MARKERS = {
    "?": later("Face down. Nobody knows what this tower holds until a bearer searches it."),
    "hit": later("A hit: the treasure was here."),
    "miss": later("A miss: the treasure is not here."),
}


class Marker(NamedTuple):
    at: Point
    face: Badge | int | None
    name: str
    about: str
    inches: float = 1.0


def markers_of(state: Battle) -> Iterator[Marker]:
    """A face is a badge, a die's number, or none for a token."""
    scenario, (x, y) = state.scenario, state.scenario.centre
    if meteors := scenario.meteors:
        yield Marker((x, y), _FACES["hit"], tr("Hit marker"), tr("Meteors fall inside the dashed ring."))
        about = tr("It turns down by one each round, and meteors strike on that number or more.")
        yield Marker(
            (x + meteors.template / 2 + 0.9, y), meteors.shown(state.round), tr("Countdown die"), about
        )
    if light := state.light:
        share = light.radius / dist(state.miss_edge, (x, y))
        at = x + (state.miss_edge[0] - x) * share, y + (state.miss_edge[1] - y) * share
        yield Marker(
            at,
            _FACES["miss"],
            tr("Miss marker"),
            tr("All that is farther from the centre is lost to the darkness."),
        )
    for number, marker in enumerate(state.markers):
        face = marker if number in state.turned else "?"
        yield Marker(
            scenario.tower_areas[number].hull.centre,
            _FACES[face],
            tr("Tower marker"),
            _TOWER_MARKERS[face],
            1.9,
        )
    for token in state.tokens.values():
        if token.at:
            yield Marker(
                token.at,
                None,
                tr("Token"),
                tr("A hero, standard bearer or musician picks it up by walking onto it."),
            )


@lru_cache(maxsize=16)
def gem_image(pixels: int) -> Surface:
    gold = hex_of(TREASURE[1])
    body = (
        f'<circle r="13" fill="{gold}" fill-opacity="0.22"/>'
        f'<path d="{GLYPHS["gem"]}" fill="{gold}" stroke="{hex_of(INK)}" stroke-width="1.6"/>'
        '<path d="M-4.4-6H0L-3-2H-7.6Z" fill="#fff" fill-opacity="0.75"/>'
        '<path d="M3-2H7.6L0 7.6Z" fill="#b97a12"/>'
    )
    return from_svg(body, 13, pixels)


@lru_cache(maxsize=16)
def _die_image(face: int, pixels: int) -> Surface:
    spots = PIPS.get(face) or [(n % 3 - 1, n // 3 - 1) for n in range(min(face, 9))]
    pips = "".join(f'<circle cx="{6 * x}" cy="{6 * y}" r="2.3"/>' for x, y in spots)
    die = f'<rect x="-12" y="-12" width="24" height="24" rx="5" fill="{hex_of(EMBER)}" stroke="#000"/>'
    return from_svg(die + pips, 14, pixels)


class Markers(Node):
    layer = MODELS - 2

    def __init__(self, state: Battle) -> None:
        super().__init__()
        self.state = state

    def at(self, point: Point, slack: float) -> Marker | None:
        near = (
            marker for marker in markers_of(self.state) if dist(marker.at, point) < marker.inches / 2 + slack
        )
        return next(near, None)

    def paint(self, canvas: Canvas) -> None:
        state = self.state
        if template := meteor_template(state):
            canvas.dashed_ring(template.centre, template.radius, EMBER, 1.5)
        for marker in markers_of(state):
            pixels = round(max(15 * canvas.unit, marker.inches * canvas.scale))
            if marker.face is None:
                canvas.sprite(gem_image(round(1.4 * pixels)), marker.at)
            elif isinstance(marker.face, int):
                canvas.sprite(_die_image(marker.face, round(1.2 * pixels)), marker.at)
            else:
                canvas.sprite(badge_image(marker.face, pixels), marker.at)
        if state.scenario.depositing and state.round:
            x, y = state.scenario.tower_areas[0].hull.centre
            long = any(len(side_name(side)) > _LONGEST_ON_A_TOWER for side in SIDES)
            for side, lift in zip(SIDES, (9, -9), strict=True):
                name = side_name(side)[0] if long else side_name(side)
                canvas.label(f"{name} {tally(state, 'deposits', side)}", (x, y), side_text(side), lift, 11)
