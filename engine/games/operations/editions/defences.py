"""What a model's profile and abilities put between it and a volley."""

from engine.games.operations.abilities.defences import IgnoreWounds, LessDamage, Save, ShrugOff
from engine.games.operations.abilities.permissions import May
from engine.games.operations.abilities.rolls import Bonus, Change, Reroll
from engine.games.operations.editions.harms import Defence
from engine.games.operations.editions.volleys import NO_ROLL, Volley
from engine.games.operations.state import Battle
from engine.games.operations.talents import bonus, figure_of, may, may_have_any, reroll, traits_of
from engine.games.operations.units import Model

_TOPICS = frozenset(
    (
        *((Bonus, roll) for roll in ("save", "invulnerable", "cover")),
        *((Save, kind) for kind in ("invulnerable", "cover")),
        *((kind, "") for kind in (LessDamage, IgnoreWounds, ShrugOff)),
        (Change, "Sv"),
        (Reroll, "save"),
        (May, "survive_instant_death"),
    )
)
"""All that `defence_of` asks about."""


def ignoring(state: Battle, model: Model, cause: str = "") -> int:
    """What it needs to ignore a wound: a mortal one, if that has a `cause`."""
    sorts = {"any", "mortal" * bool(cause), "psychic" * (cause in ("psychic", "perils")), cause}
    return min((t.need for t in traits_of(state, model, IgnoreWounds) if t.only in sorts), default=NO_ROLL)


def defence_of(state: Battle, model: Model, volley: Volley) -> Defence:
    if not may_have_any(state, model, _TOPICS):
        return Defence(NO_ROLL if model.type.armour else model.profile.save)
    strike = volley.suffered
    wards = [] if volley.may("ignore_invulnerable") else traits_of(state, model, Save, "invulnerable", strike)
    softeners = traits_of(state, model, LessDamage, "", strike)
    return Defence(
        NO_ROLL
        if model.type.armour
        else figure_of(state, model, "Sv", strike) - bonus(state, model, "save", strike),
        min(save.need for save in wards) - bonus(state, model, "invulnerable", strike) if wards else NO_ROLL,
        bonus(state, model, "cover", strike),
        min((save.need for save in traits_of(state, model, Save, "cover", strike)), default=NO_ROLL),
        reroll(state, model, "save", strike),
        ignoring(state, model),
        sum(trait.by for trait in softeners),
        any(trait.halved for trait in softeners),
        min((trait.on for trait in traits_of(state, model, ShrugOff)), default=NO_ROLL),
        may(state, model, "survive_instant_death"),
    )


def save_need(state: Battle, model: Model, volley: Volley) -> int:
    """Its best save; 7 if it has none."""
    return state.edition.save_against(state, defence_of(state, model, volley), volley)
