"""The habits that a bot plays Team Operations by."""

from __future__ import annotations

from random import Random

from msgspec import Struct

from engine.bots.doctrine import Doctrines


class Doctrine(Struct, frozen=True, forbid_unknown_fields=True):
    """`assets/bots/operations.toml` says what each habit means."""

    adapts: bool
    objectives_out: float
    errands: bool
    masses: bool
    a_point: float
    wary: float
    boldness: float
    runners: int
    spares_warlord: bool
    digs_in: bool
    walk_off: float
    holder_worth: float
    hunts: bool
    waits_until: int
    ground: float
    keeps_off: float
    line: float
    gunlines: bool
    good_shot: float
    shy: float
    caution: float
    picks_spots: bool
    haste: float
    haste_to_score: float
    answering: float
    long_shot: float
    reckless: bool
    outfought: float
    splits_for: float
    commands: bool
    an_order: float
    lapses: float
    denial: float
    focus: float
    rescues: float
    frail: float
    leaps_in: bool


doctrine = Doctrines("operations", Doctrine)


def lapses(rng: Random) -> bool:
    """Whether it overlooks something this time."""
    return bool(doctrine().lapses) and rng.random() < doctrine().lapses
