"""Fighters on the table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import atan2, degrees, dist

from pygame import Surface

from engine.games.skirmish.contact import engagements
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import Point
from engine.text.language import spoken
from scenes.games.skirmish.sprites import BADGES, badges_of, token_image
from scenes.graph.canvas import Canvas
from scenes.graph.node import Node
from scenes.table.deeds import Past
from scenes.table.labels import Label
from scenes.table.marks import MODELS, halo
from scenes.table.table import Naming
from scenes.ui.style import Colour
from scenes.ui.words import tr


def turn_of(state: Battle, model: Model) -> float:
    """The way that its figure faces: its foe, or its heading, or else the nearest enemy."""
    if model.fighter.base.kind != "round":
        return model.facing
    foes = [state.models[foe] for foe in engagements(state).get(model.id, ())]
    if model.heading is not None and not foes:
        return model.heading
    places = [enemy.position for enemy in foes or state.enemies(model)] or [state.scenario.centre]
    x, y = min(places, key=lambda place: dist(place, model.position))
    return degrees(atan2(y - model.position[1], x - model.position[0]))


class Fighters(Node):
    layer = MODELS

    def __init__(self, state: Battle, gliding: Mapping[str, Point]) -> None:
        super().__init__()
        self._gliding = gliding
        self.show(state)

    def show(self, state: Battle) -> None:
        self._state = state
        self._images: tuple[float, list[tuple[Model, Surface]]] = 0.0, []

    def paint(self, canvas: Canvas) -> None:
        state, scale = self._state, canvas.scale
        if self._images[0] != scale:
            self._images = scale, [(m, token_image(m, scale, turn_of(state, m))) for m in state.on_table()]
        for model, image in self._images[1]:
            canvas.sprite(image, self._gliding.get(model.id, model.position))


def _initials(name: str) -> str:
    """“Soldier 3” is “S3”, and “Captain” is “Cap”."""
    first, _, last = name.rpartition(" ")
    return first[:1] + last if last.isdecimal() and first else name[:3]


def labels_of(state: Battle, naming: Naming, past: Past) -> Iterator[Label]:
    """A trail says well enough that a model ran."""
    for fall, _ in past.just_fallen:
        if not (model := state.models[fall.targets[0]]).on_table:
            name, note = (
                (_initials(spoken(model)), "") if naming == "numbers" else (spoken(model), tr("fell"))
            )
            place = model.base_at(fall.points[0])
            yield Label(f"{model.id} fell", model.side, (place,), text=name, note=note, fallen=True)
    fighting = engagements(state)
    for model in state.on_table():
        badges = tuple(badge for badge in badges_of(model) if badge != BADGES["ran or charged"])
        name = _initials(spoken(model)) if naming == "numbers" else spoken(model)
        if (text := name * (naming != "few" or model.id in fighting)) or badges:
            yield Label(
                model.id,
                model.side,
                (model.shape,),
                (model.id,),
                text,
                badges,
                fighting=bool(text) and model.id in fighting,
            )


def ghost(canvas: Canvas, model: Model, at: Point, facing: float, colour: Colour) -> None:
    """The model where it would stand."""
    is_going = model.fighter.base.kind == "round" and model.on_table and at != model.position
    turn = degrees(atan2(at[1] - model.position[1], at[0] - model.position[0])) if is_going else facing
    image = token_image(model, canvas.scale, turn).copy()
    image.set_alpha(190)
    canvas.sprite(image, at)
    halo(canvas, model.base_at(at, facing), colour)
