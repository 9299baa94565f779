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
]
"""What a model has done or suffered this turn."""

_SEVERITY: tuple[Status, ...] = get_args(Status)


def worse(a: Status, b: Status) -> Status:
    return max(a, b, key=_SEVERITY.index)
