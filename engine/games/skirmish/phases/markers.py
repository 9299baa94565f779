"""Set-up: the scenario's markers and tokens."""

from __future__ import annotations

from itertools import product
from math import cos, isfinite, pi

import shapely

from engine.core.decisions import Action, Choose, Decision, Refusal, refuse
from engine.core.game import Flow
from engine.core.state import opponent
from engine.games.skirmish.actions import PlaceToken
from engine.games.skirmish.phases.hazards import mark_darkness
from engine.games.skirmish.rolls import roll_off
from engine.games.skirmish.scenario.treasure import PlacedTokens
from engine.games.skirmish.special_rules.events import MarkersDealt, TokenGained, TokenPlaced
from engine.games.skirmish.state import Battle, Skirmish
from engine.games.skirmish.steps import Ask
from engine.geometry.regions import Region, without
from engine.geometry.shapes import at_least, disc, more_than

_SEGMENTS, _SAFE = 96, 1e-5
"""A ring is drawn just outside its circle, so every point of the region is legal. That gives up slivers
thinner than a thousandth of an inch."""
_SHARES = (0.02, 0.98, 0.5, 0.25, 0.75)


class TokenDecision(Decision, frozen=True, kw_only=True):
    kind: Ask = Ask.TOKEN

    def check(self, state: Battle, action: Action) -> Refusal | None:
        return (
            check_token(state, action.x, action.y) if isinstance(action, PlaceToken) else self.out_of_turn()
        )


class ShareDecision(Decision, frozen=True, kw_only=True):
    """Choose the hero that gets the next of the `left` tokens."""

    kind: Ask = Ask.SHARE
    left: int


def set_out_markers(game: Skirmish) -> Flow:
    scenario = game.state.scenario
    if scenario.darkness:
        mark_darkness(game)
    if scenario.searching:
        towers = range(len(scenario.tower_areas))
        (hit,) = game.draw(towers, 1)
        game.emit(MarkersDealt(tuple("hit" if tower == hit else "miss" for tower in towers)))
    if scenario.placed_tokens:
        yield from _place_tokens(game, scenario.placed_tokens.count)


def next_token(state: Battle) -> str:
    return f"token-{len(state.tokens) + 1}"


def _place_tokens(game: Skirmish, count: int) -> Flow:
    state, side = game.state, roll_off(game, "tokens")
    while len(state.tokens) < count and (example := _any_token(state)):
        action = yield TokenDecision(side=side, choices=(example,))
        assert isinstance(action, PlaceToken)
        game.emit(TokenPlaced(next_token(state), float(action.x), float(action.y), side))
        side = opponent(side)


def _any_token(state: Battle) -> PlaceToken | None:
    """A legal spot. A few fixed points are tried first, since the whole region is slow to make."""
    edge, (width, height) = _placing(state).from_edge, state.board.size
    for across, up in product(_SHARES, repeat=2):
        x, y = edge + across * (width - 2 * edge), edge + up * (height - 2 * edge)
        if not check_token(state, x, y):
            return PlaceToken(x, y)
    if (ground := token_region(state)).is_empty:
        return None
    spot = ground.representative_point()
    return PlaceToken(spot.x, spot.y)


def _placing(state: Battle) -> PlacedTokens:
    assert state.scenario.placed_tokens
    return state.scenario.placed_tokens


def check_token(state: Battle, x: float, y: float) -> Refusal | None:
    rule, (width, height), spot = _placing(state), state.board.size, disc(x, y, 0)
    if not (isfinite(x) and isfinite(y)):
        return refuse("table", "That is off the table.")
    if not more_than(away := min(x, y, width - x, height - y), rule.from_edge):
        template = "{measured} from the table's edge; a token lies more than {limit} from every edge."
        return refuse("placed_tokens", template, max(away, 0.0), rule.from_edge)
    for tower in state.scenario.tower_areas:
        if not at_least(away := tower.gap(spot), rule.from_tower):
            template = "{measured} from the tower; a token lies at least {limit} from it."
            return refuse("placed_tokens", template, max(away, 0.0), rule.from_tower)
    for token in state.tokens.values():
        if token.at and not at_least(away := spot.distance(*token.at), rule.apart):
            template = "{measured} from another token; tokens lie at least {limit} apart."
            return refuse("placed_tokens", template, away, rule.apart)
    for feature in state.board.around(spot.bounds):
        area = feature.area
        if feature.rules.going != "open" and (area.overlaps(spot) or area.holds(disc(x, y, _SAFE / 2))):
            return refuse(
                "placed_tokens",
                "That is in the {piece}; a token lies on open ground.",
                piece=feature.piece,
            )
    return None


def token_region(state: Battle) -> Region:
    """The ground where the next token may lie."""
    rule, (width, height) = _placing(state), state.board.size
    edge = rule.from_edge + _SAFE
    if 2 * edge >= min(width, height):
        return shapely.Polygon()
    keep_off: list[tuple[Region, float]]
    keep_off = [(piece.area.polygon, 0.0) for piece in state.board.features if piece.rules.going != "open"]
    keep_off += [(tower.polygon, rule.from_tower) for tower in state.scenario.tower_areas]
    keep_off += [(shapely.Point(token.at), rule.apart) for token in state.tokens.values() if token.at]
    rings = (
        shape.buffer((far + _SAFE) / cos(pi / 2 / _SEGMENTS), quad_segs=_SEGMENTS) for shape, far in keep_off
    )
    return without(shapely.box(edge, edge, width - edge, height - edge), rings)


def share_tokens(game: Skirmish) -> Flow:
    """Each side rolls for its tokens and gives its heroes one each. Any left over are lost."""
    state, dealt = game.state, game.state.scenario.dealt_tokens
    if dealt is None:
        return
    for side in (state.first, opponent(state.first)):
        heroes = [model.id for model in state.on_table(side) if model.fighter.is_hero]
        count = game.roll("dealt_tokens", dealt.dice, side).total
        for left in range(min(count, len(heroes)), 0, -1):
            choice: Action = Choose(heroes[0])
            if left < len(heroes):
                choice = yield ShareDecision(
                    side=side, choices=tuple(map(Choose, heroes)), models=tuple(heroes), left=left
                )
            assert isinstance(choice, Choose)
            heroes.remove(choice.option)
            game.emit(TokenGained(next_token(state), choice.option, "dealt"))
