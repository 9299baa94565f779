"""Skirmishes drawn at random: the options, the warbands with their bases and rules, and the terrain."""

from contextlib import suppress
from functools import cache
from math import cos, sin, tau
from random import Random

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.core.state import SIDES
from engine.core.terrain import Piece
from engine.files.content import catalogue
from engine.files.options import with_option
from engine.games.skirmish.campaign.warband_draft import Draft
from engine.games.skirmish.files.charts import shipped_charts
from engine.games.skirmish.files.content import load_band, load_force, load_scenario
from engine.games.skirmish.lores import lore_of
from engine.games.skirmish.recruiting import Entry, Warband, muster
from engine.games.skirmish.setup import Setup

SKIRMISHES = ("gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate")
_BASES = ("20", "28", "32", "40", "20 square", "25 square", "25x50", "60x35 oval")
_RULES = ("fear", "frenzy", "scout", "stupidity", "regeneration", "hard_to_kill", "immune_to_fear", "priest")
_REAL_RULES = (
    "terror",
    "hatred",
    "bloodthirst",
    "wardancer",
    "sprint",
    "burning_blade",
    "tunnelling",
    "troll",
)
_scenario = cache(load_scenario)


def _charts(core="classic"):
    return shipped_charts(core)


@cache
def _band(name, core):
    return load_band(name, _charts(core))


def drawn_force(rng, core="classic"):
    charts = _charts(core)
    if rng.random() < 0.25:
        return load_force(rng.choice(sorted(catalogue("warband"))), charts)
    band = _band(key := rng.choice(sorted(catalogue("band"))), core)
    leader = next(recruit.type for recruit in band.recruits if recruit.rank == "leader")
    draft, size = (
        Draft(Warband(band.name, key, (Entry(leader),)), band, charts),
        rng.randint(3, band.most_models),
    )
    for _ in range(36):
        before, faults, index = draft.warband, draft.faults, rng.randrange(len(draft.warband.models))
        with suppress(BadInput):
            if len(draft.fighters) < 3 or (len(draft.fighters) < size and rng.random() < 0.6):
                draft.hire(Entry(rng.choice(band.recruits).type))
            elif (whim := rng.random()) < 0.7:
                draft.buy(index, rng.choice([*charts.weapons, *charts.protection]))
            elif whim < 0.85:
                draft.give_colours(index, rng.choice(("standard", "musician")), True)
            elif whim < 0.9:
                draft.edit(index, base=rng.choice(_BASES))
            elif whim < 0.95:
                draft.edit(index, rules=(rng.choice(_RULES + _REAL_RULES * (core == "warheim")),))
        if draft.warband != before and len(draft.faults) > (len(draft.fighters) < 3 and bool(faults)):
            draft.undo()
    if draft.faults:
        return drawn_force(rng, core)
    force = muster(draft.warband, band, charts)
    return replace(force, fighters=tuple(_taught(rng, charts, each) for each in force.fighters))


def _taught(rng, charts, fighter):
    """Some spells of its lore, as a veteran would have."""
    if not (charts.magic.pools and (lore := list(lore_of(charts, fighter)))):
        return fighter
    return replace(fighter, spells=tuple(rng.sample(lore, rng.randint(1, min(7, len(lore))))))


def drawn_piece(rng):
    kind = rng.choice([kind for kind in _charts().terrain.kinds if kind != "tower"])
    if rng.random() < 0.5:
        return Piece(kind, kind, (rng.uniform(1, 9), rng.uniform(0.3, 6)), height=rng.randint(1, 5))
    corners = rng.randint(4, 9)
    spokes = [(tau * (n + rng.uniform(-0.3, 0.3)) / corners, rng.uniform(1, 4.5)) for n in range(corners)]
    return Piece(
        kind, kind, outline=tuple((round(far * cos(a), 2), round(far * sin(a), 2)) for a, far in spokes)
    )


def drawn_setup(seed, scenario, seats, core="classic"):
    """Each option keeps its default half the time. What is refused before play is drawn again."""
    rng = Random(seed)
    while True:
        holders = [replace(_scenario(scenario), core=core), _charts(core)]
        for place, holder in enumerate(holders):
            for option in holder.options:
                if option.key != "core" and rng.random() < 0.5:
                    holders[place] = with_option(holders[place], option, rng.choice(option.choices))
        plan, charts = holders
        if rng.random() < 0.7:
            loose = tuple(drawn_piece(rng) for _ in range(rng.randint(0, 20)))
            plan = replace(plan, terrain=replace(plan.terrain, loose=loose))
        setup = Setup(plan, charts, {side: drawn_force(rng, core) for side in SIDES}, seats, seed)
        with suppress(BadInput):
            setup.check()
            return setup
