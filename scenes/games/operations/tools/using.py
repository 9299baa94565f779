"""The buttons for a step's options, and picking the target of one."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from engine.games.operations.measuring import ring_of
from engine.games.operations.phases.asking import UnitsDecision
from engine.games.operations.steps import Ask
from engine.text.locales import language
from scenes.games.operations.table import ring_unit
from scenes.games.operations.tools.options import Option, abilities_in, company_in
from scenes.games.operations.tools.unit_tool import UnitTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.panels.shelf import Shelf, in_rows, picked
from scenes.play.tools.tool import Question
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOLD, GOOD
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_ACROSS, _AT_ONCE = 2, 6


class OptionsTool(UnitTool):
    """Its shelf has the options of the unit in hand or, if that has none, those of the whole team."""

    _first = 0
    _worded: tuple[str, list[Option]] | None = None

    @property
    def every_option(self) -> list[Option]:
        """They are worded again if the language changes."""
        view, decision = self.view, self.decision
        assert isinstance(decision, UnitsDecision)
        if self._worded is None or self._worded[0] != language():
            company = company_in(view, decision) if decision.kind in (Ask.DEPLOY, Ask.MOVE) else ()
            self._worded = language(), [*abilities_in(view, decision), *company]
        return self._worded[1]

    def shelf(self, chosen: Option | None = None) -> Shelf:
        options = [option for option in self.every_option if option.unit in self.held] or self.every_option
        buttons = [self._button(option, options, option is chosen) for option in options]
        if len(buttons) > _AT_ONCE:
            first = self._first if self._first < len(buttons) else 0
            more = Command(tr("More…"), partial(setattr, self, "_first", first + _AT_ONCE - 1))
            # The last page is filled from the first, so that the buttons keep their number.
            buttons = [*(buttons * 2)[first : first + _AT_ONCE - 1], more]
        return Shelf(in_rows(buttons, _ACROSS))

    def _button(self, option: Option, shown: list[Option], is_chosen: bool) -> Command:
        unit = self.view.units[option.unit].name
        is_common = sum(other.name == option.name for other in shown) > 1
        label = " · ".join(filter(None, (option.name, option.chance, unit * is_common)))
        return Command(
            picked(label, is_chosen),
            lambda: self.desk.change_tool(TargetTool(self, option)),
            tip=f"{unit}. {option.about}",
        )


class TargetTool(UnitTool):
    """It stands in for the step's tool until a target is clicked, or the option is put down."""

    def __init__(self, step: OptionsTool, option: Option) -> None:
        super().__init__(step.desk, Question(step.setup, step.view, step.decision, step.last))
        self._step, self._place = step, step.every_option.index(option)
        self.held = [option.unit]

    @property
    def _option(self) -> Option:
        return self._step.every_option[self._place]

    def ready(self) -> Iterable[Item]:
        return self._option.actions

    @property
    def ticking(self) -> bool:
        return self._step.ticking

    def tick(self, seconds: float) -> None:
        """A bid's clock runs on."""
        self._step.tick(seconds)

    @property
    def _chance(self) -> tuple[str, ...]:
        chance = self._option.chance
        return (tr("It manifests {chance}.", chance=chance),) * bool(chance)

    def prompt(self) -> Prompt:
        option = self._option
        target = self.view.units[next(iter(option.actions))].name
        how = (
            tr("Click a marked unit, on the table or in the list.")
            if len(option.actions) > 1
            else f"{target}."
        )
        return self.ask(option.name, " ".join((how, *self._chance, option.about)))

    def shelf(self) -> Shelf:
        return self._step.shelf(self._option)

    def commands(self) -> list[Command]:
        first, *others = self._option.actions.values()
        go = Command(self._option.verb, self.doing(first), "space", primary=True)
        return [Command(tr("Cancel"), self.cancel), *[go] * (not others)]

    def cancel(self) -> None:
        self.desk.change_tool(self._step)

    def _about(self, unit: str) -> Hint:
        option, name = self._option, self.view.units[unit].name
        if unit in option.actions:
            return Hint(f"{option.name}: {name}", self._chance, GOOD)
        return Hint(tr("Not on {unit}", unit=name), (option.about,), BAD)

    def aim(self) -> None:
        self.hint = self._about(unit.id) if (unit := self.pointed_unit()) else None

    def press(self) -> bool:
        return bool(self.take_pointed())

    def take(self, item: Item) -> None:
        if unit := self.view.units.get(str(item)):
            target = unit.host or unit.id
            if action := self._option.actions.get(target):
                self.attempt(action)
            else:
                self.desk.tell(self._about(target))

    def paint(self, canvas: Canvas) -> None:
        view, pointed = self.view, self.pointed_unit()
        user = view.units[self._option.unit]
        ring_unit(canvas, view, view.units[user.transport or user.id], GOLD, 2)
        for target in (view.units[unit] for unit in self._option.actions):
            ring_unit(canvas, view, view.units[target.transport or target.id], GOOD, 2)
        if pointed and pointed is not user and pointed.id in self._option.actions and user.on_table:
            canvas.arrow([ring_of(view, unit).centre for unit in (user, pointed)], GOOD)
