"""The habits that a bot plays a skirmish by."""

from __future__ import annotations

from msgspec import Struct

from engine.bots.doctrine import Doctrines


class Doctrine(Struct, frozen=True, forbid_unknown_fields=True):
    """`assets/bots/skirmish.toml` says what each habit means."""

    push_every: int
    patience: int
    idling: int
    holds_gates: bool
    stakes_a_zone: bool
    devotion: float


doctrine = Doctrines("skirmish", Doctrine)
