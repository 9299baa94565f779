"""A table on which a person holds a tool: the pointer goes to it, and a hint can be asked for."""

from __future__ import annotations

from typing import Any

from engine.core.decisions import Action
from engine.core.state import Side
from engine.geometry.shapes import Point
from scenes.graph.cached import Cached
from scenes.play.dialogs.secrets import Curtain
from scenes.play.panels.rail import Item
from scenes.play.panels.shelf import Shelf
from scenes.play.stage import Stage
from scenes.play.story import Passage
from scenes.play.table_screen import TableScreen
from scenes.play.tools.adviser import Adviser
from scenes.play.tools.tool import Tool
from scenes.ui.app import App, Screen
from scenes.ui.hint import Hint, Room
from scenes.ui.widgets import Command
from scenes.ui.words import tr

_ROOM_TO_MOVE = 4.5
_TABS, _ADVICE = 12, 200
"""What a hint's words leave free of the log, and the least height that they get."""


class ToolScreen(TableScreen):
    def __init__(self, app: App, stage: Stage[Any]) -> None:
        super().__init__(app, stage)
        self.adviser: Adviser | None = None
        self.clocks: dict[Side, float] = {}
        self.tool: Tool[Any, Any] | None = None
        self._last: tuple[object, Action] | None = None
        self._aim_wanted = self._from_roster = self._refereeing = False
        self._recapped_to = 0
        self._step_framed: object = None
        self._held_up: list[Item] | None = None
        """What was in hand when a press kept the camera from its shot."""

    def act(self, *actions: Action) -> None: ...

    def tell(self, notice: Hint) -> None:
        self.app.tell(notice)

    def show_secret(self, side: Side, secret: Screen, *, curtain: bool = True) -> None:
        self.app.tell(None)
        self.app.open(Curtain(self.app, side, secret) if curtain and self.keeps_secrets else secret)

    def _take_up(self, tool: Tool[Any, Any]) -> None:
        self.tool = self.table.add(tool)
        self.table.floor.add(tool.ground)
        self._aim_wanted = True
        for item in list(tool.ready())[:1]:
            self.stage.roster.bring_into_view(item)
        self._catch_up_in = None
        if not tool.mid_attack:
            self.playback.story.sum_up()
        self._held_up = list(tool.held) if self._pressed_at else None
        if not self._pressed_at:
            self.frame_the_action()
        self._offer_the_recap()
        tool.greet()

    def flight_halted(self) -> None:
        self._held_up = list(self.tool.held) if self.tool else None

    def _make_up_the_shot(self) -> None:
        """After the press, unless it has picked something up: then the player has found their place."""
        if self._held_up is not None and not self._pressed_at:
            if self.tool and self.tool.held == self._held_up:
                self._step_framed = None
                self.frame_the_action()
            self._held_up = None

    def _offer_the_recap(self) -> None:
        """Once, until the player does something."""
        told = [passage.end for passage in self.recap() if passage.line.weight != "heading"]
        if told and max(told) > self._recapped_to:
            self.log.open_recap(self._recapped_to)
            self._recapped_to = max(told)

    @property
    def is_asking(self) -> bool:
        return self.tool is not None

    def frame_the_action(self) -> None:
        """For a person: those who can act, with room for their moves, and their targets. Within a step the
        camera moves only if some of them are out of view."""
        if not (self.tool and self.playback.state.round):
            super().frame_the_action()
            return
        decision, state = self.tool.decision, self.playback.state
        points = [*self.stage.places([*self.tool.ready(), *self.tool.held]), *self.stage.targets(decision)]
        step, before = (state.round, state.phase, decision.side), self._step_framed
        self._step_framed = step
        if len(points) < len({*self.tool.ready()}) and not self.stage.places(self.tool.ready()):
            self.show_the_whole_table()  # they are yet to come on
        else:
            points += self.previewed()
            everybody = [base.centre for base in self.table.bases().values()]  # as for an order
            self.director.frame(points or everybody, border=_ROOM_TO_MOVE, calm=step == before)

    def previewed(self) -> list[Point]:
        return self.tool.previewed() if self.tool else []

    def hinted_at(self, point: Point) -> list[Point]:
        forecast = self.tool.forecast if self.tool else None
        return [*super().hinted_at(point), *(forecast.enemies if forecast else ())]

    def room_for_notice(self) -> Room:
        """Advice is about what is on the table, so it lies beside it, over the log."""
        if self.adviser and self.app.notice is self.adviser.told and self.layout.log.width:
            column = self.layout.log.union(self.layout.mission)
            return Room(column.move_to(height=max(column.height - _TABS, _ADVICE), bottom=column.bottom))
        return super().room_for_notice()

    def toggle_camera(self) -> None:
        self._step_framed = None
        super().toggle_camera()

    def recall(self, passage: Passage) -> None:
        super().recall(passage)
        self._put_tool_away()

    def _put_tool_away(self) -> None:
        if self.tool:
            self.tool.ground.remove()
            self.tool.remove()
        if self.adviser:
            self.adviser.remove()
            if self.app.notice is self.adviser.told:
                self.app.tell(None)
        self.tool = self._last = self.adviser = None

    def change_tool(self, tool: Tool[Any, Any]) -> None:
        """For the same decision."""
        self._put_tool_away()
        self._take_up(tool)

    def reword(self) -> None:
        super().reword()
        if self.adviser:
            self.adviser.remove()
        self.adviser, self._aim_wanted = None, True
        for node in self.tool.ground.children if self.tool else ():
            if isinstance(node, Cached):
                node.invalidate()

    def shelf(self) -> Shelf:
        return self.tool.shelf() if self.tool else Shelf()

    def aside_command(self) -> Command | None:
        decision = self.game.decision
        adviser = None if self.adviser and self.adviser.has_passed_over(self._in_hand) else self.adviser
        if not (self.tool and decision) or self._refereeing or (decision.secret and self.keeps_secrets):
            return None
        if adviser and (advice := adviser.advice):
            return Command(
                tr("Do it"), lambda: self.act(advice.action), "i", tip=f"{advice.what}. {advice.why}"
            )
        return Command(
            tr("Wait…") if adviser and not adviser.told else tr("Hint"),
            self._ask_for_a_hint,
            "i",
            enabled=not adviser,
            tip=tr("The Hard bot's move, and its reason."),
        )

    @property
    def _in_hand(self) -> str:
        return str(self.tool.held[0]) if self.tool and len(self.tool.held) == 1 else ""

    def _ask_for_a_hint(self) -> None:
        if self.adviser:
            self.adviser.remove()
        self.adviser = self.table.add(Adviser(self.game, self._in_hand, discreet=self.keeps_secrets))

    def toggle_referee(self) -> None:
        self._refereeing = not self._refereeing
        self._put_tool_away()

    def update(self, seconds: float) -> None:
        if self.tool:
            self.tool.tick(seconds)
        if self.adviser and (notice := self.adviser.notice()):
            self.app.tell(notice)
            self.director.bring_into_view(self.adviser.points)
        self._make_up_the_shot()
        self._aim()
        super().update(seconds)

    # The pointer

    @property
    def on_table(self) -> Point | None:
        """None under a dialog, or the model's card would betray where a secret choice was clicked."""
        return super().on_table if self.app.stack[-1:] == [self] else None

    def pointer_moved(self) -> None:
        self._aim_wanted = True

    def _aim(self) -> None:
        """Once a frame, however many times the mouse has reported."""
        if self.tool and self._aim_wanted:
            self._aim_wanted = False
            self.tool.pointer = None if self.ruler else self.on_table
            self.tool.aim()

    def pointer_rested(self) -> None:
        if self.tool:
            self.tool.rest()

    def press(self, item: Item | None) -> bool:
        if self.tool is None:
            return False
        self._aim()
        self._from_roster = item is not None
        if item is None:
            return self.tool.press()
        self.tool.take(item)
        return True

    def release(self, dragged: bool) -> None:
        self._aim()
        if self.tool and (dragged or not self._from_roster):
            self.tool.release(dragged)
        elif self.tool:
            self.director.bring_into_view(self.stage.places(self.tool.held))

    def turn(self, notches: float) -> bool:
        return bool(self.tool and self.tool.turn(notches))

    def cancel(self) -> bool:
        if self.tool is None:
            return False
        tool, held = self.tool, list(self.tool.held)
        tool.cancel()
        return self.tool is not tool or held != tool.held

    # What is shown

    @property
    def deciding(self) -> Side | None:
        return self.game.decision.side if self.game.decision else None

    def marked(self) -> tuple[set[Item], set[Item]]:
        return (set(self.tool.ready()), set(self.tool.held)) if self.tool else (set(), set())

    def hint(self) -> Hint | None:
        if self.tool and self.tool.hint and self.on_table and not self.ruler:
            return self.tool.hint
        return None if self.tool and self.tool.held else super().hint()
