"""Before the first turn: rolling for spells, the spells that are cast then, and the vanguard's walk."""

from __future__ import annotations

from engine.core.game import Flow
from engine.games.skirmish.charms import sustain
from engine.games.skirmish.events import SpellCast
from engine.games.skirmish.lores import lore_of, spells_of
from engine.games.skirmish.magic_events import SpellsKnown
from engine.games.skirmish.phases.common import offer
from engine.games.skirmish.phases.extra_moves import move_again
from engine.games.skirmish.phases.spell_checks import is_too_armoured
from engine.games.skirmish.spells import InPlay
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.workings import work

_SIGNATURE = 7
"""The number of the spell that a rolled one may be swapped for."""


def _rolls_spells(state: Battle, model: Model) -> bool:
    return state.charts.magic.pools and state.charts.pools.known == "rolled" and model.fighter.is_caster


def _early_spells(state: Battle, model: Model) -> list[str]:
    spells = {} if is_too_armoured(state, model) else spells_of(state, model)
    return [key for key, spell in spells.items() if spell.when == "before_battle"]


def has_to_prepare(state: Battle) -> bool:
    return any(
        m.has("vanguard") or _rolls_spells(state, m) or _early_spells(state, m) for m in state.models.values()
    )


def prepare(game: Skirmish) -> Flow:
    state, side = game.state, game.state.side
    for model in state.warband(side):
        if _rolls_spells(state, model) and ("spells", model.id) not in state.spent:
            yield from _roll_spells(game, model)
    for model in state.on_table(side):
        for key in _early_spells(state, model):
            if (key, model.id) not in state.spent:
                game.emit(SpellCast(model.id, model.id, key))
                yield from work(game, InPlay(0, key, side, model.id), [model])
    sustain(game)  # what holds at all times may bar a vanguard's move
    yield from move_again(
        game, [model for model in state.on_table(side) if model.has("vanguard")], charge=False
    )


def _roll_spells(game: Skirmish, model: Model) -> Flow:
    """As many as it knows. A number that its lore lacks, or that it has rolled before, is rolled again."""
    lore, known = lore_of(game.state.charts, model.fighter), list[str]()
    by_number = {number: key for key, spell in lore.items() for number in spell.numbers}
    while len(known) < min(len(spells_of(game.state, model, powers=False)), len(set(by_number.values()))):
        left = [number for number, key in by_number.items() if key not in known]
        known.append(by_number[game.draw(left, 1)[0]])
    game.emit(SpellsKnown(model.id, tuple(known)))
    signature = by_number.get(_SIGNATURE) if model.has("wizard") else None
    if signature and signature not in known:
        for place, key in enumerate(known):
            if (yield from offer(model, "swap_spell", (key, signature), worth_it=False)):
                game.emit(SpellsKnown(model.id, (*known[:place], signature, *known[place + 1 :])))
                return
