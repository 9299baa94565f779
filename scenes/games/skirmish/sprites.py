"""Which figure a fighter is, and which badges it shows. `assets/art/skirmish.toml` has the words."""

from __future__ import annotations

from collections.abc import Iterable

from pygame import Surface

from engine.core.state import Side
from engine.core.terms import rule_name
from engine.games.skirmish.photos import subject_of
from engine.games.skirmish.state import Battle, Model
from engine.text.language import named, spoken
from scenes.table.figures import miniature
from scenes.table.figures.miniature import Look, image_of, portrait_of, stepped
from scenes.table.figures.poses import Pose
from scenes.table.figures.wardrobe import Figure, dressed, hold_of, weapon_for
from scenes.table.photos import gallery
from scenes.table.sitters import Sitter
from scenes.table.tokens import Badge, sign_of
from scenes.ui.hint import Sign
from scenes.ui.style import BAD, WHITE
from scenes.ui.words import later, tr

_TABLE = "skirmish"
_ARMOURED = 5
_POSES: dict[str, Pose] = {"stunned": "kneeling", "knocked_down": "lying"}

TREASURE: Badge = ("gem", (255, 214, 72))

BADGES: dict[str, Badge] = {
    later("stunned"): ("spark", (255, 205, 185)),
    later("knocked down"): ("down", (255, 150, 70)),
    later("wounded"): ("drop", BAD),
    later("hidden"): ("eye", (190, 200, 235)),
    later("fleeing or afraid"): ("alarm", WHITE),
    later("ran or charged"): ("chevrons", (190, 220, 255)),
    later("does nothing"): ("pause", (200, 194, 214)),
    later("frenzied"): ("claws", (255, 130, 200)),
    later("carries a token"): TREASURE,
    later("warded"): ("shield", (150, 225, 255)),
    later("marked by a rule"): ("flag", (120, 225, 235)),
    later("cursed"): ("moon", (200, 150, 255)),
    later("burning"): ("flame", (255, 120, 40)),
    later("must reload"): ("hourglass", (200, 194, 214)),
    later("lies in wait"): ("eye", (200, 194, 214)),
}
_MEANINGS = {
    "stunned": later("Stunned: it stands up in its next turn."),
    "knocked down": later("Knocked down: it needs two turns to stand up."),
    "wounded": later("Wounded: {left} of its {wounds} wounds left."),
    "hidden": later("Hidden: it cannot be shot or charged."),
    "fleeing or afraid": later("It is fleeing, or afraid."),
    "ran or charged": later("It has run or charged."),
    "does nothing": later("It does nothing this turn."),
    "frenzied": later("Frenzied: it must charge if it can."),
    "carries a token": later("It carries a token."),
    "warded": later("Warded: {causes}."),
    "marked by a rule": later("Marked by a rule: {causes}."),
    "cursed": later("Cursed: {causes}."),
    "burning": later("It is on fire."),
    "must reload": later("It must reload before it fires again."),
    "lies in wait": later("It lies in wait, off the table."),
}


def _dressed(model: Model) -> Figure:
    fighter, kit = model.fighter, model.kit
    holds = {
        "armoured": kit.armour is not None and kit.armour <= _ARMOURED,
        "slow": fighter.profile.move <= 3,
        "swift": fighter.profile.move >= 5,
        "tough": fighter.profile.toughness >= 4,
        "helmeted": kit.helmet,
        "shooter": bool(kit.missiles),
        "long base": fighter.base.length_mm >= 1.5 * fighter.base.width_mm,
    }
    # Not its own name: a captain may be called Wolf.
    words = fighter.type, fighter.rank, fighter.role or "", fighter.lore, *fighter.traits
    return dressed(_TABLE, (*words, *(word for word in holds if holds[word])))


def figure_of(model: Model) -> Figure:
    """A shooter has its bow or gun in hand until it comes to blows."""
    figure, held = _dressed(model), model.held
    right, second = weapon_for(_TABLE, held.main), weapon_for(_TABLE, held.second) if held.second else ""
    left = "shield" if held.shield else "buckler" if held.buckler else second
    if figure.right and right in ("", "dagger"):  # a beast's own claws, sooner than the dagger that all have
        right, left = figure.right, left or figure.left
    missile = next((weapon_for(_TABLE, key, "missile") for key in model.kit.missiles), "")
    figure = figure._replace(right=right, left=left)
    if model.foes or "charged" in model.flags:
        return figure._replace(slung=missile)
    if model.fighter.role == "musician":
        return figure._replace(right="drum", left="", slung=left or right)
    if missile and hold_of(missile) != "one_hand":
        return figure._replace(right=missile, left="", slung=left or right)
    return figure._replace(slung=missile) if left else figure._replace(left=missile)


def look_of(model: Model, facing: float = 0.0) -> Look:
    base, pose = model.fighter.base, _POSES.get(model.status, "standing")
    photo = gallery().photo(subject_of(model.owner, model.fighter))
    return Look(model.side, figure_of(model), base, stepped(base, facing), pose=pose, photo=photo)


def sitters_of(models: Iterable[Model]) -> list[Sitter]:
    """For the dialog of pictures. Each fighter has a row of its own."""
    return [
        Sitter(
            model.id,
            subject_of(model.owner, model.fighter),
            Look(model.side, figure_of(model), model.fighter.base),
            tr("Others") if model.extra or model.side == "neutral" else named("force", model.owner),
            spoken(model),
            named("model", model.fighter.type),
        )
        for model in models
    ]


def _badge_names(model: Model) -> list[str]:
    holds = {
        "carries a token": bool(model.tokens),
        "stunned": model.status == "stunned",
        "knocked down": model.status == "knocked_down",
        "wounded": model.standing and model.wounds < model.profile.wounds and model.profile.wounds > 1,
        "burning": "burning" in model.conditions,
        "hidden": model.hidden,
        "fleeing or afraid": model.fleeing or "afraid" in model.flags,
        "does nothing": bool(model.flags & {"idle", "rallied"}),
        "frenzied": model.frenzied,
        "warded": any(charm.ward for charm in model.charms),
        "cursed": any(not (charm.ward or charm.terms) for charm in model.charms),
        "marked by a rule": bool(model.tags) or any(charm.terms for charm in model.charms),
        "must reload": bool(model.empty),
        "ran or charged": bool(model.flags & {"ran", "charged"}),
    }
    return (
        [name for name in holds if holds[name]]
        if model.on_table
        else ["lies in wait"] * (model.away == "ambush")
    )


def badges_of(model: Model) -> list[Badge]:
    return [BADGES[name] for name in _badge_names(model)]


def signs_of(state: Battle, model: Model) -> tuple[Sign, ...]:
    """Its badges, each with what it means for this model."""
    charms = model.charms
    causes = {
        "warded": [spoken(charm) for charm in charms if charm.ward],
        "cursed": [spoken(charm) for charm in charms if not (charm.ward or charm.terms)],
        "marked by a rule": [*map(rule_name, sorted(model.tags)), *(spoken(c) for c in charms if c.terms)],
    }
    led = [spoken(state.models[name]) for name in model.tokens if name in state.models]
    causes["carries a token"] = led
    meanings = _MEANINGS | ({"carries a token": later("It has {causes} with it.")} if led else {})
    return tuple(
        sign_of(
            BADGES[name],
            tr(
                meanings[name],
                causes=", ".join(dict.fromkeys(causes.get(name, ()))),
                left=model.wounds,
                wounds=model.profile.wounds,
            ),
        )
        for name in _badge_names(model)
    )


def token_image(model: Model, scale: float, facing: float = 0.0) -> Surface:
    """A model on its base at `scale` pixels to the inch, facing so many degrees anticlockwise from east."""
    return image_of(look_of(model, facing), scale)


def fallen_image(model: Model, scale: float) -> Surface:
    """Its body, where it was put out of action."""
    return miniature.fallen_image(look_of(model, model.facing), scale)


def portrait(model: Model, pixels: int) -> Surface:
    """Of a set size, for lists and cards."""
    return portrait_of(look_of(model)._replace(pose="standing", dim=model.status != "standing"), pixels)


def role_looks(side: Side) -> dict[str, Look]:
    """A plain human in each role, for the legend."""
    roles = {
        later("leader"): ("leader", "sword", ""),
        later("hero"): ("hero sergeant", "sword", "shield"),
        later("wizard"): ("wizard", "staff", ""),
        later("priest"): ("priest", "hammer", ""),
        later("standard"): ("standard", "sword", ""),
        later("musician"): ("musician", "drum", ""),
        later("shooter"): ("shooter", "bow", ""),
        later("Large"): ("troll", "club", "claws"),
    }
    return {
        role: Look(side, dressed(_TABLE, (words,))._replace(right=right, left=left))
        for role, (words, right, left) in roles.items()
    }
