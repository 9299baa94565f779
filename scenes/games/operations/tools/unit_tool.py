"""What every tool of Team Operations has in common: what it holds is a unit."""

from __future__ import annotations

from collections.abc import Iterable

from engine.core.decisions import Refusal
from engine.core.marks import MARK_NAMES
from engine.core.terms import term
from engine.games.operations.setup import Setup
from engine.games.operations.state import Battle
from engine.games.operations.units import Model, Unit
from engine.games.operations.wording.routine import EVERY_ROUTINE
from engine.text.language import spoken
from engine.text.words import sentence_case
from scenes.games.operations.table import ring_unit
from scenes.graph.canvas import Canvas
from scenes.play.panels.rail import Item
from scenes.play.tools.tool import Tool
from scenes.ui.hint import Hint
from scenes.ui.style import GOLD
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_RULE_NAMES = {
    "turn": later("Order of play"),
    "ruling": later("Rule"),
    "spacing": later("Position"),
    "mission": later("The mission"),
    "abilities": later("Abilities"),
    "characters": later("Characters"),
    "stratagems": later("Stratagems"),
    "charging": later("Charging"),
    "fighting": later("Fighting"),
    "morale": later("Morale"),
    "movement": later("Movement"),
    "orders": later("Orders"),
    "powers": later("Powers"),
    "psychic": later("Psychic"),
    "reserves": later("Reserves"),
    "shooting": later("Shooting"),
    "templates": later("Templates"),
    "terrain": later("Terrain"),
    "transports": later("Transports"),
    "vehicles": later("Vehicles"),
    "wounding": later("Wounding"),
}


class UnitTool(Tool[Battle, Setup]):
    def ready(self) -> Iterable[Item]:
        return getattr(self.decision, "units", ())

    def rule_heading(self, refusal: Refusal) -> str:
        name, mark = (
            sentence_case(term(_RULE_NAMES, refusal.rule)),
            self.setup.mark_of(refusal.rule),
        )
        return f"{name} [{spoken(MARK_NAMES[mark])}]" if mark else name

    @property
    def in_hand(self) -> Unit | None:
        return self.view.units.get(str(self.held[0])) if self.held else None

    def pointed_model(self) -> Model | None:
        found = self.desk.table.model_at(self.pointer) if self.pointer else None
        return self.view.models[found.id] if found else None

    def pointed_unit(self) -> Unit | None:
        return self.view.units[model.unit] if (model := self.pointed_model()) else None

    def take_pointed(self) -> Unit | None:
        if unit := self.pointed_unit():
            self.take(unit.id)
        return unit

    def mark_ready(self, canvas: Canvas) -> None:
        for unit in (self.view.units[str(item)] for item in self.ready() if item in self.view.units):
            if not self.held or unit.id in self.held:
                ring_unit(canvas, self.view, unit, GOLD, 2)

    def always(self) -> Command:
        terms = tr("In every battle the bot decides: {all}. Settings takes it back.", all=EVERY_ROUTINE)

        def hand_over() -> None:
            self.desk.tell(Hint(tr("Always for me"), (terms,)))
            self.desk.leave_routine_to_the_bot()

        return Command(tr("Always for me"), hand_over, tip=terms)
