"""Choosing a game: scenario, warbands, who plays each side, options and seed."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import FRect

from engine.bots.seats import HELPER
from engine.core.errors import BadInput
from engine.core.options import Option, Value
from engine.core.players import HUMAN
from engine.core.state import SIDES, Side
from engine.core.terms import item_name
from engine.files.documents import read_document
from engine.games.contents import contents
from engine.games.registry import kind_for
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.files.content import load_force
from engine.games.skirmish.files.setups import DEFAULT_FORCES, DEFAULT_SCENARIO, load_rules, make_setup
from engine.games.skirmish.kind import SKIRMISH
from engine.games.skirmish.setup import Setup
from engine.text.language import named, spoken
from scenes.games.skirmish.campaign.warband_list import crown_count
from scenes.games.skirmish.sprites import portrait
from scenes.games.skirmish.table import Preview
from scenes.play.set_up_page import FROM_FILE, OTHER_FILE, SEATS, SetUpPage, enlist, side_section
from scenes.ui.app import App
from scenes.ui.names import model_count, named_later, scenario_summary
from scenes.ui.page import section
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED
from scenes.ui.words import later, tr


class SetUpScreen(SetUpPage):
    title = later("New game")
    start_tips = (
        later("The bot places the terrain and deploys both warbands."),
        later("Place the terrain and deploy yourselves."),
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._listed: dict[str, list[tuple[str, str]]] = {"scenarios": [], "forces": []}
        self.find_new_files()
        self._fielded: dict[tuple[str, str], bool] = {}
        self._scenario = DEFAULT_SCENARIO
        self._forces = {side: DEFAULT_FORCES[side] for side in SIDES}
        self._seats: dict[Side, str] = {"red": HUMAN, "blue": HELPER}
        self.refresh()
        if last := app.last_shown.get(SetUpScreen):
            self._take_over(last)
        app.last_shown[SetUpScreen] = self

    def find_new_files(self) -> None:
        found = contents()
        for group, kind in (("scenarios", "scenario"), ("forces", "force")):
            known = {name for _, name in self._listed[group]}
            new = (entry for entry in found[group] if entry["id"] not in known)
            self._listed[group] += [(named_later(kind, entry["name"]), entry["id"]) for entry in new]
        self._games = {entry["id"]: entry.get("game") for entry in found["scenarios"]}
        self._broken = [entry["id"] for entry in found["forces"] if "error" in entry]

    def _take_over(self, last: SetUpScreen) -> None:
        for group, chosen in ("scenarios", [last._scenario]), ("forces", [*last._forces.values()]):
            missing = {*chosen} - {name for _, name in self._listed[group]}
            self._listed[group] += [entry for entry in last._listed[group] if entry[1] in missing]
        self._scenario, self.settings = last._scenario, dict(last.settings)
        self._forces, self._seats = dict(last._forces), dict(last._seats)
        self.changed(rebuild=False)

    # The choices

    def chosen(self) -> Setup:
        return make_setup(
            self._scenario,
            red=self._seats["red"],
            blue=self._seats["blue"],
            red_force=self._forces["red"],
            blue_force=self._forces["blue"],
            seed=self.seed,
            options=self.settings,
        )

    def offered(self) -> list[tuple[Option, Value]]:
        return sorted(self._setup.options, key=lambda pair: not pair[0].needs_other_forces)

    def set_option(self, option: Option, value: Value, rebuild: bool = False) -> None:
        if option.needs_other_forces:
            self.settings[option.key] = value
            self._drop_foreign_options()
        super().set_option(option, value, rebuild or option.needs_other_forces)

    def _drop_foreign_options(self) -> None:
        """Each core has some of its own."""
        with suppress(BadInput):  # `changed` reports it
            keys = {option.key for option, _ in self._setup.options if option.needs_other_forces}
            core = {key: value for key, value in self.settings.items() if key in keys}
            known = {option.key for rules in load_rules(self._scenario, core) for option in rules.options}
            self.settings = {key: value for key, value in self.settings.items() if key in known}

    def _forces_offered(self, side: Side) -> list[tuple[str, str]]:
        """Without those that this core cannot field. A broken file stays, to say what is wrong with it."""
        charts = self._setup.charts
        return [
            (label, name)
            for label, name in self._listed["forces"]
            if name in (self._forces[side], *self._broken) or self._can_field(name, charts)
        ]

    def _can_field(self, name: str, charts: Charts) -> bool:
        if (name, charts.core) not in self._fielded:
            self._fielded[name, charts.core] = False
            with suppress(BadInput):
                self._fielded[name, charts.core] = bool(load_force(name, charts))
        return self._fielded[name, charts.core]

    def refresh(self) -> None:
        setup = self.chosen()
        self.notes = setup.warnings()
        self._setup, self._map = setup, Preview(setup)

    def take_file(self, path: Path, side: Side | None = None) -> None:
        if self.app.go.offer_to_games(path):
            return
        kind, _ = read_document(path)
        if (game := kind_for(kind).name) != SKIRMISH.name:
            self.app.go.set_up(game, str(path))
        elif kind == "scenario":
            self._pick_scenario(enlist(self._listed["scenarios"], kind, path))
        elif kind == "warband":
            self._pick_force(side or "red", enlist(self._listed["forces"], kind, path))
        else:
            raise BadInput(
                tr("this is a {kind} file; a scenario or a warband is wanted here", kind=kind), file=str(path)
            )

    def _pick_scenario(self, name: str) -> None:
        if name == FROM_FILE:
            return self.browse(tr("Open a scenario"), "scenarios", self.take_file)
        if (game := self._games.get(name)) and game != SKIRMISH.name:
            return self.app.go.set_up(game, name)
        general = {option.key for option in self._setup.charts.options}
        self.settings = {key: value for key, value in self.settings.items() if key in general}
        self._scenario, self.first = name, 0
        self._drop_foreign_options()
        return self.changed()

    def _pick_force(self, side: Side, name: str) -> None:
        if name == FROM_FILE:
            return self.browse(tr("Open a warband"), "warbands", partial(self.take_file, side=side))
        self._forces[side] = name
        return self.changed()

    def _pick_seat(self, side: Side, seat: str) -> None:
        self._seats[side] = seat
        self.changed()

    # Layout

    def lay_out_own(self, room: FRect) -> None:
        widgets, top = self.app.widgets, room.top
        self._scenario_box = FRect(room.left, top, 330, 560)
        self._side_boxes = {
            side: FRect(room.left + 342 + 254 * n, top, 242, 560) for n, side in enumerate(SIDES)
        }
        widgets.drop_down(
            _field(self._scenario_box, 36),
            [*self._listed["scenarios"], OTHER_FILE],
            self._scenario,
            self._pick_scenario,
        )
        for side, box in self._side_boxes.items():
            widgets.drop_down(_field(box, 36), SEATS, self._seats[side], partial(self._pick_seat, side))
            widgets.drop_down(
                _field(box, 76),
                [*self._forces_offered(side), OTHER_FILE],
                self._forces[side],
                partial(self._pick_force, side),
            )

    # Drawing

    def paint(self, pen: Pen) -> None:
        self._draw_scenario(pen, self._scenario_box)
        for side, box in self._side_boxes.items():
            self._draw_side(pen, side, box)

    def _draw_scenario(self, pen: Pen, box: FRect) -> None:
        section(pen, box, tr("Scenario"))
        self._map.draw(pen, FRect(box.left + 12, box.top + 78, box.width - 24, box.width - 24))
        pen.paragraph(
            scenario_summary(self._setup.scenario),
            box.left + 12,
            box.top + box.width + 64,
            box.width - 24,
            13,
            most_lines=9,
        )

    def _draw_side(self, pen: Pen, side: Side, box: FRect) -> None:
        force, models = self._setup.forces[side], self._map.state.warband(side)
        side_section(pen, box, side)
        pen.text(
            " · ".join(
                (
                    model_count(len(models)),
                    crown_count(force.cost),
                    tr("Prestige {prestige}", prestige=force.prestige),
                )
            ),
            box.left + 12,
            box.top + 114,
            11.5,
            MUTED,
            most=box.width - 20,
        )
        groups = list({model.fighter.group: model for model in models}.values())
        step, y = min(58.0, (box.height - 146) / len(groups)), box.top + 140
        for model in groups:
            count = sum(other.fighter.group == model.fighter.group for other in models)
            pen.picture(portrait(model, pen.px(min(24, step - 2))), box.left + 24, y + min(step, 34) / 2)
            pen.text(
                spoken(model) if count == 1 else f"{named('model', model.fighter.type)} × {count}",
                box.left + 44,
                y,
                13,
                most=box.width - 52,
            )
            if lines := int((step - 20) / 14.5):
                kit = ", ".join(map(item_name, model.fighter.equipment))
                pen.paragraph(kit, box.left + 44, y + 17, box.width - 52, 11, MUTED, most_lines=lines)
            y += step


def _field(box: FRect, down: float) -> FRect:
    return FRect(box.left + 12, box.top + down, box.width - 24, 32)
