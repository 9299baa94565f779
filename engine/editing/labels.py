"""What the editor calls things."""

from __future__ import annotations

from typing import NamedTuple

from engine.editing.field_labels import FIELDS


class Words(NamedTuple):
    label: str
    help: str = ""


AXES = (Words("To the east"), Words("To the north")), (Words("Length"), Words("Width"))
"""For the two numbers of a position, and of a size."""

KINDS = {
    "building": "Building",
    "tower": "Tower",
    "high_wall": "High wall",
    "rock": "Rock",
    "wood": "Wood",
    "marsh": "Marsh",
    "stream": "Stream",
    "crop_field": "Crop field",
    "hedge": "Hedge",
    "fence": "Fence",
    "low_wall": "Low wall",
    "ruin": "Ruin",
}

CHOICES: dict[str, dict[str | int, str]] = {
    "Scenario.mood": {"amethyst": "Amethyst realm", "countryside": "Countryside"},
    "Zones.kind": {
        "wall": "Either side of the wall",
        "quarters": "Opposite quarters",
        "edges": "Opposite edges",
        "corners": "Opposite corners",
        "drawn": "Drawn by hand",
    },
    "Zones.edges": {"all": "All four", "inner": "The inner two"},
    "Darkness.caught": {"any_part": "If any part is caught", "wholly": "If it is wholly caught"},
    "Sky.weather": {
        "clear": "Always clear",
        "before_deployment": "Rolled before deployment",
        "on_event_roll": "Changed by the event roll",
    },
    "Tokens.counted": {
        "both": "Deposited or carried",
        "deposited": "Only deposited",
        "carried": "Only carried",
    },
    "Depositing.last_round": {"more": "More than the enemy", "majority": "More than half"},
    "FirstTurn.adds": {"initiative": "Initiative", "leadership": "Leadership"},
    "Victory.last_round": {"wounds": "Wounds left", "tokens": "Tokens held", "deposits": "Tokens deposited"},
    "Victory.on_rout": {
        "always": "Always",
        "more_deposits": "With more deposits",
        "near_tower": "With a bearer near a tower",
    },
    "Operation.edition": {8: "8th edition", 7: "7th edition"},
    "Teams.race": {"faction": "One army book", "alliance": "One alliance", "off": "Any mix"},
    "Turn.activation": {"teams": "Teams", "whole_army": "Whole armies"},
    "Turn.first_card": {
        "alternate": "The sides alternate",
        "roll_off": "A roll-off decides",
        "fixed": "Always the same side",
    },
    "Turn.dead_cards": {"remove": "It leaves the game", "pass": "It is played as a pass"},
    "Turn.fights": {"turn_end": "At the turn's end", "on_activation": "At once"},
    "Turn.fall_back": {"allowed": "Allowed", "locked": "Not allowed", "parting_blows": "After parting blows"},
}


def words_for(struct: str, key: str) -> Words:
    """A value that has no label yet goes by its key in the file."""
    return Words(*FIELDS.get(f"{struct}.{key}", (key, "")))
