"""What spells, random events and a scenario's rules do to models."""

from __future__ import annotations

from engine.games.skirmish.attacks import unaimed_hits
from engine.games.skirmish.events import ModelFlagged, StatusChanged, TemplateLaid, WoundsHealed
from engine.games.skirmish.spells import Hits
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.wounds import resolve
from engine.geometry.shapes import Shape, under


def hit(
    game: Skirmish,
    target: Model,
    hits: Hits,
    cause: str,
    by: str | None = None,
    spell: str = "",
    reroll: bool = False,
) -> None:
    if not game.state.models[target.id].on_table:  # a rule that an earlier hit set off has taken it
        return
    target = game.state.models[target.id]
    count = hits.hits
    if hits.more_hits:
        count += game.roll("hits", hits.more_hits, target.side, target.id).total
    attack = unaimed_hits(
        game.state,
        target,
        cause,
        count,
        hits.strength,
        piercing=hits.armour_piercing,
        by=by,
        weapon=spell,
        reroll=reroll,
    )
    resolve(game, attack)


def covered(state: Battle, template: Shape) -> list[tuple[Model, bool]]:
    """The models under a template, and for each whether it is wholly under it."""
    found = ((model, under(template, model.shape)) for model in state.on_table())
    return [(model, how == "wholly") for model, how in found if how != "not"]


def blast(
    game: Skirmish,
    template: Shape,
    hits: Hits,
    cause: str,
    by: str | None = None,
    spell: str = "",
    reroll: bool = False,
) -> None:
    """Everything under the template is struck at one moment, so the caller checks for endings after it."""
    game.emit(TemplateLaid(cause, template.x, template.y, 2 * template.radius))
    chart = game.state.charts.template
    for model, wholly in covered(game.state, template):
        if wholly or game.roll("template", chart.dice, model.side, model.id, need=chart.need).passed:
            hit(game, model, hits, cause, by, spell, reroll)


def is_hurt(model: Model) -> bool:
    return model.wounds < model.profile.wounds


def heal(game: Skirmish, model: Model, wounds: int) -> None:
    """Give back wounds. A model that was down stands up."""
    if count := min(wounds, model.profile.wounds - model.wounds):
        game.emit(WoundsHealed(model.id, count, model.wounds + count))
        if not model.standing:
            game.emit(StatusChanged(model.id, "standing"))
            game.emit(ModelFlagged(model.id, "stood_up"))
