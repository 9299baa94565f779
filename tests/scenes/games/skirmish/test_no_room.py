"""What the window says of a unit that fits nowhere."""

import pytest

from tests.battlefields import Battlefield, piece, squad, tank
from tests.operations_window import OperationsWindow

pytestmark = pytest.mark.slow


def walled_in(*red):
    terrain = [piece("building", 24, 4, 48, 8)]
    return Battlefield(red=list(red), blue=[squad(24, 44)], turn=4, terrain=terrain)


def said(window):
    return " ".join(map(str, window.tool.prompt()))


def test_from_reserve():
    window = OperationsWindow(walled_in(tank()).play("reserves").game)
    assert "Unit 1 found no room, and stayed in reserve" in said(window)


def test_beside_a_transport():
    b = walled_in(squad(inside="red-2", count=30, base="60"), tank(24, 20, capacity=30))
    window = OperationsWindow(b.play("move").game)
    window.pick("red-1")
    assert "no room for Unit 1 beside its transport" in said(window)
