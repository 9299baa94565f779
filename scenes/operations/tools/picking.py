"""Decisions with a short list of answers: cards, players, units, losses and the secret ones."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist

from engine.core.decisions import Choose, Done
from engine.core.dice import chance
from engine.core.players import player_name
from engine.core.words import counted, listed, percent
from engine.geometry.regions import nearest_spot
from engine.operations.actions import Allocate, PlaceObjective
from engine.operations.casualties import AllocateDecision
from engine.operations.editions.eighth.charts import charts_of
from engine.operations.editions.eighth.psychic import denier, smite_target
from engine.operations.editions.melee import fighters
from engine.operations.measuring import ring_of
from engine.operations.orders import BLANK
from engine.operations.phases.set_up import objective_region
from engine.operations.rules import ORDER_NAMES
from engine.operations.state import Unit
from engine.operations.wording.terms import ORDER_TEXTS, team_number
from scenes.graph.canvas import Canvas
from scenes.operations.dialogs import BidDialog, OrderDialog
from scenes.operations.tools.aiming import volley_hint
from scenes.operations.tools.unit_tool import UnitTool
from scenes.operations.view import ring_unit
from scenes.panels.hint import Hint
from scenes.panels.prompt import Prompt
from scenes.panels.rail import Item
from scenes.style import BAD, GOLD, GOOD, INK, WHITE
from scenes.table.marks import halo
from scenes.table.shading import Shading
from scenes.table.tokens import badge_image
from scenes.widgets import Command

_PLAY, _BUTTONS = 12, 3


class ObjectiveTool(UnitTool):
    def begin(self) -> None:
        self._region = objective_region(self.view)
        self._action: PlaceObjective | None = None
        self.ground.add(Shading(self._region, GOLD, 40))

    def prompt(self) -> Prompt:
        title = f"place objective {len(self.view.objectives) + 1} of {self.view.scenario.mission.objectives}"
        return self.ask(title, "Click in the gold ground. Red deploys in the south, and Blue in the north.")

    def commands(self) -> list[Command]:
        return [self.for_me("Place mine for me", primary=True)]

    def aim(self) -> None:
        self._action = self.hint = None
        if self.pointer:
            spot = nearest_spot(self._region, self.pointer)
            self._action = PlaceObjective(
                *(spot if dist(spot, self.pointer) <= self.play(_PLAY) else self.pointer)
            )
            self.hint = (
                self.refused(refusal) if (refusal := self.decision.check(self.view, self._action)) else None
            )

    def press(self) -> bool:
        return True

    def release(self, dragged: bool) -> None:
        if self._action:
            self.attempt(self._action)

    def paint(self, canvas: Canvas) -> None:
        if self._action:
            at, colour = (self._action.x, self._action.y), BAD if self.hint else GOOD
            canvas.sprite(badge_image(("flag", colour), round(18 * canvas.unit)), at)
            canvas.dashed_ring(at, self.view.scenario.mission.held_within, colour)


class SecretTool(UnitTool):
    """The choice is made in a dialog, which is behind a curtain if the enemy is at the same screen."""

    def greet(self) -> None:
        if self.desk.keeps_secrets or self.decision.kind == "bid":
            self._open()

    def _open(self) -> None:
        kind = BidDialog if self.decision.kind == "bid" else OrderDialog
        self.desk.show_secret(
            self.decision.side, kind(self.desk.app, self.view, self.decision, self.desk.act)
        )

    def prompt(self) -> Prompt:
        if self.decision.kind == "bid":
            return self.ask(
                "bid",
                "Bid the minutes that your side needs to deploy. The lower bid deploys and plays first.",
            )
        return self.ask(
            "lay an order", "Lay an order or a blank face down. An order binds two of your teams' cards."
        )

    def commands(self) -> list[Command]:
        if self.decision.kind == "bid" or self.desk.keeps_secrets:
            return [self.for_me("Choose for me"), Command("Choose…", self._open, "space", primary=True)]
        blank = Command("Lay a blank", self.doing(BLANK), "space", primary=True)
        return [self.for_me("Choose for me"), Command("Give an order…", self._open, "o", primary=True), blank]


class PickTool(UnitTool):
    """The options are clicked on the table, in the rail or on a button."""

    @property
    def options(self) -> list[str]:
        return [choice.option for choice in self.decision.choices if isinstance(choice, Choose)]

    def ready(self) -> Iterable[Item]:
        return self.options

    def label(self, option: str) -> str:
        return self.view.units[option].name

    def buttons(self) -> list[Command]:
        options = list(self.ready())
        return (
            [Command(self.label(str(o)), self.doing(Choose(str(o))), primary=True) for o in options]
            if len(options) <= _BUTTONS
            else []
        )

    def commands(self) -> list[Command]:
        buttons = self.buttons()
        return [self.for_me("Choose for me", primary=not buttons), *buttons]

    def about(self, unit: Unit) -> Hint | None:
        return None

    def aim(self) -> None:
        unit = self.pointed_unit()
        self.hint = self.about(unit) if unit and unit.id in self.options else None

    def press(self) -> bool:
        if unit := self.pointed_unit():
            self.take(unit.id)
        return bool(unit)

    def take(self, item: Item) -> None:
        if item in self.options:
            self.attempt(Choose(str(item)))

    def paint(self, canvas: Canvas) -> None:
        self.mark_ready(canvas)


class TeamTool(PickTool):
    """A destroyed team's card is not marked: only its owner may know that an order keeps it in play."""

    def ready(self) -> Iterable[Item]:
        public = self.view.scenario.turn.dead_cards == "pass" or not self.desk.keeps_secrets
        laid = self.view.orders.get(self.decision.seat)
        return [
            team for team in self.options if public or (laid and laid.revealed) or self.view.units_of([team])
        ] or self.options

    def prompt(self) -> Prompt:
        if self.decision.kind == "deploy_team":
            return self.ask(
                "deploy a team",
                "Click one of your cards below the table. The sides take turns, a whole team at a time.",
            )
        laid = self.view.orders.get(self.decision.seat)
        if laid and (laid.revealed or not self.desk.keeps_secrets) and set(laid.teams) & set(self.options):
            teams = listed(sorted(team_number(self.view, team) for team in laid.teams))
            order = f"{ORDER_NAMES[laid.order]} binds teams {teams}. {ORDER_TEXTS[laid.order]}"
            return self.ask("play a card", f"Click a card below the table. {order}")
        return self.ask(
            "play a card",
            "Click a card below the table, or one of its units. That team then moves, shoots and charges.",
        )

    def label(self, option: str) -> str:
        return f"Team {team_number(self.view, option)}"

    def take(self, item: Item) -> None:
        unit = self.view.units.get(str(item))
        super().take(unit.team if unit else item)

    def paint(self, canvas: Canvas) -> None:
        if (unit := self.pointed_unit()) and unit.team in self.options:
            for mate in self.view.units_of([unit.team]):
                ring_unit(canvas, self.view, mate, GOLD)


class PlayerTool(PickTool):
    def prompt(self) -> Prompt:
        return self.ask(
            "who plays next?", "Each player of your side plays one card, in the order that you choose."
        )

    def buttons(self) -> list[Command]:
        return [
            Command(player_name(option), self.doing(Choose(option)), primary=True) for option in self.options
        ]


class FightTool(PickTool):
    def prompt(self) -> Prompt:
        return self.ask(
            "who fights next?", "Click a ringed unit. The sides take turns, and those that charged go first."
        )

    def commands(self) -> list[Command]:
        return [self.always(), *super().commands()]


class StrikeTool(FightTool):
    def prompt(self) -> Prompt:
        return self.ask(
            "whom to strike?",
            f"{self._striker.name} is engaged with several. Point at one for the odds, and click it.",
        )

    @property
    def _striker(self) -> Unit:
        return self.view.units[str(next(iter(UnitTool.ready(self))))]

    def about(self, unit: Unit) -> Hint:
        return volley_hint(
            self.view,
            f"Strike {unit.name}",
            self.view.edition.blows_at(self.view, fighters(self.view, self._striker, unit), unit),
            unit,
        )


class PsychicTool(PickTool):
    def prompt(self) -> Prompt:
        chart = charts_of(self.view).psychic
        text = (
            f"Click a ringed psyker to try Smite on {chart.smite_charge}+: the nearest enemy that it "
            f"sees takes {chart.smite_wounds} mortal wounds."
        )
        return self.ask("psychic powers", text)

    def commands(self) -> list[Command]:
        first = Command(
            "Smite", self.doing(Choose(self.options[0])), "s", primary=True, tip=self.label(self.options[0])
        )
        return [self.for_me(), first, Command("End powers", self.doing(Done()), "space", primary=True)]

    def about(self, unit: Unit) -> Hint:
        chart, target, foe = (
            charts_of(self.view).psychic,
            smite_target(self.view, unit),
            denier(self.view, unit),
        )
        lines = (
            (
                f"Manifests {percent(chance(chart.dice, chart.smite_charge))}. A double 1 or 6 wounds "
                "the psyker."
            ),
            f"{foe.name} may deny it." if foe else "",
        )
        return Hint(f"Smite {target.name if target else ''}", tuple(filter(None, lines)))

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        for psyker in (self.view.units[option] for option in self.options):
            if target := smite_target(self.view, psyker):
                canvas.dashes([ring_of(self.view, unit).centre for unit in (psyker, target)], GOLD, 1.5)


class AllocateTool(UnitTool):
    def begin(self) -> None:
        choice = self.decision.choices[0]
        assert isinstance(self.decision, AllocateDecision) and isinstance(choice, Allocate)
        self._order, self._count, self._cause = list(choice.models), self.decision.count, self.decision.cause
        self._unit = self.view.units[self.decision.units[0]]

    def prompt(self) -> Prompt:
        what = (
            f"loses {counted(self._count, 'model')}"
            if self._cause in ("morale", "wreck")
            else f"takes {counted(self._count, 'wound')}"
        )
        return self.ask(
            "casualties",
            (
                f"{self._unit.name} {what} ({self._cause}). Those crossed out go first. Click another "
                "to put it first."
            ),
        )

    def commands(self) -> list[Command]:
        return [
            self.always(),
            Command(
                "Take the losses", lambda: self.attempt(Allocate(tuple(self._order))), "space", primary=True
            ),
        ]

    def press(self) -> bool:
        if (model := self.pointed_model()) and model.id in self._order:
            order = [model.id, *(other for other in self._order if other != model.id)]
            if self.decision.check(self.view, Allocate(tuple(order))):
                order[:2] = order[1], order[0]  # a wounded model keeps its place at the head
            self._order = order
        return bool(model)

    def paint(self, canvas: Canvas) -> None:
        for place, model in enumerate(self.view.models[model] for model in self._order):
            if model.on_table:
                halo(canvas, model.shape, *((BAD, 2.5) if place < self._count else (WHITE, 1)))
            if model.on_table and place < self._count:
                (x, y), arm = model.position, max(min(0.8 * model.shape.reach, 1.0), self.play(7))
                for colour, width in ((INK, 6), (WHITE, 3)):
                    for rise in (arm, -arm):
                        canvas.stroke([(x - arm, y - rise), (x + arm, y + rise)], colour, width)
