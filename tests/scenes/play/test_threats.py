"""Ranges under the pointer, and what a move's preview warns of."""

import pytest

from engine.games.operations.game import OperationsGame
from engine.games.skirmish.events import ModelMoved
from tests import warheim
from tests.battlefields import BOLTER, Battlefield, gun, squad, tank
from tests.operations_window import OperationsWindow
from tests.tables import Table, man
from tests.window import window_on

pytestmark = pytest.mark.slow


def names(window):
    return [name for name, _, _ in window.battle.stage.threats.names]


def rested(window):
    """The hint, once all that is slow has been worked out."""
    window.frames(4)
    while window.tool.ticking:
        window.frames(1)
    return window.tool.hint


def operations(**armies):
    field = Battlefield(**armies).play("move")
    window = OperationsWindow(OperationsGame(field.setup, field.game.events))
    window.wait()
    return window


def test_pointing_at_an_enemy_names_its_ranges_in_view_until_the_pointer_leaves():
    window = window_on(warheim.Table([man(10, 10)], [warheim.man(24, 24, "crossbow")]), "moves")
    window.point(window.model("blue-1"))
    assert names(window) == ["Charge 8″", "Crossbow 24″"]
    window.wheel(12)
    window.frames(10)
    window.point(window.model("blue-1"))
    camera = window.battle.table.camera
    spots = [camera.to_screen(at) for _, at, _ in window.battle.stage.threats.names]
    assert camera.zoom > 2 and len(spots) == 2 and all(map(camera.viewport.collidepoint, spots))
    window.point(window.spot((27, 24)))
    assert not names(window)


def test_while_charges_are_declared_unmeasured_the_hint_says_why_no_range_shows():
    window = window_on(warheim.Table([man(10, 10), man(10, 14)], [warheim.man(16, 10, "bow")]), "charges")
    window.point(window.model("blue-1"))
    assert not names(window) and "forbid measuring" in window.battle.stage.table_hint((16, 10)).footnote


def test_a_wizards_run_warns_of_his_spell_and_of_who_could_reach_him():
    blue = [man(22, 10), man(30, 16, "bow"), man(46, 46)]
    window = window_on(Table([man(10, 10, traits=("wizard",))], blue), "moves")
    window.hold(window.model("red-1"), window.spot((15, 10)))
    assert rested(window).warnings == (
        "No spells or prayers this turn.",
        "Could be charged by Blue 1.",
        "Could be shot by Blue 2.",
    )
    window.point(window.spot((7, 10)), (1, 0, 0))
    assert not rested(window).warnings and "No threat" in window.tool.hint.footnote


def test_a_group_is_warned_as_one():
    window = window_on(Table([man(10, 10, "bow"), man(10, 12)], [man(21, 12)]), "moves")
    window.drag(window.spot((8, 8)), window.spot((12, 14)))
    window.point(window.spot((13.5, 11)))
    assert rested(window).warnings == ("Red 1 – −1 to hit: bow.", "Could be charged by Blue 1.")


def test_a_drop_out_of_reach_shows_where_it_stops_and_stops_there():
    window = window_on(Table([man(10, 10), man(2, 2)], [man(46, 46)]), "moves")
    window.hold(window.model("red-1"), window.spot((30, 10)))
    hint = window.tool.hint
    assert hint.title == "Run 8″ of 8″" and "out of reach" in hint.lines[0]
    window.up()
    (moved,) = (event for event in window.game.events if isinstance(event, ModelMoved))
    assert moved.path[-1] == pytest.approx((18, 10), abs=0.1)


def test_a_transport_shows_its_passengers_charge():
    window = operations(red=[squad(5, 5)], blue=[tank(24, 24, capacity=10), squad(inside="blue-1")])
    window.point(window.unit("blue-1"))
    assert "Unit 2: Usual charge 18″" in names(window)


def test_a_squads_preview_has_its_cost_and_the_chance_of_the_charge():
    """Its front ends 13.5″ from the enemy's, who moves 6″ and then needs a 7."""
    window = operations(red=[squad(10, 10, gun("heavy"), count=3)], blue=[squad(11.5, 27.5, BOLTER)])
    window.hold(window.unit("red-1"), window.spot((11.5, 13)))
    assert rested(window).warnings == (
        "−1 to hit: heavy.",
        "Could be charged by Unit 1 (58.3%).",
        "Could be shot by Unit 1.",
    )


def test_a_moves_hint_keeps_off_the_enemies_that_it_names():
    window = window_on(Table([man(10, 24)], [man(19, 21), man(21, 21)]), "moves")
    window.hold(window.model("red-1"), window.spot((14, 24)))
    assert rested(window).warnings == ("Could be charged by Blue 1 and Blue 2.",)
    (panel,) = window.words_cover()
    assert not any(panel.collidepoint(window.model(enemy)) for enemy in ("blue-1", "blue-2"))


def test_the_hint_on_a_squad_keeps_off_the_rest_of_it():
    aslant = squad(count=5)._replace(places=[(30 + 1.5 * n, 30 - 1.5 * n) for n in range(5)])
    window = operations(red=[squad(5, 5)], blue=[aslant])
    members = window.game.state.members(window.game.state.units["blue-1"])
    for pointed in members:
        window.point(window.spot(pointed.position))
        (panel,) = window.words_cover()
        assert not any(panel.inflate(16, 16).collidepoint(window.spot(m.position)) for m in members)
