"""A skirmish in the scenario editor."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from math import dist
from typing import Any

from engine.bots.seats import HELPER
from engine.core.errors import BadInput
from engine.core.options import Option
from engine.core.players import HUMAN
from engine.core.state import SIDES, Side
from engine.core.terms import item_name
from engine.core.terrain import Terrain
from engine.drafts.draft import Changes, Data, Draft, Place, plain
from engine.drafts.editor import Editor, Problem
from engine.drafts.grips import snapped
from engine.drafts.labels import Offers
from engine.drafts.layout import Layout, struct_or_none
from engine.drafts.things import Thing
from engine.files.conform import conform
from engine.files.content import boxes
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.editor_things import DrawnZone, RoleGround, Tower, WallLine
from engine.games.skirmish.eyes import EYES
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import boxed, load_force
from engine.games.skirmish.files.setups import DEFAULT_FORCES
from engine.games.skirmish.files.version_one import scenario_from_version_one
from engine.games.skirmish.forces import Core, Force, Profile
from engine.games.skirmish.names import USUAL_TRAITS
from engine.games.skirmish.oddities import oddities
from engine.games.skirmish.playable import rule_faults
from engine.games.skirmish.qualities import QUALITIES
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.scenario.parts import Experience, Roles, Score, ScoreLine, Towers
from engine.games.skirmish.scenario.wall import Wall
from engine.games.skirmish.scenario.zones import ROLES, Zones, is_unused
from engine.games.skirmish.setup import Setup
from engine.games.skirmish.wording.abilities import ability_name
from engine.games.skirmish.wording.editor_labels import CHOICES, FIELDS
from engine.geometry.areas import Area
from engine.rules.sketch import sketch
from engine.text.language import named, tr
from engine.text.words import sentence_case

_BASES = ("20", "25", "32", "40", "50", "60", "25x50")


class SkirmishLayout(Layout):
    pieces_at = ("terrain", "fixed")

    def __init__(self, data: Data, chart: Terrain) -> None:
        super().__init__(data, chart)
        self.size, self.mood = (data["table"]["width"], data["table"]["height"]), data["mood"]
        solid = [*self._pieces(data["terrain"]["fixed"], None), *self._built()]
        self.things += [*self._zones(solid), *self._places(), *solid]
        self.is_bounded = "closing" in self.book.given

    def _built(self) -> Iterator[Thing]:
        if wall := self.data["wall"]:
            yield WallLine(wall, struct_or_none(wall, Wall), self.size)
        if towers := self.data["towers"]:
            pieces = Towers(tuple(map(tuple, towers["at"])), towers["size"]).pieces()  # even if too many
            yield from (Tower(index, piece, self.size) for index, piece in enumerate(pieces))

    def _zones(self, solid: list[Thing]) -> Iterator[Thing]:
        towers = [Area(piece.corners) for thing in solid for piece in thing.pieces if piece.kind == "tower"]
        rule, wall = struct_or_none(self.data["zones"], Zones), struct_or_none(self.data["wall"], Wall)
        if rule and rule.kind == "roles":
            now = sketch(self.book, self.size, [piece for thing in solid for piece in thing.pieces])
            with suppress(RecursionError):  # places that are measured from each other
                yield from (RoleGround(index, zone) for index, zone in enumerate(rule.sketched(now)))
            return
        with suppress(ValueError):
            zones = rule.lay_out(self.size, wall, towers) if rule else ()
            for index in range(len(zones)):
                yield DrawnZone(index, zones[index & ~1 :][:2], self.size)

    def additions(self, page: str) -> list[tuple[str, Changes, str]]:
        return (
            [(tr("Add a tower"), self._with_a_tower(), tr("Remove this tower"))] if page == "towers" else []
        )

    def _with_a_tower(self) -> Changes:
        """One more, as near to the centre as there is room."""
        towers, (x, y) = self.data["towers"], self.centre
        step = towers["size"] + 2
        spots = [snapped((x + a * step, y + b * step), self.size) for b in (0, 1, -1) for a in (0, 1, -1)]
        free = (spot for spot in spots if all(dist(spot, at) > step - 1 for at in towers["at"]))
        return {("towers", "at"): [*towers["at"], next(free, self.centre)]}

    def first_values(self, part: str) -> dict[str, Any]:
        (x, y), width = self.centre, self.size[0]
        places: dict[str, dict[str, Any]] = {
            "wall": {"start": [0, y], "end": [width, y]},
            "towers": {"at": [[x, y]]},
            "models": {"name": tr("Creature"), "profile": plain(Profile(4, 3, 3, 3, 3, 1, 3, 1, 7))},
        }
        return places.get(part) or super().first_values(part)

    def setting(self, place: Place, value: object) -> Changes:
        if (place, value) == (("zones", "kind"), "drawn"):
            return self.as_drawn()
        if value in ("roles", *ROLES) and not self.data["roles"]:
            return {place: value, ("roles",): Roles()}
        return {place: value}

    def hides(self, place: Place) -> bool:
        return place[0] == "zones" and is_unused(place[1], self.data["zones"]["kind"])

    def as_drawn(self) -> Changes:
        """Turn the zones into two outlines that lie where they do now, or where they were last drawn."""
        if len(self.data["zones"]["areas"]) == 2:
            return {("zones", "kind"): "drawn"}
        (width, height), zones = self.size, [thing for thing in self.things if isinstance(thing, DrawnZone)]
        if zones:
            return zones[0].reshaped(zones[0].outline)
        strips = {"south": (0, height / 4), "north": (0.75 * height, height)}
        areas = [
            {"name": name, "outline": [(0, low), (width, low), (width, high), (0, high)]}
            for name, (low, high) in strips.items()
        ]
        return {("zones", "kind"): "drawn", ("zones", "areas"): areas}


def _usual_game(core: Core | None = None) -> tuple[Charts, dict[Side, Force]]:
    charts = load_charts(core=core)
    return charts, {side: load_force(DEFAULT_FORCES[side], charts) for side in SIDES}


class SkirmishEditor(Editor):
    fields, choices, eyes = FIELDS, CHOICES, EYES

    def __init__(self) -> None:
        self._charts, self._forces = _usual_game()
        self._games = {self._charts.core: (self._charts, self._forces)}
        self._boxed = [piece for _, pieces in boxes() for piece in pieces]

    @staticmethod
    def blank() -> Scenario:
        score = Score(objective=ScoreLine(36, 36), casualties=ScoreLine(6, 24), heroes=ScoreLine(4, 16))
        name, zones, learning = tr("A blank skirmish"), Zones("edges", 8), Experience(1, 1, 1)
        return Scenario("blank", name, zones, score, mood="countryside", experience=learning)

    def layout(self, draft: Draft) -> Layout:
        return SkirmishLayout(draft.data, self._charts.terrain)

    def offers(self, draft: Draft) -> Offers:
        assert isinstance(draft.original, Scenario)
        cards = [(card.spoken(), key) for key, card in self._charts.tasks.items()]
        pieces = dict.fromkeys((*draft.original.terrain.loose, *self._boxed))
        bases = dict.fromkeys((*_BASES, *(model["base"] for model in draft.data["models"])))
        types = dict.fromkeys(fighter.type for force in self._forces.values() for fighter in force.fighters)
        charts = self._game(draft.data["core"])[0]
        items = (*(key for key, arm in charts.weapons.items() if not arm.natural), *charts.protection)
        keys = dict.fromkeys((*USUAL_TRAITS, *QUALITIES, *charts.abilities))
        rules = [(ability_name(charts, key), key) for key in keys]
        return {
            "Creature.base": [(tr("{size} mm", size=base.replace("x", " × ")), base) for base in bases],
            "Creature.equipment": [(sentence_case(item_name(item)), item) for item in items],
            "Creature.rules": rules,
            "ability": rules,
            "type": [(named("model", name), name) for name in types],
            "Tasks.deck": cards,
            "Tasks.pass_only_with": [(name, key) for name, key in cards if self._charts.tasks[key].who],
            "TerrainSetUp.loose": [(piece.spoken(), plain(piece)) for piece in pieces],
        }

    def setup(self, plan: Scenario, seed: int) -> Setup:
        return Setup(plan, *self._game(plan.core), {"red": HUMAN, "blue": HELPER}, seed)

    def _game(self, core: Core) -> tuple[Charts, dict[Side, Force]]:
        if core not in self._games:
            self._games[core] = _usual_game(core)
        return self._games[core]

    def faults(self, plan: Scenario) -> Iterator[BadInput]:
        return rule_faults(plan, self._game(plan.core)[0])

    @staticmethod
    def from_version_one(original: Data, data: Data) -> tuple[Data, Data]:
        """The options are the original's, as no draft could change them."""
        before = scenario_from_version_one(original)
        options = conform(original.get("options", ()), tuple[Option, ...])
        data = data | {"options": [plain(each) for each in options if data.get(each.sets.partition(".")[0])]}
        try:
            now = scenario_from_version_one(data)
        except BadInput:  # rules that still lack their tower must come along too
            now = scenario_from_version_one(data | {"towers": {"at": [[6, 6]]}})
        return before, now | {"towers": data.get("towers"), "options": before["options"]}

    @staticmethod
    def as_written(plan: Scenario) -> Scenario:
        return boxed(plan)

    def warnings(self, setup: Setup) -> list[Problem]:
        return [*(Problem(text, "wall", False) for text in setup.warnings()), *oddities(setup.scenario)]
