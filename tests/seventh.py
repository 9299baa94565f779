"""Positions for 7th edition, on top of `battlefields`. Skills are raw: BS 4 hits on 3+."""

from tests.battlefields import Battlefield, gun, squad, tank

FLAMER = gun(reach=8.25, ap=5, rules=("template",), name="flamer")
BLAST = gun(reach=36, rules=("blast",), name="blast")
LARGE_BLAST = gun(reach=36, rules=("large_blast",), name="large blast")


def seventh(options=(), **more):
    return Battlefield(options={"edition": 7} | dict(options), **more)


def troops(x=None, y=None, *weapons, **more):
    return squad(x, y, *weapons, **{"WS": 4, "BS": 4} | more)


def psyker(x, y, mastery=1, **more):
    return troops(x, y, keywords=("infantry", "psyker"), mastery=mastery, **{"W": 2} | more)


def vehicle(x=None, y=None, *weapons, armour=(12, 11, 10), **more):
    """2″ from west to east and 4″ long. Red's face north, and Blue's south."""
    return tank(x, y, *weapons, armour=armour, **{"WS": 0, "BS": 4, "W": 3} | more)


def flyer(x=None, y=None, *weapons, keywords=(), **more):
    return vehicle(x, y, *weapons, keywords=("flyer", "fly", *keywords), M=36, min_move=18, **more)


def far_off(side="blue", **more):
    """A bystander, so that a side is not wiped out."""
    return troops(46, 46 if side == "blue" else 2, **more)
