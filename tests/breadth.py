"""How many cases a test plays: a few, or all of them under `tests/run.py --wide`."""

import os

WIDE = bool(os.environ.get("INCHWISE_WIDE"))


def few(usual, *, wide):
    return wide if WIDE else usual


def if_wide(*cases):
    return cases if WIDE else ()
