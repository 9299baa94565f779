"""The phrases in which 8th edition says what an ability does, each with the traits that it means."""

import re

from engine.games.operations.rosters.dialect import Table
from engine.games.operations.rosters.phrases import AMOUNT, ITSELF, Groups, Pattern

_ROLLS = {
    "hit": ("hit",),
    "wound": ("wound",),
    "charge": ("charge",),
    "advance": ("advance",),
    "psychic": ("psychic",),
    "deny the witch": ("deny",),
    "morale": ("morale",),
    "armour saving": ("save",),
    "armour save": ("save",),
    "invulnerable saving": ("invulnerable",),
    "saving": ("save", "invulnerable"),
    "save": ("save", "invulnerable"),
}
_STATS = {"attacks": "A", "strength": "S", "toughness": "T", "leadership": "Ld", "movement": "M", "move": "M"}
_SET_STATS = {"save": "Sv", "ballistic skill": "BS", "weapon skill": "WS"} | _STATS
_ROLL, _NOUN = f"(?:{'|'.join(_ROLLS)})", r" (?:test rolls?|rolls?|tests?|throws?)"
_ANY = r"(?:(?:any|all|the|their|its|that attack's|this model's|this weapon's) )*"
_LIST = rf"(?P<rolls>(?:{_ROLL}(?:{_NOUN})?(?: of 1)?(?:, and|,| and| or) {_ANY}(?:failed )?)*{_ROLL}{_NOUN})"
_TAKEN = r"(?: (?:you (?:make|take)|(?:that are )?(?:made|taken)))?"
_STAT = f"(?:{'|'.join(_STATS)})"
_STAT_LIST = rf"(?P<stats>{_STAT}(?:(?:, and|,| and) {_STAT})*)(?: chara\w+| value)?"
_WARD = r"(?:invul\w*(?: sav\w+)?|inv\.? sav\w+)(?: throws?| rolls?)?"
INVULNERABLE = (
    rf"(?P<a>[2-6]) ?\+\+? {_WARD}|{_WARD}(?: characteristic)?(?: of| is|:| -)? \(?(?P<b>[2-6]) ?\+\+?\)?|"
    r"(?P<c>[2-6])\+\+(?!\+)(?: save)?"
)
_NO_PENALTY = r"(?:(?:do|doe|does) not suffer|(?:can )?ignores?) (?:t?he|a|any) (?:-1 )?(?:penalty|modifier)"
_TO_HIT = r"(?: to (?:their |its |the )?hit(?: rolls?)?)?"
_HEAVY = (
    r"(?:moving and (?:firing|shooting)(?: with)? (?:an? |this )?heavy weapons?|shooting a heavy weapon on "
    r"a turn in which it has moved)"
)
_ASSAULT = r"advancing and (?:firing|shooting)(?: with)? (?:an? )?assault weapons?"
_SHOOT_CHARGE = (
    r"(?:be chosen to )?(?P<deeds>(?:shoot|charge|declare a charge)(?: (?:and/or|and|or) "
    r"(?:shoot|charge|declare a charge))?)(?: with)?"
)
_LATER = r"(?: (?:later )?(?:(?:in|during) (?:the same|a|this|that) |this |that )(?:turn|phase))?"
_TRIGGER = (
    r"(?:(?:each time|if|whenever|when) you (?:roll|make) |for |on )?(?:an?|each|any) "
    r"(?P<natural>unmodified )?"
    r"{roll} rolls? of (?P<on>[4-7])(?P<plus>\+| or more)?(?: (?:is )?made)?"
)
_ON_HIT, _ON_WOUND = _TRIGGER.format(roll="hit"), _TRIGGER.format(roll="wound")
_MORTAL = (
    r"(?:(?:it |that attack )?(?:inflicts|causes)|the (?:target(?: unit)?|unit) (?:suffers|takes)) "
    rf"(?P<mortal>{AMOUNT}) "
    r"mortal wounds?(?: on the target(?: unit)?)?,? "
    r"(?:(?P<instead>instead of (?:the |its )?normal damage|and the attack sequence ends)|in addition to "
    r"[a-z ]{3,20}? damage)"
)
_LOSES = (
    r"(?:each time|whenever|when|if)(?= .*(?:lose|suffer))",
    r"(?:loses?|would lose|suffers) (?:a wound or (?:1 |a )?mortal wound|(?:1|a) (?P<mortal>mortal )?wound)"
    r"(?: as (?:a|the) result of (?:(?P<mortal2>1 mortal wound)|(?P<perils>perils of the warp)))?",
    r"roll a D6",
    r"[;:.,]? ?on a (?:roll of |result of )?(?P<need>[2-6])(?:\+|(?<=6))",
    r"(?:the damage is ignored and )?(?:(?:that|the) (?:mortal )?(?:wound|damage) is (?:not "
    r"lost|ignored)(?! and)|"
    r"(?:(?:that|the|this) \w+|it|they|he) (?:does|do) not lose (?:that|the|a) wound)",
)


def _rolls(listed: str) -> list[str]:
    return [roll for said in re.findall(_ROLL, listed.lower()) for roll in _ROLLS[said]]


def _reroll(said: Groups) -> list[Table] | None:
    """“A hit roll” is a single die, unless it is “a hit roll of 1”."""
    rolls, ones = [roll for roll in _rolls(said["rolls"]) if roll != "invulnerable"], "ones" in said
    if ("one" in said and not ones) or "deny" in rolls or "armour" in said["rolls"].lower():
        return None
    if " of 1" in said["rolls"] and not ones:
        return None
    which = {roll: "any" if roll in ("hit", "wound") and "failed" not in said else "failed" for roll in rolls}
    return [{"kind": "reroll", "roll": roll, "which": "ones" if ones else which[roll]} for roll in rolls]


def _by(said: Groups) -> int:
    return int(said["by"]) * (-1 if said["verb"].lower() in ("subtract", "reduce", "decrease") else 1)


def _changes(said: Groups) -> list[Table]:
    return [
        {"kind": "change", "stat": _STATS[s], "by": _by(said)}
        for s in re.findall(_STAT, said["stats"].lower())
    ]


def _may(*what: str) -> Table:
    return {"kind": "may", "what": list(what)}


def _after(said: Groups) -> Table | None:
    deeds = [deed for deed in ("shoot", "charge") if deed in said["deeds"].lower()]
    moves = [
        move
        for word, move in (("advanc", "advance"), ("ll back", "fall_back"))
        if word in said["moves"].lower()
    ]
    return _may(*(f"{deed}_after_{move}" for deed in deeds for move in moves))


def _on(kind: str, said: Groups, **does: object) -> Table:
    natural = "natural" in said or "plus" not in said
    return {"kind": kind, "on": int(said["on"]), "natural": natural, **does}


def _mortal(kind: str, said: Groups) -> Table:
    return _on(kind, said, mortal=said["mortal"], instead="instead" in said)


def _ignores(said: Groups) -> Table:
    only = "perils" if "perils" in said else "mortal" if said.keys() & {"mortal", "mortal2"} else "any"
    return {"kind": "ignore_wounds", "need": int(said["need"]), "only": only}


def _heals(said: Groups) -> Table:
    heal = {"kind": "heal", "count": said["count"].replace("one", "1").replace("a", "1")}
    return {"kind": "whenever", "at": "turn_start", "each": True, "do": heal}


def _crushes(said: Groups) -> Table:
    mortal = {"kind": "mortal", "who": "other", "count": said["count"]}
    return {"kind": "whenever", "at": "charged", "each": True, "roll": int(said["need"]), "do": mortal}


_FALLS_OR_ADVANCES = r"(?:advanced|fell back|falls? back|advances?)"
EFFECTS: tuple[Pattern, ...] = (
    (_LOSES, _ignores),
    (
        (r"add (?P<by>\d)\" to the distance (?:it|they) can move when (?:it|they) advances? or charges?",),
        lambda s: [{"kind": "bonus", "roll": roll, "by": int(s["by"])} for roll in ("advance", "charge")],
    ),
    (
        (
            rf"(?:when|each time) {ITSELF} advances,",
            r"(?:add (?P<far>\d{1,2})\" to (?:its|their) move\w* (?:characteristic|statistic)|increase "
            r"(?:its|their) move characteristic "
            r"by (?P<far2>\d{1,2})\") (?:for (?:that|this)(?: movement)? phase|until the end of the "
            r"(?:movement )?phase)",
            r"instead of rolling(?: a D6)?|- do not roll a D6",
        ),
        lambda s: {"kind": "dashes", "far": int(next(iter(s.values())))},
    ),
    ((_ON_HIT, _MORTAL), lambda s: _mortal("on_hit", s)),
    ((_ON_WOUND, _MORTAL), lambda s: _mortal("on_wound", s)),
    (
        (
            _ON_HIT,
            r"(?:it |that attack )?(?:scores?|causes|inflicts) (?P<n>\d) additional hits?(?: on the target)?",
        ),
        lambda s: _on("on_hit", s, hits=int(s["n"])),
    ),
    (
        (
            _ON_HIT,
            r"(?:it |that attack )?(?:scores?|causes|inflicts) (?P<n>[2-9]) hits (?:instead of|rather "
            r"than) (?:1|one)",
        ),
        lambda s: _on("on_hit", s, hits=int(s["n"]) - 1),
    ),
    (
        (
            _ON_HIT,
            r"(?:immediately )?make (?:(?:an|1|one) (?:extra|additional)|another) (?:attack|hit roll)(?: "
            r"(?:against|at) the same (?:unit|target))?"
            r"(?: (?:using|with) the same weapon)?",
        ),
        lambda s: _on("on_hit", s, shots=1),
    ),
    (
        (_ON_HIT, r"automatically (?P<hits>hits and )?(?:results in a wound|wounds(?: the target)?)"),
        lambda s: _on("on_hit", s, wounds=True, succeeds="hits" in s),
    ),
    (
        (
            _ON_WOUND,
            r"(?:that (?:hit|attack|wound) )?(?:is resolved (?:with|at)|has) (?:an )?(?:AP|armour "
            r"penetration)(?: characteristic)?"
            r"(?: of)? ?-(?P<ap>\d)(?: instead of -?\d)?(?: and (?:a )?damage(?: characteristic)? of "
            r"(?P<damage>\d))?",
        ),
        lambda s: _on("on_wound", s, ap=-int(s["ap"]), **({"damage": s["damage"]} if "damage" in s else {})),
    ),
    (
        (
            _ON_WOUND,
            r"(?:that (?:hit|attack|wound) )?(?:is resolved with|has) a damage(?: characteristic)? of "
            rf"(?P<damage>{AMOUNT})"
            rf"(?: instead of {AMOUNT})?",
        ),
        lambda s: _on("on_wound", s, damage=s["damage"]),
    ),
    (
        (
            r"(?:when|each time) a charge roll is made",
            r"re-roll (?:any or all|all or any|either or both) of the dice",
        ),
        lambda s: {"kind": "reroll", "roll": "charge", "which": "any"},
    ),
    (
        (r"re-roll (?:any or all|all or any|either or both) of the dice when making a charge roll",),
        lambda s: {"kind": "reroll", "roll": "charge", "which": "any"},
    ),
    (
        (r"re-roll (?:any |all )?(?:rolls of 1|1s) to (?P<roll>hit|wound)",),
        lambda s: {"kind": "reroll", "roll": s["roll"].lower(), "which": "ones"},
    ),
    (
        (r"re-roll (?:any )?failed charges",),
        lambda s: {"kind": "reroll", "roll": "charge"},
    ),
    (
        (
            rf"re-roll {_ANY}(?P<one>an? )?(?P<failed>failed )?(?:unmodified )?{_LIST}(?P<ones> of "
            rf"1)?{_TAKEN}",
        ),
        _reroll,
    ),
    ((INVULNERABLE,), lambda s: {"kind": "save", "need": int(next(iter(s.values())))}),
    (
        (
            rf"adds? (?P<by>[23]) (?:(?:instead of|rather than) 1 )?to {_ANY}(?:his |her )?(?:armour "
            rf")?saving throws?{_TAKEN}",
            r"(?:when|while|if) (?:(?:it|they|he|she) )?(?:(?:is |are )?receiv\w+ the benefits? "
            r"of|benefit\w+ from) cover|"
            r"\b(?:when|if)(?= [\w' ]{1,30} receiv)|receiv\w+ the benefits? of cover|that are in cover",
            r"(?:is )?receiv\w+ the benefits? of cover|$",
            r",? (?:instead of|rather than) 1|$",
        ),
        lambda s: {"kind": "bonus", "roll": "cover", "by": int(s["by"]) - 1},
    ),
    (
        (
            r"while (?:it is|they are) receiving the benefits? of cover",
            r"add an additional (?P<by>[12]) to any armour saving throw made against that attack",
        ),
        lambda s: {"kind": "bonus", "roll": "cover", "by": int(s["by"])},
    ),
    (
        (
            rf"(?:your opponents? )?(?:must )?subtract (?P<by>[1-3]) from {_ANY}charge rolls?{_TAKEN} for "
            r"(?:any )?(?:enemy )?units that declare a charge against",
        ),
        lambda s: {"kind": "bonus", "roll": "to_be_charged", "by": -int(s["by"])},
    ),
    (
        (rf"(?:must )?(?P<verb>add|subtract)s? (?P<by>[1-3]) (?:to|from) {_ANY}{_LIST}{_TAKEN}",),
        lambda s: [{"kind": "bonus", "roll": roll, "by": _by(s)} for roll in _rolls(s["rolls"])],
    ),
    (
        (
            r"(?:must )?(?P<verb>add|subtract)s? (?P<by>\d)\"? (?:to|from)(?! this weapon)",
            rf"\b{_STAT_LIST}(?= |$|[.,])",
        ),
        _changes,
    ),
    ((r"(?:must )?(?P<verb>increase|reduce|decrease)s?", rf"\b{_STAT_LIST}", r"by (?P<by>\d)\"?"), _changes),
    (
        (r"makes? (?P<by>[12]) additional attacks?(?! with)",),
        lambda s: {"kind": "change", "by": int(s["by"])},
    ),
    (
        (r"(?:has|have) (?P<to>\d) attacks instead of (?P<usual>\d)",),
        lambda s: {"kind": "change", "by": int(s["to"]) - int(s["usual"])},
    ),
    (
        (
            rf"(?P<stat>{'|'.join(_SET_STATS)}) characteristic",
            r"(?:is changed to|becomes|\bof) (?P<to>\d{1,2})\+?(?: instead of \d\+?)?",
        ),
        lambda s: {"kind": "change", "stat": _SET_STATS[s["stat"].lower()], "to": int(s["to"])},
    ),
    (
        (
            r"use [\w' ]{1,40}? leadership(?: characteristic| value)?,?(?: (?:instead|in place) of their "
            r"own)?"
            r"(?: when taking morale tests)?",
        ),
        lambda s: {"kind": "leads"},
    ),
    (
        (
            rf"(?:still )?{_SHOOT_CHARGE}{_LATER},? (?:even )?(?:if|in which|that|after) (?:they|it|this "
            r"unit|this model) "
            rf"(?P<moves>{_FALLS_OR_ADVANCES}(?: or {_FALLS_OR_ADVANCES})?)(?: earlier| in its movement "
            rf"phase| during its turn)?{_LATER}",
        ),
        _after,
    ),
    (
        (
            r"(?P<moves>(?:advance|fall back)(?: or (?:advance|fall back))?)(?: in the movement phase)? "
            r"and (?:still )?"
            rf"{_SHOOT_CHARGE}{_LATER}",
        ),
        _after,
    ),
    (
        (rf"{_NO_PENALTY}{_TO_HIT} for {_HEAVY},? (?:or|and) for {_ASSAULT}",),
        lambda s: _may("move_and_fire_heavy", "advance_and_fire_assault"),
    ),
    (
        (
            rf"{_NO_PENALTY}{_TO_HIT} for {_HEAVY}|move and (?:fire|shoot) heavy weapons without suffering "
            rf"the penalty{_TO_HIT}|"
            rf"the -1 modifier to hit rolls for {_HEAVY} does not apply to",
        ),
        lambda s: _may("move_and_fire_heavy"),
    ),
    ((rf"{_NO_PENALTY}{_TO_HIT} for {_ASSAULT}",), lambda s: _may("advance_and_fire_assault")),
    (
        (
            r"target (?:an? )?(?:enemy )?characters?(?: units?)?,? even if (?:it i[st]|they are) not the "
            r"(?:closest|nearest) enemy(?: unit)?",
        ),
        lambda s: _may("pick_out_characters"),
    ),
    (
        (
            r"(?:target|be fired at|fire at) (?:enemy )?units (?:that are )?not visible to (?:the "
            r"bearer|the firing model|the firer|it|them)",
        ),
        lambda s: _may("shoot_unseen"),
    ),
    (
        (
            r"(?:enemy )?(?:units|models|the target)(?: (?:attacked|targeted) by| they target with)?",
            r"(?:do|does) not (?:receive|gain) (?:the benefits? of cover|any bonus to their saving throws "
            r"for being in cover)"
            r"(?: to (?:their|its) saving throws?)?(?: against)?",
        ),
        lambda s: _may("ignore_cover"),
    ),
    (
        (r"invulnerable sav\w+(?: throws)? cannot be (?:made|taken) against(?: wounds caused by)?",),
        lambda s: _may("ignore_invulnerable"),
    ),
    (
        (
            r"always fights? first in the fight phase(?:,? even if (?:it|they|he|she) (?:didn't|did not) "
            r"charge)?",
        ),
        lambda s: _may("fight_first"),
    ),
    (
        (r"perform heroic interventions as if (?:it|they) (?:were|was) (?:a )?characters?",),
        lambda s: _may("intervene"),
    ),
    (
        (
            r"automatically pass(?:es)? (?:all |any )?morale tests|(?:never|do not|does not) "
            r"(?:(?:need|have|has) to )?take morale tests",
        ),
        lambda s: _may("pass_morale"),
    ),
    (
        (
            r"(?:can )?never lose more than (?:one|1|a single) model as (?:the|a) result of (?:any|a) "
            r"(?:single )?(?:failed )?morale test",
        ),
        lambda s: {"kind": "loses_at_most"},
    ),
    (
        (
            r"^(?=.*fir(?:ing|es) overwatch)",
            r"(?:successfully )?(?:hits?|scores? a hit) on (?:a roll of |rolls of |a )?(?P<need>5(?= or "
            r"6)|[45](?=\+))(?:\+| or 6)",
            rf"(?:when|while) (?:firing|{ITSELF} fires) overwatch|$",
            r",? instead of (?:only )?(?:a )?6\+?|$",
            r",? irrespective of [\w' ]+ modifiers|$",
        ),
        lambda s: {"kind": "overwatch", "need": int(next(iter(s.values())))},
    ),
    (
        (
            r"(?:subtract 1 from|reduce) the damage(?: characteristic)?(?: of (?:that|the|each|any) "
            r"attack)?(?: by 1)?|"
            r"reduce (?:all|any) damage (?:suffered|inflicted on|taken) (?:by )?(?=.* by 1)",
            r" by 1|$",
            r",? to a minimum of 1|$",
        ),
        lambda s: {"kind": "less_damage"},
    ),
    (
        (
            r"halve (?:the|all|any) damage(?: characteristic)?(?: (?:suffered by|inflicted|of that "
            r"attack))?|(?:the|all|any) damage (?:suffered by|inflicted on)(?= [\w ]+ is halved)",
            r" is halved|$",
        ),
        lambda s: {"kind": "less_damage", "by": 0, "halved": True},
    ),
    (
        (
            r"^(?!.*roll a D6)",
            r"at the (?:beginning|start) of (?:each of )?your turns?",
            r"(?:regains?|heals?|recovers?) (?P<count>D3|\d|one|a) (?:lost )?wounds?(?: lost earlier in "
            r"the battle)?",
        ),
        _heals,
    ),
    (
        (
            r"roll a D6 at the (?:beginning|start) of (?:each of )?your turns?|at the (?:beginning|start) "
            r"of (?:each of )?your turns?,? roll a D6",
            r"[;:.,]? ?on a (?:roll of )?(?P<need>[2-6])(?:\+|(?<=6))",
            r"(?:regains|heals|recovers) (?P<count>D3|\d|one|a) (?:lost )?wounds?",
        ),
        lambda s: _heals(s) | {"roll": int(s["need"])},
    ),
    (
        (
            r"(?:when|each time|after|if)(?= .* charge move)",
            r"(?:finishes|ends|completes) a charge move",
            r"(?:select|pick|choose) (?:one|an) enemy unit within 1\"(?: of it)? and roll a D6",
            r"[;.,]? ?on a (?:roll of )?(?P<need>[2-6])(?:\+|(?<=6)),? that (?:enemy )?unit suffers "
            rf"(?P<count>{AMOUNT}) mortal wounds?",
        ),
        _crushes,
    ),
    (
        (
            r"enemy units that are set up on the battlefield as reinforcements cannot be set up within "
            r"(?P<far>\d{1,2})\" of",
        ),
        lambda s: {"kind": "keeps_off", "within": int(s["far"])},
    ),
    (
        (
            r"(?:shoot|fire) twice",
            r"(?:when|each time) this unit fires overwatch or is chosen to shoot with|$",
        ),
        lambda s: {"kind": "change_weapon", "times": 2, "attacks": {"made": "shooting"}},
    ),
    (
        (
            r"(?:cannot|can never|may not) (?P<what>advance|move|fire overwatch|charge)(?: for any "
            r"reason)?(?=\W*$)",
        ),
        lambda s: {"kind": "may_not", "what": s["what"].lower().removeprefix("fire ")},
    ),
)
"""The first that fits is taken, so the narrower come first."""
