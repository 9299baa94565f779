"""What a battle leaves for the campaign, whether it was played here or on a real table."""

from __future__ import annotations

from collections import Counter

from msgspec import Struct, field

from engine.core.state import SIDES, Side
from engine.core.units import Count, Sentence
from engine.games.skirmish.campaign.result_form import Report
from engine.games.skirmish.old_names import SPARED
from engine.games.skirmish.scenario.parts import Award, Spoils
from engine.games.skirmish.state import Battle, Model
from engine.text.language import tr


class Fallen(Struct, frozen=True):
    """`entry` is its place on the warband's list."""

    entry: Count
    name: str
    role: str | None = None
    spared: bool = field(default=False, name=SPARED)
    unhurt: bool = False
    burnt: bool = False


class Mishap(Struct, frozen=True):
    """A model that has deserted, or whose guns have `burst`."""

    entry: Count
    name: str
    role: str | None = None
    deserted: bool = False
    burst: tuple[str, ...] = ()


class Share(Struct, frozen=True):
    """One side's part. `experience` is by entry, and so are the heroes who are `standing`.

    `survival` is what an entry that was wholly out of action would have had for surviving.
    """

    score: dict[str, int]
    experience: dict[Count, Count] = {}
    fallen: tuple[Fallen, ...] = ()
    standing: tuple[Count, ...] = ()
    spoils: tuple[Spoils, ...] = ()
    rewards: tuple[Sentence, ...] = ()
    """In the author's words, and not automated."""
    mishaps: tuple[Mishap, ...] = ()
    survival: dict[Count, Count] = {}

    def __post_init__(self) -> None:
        if "total" not in self.score:
            raise ValueError(tr("the score needs a total"))


class Result(Struct, frozen=True):
    """One that was typed in keeps its `report`, to be corrected."""

    winner: Side | None
    reason: str
    red: Share
    blue: Share
    report: Report | None = None

    def of(self, side: Side) -> Share:
        return self.red if side == "red" else self.blue

    def mp(self, side: Side) -> int:
        return self.of(side).score["total"]


def result_of(state: Battle, report: Report | None = None) -> Result:
    """The result of a battle that has ended."""
    assert state.outcome is not None
    red, blue = (_share(state, side, state.outcome.score[side], state.awards) for side in SIDES)
    return Result(state.outcome.winner, state.outcome.reason, red, blue, report)


def _share(state: Battle, side: Side, score: dict[str, int], awards: tuple[Award, ...]) -> Share:
    models, earned = state.warband(side), Counter[int]()
    # A henchman who stands in as leader is rewarded apart from its group, and the list has one line for both.
    once = set[tuple[int, str]]()
    for award in awards:
        fighter = (model := state.models[award.model]).fighter
        if model.side == side and (award.subject or (fighter.group, award.cause) not in once):
            once.add((fighter.group, award.cause))
            earned[fighter.group] += award.points
    fallen = [
        Fallen(
            m.fighter.group,
            m.name,
            m.fighter.role,
            m.removed_cause == state.scenario.closing_rule,
            "unhurt" in m.conditions,
            is_burnt(m),
        )
        for m in models
        if m.status == "out" and "deserted" not in m.conditions
    ]
    mishaps = (
        Mishap(m.fighter.group, m.name, m.fighter.role, "deserted" in m.conditions, m.burst)
        for m in models
        if m.burst or "deserted" in m.conditions
    )
    lasted = {m.fighter.group for m in models if m.status != "out"}
    survival = {f.entry: state.scenario.experience.survived for f in fallen if f.entry not in lasted}
    standing = (m.fighter.group for m in models if m.fighter.is_hero and m.status != "out")
    spoils = sorted((found for found in state.spoils if found.side == side), key=lambda found: found.kind)
    if state.charts.core != "classic":  # a form gives what the events brought as one sum
        spoils = _summed(spoils)
    rewards = tuple(sorted(text for owner, text in state.ledger.rewards if owner == side))
    return Share(
        score,
        dict(sorted(earned.items())),
        tuple(fallen),
        tuple(standing),
        tuple(spoils),
        rewards,
        tuple(mishaps),
        survival,
    )


def _summed(spoils: list[Spoils]) -> list[Spoils]:
    sums = Counter[Spoils]()
    for found in spoils:
        sums[found._replace(amount=0)] += found.amount
    return sorted((like._replace(amount=n) for like, n in sums.items()), key=lambda s: (s.kind, s.dice or ""))


def is_burnt(model: Model) -> bool:
    """Only for a regenerator does it matter."""
    return "scorched" in model.flags and model.has("regeneration")
