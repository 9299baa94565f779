"""What stops a draft from being played, and what its author should know."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import shapely

from engine.bots.seats import HELPER
from engine.core.errors import BadInput
from engine.core.language import figure, spoken, tr
from engine.core.locales import ENGLISH, language, speaking
from engine.core.players import HUMAN
from engine.core.state import SIDES
from engine.core.terrain import Terrain
from engine.core.words import sentence_case
from engine.editing.draft import Draft, plain
from engine.editing.forms import Offers, Page, pages_of
from engine.editing.labels import KINDS
from engine.files.conform import conform
from engine.files.content import load_charts, load_force, locate
from engine.files.games import AnySetup
from engine.files.operations import DEFAULT_ARMIES, army_for, load_edition
from engine.files.scenario_writing import Plan, boxes
from engine.files.setups import DEFAULT_FORCES
from engine.operations.armies import Army
from engine.operations.editions.charts import EditionRules
from engine.operations.rules import Operation, Teams
from engine.operations.setup import Setup as OperationSetup
from engine.skirmish.scenario.definition import Scenario
from engine.skirmish.setup import Setup

_WIDTHS = (36.0, 48.0, 60.0, 72.0, 96.0, 120.0, 144.0)
_SLIVER = 0.01
"""Square inches of overlap that come only of rounding."""


class Problem(NamedTuple):
    """`page` is where to mend it. Only one that `stops` play keeps the draft from being saved."""

    text: str
    page: str = ""
    stops: bool = True


class Checker:
    """It tries drafts with the usual forces, and reads their files only once."""

    def __init__(self) -> None:
        self._charts = charts = load_charts()
        self._forces = {side: load_force(DEFAULT_FORCES[side], charts) for side in SIDES}
        self._editions: dict[int, EditionRules] = {}
        self._armies: dict[tuple[Teams, int], dict[str, Army]] = {}
        self._boxed = [piece for _, pieces in boxes() for piece in pieces]

    def _edition(self, number: int) -> EditionRules:
        if number not in self._editions:
            self._editions[number] = load_edition(locate("edition", str(number)))
        return self._editions[number]

    def terrain(self, draft: Draft) -> Terrain:
        return self._edition(draft.data["edition"]).terrain if draft.is_operation else self._charts.terrain

    def offers(self, draft: Draft) -> Offers:
        cards = [(card.spoken(), key) for key, card in self._charts.tasks.items()]
        own = draft.original.terrain.loose if isinstance(draft.original, Scenario) else ()
        widths = []
        if isinstance(
            draft.original, Operation
        ):  # a stepper would have to pass through widths that are refused
            sizes = sorted({*_WIDTHS, draft.original.table.width} - {0})
            widths = [(tr("By the points"), 0.0), *((f"{figure(width)}″", width) for width in sizes)]
        return ({"Table.width": widths} if widths else {}) | {
            "Tasks.deck": cards,
            "Tasks.pass_only_with": [(name, key) for name, key in cards if self._charts.tasks[key].who],
            "Piece.kind": [(spoken(KINDS.get(kind, kind)), kind) for kind in self.terrain(draft).kinds],
            "TerrainSetUp.loose": [(p.spoken(), plain(p)) for p in dict.fromkeys((*own, *self._boxed))],
        }

    def setup(self, plan: Plan, seed: int = 0) -> AnySetup:
        """A person against the bot. Raises `BadInput` if it cannot be played."""
        setup: AnySetup
        if isinstance(plan, Operation):
            if (key := (plan.teams, plan.edition)) not in self._armies:
                self._armies[key] = {side: army_for(DEFAULT_ARMIES[side], plan) for side in SIDES}
            rules = self._edition(plan.edition)
            setup = OperationSetup(plan, rules, self._armies[key], {"red": HUMAN, "blue": HELPER}, seed)
        else:
            setup = Setup(plan, self._charts, self._forces, {"red": HUMAN, "blue": HELPER}, seed)
        setup.check()
        return setup

    def problems(self, draft: Draft) -> list[Problem]:
        """Each table's own faults at once. With none, the first between tables, or else the warnings."""
        pages = pages_of(type(draft.original))
        faults, setup = self._tried(draft, pages)
        if setup is None:
            english = faults
            if language() != ENGLISH:
                with speaking(ENGLISH):  # a fault's page is told from its English
                    english = self._tried(draft, pages)[0]
            return [_worded(fault, source, pages) for fault, source in zip(faults, english, strict=True)]
        notes = [Problem(text, "teams" if draft.is_operation else "wall", False) for text in setup.warnings()]
        return [*notes, *(_oddities(setup.scenario) if isinstance(setup, Setup) else ())]

    def _tried(self, draft: Draft, pages: list[Page]) -> tuple[list[BadInput], AnySetup | None]:
        faults = []
        for page in pages:
            try:
                if table := draft.data.get(page.key):
                    conform(table, page.type.cls, page.key)
            except BadInput as fault:
                faults.append(fault)
        try:
            return faults, None if faults else self.setup(draft.plan())
        except BadInput as fault:
            return [fault], None


def _worded(fault: BadInput, english: BadInput, pages: list[Page]) -> Problem:
    """A file's fault names its tables and keys. Here they go by their labels."""
    labels = {page.key: page.words.label for page in pages if page.key}
    keys = "|".join(labels)
    mention = re.compile(rf"\[({keys})\]|\b({keys})\.\w+")
    page = re.search(rf"\b({keys})(?:\b|s\b)", f"{english.place} {english.cause}".replace("zone ", "zones "))
    text = mention.sub(lambda found: tr("“{label}”", label=labels[found[1] or found[2]]), fault.cause)
    return Problem(f"{sentence_case(text).rstrip('.?')}.", page[1] if page else "")


def _oddities(scenario: Scenario) -> Iterator[Problem]:
    table, zones = shapely.box(0, 0, *scenario.size), scenario.zones_by_name
    if scenario.zones.kind == "drawn":
        first, second = (zone.area.polygon for zone in zones.values())
        if first.intersection(second).area > _SLIVER:
            yield Problem(tr("The two deployment zones overlap."), "zones", False)
        if first.union(second).difference(table).area > _SLIVER:
            yield Problem(tr("A deployment zone reaches over the table's edge."), "zones", False)
    fixed = [(piece, shapely.Polygon(piece.corners)) for piece in scenario.terrain.fixed]
    gate = shapely.MultiPoint([p for m in scenario.wall.mouths for p in m.core] if scenario.wall else [])
    for piece, shape in fixed:
        if shape.difference(table).area > _SLIVER:
            yield Problem(tr("“{piece}” reaches over the table's edge.", piece=piece), "terrain", False)
        if shape.intersects(gate.convex_hull):
            yield Problem(tr("“{piece}” lies in the gate.", piece=piece), "terrain", False)
    for (one, shape), (other, its) in combinations(fixed, 2):
        if shape.intersects(its) and shape.intersection(its).area > _SLIVER:
            yield Problem(tr("“{one}” overlaps “{other}”.", one=one, other=other), "terrain", False)
