"""The habits that a bot plays Team Operations by."""

from __future__ import annotations

from msgspec import Struct

from engine.bots.doctrine import Doctrines


class Doctrine(Struct, frozen=True, forbid_unknown_fields=True):
    """`assets/bots/operations.toml` says what each habit means."""

    objectives_out: float
    masses: bool
    digs_in: bool


doctrine = Doctrines("operations", Doctrine)
