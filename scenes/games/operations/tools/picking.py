"""Decisions with a short list of answers: cards, players, units, losses and the secret ones."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from engine.core.decisions import Action, Choose, Done
from engine.core.players import player_name
from engine.core.terms import rule_name, term, zone_name
from engine.games.operations.actions import Allocate, PlaceObjective
from engine.games.operations.casualties import AllocateDecision
from engine.games.operations.editions.melee import fighters
from engine.games.operations.eyes import seen
from engine.games.operations.names import CAUSES
from engine.games.operations.order_cards import STAGE_NAMES
from engine.games.operations.orders import BLANK
from engine.games.operations.phases.asking import PickDecision
from engine.games.operations.phases.laying import ObjectiveDecision
from engine.games.operations.setup import Setup
from engine.games.operations.state import OBJECTIVES, Battle
from engine.games.operations.steps import Ask
from engine.games.operations.units import Unit
from engine.games.operations.wording.orders import order_text
from engine.games.operations.wording.terms import team_number
from engine.rules.readings import sentence_of
from engine.text.words import listed, sentence_case
from scenes.games.operations.secrets import BidDialog, OrderDialog
from scenes.games.operations.table import ring_unit
from scenes.games.operations.tools.aiming import volley_hint
from scenes.games.operations.tools.unit_tool import UnitTool
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.tools.tool import SpotTool
from scenes.table.marks import halo
from scenes.table.shading import Shading
from scenes.table.tokens import badge_image
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOLD, GOOD, INK, WHITE
from scenes.ui.widgets import Command
from scenes.ui.words import tr, trc, trn

_BUTTONS = 3


class ObjectiveTool(SpotTool[Battle, Setup], UnitTool):
    def begin(self) -> None:
        assert isinstance(self.decision, ObjectiveDecision)
        self._asked, book = self.decision, self.view.scenario.book
        aims = (aim for aim in book.aims(seen(self.view, self.decision.side)) if aim.place)
        reaches = (aim.within for aim in aims if book.place(aim.place) is book.place(self._asked.place))
        self._reach = max(reaches, default=0.0) + getattr(book.place(self._asked.place), "across", 0) / 2
        self.region = self._asked.region(self.view)
        self.ground.add(Shading(self.region, GOLD, 40))

    def prompt(self) -> Prompt:
        place, number, count = self._asked.place, len(self._asked.taken) + 1, self._asked.count
        title = (
            tr("place objective {number} of {count}", number=number, count=count)
            if place == OBJECTIVES
            else tr(
                "{place}: lay marker {number} of {count}", place=rule_name(place), number=number, count=count
            )
        )
        return self.ask(title, tr("Click in the gold ground. Each side deploys in the zone of its colour."))

    def placing(self, x: float, y: float) -> Action:
        return PlaceObjective(x, y)

    def paint(self, canvas: Canvas) -> None:
        if at := self.spot:
            colour = BAD if self.hint else GOOD
            canvas.sprite(badge_image(("flag", colour), round(18 * canvas.unit)), at)
            canvas.dashed_ring(at, self._reach, colour)


class SecretTool(UnitTool):
    """The choice is made in a dialog, which is behind a curtain if the enemy is at the same screen."""

    def greet(self) -> None:
        if self.desk.keeps_secrets or self.decision.kind == Ask.BID:
            self._open()

    def _open(self) -> None:
        kind = BidDialog if self.decision.kind == Ask.BID else OrderDialog
        self.desk.show_secret(
            self.decision.side, kind(self.desk.app, self.view, self.decision, self.desk.act)
        )

    def prompt(self) -> Prompt:
        if self.decision.kind == Ask.BID:
            return self.ask(
                tr("bid"),
                tr("Bid the minutes that your side needs to deploy. The lower bid deploys and plays first."),
            )
        return self.ask(
            tr("lay an order"),
            tr("Lay an order or a blank face down. An order binds two of your teams' cards."),
        )

    def commands(self) -> list[Command]:
        if self.decision.kind == Ask.BID or self.desk.keeps_secrets:
            return [
                self.for_me(tr("Choose for me")),
                Command(tr("Choose…"), self._open, "space", primary=True),
            ]
        blank = Command(tr("Lay a blank"), self.doing(BLANK), "space", primary=True)
        return [
            self.for_me(tr("Choose for me")),
            Command(tr("Give an order…"), self._open, "o", primary=True),
            blank,
        ]


class PickTool(UnitTool):
    """The options are clicked on the table, in the rail or on a button."""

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
        return [self.for_me(tr("Choose for me"), primary=not buttons), *buttons]

    def about(self, unit: Unit) -> Hint | None:
        return None

    def aim(self) -> None:
        unit = self.pointed_unit()
        self.hint = self.about(unit) if unit and unit.id in self.options else None

    def press(self) -> bool:
        return bool(self.take_pointed())

    def take(self, item: Item) -> None:
        self.choose(item)

    def paint(self, canvas: Canvas) -> None:
        self.mark_ready(canvas)


class RulePickTool(PickTool):
    """A scenario's rule asks for a model, or for a table edge. A unit stands for its first such model."""

    def ready(self) -> Iterable[Item]:
        return UnitTool.ready(self)

    def prompt(self) -> Prompt:
        assert isinstance(self.decision, PickDecision)
        entry = self.view.scenario.book.entry(self.decision.rule)
        how = (
            tr("Click a marked model, on the table or in the list.")
            if self.decision.models
            else tr("Choose an edge.")
        )
        return self.ask(rule_name(self.decision.rule), f"{how} {sentence_of(entry) if entry else ''}")

    def buttons(self) -> list[Command]:
        if self.decision.models:
            return []
        edges = (str(edge) for edge in self.options)
        return [Command(sentence_case(zone_name(e)), self.doing(Choose(e)), primary=True) for e in edges]

    def press(self) -> bool:
        if (model := self.pointed_model()) and model.id in self.decision.models:
            self.choose(model.id)
            return True
        return super().press()

    def take(self, item: Item) -> None:
        if own := [name for name in self.decision.models if self.view.models[name].unit == item]:
            self.choose(own[0])

    def paint(self, canvas: Canvas) -> None:
        for model in (self.view.models[name] for name in self.decision.models):
            if model.on_table:
                halo(canvas, model.shape, GOLD, 2)


class TeamTool(PickTool):
    """A destroyed team's card is not marked: only its owner may know that an order keeps it in play."""

    def ready(self) -> Iterable[Item]:
        public = self.view.scenario.turn.dead_cards == "pass" or not self.desk.keeps_secrets
        laid = self.view.orders.get(self.decision.seat)
        return [
            team for team in self.options if public or (laid and laid.revealed) or self.view.units_of([team])
        ] or self.options

    def prompt(self) -> Prompt:
        if self.decision.kind == Ask.DEPLOY_TEAM:
            return self.ask(
                tr("deploy a team"),
                tr("Click one of your cards below the table. The sides take turns, a whole team at a time."),
            )
        view, laid = self.view, self.view.orders.get(self.decision.seat)
        if not view.by_teams:
            return self.ask(tr("go first?"), tr("Take your turn now, or pass and take it after the enemy's."))
        title = (
            tr("your token, play a card")
            if view.drawn and view.scenario.turn.order == "bag"
            else tr("play a card")
        )
        if view.stage:
            text = tr("Click a marked unit or its card. This phase: {phase}.", phase=STAGE_NAMES[view.stage])
            return self.ask(title, text)
        order = view.scenario.order(laid.order) if laid else None
        is_open = laid and (laid.revealed or not self.desk.keeps_secrets)
        if laid and order and is_open and set(laid.teams) & set(self.options):
            teams = listed(sorted(team_number(self.view, team) for team in laid.teams))
            binds = tr("{order} binds teams {teams}.", order=order, teams=teams)
            return self.ask(
                title,
                " ".join(
                    (tr("Click a card below the table."), binds, order_text(order, view.scenario.edition))
                ),
            )
        return self.ask(
            title,
            tr("Click a marked unit or its card. It then moves, shoots and charges.")
            if view.scenario.turn.by_units
            else tr(
                "Click a card below the table, or one of its units. That team then moves, shoots and charges."
            ),
        )

    def label(self, option: str) -> str:
        if self.view.scenario.turn.by_units:
            return self.view.units[self.view.teams[option].units[0]].name
        if self.view.round and not self.view.by_teams:
            return tr("Go first")
        return tr("Team {number}", number=team_number(self.view, option))

    def commands(self) -> list[Command]:
        passing = Command(trc("card", "Pass"), self.doing(Done()), tip=tr("The enemy must play a card."))
        for_me, *others = super().commands()
        if self.decision.kind == Ask.CARD:
            tip = tr("The bot chooses the card, and may tell units to duck. Ready… takes that back.")
            for_me = replace(for_me, tip=tip)
        return [for_me, *others, *[passing] * (Done() in self.decision.choices)]

    def take(self, item: Item) -> None:
        unit = self.view.units.get(str(item))
        super().take(unit.team if unit else item)

    def paint(self, canvas: Canvas) -> None:
        if self.view.scenario.turn.by_units:
            for waiting in self.view.units_of(map(str, self.ready())):
                ring_unit(canvas, self.view, self.view.units[waiting.transport or waiting.id], GOLD, 1.5)
        if (unit := self.pointed_unit()) and unit.team in self.options:
            for mate in self.view.units_of([unit.team]):
                ring_unit(canvas, self.view, mate, GOLD)


class PlayerTool(PickTool):
    def prompt(self) -> Prompt:
        return self.ask(
            tr("who plays next?"),
            tr("Each player of your side plays one card, in the order that you choose."),
        )

    def buttons(self) -> list[Command]:
        return [
            Command(player_name(option), self.doing(Choose(option)), primary=True) for option in self.options
        ]


class FightTool(PickTool):
    def prompt(self) -> Prompt:
        return self.ask(
            tr("who fights next?"),
            tr("Click a ringed unit. The sides take turns, and those that charged go first."),
        )

    def commands(self) -> list[Command]:
        return [self.always(), *super().commands()]


class StrikeTool(FightTool):
    def prompt(self) -> Prompt:
        return self.ask(
            tr("whom to strike?"),
            tr(
                "{striker} is engaged with several. Point at one for the odds, and click it.",
                striker=self._striker.name,
            ),
        )

    @property
    def _striker(self) -> Unit:
        return self.view.units[str(next(iter(UnitTool.ready(self))))]

    def about(self, unit: Unit) -> Hint:
        return volley_hint(
            self.view,
            tr("Strike {unit}", unit=unit.name),
            self.view.edition.blows_at(self.view, fighters(self.view, self._striker, unit), unit),
            unit,
        )

    def paint(self, canvas: Canvas) -> None:
        ring_unit(canvas, self.view, self._striker, WHITE)
        for target in self.options:
            ring_unit(canvas, self.view, self.view.units[target], GOOD, 2)


class AllocateTool(UnitTool):
    mid_attack = True

    def begin(self) -> None:
        choice = self.decision.choices[0]
        assert isinstance(self.decision, AllocateDecision) and isinstance(choice, Allocate)
        self._order, self._count, self._cause = list(choice.models), self.decision.count, self.decision.cause
        self._unit = self.view.units[self.decision.units[0]]

    def prompt(self) -> Prompt:
        unit, cause, count = self._unit.name, term(CAUSES, self._cause), self._count
        what = (
            trn(
                "{unit} must lose {n} model ({cause}).",
                "{unit} must lose {n} models ({cause}).",
                count,
                unit=unit,
                cause=cause,
            )
            if self._cause in ("morale", "wreck")
            else trn(
                "{unit} must take {n} wound ({cause}).",
                "{unit} must take {n} wounds ({cause}).",
                count,
                unit=unit,
                cause=cause,
            )
        )
        return self.ask(
            tr("casualties"), what + (" " + tr("Those crossed out go first. Click another to put it first."))
        )

    def commands(self) -> list[Command]:
        return [
            self.always(),
            Command(
                tr("Take the losses"),
                lambda: self.attempt(Allocate(tuple(self._order))),
                "space",
                primary=True,
            ),
        ]

    def press(self) -> bool:
        if (model := self.pointed_model()) and model.id in self._order:
            order = [model.id, *(other for other in self._order if other != model.id)]
            if self.check(Allocate(tuple(order))):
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
