"""What two people at one screen, or one against a bot, can and cannot see."""

import pygame
import pytest

import engine
from engine.bots.seats import question_for
from engine.core.decisions import SECRET, Choose
from engine.core.dice import SeededDice
from engine.core.events import DiceRolled, LotsDrawn
from engine.games.bots import BOTS
from engine.games.skirmish.table_events import TasksDrawn
from scenes.games.skirmish.hand import HandDialog
from scenes.play.battle import BattleScreen
from scenes.play.dialogs.secrets import ConsentDialog, Curtain
from tests.tables import Table, man
from tests.window import Window, window_on

pytestmark = pytest.mark.slow


def played_until(game, stop):
    while not stop(game):
        game.apply(BOTS["random"](*question_for(game)))
    return game


def in_round_1(game):
    return game.state.round == 1 and game.decision.side == "red"


def pixels(window):
    window.app.tell(None)
    window.frames(12)
    return pygame.image.tobytes(window.app.surface, "RGB")


def card_spots(window, side):
    strip = window.battle.stage.tasks.rect
    thirds = (1, 3, 5) if side == "red" else (7, 9, 11)
    return [(strip.left + strip.width * n / 12, strip.centery) for n in thirds]


class OneDieChanged(SeededDice):
    def __init__(self, seed, index):
        super().__init__(seed)
        self._index = index

    def die(self, index, faces):
        shown = super().die(index, faces)
        return shown % faces + 1 if index == self._index else shown


def twins(blue):
    """Two games at the gate that differ only in Blue's cards."""
    game = played_until(engine.new_game(blue=blue, seed=3), in_round_1)
    drawn = next(n for n, e in enumerate(game.events) if isinstance(e, TasksDrawn) and e.side == "blue")
    last_die = game.state_after(drawn).dice_used - 1
    twin = played_until(engine.new_game(blue=blue, seed=3, dice=OneDieChanged(3, last_die)), in_round_1)
    assert isinstance(game.events[drawn - 1], LotsDrawn) and twin.events[drawn] != game.events[drawn]
    return game, twin


@pytest.mark.parametrize("blue", ["human", "tactician"])
def test_the_screen_log_and_tooltips_are_the_same_whatever_the_enemy_holds(blue):
    seen = []
    for game in twins(blue):
        window = Window(game)
        window.wait()
        seen.append([window.battle.playback.lines])
        for spot in card_spots(window, "blue"):
            window.point(spot)
            assert window.battle.hint().title == "Blue's secret task"
            seen[-1].append(pixels(window))
    assert seen[0] == seen[1]


def test_alone_against_a_bot_ones_own_cards_lie_face_up_and_no_curtain_falls():
    window = Window(twins("tactician")[0])
    window.wait()
    cards = {task.holder: task.card for task in window.battle.playback.state.tasks}
    assert cards["red"] != SECRET and cards["blue"] == SECRET
    window.click(card_spots(window, "blue")[0])
    assert isinstance(window.screen, BattleScreen)


def test_a_face_down_card_is_looked_at_behind_a_curtain_that_hides_everything():
    curtains, hands = [], []
    for game in twins("human"):
        window = Window(game)
        window.wait()
        window.click(card_spots(window, "blue")[0])
        assert isinstance(window.screen, Curtain) and window.screen.side == "blue"
        curtains.append(pixels(window))
        window.press("I am Blue: show me")
        assert isinstance(window.screen, HandDialog)
        hands.append(pixels(window))
        window.press("Put them away")
        assert all(task.card == SECRET for task in window.battle.playback.state.tasks)
    assert curtains[0] == curtains[1] and hands[0] != hands[1]


def test_each_side_passes_a_card_behind_its_own_curtain_and_then_sees_its_hand():
    game = played_until(engine.new_game("ice-and-fire", seed=2), lambda game: game.decision.kind == "pass")
    window, curtains, passed = Window(game), [], {}
    window.wait()
    while game.decision.kind == "pass":
        curtains.append(window.screen.side)
        passed[game.decision.side] = game.decision.choices[0].option
        window.perform(game.decision.choices[0])
        window.wait()
    while isinstance(window.screen, Curtain):
        curtains.append(window.screen.side)
        window.press("Not now")
        window.wait()
    assert sorted(curtains) == ["blue", "blue", "red", "red"]
    assert {task.holder: task.card for task in game.state.tasks if task.passed} == {
        "red": passed["blue"],
        "blue": passed["red"],
    }


def test_open_cards_are_discarded_with_no_curtain():
    game = played_until(engine.new_game("two-towers", seed=2), lambda game: game.decision.kind == "discard")
    window, side, hand = Window(game), game.decision.side, game.decision.hand
    for card in (hand[2], None):
        window.wait()
        assert isinstance(window.screen, HandDialog)
        window.perform(Choose(card) if card else game.decision.choices[0])
    window.wait()
    assert isinstance(window.screen, BattleScreen)
    assert [task.card for task in game.state.tasks if task.holder == side] == [*hand[:2], hand[3]]


def test_undoing_a_roll_asks_the_other_player_and_undoing_a_move_does_not():
    window = window_on(Table([man(10, 10, "bow"), man(5, 5)], [man(18, 10, W=3)]), "moves")
    window.drag(window.model("red-2"), window.spot((7, 5)))
    window.wait()
    window.press("Undo")
    assert window.game.state.models["red-2"].position == (5, 5)
    window.wait()
    window.press("End moves")
    window.wait()
    window.drag(window.model("red-1"), window.model("blue-1"))
    window.wait()
    before = list(window.game.events)
    window.press("Undo")
    assert isinstance(window.screen, ConsentDialog) and window.screen.title == "Blue, do you agree?"
    window.press("No, play on")
    assert window.game.events == before
    window.press("Undo")
    window.press("Yes, undo")
    assert window.game.decision.kind == "shoot"
    assert not any(isinstance(event, DiceRolled) for event in window.game.events)
