"""Team Operations in the scenario editor."""

from __future__ import annotations

from collections.abc import Iterator

from engine.bots.seats import HELPER
from engine.core.errors import BadInput
from engine.core.players import HUMAN
from engine.core.state import SIDES, Side
from engine.core.terrain import Terrain
from engine.drafts.draft import Changes, Data, Draft, Place
from engine.drafts.editor import Editor, Problem
from engine.drafts.grips import GRID, Grip, Size, snap
from engine.drafts.labels import Offers
from engine.drafts.layout import Layout, struct_or_none
from engine.drafts.things import Ground
from engine.files.conform import conform
from engine.files.content import locate
from engine.games.operations.armies import Army
from engine.games.operations.building.offered import keyword_choices
from engine.games.operations.editions.charts import EditionRules
from engine.games.operations.eyes import EYES
from engine.games.operations.files.setups import DEFAULT_ARMIES, army_for, load_edition, shipped_orders
from engine.games.operations.files.version_one import operation_from_version_one
from engine.games.operations.maps import Map
from engine.games.operations.oddities import oddities
from engine.games.operations.order_cards import OrderCard
from engine.games.operations.playable import faults_of
from engine.games.operations.rules import DISTANCES, Mission, Operation, Teams
from engine.games.operations.setup import Setup
from engine.games.operations.wording import army_labels
from engine.games.operations.wording.editor_labels import CHOICES, FIELDS
from engine.games.operations.wording.orders import order_in_full
from engine.geometry.shapes import Point
from engine.rules.ending import Ending
from engine.text.language import figure, tr
from engine.text.words import sentence_case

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


class MapZone(Ground):
    """A zone of any other map. Its grip sets how far it keeps from the middle."""

    page = "mission"

    def __init__(self, map_: Map, side: Side) -> None:
        self.key, self.second, self._map, self._side = ("zone", side), side == "blue", map_, side
        self.outline, self._distance = map_.outline(side), DISTANCES[map_.name]
        self._away: float = getattr(map_, self._distance)

    def grips(self) -> list[Grip]:
        map_, side = self._map, self._side
        return [
            Grip(
                "depth", map_.point(side, map_.lane(map_.centre), map_.ahead(side, map_.centre) - self._away)
            )
        ]

    def reading(self, grip: Grip, point: Point) -> str:
        return f"{self._away:g}″"

    def dragged(self, grip: Grip, point: Point) -> Changes:
        forward = self._map.ahead(self._side, point) - self._map.ahead(self._side, grip.at)
        return {("mission", self._distance): snap(self._away - forward, 0, min(self._map.size) / 2 - 3)}


class OperationsLayout(Layout):
    without_ready_made = ("order_cards",)
    mood, pieces_at, mirrored = "ash", ("table", "terrain"), True

    def __init__(self, data: Data, chart: Terrain) -> None:
        super().__init__(data, chart)
        table = data["table"]
        small = 0 < data["teams"]["points"] <= table["small_up_to"]
        self.size = table["width"] or table["small_width" if small else "large_width"], table["depth"]
        if not (table["width"] or data["teams"]["points"]) and table["small_width"] < self.size[0]:
            self.narrower = table["small_width"]
        map_ = (struct_or_none(data["mission"], Mission) or Mission()).map_on(self.size)
        if map_.name == "long_edges":
            self.things += [Strip(self.size, data["mission"]["zone_depth"], north) for north in (False, True)]
        elif map_.has_room:
            self.things += [MapZone(map_, side) for side in SIDES]
        self.things += [*self._places(), *self._pieces(table["terrain"], self.centre)]

    def first_values(self, part: str) -> Data:
        if part == "order_cards":
            return {"name": tr("New order"), "first": {"both": ["move"]}}
        return super().first_values(part)

    def hides(self, place: Place) -> bool:
        if place[0] == "mission" and place[-1] in DISTANCES.values():
            return place[-1] != DISTANCES[self.data["mission"]["deployment"]]
        return place[0] == "order_cards" and place[-1] == "on"  # it has a switch beside its name

    def reading(self, entry: Place) -> str:
        if entry[0] != "order_cards":
            return ""
        try:
            return order_in_full(conform(self.data["order_cards"][entry[1]], OrderCard), self.data["edition"])
        except BadInput as fault:
            return f"{sentence_case(fault.cause)}."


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
        return Operation(
            "blank",
            name,
            order_cards=shipped_orders(),
            endings=tuple(conform(ending, Ending) for ending in endings),
        )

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
        return faults_of(plan, self._edition(plan.edition))

    @staticmethod
    def from_version_one(original: Data, data: Data) -> tuple[Data, Data]:
        return operation_from_version_one(original), operation_from_version_one(data)

    def warnings(self, setup: Setup) -> list[Problem]:
        misfits = setup.misfits()
        return [
            *(Problem(text, "mission" if text in misfits else "teams", False) for text in setup.warnings()),
            *(Problem(text, "table", False) for text in oddities(setup.scenario.table)),
        ]
