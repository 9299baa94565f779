"""What the lab is to play, and how each numbered game is set up."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.core.families import member_from
from engine.core.players import side_of
from engine.core.state import SIDES, Side, opponent
from engine.games.bots import BOTS
from engine.games.registry import KINDS, AnySetup, kind_of, seats_of
from engine.text.language import tr
from engine.text.words import listed

MOST_GAMES, MOST_VARIANTS = 10_000_000, 12
Swap = Literal["all", "sides", "none"]


class Variant(Struct, frozen=True):
    """`setup` is JSON, so that a job can go to another process or machine as plain data."""

    label: str
    game: str
    setup: Raw

    def opened(self) -> AnySetup:
        return _opened(self.game, bytes(self.setup))


@lru_cache(maxsize=2 * MOST_VARIANTS)
def _opened(game: str, data: bytes) -> AnySetup:
    setup: AnySetup = msgspec.json.decode(data, type=KINDS[game].setup, dec_hook=member_from)
    return setup


class Job(Struct, frozen=True):
    """Game n has the same seed in every variant. `varied` is the name of what differs between them.

    The two entrants go by the colours that they were given. Unless `swap` is `none` they change sides of the
    table in every other game; with `all`, different bots also exchange forces in every other pair of games.
    """

    variants: tuple[Variant, ...]
    games: int
    seed: int
    swap: Swap = "all"
    varied: str = ""

    @property
    def digest(self) -> str:
        """The same for any number of games, so that a longer run can go on from a shorter one."""
        return blake2b(msgspec.json.encode(replace(self, games=0)), digest_size=8).hexdigest()


def make_job(
    setups: Sequence[tuple[str, AnySetup]], games: int, seed: int, swap: Swap = "all", varied: str = ""
) -> Job:
    if not 1 <= games <= MOST_GAMES:
        raise BadInput(
            tr("the number of games is from 1 to {most_games:,}", most_games=MOST_GAMES), place="games"
        )
    if len(setups) > MOST_VARIANTS:
        raise BadInput(
            tr(
                "there are {count} values; the limit is {most_variants}",
                count=len(setups),
                most_variants=MOST_VARIANTS,
            ),
            place=varied,
        )
    variants: list[Variant] = []
    for label, setup in setups:
        for player, seat in seats_of(setup).items():
            if seat not in BOTS:
                raise BadInput(
                    tr("the lab plays bots only; choose {bots}", bots=listed(BOTS, "or")), place=player
                )
        twins = sum(other == label for other, _ in setups[: len(variants)])
        data = Raw(msgspec.json.encode(replace(setup, seed=0)))
        variants.append(
            Variant(f"{label} ({twins + 1})" if twins else label, kind_of(setup.scenario).name, data)
        )
    if len({variant.game for variant in variants}) > 1:
        raise BadInput(tr("a skirmish cannot be compared with Team Operations"), place=varied)
    return Job(tuple(variants), games, seed, swap, varied)


class Seating(NamedTuple):
    """Whether the entrants have changed sides of the table in a game, and whether they have exchanged
    forces."""

    turned: bool
    traded: bool

    def entrant(self, side: Side) -> Side:
        return opponent(side) if self.turned else side

    def force(self, entrant: Side) -> Side:
        """The entrant that was given the force which this one plays."""
        return opponent(entrant) if self.traded else entrant


def of_side(table: Any, side: Side) -> list[Any]:
    return [value for player, value in table.items() if side_of(player) == side]


def trades_forces(job: Job, setup: AnySetup) -> bool:
    red, blue = (of_side(setup.seats, side) for side in SIDES)
    differ = of_side(setup.forces, "red") != of_side(setup.forces, "blue")
    return job.swap == "all" and differ and red != blue and len(red) == len(blue)


def seating_of(job: Job, setup: AnySetup, number: int) -> Seating:
    return Seating(job.swap != "none" and number % 2 == 1, number % 4 > 1 and trades_forces(job, setup))


def setup_of(job: Job, variant: int, number: int) -> AnySetup:
    """Mirrored games get seeds of their own: with one seed, equal entrants would be sure to share the
    wins."""
    setup: Any = job.variants[variant].opened()
    seating, seats, forces = seating_of(job, setup, number), {}, {}
    for side in SIDES:
        entrant = seating.entrant(side)
        own = zip(of_side(setup.seats, entrant), of_side(setup.forces, seating.force(entrant)), strict=True)
        for place, (seat, force) in enumerate(own, 1):
            player = f"{side}{place if place > 1 else ''}"
            seats[player], forces[player] = seat, force
    seed = int.from_bytes(blake2b(b"%d:%d" % (job.seed, number), digest_size=6).digest())
    chosen: AnySetup = replace(setup, seats=seats, forces=forces, seed=seed)
    return chosen
