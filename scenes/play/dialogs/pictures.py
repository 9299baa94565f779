"""Giving models their photos, and the mat its picture."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from inspect import unwrap
from pathlib import Path
from typing import NamedTuple

import pygame
from platformdirs import user_pictures_path
from pygame import FRect, Surface

from engine.files.album import Subject
from engine.files.picture_names import find_picture
from engine.files.pictures import MAT_PIXELS, PHOTO_PIXELS, SUFFIXES, keep_copy, read_picture
from scenes.graph.camera import PLAYING_SCALE
from scenes.graph.canvas import Canvas
from scenes.play.dialogs.framing import Framing
from scenes.play.picturing import Keep
from scenes.table.figures.miniature import fallen_image, image_of, photo_room, portrait_of
from scenes.table.mat import Mat
from scenes.table.photos import gallery
from scenes.table.sitters import Cloth, Sitter
from scenes.table.terrain import TerrainNode
from scenes.table.tokens import svg_image
from scenes.ui.app import App
from scenes.ui.chips import HEIGHT, Chip
from scenes.ui.dialog import Dialog
from scenes.ui.pen import Pen, to_pixels
from scenes.ui.style import EDGE, GOLD, MUTED, NIGHT, RAISED, hex_of, side_text
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_ROW, _LIST, _SIDE, _STEP, _LARGEST_SAMPLE = 34, 280, 230, 1.15, 104


class Scope(NamedTuple):
    label: str
    breadth: int
    subjects: list[Subject]


@lru_cache(maxsize=4)
def _veil(size: tuple[int, int], hole: tuple[int, int, float], colour: str) -> Surface:
    (width, height), (long, wide, corner) = size, hole
    x, y, far = (width - long) / 2, (height - wide) / 2, max(size)
    around = f'x="{x - far / 2}" y="{y - far / 2}" width="{long + far}" height="{wide + far}"'
    return svg_image(
        f'<rect {around} rx="{corner + far / 2}" fill="none" stroke="{hex_of(NIGHT)}" stroke-opacity="0.72" '
        f'stroke-width="{far}"/><rect x="{x}" y="{y}" width="{long}" height="{wide}" rx="{corner}" '
        f'fill="none" stroke="{colour}" stroke-width="3"/>',
        size,
    )


class PicturesDialog(Dialog):
    """It begins at the model with the id `first`, or else at the first target. With a `dropped` file it
    closes once that is used."""

    title, size = later("Pictures"), (1060, 600)

    def __init__(
        self,
        app: App,
        targets: Callable[[], Sequence[Cloth | Sitter]],
        keep: Keep,
        first: str = "",
        dropped: Path | None = None,
    ) -> None:
        super().__init__(app)
        self._targets, self._keep, self._closes = targets, keep, bool(dropped)
        self._list_rows()
        self.framing: Framing | None = None
        self._offered = self._held = False
        self._sample: tuple[object, Surface] | None = None
        if dropped:
            self._read(dropped)
        ids = {
            t.id: (r, n)
            for r, row in enumerate(self.rows)
            for n, t in enumerate(row)
            if isinstance(t, Sitter)
        }
        self._pick(*ids.get(first, (0, 0)))
        self.scroll("rows", FRect()).offset = max(0, _ROW * (min(self.row, len(self.rows) - 7) - 5))

    def _list_rows(self) -> None:
        rows: dict[object, list[Cloth | Sitter]] = {}
        for each in self._targets():
            key = (each.id.partition("-")[0], each.force, each.row) if isinstance(each, Sitter) else None
            rows.setdefault(key, []).append(each)
        self.rows = list(rows.values())

    @property
    def target(self) -> Cloth | Sitter:
        return self.rows[self.row][self.number]

    def scopes(self) -> list[Scope]:
        """From the one model to all of its kind, without those that would come to the same."""
        if isinstance(target := self.target, Cloth):
            return [Scope("", 0, [target.subject])]
        owner, keys, _ = target.subject
        force = {
            t.subject: t
            for row in self.rows
            for t in row
            if isinstance(t, Sitter) and t.subject.owner == owner
        }
        unit = [subject for subject, each in force.items() if each.unit == target.unit]
        kind = [subject for subject in force if subject.keys[-1] == keys[-1]]
        scopes = [Scope(tr("Only this model"), 0, [target.subject])]
        if target.unit:
            alike = [subject for subject in kind if subject.keys[1] == keys[1]]
            unit += [subject for subject in alike if subject not in unit]
            scopes.append(Scope(tr("Its kind in this unit ({count})", count=len(alike)), 1, alike))
            scopes.append(Scope(tr("The whole unit ({count})", count=len(unit)), 1, unit))
        scopes.append(Scope(tr("All of its kind ({count})", count=len(kind)), len(keys) - 1, kind))
        return [
            scope
            for n, scope in enumerate(scopes)
            if all({*scope.subjects} != {*s.subjects} for s in scopes[:n])
        ]

    def reword(self) -> None:
        self._list_rows()
        self._scopes = self.scopes()

    # What the player does

    def _pick(self, row: int, number: int = 0, scope: int | None = None) -> None:
        """A picture that has been offered stays in hand. Otherwise the target's own is shown."""
        self.row, self.number = row, number
        self._scopes = self.scopes()
        self.scope = min(int(len(self.rows[row]) > 1), len(self._scopes) - 1) if scope is None else scope
        target = self.target
        if not self._offered:
            self.framing = None
            if (gallery().mat if isinstance(target, Cloth) else gallery().photo)(target.subject):
                path = find_picture(target.subject.owner, gallery().name_of(target.subject))
                self.framing = Framing(
                    read_picture(path, MAT_PIXELS), path.stem.rpartition("-")[0] or path.stem
                )
        self._fit()

    def _room(self) -> tuple[float, float, float]:
        target = self.target
        return (*target.board.size, 0) if isinstance(target, Cloth) else photo_room(target.look.base, 100)

    def _fit(self) -> None:
        if self.framing:
            self.framing.shape = self._room()[0] / self._room()[1]
            self.framing.adjust()

    def _read(self, path: Path) -> None:
        self.framing, self._offered = Framing(read_picture(path, MAT_PIXELS), path.stem), True

    def take_file(self, path: Path) -> None:
        self._read(path)
        self._fit()
        self.app.rebuild()

    def _browse(self) -> None:
        self.app.browse(tr("Choose a picture"), user_pictures_path(), SUFFIXES, self.take_file)

    def _use(self) -> None:
        assert self.framing
        pixels = MAT_PIXELS if isinstance(self.target, Cloth) else PHOTO_PIXELS
        self._give(keep_copy(self.framing.cut(pixels), self.framing.stem))
        if self._closes:
            self.app.close()

    def _give(self, picture: str) -> None:
        scope = self._scopes[self.scope]
        self._keep(scope.subjects, scope.breadth, picture)
        self._offered = False
        self._list_rows()
        self._pick(self.row, self.number, self.scope)
        self.app.rebuild()

    def handle(self, event: pygame.Event) -> None:
        if self.app.widgets.browsing:
            return
        super().handle(event)
        is_over = self.view.collidepoint(self.app.pointed)
        if (
            event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            and event.button == pygame.BUTTON_LEFT
        ):
            self._held = is_over and event.type == pygame.MOUSEBUTTONDOWN
        elif self.framing and event.type == pygame.MOUSEWHEEL and is_over:
            self.framing.adjust(_STEP**event.precise_y)
        elif self.framing and event.type == pygame.MOUSEMOTION and self._held and event.buttons[0]:
            long, wide, _ = self._hole()
            self.framing.adjust(by=(event.rel[0] / long, event.rel[1] / wide))

    # Drawing

    def lay_out(self) -> None:
        inner = self.inner
        self.scroll("rows", FRect(inner.left, inner.top, _LIST - 16, inner.height - 50))
        self.view = FRect(
            inner.left + _LIST + 8, inner.top, inner.width - _LIST - _SIDE - 28, inner.height - 108
        )
        self.update(0)

    def update(self, seconds: float) -> None:
        if self.app.widgets.browsing:  # its buttons would stick out from under the list of files
            self.footer()
            return
        has_one = any(map(gallery().name_of, self._scopes[self.scope].subjects))
        self.footer(
            Command(tr("Close"), self.app.close),
            Command(tr("Take it off"), partial(self._give, ""), enabled=has_one),
            Command(tr("Choose a file…"), self._browse),
            Command(tr("Use this picture"), self._use, primary=True, enabled=bool(self.framing)),
        )

    def _hole(self) -> tuple[int, int, float]:
        """The outline in pixels."""
        (long, wide, corner), view = self._room(), to_pixels(self.view, self.app.scale)
        scale = 0.86 * min(view.width / long, view.height / wide)
        return max(1, round(long * scale)), max(1, round(wide * scale)), corner * scale

    def paint(self, pen: Pen) -> None:
        self._paint_rows(pen)
        self._paint_view(pen)
        x, y = self.view.right + 20, self.view.top
        if isinstance(target := self.target, Cloth):
            pen.text(tr("Under the terrain"), x, y, 13, MUTED, most=_SIDE)
            y = self._paint_table(pen, target, x, y + 24)
            text = tr("It is kept with the scenario.")
        else:
            y = self._paint_scopes(pen, x, self._paint_samples(pen, target, x, y))
            text = tr("It is kept with the force.")
        pen.paragraph(text, x, y + 10, _SIDE, 12, MUTED)

    def _paint_rows(self, pen: Pen) -> None:
        scroll = self._scrolls["rows"]
        box, y, force = scroll.box, scroll.top, None
        with scroll.drawing(pen):
            for index, (first, *others) in enumerate(self.rows):
                if isinstance(first, Sitter) and force != (force := (first.force, first.look.side)):
                    pen.text(
                        first.force,
                        box.left,
                        y + 5,
                        13,
                        side_text(first.look.side),
                        bold=True,
                        most=box.width,
                    )
                    y += 28
                row, name = FRect(box.left, y, box.width, _ROW - 2), getattr(first, "row", tr("The mat"))
                y += _ROW
                if not row.colliderect(box):
                    continue
                if (
                    self.chips.area(pen, row, Chip(name, partial(self._pick, index), of="row"))
                    or index == self.row
                ):
                    pen.box(row, RAISED, 5, GOLD if index == self.row else EDGE)
                if isinstance(first, Sitter):
                    image = portrait_of(first.look._replace(photo=gallery().photo(first.subject)), pen.px(24))
                    pen.picture(
                        image
                        if image.width < pen.px(44)
                        else pygame.transform.smoothscale_by(image, pen.px(44) / image.width),
                        row.left + 22,
                        row.centery,
                    )
                else:
                    pen.box(FRect(row.left + 9, row.top + 7, 26, 18), first.palette.ground_high, 2, EDGE)
                count = pen.text(
                    f"× {len(others) + 1}" * bool(others),
                    row.right - 6,
                    row.top + 7,
                    12,
                    MUTED,
                    align="right",
                )
                pen.text(name, row.left + 46, row.top + 6, 13, most=row.width - 56 - count)
            scroll.height = y - scroll.top

    def _paint_view(self, pen: Pen) -> None:
        view, hole, framing, target = to_pixels(self.view, pen.scale), self._hole(), self.framing, self.target
        pen.box(self.view, RAISED)
        if framing:
            pen.surface.blit(framing.seen(view.size, view.width / hole[0], view.height / hole[1]), view)
        colour = GOLD if isinstance(target, Cloth) else side_text(target.look.side)
        pen.surface.blit(_veil(view.size, hole, hex_of(colour)), view)
        x, y = self.view.left, self.view.bottom + 8
        if not framing:
            text = tr("Drop a picture here, or choose a file.")
            pen.across(text, self.view, self.view.height / 2 - 10, 13)
            return
        ways = [
            Chip(tr("Smaller"), partial(framing.adjust, 1 / _STEP)),
            Chip(tr("Larger"), partial(framing.adjust, _STEP)),
            Chip(tr("Turn it"), framing.turn),
        ]
        y = self.chips.flow(pen, ways, x, y, self.view.width)
        text = tr("Drag to move it, and scroll to zoom.")
        if isinstance(target, Sitter) and target.look.base.kind != "round":
            text += " " + tr("Its front is to the right.")
        pen.text(text, x, y, 12, MUTED, most=self.view.width + _SIDE)

    def _inside(self, pixels: int) -> Surface | None:
        long, wide, _ = self._room()
        size = (max(1, round(side * pixels / max(long, wide))) for side in (long, wide))
        return self.framing.seen((next(size), next(size))) if self.framing else None

    def _paint_samples(self, pen: Pen, sitter: Sitter, x: float, y: float) -> float:
        look = sitter.look._replace(photo=self._inside(320))
        inches = look.base.length_mm / 25.4
        scale = min(PLAYING_SCALE, _LARGEST_SAMPLE / inches) * pen.scale
        pen.text(tr("In play, and fallen"), x, y, 13, MUTED, most=_SIDE)
        pen.box(box := FRect(x, y + 24, _SIDE, _LARGEST_SAMPLE + 12), RAISED, 6)
        # Past their caches, which a drag would fill with pictures that are seen once.
        for across, draw in ((0.26, image_of), (0.74, fallen_image)):
            pen.picture(unwrap(draw)(look, scale), x + _SIDE * across, box.centery)
        return box.bottom + 14

    def _paint_scopes(self, pen: Pen, x: float, y: float) -> float:
        pen.text(tr("Give it to"), x, y, 13, MUTED, most=_SIDE)
        y += 24
        for index, scope in enumerate(self._scopes):
            chip = Chip(scope.label, partial(setattr, self, "scope", index), index == self.scope)
            self.chips.draw(pen, FRect(x, y, _SIDE, HEIGHT + 4), chip)
            y += HEIGHT + 8
        if self.scope == 0 and (count := len(self.rows[self.row])) > 1:
            pen.text(tr("Which one"), x, y + 3, 13, most=_SIDE - 90)
            box = FRect(x + _SIDE - 84, y, 84, HEIGHT)
            self.chips.stepper(
                pen, box, self.number + 1, lambda n: self._pick(self.row, n - 1, 0), "model", 1, count
            )
            y += HEIGHT + 4
        return y

    def _paint_table(self, pen: Pen, cloth: Cloth, x: float, y: float) -> float:
        """Not during a drag, as terrain is slow to paint."""
        picture, (width, height) = self._inside(pen.px(_SIDE)), cloth.board.size
        scale = pen.px(_SIDE) / max(width, height)
        if self._sample is None or (self._sample[0] is not picture and not self._held):
            self._sample = picture, Surface((round(width * scale), round(height * scale)), depth=32)
            canvas = Canvas(self._sample[1], complex(0, -self._sample[1].height), complex(scale), pen.scale)
            Mat(cloth.board, cloth.palette, picture).draw(canvas)
            for feature in cloth.board.features:
                TerrainNode(feature, cloth.palette).draw(canvas)
        return pen.surface.blit(self._sample[1], (pen.px(x), pen.px(y))).bottom / pen.scale
