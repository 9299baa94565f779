"""Who sits at the table. A side's first player goes by its name, and allies by `red2` and so on."""

from typing import Annotated

from msgspec import Meta

from engine.core.state import Side
from engine.core.terms import side_name

HUMAN = "human"
LARGEST_SEED = 2**63 - 1
Seed = Annotated[int, Meta(ge=-LARGEST_SEED, le=LARGEST_SEED)]


def side_of(player: str) -> Side:
    return "red" if player.startswith("red") else "blue"


def player_name(player: str) -> str:
    return f"{side_name(side_of(player))} {player.removeprefix(side_of(player))}".strip()
