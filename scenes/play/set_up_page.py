"""What the set-up screens of both games share: rule options, the seed, and the buttons that start."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import FRect

from engine.bots.seats import LEVELS, STYLE_NAMES, in_style
from engine.core.errors import BadInput
from engine.core.marks import MARK_NAMES
from engine.core.options import Option, Value, overlap, value_text
from engine.core.players import HUMAN
from engine.core.state import Side
from engine.core.terms import side_name
from engine.files.content import catalogue
from engine.files.folders import user_folder
from engine.games.option_names import option_name, option_text, value_shown
from engine.games.registry import AnySetup
from scenes.play.dialogs.rules import RulesDialog
from scenes.ui.app import App
from scenes.ui.page import Page, section
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, FAINT, GOLD, MUTED, PANEL, TEXT, side_text, width_of
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

FROM_FILE = ""
OTHER_FILE = (later("From a file…"), FROM_FILE)
SEATS = (
    (later("A person"), HUMAN),
    *((later("{level} bot", level=level), name) for name, level in LEVELS.items()),
    *((later("{level} bot", level=name), in_style(style)) for style, name in STYLE_NAMES.items()),
)
_OPTIONS_A_PAGE, _OPTION_HEIGHT = 6, 82


class SetUpPage(Page, ABC):
    start_tips = "", ""
    """For “Set up for me” and for “Start”."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.settings: dict[str, Value] = {}
        self.notes: list[str] = []
        self._usual: dict[str, Value] = {}
        self.fault = self._seed = ""

    @abstractmethod
    def chosen(self) -> AnySetup:
        """Raises `BadInput` if the choices cannot be played."""

    @abstractmethod
    def refresh(self) -> None:
        """Take in the choices, as far as they can be played. Raises `BadInput` where they cannot."""

    @abstractmethod
    def offered(self) -> list[tuple[Option, Value]]:
        """The options to list, with their values."""

    @abstractmethod
    def find_new_files(self) -> None:
        """List the scenarios and forces that have been saved since, as the lab's variants are."""

    @abstractmethod
    def lay_out_own(self, room: FRect) -> None:
        """Make the game's own widgets, beside the options."""

    # The choices

    @property
    def seed(self) -> int | None:
        seed = self._seed.strip()
        if seed and not seed.removeprefix("-").isdecimal():
            raise BadInput(
                tr("“{seed}” is not a whole number; leave it empty for fresh dice", seed=seed), place="seed"
            )
        return int(seed) if seed else None

    def changed(self, rebuild: bool = True) -> None:
        """A choice that cannot be played stays as it was made, with the cause beside the start buttons."""
        try:
            self.refresh()
            self.fault, self._usual = "", {option.key: usual for option, usual, _ in self.changes()}
        except BadInput as fault:
            self.fault = str(fault)
        if rebuild:
            self.app.rebuild()

    def reword(self) -> None:
        self.changed(rebuild=False)

    def browse(
        self, title: str, folder: str, picked: Callable[[Path], object], also: tuple[str, ...] = ()
    ) -> None:
        self.app.rebuild()
        self.app.browse(title, user_folder(folder), (".toml", *also), picked)

    def set_option(self, option: Option, value: Value, rebuild: bool = False) -> None:
        self.settings = self._with(option, value)
        self.changed(rebuild or any(map(partial(overlap, option), dict(self.offered()))))

    def _with(self, option: Option, value: Value) -> dict[str, Value]:
        """It comes last, as the last of two options that set one value wins."""
        return {key: old for key, old in self.settings.items() if key != option.key} | {option.key: value}

    def chosen_with(self, option: Option, value: Value) -> AnySetup:
        settings, self.settings = self.settings, self._with(option, value)
        try:
            return self.chosen()
        finally:
            self.settings = settings

    def changes(self) -> list[tuple[Option, Value, Value]]:
        """The listed options that are not as usual, each with its usual value and its present one."""
        found, settings = [], self.settings
        for option, value in self.offered():
            if option.key in settings:
                self.settings = {key: other for key, other in settings.items() if key != option.key}
                try:
                    with suppress(BadInput):  # the other choices may rule the usual value out
                        usual = dict(self.chosen().options)[option]
                        found += [(option, usual, value)] * (usual != value)
                finally:
                    self.settings = settings
        return found

    def caption(self) -> str:
        changed = [f"{option_name(key)} = {value_shown(value)}" for key, value in self.settings.items()]
        return ", ".join(changed) or tr("With the usual options")

    def way_back(self) -> Command:
        tip = tr("The scenario, forces, options and seed.")
        return Command(tr("Change the game…"), self._come_back, tip=tip)

    def _come_back(self) -> None:
        self.find_new_files()
        self.app.show(self)

    def _set_seed(self, text: str) -> None:
        self._seed = text
        self.changed(rebuild=False)

    def _start(self, set_up_for_me: bool) -> None:
        self.app.go.start(self.chosen(), set_up_for_me=set_up_for_me, page=self)

    # Layout

    def lay_out(self) -> None:
        area = self.area
        box = self._options_box = FRect(area.right - 390, area.top + 46, 390, 560)
        widgets = self.app.widgets
        self.lay_out_own(FRect(area.left, box.top, 838, box.height))
        for option, value, y in self._options_in_view():
            change, width = partial(self.set_option, option), _field_width(option)
            field = FRect(box.right - 12 - width, y, width, 26)
            if option.free:
                widgets.entry(field, value_text(self.settings.get(option.key, value)), change)
            else:
                choices = [
                    (value_shown(choice), choice) for choice in dict.fromkeys((*option.choices, value))
                ]
                widgets.drop_down(field, choices, value, change)
        count = len(self.offered())
        label = tr("‹ First options") if self.first + _OPTIONS_A_PAGE >= count else tr("More options ›")
        for more in self.more(label, count, _OPTIONS_A_PAGE):
            widgets.button(FRect(box.right - 152, box.bottom - 34, 140, 26), more)
        widgets.entry(FRect(area.right - 150, area.top + 4, 150, 30), self._seed, self._set_seed)
        back = Command(tr("Back"), self.app.go.title)
        widgets.button(FRect(area.left, area.bottom - 52, 90, 42), back)
        rules = Command(tr("Rules"), lambda: self.app.open(RulesDialog(self.app, self.chosen())), "f2")
        widgets.button(FRect(area.left + 100, area.bottom - 52, 90, 42), rules)
        self.update(0)

    def update(self, seconds: float) -> None:
        lab = Command(
            tr("To the lab"),
            lambda: self.app.go.lab(self),
            enabled=not self.fault,
            tip=tr("Bots play this game many times over."),
        )
        self.app.widgets.row("lab", FRect(self.area.left + 200, self.area.bottom - 52, 110, 42), [lab])
        for index, (label, tip) in enumerate(
            zip((tr("Set up for me"), tr("Start")), self.start_tips, strict=True)
        ):
            start = partial(self._start, index == 0)
            command = Command(label, start, primary=index == 1, enabled=not self.fault, tip=tip)
            place = FRect(self.area.right - 390 + 200 * index, self.area.bottom - 52, 190, 42)
            self.app.widgets.row(label, place, [command])

    def _options_in_view(self) -> list[tuple[Option, Value, float]]:
        options = self.offered()[self.first :][:_OPTIONS_A_PAGE]
        return [(*pair, self._options_box.top + 36 + _OPTION_HEIGHT * n) for n, pair in enumerate(options)]

    # Drawing

    def draw(self, pen: Pen) -> None:
        area, box = self.area, self._options_box
        super().draw(pen)
        pen.text(tr("Seed (empty for fresh dice)"), area.right - 160, area.top + 10, 13, MUTED, align="right")
        section(pen, box, tr("Rule options"))
        for option, _, y in self._options_in_view():
            name = option_name(option.key)
            mark, colours = f"[{tr(MARK_NAMES[option.mark])}]", (TEXT, FAINT)
            if option.key in self._usual:
                mark, colours = (
                    tr("usually {value}", value=value_shown(self._usual[option.key])),
                    (GOLD, GOLD),
                )
            room, text = box.width - 29 - _field_width(option), option_text(option)
            if pen.measure(name, 12, bold=True) + 5 + (beside := pen.measure(mark, 12)) > room:
                text, mark, beside = f"{text} {mark}", "", -5
            width = pen.text(name, box.left + 12, y + 3, 13, colours[0], bold=True, most=room - beside - 5)
            pen.text(mark, box.left + 17 + width, y + 4, 12, colours[1])
            pen.paragraph(text, box.left + 12, y + 28, box.width - 24, 12, MUTED, most_lines=3)
        note, colour = (self.fault, BAD) if self.fault else (" ".join(dict.fromkeys(self.notes)), GOLD)
        pen.paragraph(note, area.left + 324, area.bottom - 62, 514, 12.5, colour, most_lines=4)


def enlist(entries: list[tuple[str, str]], kind: str, path: Path) -> str:
    """Add a file to a list of choices, unless it is there. Returns what it is known by."""
    name = next((name for name, known in catalogue(kind).items() if known == path), str(path))
    entries += [(path.name, name)] * all(name != known for _, known in entries)
    return name


def side_section(pen: Pen, box: FRect, side: Side) -> None:
    pen.box(box, PANEL, 8)
    pen.side_mark(side, box.left + 18, box.top + 18)
    pen.text(side_name(side), box.left + 30, box.top + 8, 14, side_text(side), bold=True)


def _field_width(option: Option) -> float:
    widest = max((width_of(value_shown(choice), 13) for choice in option.choices), default=0)
    return max(84, min(widest + 56, 170))
