"""Team Operations in the scenario editor."""

from __future__ import annotations

from collections.abc import Iterator

from engine.bots.seats import HELPER
from engine.core.errors import BadInput
from engine.core.players import HUMAN
from engine.core.state import SIDES
from engine.core.terrain import Terrain
from engine.drafts.draft import Changes, Data, Draft
from engine.drafts.editor import Editor, Problem
from engine.drafts.grips import GRID, Grip, Size, snap
from engine.drafts.labels import Offers
from engine.drafts.layout import Layout
from engine.drafts.things import Ground
from engine.files.conform import conform
from engine.files.content import locate
from engine.games.operations.armies import Army
from engine.games.operations.building.offered import keyword_choices
from engine.games.operations.editions.charts import EditionRules
from engine.games.operations.eyes import EYES
from engine.games.operations.files.setups import DEFAULT_ARMIES, army_for, load_edition
from engine.games.operations.files.version_one import operation_from_version_one
from engine.games.operations.playable import setting_of
from engine.games.operations.rules import Operation, Teams
from engine.games.operations.setup import Setup
from engine.games.operations.wording import army_labels
from engine.games.operations.wording.editor_labels import CHOICES, FIELDS
from engine.geometry.shapes import Point
from engine.rules.checking import faults
from engine.rules.rule import Ending
from engine.text.language import figure, tr

_WIDTHS = (36.0, 48.0, 60.0, 72.0, 96.0, 120.0, 144.0)


class Strip(Ground):
    """A zone of Team Operations, which has only a depth."""

    page = "mission"

    def __init__(self, size: Size, depth: float, north: bool) -> None:
        self.key, self.second, self._size = ("strip", north), north, size
        self._edge, self._line = (size[1], size[1] - depth) if north else (0.0, depth)
        self.outline = [(0, self._edge), (size[0], self._edge), (size[0], self._line), (0, self._line)]

    def grips(self) -> list[Grip]:
        return [Grip("depth", (self._size[0] / 2, self._line))]

    def reading(self, grip: Grip, point: Point) -> str:
        return f"{abs(self._line - self._edge):g}″"

    def dragged(self, grip: Grip, point: Point) -> Changes:
        line = self._line + point[1] - grip.at[1]
        depth = self._edge - line if self.second else line
        return {("mission", "zone_depth"): snap(depth, 3, self._size[1] / 2 - GRID)}


class OperationsLayout(Layout):
    mood, pieces_at, mirrored = "ash", ("table", "terrain"), True

    def __init__(self, data: Data, chart: Terrain) -> None:
        super().__init__(data, chart)
        table = data["table"]
        small = 0 < data["teams"]["points"] <= table["small_up_to"]
        self.size = table["width"] or table["small_width" if small else "large_width"], table["depth"]
        if not (table["width"] or data["teams"]["points"]) and table["small_width"] < self.size[0]:
            self.narrower = table["small_width"]
        self.things += [Strip(self.size, data["mission"]["zone_depth"], north) for north in (False, True)]
        self.things += [*self._places(), *self._pieces(table["terrain"], self.centre)]


class OperationsEditor(Editor):
    fields, choices, eyes = FIELDS | army_labels.FIELDS, CHOICES | army_labels.CHOICES, EYES

    def __init__(self) -> None:
        self._editions: dict[int, EditionRules] = {}
        self._armies: dict[tuple[Teams, int], dict[str, Army]] = {}

    def _edition(self, number: int) -> EditionRules:
        if number not in self._editions:
            self._editions[number] = load_edition(locate("edition", str(number)))
        return self._editions[number]

    @staticmethod
    def blank() -> Operation:
        endings = [
            {"name": "Points", "when": "last_round", "if": {"kind": "more", "of": "points"}},
            {"name": "Draw", "when": "last_round", "winner": "draw"},
        ]
        name = tr("A blank Team Operations mission")
        return Operation("blank", name, endings=tuple(conform(ending, Ending) for ending in endings))

    def layout(self, draft: Draft) -> Layout:
        return OperationsLayout(draft.data, self._edition(draft.data["edition"]).terrain)

    def offers(self, draft: Draft) -> Offers:
        """A stepper would have to pass through widths that are refused."""
        assert isinstance(draft.original, Operation)
        sizes = sorted({*_WIDTHS, draft.original.table.width} - {0})
        return {
            "Table.width": [(tr("By the points"), 0.0), *((f"{figure(width)}″", width) for width in sizes)],
            "ModelType.keywords": keyword_choices(draft.data["edition"]),
        }

    def setup(self, plan: Operation, seed: int) -> Setup:
        if (key := (plan.teams, plan.edition)) not in self._armies:
            self._armies[key] = {side: army_for(DEFAULT_ARMIES[side], plan) for side in SIDES}
        return Setup(
            plan, self._edition(plan.edition), self._armies[key], {"red": HUMAN, "blue": HELPER}, seed
        )

    def faults(self, plan: Operation) -> Iterator[BadInput]:
        return faults(plan.book, setting_of(plan, self._edition(plan.edition)))

    @staticmethod
    def from_version_one(original: Data, data: Data) -> tuple[Data, Data]:
        return operation_from_version_one(original), operation_from_version_one(data)

    def warnings(self, setup: Setup) -> list[Problem]:
        return [Problem(text, "teams", False) for text in setup.warnings()]
