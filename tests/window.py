"""Drives the real window with posted pygame events, as a person would with a mouse."""

import time
from contextlib import contextmanager, nullcontext
from unittest.mock import patch

import pygame
from msgspec.structs import replace

from engine.bots.seats import question_for
from engine.core.decisions import Choose, Done
from engine.core.events import PhaseBegan
from engine.games.bots import BOTS
from engine.games.skirmish.actions import (
    Cast,
    Charge,
    Deploy,
    Deposit,
    Dispel,
    Hide,
    Move,
    PickUp,
    PlaceTerrain,
    PlaceToken,
    React,
    Search,
    Shoot,
)
from engine.games.skirmish.game import SkirmishGame
from scenes.games.skirmish.hand import HandDialog
from scenes.play.battle import BattleScreen
from scenes.play.dialogs.secrets import Curtain
from scenes.screens.router import Router
from scenes.ui.app import App
from tests.breadth import WIDE

FRAME = 0.1
_DRAGGED = ("terrain", "deploy", "move", "charge", "shoot")


class Window:
    def __init__(self, game=None, size=(1280, 720), camera="still"):
        """Unless the camera "follows", the whole table stays in view, so that any spot can be clicked."""
        pygame.display.init()
        pygame.font.init()
        self.app = App(size, Router)
        self.app.settings = replace(self.app.settings, camera=camera)
        pygame.event.clear()
        self.at = (0, 0)
        if game:
            self.app.go.game(game)
            self.screen.jump_to(len(game.events))
        else:
            self.app.go.title()
        self.frames(3)

    # The hardware

    def frames(self, count=2):
        for _ in range(count):
            self.app.frame(FRAME)

    @contextmanager
    def undrawn(self):
        """Time passes and gestures are taken, but only the end is drawn."""
        with patch.object(self.app, "_draw", lambda: None):
            yield
        self.frames(1)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))
        self.frames(1)

    def point(self, pixel, buttons=(0, 0, 0)):
        pixel = round(pixel[0]), round(pixel[1])
        moved, self.at = (pixel[0] - self.at[0], pixel[1] - self.at[1]), pixel
        self.post(pygame.MOUSEMOTION, pos=pixel, rel=moved, buttons=buttons)

    def down(self, button=1):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.at, button=button)

    def up(self, button=1):
        self.post(pygame.MOUSEBUTTONUP, pos=self.at, button=button)
        self.frames(1)

    def wheel(self, notches):
        self.post(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches))

    def key(self, key, mod=0, text=""):
        self.post(pygame.KEYDOWN, key=key, mod=mod, unicode=text)
        self.post(pygame.KEYUP, key=key, mod=mod)

    def type(self, text):
        """Type over all that is in the field."""
        self.key(pygame.K_END)
        self.key(pygame.K_HOME, pygame.KMOD_SHIFT)
        self.post(pygame.TEXTINPUT, text=text)
        self.frames()

    # Gestures

    def click(self, pixel, button=1):
        self.point(pixel)
        self.down(button)
        self.up(button)

    def hold(self, start, end):
        self.point(start)
        self.down()
        self.point((start[0] + 12, start[1] + 12), (1, 0, 0))
        self.point(end, (1, 0, 0))

    def drag(self, start, end):
        self.hold(start, end)
        self.up()

    def press(self, label):
        """Click the button with this label."""
        found = [button for button, command in self.buttons() if command.label == label]
        assert found, f"no “{label}” among {self.labels}"
        self.click(found[0].rect.center)

    def choose(self, shown, wanted, nth=0):
        """Open the list that shows one text, and click another in it."""
        self.click(self._showing(shown)[nth].rect.center)
        self.frames()
        self.click(self._showing(wanted, "@selection_list_item")[0].rect.center)
        self.frames()

    def _showing(self, text, kind=None):
        found = [
            widget
            for widget in self.widgets()
            if getattr(widget, "text", None) == text
            and widget.visible
            and (not kind or kind in widget.class_ids)
        ]
        assert found, f"nothing shows “{text}”"
        return sorted(found, key=lambda widget: (widget.rect.left, widget.rect.top))

    # What there is to see

    def widgets(self):
        return list(self.app.widgets.manager.get_sprite_group().sprites())

    def buttons(self):
        return list(self.app.widgets.buttons.items())

    @property
    def labels(self):
        return [command.label for _, command in self.buttons() if command.enabled]

    @property
    def screen(self):
        return self.app.screen

    @property
    def battle(self):
        return self.app.stack[0]

    @property
    def game(self):
        return self.battle.game

    @property
    def tool(self):
        return self.battle.tool

    @property
    def notice(self):
        return " ".join((self.app.notice.title, *self.app.notice.lines)) if self.app.notice else ""

    def words_cover(self):
        """The pixels of the hint at the pointer and of the notice."""
        return list(self.app._draw_words())

    def spot(self, point):
        return self.battle.table.camera.to_screen(point)

    def model(self, model):
        return self.spot(self.game.state.models[model].position)

    def row(self, item):
        """Where a model or a piece is listed beside the table."""
        rail, scale = self.battle.stage.roster, self.app.scale
        ys = [y for y in range(int(rail.rect.top), int(rail.rect.bottom), 3) if rail.item_at((15, y)) == item]
        return 15 * scale, ys[len(ys) // 2] * scale

    def wait(self):
        """Until a person is asked, or a dialog opens."""
        for _ in range(100_000):
            if not isinstance(self.screen, BattleScreen) or self.tool:
                self.frames(1)
                return
            if self.game.setup.humans:
                self.key(pygame.K_x)
            self.frames(1)
            time.sleep(0.001)  # lets the bot's thread run
        raise AssertionError("the game never asked for anything")

    # Playing

    def lift_curtain(self):
        if isinstance(self.screen, Curtain):
            self.main_button()

    def settle(self):
        """Until a person is asked, looking at each hand of cards that is shown on the way."""
        self.wait()
        while isinstance(self.screen, Curtain | HandDialog) and not self.tool:
            self.main_button()
            self.wait()

    def main_button(self):
        self.press([command.label for _, command in self.buttons() if command.primary][-1])

    def perform(self, action):
        """Make the gesture for an action. A pixel is coarser than a rule, so it may come out a little off."""
        match action:
            case Done() if self.game.decision.kind in ("react", "dispel"):
                self.press("All hold" if self.game.decision.kind == "react" else "Let it work")
            case Done():
                self.key(pygame.K_SPACE) if self.game.decision.kind == "cast" else self.main_button()
            case React() | Dispel(number=None):
                self.main_button()
            case Choose() if self.game.decision.kind in ("pursue", "stance", "offer"):
                self.main_button()
            case PlaceTerrain():
                self.drag(self.row(action.piece), self.spot((action.x, action.y)))
            case Deploy():
                self.drag(self.row(action.model), self.spot((action.x, action.y)))
            case Move():
                self.drag(self.model(action.model), self.spot(action.path[-1]))
            case Charge() | Shoot():
                self.drag(self.model(action.model), self.model(action.target))
            case PlaceToken():
                self.click(self.spot((action.x, action.y)))
            case PickUp() | Deposit() | Search():
                self.click(self.row(action.model))
                self.press({PickUp: "Pick up", Deposit: "Deposit", Search: "Search"}[type(action)])
            case Cast():
                self.click(self.spot((24, 24)), button=3)
                self.click(self.row(action.model))
                spell = self.game.state.charts.spells[action.spell]
                self.press(next(label for label in self.labels if label.endswith(spell.name)))
                self.press("Cast it") if spell.on == "itself" else self.click(self.model(action.target))
            case Choose(option=option) if self.game.decision.kind in ("pass", "discard"):
                self.lift_curtain()
                buttons = [button for button, command in self.buttons() if command.label.endswith(" this")]
                self.click(buttons[self.game.decision.hand.index(option)].rect.center)
            case Choose(option=option) if self.game.decision.kind == "zone":
                inside = self.game.state.scenario.zones_by_name[option].area.polygon.representative_point()
                self.click(self.spot((inside.x, inside.y)))
            case Hide():
                self.click(self.row(action.model))
                self.press("Hide")
            case Choose(option=option) if option in self.game.state.models:
                self.click(self.model(option))
            case Choose(option=option):
                self.press(next(label for label in self.labels if option in label.lower()))

    def play_to_the_end(self, each=lambda: None):
        """Play people's seats by gestures, as the tactician advises. Returns the kinds of decision met."""
        return self.play_as(BOTS["tactician"], each)

    def play_as(self, bot, each):
        """Unless the run is wide, only the first action of its kind in a round has all its frames drawn, and
        later ones that are dragged out on the table are given to the screen with no gesture."""
        met, sorts = set(), set()
        self.settle()
        while decision := self.game.decision:
            met.add(decision.kind)
            each()
            action = bot(*question_for(self.game))
            sort = self.game.state.round, decision.kind, type(action)
            is_repeat = sort in sorts and not WIDE
            sorts.add(sort)
            with self.undrawn() if is_repeat else nullcontext():
                if is_repeat and decision.kind in _DRAGGED and self.screen is self.battle:
                    self.battle.act(action)
                    self.frames(1)
                else:
                    self.insist_on(action)
                self.settle()
        return met

    def insist_on(self, action):
        """If its gesture is refused, do something else that moves the game on."""
        game, before = self.game, self.game.state.decisions
        self.perform(action)
        if game.state.decisions == before:
            self.click(self.spot((24, 24)), button=3)
            self.perform(game.decision.choices[-1])
        if game.state.decisions == before:
            self.main_button()


def window_on(table, phase, side="red", **window):
    """A window on a position of `tests.tables`, as a real game that starts at this phase."""
    return Window(SkirmishGame(table.setup, [*table.game.events, PhaseBegan(phase, side, 1)]), **window)
