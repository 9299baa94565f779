"""The phases of Team Operations, and the kinds of decision in them. Saves know both by key."""

from enum import StrEnum, auto

from engine.core.decisions import DecisionKind
from engine.text.language import later


class Phase(StrEnum):
    TABLE = auto()
    MARKERS = auto()
    BIDS = auto()
    DEPLOY_TEAM = auto()
    DEPLOY = auto()
    TURN = auto()
    ORDERS = auto()
    CARD = auto()
    ARMY = auto()
    RESERVES = auto()
    WARP = auto()
    BLESSINGS = auto()
    REGROUP = auto()
    MOVE = auto()
    PSYCHIC = auto()
    WITCHFIRE = auto()
    SHOOT = auto()
    CEASE_FIRE = auto()
    CHARGE = auto()
    CHARGE_FIGHTS = auto()
    NERVE = auto()
    FIGHTS = auto()
    MORALE = auto()
    OBJECTIVES = auto()


class Ask(DecisionKind):
    OBJECTIVE = "objective", later("objective", "decision")
    BID = "bid", later("bid", "decision")
    DEPLOY_TEAM = "deploy_team", later("deploy team", "decision")
    DEPLOY = "deploy", later("deploy", "decision")
    ORDER = "order", later("order", "decision")
    PLAYER = "player", later("player", "decision")
    CARD = "card", later("card", "decision")
    MOVE = "move", later("move", "decision")
    PSYCHIC = "psychic", later("psychic", "decision")
    SHOOT = "shoot", later("shoot", "decision")
    TEMPLATE = "template", later("template", "decision")
    BLESSING = "blessing", later("blessing", "decision")
    WITCHFIRE = "witchfire", later("witchfire", "decision")
    DENY = "deny", later("deny", "decision")
    CHARGE = "charge", later("charge", "decision")
    FIGHT = "fight", later("fight", "decision")
    STRIKE = "strike", later("strike", "decision")
    ALLOCATE = "allocate", later("allocate", "decision")
    ARRIVE = "arrive", later("arrive", "decision")
    MISPLACE = "misplace", later("misplace", "decision")
    WRECK = "wreck", later("wreck", "decision")
    CHARGE_MOVE = "charge_move", later("charge move", "decision")
    INTERVENE = "intervene", later("intervene", "decision")
    PILE_IN = "pile_in", later("pile in", "decision")
    CONSOLIDATE = "consolidate", later("consolidate", "decision")
    PICK = "pick", later("pick", "decision")
    FLEE = "flee", later("flee", "decision")
