"""What the bot plays for. Each mission looks for one kind of aim among those that the words give."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum

from engine.core.state import Side
from engine.games.skirmish.blows import Attack
from engine.games.skirmish.bots.doctrine import doctrine
from engine.games.skirmish.bots.tactician.missions.accompany import Accompany
from engine.games.skirmish.bots.tactician.missions.avoid import Avoid
from engine.games.skirmish.bots.tactician.missions.carry import Carry
from engine.games.skirmish.bots.tactician.missions.close_ranks import CloseRanks
from engine.games.skirmish.bots.tactician.missions.conserve import Conserve
from engine.games.skirmish.bots.tactician.missions.escort import Escort
from engine.games.skirmish.bots.tactician.missions.fetch import Fetch
from engine.games.skirmish.bots.tactician.missions.forbear import Forbear
from engine.games.skirmish.bots.tactician.missions.gate import Gate
from engine.games.skirmish.bots.tactician.missions.guard import Guard
from engine.games.skirmish.bots.tactician.missions.hold import Hold
from engine.games.skirmish.bots.tactician.missions.hunt import Hunt
from engine.games.skirmish.bots.tactician.missions.keep_inside import KeepInside
from engine.games.skirmish.bots.tactician.missions.keep_standard import KeepStandard
from engine.games.skirmish.bots.tactician.missions.last_round import LastRound
from engine.games.skirmish.bots.tactician.missions.lure import Lure
from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.missions.muster import Muster
from engine.games.skirmish.bots.tactician.missions.race import Race
from engine.games.skirmish.bots.tactician.missions.reach import Reach
from engine.games.skirmish.bots.tactician.missions.search import SearchSpots
from engine.games.skirmish.bots.tactician.missions.slay import Slay
from engine.games.skirmish.bots.tactician.missions.stand_fast import StandFast
from engine.games.skirmish.bots.tactician.missions.tasks import DoTasks
from engine.games.skirmish.bots.tactician.missions.visit import Visit
from engine.games.skirmish.bots.tactician.missions.watch import KeepWatch
from engine.games.skirmish.bots.tactician.wishes import wishes_of
from engine.games.skirmish.bots.tactician.worth import damage
from engine.games.skirmish.state import Battle

MISSIONS: tuple[type[Mission], ...] = (
    Hunt,
    StandFast,
    Gate,
    Race,
    KeepInside,
    Avoid,
    Fetch,
    Carry,
    Escort,
    SearchSpots,
    KeepWatch,
    Reach,
    Hold,
    Visit,
    Slay,
    Guard,
    KeepStandard,
    Accompany,
    Muster,
    CloseRanks,
    Conserve,
    Lure,
    Forbear,
    LastRound,
    DoTasks,
)


def missions_of(view: Battle, side: Side) -> list[Mission]:
    wishes = wishes_of(view, side)
    heeded = MISSIONS if doctrine().errands else (each for each in MISSIONS if not each.FOR_THE_OBJECTIVE)
    return [mission(view, side) for mission in heeded if mission.applies(view, wishes)]


def minding(missions: Sequence[Mission], *hooks: str) -> list[Mission]:
    """Those that have an answer of their own to any of these questions."""
    return [aim for aim in missions if not vars(type(aim)).keys().isdisjoint(hooks)]


def attack_worth(view: Battle, missions: Sequence[Mission], attack: Attack) -> float:
    return damage(view, attack) + fsum(aim.attack(attack) for aim in missions)
