"""The exact chances of what a volley's shots come to, before any roll to wound."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import fsum

from engine.core.dice import amounts
from engine.games.operations.abilities.blows import OnHit
from engine.games.operations.editions.volleys import Chances, Die, Volley, hit_die, sparks

Tally = tuple[int, int, int, int, bool]
"""Plain hits, those that wound at once, picked ones, mortal wounds, and whether a re-roll is due."""
Tallies = tuple[tuple[Tally, float], ...]
_NOTHING: Tallies = (((0, 0, 0, 0, False), 1.0),)
_NEGLIGIBLE = 1e-15


def _summed(ways: Iterable[tuple[Tally, float]]) -> Tallies:
    found = defaultdict[Tally, float](float)
    for tally, share in ways:
        found[tally] += share
    return tuple((tally, share) for tally, share in sorted(found.items()) if share > _NEGLIGIBLE)


def _both(one: Tallies, other: Tallies) -> Tallies:
    return _summed(
        ((a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] or b[4]), p * q)
        for a, p in one
        for b, q in other
    )


@lru_cache(maxsize=2048)
def _times(one: Tallies, count: int) -> Tallies:
    if count < 2:
        return one if count else _NOTHING
    return _both(_times(one, count // 2), _times(one, count - count // 2))


def _mixed(one: Tallies, counts: Chances) -> Tallies:
    return _summed((tally, share * part) for count, share in counts for tally, part in _times(one, count))


def _of_a_hit(set_off: list[OnHit]) -> Tallies:
    more = sum(spark.hits for spark in set_off)
    instead, wounds, picks = (any(getattr(s, key) for s in set_off) for key in ("instead", "wounds", "picks"))
    own = (0, 0, 0) if instead else (0, 1, 0) if wounds else (0, 0, 1) if picks else (1, 0, 0)
    found: Tallies = (((own[0] + more, own[1], own[2], 0, False), 1.0),)
    for text in (spark.mortal for spark in set_off if spark.mortal):
        found = _both(found, tuple(((0, 0, 0, count, False), share) for count, share in amounts(text)))
    return found


@lru_cache(maxsize=512)
def _of_a_shot(die: Die, extras: tuple[OnHit, ...], brings_more: bool = True) -> Tallies:
    ways: list[tuple[Tally, float]] = [((0, 0, 0, 0, die.once), 1 - die.chance)]
    for face, share in die.passes():
        found = _of_a_hit(set_off := sparks(extras, face, die.bonus))
        if more := brings_more * sum(spark.shots for spark in set_off):
            found = _both(found, _times(_of_a_shot(die.for_further_shots(), extras, False), more))
        ways += [(tally, share * part) for tally, part in found]
    return _summed(ways)


def _one_shot(volley: Volley) -> Tallies:
    extras = tuple(volley.having(OnHit))
    return _of_a_hit(sparks(extras, 1, 0)) if volley.hit is None else _of_a_shot(hit_die(volley), extras)


@lru_cache(maxsize=2048)
def _all_shots(one: Tallies, shots: tuple[tuple[str, int], ...]) -> Tallies:
    found = _NOTHING
    for text, count in shots:
        found = _both(found, _times(_mixed(one, amounts(text)), count))
    return found


def tallies(volley: Volley, caught: Chances | None = None) -> Tallies:
    """Each shot of a template hits as many models as are `caught`."""
    one = _one_shot(volley)
    found = _all_shots(one if caught is None else _mixed(one, caught), tuple(Counter(volley.shots).items()))
    if volley.hit is None or not (die := hit_die(volley)).once:
        return found
    again = _of_a_shot(die.for_further_shots(), tuple(volley.having(OnHit)))
    missed = _both(tuple((tally, share) for tally, share in found if tally[4]), again)
    return _summed(
        ((*tally[:4], False), share) for tally, share in (*missed, *(w for w in found if not w[0][4]))
    )


def mean_hits(volley: Volley) -> tuple[float, float]:
    """Of one shot: its hits of every kind, and its mortal wounds."""
    one = _one_shot(volley)
    return fsum(sum(tally[:3]) * share for tally, share in one), fsum(
        tally[3] * share for tally, share in one
    )
