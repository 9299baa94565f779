"""Scenarios and task cards of version 1, with a table for each special rule, put into the vocabulary."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.core.dice import DiceText
from engine.core.errors import BadInput, folded
from engine.core.marks import Rule
from engine.core.options import Option, Value, value_text
from engine.core.paths import leaves
from engine.core.units import Count, Few, Inches, Key, Length, Modifier, Name
from engine.files.conform import conform
from engine.files.options import with_values
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.spells import Hits
from engine.text.language import tr

Data = dict[str, Any]


class Darkness(Rule, frozen=True):
    dice: DiceText = "D6"
    caught: Literal["any_part", "wholly"] = "any_part"
    min_radius: Inches = 0


class Meteors(Hits, frozen=True, kw_only=True):
    countdown: Few = 6
    dice: DiceText = "D6"
    in_round_1: bool = False
    template: Length = 5


class Tokens(Rule, frozen=True):
    most_carried: Few = 0
    counted: Literal["both", "deposited", "carried"] = "both"
    experience: Count = 0
    loot: Count = 0
    exploration: DiceText | None = None


class DealtTokens(Rule, frozen=True):
    dice: DiceText


class PlacedTokens(Rule, frozen=True):
    count: Annotated[int, Meta(ge=1, le=50)]
    from_edge: Inches = 0
    apart: Inches = 0
    from_tower: Inches = 0


class Depositing(Rule, frozen=True):
    within: Inches = 1
    last_round: Literal["more", "majority"] = "more"


class Searching(Rule, frozen=True):
    within: Inches = 1
    dice: DiceText = "D6"
    need: Modifier = 4
    loot: DiceText | None = None


class CarryingHome(Rule, frozen=True):
    experience: Count = 0


class Breakthrough(Rule, frozen=True):
    experience: Count = 1


class Victory(Rule, frozen=True):
    last_round: tuple[Literal["wounds", "tokens", "deposits"], ...] = ()
    on_rout: Literal["always", "more_deposits", "near_tower"] = "always"
    near_tower: Inches = 6


class Parts(Struct, frozen=True):
    darkness: Darkness | None = None
    meteors: Meteors | None = None
    tokens: Tokens = Tokens()
    dealt_tokens: DealtTokens | None = None
    placed_tokens: PlacedTokens | None = None
    depositing: Depositing | None = None
    searching: Searching | None = None
    carrying_home: CarryingHome | None = None
    breakthrough: Breakthrough | None = None
    victory: Victory | None = None


_TOWER = "the tower"
_HOME = {"side": "own", "carrying": True, "in": "own zone", "wholly": True}
_TALLIES = {
    "wounds": {"kind": "wounds"},
    "tokens": {"kind": "tokens", "by": "hero"},
    "deposits": {"kind": "tokens", "which": "deposited"},
}


def _entry(name: str, part: Rule, **fields: object) -> Data:
    return {"name": name, "mark": part.mark, **{key.rstrip("_"): value for key, value in fields.items()}}


def _places(parts: Parts, has_towers: bool) -> Iterator[Data]:
    if darkness := parts.darkness:
        yield _entry("the light", darkness, kind="boundary", caught=darkness.caught)
    if has_towers and (part := parts.depositing or parts.searching or parts.placed_tokens or parts.victory):
        yield _entry(_TOWER, part, kind="pieces", terrain=["tower"], fixed=True)


def _rules(parts: Parts, has_towers: bool, varied: Collection[str]) -> Iterator[Data]:
    if darkness := parts.darkness:
        do = {"kind": "close_in", "by": darkness.dice, "least": darkness.min_radius}
        yield _entry("Darkness", darkness, when="round_start", do=[do])
    if meteors := parts.meteors:
        when = {"at": "round_start", "from_round": 1 if meteors.in_round_1 else 2}
        roll = {"dice": meteors.dice, "need": max(1, meteors.countdown), "easier": 1}
        hits = {key: getattr(meteors, key) for key in ("strength", "hits", "more_hits", "armour_piercing")}
        template = {"kind": "template", "across": meteors.template, "cause": "Meteor", **hits}
        yield _entry("Meteors", meteors, when=when, roll=roll, do=[template])
    if placed := parts.placed_tokens:
        laid: Data = {"from_edge": placed.from_edge, "apart": placed.apart}
        laid |= {"away_from": _TOWER, "away": placed.from_tower} if has_towers else {}
        do = {"kind": "place_tokens", "count": placed.count, "laid": laid}
        yield _entry("Placed tokens", placed, when="after_terrain", do=[do])
    if dealt := parts.dealt_tokens:
        yield _entry(
            "Starting tokens",
            dealt,
            when="after_deployment",
            do=[{"kind": "share_tokens", "count": dealt.dice}],
        )
    if through := parts.breakthrough:
        who = {"in": "enemy zone", "wholly": True, "not": "Broke through"}
        tag = {"kind": "tag", "name": "Broke through"}
        yield _entry("Getting through", through, when={"at": "moved", "who": who}, do=[tag])
    yield from _rewards(parts, varied)


def _rewards(parts: Parts, varied: Collection[str]) -> Iterator[Data]:
    """One that gives nothing is left out, unless an option could change that."""
    tokens, counted = parts.tokens, {"kind": "tokens", "which": "counted"}
    if _has_tokens(parts) and (tokens.experience or "tokens.experience" in varied):
        who = {"side": "own", "state": "any"}
        award = {"kind": "award", "who": who, "points": min(tokens.experience, 999), "per_token": "counted"}
        yield _entry("Token", tokens, when="game_end", do=[award])
    if (home := parts.carrying_home) and (home.experience or "carrying_home.experience" in varied):
        award = {
            "kind": "award",
            "who": _HOME,
            "points": min(home.experience, 999),
            "per_token": "carried",
            "most": int(bool(parts.placed_tokens)),
        }
        yield _entry("Brought home", home, when="game_end", do=[award])
    if through := parts.breakthrough:
        award = {
            "kind": "award",
            "who": {"is": "Broke through", "state": "any"},
            "points": min(through.experience, 999),
        }
        yield _entry("Breakthrough", through, when="game_end", do=[award])
    gains = [("loot", str(min(tokens.loot, 999)))] * bool(tokens.loot or "tokens.loot" in varied)
    gains += [("exploration", tokens.exploration)] if tokens.exploration else []
    if _has_tokens(parts) and gains:
        loot = [
            {"kind": "loot", "side": "own", "what": what, "amount": amount, "per": counted}
            for what, amount in gains
        ]
        yield _entry("Spoils", tokens, when="game_end", do=loot)
    if (search := parts.searching) and search.loot:
        loot = [{"kind": "loot", "side": "own", "amount": search.loot}]
        yield _entry("The finder's loot", search, when="game_end", if_=["won", "found"], do=loot)


def _has_tokens(parts: Parts) -> bool:
    return bool(parts.dealt_tokens or parts.placed_tokens or parts.searching)


def _errands(parts: Parts) -> Iterator[Data]:
    if _has_tokens(parts):
        yield _entry("Carrying", parts.tokens, kind="pick_up")
    if depositing := parts.depositing:
        yield _entry("Depositing", depositing, kind="deposit", place=_TOWER, within=depositing.within)
    if search := parts.searching:
        roll = {"dice": search.dice, "need": search.need}
        yield _entry("Searching", search, kind="search", place=_TOWER, within=search.within, roll=roll)


def _endings(parts: Parts, has_towers: bool, varied: Collection[str]) -> Iterator[Data]:
    deposits = _TALLIES["deposits"]
    if depositing := parts.depositing:
        half = {
            "kind": "compare",
            "of": deposits,
            "is": "more_than",
            "than": deposits | {"which": "all"},
            "times": 0.5,
        }
        yield _entry("Majority", depositing, if_=[half])
    if home := parts.carrying_home:
        yield _entry("Treasure", home, if_=[{"kind": "some", "who": _HOME}])
    if through := parts.breakthrough:
        yield _entry("Breakthrough", through, if_=["every"])
    if not (victory := parts.victory):
        return
    for what in dict.fromkeys(victory.last_round):
        is_on = not (what == "deposits" and depositing and depositing.last_round == "majority")
        more = {"kind": "more", "of": _TALLIES[what]}
        yield _entry(what.capitalize(), victory, on=is_on, when="last_round", if_=[more])
    yield _entry("Last round", victory, when="last_round", winner="nobody")
    near = {"side": "own", "is": "bearer", "in": _TOWER, "within": victory.near_tower}
    for way, name, condition, is_possible in (
        ("more_deposits", "Rout with more deposits", {"kind": "more", "of": deposits}, bool(depositing)),
        ("near_tower", "Rout by a tower", {"kind": "some", "who": near}, has_towers),
    ):
        if victory.on_rout == way or (is_possible and {"victory.on_rout", "victory.near_tower"} & {*varied}):
            yield _entry(name, victory, on=victory.on_rout == way, when="rout", if_=[condition])


def _rewritten(rest: Data, parts: Parts, varied: Collection[str]) -> Data:
    lower = {folded(key): value for key, value in rest.items()}
    fixed = lower.get("terrain") if isinstance(lower.get("terrain"), dict) else {}
    has_towers = bool(lower.get("wall") or lower.get("towers")) or "tower" in folded(str(_fixed_kinds(fixed)))
    by_rout = parts.victory and (
        parts.victory.on_rout == "near_tower" or any("victory" in path for path in varied)
    )
    uses_towers = parts.depositing or parts.searching or parts.placed_tokens or by_rout
    if not has_towers and (
        parts.depositing or parts.searching or (parts.victory and parts.victory.on_rout == "near_tower")
    ):
        raise BadInput(tr("this scenario needs a tower; add [towers] or a [wall]"))
    has_towers &= bool(uses_towers)
    tokens = {key: getattr(parts.tokens, key) for key in ("mark", "most_carried", "counted")}
    return rest | {
        "tokens": tokens,
        "places": list(_places(parts, has_towers)),
        "rules": list(_rules(parts, has_towers, varied)),
        "errands": list(_errands(parts)),
        "endings": list(_endings(parts, has_towers, varied)),
    }


def _fixed_kinds(terrain: Any) -> list[object]:
    pieces = next((value for key, value in terrain.items() if folded(key) == "fixed"), ())
    tables = [piece for piece in pieces if isinstance(piece, dict)] if isinstance(pieces, list) else []
    return [value for piece in tables for key, value in piece.items() if folded(key) == "kind"]


def scenario_from_version_one(data: Data) -> Data:
    """As a file of today would have it. Raises `BadInput` for a fault in one of the old tables."""
    old = {key: value for key, value in data.items() if folded(key) in Parts.__struct_fields__}
    rest = {key: value for key, value in data.items() if key not in old and folded(key) != "options"}
    written = next((value for key, value in data.items() if folded(key) == "options"), ())
    parts, options = conform(old, Parts), conform(written, tuple[Option, ...], "options")
    if parts.carrying_home and parts.dealt_tokens:
        raise BadInput(tr("[carrying_home] would be won at once by [dealt_tokens]"))
    varied = [option.sets for option in options if _is_gone(option.sets)]
    moved = [_moved(option, rest, parts, varied) if option.sets in varied else option for option in options]
    return _rewritten(rest, parts, varied) | {"options": msgspec.to_builtins(moved), "core": "classic"}


def _is_gone(path: str) -> bool:
    return path.partition(".")[0] in Parts.__struct_fields__ and path not in (
        "tokens.most_carried",
        "tokens.counted",
    )


def _moved(option: Option, rest: Data, parts: Parts, varied: Collection[str]) -> Option:
    """What an option sets now: whatever comes out differently when the old value is changed."""
    try:
        now = option.value_in(parts)
    except ValueError as fault:
        raise BadInput(str(fault)) from None

    def values_with(value: Value) -> Data:
        changed = with_values(parts, {option.sets: value})
        return {
            leaf.path: leaf.value for leaf in leaves(conform(_rewritten(rest, changed, varied), Scenario))
        }

    choices = list(dict.fromkeys((*option.choices, now)))
    probes = choices if len(choices) > 1 else [*choices, *_another(now)]
    found = {}
    for probe in probes:
        with suppress(BadInput):
            found[probe] = values_with(probe)
    first = next(iter(found.values()), {})
    paths = [path for path in first if any(values.get(path) != first[path] for values in found.values())]
    is_plain = len(paths) == 1 and all(_same(values[paths[0]], probe) for probe, values in found.items())
    if is_plain:
        return replace(option, sets=paths[0])
    offered = tuple(choice for choice in choices if choice in found)
    means = tuple(
        "; ".join(f"{path}={value_text(found[choice][path])}" for path in paths) for choice in offered
    )
    return replace(option, sets="", free=False, choices=offered, means=means)


def _another(value: Value) -> list[Value]:
    if isinstance(value, bool):
        return [not value]
    return ["2D6", "D3"] if isinstance(value, str) else [value + 1, value - 1]


def _same(stored: Any, choice: Value) -> bool:
    return folded(value_text(stored)).replace("k", "d") == folded(value_text(choice)).replace("k", "d")


class Card(Rule, frozen=True):
    name: Name
    deed: Literal[
        "put_out",
        "reach",
        "control",
        "duel",
        "win_walking",
        "win_unshot",
        "win_early",
        "first_blood",
        "unbroken",
    ]
    who: tuple[Literal["leader", "hero", "wizard", "priest", "standard", "musician", "large"], ...] = ()
    kinds: tuple[Key, ...] = ()
    within: Inches = 0
    round: Count = 0
    experience: Count = 0


def card_from_version_one(data: object, place: str = "") -> Data:
    card = conform(data, Card, place)
    needed = dict.fromkeys(("put_out", "reach", "unbroken"), "who") | {
        "control": "kinds",
        "win_early": "round",
    }
    if (key := needed.get(card.deed)) and not getattr(card, key):
        raise BadInput(tr("a {deed} card needs {key}", deed=card.deed, key=key), place=place)
    own = {"side": "own", "is": list(card.who)}
    prizes = {"kind": "held", "place": "any " + " or ".join(card.kinds), "within": card.within}
    conditions: dict[str, list[object]] = {
        "put_out": [{"kind": "put_out", "who": own | {"side": "enemy"}}],
        "reach": [{"kind": "some", "who": own | {"in": "enemy zone", "wholly": True}}],
        "control": [{"kind": "more", "of": prizes}],
        "duel": ["duel"],
        "win_walking": ["never", "won"],
        "win_unshot": [{"kind": "never", "deed": "shot"}, "won"],
        "win_early": [{"kind": "won", "by_round": min(card.round, 999)}],
        "first_blood": ["first_blood"],
        "unbroken": [{"kind": "no", "who": own | {"state": "out"}}],
    }
    when = "always" if card.deed in ("put_out", "reach", "duel", "first_blood") else "game_end"
    return _entry(card.name, card, when=when, if_=conditions[card.deed], experience=card.experience)


def cards_from_version_one(cards: object) -> object:
    if not isinstance(cards, dict):
        return cards
    return {key: card_from_version_one(card, f"tasks.{key}") for key, card in cards.items()}
