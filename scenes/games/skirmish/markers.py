"""What lies on the table besides models and terrain: tokens, markers and the countdown die."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import dist
from typing import NamedTuple

from pygame import Surface

from engine.core.state import SIDES
from engine.core.terms import side_name
from engine.games.skirmish.eyes import seen
from engine.games.skirmish.state import Battle
from engine.games.skirmish.treasure import tokens_of
from engine.games.skirmish.words.errands import Deposit, PickUp, Search
from engine.geometry.shapes import Point
from engine.rules.aims import Marking
from engine.rules.readings import markings, sentence_of
from engine.text.locales import language
from scenes.games.skirmish.sprites import TREASURE
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.play.panels.dice import PIPS
from scenes.table.markings import EMBER, marking_at, paint_markings, referees_markings
from scenes.table.marks import MODELS
from scenes.table.tokens import GLYPHS, Badge, from_svg
from scenes.ui.style import INK, TEXT, hex_of, side_text
from scenes.ui.words import later, tr, trn

_LONGEST_ON_A_TOWER = 5
"""Letters in a side's name. A longer one would lie under the models around it, so its initial stands."""
_FACES: dict[str, Badge] = {
    "hit": ("target", EMBER),
    "miss": ("cross", (200, 194, 214)),
    "?": ("query", TEXT),
}
_HIDDEN = {
    "?": later("Face down. Nobody knows what is here until a model searches."),
    "hit": later("A hit: the treasure was here."),
    "miss": later("A miss: the treasure is not here."),
}


class Marker(NamedTuple):
    at: Point
    face: Badge | int | None
    name: str
    about: str
    inches: float = 1.0
    heap: int = 1


def markers_of(state: Battle) -> Iterator[Marker]:
    """A face is a badge, a die's number, or none for a token."""
    scenario, (x, y) = state.scenario, state.scenario.centre
    for marking in markings_of(state):
        for hull in (ground.hull for ground in marking.grounds if marking.die is not None):
            yield Marker((hull.x + hull.reach + 0.9, hull.y), marking.die, tr("Countdown die"), marking.about)
    if light := state.light:
        share = light.radius / dist(state.miss_edge, (x, y))
        at = x + (state.miss_edge[0] - x) * share, y + (state.miss_edge[1] - y) * share
        yield Marker(
            at,
            _FACES["miss"],
            tr("Boundary marker"),
            tr("All that is farther from the centre is beyond the boundary."),
        )
    searched = (spot for search in scenario.book.words(Search) for spot in search.marked(seen(state)))
    for number, (spot, marker) in enumerate(zip(searched, state.markers, strict=False)):
        face = marker if number in state.turned else "?"
        yield Marker(
            spot.centre,
            _FACES[face],
            tr("Marker"),
            _HIDDEN[face],
            1.9,
        )
    about = " ".join(sentence_of(errand) for errand in scenario.book.words(PickUp)) if state.tokens else ""
    for at, count in Counter(token.at for token in state.tokens.values() if token.at).items():
        yield Marker(at, None, trn("{n} token", "{n} tokens", count), about, heap=count)


def markings_of(state: Battle) -> list[Marking]:
    basis = state.board, state.ledger, state.round, state.zones, language()
    return state.keep("markings", basis, lambda: list(markings(state.scenario.book, seen(state))))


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
def counter_image(face: Badge, pixels: int) -> Surface:
    """A thick card counter. Face down, it shows a patterned back."""
    ink, (glyph, colour) = hex_of(INK), face
    body = (
        '<circle cx="1" cy="1.8" r="12" fill-opacity="0.4"/>'
        f'<circle cy="1" r="11.8" fill="#8a7350" stroke="{ink}" stroke-width="0.8"/>'
    )
    if face == _FACES["?"]:
        body += (
            f'<circle r="11.8" fill="#4a3524" stroke="{ink}" stroke-width="0.8"/>'
            '<circle r="9.8" fill="none" stroke="#d8c49a" stroke-width="1.3" stroke-dasharray="1.6 1.48"/>'
            '<path d="M0-8.4L8.4 0 0 8.4-8.4 0ZM-6-6H6V6H-6Z" fill="#6e5034"/>'
            f'<path d="{GLYPHS[glyph]}" transform="scale(0.6)" fill="#f0e2c0"/>'
        )
    else:
        body += (
            f'<circle r="11.8" fill="{hex_of(colour)}" stroke="{ink}" stroke-width="0.8"/>'
            f'<path d="{GLYPHS[glyph]}" transform="scale(0.9)" fill="{ink}"/>'
        )
    return from_svg(body, 14, pixels)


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
        self.show(state)

    def show(self, state: Battle) -> None:
        self.state = state
        self._listed: list[Marker] | None = None

    @property
    def listed(self) -> list[Marker]:
        if self._listed is None:
            self._listed = list(markers_of(self.state))
        return self._listed

    def at(self, point: Point, slack: float) -> Marker | None:
        near = (
            marker for marker in markers_of(self.state) if dist(marker.at, point) < marker.inches / 2 + slack
        )
        if found := next(near, None):
            return found
        marking = marking_at([*referees_markings(self.state), *markings_of(self.state)], point, slack)
        return marking and Marker(point, None, marking.name, marking.about)

    def paint(self, canvas: Canvas) -> None:
        state = self.state
        paint_markings(canvas, [*markings_of(state), *referees_markings(state)], state.board.size)
        for marker in self.listed:
            pixels = round(max(15 * canvas.unit, marker.inches * canvas.scale))
            if marker.face is None:
                canvas.sprite(gem_image(round(1.4 * pixels)), marker.at)
                if marker.heap > 1:
                    canvas.label(f"× {marker.heap}", marker.at, TEXT, 15)
            elif isinstance(marker.face, int):
                canvas.sprite(_die_image(marker.face, round(1.2 * pixels)), marker.at)
            else:
                canvas.sprite(counter_image(marker.face, pixels), marker.at)
        stores = (
            spot for each in state.scenario.book.words(Deposit) for spot in seen(state).spots(each.place)
        )
        if state.round and (store := next(stores, None)):
            x, y = store.centre
            y += 0 if store.piece is not None else store.ground.hull.reach + 1.6  # only a roof has room
            long = any(len(side_name(side)) > _LONGEST_ON_A_TOWER for side in SIDES)
            for side, lift in zip(SIDES, (10, -10), strict=True):
                name = side_name(side)[0] if long else side_name(side)
                canvas.label(
                    f"{name} {len(tokens_of(state, side, deposited=True))}", (x, y), side_text(side), lift
                )
