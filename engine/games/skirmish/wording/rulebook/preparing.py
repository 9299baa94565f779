"""The chapters on what is settled before play: set-up, equipment and options."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, exact, option_paragraph, ruling, stated
from engine.core.state import SIDES
from engine.core.terms import CHARACTERISTICS, item_name, notation
from engine.games.skirmish.charts import Charts, Protection, Weapon
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.scenario.parts import FirstTurn
from engine.games.skirmish.wording.abilities import rule_word
from engine.games.skirmish.wording.magic import changes_text
from engine.games.skirmish.wording.rulebook.special_rules import is_used
from engine.rules.values import SIDE_WORDS
from engine.text.language import later, tr, trn
from engine.text.words import listed, sentence_case, signed

_DEFENDS, _CHOOSES = (
    later("The defender is {side}."),
    later("The choice to attack or defend lies with {side}."),
)
_DEFENDERS = {
    "fewer_models": later("the warband with fewer models"),
    "more_models": later("the warband with more models"),
    "lower_prestige": later("the warband with the lower Prestige"),
    "higher_prestige": later("the warband with the higher Prestige"),
    "roll_off": later("the winner of a roll-off"),
    "red": later("Red"),
    "blue": later("Blue"),
}


def set_up(scenario: Scenario, charts: Charts) -> Paragraphs:
    table, terrain, zones = scenario.table, scenario.terrain, scenario.zones
    yield stated(
        tr("The table"),
        table,
        tr(
            "It is {width} by {height}. Positions are (east, north) from its south-west corner.",
            width=exact(table.width),
            height=exact(table.height),
        ),
    )
    yield stated(
        tr("Roll-offs"),
        charts.roll_off,
        tr("Both sides roll a {dice} until one is higher.", dice=notation(charts.roll_off.dice)),
    )
    if terrain.loose:
        yield stated(
            tr("Terrain"),
            terrain,
            trn(
                "A roll-off decides who starts, and the sides take turns to place {n} piece. None may "
                "overlap another or the table's edge, and one that fits nowhere is left out.",
                "A roll-off decides who starts, and the sides take turns to place {n} pieces. None may "
                "overlap another or the table's edge, and one that fits nowhere is left out.",
                len(terrain.loose),
            ),
            terrain.clear_of_towers
            and scenario.tower_areas
            and (
                tr(
                    "Impassable ones stay {clear_of_towers} from any tower or gate.",
                    clear_of_towers=exact(terrain.clear_of_towers),
                )
                if scenario.wall
                else tr(
                    "Impassable ones stay {clear_of_towers} from any tower.",
                    clear_of_towers=exact(terrain.clear_of_towers),
                )
            ),
        )
    if roles := scenario.roles:
        text = _CHOOSES if roles.chooses else _DEFENDS
        tie = roles.defender not in ("roll_off", *SIDES) and tr("A tie goes to a roll-off.")
        yield stated(tr("Roles"), roles, tr(text, side=_DEFENDERS[roles.defender]), tie)
    yield stated(
        tr("Deployment"),
        zones,
        _order_of_deploying(scenario),
        _zones(scenario),
        not zones.scouts and tr("Scouts deploy like everyone else."),
    )
    yield ruling(
        tr("In a zone"),
        tr("A base is in a zone only if all of it is. A model with no room stays off the table."),
    )
    if zones.scouts:
        yield stated(
            tr("Scouts"),
            charts.scout,
            tr(
                "They come on after both warbands, in their zone or at any spot that no enemy sees and "
                "that is over {enemy_beyond} from them all.",
                enemy_beyond=exact(charts.scout.enemy_beyond),
            ),
            charts.scout.first_turn
            and tr(
                "The side with more has {bonus} on the roll for the first turn.",
                bonus=signed(charts.scout.first_turn),
            ),
        )
    if zones.scouts and is_used(charts, "ambush"):
        ambush = charts.ambush
        yield stated(
            tr("Ambush"),
            ambush,
            tr(
                "From round {round}, the leader tests its Leadership in each turn for each hero and group"
                " that lies in wait. On a pass they come on within {within} of any edge, and may charge.",
                round=ambush.from_round,
                within=exact(ambush.within),
            ),
        )
        yield ruling(
            tr("Lying in wait"),
            tr(
                "The leader and at least {share:.0%} of the warband deploy. Tunnellers come up anywhere "
                "at least {far} from every enemy, but not beyond a wall.",
                share=1 - ambush.share,
                far=exact(ambush.from_enemy),
            ),
        )
    yield stated(tr("First turn"), scenario.first_turn, _first_turn(scenario.first_turn))


def _order_of_deploying(scenario: Scenario) -> str:
    if scenario.zones.kind != "roles":
        return tr(
            "The winner of a roll-off says who deploys first. That side chooses a zone, and the other gets "
            "the one facing it."
        )
    return {
        "roll_off": tr("The winner of a roll-off says who deploys first."),
        "attacker": tr("The attacker deploys first."),
        "defender": tr("The defender deploys first."),
    }[scenario.zones.first]


def _first_turn(rule: FirstTurn) -> str:
    if rule.goes != "roll_off":
        return tr("In every round {side} has the first turn.", side=SIDE_WORDS[rule.goes])
    if rule.adds == "nothing":
        return tr("A last roll-off gives the first turn of every round.")
    return tr(
        "A last roll-off, to which each leader adds its {characteristic}, gives the first turn of every "
        "round.",
        characteristic=CHARACTERISTICS["I" if rule.adds == "initiative" else "Ld"],
    )


def _zones(scenario: Scenario) -> str:
    zones, far = scenario.zones, exact(scenario.zones.distance)

    return {
        "wall": tr("The zones lie on either side of the wall, {far} or more from its line.", far=far),
        "quarters": tr(
            "A zone is the part of a table quarter that is over {far} from its four edges.", far=far
        )
        if zones.edges == "all"
        else tr(
            "A zone is the part of a table quarter that is over {far} from its two inner edges.", far=far
        ),
        "edges": tr("A zone is a strip {far} deep along one table edge.", far=far),
        "corners": tr(
            "A zone is an L, {far} deep, along the table's edges in a quarter with no tower.", far=far
        ),
        "roles": tr(
            "The attacker deploys {attacker}. The defender deploys {defender}.",
            attacker=zones.attacker,
            defender=zones.defender,
        ),
        "drawn": tr("The zones are {zones}.", zones=listed(scenario.zones_by_name.values())),
    }[zones.kind]


def equipment(charts: Charts) -> Paragraphs:
    limits, prestige = charts.warband, charts.prestige
    yield stated(
        tr("Warbands"),
        limits,
        trn(
            "A leader, other heroes and groups of henchmen: at least {n} model, for at most {crowns} "
            "crowns. A henchman carries the standard for {standard_cost} crowns, and another is the "
            "musician for {musician_cost}.",
            "A leader, other heroes and groups of henchmen: at least {n} models, for at most {crowns} "
            "crowns. A henchman carries the standard for {standard_cost} crowns, and another is the "
            "musician for {musician_cost}.",
            limits.fewest_models,
            crowns=limits.crowns,
            standard_cost=limits.standard_cost,
            musician_cost=limits.musician_cost,
        ),
        limits.everyone_has
        and tr(
            "Every model is given: {everyone_has}.", everyone_has=listed(map(item_name, limits.everyone_has))
        ),
    )
    yield ruling(
        tr("Bases"),
        tr(
            "Unless its list says otherwise, a base is {base} mm, or {large_base} mm if Large.",
            base=limits.base,
            large_base=limits.large_base,
        ),
    )
    yield stated(
        tr("Prestige"),
        prestige,
        tr(
            "The warband's experience, {per_model} a model, {per_large} a Large model and "
            "{equipment_share:.0%} of what its equipment costs.",
            per_model=prestige.per_model,
            per_large=prestige.per_large,
            equipment_share=prestige.equipment_share,
        ),
    )
    if charts.core != "classic":
        yield stated(
            tr("Kit limit"),
            limits,
            tr(
                "Besides its dagger, a model carries at most {melee} close-combat and {missiles} missile "
                "weapons, one armour, a helmet, and a shield or a buckler.",
                melee=limits.most_melee,
                missiles=limits.most_missiles,
            ),
        )
    if rows := charts.burden.rows:
        steps = (f"{weight}: {changes_text(row)}" for weight, row in enumerate(rows, 1) if changes_text(row))
        yield stated(
            tr("Burden"),
            charts.burden,
            tr("By the weight of a model's armour and shield together: {rows}.", rows="; ".join(steps)),
        )
    for name, weapon in charts.weapons.items():
        if not weapon.natural:
            yield stated(sentence_case(item_name(name)), weapon, _weapon(charts, weapon))
    for name, item in charts.protection.items():
        yield stated(sentence_case(item_name(name)), item, _protection(charts, item))


def _weapon(charts: Charts, weapon: Weapon) -> str:
    notes = [tr("range {range}", range=exact(weapon.range))] if weapon.range else []
    if weapon.strength or weapon.range:
        notes.append(
            tr("Strength {strength}", strength=weapon.strength)
            if weapon.strength
            else tr("the model's own Strength")
        )
    notes += [tr("{strength_bonus} Strength", strength_bonus=signed(weapon.strength_bonus))] * bool(
        weapon.strength_bonus
    )
    first = weapon.first_turn_strength
    notes += [tr("{first} Strength in a combat's first turn", first=signed(first))] * bool(first)
    notes += [tr("Strength {strength} at short range", strength=weapon.short_strength)] * bool(
        weapon.short_strength
    )
    notes += [rule_word(charts, rule) for rule in weapon.rules]
    notes += [tr("fights as: {weapon}", weapon=item_name(weapon.fights_as))] * bool(weapon.fights_as)
    return "; ".join([trn("{n} crown", "{n} crowns", weapon.cost), *notes]) + "."


def _protection(charts: Charts, item: Protection) -> str:
    does = {
        "armour": tr("saves on {save}+", save=item.save),
        "shield": tr("improves the save by {shield}", shield=charts.armour.shield),
        "buckler": tr("parries"),
        "helmet": tr(
            "on {need}+ a model that would be knocked down is only stunned", need=charts.helmet.need
        ),
    }[item.kind]
    more = [
        *(rule_word(charts, rule) for rule in item.rules),
        *[tr("weight {weight}", weight=item.weight)] * bool(item.weight),
    ]
    return "; ".join([trn("{n} crown", "{n} crowns", item.cost), does, *more]) + "."


def options(scenario: Scenario, charts: Charts) -> Paragraphs:
    for holder in (scenario, charts):
        yield from (option_paragraph(option, holder) for option in holder.options)
