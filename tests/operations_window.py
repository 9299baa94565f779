"""The gestures of Team Operations."""

from engine.core.decisions import Choose, Done
from engine.core.players import player_name
from engine.core.referee import Ruling
from engine.games.bots import BOTS
from engine.games.operations import actions as a
from engine.games.operations.measuring import ring_of
from engine.games.operations.wording.phrasing import phrasing_of
from engine.games.operations.wording.terms import team_number
from scenes.play.dialogs.secrets import Curtain
from tests.window import Window


def middle(strides):
    return [sum(stride.path[-1][axis] for stride in strides) / len(strides) for axis in (0, 1)]


class OperationsWindow(Window):
    def unit(self, unit):
        """The model that is nearest to the unit's middle."""
        state = self.game.state
        ring = ring_of(state, state.units[unit])
        return self.spot(
            min((m.position for m in state.members(state.units[unit])), key=lambda p: ring.distance(*p))
        )

    def card(self, team=None, side=None):
        """A team's card, or a side's order."""
        stage = self.battle.stage
        y = stage.cards.rect.centery
        across = range(int(stage.cards.rect.left), int(stage.cards.rect.right), 3)
        xs = [
            x
            for x in across
            if (stage.item_at((x, y)) == team if team else stage.face_down_at((x, y)) == side)
        ]
        return xs[len(xs) // 2] * self.app.scale, y * self.app.scale

    def pick(self, unit):
        self.battle.stage.roster.bring_into_view(unit)
        self.frames(1)
        self.click(self.row(unit))

    def chip(self, label, of=""):
        """Click a chip of the open dialog."""
        box = next(box for box, chip in self.screen.chips.drawn if (chip.label, chip.of) == (label, of))
        self.click((box.centerx * self.app.scale, box.centery * self.app.scale))

    def put_down(self):
        self.click(self.spot((1, 24)), button=3)

    def settle(self):
        self.wait()

    def open_secret(self):
        if self.screen is self.battle:
            self.press("Give an order…" if "Give an order…" in self.labels else "Choose…")
        if isinstance(self.screen, Curtain):
            self.main_button()

    def perform(self, action):
        state, kind = self.game.state, self.game.decision.kind
        match action:
            case a.PlaceObjective():
                self.click(self.spot((action.x, action.y)))
            case a.LayOrder(teams=()):
                self.open_secret()
                self.press("Lay a blank")
            case a.LayOrder():
                self.open_secret()
                self.press(state.scenario.order(action.order).spoken())
                for team in action.teams:
                    number = team_number(state, team)
                    names = (f"Team {number}", f"{number} · {state.units[state.teams[team].units[0]].name}")
                    self.press(next(name for name in names if name in self.labels))
                self.press("Lay the order")
            case Choose() if kind == "bid":
                self.open_secret()
                self.press("Bid")
            case a.Aim():
                self.click(self.spot((action.x, action.y)))
            case a.UseAbility():
                self.put_down()
                user = state.models[action.model].unit
                if kind == "psychic" or user in self.tool.ready():
                    self.pick(user)
                self.press(next(label for label in self.labels if label.startswith(action.name)))
                self.pick(action.target)
            case a.Join():
                self.pick(action.unit)
                self.press(f"{state.units[action.unit].name} joins")
                self.pick(action.host)
            case a.Part():
                self.pick(action.unit)
                self.press(f"{state.units[action.unit].name} leaves")
                self.press("Leave")
            case Ruling():
                self.battle.rule(action)
            case Choose(option=unit) if kind == "psychic":
                self.pick(unit)
                self.press("Smite")
            case Choose(option=model) if kind in ("challenge", "answer"):
                self.click(self.model(model))
            case a.Manifest():
                if kind == "witchfire":
                    self.pick(action.unit)
                while action.unit not in self.tool.held:
                    self.press("Next psyker")
                if action.power != self.tool.power:
                    self.press(action.power or self.game.decision.power)
                while self.tool.dice != action.dice:
                    self.press("More" if self.tool.dice < action.dice else "Fewer")
                self.click(self.unit(action.target))
            case Choose() if kind == "deny":
                self.press("Deny")
            case Choose(option=team) if team in state.teams:
                self.click(self.card(team))
            case Choose(option=unit) if unit in state.units:
                self.pick(unit)
            case Choose(option=player):
                self.press(player_name(player))
            case a.PlaceUnit() | a.MoveUnit() if kind in ("deploy", "move"):
                self.pick(action.unit)
                self.click(self.spot(middle(action.strides or [a.Stride("", [(24, 24)])])))
            case a.Embark() if kind == "deploy":
                self.pick(action.unit)
                self.click(self.unit(action.transport)) if state.units[
                    action.transport
                ].on_table else self.press("Embark")
            case a.Reserve() | a.Advance() | a.BreakOff() | a.Embark():
                if action.unit in self.tool.ready() or kind == "deploy":
                    self.pick(action.unit)
                label = {a.BreakOff: "Break off", a.Advance: phrasing_of(state).advance}.get(
                    type(action), type(action).__name__
                )
                if label in self.labels:
                    self.press(label)
            case a.Fire() | a.DeclareCharge():
                self.put_down()
                self.pick(action.unit)
                self.click(self.unit(action.target if isinstance(action, a.Fire) else action.targets[0]))
            case Done() if kind == "card":
                self.press("Pass")
            case Done() if "As shown" in self.labels:
                self.press(next(label for label in self.labels if label.startswith(("Stay", "The charge"))))
            case _:
                self.main_button()

    def play_to_the_end(self, each=lambda: None, bot="tactician"):
        return self.play_as(BOTS[bot], each)

    def insist_on(self, action):
        before = self.game.state.decisions
        self.perform(action)
        if self.game.state.decisions == before:
            self.put_down()
            self.main_button()
