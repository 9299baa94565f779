"""What the words of the vocabulary may ask of a skirmish."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

from engine.core.errors import folded
from engine.core.state import Side, opponent
from engine.games.skirmish.abilities import Nature
from engine.games.skirmish.contact import engagements
from engine.games.skirmish.forces import Fighter
from engine.games.skirmish.kit import Kit
from engine.games.skirmish.names import TRAIT_NAMES, USUAL_TRAITS, WHO_NAMES
from engine.games.skirmish.scoring import group_of, score
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.steps import Phase
from engine.geometry.areas import Area
from engine.rules.now import Eyes, Located, Now, Selector, State
from engine.rules.spots import Spot
from engine.rules.values import ABILITY_NAMES, KEYWORD_NAMES, PERSONS, PHASE_WORDS, Test
from engine.rules.when import MOMENTS
from engine.text.language import later

_KEYWORDS = {
    **{trait: later("model with {rule}", rule=TRAIT_NAMES[trait]) for trait in USUAL_TRAITS},
    **WHO_NAMES,
    "animal": TRAIT_NAMES["animal"],
    "henchman": later("henchman", "role"),
    "bearer": later("bearer", "role"),
    "shooter": later("model with a missile weapon", "role"),
    "extra": later("model of no warband", "role"),
    "living": later("living model", "role"),
    "unliving": later("unliving model", "role"),
    "armoured": later("model in armour", "role"),
    "man_sized": later("man-sized model", "role"),
}
_PHASES: dict[str, str] = {
    Phase.CHARGES: later("charge", "phase"),
    "compulsory_moves": later("compulsory moves", "phase"),
    Phase.MOVES: later("movement", "phase"),
    Phase.MAGIC: later("magic", "phase"),
    Phase.SHOOTING: later("shooting", "phase"),
    Phase.COMBAT: later("close combat", "phase"),
}
KEYWORD_NAMES.update(
    {key: later("model with {rule}", rule=name) for key, name in TRAIT_NAMES.items()} | _KEYWORDS
)
PERSONS.update(WHO_NAMES)
ABILITY_NAMES.update(TRAIT_NAMES)
PHASE_WORDS.update(_PHASES)


@lru_cache(maxsize=1024)
def _keywords_of(fighter: Fighter, nature: Nature, kit: Kit, extra: bool) -> frozenset[str]:
    ranks = {
        "hero": fighter.is_hero,
        "bearer": fighter.is_bearer,
        "extra": extra,
        "shooter": bool(kit.missiles),
        "armoured": kit.armour is not None,
        "man_sized": fighter.is_man_sized,
        "living": "unliving" not in nature.keys,
    }
    own = fighter.rank, fighter.role, *nature.keys, folded(fighter.type)
    return frozenset((*filter(None, own), *filter(ranks.get, ranks)))


class SkirmishEyes(Eyes[Battle, Model]):
    game = "skirmish"
    moments = tuple(moment for moment in MOMENTS if moment not in ("card_start", "card_end", "destroyed"))
    phases = tuple(map(str, _PHASES))
    keywords = _KEYWORDS
    characteristics = get_args(Test)

    def place(self, state: Battle, name: str) -> Located:
        return state.scenario.book.place(name)

    def keywords_of(self, state: Battle, model: Model) -> frozenset[str]:
        return _keywords_of(model.fighter, model.nature, model.kit, model.extra)

    def is_in(self, state: Battle, model: Model, condition: State) -> bool:
        match condition:
            case "standing":
                return model.standing
            case "out":
                return model.status == "out"
            case "down":
                return model.on_table and not model.standing
            case "engaged":
                return model.id in engagements(state)
            case "free":
                return model.standing and model.id not in engagements(state)
            case "waiting":
                return not (model.on_table or model.away or model.status == "out")
            case "reserve" | "left":
                return model.away == condition and "deserted" not in model.conditions
            case "in_play":
                return model.status != "out" and model.away != "left"
        return model.on_table or condition == "any"

    def group(self, state: Battle, model: Model) -> Sequence[Model]:
        return group_of(state, model)

    def zone(self, state: Battle, side: Side) -> Area | None:
        return state.zone(side).area if side in state.zones else None

    def points(self, state: Battle, side: Side) -> int:
        return score(state, side)["total"]

    def fixed_pieces(self, state: Battle) -> int:
        return len(state.scenario.pieces)

    def felled_by(self, state: Battle, model: Model) -> Side | None:
        return state.models[model.removed_by].side if model.removed_by else None

    def first_blood(self, state: Battle) -> Side | None:
        return state.deeds.first_blood

    def order(self, state: Battle) -> Sequence[Side]:
        return state.first, opponent(state.first)

    def carriers(self, state: Battle) -> Sequence[Model]:
        held = {t.bearer: None for t in state.tokens.values() if t.bearer and not t.deposited}
        return [state.models[name] for name in held]

    def can_reach(self, state: Battle, model: Model, spot: Spot) -> bool:
        wall = state.scenario.wall if state.scenario.zones.kind == "wall" else None
        if not (wall and model.side in state.zones and wall.too_wide(model.fighter.base)):
            return True
        return not wall.bars(state.zone(model.side).area.hull.centre, spot.centre)

    def is_open(self, state: Battle, spot: Spot) -> bool:
        return not state.lit or spot.ground.overlaps(state.lit)

    def ran_out(self, state: Battle, reason: str) -> bool:
        return any(ending.key == reason for ending in state.scenario.book.endings_at.get("last_round", ()))

    def every(self, now: Now, who: Selector, there: Selector) -> bool:
        """The model that was not there last time is tried first, as it usually still is not."""
        state, key = now.state, ("straggler", id(there), now.side)
        assert isinstance(state, Battle)
        straggler: Model | None = state.kept.get(key)
        if straggler and there.is_settled and who.is_settled and state.models[straggler.id] is straggler:
            return False
        found = who.find(now)
        state.kept[key] = left = next((m for m in found if not there.among(now, (m,))), None)
        return bool(found) and left is None


EYES = SkirmishEyes()


def seen(state: Battle, side: Side | None = None) -> Now:
    """For reading the rules, which changes nothing."""
    return Now(EYES, state, side)


def battle(now: Now) -> Battle:
    """For the words that only a skirmish has."""
    assert isinstance(now.state, Battle)
    return now.state
