"""A seed and a seat, as a save can hold them."""

from __future__ import annotations

import secrets
from numbers import Real

import msgspec

from engine.core.errors import BadInput
from engine.core.players import LARGEST_SEED
from engine.core.units import Name
from engine.files.conform import explained
from engine.text.language import tr


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


def checked_seed(seed: float | None) -> int:
    if seed is None:
        return fresh_seed()
    if not isinstance(seed, Real) or seed % 1:
        raise BadInput(tr("a seed is a whole number, not “{seed}”", seed=str(seed)[:40]), place="seed")
    if abs(seed) > LARGEST_SEED:
        raise BadInput(tr("a seed is at most {largest_seed}", largest_seed=LARGEST_SEED), place="seed")
    return int(seed)


def checked_seat(name: str, side: str) -> str:
    """Any name that a save can hold."""
    try:
        seat: str = msgspec.convert(name, Name)
    except msgspec.ValidationError as fault:
        raise explained(fault, f"{side} seat") from None
    return seat
