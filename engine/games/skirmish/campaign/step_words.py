"""The steps after a battle in words: what has happened, what is next, and what there is to choose."""

from __future__ import annotations

from engine.core.terms import CHARACTERISTICS, item_name, model_name, notation, short_name
from engine.games.skirmish.campaign import injuries, sale
from engine.games.skirmish.campaign.aftermath import Sequence
from engine.games.skirmish.campaign.chores import Choice, Chore, Happening, Stage
from engine.games.skirmish.campaign.effect_words import clause, effects_text, way_text
from engine.games.skirmish.campaign.rules import FIELDS, gains_in
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.old_names import SPARED
from engine.games.skirmish.wording.abilities import ability_name, ability_text, rule_word
from engine.games.skirmish.wording.workings import spell_text
from engine.text.language import later, named, spoken, tr, trn
from engine.text.words import listed, sentence_case

STAGES: dict[Stage, str] = {
    "injuries": later("Injuries"),
    "experience": later("Experience"),
    "exploration": later("Exploration"),
    "trade": later("Trade"),
}
_PLAIN = {
    "unhurt": later("{who} was out of action, but is unhurt."),
    "regenerated": later("{who} regenerates, and needs no roll."),
    "replaced": later("{who} dies, and is replaced for nothing."),
    "laid_up": later("{who} lives, but misses the next battle."),
    "deserted": later("{who} has deserted for good."),
    "relapse": later("{who}: the old wound opens, and keeps it from this battle."),
    "lucky": later("The roll needed {amount}+, and succeeds."),
    "unlucky": later("The roll needed {amount}+, and fails."),
    "table": later("A further roll: {amount}."),
    "may_reroll_one": later("The heroes explore."),
    "find": later("The dice that are alike bring a find."),
    "no_find": later("This warband can make nothing of the find."),
    "shooting_match": later("{who} shoots, and needs {amount}+."),
    "trial_of_strength": later("{who} tests Strength, and needs {amount} or less."),
    "joined": later("The warband is joined for nothing by: {who} × {amount}."),
    "no_room": later("The warband has no place for the recruits that it found."),
    "must_sell": later("{who} fails a test of Leadership {amount}, so all the loot must be sold."),
    "may_keep": later("{who} passes a test of Leadership {amount}, so loot may be kept."),
    "supply": later("Pieces of loot that the other side sells: {amount}."),
    "levy": later("The levy has been rolled for each kind of equipment, and is in its price."),
    "stolen": later("Thieves take all the crowns and loot that were left."),
    "not_stolen": later("The thieves get nothing."),
}


def advance_text(result: str) -> str:
    names = {"skill": tr("skill"), "hero": tr("promotion to hero")}
    return listed((names.get(gain) or short_name(gain) for gain in gains_in(result)), "or")


def happening_text(event: Happening, charts: Charts) -> str:
    who, amount, subject = model_name(event.who), event.amount, event.subject
    if event.kind in _PLAIN:
        return tr(_PLAIN[event.kind], who=who, amount=amount)
    if event.kind in ("gets_rule", "gets_lent_rule"):
        lasting = later("{who} gains the rule “{rule}”.")
        lent = later("{who} has the rule “{rule}” in the next battle.")
        return tr(lasting if event.kind == "gets_rule" else lent, who=who, rule=rule_word(charts, subject))
    if event.kind.startswith("gets_"):
        what = clause(charts, event.kind.removeprefix("gets_"), str(amount), subject)
        return f"{who}: {what}." if who else f"{sentence_case(what)}."
    if event.kind == "offered":
        return tr("{who} rolls an advance: {what}.", who=who, what=advance_text(subject))
    if event.kind == "at_most" and subject not in ("skill", *CHARACTERISTICS):
        return tr("{who} cannot take this, so roll again: {what}.", who=who, what=advance_text(subject))
    injury = named("injury", subject)
    lowered, raised = CHARACTERISTICS.get(event.detail, ""), CHARACTERISTICS.get(subject, "")
    texts = {
        SPARED: tr("{who} comes back from beyond the boundary unharmed.", who=who),
        "more_crowns": tr("The scenario brings {amount} crowns.", amount=amount),
        "reward": tr("Not automated: {reward}", reward=named("rule", subject)),
        "died": tr("{who} dies.", who=who),
        "dead": tr("{who} dies.", who=who),
        "recovered": tr("{who} recovers.", who=who),
        "recovers": tr("{who} recovers.", who=who),
        "left_out": tr("{who}: “{injury}” is left out, so roll again.", who=who, injury=injury),
        "again": trn(
            "{who}: {injury}. {n} more roll to make.",
            "{who}: {injury}. {n} more rolls to make.",
            amount,
            who=who,
            injury=injury,
        ),
        "lowers": f"{who}: {injury}. {spoken(lowered)} −{amount}.",
        "halves": f"{who}: {injury}. {spoken(lowered)} −{amount}.",
        "other": f"{who}: {injury}.",
        "may_reroll": f"{who}: {injury}."
        if subject
        else tr("{who} rolls {total}.", who=who, total=sum(event.dice)),
        "burst": tr("{who} has lost a gun that burst: {item}.", who=who, item=item_name(subject)),
        "booty": tr("Taken from the last foe, for the stash: {item}.", item=item_name(subject)),
        "underdog": tr(
            "The foe's Prestige was {gap} higher: +{points} experience each, and {amount} crowns.",
            gap=event.detail,
            points=subject,
            amount=amount,
        ),
        "earned_half": tr(
            "{who}: half of {points} experience, which makes {number}.",
            who=who,
            points=event.detail,
            number=subject,
        ),
        "spell": tr("{who} learns “{skill}”.", who=who, skill=charts.spells.get(subject, subject)),
        "promoted": tr("One of the group becomes a hero: {who}.", who=model_name(subject)),
        "misses": trn(
            "{who}: {injury}. Misses {n} battle.",
            "{who}: {injury}. Misses {n} battles.",
            amount,
            who=who,
            injury=injury,
        ),
        "robbed": tr("{who}: {injury}. All equipment is lost.", who=who, injury=injury),
        "gains": tr(
            "{who}: {injury}. Gains the rule “{rule}”.",
            who=who,
            injury=injury,
            rule=rule_word(charts, event.detail),
        ),
        "experience": tr("{who}: {injury}. +{amount} experience.", who=who, injury=injury, amount=amount),
        "earned": tr(
            "{who}: +{amount} experience, which makes {number}.", who=who, amount=amount, number=subject
        ),
        "complete": tr("{who} has nothing left to learn.", who=who),
        "at_most": tr("{who} can raise {raised} no further, so roll again.", who=who, raised=raised)
        if raised
        else tr("{who} knows every skill, so roll again.", who=who),
        "may_learn": tr("{who} may learn a skill.", who=who),
        "skill": tr("{who} learns “{skill}”.", who=who, skill=rule_word(charts, subject)),
        "raised": tr("{who}: {raised} rises to {amount}.", who=who, raised=raised, amount=amount),
        "leads": tr("{who} now leads the warband.", who=who),
        "raised_anew": tr("Nobody is left. A new {who} takes up the warband's name.", who=who),
        "nobody": tr("No hero is fit to explore."),
        "explored": tr("The exploration dice make {amount}.", amount=amount)
        if subject == str(len(event.dice))
        else tr("The best {number} of the exploration dice make {amount}.", number=subject, amount=amount),
        "more_exploration": tr("The scenario adds {amount} to the roll.", amount=amount),
        "found": trn(
            "A total of {number} finds {n} piece of loot.",
            "A total of {number} finds {n} pieces of loot.",
            amount,
            number=subject,
        ),
        "more_loot": trn(
            "The scenario adds {n} piece of loot.", "The scenario adds {n} pieces of loot.", amount
        ),
        "sold": trn(
            "Sold {n} piece of loot for {number} crowns.",
            "Sold {n} pieces of loot for {number} crowns.",
            amount,
            number=subject,
        ),
        "spent": tr("Spent {amount} crowns. Models on the list: {number}.", amount=amount, number=subject),
    }
    return texts.get(event.kind, who)


def chore_text(sequence: Sequence, chore: Chore) -> tuple[str, str]:
    """What is next, and its button."""
    who, rules = model_name(chore.who), sequence.rules
    henchmen, hardiness = rules.henchmen, injuries.hardiness(sequence, chore.entry)
    if chore.dice:
        return tr("A find lets you roll again. The second roll stands."), ""
    if chore.effect:
        if chore.effect.kind in ("experience", "rule", "lent_rule"):
            what = effects_text(sequence.charts, [chore.effect])
            return tr("Choose a hero: {what}.", what=what), tr("Go on")
        return tr("Choose one.") if chore.kind == "find" else tr(
            "Say what became of {model}.", model=who
        ), tr("Go on")
    laid_up = tr("Up to {miss_on} it misses a battle.", miss_on=hardiness.miss_on) * (
        hardiness.miss_on > hardiness.die_on
    )
    return {
        "henchman": (
            tr(
                "{who} was out of action, and dies on a {dice} of {die_on} or less.",
                who=who,
                dice=notation(henchmen.dice),
                die_on=hardiness.die_on,
            )
            + f" {laid_up}".rstrip(),
            tr("Roll"),
        ),
        "hero": (tr("{who} was out of action, and rolls D66 for a serious injury.", who=who), tr("Roll")),
        "again": (tr("{who} rolls D66 for another injury.", who=who), tr("Roll")),
        "experience": (tr("The living get the experience that the scenario gives."), tr("Award it")),
        "advance": (
            tr("{who} has earned an advance, and rolls {dice}.", who=who, dice=notation(rules.advances.dice)),
            tr("Roll"),
        ),
        "skill": (tr("Choose a skill for {who}.", who=who), ""),
        "pick": (tr("Choose an advance for {who}.", who=who), ""),
        "offer": (
            tr("How much loot will you sell? The more both sides sell, the worse the price."),
            tr("Go on"),
        ),
        "sale": (
            (
                tr("The price depends on what the other side sells, and it has not said yet."),
                tr("Roll for them"),
            )
            if sequence.is_waiting
            else (tr("Both sides have said what they sell."), tr("Go on"))
        ),
        "explore": (
            tr("Each hero who rolled no injury explores, and the winner has one more die.")
            if rules.exploration.unhurt_explore
            else tr("Each hero who was not out of action explores, and the winner has one more die."),
            tr("Roll"),
        ),
        "trade": (
            tr("Recruit and equip.") if rules.trade.rows else tr("Sell loot, recruit and equip."),
            tr("Trade"),
        ),
    }.get(chore.kind, (tr("The warband takes stock."), tr("Go on")))


def choice_text(sequence: Sequence, choice: Choice) -> tuple[str, str]:
    """Its label, and more about it."""
    charts, chore, key = sequence.charts, sequence.now.chores[0], choice.key
    match choice.kind:
        case "raise":
            value = getattr(sequence.profile(chore.entry), FIELDS[key])
            return tr("{what}: {old} to {new}", what=CHARACTERISTICS[key], old=value, new=value + 1), ""
        case "skill":
            return ability_name(charts, key), ability_text(charts, key)
        case "spell":
            return tr("Spell: {spell}", spell=charts.spells[key]), spell_about(charts, key)
        case "promote":
            return sentence_case(tr("promotion to hero")), ""
        case "hero":
            points = tr("{experience} XP", experience=sequence.recruit(choice.number).experience)
            return f"{model_name(key)}, {points}", ""
        case "recruit":
            return model_name(key), ""
        case "way":
            assert chore.effect
            way = chore.effect.ways[choice.number]
            return way_text(charts, way), f"{sentence_case(effects_text(charts, way.do))}." * bool(way.name)
        case "keep":
            return tr("Keep the roll"), ""
        case "again":
            return tr("Roll again"), ""
        case "die":
            return tr("Roll a {face} again", face=key), ""
    return _offer_text(sequence, choice.number), ""


def spell_about(charts: Charts, key: str) -> str:
    spell = charts.spells[key]
    value = tr("Value {value}.", value=spell.difficulty) * bool(spell.difficulty)
    return f"{value} {spell_text(charts, spell)}".strip()


def _offer_text(sequence: Sequence, pieces: int) -> str:
    if not pieces:
        return tr("Sell nothing")
    rival = sequence.rival()
    price = sale.price(sequence, pieces, rival or 0)
    if rival is None:
        return tr("Sell {pieces} for up to {price}", pieces=pieces, price=price)
    return tr("Sell {pieces} for {price}", pieces=pieces, price=price)
