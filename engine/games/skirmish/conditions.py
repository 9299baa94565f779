"""The conditions that a model can be in."""

from typing import Literal, get_args

Status = Literal["standing", "stunned", "knocked_down", "out"]
"""From best to worst. In Warheim, stunned is the lighter injury."""

Flag = Literal[
    "moved",  # its movement is used
    "ran",
    "charged",
    "failed_charge",
    "jumped",
    "climbed",
    "fell",
    "fled",
    "rallied",
    "stood_up",
    "held",  # it stays where it is, without counting as having moved
    "idle",  # stupidity or animosity: it does nothing
    "afraid",
    "lost_target",  # it failed to spot a target and may declare no other charge
    "shot",
    "cast",
    "hid",
    "searched",
    "fetched",  # it picked up or deposited a token
    "tried",  # it has had its one try at an errand
    "regrouped",  # it rallied, and may fight and cast but not move or shoot
    "came_round",  # it was felled or came round in this turn, and cannot rise yet
    "rushed",  # it charged from beyond its Move
    "kept_off",  # by a polearm, so it hits only on a double
    "scorched",  # it does not regenerate
    "turned",  # by hand, so it keeps its heading
    "ported",
]
"""What a model has done or suffered this turn."""
Condition = Literal[
    "burning",
    "blooded",  # it has felled a living foe, and may stop to feed
    "hardened",  # it has taken its one test of terror
    "calmed",  # it has lost its frenzy
    "unhurt",  # it is out of action, but rolls for no injury after the battle
    "deserted",  # it has left its warband for good
]
"""What holds for a model until something ends it."""

_SEVERITY: tuple[Status, ...] = get_args(Status)


def worse(a: Status, b: Status) -> Status:
    return b if _SEVERITY.index(b) > _SEVERITY.index(a) else a
