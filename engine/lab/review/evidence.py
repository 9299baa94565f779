"""Tests that hold however often one looks, and whenever one stops.

The evidence is how much likelier the games are if a share lies beyond its bar than if it lies on it. If the
share is not beyond the bar, the chance that the evidence ever reaches E is at most 1/E (Ville's inequality).
"""

from __future__ import annotations

from math import log

import numpy as np

_STEPS = 40
_NEVER = 0.8


def evidence_above(hits: float, tries: float, bar: float) -> float:
    """Its logarithm, averaged over the shares between the bar and all. A hit may be a fraction."""
    shares = bar + (1 - bar) * (np.arange(_STEPS) + 0.5) / _STEPS
    odds = hits * np.log(shares / bar) + (tries - hits) * np.log((1 - shares) / (1 - bar))
    return float(np.logaddexp.reduce(odds)) - log(_STEPS)


def evidence_uneven(hits: float, tries: float) -> float:
    """That a share is not a half."""
    either = evidence_above(hits, tries, 0.5), evidence_above(tries - hits, tries, 0.5)
    return float(np.logaddexp(*either)) - log(2)


def evidence_never(hits: float, tries: float, bar: float) -> float:
    """That what has not happened at all happens in less than this share of games."""
    return -np.inf if hits else -tries * log(1 - bar)


def evidence_seldom(hits: float, tries: float, bar: float) -> float:
    """The same, if it may have happened a few times. Most of the trust is put in its never happening."""
    never, seldom = evidence_never(hits, tries, bar), evidence_above(tries - hits, tries, 1 - bar)
    return float(np.logaddexp(never + log(_NEVER), seldom + log(1 - _NEVER)))
