"""How a skirmish is shown."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import dist

from pygame import FRect

from engine.core.decisions import Action, Decision
from engine.core.events import Event
from engine.core.lines import Gauge
from engine.core.state import SIDES, Side
from engine.core.terrain import Feature
from engine.games.skirmish.actions import Cast, Charge, Shoot
from engine.games.skirmish.events import (
    AttackMade,
    ModelMoved,
    ModelRemoved,
    RandomEventCame,
    RandomEventStruck,
    SpellCast,
    TurnBegan,
    WeatherCame,
)
from engine.games.skirmish.game import SET_UP, TURN
from engine.games.skirmish.phases.dealing import CardDecision
from engine.games.skirmish.scoring import score
from engine.games.skirmish.spells import InPlay
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.steps import Ask
from engine.games.skirmish.table_events import TaskCompleted, TokenDeposited
from engine.games.skirmish.wording.endings import ways_to_win
from engine.games.skirmish.wording.gauges import dangers, gauges, roles_told
from engine.games.skirmish.wording.terms import PHASE_NAMES, terrain_rules
from engine.games.skirmish.wording.workings import in_play_text
from engine.geometry.shapes import Point
from engine.text.language import spoken
from scenes.games.skirmish.animator import SkirmishAnimator
from scenes.games.skirmish.deeds import deed_of, summary
from scenes.games.skirmish.dice_tray import DiceTray
from scenes.games.skirmish.hand import HandDialog
from scenes.games.skirmish.help import SkirmishHelp
from scenes.games.skirmish.model_sheet import ModelSheet
from scenes.games.skirmish.orders import matters_of
from scenes.games.skirmish.roster import Roster, Row, row_hint, rows_of
from scenes.games.skirmish.spell_marks import ARCANE
from scenes.games.skirmish.sprites import signs_of, sitters_of
from scenes.games.skirmish.table import SkirmishTable, Spotlight
from scenes.games.skirmish.tasks import Face, TaskStrip, card_hint, faces_of
from scenes.games.skirmish.threats import Threats
from scenes.games.skirmish.tools.catalogue import TOOLS
from scenes.games.skirmish.unit_card import UnitCard
from scenes.play.panels.rail import Item
from scenes.play.panels.top_bar import Standing
from scenes.play.playback import Playback, Telling
from scenes.play.stage import Focus, Stage
from scenes.table.sitters import Sitter
from scenes.ui.app import App, Screen
from scenes.ui.hint import Hint
from scenes.ui.pen import Pen
from scenes.ui.style import MUTED, WHITE
from scenes.ui.words import later, tr, trn


class SkirmishStage(Stage[Battle]):
    table: SkirmishTable
    roster: Roster
    make_table, make_animator = SkirmishTable, SkirmishAnimator
    tools, feat, telling = TOOLS, TaskCompleted, Telling(AttackMade, deed_of, summary)
    sounds = {
        ModelMoved: "step",
        ModelRemoved: "fall",
        TurnBegan: "round",
        TaskCompleted: "task",
        TokenDeposited: "task",
    }
    headlines = {
        WeatherCame: later("The weather is rolled"),
        RandomEventCame: later("A random event"),
        RandomEventStruck: later("A random event"),
        TaskCompleted: later("A task is done"),
    }
    deals_secrets = True

    def __init__(self, playback: Playback[Battle]) -> None:
        super().__init__(playback)
        self.has_cards = bool(playback.state.scenario.tasks)
        self.matters = matters_of(playback.state.charts)
        self._spotlight = self.table.add(Spotlight(self.table))
        self.threats = self.table.add(Threats(self.table))
        self._faced: tuple[int, tuple[Face, ...]] = -1, ()

    @property
    def may_measure(self) -> bool:
        return self.state.may_measure

    @property
    def faces(self) -> tuple[Face, ...]:
        if self._faced[0] != self.playback.revision:
            self._faced = self.playback.revision, faces_of(self.state)
        return self._faced[1]

    def build(self, rail: FRect, card: FRect, dice: FRect, strip: FRect) -> None:
        self.roster, self._card = Roster(rail, self.table.palette), UnitCard(card)
        self.dice_tray, self.tasks = DiceTray(dice), TaskStrip(strip)

    def sitters(self) -> Iterable[Sitter]:
        return sitters_of(self.state.models.values())

    def note(self, event: Event) -> None:
        if isinstance(event, AttackMade | ModelMoved | SpellCast) and event.model:
            self._carded = event.model

    def standing(self, deciding: Side | None) -> Standing:
        """In set-up it is nobody's turn, so the bar shows the side that is `deciding`."""
        state = self.state
        steps = tuple(dict.fromkeys(PHASE_NAMES[phase] for phase in (TURN if state.round else SET_UP)))
        stage = (
            tr("Round {round} of {last_round}", round=state.round, last_round=state.last_round)
            if state.last_round
            else tr("Round {round}", round=state.round)
        )
        scores = state.outcome.score if state.outcome else {side: score(state, side) for side in SIDES}
        return Standing(
            stage if state.round else tr("Set-up"),
            None if state.outcome else state.side if state.round else deciding,
            steps,
            "" if state.outcome else PHASE_NAMES[state.phase],
            tuple(scores[side]["total"] for side in SIDES),
            tr("MP"),
        )

    def gauges(self) -> tuple[Gauge, ...]:
        return gauges(self.state)

    def ways_to_win(self) -> list[str]:
        return [*roles_told(self.playback.game.state.ledger), *ways_to_win(self.state.scenario)]

    def length(self, rounds: int) -> str:
        return trn("{n} round", "{n} rounds", rounds)

    def without_a_winner(self, reason: str) -> str:
        return tr("no result") if reason == "time" else tr("loses")

    def help(self, app: App) -> Screen:
        return SkirmishHelp(app)

    def places(self, items: Iterable[Item]) -> list[Point]:
        models = (self.state.models[item] for item in items if isinstance(item, str))
        return [model.position for model in models if model.on_table]

    def targets(self, decision: Decision) -> list[Point]:
        """Each model's nearest, and those who are charging."""
        models, nearest = self.state.models, dict[str, str]()
        aimed = [choice for choice in decision.choices if isinstance(choice, Charge | Shoot | Cast)]
        for choice in sorted(aimed, key=lambda c: -dist(models[c.model].position, models[c.target].position)):
            if models[choice.model].side != models[choice.target].side:
                nearest[choice.model] = choice.target
        charges = self.state.charges if decision.kind in (Ask.CHARGE, Ask.REACT, Ask.INTERCEPT) else ()
        return self.places([*nearest.values(), *(model for pair in charges for model in pair)])

    def terrain_rules(self, feature: Feature) -> Iterable[str]:
        return terrain_rules(self.state.charts.terrain, feature)

    def table_hint(self, point: Point) -> Hint | None:
        state = self.state
        if each := self._in_play_at(point):
            return Hint(spoken(state.working(each)), (in_play_text(state, each),), ARCANE)
        if model := self.table.model_at(point) or state.models.get(self.table.labelled_at(point)):
            under = (state.working(each) for each in state.in_play if model.id in each.models)
            notes = [tr("Under: {name}", name=working) for working in under]
            notes += dangers(state, model.shape) if self.may_measure else ()
            return Hint(
                spoken(model),
                tuple(notes),
                WHITE,
                footnote=self.threats.note(model),
                signs=signs_of(state, model),
            )
        marker = self.table.marker_at(point)
        return Hint(marker.name, (marker.about,), MUTED) if marker else None

    def _in_play_at(self, point: Point) -> InPlay | None:
        marks = self.table.in_play
        listed = marks.listed_at(self.table.camera.to_screen(point))
        return listed or (None if self.table.model_at(point) else marks.lying_at(point))

    def details_at(self, app: App, at: Point) -> Screen | None:
        model = self.state.models.get(self._carded or "")
        return ModelSheet(app, self.state, model) if model and self._card.rect.collidepoint(at) else None

    def panel_hint(self, at: Point, may_look: bool) -> Hint | None:
        if self._carded and self._card.rect.collidepoint(at):
            return Hint(tr("Click for its rules and spells in full"), colour=MUTED)
        if (row := self.roster.row_at(at)) and self.roster.is_slim:
            return row_hint(self.state, row)
        if (
            isinstance(row, Row)
            and isinstance(row.thing, Model)
            and (signs := signs_of(self.state, row.thing))
        ):
            return Hint(spoken(row.thing), colour=WHITE, signs=signs)
        face = self.tasks.face_at(at, self.faces)
        return card_hint(face, may_look) if face else None

    def face_down_at(self, at: Point) -> Side | None:
        face = self.tasks.face_at(at, self.faces)
        return face.holder if face and not face.name else None

    def has_secret(self, view: Battle, side: Side) -> bool:
        return any(task.secret for task in view.tasks if task.holder == side)

    def hand(
        self, app: App, view: Battle, side: Side, decision: Decision | None, act: Callable[[Action], None]
    ) -> Screen:
        return HandDialog(app, view, side, decision if isinstance(decision, CardDecision) else None, act)

    def draw(self, pen: Pen, focus: Focus) -> None:
        state, held = self.state, focus.held
        pointed = self.table.model_at(focus.point) if focus.point else state.models.get(str(focus.item))
        in_hand = next((item for item in held if isinstance(item, str) and len(held) == 1), None)
        self._carded = pointed.id if pointed else in_hand or self._carded
        self._spotlight.model, self._spotlight.looking = pointed, state.models.get(in_hand or "") or pointed
        self.table.in_play.lit = self._in_play_at(focus.point) if focus.point and state.in_play else None
        self.threats.model = None if focus.pressed or (pointed and pointed.id in held) else pointed
        self._spotlight.with_sight = not held and focus.resting and not self.animator.tweens
        pen.changed += self.table.render(pen.surface, pen.spoilt)
        # A drag over a crowd would repaint the roster again and again.
        item = None if focus.pressed else pointed.id if pointed else focus.item
        self.roster.show(pen, rows_of(state, focus.ready, held if item is None else {*held, item}))
        carded = state.models.get(self._carded or "")
        self._card.show(pen, state, carded)
        if self.has_cards:
            self.tasks.draw(pen, self.faces)
