"""The campaign in words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from engine.core.lines import Line
from engine.core.rulebook import Chapter, Paragraph
from engine.core.state import Side, opponent
from engine.core.terms import CHARACTERISTICS, model_name, notation, short_name, term
from engine.games.skirmish.campaign.aftermath import Chore, Happening, Stage
from engine.games.skirmish.campaign.rules import CampaignRules
from engine.games.skirmish.campaign.standings import points_at, seat_in
from engine.games.skirmish.campaign.state import Table
from engine.games.skirmish.campaign.tournament import Tournament
from engine.games.skirmish.forces import Trait
from engine.games.skirmish.names import TRAIT_NAMES
from engine.games.skirmish.old_names import SPARED
from engine.text.language import later, named, spoken, tr, trn
from engine.text.words import listed

STAGES: dict[Stage, str] = {
    "injuries": later("Injuries"),
    "experience": later("Experience"),
    "exploration": later("Exploration"),
    "trade": later("Trade"),
}

TRAITS: dict[Trait, str] = {
    "wizard": later("Casts a wizard's spells."),
    "priest": later("Casts a priest's prayers."),
    "large": later("Is easier to shoot at."),
    "fear": later("Enemies must test their nerve against it."),
    "undead": later("Causes fear, and takes no tests of psychology."),
    "immune_to_fear": later("Never tests against a fearsome enemy."),
    "immune_to_psychology": later("Takes no tests of psychology."),
    "stupidity": later("Tests each turn, or does nothing."),
    "animosity": later("May squabble and lose its turn."),
    "frenzy": later("Strikes more often, and must charge, until it is first felled."),
    "scout": later("Deploys ahead, where the scenario allows it."),
    "regeneration": later("May shrug off each wound."),
    "hard_to_kill": later("Is put out of action only by the worst injury roll."),
    "strikes_last": later("Strikes after everybody else."),
}
_NEWS = ("died", "dead", "lowers", "misses", "robbed", "gains", "skill", "raised", "leads", "raised_anew")


def happening_text(event: Happening) -> str:
    who, amount, subject = model_name(event.who), event.amount, event.subject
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
            rule=term(TRAIT_NAMES, event.detail),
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
        "skill": tr("{who} learns “{skill}”.", who=who, skill=term(TRAIT_NAMES, subject)),
        "raised": tr("{who}: {raised} rises to {amount}.", who=who, raised=raised, amount=amount),
        "leads": tr("{who} now leads the warband.", who=who),
        "raised_anew": tr("Nobody is left. A new {who} takes up the warband's name.", who=who),
        "nobody": tr("No hero is fit to explore."),
        "explored": tr(
            "The best {number} of the exploration dice make {amount}.", number=subject, amount=amount
        ),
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


def chore_text(chore: Chore, rules: CampaignRules) -> tuple[str, str]:
    """What is next, and its button."""
    who, henchmen = model_name(chore.who), rules.henchmen
    return {
        "henchman": (
            tr(
                "{who} was out of action, and dies on a {dice} of {die_on} or less.",
                who=who,
                dice=notation(henchmen.dice),
                die_on=henchmen.die_on,
            ),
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
        "muster": (tr("The warband takes stock."), tr("Go on")),
        "explore": (
            tr("Each hero who was not out of action explores, and the winner has one more die."),
            tr("Roll"),
        ),
        "trade": (tr("Sell loot, recruit and equip."), tr("Trade")),
    }[chore.kind]


def outcome_text(tournament: Tournament, table: Table, side: Side) -> str:
    """For one side of a table that is decided."""
    points = points_at(tournament.record, table, side)
    assert points is not None
    if not table.result:
        return (
            tr("Dropped out.")
            if table.conceded == side
            else tr("A bye: {dp} DP and {mp} MP.", dp=points.dp, mp=points.mp)
        )
    name, result = tournament.name_of(table.sides[opponent(side)]), table.result
    score = tr("{own} MP to {other}: {dp} DP.", own=points.mp, other=result.mp(opponent(side)), dp=points.dp)
    told = {
        side: tr("Beat {name}, {score}", name=name, score=score),
        opponent(side): tr("Lost to {name}, {score}", name=name, score=score),
        None: tr("No winner against {name}, {score}", name=name, score=score),
    }
    return told[result.winner]


def story_of(tournament: Tournament, entrant: int) -> Iterator[Line]:
    record = tournament.record
    for scenario, tables in zip(record.scenarios, record.rounds, strict=False):
        if (seat := seat_in(tables, entrant)) and seat[0].is_decided:
            after = seat[0].sides[seat[1]].after
            yield Line(named("scenario", scenario.name), None, "heading")
            yield Line(outcome_text(tournament, *seat), None, "news")
            news = (event for event in (after.story if after else ()) if event.kind in (*_NEWS, "sold"))
            for _, events in groupby(news, key=lambda event: event.stage):
                yield Line(" ".join(map(happening_text, events)))


def table_text(tournament: Tournament, table: Table) -> str:
    names = [tournament.name_of(place) for place in table.places]
    if table.is_bye:
        return tr("{name} has a bye", name=names[0])
    pair = tr("{red} v {blue}", red=names[0], blue=names[1])
    if table.conceded:
        return tr(
            "{pair}: {name} dropped out", pair=pair, name=tournament.name_of(table.sides[table.conceded])
        )
    if not table.result:
        return pair
    red, blue = (points_at(tournament.record, table, side) or (0, 0) for side in table.sides)
    return tr(
        "{pair}: {red_mp} to {blue_mp} MP, {red_dp} to {blue_dp} DP",
        pair=pair,
        red_mp=red[1],
        blue_mp=blue[1],
        red_dp=red[0],
        blue_dp=blue[0],
    )


def arrival_text(tournament: Tournament, entrant: int) -> str:
    """Where one who is late, or back, plays."""
    name, seat = tournament.record.entrants[entrant].name, seat_in(tournament.tables, entrant)
    if not seat:
        return tr("{name} has no opponent in this round, and waits.", name=name)
    table = seat[0]
    if table.is_decided:
        return table_text(tournament, table) + "."
    number, pair = tournament.tables.index(table) + 1, table_text(tournament, table)
    if tournament.meetings()[frozenset(place.entrant for place in table.places)]:
        return tr("Table {number}: {pair}, who have met before.", number=number, pair=pair)
    return tr("Table {number}: {pair}.", number=number, pair=pair)


def as_text(tournament: Tournament) -> Iterator[str]:
    record = tournament.record
    yield tr("{record}, seed {seed}", record=record.name, seed=record.seed)
    for number, (scenario, tables) in enumerate(zip(record.scenarios, record.rounds, strict=False), 1):
        yield (
            "\n" + tr("Round {number}: {scenario}", number=number, scenario=named("scenario", scenario.name))
        )
        yield from (
            f"  {'' if t.is_bye else n:>2}  {table_text(tournament, t)}" for n, t in enumerate(tables, 1)
        )
    rows = tournament.standings()
    width = max(len(row.name) for row in rows)
    yield ("\n" + tr("Final standings")) if tournament.is_over else ("\n" + tr("Standings"))
    yield f"      {'':{width}}  {tr('DP'):>3}  {tr('MP'):>4}  {tr('Prestige'):>8}"
    for row in rows:
        gone = (" " + tr("(dropped out)")) * row.dropped
        yield (
            f"  {row.place:>2}  {row.name:{width}}  {row.dp:>3}  {row.mp:>4}  {row.prestige:>8}  "
            f"{named('force', row.warband)}{gone}"
        )


def rulebook(rules: CampaignRules) -> list[Chapter]:
    chart, explore, trade, points = rules.advances, rules.exploration, rules.trade, rules.standings
    ends = [line.to for line in rules.injuries.lines]
    starts = [11, *(end + 1 if end % 10 < 6 else end + 5 for end in ends)]
    effects = {
        "dead": later("dies"),
        "again": later("rolls {again} more times, leaving out this line and death"),
        "lowers": later("−{amount} {characteristic}, to no less than 1"),
        "misses": later("battles missed: {amount}"),
        "robbed": later("loses all equipment but a dagger"),
        "recovers": later("recovers"),
        "gains": later("gains the rule “{rule}”"),
        "experience": later("+{amount} experience"),
    }
    injuries = [
        Paragraph(
            f"{start}–{line.to}" if start < line.to else str(start),
            f"{named('injury', line.name)}: "
            + tr(
                effects[line.effect],
                again=notation(rules.injuries.again),
                amount=notation(line.amount),
                characteristic=CHARACTERISTICS.get(line.characteristic or ""),
                rule=term(TRAIT_NAMES, line.rule or ""),
            )
            + ".",
            line.mark,
        )
        for start, line in zip(starts, rules.injuries.lines, strict=False)
    ]

    def results(table: tuple[str, ...]) -> str:
        return ", ".join(tr("skill") if result == "skill" else short_name(result) for result in table)

    return [
        Chapter(
            tr("After a battle"),
            [
                Paragraph(
                    tr("Henchmen"),
                    tr(
                        "One that was out of action dies on a {dice} of {die_on} or less. Nobody rolls "
                        "who was overtaken by a closing boundary.",
                        dice=notation(rules.henchmen.dice),
                        die_on=rules.henchmen.die_on,
                    ),
                    rules.henchmen.mark,
                ),
                Paragraph(
                    tr("Leaders"),
                    tr(
                        "If the leader dies or misses a battle, the hero with the best Leadership "
                        "leads; with no hero, such a henchman. A warband fights on however small it "
                        "is."
                    ),
                    "R",
                ),
                Paragraph(
                    tr("Experience"),
                    tr(
                        "A hero advances at {heroes}; a group of henchmen at {henchmen}.",
                        heroes=listed(map(str, rules.experience.heroes)),
                        henchmen=listed(map(str, rules.experience.henchmen)),
                    ),
                    rules.experience.mark,
                ),
                Paragraph(
                    tr("Advances"),
                    tr(
                        "Roll {dice}. From the lowest total up, a hero gets {heroes}; henchmen get "
                        "{henchmen}. A characteristic rises by 1, up to the band's maximum; what "
                        "cannot be taken is rolled again. The skills are {skills}.",
                        dice=notation(chart.dice),
                        heroes=results(chart.heroes),
                        henchmen=results(chart.henchmen),
                        skills=listed(term(TRAIT_NAMES, skill) for skill in chart.skills),
                    ),
                    chart.mark,
                ),
                Paragraph(
                    tr("Exploration"),
                    tr(
                        "A {dice} for each hero who was not out of action and {winner} more for the "
                        "winner. The best {kept} count, with the scenario's bonus. They find one piece "
                        "of loot, and one more for each full {loot_every}, up to {most_loot}. The "
                        "scenario's own loot is added.",
                        dice=notation(explore.dice),
                        winner=explore.winner,
                        kept=explore.kept,
                        loot_every=explore.loot_every,
                        most_loot=explore.most_loot,
                    ),
                    explore.mark,
                ),
                Paragraph(
                    tr("Trade"),
                    tr(
                        "In each trade the first piece of loot sells for {first_loot} crowns and each "
                        "further one for {further_loot}. Loot and crowns may be kept. Nothing else can "
                        "be sold, and a group with experience takes no new members.",
                        first_loot=trade.first_loot,
                        further_loot=trade.further_loot,
                    ),
                    trade.mark,
                ),
            ],
        ),
        Chapter(tr("Serious injuries"), injuries),
        Chapter(
            tr("Standings"),
            [
                Paragraph(
                    tr("Big points"),
                    tr(
                        "A difference below {first_step} MP gives {even} DP each. From there on, each "
                        "{step} MP moves one DP to the side with more.",
                        first_step=points.first_step,
                        even=points.even,
                        step=points.step,
                    ),
                    points.mark,
                ),
                Paragraph(
                    tr("Pairing"),
                    tr("Round 1 pairs by Prestige; later rounds by DP, then MP, then Prestige."),
                    "C",
                ),
                Paragraph(
                    tr("Byes"),
                    tr(
                        "No pair meets twice while another pairing exists. With an odd number, the "
                        "lowest-placed player who has had no bye gets one, worth {bye_dp} DP and "
                        "{bye_mp} MP. So does one whose opponent drops out.",
                        bye_dp=points.bye_dp,
                        bye_mp=points.bye_mp,
                    ),
                    points.mark,
                ),
                Paragraph(
                    tr("The clock"),
                    tr(
                        "With the clock, a battle has {minutes} minutes. When time is called, nobody "
                        "gets the objective's points.",
                        minutes=rules.clock.minutes,
                    ),
                    rules.clock.mark,
                ),
            ],
        ),
    ]
