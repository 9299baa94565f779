"""Positions under the Warheim core, for the window's tests and visits."""

from engine.core.decisions import Done
from engine.core.dice import ScriptedDice
from engine.core.events import PhaseBegan
from engine.games.skirmish.actions import Cast, Charge
from engine.games.skirmish.game import SkirmishGame
from tests.tables import Table, man
from tests.warheim import charts


def position(red, blue, phase, *actions, dice=(), given=(), round=1, **table):
    """A game at Red's phase, after some actions. Its dice are those given, and then threes and fours."""
    made = Table(red, blue, **{"charts": charts()} | table)
    events = [*made.game.events, *given, PhaseBegan(phase, "red", round)]
    game = SkirmishGame(made.setup, events, ScriptedDice([*dice, *[3, 4] * 100]))
    for action in actions:
        if action != Done() or game.decision.kind == "charge":
            game.apply(action)
    return game


def wizard(x, y, *spells):
    return man(x, y, traits=("wizard",), spells=spells)


def charged(**how):
    """Blue 1 has a bow, Blue 2 stands by the path, and the undead Blue 3 cannot be reached."""
    red = [man(10, 10), man(10, 20)]
    blue = [man(17, 10, "bow"), man(14, 12), man(30, 20, traits=("undead",))]
    charges = Charge("red-1", "blue-1"), Charge("red-2", "blue-3")
    return position(red, blue, "charges", *charges, Done(), **how)


def casting(*spells, **how):
    return position([wizard(10, 10, *spells), man(10, 14)], [man(16, 10), man(17.2, 10)], "magic", **how)


def dispelling():
    game = casting("fire_bolt", dice=[3, 4])
    game.apply(Cast("red-1", "blue-1", "fire_bolt", 2))
    return game


def dancing():
    return position([man(10, 10, traits=("wardancer",))], [man(11, 10), man(40, 40)], "combat")


def pursuing():
    """Blue 1 is all alone at the end of its own combat phase, and flees."""
    made = Table([man(10, 10, A=0), man(12, 10, A=0)], [man(11, 10, A=0, Ld=2), man(40, 40)], charts=charts())
    return SkirmishGame(
        made.setup, [*made.game.events, PhaseBegan("combat", "blue", 1)], ScriptedDice([3, 4] * 50)
    )


def war_cry():
    red = [man(10, 10, traits=("boss",)), man(10, 14, traits=("greenskin",))]
    return position(red, [man(15, 10)], "charges", Charge("red-1", "blue-1"), Done())


def blessing():
    red = [wizard(10, 3, "burning_sword"), man(14, 3)]
    return position(red, [man(40, 45)], "prepare", dice=[1], round=0)
