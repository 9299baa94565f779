"""Rules of several sentences that many army books share, word for word or nearly."""

import re
from typing import NamedTuple

from engine.games.operations.rosters.dialect import Table
from engine.games.operations.rosters.phrases import (
    AMOUNT,
    ITSELF,
    KEYWORD,
    KEYWORDS,
    Groups,
    Pattern,
    Rest,
    all_keywords,
    keywords,
)
from engine.games.operations.rosters.values import words


class Setting(NamedTuple):
    """What an idiom must know of the unit. `common` are the words that stand for its whole army."""

    size: int = 1
    flies: bool = False
    common: frozenset[str] = frozenset()
    gear: frozenset[tuple[str, ...]] = frozenset()

    def has(self, gear: str) -> bool:
        return words(gear) in self.gear

    def telling(self, name: str) -> list[str]:
        return [key for key in all_keywords(name) if not self.common.issuperset(words(key))]


IDLE: Table = {"kind": "idle"}
"""It stands for what has no effect in this battle."""
FIELD: Table = {"kind": "field"}
"""It has the range and reach of the traits that come with it."""
_ANY = r"[^.]*"
_NAME = r"[\w' -]{1,40}?"
_FROM_ENEMIES = r"more than (?P<far>\d{1,2})\"? (?:away )?from (?:any |all )?enemy (?:models?|units?)"
_ALTERNATE = rf"(?: if both players have units that{_ANY}\.?)?"
_NO_CHAIN = rf"(?: these (?:additional|extra|bonus) (?:hit rolls|attacks) cannot{_ANY}\.?)"


def _deep_strike(said: Groups, unit: Setting) -> Table | None:
    if "pack" in said and not unit.flies:
        return IDLE
    if "edge" in said:
        return {"kind": "arrives", "by": "outflank"}
    return {"kind": "arrives"} if said.get("far") == "9" else None


def _explodes(said: Groups) -> Table:
    need = int(said["on"]) - int(said.get("plus", 0))
    return {
        "kind": "explodes",
        "on": need,
        "within": said["within"],
        "wounds": said["wounds"].replace("a", "1"),
    }


def _deed(effect: Table, **terms: object) -> Table:
    return {"kind": "deed", "do": effect, **terms}


def _repair(said: Groups, unit: Setting) -> list[Table]:
    heal = {"kind": "heal", "who": "other", "count": said["count"]}
    only = unit.telling(said["who"])
    return [_deed(heal, step="move", target="friend", within=int(said["far"]), only=only)]


def _smoke(said: Groups) -> Table:
    screen = {
        "kind": "bonus",
        "roll": "to_be_hit",
        "by": -1,
        "attacks": "shooting" if "ranged" in said else "any",
    }
    grant = {"kind": "grant", "traits": screen, "until": "next_turn"}
    return _deed(grant, per="game" if "once" in said else "turn", instead_of_shooting=True)


def _bolters(said: Groups) -> list[Table]:
    full = {
        "kind": "may",
        "what": "rapid_fire_at_full_range",
        "attacks": {"named": ["bolt", "inferno combi"]},
    }
    still: list[Table] = [{"kind": "not", "of": {"kind": "this_turn", "has": "moved"}}]
    if "but" in said:
        still.append({"kind": "not", "of": {"kind": "unit_has", "of": keywords(said["but"])}})
    return [full | {"models": "infantry", "if": still}, full | {"models": keywords(said["always"])}]


def _turrets(said: Groups) -> list[Table]:
    names = [name.strip() for name in re.split(r", and |, | and ", said["names"])]
    slow = {"kind": "not", "of": {"kind": "this_turn", "has": "hurried"}}
    twice = {"kind": "change_weapon", "times": 2, "attacks": {"made": "aimed", "named": names}, "if": slow}
    steady = {"kind": "may", "what": "move_and_fire_heavy", "attacks": {"named": names}}
    return [twice, *[steady] * ("steady" in said)]


def _energy(said: Groups, unit: Setting) -> list[Table]:
    but = keywords(said["but"]) if "but" in said else []
    mob = {"side": "own", "not": ["this", *but], "in": "this model", "within": int(said["far"])}
    count = {"kind": "models", "who": mob | ({"is": own} if (own := unit.telling(said["who"])) else {})}
    bonus = {
        "kind": "bonus",
        "roll": "psychic",
        "per": count,
        "every": int(said["every"]),
        "most": int(said["most"]),
    }
    return [bonus, {"kind": "psyker", "perils": int(said["perils"])}]


def _carries(said: Groups, unit: Setting) -> Table | None:
    found: Table = {"kind": "carries", "only": [key for key in unit.telling(said["who"]) if key != "chapter"]}
    rest = Rest(said["rest"])
    if barred := rest.take(rf"(?:it|this model) cannot transport (?P<who>{KEYWORDS})(?: models)?"):
        found["but"] = keywords(barred["who"])
    seats = (
        rf"(?:and )?each (?P<who>{KEYWORDS})(?: model)? takes (?:up )?the space of (?P<n>2|two|3|three) "
        r"(?:other )?(?:infantry )?models"
    )
    while large := rest.take(seats):
        key = "double" if large["n"] in ("2", "two") else "triple"
        found[key] = [*found.get(key, ()), *keywords(large["who"])]
    return None if re.search(r"\w", rest.text) or "infantry" not in found["only"] else found


def _save_or_better(said: Groups) -> list[Table]:
    save = {"kind": "save", "need": int(said["better"])}
    near = [save | {"attacks": {"within": int(said["far"])}}, save | {"attacks": "melee"}]
    return [{"kind": "save", "need": int(said["need"])}, *near]


def _force_field(said: Groups, unit: Setting) -> list[Table]:
    save = {"kind": "save", "need": int(said["need"]), "attacks": "shooting"}
    reach = "whole_unit" if "wholly" in said else "unit"
    field = {"range": int(said["far"]), "reach": reach, "only": unit.telling(said["who"]), "aboard": True}
    return [save, FIELD | field]


def _restores_order(said: Groups, unit: Setting) -> list[Table]:
    blows = [{"kind": "mortal", "count": said["count"]}, {"kind": "stand_firm"}]
    field = {"range": int(said["far"]), "only": unit.telling(said.get("who", ""))}
    return [{"kind": "whenever", "at": "failed_morale", "do": blows}, FIELD | field]


def _will(said: Groups, unit: Setting) -> Table:
    rolls = re.findall("advance|charge|hit|wound", said["rolls"].lower())
    traits = [{"kind": "bonus", "roll": roll} for roll in rolls]
    grant = {"kind": "grant", "who": "other", "traits": traits, "until": "next_turn"}
    return _deed(grant, step="move", target="friend", within=int(said["far"]), only=unit.telling(said["who"]))


def idioms(unit: Setting) -> tuple[Pattern, ...]:
    return (
        # Deep strike and outflank
        (
            (
                rf"during deployment,? (?P<pack>if {_NAME} (?:has|have) (?:a )?jump packs?, )?(?!if)"
                rf"{_ANY}instead of (?:placing|setting){_ANY}\. (?:if you do, )?(?:at the end|in the "
                r"reinforcements step) of "
                r"(?:any|one) of your movement phases[^.]*?(?:(?P<edge>within \d{1,2}\" of "
                rf"(?:any|a|the)[\w ]{{0,20}} edge{_ANY})|"
                rf"anywhere(?: on the battlefield)?[\w ,]{{0,20}} {_FROM_ENEMIES})(?:\.|$)",
            ),
            lambda s: _deep_strike(s, unit),
        ),
        # Infiltrate
        (
            (
                rf"(?:when you set up {ITSELF} )?during deployment, (?:{ITSELF} can be set up|you can set "
                rf"up {ITSELF}) anywhere on the battlefield that is "
                r"(?:more than (?P<zone>\d{1,2})\" (?:away )?from the enemy deployment zone and any enemy "
                r"models|"
                rf"not within your opponent's deployment zone and is {_FROM_ENEMIES})\.?",
            ),
            lambda s: {
                "kind": "infiltrates",
                "beyond": int(s.get("zone") or s["far"]),
                "beyond_zone": int(s.get("zone", 0)),
            },
        ),
        # A scout move
        (
            (
                r"at the (?:start|beginning) of the first battle round,? but before the first turn begins, "
                r"you can move "
                rf"{ITSELF} up to (?P<far>\d{{1,2}})\"\. it cannot end this move within "
                rf"(?P<off>\d{{1,2}})\" of any enemy models\.?{_ALTERNATE}",
            ),
            lambda s: {"kind": "scouts", "far": int(s["far"]), "beyond": int(s["off"])},
        ),
        # Explodes
        (
            (
                rf"(?:if|when) {_NAME} is (?:reduced to 0 wounds|destroyed), roll a D6 (?:\(adding "
                rf"(?P<plus>\d) to the result in the case of a (?P<case>{_NAME})\) )?"
                r"before (?:removing|any embarked)[^.;]*[.;] on a (?:roll of )?(?P<on>[2-6])\+?,? "
                r"(?:it|this model) (?:explodes|crashes|lashes out)[^.\d]*"
                rf"each unit within (?P<within>{AMOUNT})\" suffers (?P<wounds>{AMOUNT}) mort?al wounds?\.?|"
                rf"^dice roll: (?P<on2>[2-6])\+?; distance: (?P<within2>{AMOUNT})\"; mortal wounds: "
                rf"(?P<wounds2>{AMOUNT})$",
            ),
            lambda s: (
                None if "case" in s else _explodes({key.removesuffix("2"): value for key, value in s.items()})
            ),
        ),
        # Objective secured
        (
            (
                rf"(?:if your army is battle-forged, (?:all )?(?P<who>troops|{KEYWORDS}) units in {_NAME} "
                r"detachments gain (?:this|the following) ability\. )?"
                r"(?:such a unit|a unit with this ability|this unit) that is within range of an objective "
                rf"markers? controls{_ANY}even if there are more "
                rf"enemy models{_ANY}\. if an enemy unit within range of the (?:same )?objective marker "
                rf"has a similar ability{_ANY}\.?",
            ),
            lambda s: {
                "kind": "may",
                "what": "secure_objectives",
                "models": keywords(s["who"]) if "who" in s else [],
            },
        ),
        # Repairs
        (
            (
                rf"at the end of your movement phase,? {_NAME} can repair (?:a single|one) (?:friendly "
                rf")?(?P<who>{KEYWORD})(?: model)? within "
                rf"(?P<far>\d)\"(?: of it)?\. that model regains (?P<count>{AMOUNT}) lost wounds?\. a "
                r"model can only be repaired once per turn\.?",
            ),
            lambda s: _repair(s, unit),
        ),
        # Smoke
        (
            (
                r"(?P<once>once per (?:battle|game), )?instead of shooting(?: any weapons)? in "
                rf"(?:the|your) shooting phase, {_NAME} can use its "
                rf"{_NAME}[;.] (?:if it does(?: so)?, )?until your next shooting phase,? your opponent "
                r"must subtract 1 from (?:all |any )?hit rolls "
                rf"(?P<ranged>for (?:attacks made with )?ranged weapons )?that target {ITSELF}\.?",
            ),
            _smoke,
        ),
        # A force field
        (
            (
                rf"^(?:if this model is equipped with a (?P<gear>{_NAME}), )?friendly (?P<who>{KEYWORD}) "
                r"units (?:that are (?P<wholly>entirely|wholly) "
                r"within (?P<far>\d{1,2})\"(?: of it)? )have a (?P<need>[3-6])\+ invulnerable save "
                r"against ranged weapons\. (?:if|while) "
                rf"{_NAME} is embarked, the (?:vehicle|model) transporting (?:it|him) has a (?P=need)\+ "
                r"invulnerable save against ranged weapons instead\.?",
            ),
            lambda s: _force_field(s, unit) if "gear" not in s or unit.has(s["gear"]) else None,
        ),
        # A boss who restores order
        (
            (
                rf"^if an? (?:friendly )?(?:(?P<who>{KEYWORD}) )?unit fails a morale test while it is "
                rf"within (?P<far>\d)\" of (?:a friendly {_NAME}|this model), "
                rf"{_NAME} can restore order{_ANY}\. if (?:they do|it does|he does), the unit suffers "
                rf"(?P<count>{AMOUNT}) mortal wounds? but the morale test is then "
                r"considered to have been passed\.?",
            ),
            lambda s: _restores_order(s, unit),
        ),
        # A lord's command
        (
            (
                r"^at the (?:beginning|start) of (?:each of )?your turns?, (?:choose|select|pick) "
                rf"(?:a|one) friendly (?P<who>{KEYWORD}) unit within "
                r"(?P<far>\d{1,2})\" of this model\. (?:you can )?add 1 to (?:the "
                r")?(?P<rolls>(?:(?:advance|charge|hit|wound),? (?:and )?)+)rolls (?:of|for) that unit "
                r"until "
                r"the (?:beginning|start) of your next turn\. a unit can only be (?:chosen as the target "
                r"of|affected by) this ability once[\w ]* turn\.?",
            ),
            lambda s: _will(s, unit),
        ),
        # 'Ere We Go
        (
            (
                r"you can re-roll charge rolls for this unit\. when doing so, you can re-roll (?:all or "
                r"any|any or all) of the dice\.?",
            ),
            lambda s: {"kind": "reroll", "roll": "charge", "which": "any"},
        ),
        # Mob Rule
        (
            (
                r"when using the leadership characteristic of this unit, you can use either its own "
                r"leadership characteristic, or you can "
                r"choose for the characteristic to be equal to either the number of models in the unit, or "
                r"the number of models in another "
                r"friendly unit within (?P<far>\d{1,2})\" that has this ability\.?",
            ),
            lambda s: {"kind": "mob", "within": int(s["far"])},
        ),
        # Dakka
        (
            (
                r"each time you roll an unmodified hit roll of 6 for an attack (?:made )?with a ranged "
                r"weapon (?:made )?by a model in this unit, that hit roll "
                r"succeeds regardless of (?:any )?modifiers\. in addition, immediately make an additional "
                r"hit roll against the same target using the same "
                rf"weapon\.{_NO_CHAIN}(?: when firing a weapon with randomly determined{_ANY}\.)?"
                rf"(?: this ability does not affect weapons that automatically hit{_ANY}\.)?"
                r"(?: if a model is firing a weapon that can only be used once per "
                rf"battle(?:{_ANY}\.?){{1,2}})?",
            ),
            lambda s: {
                "kind": "on_hit",
                "natural": True,
                "succeeds": True,
                "shots": 1,
                "attacks": "shooting",
            },
        ),
        # Bolter discipline
        (
            (
                rf"(?:all {_NAME}(?:, {_NAME})?(?: and {_NAME})? models gain this ability\. )?instead of "
                r"following the normal rules for rapid fire weapons, "
                r"[\w ]*rapid fire bolt weapons[\w ]* double the number of attacks if any of the "
                r"following(?: conditions)? apply.{0,60}within half.{0,50}"
                rf"(?:is|an) infantry(?: \(excluding (?P<but>{KEYWORD}) models\))?.{{0,70}}stationary "
                r"(?:in|during) (?:your|its) previous movement phase\..{0,30} model is an? "
                rf"(?P<always>{KEYWORDS}?)\.? for the purposes of this ability.*",
            ),
            _bolters,
        ),
        # Turrets that fire twice
        (
            (
                r"if this model remains stationary or moves under half speed in its movement phase,? it "
                r"can shoot its "
                r"(?:turret weapon|(?P<own>[\w ]+?)) twice in the following shooting phase(?: \([\w ]+ "
                r"must target the same unit both times\))?\."
                r"(?P<steady> furthermore, hit rolls for this model's turret weapon do not suffer the "
                r"penalty for moving and shooting a heavy weapon\.)?"
                r"(?: the following weapons are turret weapons: (?P<names>[^.]+)\.?)?",
            ),
            lambda s: (
                _turrets(s | {"names": s["own"].replace(" or ", ", ")} if "own" in s else s)
                if s.keys() & {"own", "names"}
                else None
            ),
        ),
        # Waaagh! energy
        (
            (
                r"add 1 to any psychic test(?: roll)?s (?:made|taken) for this model for every "
                rf"(?P<every>\d{{1,2}}) friendly (?P<who>{KEYWORD}) models "
                r"(?:\(?excluding (?P<but>\w+)\)? )?within (?P<far>\d{1,2})\" of it when the roll is made, "
                r"to a maximum of \+(?P<most>\d)\. "
                r"however, if (?:the )?(?:total )?result of the test is (?P<perils>\d\d)\+, this model "
                r"immediately suffers perils of the warp\.?",
            ),
            lambda s: _energy(s, unit),
        ),
        # Supporting fire
        (
            (
                r"when an enemy unit declares a charge, a unit with this ability that is within "
                r"(?P<far>\d{1,2})\" of one of the charging unit's "
                r"targets may fire overwatch as if they were also targeted\. a unit that does so cannot "
                r"fire overwatch again in this turn\.?",
            ),
            lambda s: {"kind": "overwatch", "supports": int(s["far"])},
        ),
        # Ramshackle
        (
            (
                r"roll a D6 each time this model suffers damage from an attack that has a damage "
                r"characteristic of more than 1\. "
                r"on a (?:roll of )?(?P<on>[4-6])\+?, reduce the damage caused by the attack to 1\.?",
            ),
            lambda s: {"kind": "shrug_off", "on": int(s["on"])},
        ),
        # A Smite of its own
        (
            (
                r"when this unit manifests the smite psychic power, it only has a range of "
                r"(?P<far>\d{1,2})\", but it inflicts "
                rf"(?P<wounds>{AMOUNT}) mortal wounds instead of D3\.?",
            ),
            lambda s: {
                "kind": "smites",
                "within": int(s["far"]),
                "wounds": s["wounds"],
                "strong": s["wounds"],
            },
        ),
        # Who may ride
        (
            (
                r"^this model (?:can transport|has a transport capacity of) \d{1,2} "
                rf"(?P<who>{KEYWORD})(?: models)?(?:\.|$)(?P<rest>.*)",
            ),
            lambda s: _carries(s, unit),
        ),
        # A save that is better up close
        (
            (
                rf"^{_NAME} has a (?P<need>[3-6])\+ invulnerable save, increasing to (?P<better>[2-5])\+ "
                r"against any attacks originating "
                r"from within (?P<far>\d{1,2})\" or in melee\.?",
            ),
            _save_or_better,
        ),
        # A squadron that splits up
        (
            (
                rf"(?:the first time|when|during deployment)[^.]*\bset up{_ANY}\. from that point(?: "
                rf"onwards?| on)?, each {_NAME}"
                rf"(?:operate[sd] independently and )?is treated as a sep[ae]rate unit{_ANY}\.?",
            ),
            lambda s: IDLE if unit.size == 1 else None,
        ),
    )
