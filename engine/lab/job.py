"""What the lab is to play, and how each numbered game is set up."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from engine.bots.seats import STYLES, in_style
from engine.core.errors import BadInput
from engine.core.families import member_from
from engine.core.players import side_of
from engine.core.state import SIDES, Side, opponent
from engine.games.bots import BOTS
from engine.games.registry import KINDS, AnySetup, kind_of, seats_of
from engine.text.language import tr
from engine.text.words import listed

MOST_GAMES, MOST_VARIANTS = 10_000_000, 12
MOST_TRIED = 100
"""Combinations of values in a search, and pairings of forces in a review."""
Swap = Literal["all", "sides", "none"]
Purpose = Literal["figures", "review", "balance"]


Fixture = tuple[int, int]
"""A game of a job: its variant and its number."""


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
    In a review the game's number picks the bots. With `saving`, every game comes back with its save.
    """

    variants: tuple[Variant, ...]
    games: int
    seed: int
    swap: Swap = "all"
    varied: str = ""
    purpose: Purpose = "figures"
    saving: bool = False

    def only(self, variant: int) -> Job:
        """All that a worker needs for the games of one variant."""
        blank = Variant("", "", Raw(b"null"))
        kept = (own if index == variant else blank for index, own in enumerate(self.variants))
        return replace(self, variants=tuple(kept))

    @property
    def digest(self) -> str:
        """The same for any number of games, so that a longer run can go on from a shorter one."""
        return blake2b(msgspec.json.encode(replace(self, games=0)), digest_size=8).hexdigest()


def make_job(
    setups: Sequence[tuple[str, AnySetup]],
    games: int,
    seed: int,
    swap: Swap = "all",
    varied: str = "",
    purpose: Purpose = "figures",
) -> Job:
    if not 1 <= games <= MOST_GAMES:
        raise BadInput(
            tr("the number of games is from 1 to {most_games:,}", most_games=MOST_GAMES), place="games"
        )
    if purpose == "figures" and len(setups) > MOST_VARIANTS:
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
    return Job(tuple(variants), games, seed, swap, varied, purpose)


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


def styles_of(number: int) -> dict[Side, str]:
    """In a review. Every five pairs of games have each style once on each side, and equal styles meet
    last."""
    styles = list(STYLES)
    apart, red = divmod(number // 2, len(styles))
    return {"red": styles[red], "blue": styles[(red + apart + 1) % len(styles)]}


def lined_up(setup: Any, seats: Mapping[Side, Sequence[str]], forces: Mapping[Side, Sequence[Any]]) -> Any:
    """The set-up with other players. One seat serves for all the forces of its side."""
    players = {
        f"{side}{place + 1 if place else ''}": (seats[side][place % len(seats[side])], force)
        for side in SIDES
        for place, force in enumerate(forces[side])
    }
    return replace(
        setup,
        seats={player: seat for player, (seat, _) in players.items()},
        forces={player: force for player, (_, force) in players.items()},
    )


def setup_of(job: Job, variant: int, number: int) -> AnySetup:
    """Mirrored games get seeds of their own: with one seed, equal entrants would be sure to share the
    wins."""
    setup = job.variants[variant].opened()
    seating = seating_of(job, setup, number)
    seats = {side: of_side(setup.seats, seating.entrant(side)) for side in SIDES}
    if job.purpose == "review":
        seats = {side: [in_style(style)] for side, style in styles_of(number).items()}
    forces = {side: of_side(setup.forces, seating.force(seating.entrant(side))) for side in SIDES}
    seed = int.from_bytes(blake2b(b"%d:%d" % (job.seed, number), digest_size=6).digest())
    chosen: AnySetup = replace(lined_up(setup, seats, forces), seed=seed)
    return chosen
