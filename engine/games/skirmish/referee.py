"""The referee's changes to a fighter."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core.decisions import Refusal, refuse
from engine.core.errors import folded
from engine.core.referee import (
    CAUSE,
    Consequences,
    OnModel,
    Referee,
    RefereeAdd,
    RefereeHeal,
    RefereeMove,
    RefereeWound,
)
from engine.core.terms import model_name
from engine.games.skirmish import events as e
from engine.games.skirmish.casualties import take_out
from engine.games.skirmish.contact import check_footing
from engine.games.skirmish.endings import check_endings, finish
from engine.games.skirmish.scenario.parts import Verdict
from engine.games.skirmish.state import Battle, Model, Skirmish
from engine.games.skirmish.steps import Ask, Phase
from engine.games.skirmish.travel import after_a_move
from engine.games.skirmish.words.creatures import MOST_EXTRAS, add_model
from engine.geometry.shapes import Shape
from engine.text.language import named


class SkirmishReferee(Referee):
    quiet = frozenset(
        (
            (Phase.CHARGES, Ask.CHARGE),
            (Phase.MOVES, Ask.MOVE),
            (Phase.MAGIC, Ask.CAST),
            (Phase.SHOOTING, Ask.SHOOT),
        )
    )

    def is_removed(self, model: Model) -> bool:
        return model.status == "out"

    def is_hurt(self, model: Model) -> bool:
        return super().is_hurt(model) or model.status != "standing"

    def addable(self, state: Battle) -> dict[str, str]:
        found = {creature.name: named("model", creature.name) for creature in state.scenario.models}
        kinds = {creature.name for creature in state.scenario.models}
        for model in state.models.values():
            if model.fighter.type not in kinds:
                kinds.add(model.fighter.type)
                found[model.id] = model_name(model.fighter.type)
        return found

    def base_of(self, state: Battle, ruling: RefereeAdd) -> Shape | None:
        model = _newcomer(state, ruling)
        return model.base_at((ruling.x, ruling.y)) if model else None

    def check_newcomer(self, state: Battle, ruling: RefereeAdd) -> Refusal | None:
        if (model := _newcomer(state, ruling)) is None:
            return refuse(CAUSE, "There is no model “{model}”.", model=ruling.model)
        if sum(each.extra for each in state.models.values()) >= MOST_EXTRAS:
            return refuse(CAUSE, "No more than {most} models can be added to a game.", most=MOST_EXTRAS)
        return check_footing(state, model, model.base_at((ruling.x, ruling.y)))

    def add(self, game: Skirmish, ruling: RefereeAdd) -> Consequences:
        model = _newcomer(game.state, ruling)
        assert model
        add_model(game, model.fighter, ruling.side, (ruling.x, ruling.y), model.peaceful)
        check_endings(game)
        yield from ()

    def check_time(self, state: Battle) -> Refusal | None:
        return None if state.round else refuse(CAUSE, "Time cannot be called before the first round.")

    def call_time(self, game: Skirmish) -> Consequences:
        yield from ()
        finish(game, Verdict(None, "time"))

    def check_spot(self, state: Battle, model: Model, base: Shape) -> Refusal | None:
        if not (model.on_table or self.is_removed(model)):
            return refuse(CAUSE, "{model} is not on the table.", model=model)
        return check_footing(state, model, base, may_engage=True)

    def change(self, game: Skirmish, ruling: OnModel) -> Consequences:
        """Healing also stands a model up. One that is moved or removed is out of any declared charge."""
        state, model = game.state, game.state.models[ruling.model]
        if isinstance(ruling, RefereeHeal):
            left = min(model.profile.wounds, model.wounds + ruling.count)
            game.emit(e.WoundsHealed(model.id, left - model.wounds, left))
            if model.status != "standing":
                game.emit(e.StatusChanged(model.id, "standing"))
        elif isinstance(ruling, RefereeWound) and ruling.count < model.wounds:
            game.emit(e.WoundsLost(model.id, ruling.count, model.wounds - ruling.count))
        else:
            for charger, target in state.charges:
                if model.id in (charger, target):
                    game.emit(e.ChargeTakenUp(charger))
            if isinstance(ruling, RefereeMove):
                _put(game, model, ruling)
            else:
                take_out(game, model.id, CAUSE)
        check_endings(game)
        yield from ()


def _newcomer(state: Battle, ruling: RefereeAdd) -> Model | None:
    """A copy leads nobody, bears no standard and belongs to no group."""
    creature = next(
        (each for each in state.scenario.models if folded(each.name) == folded(ruling.model)), None
    )
    if original := state.models.get(ruling.model):
        fighter, peaceful = original.fighter, original.peaceful
    elif creature:
        fighter, peaceful = creature.fighter(1), creature.peaceful
    else:
        return None
    number = sum(model.fighter.type == fighter.type for model in state.models.values()) + 1
    name = f"{fighter.type[:70]} {number}" if number > 1 else fighter.type
    fighter = replace(fighter, name=name, rank="hero" if fighter.is_hero else "henchman", group=0, role=None)
    model = Model.of("", ruling.side, fighter, state.charts)
    return replace(model, extra=True, peaceful=peaceful)


def _put(game: Skirmish, model: Model, ruling: RefereeMove) -> None:
    x, y = float(ruling.x), float(ruling.y)
    facing, fighter = model.facing if ruling.facing is None else float(ruling.facing), model.fighter
    if model.on_table:
        game.emit(e.ModelMoved(model.id, (model.position, (x, y)), "referee", facing))
    else:
        game.emit(e.ModelRestored(model.id))
        game.emit(e.ModelPlaced(model.id, model.side, x, y, fighter.base.width_mm, fighter.is_bearer, facing))
    after_a_move(game, model.id, model.shape if model.on_table else None)
