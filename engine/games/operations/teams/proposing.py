"""Finding a legal, balanced split."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.errors import BadInput
from engine.games.operations.armies import Army, UnitSheet
from engine.games.operations.rules import Teams
from engine.games.operations.teams.counting import most_teams, races, team_count, teams_for
from engine.games.operations.teams.covering import Heaps, cover, level
from engine.games.operations.teams.faults import team_faults
from engine.games.operations.teams.squads import assign, join_unit, split_all

Tie = list[int]
"""Units, by their place in a list, that would rather be in one team."""

_FEW = 30
"""Up to this many units, each tie is tried exactly. With more, one is given up after a quick try."""
_DEAREST = 20
"""For balance, nothing counts as more than this many minimal teams, which bounds the work."""


class _Race:
    """The units of one race, cut as finely as they may be. `squads` tie the parts that were cut here."""

    def __init__(self, army: Army, units: Sequence[UnitSheet], need: int) -> None:
        self.units, self.need = units, need
        self.costs = [army.cost(unit) for unit in units]
        places = {unit.name: place for place, unit in enumerate(units)}
        self.squads = [
            parts
            for whole in army.units
            if (parts := [place for place, unit in enumerate(units) if unit.part_of == whole.name])
        ]
        self.rides = [[place, places[unit.rides]] for place, unit in enumerate(units) if unit.rides in places]

    def _bundles(self, ties: Sequence[Tie]) -> tuple[Heaps, list[int]]:
        """The units that the ties hold together, and what each lot costs."""
        bundles = [[place] for place in range(len(self.units))]
        for tie in ties:
            joined = sorted({place for tied in tie for place in bundles[tied]})
            for place in joined:
                bundles[place] = joined
        distinct = [bundle for place, bundle in enumerate(bundles) if bundle[0] == place]
        return distinct, [sum(self.costs[place] for place in bundle) for bundle in distinct]

    def _heaps(self, ties: Sequence[Tie], teams: int, *, exact: bool) -> Heaps | None:
        bundles, costs = self._bundles(ties)
        heaps = cover(costs, self.need, teams, exact=exact)
        return (
            [[p for index in heap for p in bundles[index]] for heap in heaps] if len(heaps) == teams else None
        )

    def ease(self, teams: int) -> int:
        """3 if it makes this many teams with every tie, 2 with its squads whole, 1 at all, and else 0."""
        ways = (self.squads + self.rides, 3), (self.squads, 2), (list[Tie](), 1)
        for ties, ease in ways:
            if most_teams(tuple(sorted(self._bundles(ties)[1])), self.need, teams) == teams:
                return ease
        return 0

    def share_out(self, teams: int) -> Heaps:
        """Whole squads come first, and then passengers with their transports."""
        every = self.squads + self.rides
        for kept in (list(every), list(self.squads), []):
            if heaps := self._heaps(kept, teams, exact=True):
                break
        assert heaps, "the count of teams is one that works"
        for tie in every[len(kept) :]:
            if any(set(tie) <= set(heap) for heap in heaps):
                kept.append(tie)
            elif better := self._heaps([*kept, tie], teams, exact=len(self.units) <= _FEW):
                heaps = better
                kept.append(tie)
        bundles, costs = self._bundles(kept)
        start = [[index for index, bundle in enumerate(bundles) if bundle[0] in heap] for heap in heaps]
        even = level([min(cost, _DEAREST * self.need) for cost in costs], start)
        return [[place for index in heap for place in bundles[index]] for heap in even]


def propose_teams(army: Army, rule: Teams) -> Army:
    """The army in legal teams, if any are. Raises `BadInput`, saying why, if none is."""
    count, why = team_count(army, rule)
    if not count:
        raise BadInput(why, place=army.name)
    if count == 1:
        return assign(army, dict.fromkeys((unit.name for unit in army.units), 1))
    finest = split_all(army)
    peoples = [_Race(army, units, rule.more_than + 1) for units in races(army, rule, finest.units).values()]
    teams = [
        [race.units[place].name for place in heap]
        for race, share in _shares(peoples, count).items()
        for heap in race.share_out(share)
    ]
    order = {unit.name: place for place, unit in enumerate(finest.units)}
    teams.sort(key=lambda names: min(order[name] for name in names))
    proposal = assign(finest, {name: number for number, names in enumerate(teams, 1) for name in names})
    for whole in army.units:
        parts = [unit for unit in proposal.units if unit.part_of == whole.name]
        if len({part.team for part in parts}) == 1:
            proposal = join_unit(proposal, parts[0].name)
    return proposal


def _shares(peoples: Sequence[_Race], count: int) -> dict[_Race, int]:
    """Each further team goes to the race that can spare it most easily."""
    if len(peoples) == 1:
        return {peoples[0]: count}
    shares = dict.fromkeys(peoples, 1)
    for _ in range(count - len(peoples)):
        best = max(
            peoples, key=lambda race: (race.ease(shares[race] + 1), sum(race.costs) / (shares[race] + 1))
        )
        shares[best] += 1
    return shares


def ready_for(army: Army, rule: Teams) -> Army:
    """With proposed teams if it has none, or if the agreed size or a team size of the scenario's own does
    not go with those that it has."""
    resized = rule.points and teams_for(rule.points, rule) != teams_for(army.size, rule)
    is_a_draft = (rule.per_team, rule.more_than) != (Teams().per_team, Teams().more_than)
    if not army.teams or ((resized or is_a_draft or army.proposed) and team_faults(army, rule)):
        return replace(propose_teams(army, rule), proposed=True)
    return army
