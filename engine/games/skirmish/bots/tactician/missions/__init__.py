"""What the bot plays for. Each mission looks for its own part of the scenario."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum

from engine.core.state import Side
from engine.games.skirmish.attacks import Attack
from engine.games.skirmish.bots.tactician.missions.breakthrough import BreakThrough
from engine.games.skirmish.bots.tactician.missions.carry import Carry
from engine.games.skirmish.bots.tactician.missions.darkness import FleeTheDark
from engine.games.skirmish.bots.tactician.missions.escort import Escort
from engine.games.skirmish.bots.tactician.missions.fetch import Fetch
from engine.games.skirmish.bots.tactician.missions.gate import Gate
from engine.games.skirmish.bots.tactician.missions.hunt import Hunt
from engine.games.skirmish.bots.tactician.missions.last_round import LastRound
from engine.games.skirmish.bots.tactician.missions.meteors import DodgeMeteors
from engine.games.skirmish.bots.tactician.missions.mission import Mission
from engine.games.skirmish.bots.tactician.missions.search import SearchTowers
from engine.games.skirmish.bots.tactician.missions.tasks import DoTasks
from engine.games.skirmish.bots.tactician.missions.watch import KeepWatch
from engine.games.skirmish.bots.tactician.worth import damage
from engine.games.skirmish.state import Battle

MISSIONS: tuple[type[Mission], ...] = (
    Hunt,
    Gate,
    BreakThrough,
    FleeTheDark,
    DodgeMeteors,
    Fetch,
    Carry,
    Escort,
    SearchTowers,
    KeepWatch,
    LastRound,
    DoTasks,
)


def missions_of(view: Battle, side: Side) -> list[Mission]:
    return [mission(view, side) for mission in MISSIONS if mission.applies(view)]


def attack_worth(view: Battle, missions: Sequence[Mission], attack: Attack) -> float:
    return damage(view, attack) + fsum(aim.attack(attack) for aim in missions)
