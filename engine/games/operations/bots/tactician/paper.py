"""What the armies do to each other on paper: as they were mustered, with no fields, blessings or terrain.

Nothing here reads the battle, so a figure is the same whenever it is first asked for, and serves every
game between these armies.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from engine.games.operations.abilities.ability import Cause
from engine.games.operations.armies import Army, Profile, Weapon
from engine.games.operations.editions.odds import mean_wounds
from engine.games.operations.editions.volleys import Volley
from engine.games.operations.rules import CoreRules, Operation
from engine.games.operations.state import Battle
from engine.games.operations.units import Fields, Model, Unit

_CAUGHT = {"blast": 3, "large_blast": 6, "template": 3}
"""About how many models of a squad lie under a template."""
_MOST_PAPERS = 8


class _Terms(NamedTuple):
    scenario: Operation
    charts: CoreRules
    forces: dict[str, Army]
    humans: tuple[str, ...]
    size: tuple[float, float]


class Paper:
    def __init__(self, view: Battle) -> None:
        terms = _Terms(view.scenario, view.charts, view.forces, (), view.board.size)
        self._state = state = Battle.before_play(terms, view.edition, view.eyes)
        state.fields = Fields()
        firsts: dict[object, str] = {}
        self._likes = {
            m.id: firsts.setdefault((m.unit, m.name, m.weapons), m.id) for m in state.models.values()
        }
        self._kinds: dict[tuple[str, ...], list[tuple[str, int]]] = {}
        self._attacks: dict[tuple[str, Profile, str, float, str, bool, int], tuple[float, int]] = {}

    def kinds(self, models: tuple[str, ...]) -> list[tuple[str, int]]:
        """The first of each kind among these models, and how many there are."""
        if (found := self._kinds.get(models)) is None:
            firsts: dict[str, str] = {}
            counts = Counter(firsts.setdefault(self._likes[model], model) for model in models)
            found = self._kinds[models] = list(counts.items())
        return found

    def each_attack(self, model: Model, weapon: Weapon, target: Unit, least: int = 0) -> float:
        """The wounds that one attack takes, if it needs at `least` so much to hit."""
        like, victim = self._likes[model.id], self._likes[target.models[0]]
        key = like, model.profile, weapon.name, weapon.range, victim, target.hovering, least
        if (found := self._attacks.get(key)) is None:
            striker = replace(self._state.models[like], profile=model.profile)
            found = self._attacks[key] = self._attack(striker, weapon, victim, target.hovering, least)
        return found[0] if found[1] == 1 else found[0] * min(found[1], len(target.models))

    def _attack(
        self, model: Model, weapon: Weapon, victim: str, hovering: bool, least: int
    ) -> tuple[float, int]:
        """The wounds to each model that it catches, and the most that it catches."""
        state = self._state
        target = replace(state.units[state.models[victim].unit], hovering=hovering)
        is_sure = "auto_hit" in weapon.rules or ("template" in weapon.rules and not state.is_airborne(target))
        hit = None if is_sure else max(state.edition.hit_need(state, model, weapon, target), least)
        strength = weapon.strength_for(model.profile.strength)
        cause: Cause = "shooting" if weapon.range else "melee"
        by = state.units[model.unit].keywords
        volley = Volley(cause, weapon, hit, strength, shots=("1",), first=victim, by=by)
        return mean_wounds(state, volley, target), max(
            (_CAUGHT.get(rule, 1) for rule in weapon.rules), default=1
        )


_PAPERS: dict[tuple[object, ...], Paper] = {}
"""A paper keeps the things whose ids are its key, so no others get those ids."""


def paper_of(view: Battle) -> Paper:
    key = id(view.scenario), id(view.charts), view.board.size, *view.forces, *map(id, view.forces.values())
    if (paper := _PAPERS.get(key)) is None:
        if len(_PAPERS) >= _MOST_PAPERS:
            _PAPERS.clear()
        paper = _PAPERS[key] = Paper(view)
    return paper
