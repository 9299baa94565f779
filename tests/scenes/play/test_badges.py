"""Pointing at a model, or at its badges, says what they mean."""

import pytest
from msgspec.structs import replace

from engine.games.operations.game import OperationsGame
from engine.games.skirmish.events import HidingChanged, StatusChanged, WoundsLost
from scenes.games.operations.help import SeventhHelp
from scenes.games.operations.marks import MEANINGS, STATES
from scenes.games.operations.squads import signs_of
from scenes.games.skirmish.sprites import _MEANINGS, BADGES
from scenes.table.tokens import badge_image
from scenes.ui.pen import Pen
from tests.battlefields import Battlefield, squad
from tests.operations_window import OperationsWindow
from tests.tables import Table, man
from tests.window import Window, window_on

pytestmark = pytest.mark.slow


def meanings(window):
    return [sign.text for sign in window.screen.hint().signs]


def hurt_and_hidden():
    table = Table([man(10, 10)], [man(30, 30, W=3), man(40, 10)])
    table.game.emit(WoundsLost("blue-1", 1, 2))
    table.game.emit(HidingChanged("blue-1", True))
    table.game.emit(StatusChanged("blue-2", "stunned"))
    return window_on(table, "moves")


def test_a_fighters_badges_are_shown_beside_their_meanings():
    window = hurt_and_hidden()
    window.point(window.model("blue-1"))
    assert meanings(window) == ["Wounded: 2 of its 3 wounds left.", "Hidden: it cannot be shot or charged."]
    shown = [sign.image(16) for sign in window.screen.hint().signs]
    assert shown == [badge_image(BADGES[name], 16) for name in ("wounded", "hidden")]
    window.point(window.model("red-1"))
    assert meanings(window) == []


def test_the_badge_itself_can_be_pointed_at_on_the_table_and_in_the_list():
    window = hurt_and_hidden()
    badge = max(window.battle.table.labelled, key=lambda box: box.x)
    window.point(badge.center)
    assert meanings(window) == ["Stunned: it stands up in its next turn."]
    window.press("»")
    window.point(window.row("blue-2"))
    assert meanings(window) == ["Stunned: it stands up in its next turn."]


def test_a_units_label_explains_its_number_and_its_badges():
    field = Battlefield(red=[squad(10, 10)], blue=[squad(40, 30)]).play("move")
    window = OperationsWindow(OperationsGame(field.setup, field.game.events))
    window.wait()
    window.point(max(window.battle.table.labelled, key=lambda box: box.x).center)
    assert meanings(window) == ["Team 1 is inactive: its card is still to be played."]
    units = field.state.units
    units["blue-1"] = replace(units["blue-1"], flags=frozenset({"active", "charged"}), broken=True)
    assert [sign.text for sign in signs_of(field.state, field.state.models["blue-1.1"])] == [
        "Team 1 is active: its card has been played.",
        "It has charged.",
        "It is falling back.",
    ]


def test_the_help_of_the_seventh_edition_has_every_badge_and_the_arrow_of_a_fight():
    app = Window().app
    texts = {text for _, text in SeventhHelp(app).rows(Pen(app.surface, 1))}
    assert texts >= {"They are fighting.", *(MEANINGS[state] for state in STATES)}


def test_every_badge_has_a_meaning():
    assert (_MEANINGS.keys(), MEANINGS.keys()) == (BADGES.keys(), STATES.keys())


def test_a_label_that_loses_its_name_stays_by_its_model():
    table = Table(
        [man(10, 10)], [man(30, 30), *(man(x, y) for x in (30, 31.5) for y in (28.5, 31.5)), man(31.5, 30)]
    )
    table.game.emit(StatusChanged("blue-1", "stunned"))
    window = window_on(table, "moves")
    for _ in range(3):
        window.press("Names")
    (badge,) = window.battle.table.labelled
    assert badge.inflate(30, 30).collidepoint(window.model("blue-1"))
