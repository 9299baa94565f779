"""What the editor calls things."""

from __future__ import annotations

from typing import NamedTuple

from engine.core.language import later, spoken
from engine.editing.field_labels import FIELDS


class Words(NamedTuple):
    label: str
    help: str = ""

    def shown(self) -> Words:
        return Words(spoken(self.label), spoken(self.help))


AXES = (
    (Words(later("To the east")), Words(later("To the north"))),
    (Words(later("Length")), Words(later("Width"))),
)
"""For the two numbers of a position, and of a size."""

KINDS = {
    "building": later("Building"),
    "tower": later("Tower"),
    "high_wall": later("High wall"),
    "rock": later("Rock"),
    "wood": later("Wood"),
    "marsh": later("Marsh"),
    "stream": later("Stream"),
    "crop_field": later("Crop field"),
    "hedge": later("Hedge"),
    "fence": later("Fence"),
    "low_wall": later("Low wall"),
    "ruin": later("Ruin"),
}

CHOICES: dict[str, dict[str | int, str]] = {
    "Scenario.mood": {"amethyst": later("Amethyst realm"), "countryside": later("Countryside")},
    "Zones.kind": {
        "wall": later("Either side of the wall"),
        "quarters": later("Opposite quarters"),
        "edges": later("Opposite edges"),
        "corners": later("Opposite corners"),
        "drawn": later("Drawn by hand"),
    },
    "Zones.edges": {"all": later("All four"), "inner": later("The inner two")},
    "Darkness.caught": {
        "any_part": later("If any part is caught"),
        "wholly": later("If it is wholly caught"),
    },
    "Sky.weather": {
        "clear": later("Always clear"),
        "before_deployment": later("Rolled before deployment"),
        "on_event_roll": later("Changed by the event roll"),
    },
    "Tokens.counted": {
        "both": later("Deposited or carried"),
        "deposited": later("Only deposited"),
        "carried": later("Only carried"),
    },
    "Depositing.last_round": {"more": later("More than the enemy"), "majority": later("More than half")},
    "FirstTurn.adds": {"initiative": later("Initiative"), "leadership": later("Leadership")},
    "Victory.last_round": {
        "wounds": later("Wounds left"),
        "tokens": later("Tokens held"),
        "deposits": later("Tokens deposited"),
    },
    "Victory.on_rout": {
        "always": later("Always"),
        "more_deposits": later("With more deposits"),
        "near_tower": later("With a bearer near a tower"),
    },
    "Operation.edition": {8: later("8th edition"), 7: later("7th edition")},
    "Teams.race": {
        "faction": later("One army book"),
        "alliance": later("One alliance"),
        "off": later("Any mix"),
    },
    "Turn.activation": {"teams": later("Teams"), "whole_army": later("Whole armies")},
    "Turn.first_card": {
        "alternate": later("The sides alternate"),
        "roll_off": later("A roll-off decides"),
        "fixed": later("Always the same side"),
    },
    "Turn.dead_cards": {"remove": later("It leaves the game"), "pass": later("It is played as a pass")},
    "Turn.fights": {"turn_end": later("At the turn's end"), "on_activation": later("At once")},
    "Turn.fall_back": {
        "allowed": later("Allowed"),
        "locked": later("Not allowed"),
        "parting_blows": later("After parting blows"),
    },
}


def words_for(struct: str, key: str) -> Words:
    """A value that has no label yet goes by its key in the file."""
    return Words(*FIELDS.get(f"{struct}.{key}", (key, ""))).shown()
