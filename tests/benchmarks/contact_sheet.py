"""A contact sheet of figures: both sides at the playing size, enlarged, and fallen, on their own ground.

python tests/benchmarks/contact_sheet.py OUT.png [skirmish | operations | terrain | ROSTER ...] [--grey]
"""

import argparse
import os
import sys
from math import ceil
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
sys.path.insert(0, str(Path(__file__).parents[2]))

import pygame
from msgspec.structs import replace

import engine
from assets import ROOT
from engine.core.terrain import Board, Piece
from engine.files.content import catalogue
from engine.games.operations.files.armies import load_army
from engine.games.operations.rosters.importing import import_roster
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_force, load_scenario
from engine.games.skirmish.state import Model
from scenes.games.operations.sprites import sheet_look
from scenes.games.skirmish.sprites import look_of
from scenes.graph.canvas import Canvas
from scenes.table.figures.miniature import fallen_image, image_of
from scenes.table.mat import Mat
from scenes.table.moods import PALETTES
from scenes.table.terrain import TerrainNode
from scenes.ui.style import WHITE, lettering

WIDTH, PLAYING, ENLARGED = 1500, 27, 68


def fighters():
    charts = load_charts()
    found = [f for path in sorted(ROOT.glob("warbands/*.toml")) for f in load_force(path, charts).fighters]
    for name in catalogue("scenario"):
        if "[[models]]" in (ROOT / "scenarios" / f"{name}.toml").read_text(encoding="utf-8"):
            found += [creature.fighter(1) for creature in load_scenario(name).models]
    models = [Model.of("", "red", fighter, charts) for fighter in found]
    yield from ((model.fighter.role or model.fighter.type, look_of(model)) for model in models)
    yield from (
        (status, look_of(replace(models[0], status=status))) for status in ("stunned", "knocked_down")
    )
    yield "neutral", look_of(replace(models[-1], side="neutral"))


def troops(armies):
    hulls = set()
    for army in armies:
        looks = [
            (
                army.types[member.type].name,
                sheet_look(army, unit, "red", number),
                army.types[member.type].capacity,
            )
            for unit in army.units
            for number, member in enumerate(unit.models)
        ]
        riders = tuple(look.figure for _, look, _ in looks if not look.figure.hull)[-1:]
        for name, look, seats in looks:
            if look.figure.hull and name in hulls:
                continue
            hulls.add(name)
            yield name, look._replace(passengers=(riders * min(seats, 10),) if seats and riders else ())


def ground(mood, size, pieces=(), chart=None):
    inches = size[0] / PLAYING, size[1] / PLAYING
    board = Board(inches, chart or load_charts().terrain)
    board = Board(inches, board.chart, [board.feature(piece) for piece in pieces])
    surface = pygame.Surface(size, depth=32)
    canvas = Canvas(surface, complex(0, -size[1]), complex(PLAYING), 1)
    for node in (Mat(board, PALETTES[mood]), *(TerrainNode(f, PALETTES[mood]) for f in board.features)):
        node.draw(canvas)
    return surface


def figures(named, mood):
    blits, x, y, tallest = [], 0, 4, 0
    names = {look: name for name, look in named}
    for look, name in sorted(names.items(), key=lambda each: each[0].base.length_mm > 45):
        other = look._replace(side="blue" if look.side == "red" else look.side)
        is_small = look.base.length_mm <= 45
        small = [
            image_of(look, PLAYING),
            image_of(other._replace(facing=90.0), PLAYING),
            fallen_image(other, PLAYING),
        ]
        small = [image.subsurface(image.get_bounding_rect()) for image in small]
        large = [image_of(look._replace(facing=315.0), ENLARGED / look.base.width)] * is_small
        width = max(100, sum(image.width + 2 for image in small)) + 8
        if x + width > WIDTH:
            x, y, tallest = 0, y + tallest, 0
        top, left = y + 16 + 80 * is_small, x + 4
        blits += [
            (lettering(name[: width // 7], 12, WHITE), (left, y)),
            *((i, (left, y + 12)) for i in large),
        ]
        for image in small:
            blits.append((image, (left, top)))
            left += image.width + 2
        x, tallest = x + width, max(tallest, top - y + max(image.height for image in small) + 4)
    sheet = ground(mood, (WIDTH, y + tallest))
    sheet.blits(blits)
    return sheet


def terrain(mood):
    chart = engine.new_game("two-towers", seed=1).state.board.chart
    blob = (-2.6, -0.8), (-1.2, -2), (1.4, -1.9), (2.6, -0.1), (1.5, 1.9), (-1.5, 1.8)
    pieces = []
    for number, (kind, rules) in enumerate(chart.kinds.items()):
        shape = {"size": (5, 0.5) if rules.going == "obstacle" else (5, 1.2 if "wall" in kind else 3.6)}
        shape = {"outline": blob} if kind in ("rock", "wood", "marsh", "basin") else shape
        at = 4 + 6 * (number % 9) - 0.5, 3.2 + 6 * (number // 9)
        pieces.append(Piece(kind, kind, at=at, facing=(0, 20, 180)[number % 3], **shape))
    return ground(mood, (WIDTH, PLAYING * 6 * ceil(len(pieces) / 9) + 12), pieces, chart)


def sheets(subject):
    if subject == "skirmish":
        return [figures(fighters(), "countryside")]
    if subject == "operations":
        return [figures(troops(map(load_army, sorted(ROOT.glob("armies/*.toml")))), "ash")]
    if subject == "terrain":
        return [terrain(mood) for mood in PALETTES]
    return [figures(troops([import_roster(Path(subject)).army]), "ash")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("subjects", nargs="*", default=["skirmish", "operations"])
    parser.add_argument("--grey", action="store_true")
    asked = parser.parse_args()
    pygame.display.init()
    pygame.display.set_mode((1, 1))
    parts = [sheet for subject in asked.subjects for sheet in sheets(subject)]
    whole, y = pygame.Surface((WIDTH, sum(part.height for part in parts))), 0
    for part in parts:
        y = whole.blit(part, (0, y)).bottom
    pygame.image.save(pygame.transform.grayscale(whole) if asked.grey else whole, asked.out)


if __name__ == "__main__":
    main()
