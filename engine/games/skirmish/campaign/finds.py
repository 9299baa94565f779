"""Playing the effects of a find or an injury."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from engine.core.dice import parse_dice
from engine.core.errors import folded
from engine.games.skirmish.campaign import advances, injuries
from engine.games.skirmish.campaign.books import MOST, Books
from engine.games.skirmish.campaign.chores import STAGE_OF, Choice, Chore
from engine.games.skirmish.campaign.effects import FOR_ONE_HERO, ROLLED_LATER, Effect
from engine.games.skirmish.recruiting import Entry, Recruit, has_room_for, numbered

_MOST_AT_ONCE = 50
"""Of things that are each handed out."""


def applying(books: Books, effects: Iterable[Effect]) -> list[Effect]:
    """Those that are for this warband. It is what its band's leader is, even after that one's death."""
    words = {books.band.alignment}.union(*(books.traits(fighter.group) for fighter in books.fighters))
    leaders = [recruit for recruit in books.band.recruits if recruit.rank == "leader"]
    words |= {rule for recruit in leaders for rule in recruit.rules} - {"wizard", "priest"}
    return [e for e in effects if (not e.only or not words.isdisjoint(e.only)) and words.isdisjoint(e.unless)]


def choices(books: Books, chore: Chore) -> list[Choice]:
    effect = chore.effect
    if not effect or effect.on or not applying(books, [effect]):
        return []
    if effect.kind == "either":
        return [Choice("way", number=number) for number in range(len(effect.ways))]
    if effect.kind == "henchman":
        henchmen = (recruit for recruit in books.band.recruits if recruit.rank == "henchman")
        return [Choice("recruit", recruit.type) for recruit in henchmen if _has_room(books, recruit)]
    if effect.kind in FOR_ONE_HERO and not chore.who:
        heroes = [n for n in books.heroes if effect.what not in books.traits(n)]
        fit = (n for n in heroes if effect.kind != "lent_rule" or not books.entry(n).misses)
        return [Choice("hero", books.entry(n).title, n) for n in fit]
    return []


def take(books: Books, chore: Chore, choice: Choice) -> None:
    assert chore.effect
    if choice.kind == "way":
        _then(books, chore, chore.effect.ways[choice.number].do)
    elif choice.kind == "hero":
        books.next(replace(chore, entry=choice.number, who=choice.key))
    else:
        _then(books, chore, [Effect("recruit", what=choice.key)])


def play(books: Books, chore: Chore) -> None:
    """An effect that takes no choice."""
    effect, stage = chore.effect, STAGE_OF[chore.kind]
    if not effect or not applying(books, [effect]):
        return
    if effect.on and effect.kind not in ROLLED_LATER:
        dice, total = books.roll("D6")
        books.tell(stage, "lucky" if total >= effect.on else "unlucky", chore.who, dice, effect.on)
        _then(books, chore, [replace(effect, on=0)] * (total >= effect.on))
    elif effect.kind in FOR_ONE_HERO:
        if chore.who:
            _for_a_hero(books, chore, effect)
    else:
        _PLAYS.get(effect.kind, _for_the_warband)(books, chore, effect)


def _then(books: Books, chore: Chore, effects: Iterable[Effect]) -> None:
    books.next(*(replace(chore, effect=effect) for effect in effects))


def _amount(books: Books, effect: Effect) -> tuple[tuple[int, ...], int]:
    dice, total = books.roll(effect.amount)
    return dice, min(total * effect.times, MOST)


def _for_a_hero(books: Books, chore: Chore, effect: Effect) -> None:
    index, stage, (dice, amount) = chore.entry, STAGE_OF[chore.kind], _amount(books, effect)
    if effect.kind == "experience":
        advances.earn(books, index, amount, stage)
        return
    books.tell(stage, f"gets_{effect.kind}", chore.who, dice, amount, effect.what)
    if effect.kind == "rule":
        books.give_rule(index, effect.what)
    elif effect.kind == "lent_rule":
        books.edit(index, lent=(*books.entry(index).lent, effect.what)[-20:])
    elif effect.kind == "misses":
        injuries.miss(books, index, amount)
    elif effect.kind == "robbed":
        injuries.rob(books, index, by_the_enemy=False)
    else:
        books.next(*[Chore("again", index, chore.who)] * min(amount, _MOST_AT_ONCE))


def _for_the_warband(books: Books, chore: Chore, effect: Effect) -> None:
    (dice, amount), market, kind = _amount(books, effect), books.now.market, effect.kind
    amount = effect.on if kind == "theft" else amount
    books.tell(STAGE_OF[chore.kind], f"gets_{kind}", chore.who, dice, amount, effect.what or effect.text)
    several = min(amount, _MOST_AT_ONCE)
    if kind in ("crowns", "loot"):
        books.earn(**{kind: amount})
    elif kind == "item":
        books.stash([effect.what] * several)
    elif kind == "favour":
        books.change(favours=tuple(dict.fromkeys((*books.warband.favours, effect.what))))
    elif kind == "rows":
        books.bargain(better=min(market.better + amount, MOST))
    elif kind in ("discount", "animal_discount"):
        books.bargain(**{kind: amount})
    elif kind == "half_price":
        books.bargain(half_price=True)
    elif kind == "theft":
        books.bargain(theft_on=effect.on)
    elif kind in ("shared_experience", "scouts"):
        each = Effect("lent_rule", what="scout") if kind == "scouts" else Effect("experience")
        _then(books, replace(chore, who=""), [each] * several)


def _table(books: Books, chore: Chore, effect: Effect) -> None:
    dice, total = books.roll("D6")
    books.tell(STAGE_OF[chore.kind], "table", chore.who, dice, total)
    _then(books, chore, next((way.do for way in effect.ways if total <= way.to), ()))


def _all(books: Books, chore: Chore, effect: Effect) -> None:
    _then(books, chore, (each for way in effect.ways for each in way.do))


def _leader_experience(books: Books, chore: Chore, effect: Effect) -> None:
    for leader in (fighter for fighter in books.fighters if fighter.rank == "leader"):
        advances.earn(books, leader.group, _amount(books, effect)[1], STAGE_OF[chore.kind])


def _contest(books: Books, chore: Chore, effect: Effect) -> None:
    """A shot at −1 needs no weapon, but some Ballistic Skill."""
    shooting, tests, stage = books.charts.shooting, books.charts.tests, STAGE_OF[chore.kind]
    for index in books.heroes:
        profile = books.profile(index)
        if effect.kind == "trial_of_strength":
            dice, total = books.roll(tests.characteristic_dice)
            need = min(profile.strength, tests.always_fails - 1)
            passed = total <= need
        else:
            need = max(shooting.base - profile.ballistic_skill + 1, shooting.always_misses + 1)
            if not profile.ballistic_skill or need > parse_dice(shooting.dice).highest:
                continue
            dice, total = books.roll(shooting.dice)
            passed = total >= need
        books.tell(stage, effect.kind, books.entry(index).title, dice, need)
        if passed:
            advances.earn(books, index, _amount(books, effect)[1], stage)


def _injuries(books: Books, chore: Chore, effect: Effect) -> None:
    fighters, hurt = books.fighters, list[Chore]()
    rolls = [books.roll("D6")[1] for _ in fighters]
    books.tell(STAGE_OF[chore.kind], "gets_injuries", "", tuple(rolls), effect.on)
    for fighter, total in zip(fighters, rolls, strict=True):
        if total >= effect.on:
            hurt += injuries.chore_for(books, fighter.group, fighter.name, fighter.role)
    books.next(*hurt)


def _has_room(books: Books, recruit: Recruit) -> bool:
    return has_room_for(recruit, books.fighters, books.band)


def _recruit(books: Books, chore: Chore, effect: Effect) -> None:
    """They form a group of their own, as far as the band has room."""
    recruit = next((r for r in books.band.recruits if folded(r.type) == folded(effect.what)), None)
    dice, amount = _amount(books, effect)
    joined, taken = 0, {entry.title for entry in books.warband.models}
    while recruit and recruit.rank == "henchman" and joined < amount and _has_room(books, recruit):
        name = numbered(recruit.type, {*taken, f"{recruit.type} 1"}) if recruit.type in taken else None
        others, joined = books.warband.models[: -1 if joined else None], joined + 1
        books.change(models=(*others, Entry(recruit.type, name, joined)))
    kind = "joined" if joined else "no_room"
    books.tell(STAGE_OF[chore.kind], kind, recruit.type if recruit else "", dice, joined)


_PLAYS: dict[str, Callable[[Books, Chore, Effect], None]] = {
    "table": _table,
    "all": _all,
    "leader_experience": _leader_experience,
    "shooting_match": _contest,
    "trial_of_strength": _contest,
    "injuries": _injuries,
    "recruit": _recruit,
    "henchman": _recruit,  # reached only when there is room for none
}
