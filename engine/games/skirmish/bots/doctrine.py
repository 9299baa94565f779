"""The habits that a bot plays a skirmish by."""

from __future__ import annotations

from msgspec import Struct

from engine.bots.doctrine import Doctrines


class Doctrine(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """`assets/bots/skirmish.toml` says what each habit means."""

    errands: float
    waits_until: int
    closes_to: float
    keeps_off: float
    push_every: int
    push_anyway: int
    line: float
    huddle: float
    leader_back: float
    fear: float
    fear_in_a_push: float
    courted: float
    charged: float
    shot_at: float
    fire: float
    spell: float
    inward: float
    ahead: float
    aside: float
    gathers: float
    whim: float
    mood: int
    eye: float
    margin: float
    nerve: float
    nerve_a_round: float
    leader_nerve: float
    shooter_nerve: float
    caster_nerve: float
    ganging: float
    finishing: float
    pounce: float
    rescue: float
    locked: float
    devotion: float
    lost_turn: float
    leader_worth: float
    standard_worth: float
    keeps_standard: bool
    crowns: float
    patience: int
    idling: int
    lingers: int
    holds_gates: bool
    fans_out: int
    besieges: bool
    walks_round: bool
    lures: bool
    stakes_a_zone: bool
    chases: float
    screens: float
    load_worth: float
    frees_a_carrier: float
    covers_a_carrier: float
    looks: int
    tries: int
    looks_again: bool
    lapses: float
    dawdles: bool


doctrine = Doctrines("skirmish", Doctrine)
