"""The phases of a skirmish, and the kinds of decision in them. Saves know both by key."""

from enum import StrEnum, auto

from engine.core.decisions import DecisionKind
from engine.text.language import later


class Phase(StrEnum):
    TABLE = auto()
    MARKERS = auto()
    WEATHER = auto()
    ZONES = auto()
    DEPLOY = auto()
    SCOUTS = auto()
    TREASURE = auto()
    TASKS = auto()
    FIRST_TURN = auto()
    PREPARE = auto()
    ROUND = auto()
    START = auto()
    CHARGES = auto()
    CHARGE_MOVES = auto()
    MOVES = auto()
    MAGIC = auto()
    SHOOTING = auto()
    COMBAT = auto()


class Ask(DecisionKind):
    TERRAIN = "terrain", later("terrain", "decision")
    TOKEN = "token", later("token", "decision")
    DEPLOY_ORDER = "deploy_order", later("deploy order", "decision")
    ZONE = "zone", later("zone", "decision")
    DEPLOY = "deploy", later("deploy", "decision")
    SHARE = "share", later("share", "decision")
    DISCARD = "discard", later("discard", "decision")
    PASS = "pass", later("pass", "decision")
    ROLE = "role", later("role", "decision")
    PICK = "pick", later("pick", "decision")
    ROUT = "rout", later("rout", "decision")
    CHARGE = "charge", later("charge", "decision")
    INTERCEPT = "intercept", later("intercept", "decision")
    MOVE = "move", later("move", "decision")
    CAST = "cast", later("cast", "decision")
    SHOOT = "shoot", later("shoot", "decision")
    STRIKE = "strike", later("strike", "decision")
    REACT = "react", later("react", "decision")
    PURSUE = "pursue", later("pursue", "decision")
    DISPEL = "dispel", later("dispel", "decision")
    STANCE = "stance", later("stance", "decision")
    OFFER = "offer", later("offer", "decision")
