"""Choosing a game: scenario, warbands, who plays each side, options and seed."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from pygame import FRect, Rect, Surface

from engine.bots.seats import DESCRIPTIONS, HELPER
from engine.core.errors import BadInput
from engine.core.marks import MARK_NAMES
from engine.core.options import Option, Value, value_text
from engine.core.players import HUMAN
from engine.core.state import SIDES, Side
from engine.core.words import sentence_case, spaced
from engine.files.content import catalogue
from engine.files.documents import read_document
from engine.files.folders import user_folder
from engine.files.listing import listing
from engine.files.setups import DEFAULT_FORCES, DEFAULT_SCENARIO, make_setup
from engine.skirmish.events import TerrainPlaced, ZoneChosen
from engine.skirmish.setup import Setup
from engine.skirmish.state import Battle
from scenes.app import App, Screen
from scenes.pen import Pen, to_pixels
from scenes.screens.navigation import show_title, start_game
from scenes.screens.rules import RulesDialog
from scenes.skirmish.sprites import portrait
from scenes.skirmish.view import TableView
from scenes.style import BAD, FAINT, GOLD, MUTED, NIGHT, PANEL, side_text
from scenes.widgets import Command

_OPTIONS_A_PAGE, _OPTION_HEIGHT = 6, 82
_FROM_FILE = ""


class SetUpScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._listed = {
            kind: [(entry["name"], entry["id"]) for entry in entries] for kind, entries in listing().items()
        }
        self._scenario = DEFAULT_SCENARIO
        self._forces = {side: DEFAULT_FORCES[side] for side in SIDES}
        self._seats: dict[Side, str] = {"red": HUMAN, "blue": HELPER}
        self._options: dict[str, Value] = {}
        self._seed, self._page, self._fault = "", 0, ""
        self._show(self._chosen())

    # The choices

    def _chosen(self) -> Setup:
        seed = self._seed.strip()
        if seed and not seed.removeprefix("-").isdecimal():
            raise BadInput(f"“{seed}” is not a whole number; leave it empty for fresh dice", place="seed")
        return make_setup(
            self._scenario,
            red=self._seats["red"],
            blue=self._seats["blue"],
            red_force=self._forces["red"],
            blue_force=self._forces["blue"],
            seed=int(seed) if seed else None,
            options=self._options,
        )

    def _show(self, setup: Setup) -> None:
        self._setup, self._state = setup, Battle.before_play(setup)
        for piece in (piece for part in setup.scenario.parts for piece in part.pieces()):
            TerrainPlaced(piece).apply(self._state)
        ZoneChosen("red", next(iter(setup.scenario.zones_by_name))).apply(self._state)
        self._map: Surface | None = None

    def _changed(self, rebuild: bool = True) -> None:
        """A choice that cannot be played stays as it was made, with the cause beside the start buttons."""
        try:
            self._show(self._chosen())
            self._fault = ""
        except BadInput as fault:
            self._fault = str(fault)
        if rebuild:
            self.app.rebuild()

    def _browse(self, kind: str, side: Side | None = None) -> None:
        self.app.rebuild()
        box = FRect(0, 0, 720, 500).move_to(center=self.app.bounds.center)
        self.app.widgets.browse(
            box, f"Open a {kind}", user_folder(f"{kind}s"), ".toml", partial(self.take_file, side=side)
        )

    def take_file(self, path: Path, side: Side | None = None) -> None:
        kind, _ = read_document(path)
        if kind not in ("scenario", "warband"):
            raise BadInput(f"this is a {kind} file; a scenario or a warband is wanted here", file=str(path))
        entries = self._listed["scenarios" if kind == "scenario" else "forces"]
        name = next((name for name, known in catalogue(kind).items() if known == path), str(path))
        entries += [(path.name, name)] * all(name != known for _, known in entries)
        if kind == "scenario":
            self._pick_scenario(name)
        else:
            self._pick_force(side or "red", name)

    def _pick_scenario(self, name: str) -> None:
        if name == _FROM_FILE:
            return self._browse("scenario")
        general = {option.key for option in self._setup.charts.options}
        self._options = {key: value for key, value in self._options.items() if key in general}
        self._scenario, self._page = name, 0
        return self._changed()

    def _pick_force(self, side: Side, name: str) -> None:
        if name == _FROM_FILE:
            return self._browse("warband", side)
        self._forces[side] = name
        return self._changed()

    def _pick_seat(self, side: Side, seat: str) -> None:
        self._seats[side] = seat
        self._changed()

    def _set_option(self, option: Option, value: Value) -> None:
        self._options[option.key] = value
        self._changed(rebuild=False)

    def _set_seed(self, text: str) -> None:
        self._seed = text
        self._changed(rebuild=False)

    def _turn_page(self) -> None:
        self._page = self._page + 1 if (self._page + 1) * _OPTIONS_A_PAGE < len(self._setup.options) else 0
        self.app.rebuild()

    def _start(self, set_up_for_me: bool) -> None:
        start_game(self.app, self._chosen(), set_up_for_me=set_up_for_me)

    # Layout

    def build(self) -> None:
        page = self._area = FRect(0, 0, 1240, 680).move_to(center=self.app.bounds.center)
        widgets, top = self.app.widgets, page.top + 46
        self._scenario_box = FRect(page.left, top, 330, 560)
        self._side_boxes = {
            side: FRect(page.left + 342 + 254 * n, top, 242, 560) for n, side in enumerate(SIDES)
        }
        self._options_box = FRect(page.right - 390, top, 390, 560)
        self._map = None
        other = [("From a file…", _FROM_FILE)]
        widgets.drop_down(
            _field(self._scenario_box, 36),
            self._listed["scenarios"] + other,
            self._scenario,
            self._pick_scenario,
        )
        seats = [("A person", HUMAN), *((f"Bot: {name}", name) for name in DESCRIPTIONS)]
        for side, box in self._side_boxes.items():
            widgets.drop_down(_field(box, 36), seats, self._seats[side], partial(self._pick_seat, side))
            widgets.drop_down(
                _field(box, 76),
                self._listed["forces"] + other,
                self._forces[side],
                partial(self._pick_force, side),
            )
        for option, value, y in self._options_in_view():
            field, change = (
                FRect(self._options_box.right - 112, y, 100, 26),
                partial(self._set_option, option),
            )
            if option.free:
                widgets.entry(field, value_text(self._options.get(option.key, value)), change)
            else:
                choices = [(_shown(choice), choice) for choice in dict.fromkeys((*option.choices, value))]
                widgets.drop_down(field, choices, value, change)
        if len(self._setup.options) > _OPTIONS_A_PAGE:
            box = self._options_box
            widgets.button(
                FRect(box.right - 132, box.bottom - 34, 120, 26), Command("More options ›", self._turn_page)
            )
        widgets.entry(FRect(page.right - 150, page.top + 4, 150, 30), self._seed, self._set_seed)
        widgets.button(
            FRect(page.left, page.bottom - 52, 110, 42),
            Command("Back", lambda: show_title(self.app)),
        )
        rules = Command("Rules", lambda: self.app.open(RulesDialog(self.app, self._setup)), "f2")
        widgets.button(FRect(page.left + 120, page.bottom - 52, 110, 42), rules)
        self.update(0)

    def update(self, seconds: float) -> None:
        ready = not self._fault
        commands = (
            Command(
                "Set up for me",
                partial(self._start, True),
                enabled=ready,
                tip="The bot places the terrain and deploys both warbands.",
            ),
            Command(
                "Start",
                partial(self._start, False),
                primary=True,
                enabled=ready,
                tip="Place the terrain and deploy yourselves.",
            ),
        )
        for index, command in enumerate(commands):
            self.app.widgets.row(
                command.label,
                FRect(self._area.right - 390 + 200 * index, self._area.bottom - 52, 190, 42),
                [command],
            )

    def _options_in_view(self) -> list[tuple[Option, Value, float]]:
        options = self._setup.options[self._page * _OPTIONS_A_PAGE :][:_OPTIONS_A_PAGE]
        return [(*pair, self._options_box.top + 36 + _OPTION_HEIGHT * n) for n, pair in enumerate(options)]

    # Drawing

    def draw(self, pen: Pen) -> None:
        page = self._area
        pen.surface.fill(NIGHT)
        pen.text("New game", page.left, page.top, 26, GOLD, bold=True)
        pen.text("Seed (empty for fresh dice)", page.right - 160, page.top + 10, 13, MUTED, align="right")
        self._draw_scenario(pen, self._scenario_box)
        for side, box in self._side_boxes.items():
            self._draw_side(pen, side, box)
        self._draw_options(pen, self._options_box)
        note = self._fault or " ".join(self._setup.warnings())
        pen.paragraph(
            note, page.left + 246, page.bottom - 62, 590, 13, BAD if self._fault else GOLD, most_lines=4
        )

    def _draw_scenario(self, pen: Pen, box: FRect) -> None:
        _section(pen, box, "Scenario")
        area = to_pixels(FRect(box.left + 12, box.top + 78, box.width - 24, box.width - 24), pen.scale)
        if self._map is None:
            self._map = Surface(area.size, depth=32)
            TableView(self._state, Rect((0, 0), area.size), pen.scale).render(self._map)
        pen.surface.blit(self._map, area)
        pen.paragraph(
            self._setup.scenario.summary,
            box.left + 12,
            box.top + box.width + 64,
            box.width - 24,
            13,
            most_lines=9,
        )

    def _draw_side(self, pen: Pen, side: Side, box: FRect) -> None:
        force, models = self._setup.forces[side], self._state.warband(side)
        pen.box(box, PANEL, 8)
        pen.side_mark(side, box.left + 18, box.top + 18)
        pen.text(side.title(), box.left + 30, box.top + 8, 14, side_text(side), bold=True)
        pen.text(
            f"{len(models)} models · {force.cost} crowns · Prestige {force.prestige}",
            box.left + 12,
            box.top + 114,
            11.5,
            MUTED,
        )
        groups = list({model.fighter.group: model for model in models}.values())
        step, y = min(58.0, (box.height - 146) / len(groups)), box.top + 140
        for model in groups:
            count = sum(other.fighter.group == model.fighter.group for other in models)
            pen.picture(portrait(model, pen.px(min(24, step - 2))), box.left + 24, y + min(step, 34) / 2)
            pen.text(
                model.name if count == 1 else f"{model.fighter.type} × {count}",
                box.left + 44,
                y,
                13,
                most=box.width - 52,
            )
            if lines := int((step - 20) / 14.5):
                kit = spaced(", ".join(model.fighter.equipment))
                pen.paragraph(kit, box.left + 44, y + 17, box.width - 52, 11, MUTED, most_lines=lines)
            y += step

    def _draw_options(self, pen: Pen, box: FRect) -> None:
        _section(pen, box, "Rule options")
        for option, _, y in self._options_in_view():
            name = sentence_case(spaced(option.key.replace(".", ": ")))
            width = pen.text(name, box.left + 12, y + 3, 13, bold=True, most=190)
            pen.text(f"[{MARK_NAMES[option.mark]}]", box.left + 18 + width, y + 5, 11, FAINT)
            pen.paragraph(option.text, box.left + 12, y + 28, box.width - 24, 11.5, MUTED, most_lines=3)


def _field(box: FRect, down: float) -> FRect:
    return FRect(box.left + 12, box.top + down, box.width - 24, 32)


def _section(pen: Pen, box: FRect, name: str) -> None:
    pen.box(box, PANEL, 8)
    pen.text(name, box.left + 12, box.top + 8, 14, GOLD, bold=True)


def _shown(value: Value) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else spaced(value_text(value))
