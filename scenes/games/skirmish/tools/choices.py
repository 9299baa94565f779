"""Decisions with a short list of answers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from engine.core.decisions import Choose
from engine.core.terms import OPTIONS, rule_name, term, zone_name
from engine.games.skirmish.attacks import strike
from engine.games.skirmish.phases.charge_moves import InterceptDecision
from engine.games.skirmish.phases.laying import PickDecision
from engine.games.skirmish.phases.start import rout_attempts, rout_test_odds
from engine.games.skirmish.psychology import losses
from engine.games.skirmish.state import Model
from engine.games.skirmish.wording.workings import text_of_rule
from engine.geometry.shapes import disc
from engine.text.language import spoken
from engine.text.words import percent, sentence_case
from scenes.games.skirmish.hazards import Risk
from scenes.games.skirmish.tools.model_tool import ModelTool
from scenes.games.skirmish.tools.targeting import attack_hint
from scenes.graph.canvas import Canvas
from scenes.play.panels.prompt import Prompt
from scenes.play.panels.rail import Item
from scenes.play.panels.shelf import MOST_ROWS, Shelf, in_rows
from scenes.table.marks import halo
from scenes.table.shading import Shading
from scenes.ui.hint import Hint
from scenes.ui.style import BAD, GOLD, GOOD, TEXT, WHITE
from scenes.ui.widgets import Command
from scenes.ui.words import tr, trn

_ACROSS = 2


class ChoiceTool(ModelTool):
    """A button for each option."""

    def label(self, option: str) -> str:
        return option

    def commands(self) -> list[Command]:
        buttons = [
            Command(self.label(option), self.doing(Choose(option)), primary=True) for option in self.options
        ]
        return [self.for_me(tr("Choose for me")), *buttons]


class ZonesTool(ChoiceTool):
    """Shades and names the zones. A role's zone that is not known before play is left out."""

    _pointed: str | None = None

    def begin(self) -> None:
        whole = self.view.board.area.outline
        zones = self.view.scenario.zones_by_name.items()
        self._zones = {name: zone for name, zone in zones if zone.area.outline != whole}
        for zone in self._zones.values():
            self.ground.add(Shading(zone.area.healed, GOLD, 34))
        self.ground.add(Risk(self.view))

    def paint(self, canvas: Canvas) -> None:
        for name, zone in self._zones.items():
            if name == self._pointed:
                canvas.stroke(zone.area.outline, WHITE, 2.5, closed=True)
            inside, colour = zone.area.healed.representative_point(), GOLD if name == self._pointed else TEXT
            canvas.label(sentence_case(zone_name(name)), (inside.x, inside.y), colour, size=15)


class DeployOrderTool(ZonesTool):
    def prompt(self) -> Prompt:
        text = (
            tr("You won the roll-off. Who deploys second sees the enemy's places.")
            if self.view.scenario.zones.kind == "roles"
            else tr(
                "You won the roll-off. Who deploys first picks the zone; who deploys second sees the "
                "enemy's places."
            )
        )
        return self.ask(tr("deploy first or second?"), text)

    def label(self, option: str) -> str:
        return tr("Deploy first") if option == "first" else tr("Deploy second")


class RoleTool(ZonesTool):
    def prompt(self) -> Prompt:
        return self.ask(
            tr("attack or defend?"), tr("The choice is yours. The rules say what each role needs to win.")
        )

    def label(self, option: str) -> str:
        return sentence_case(term(OPTIONS, option))


class ZoneTool(ZonesTool):
    def prompt(self) -> Prompt:
        return self.ask(
            tr("pick your zone"), tr("Click a zone on the table. The enemy takes the opposite one.")
        )

    def label(self, option: str) -> str:
        return sentence_case(zone_name(option))

    def commands(self) -> list[Command]:
        return (
            super().commands() if len(self.options) <= 2 else [self.for_me(tr("Choose for me"), primary=True)]
        )

    def aim(self) -> None:
        spot = disc(*self.pointer, 0) if self.pointer else None
        self._pointed = next(
            (name for name, zone in self._zones.items() if spot and zone.area.holds(spot)), None
        )

    def press(self) -> bool:
        if self._pointed:
            self.attempt(Choose(self._pointed))
        return bool(self._pointed)


class RoutTool(ChoiceTool):
    def begin(self) -> None:
        self.held = list(self.decision.models)

    def prompt(self) -> Prompt:
        view, side = self.view, self.decision.side
        if not self.decision.models:
            return self.ask(tr("fight on?"), tr("You take no rout test here, and may rout by choice."))
        tester = view.models[self.decision.models[0]]
        need, chance = tester.profile.leadership, percent(rout_test_odds(view, tester))
        test = (
            tr(
                "{tester} tests on Leadership {need}, with a second try for the standard: {chance} to stay.",
                tester=tester,
                need=need,
                chance=chance,
            )
            if rout_attempts(view, side) > 1
            else tr(
                "{tester} tests on Leadership {need}: {chance} to stay.",
                tester=tester,
                need=need,
                chance=chance,
            )
        )
        count = losses(view, side)
        lost = (
            tr("Your losses count as {count}.", count=count)
            if any(model.status == "out" and model.has("half_loss") for model in view.warband(side))
            else trn("You have lost {n} model.", "You have lost {n} models.", int(count))
        )
        text = " ".join((lost, test, tr("A side that routs cannot win.")))
        return self.ask(tr("rout test"), text)

    def commands(self) -> list[Command]:
        label = tr("Take the test") if self.decision.models else tr("Fight on")
        return [
            Command(tr("Rout by choice"), self.doing(Choose("rout"))),
            Command(label, self.doing(self.decision.choices[0]), "space", primary=True),
        ]

    def paint(self, canvas: Canvas) -> None:
        self.mark_ready(canvas)


class PickModelTool(ChoiceTool):
    """The options are models: click one on the table or in the roster."""

    ring = GOLD
    _first = 0

    def ready(self) -> Iterable[Item]:
        return self.options

    def about(self, model: Model) -> Hint:
        return Hint(spoken(model))

    def aim(self) -> None:
        model = self.pointed_model()
        self.hint = self.about(model) if model and model.id in self.options else None

    def press(self) -> bool:
        if model := self.pointed_model():
            self.take(model.id)
        return bool(model)

    def take(self, item: Item) -> None:
        self.choose(item)

    def paint(self, canvas: Canvas) -> None:
        for option in self.options:
            halo(canvas, self.view.models[option].shape, self.ring)

    def model_rows(self, primary: bool) -> list[Sequence[Command]]:
        """A button for each model. Too many are shown a page at a time, with “More…” keeping its place."""
        names = {option: spoken(self.view.models[option]) for option in self.options}
        buttons = [
            Command(name, self.doing(Choose(option)), primary=primary) for option, name in names.items()
        ]
        if len(buttons) > (most := _ACROSS * MOST_ROWS):
            first = self._first % len(buttons)
            more = Command(tr("More…"), partial(setattr, self, "_first", first + most - 1))
            buttons = [*(buttons * 2)[first : first + most - 1], more]
        return in_rows(buttons, _ACROSS)


class PickTool(PickModelTool):
    """A rule, a spell or an event asks for a model, or for a table edge."""

    def ready(self) -> Iterable[Item]:
        return self.decision.models

    def prompt(self) -> Prompt:
        assert isinstance(self.decision, PickDecision)
        how = (
            tr("Click a marked model, on the table or in the list.")
            if self.decision.models
            else tr("Choose an edge.")
        )
        return self.ask(rule_name(self.decision.rule), how)

    def shelf(self) -> Shelf:
        assert isinstance(self.decision, PickDecision)
        rows = self.model_rows(primary=True) if self.decision.models else ()
        return Shelf(rows, text_of_rule(self.view, self.decision.rule))

    def label(self, option: str) -> str:
        return sentence_case(zone_name(option))

    def commands(self) -> list[Command]:
        if self.decision.models:
            return [self.for_me(tr("Choose for me"))]
        return super().commands()

    def paint(self, canvas: Canvas) -> None:
        self.mark_ready(canvas)


class StrikeTool(PickModelTool):
    ring = GOOD

    def begin(self) -> None:
        self.held = list(self.decision.models)
        self._striker = self.view.models[self.decision.models[0]]

    def prompt(self) -> Prompt:
        return self.ask(
            tr("whom to strike?"),
            tr(
                "{striker} can strike any ringed enemy. Point at one for the odds, and click it.",
                striker=self._striker,
            ),
        )

    def commands(self) -> list[Command]:
        return [self.for_me(tr("Fight on for me")), *self.always()]

    def shelf(self) -> Shelf:
        return Shelf(self.model_rows(primary=True))

    def about(self, model: Model) -> Hint:
        return attack_hint(
            self.view, tr("Strike {model}", model=model), strike(self.view, self._striker, model)
        )

    def cancel(self) -> None:
        """The striker stays in hand."""

    def paint(self, canvas: Canvas) -> None:
        halo(canvas, self._striker.shape, WHITE)
        super().paint(canvas)


class InterceptTool(PickModelTool):
    def begin(self) -> None:
        assert isinstance(self.decision, InterceptDecision)
        self._path = self.decision.path
        self._charger, self._target = (
            self.view.models[m] for m in (self.decision.charger, self.decision.target)
        )

    def prompt(self) -> Prompt:
        text = tr(
            "{charger} charges {target}. Click a ringed model to take the charge instead.",
            charger=self._charger,
            target=self._target,
        )
        return self.ask(tr("intercept?"), text)

    def commands(self) -> list[Command]:
        return [self.for_me(tr("For me")), self.done(tr("Let it through"))]

    def shelf(self) -> Shelf:
        return Shelf(self.model_rows(primary=False))

    def about(self, model: Model) -> Hint:
        blows = strike(self.view, self._charger, model, charging=True)
        return attack_hint(
            self.view, tr("{charger} would strike {model}", charger=self._charger, model=model), blows
        )

    def paint(self, canvas: Canvas) -> None:
        canvas.arrow(self._path, BAD)
        halo(canvas, self._target.shape, BAD, 1.5)
        super().paint(canvas)
