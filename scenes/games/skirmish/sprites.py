"""Which glyph and which badges a fighter shows."""

from __future__ import annotations

from pygame import Surface

from engine.games.skirmish.state import Model
from engine.geometry.bases import Base
from scenes.table.tokens import Badge, base_image
from scenes.ui.style import BAD, GOLD, GOOD, WHITE
from scenes.ui.words import later

_ARMS = {"spear": "spear", "halberd": "spear", "axe": "axe", "choppa": "axe", "great_weapon": "axe"}
_ARMS |= {"club": "club", "mace": "club"}


TREASURE: Badge = ("gem", (255, 214, 72))


_AMBUSH: Badge = ("eye", (200, 194, 214))
BADGES: dict[str, Badge] = {
    later("stunned"): ("spark", GOLD),
    later("knocked down"): ("down", (255, 150, 70)),
    later("wounded"): ("drop", BAD),
    later("hidden"): ("eye", GOOD),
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
    later("lies in wait"): _AMBUSH,
}


ROLES: dict[str, str] = {
    later("leader"): "crown",
    later("hero"): "star",
    later("wizard"): "moon",
    later("priest"): "sun",
    later("standard"): "flag",
    later("musician"): "note",
    later("shooter"): "bow",
    later("Large"): "claws",
}


def glyph_of(model: Model) -> str:
    fighter = model.fighter
    holds = {
        "leader": fighter.rank == "leader",
        "wizard": "wizard" in fighter.traits,
        "priest": "priest" in fighter.traits,
        "hero": fighter.is_hero,
        "standard": fighter.role == "standard",
        "musician": fighter.role == "musician",
        "Large": "large" in fighter.traits,
        "shooter": bool(model.kit.missiles),
    }
    return next((ROLES[role] for role in holds if holds[role]), _ARMS.get(model.grip.main, "sword"))


def badges_of(model: Model) -> list[Badge]:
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
        [BADGES[name] for name in holds if holds[name]]
        if model.on_table
        else [_AMBUSH] * (model.away == "ambush")
    )


def token_image(model: Model, scale: float, facing: float = 0.0) -> Surface:
    """A model's base at `scale` pixels to the inch."""
    base = model.fighter.base
    turned = 0.0 if base.kind == "round" else facing
    dim = model.status != "standing"
    pixels = round(base.width * scale)
    return base_image(model.side, glyph_of(model), base, turned, pixels, hero=model.fighter.is_hero, dim=dim)


def portrait(model: Model, pixels: int) -> Surface:
    """A model's token on a round base of a set size, for lists and cards."""
    hero, dim = model.fighter.is_hero, model.status != "standing"
    return base_image(model.side, glyph_of(model), Base("round", 25, 25), 0.0, pixels, hero=hero, dim=dim)
