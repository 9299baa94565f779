"""The campaign in words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from engine.campaign.aftermath import Chore, Happening, Stage
from engine.campaign.rules import CampaignRules
from engine.campaign.standings import points_at, seat_in
from engine.campaign.state import Table
from engine.campaign.tournament import Tournament
from engine.core.rulebook import Chapter, Paragraph
from engine.core.state import Side, opponent
from engine.core.words import Line, counted, listed, spaced
from engine.skirmish.forces import Trait

STAGES: dict[Stage, str] = {
    "injuries": "Injuries",
    "experience": "Experience",
    "exploration": "Exploration",
    "trade": "Trade",
}
CHARACTERISTICS = {
    "M": "Move",
    "WS": "Weapon Skill",
    "BS": "Ballistic Skill",
    "S": "Strength",
    "T": "Toughness",
    "W": "Wounds",
    "I": "Initiative",
    "A": "Attacks",
    "Ld": "Leadership",
}
TRAITS: dict[Trait, str] = {
    "wizard": "Casts a wizard's spells.",
    "priest": "Casts a priest's prayers.",
    "large": "Is easier to shoot at.",
    "fear": "Enemies must test their nerve against it.",
    "undead": "Causes fear, and takes no tests of psychology.",
    "immune_to_fear": "Never tests against a fearsome enemy.",
    "immune_to_psychology": "Takes no tests of psychology.",
    "stupidity": "Tests each turn, or does nothing.",
    "animosity": "May squabble and lose its turn.",
    "frenzy": "Strikes more often, and must charge, until it is first felled.",
    "scout": "Deploys ahead, where the scenario allows it.",
    "regeneration": "May shrug off each wound.",
    "hard_to_kill": "Is put out of action only by the worst injury roll.",
    "strikes_last": "Strikes after everybody else.",
}
_NEWS = ("died", "dead", "lowers", "misses", "robbed", "gains", "skill", "raised", "leads", "raised_anew")


def happening_text(event: Happening) -> str:
    who, amount, subject = event.who, event.amount, event.subject
    lowered, raised = CHARACTERISTICS.get(event.detail, ""), CHARACTERISTICS.get(subject, "")
    texts = {
        "darkness": f"{who} comes back from the darkness unharmed.",
        "died": f"{who} dies.",
        "dead": f"{who} dies.",
        "recovered": f"{who} recovers.",
        "recovers": f"{who} recovers.",
        "left_out": f"{who}: “{subject}” is left out, so roll again.",
        "again": f"{who}: {subject}. {counted(amount, 'more roll')} to make.",
        "lowers": f"{who}: {subject}. {lowered} −{amount}.",
        "misses": f"{who}: {subject}. Misses {counted(amount, 'battle')}.",
        "robbed": f"{who}: {subject}. All equipment is lost.",
        "gains": f"{who}: {subject}. Gains the rule “{spaced(event.detail)}”.",
        "experience": f"{who}: {subject}. +{amount} experience.",
        "earned": f"{who}: +{amount} experience, which makes {subject}.",
        "complete": f"{who} has nothing left to learn.",
        "at_most": f"{who} can raise {raised} no further, so roll again."
        if raised
        else f"{who} knows every skill, so roll again.",
        "may_learn": f"{who} may learn a skill.",
        "skill": f"{who} learns “{spaced(subject)}”.",
        "raised": f"{who}: {raised} rises to {amount}.",
        "leads": f"{who} now leads the warband.",
        "raised_anew": f"Nobody is left. A new {who} takes up the warband's name.",
        "nobody": "No hero is fit to explore.",
        "explored": f"The best {subject} of the exploration dice make {amount}.",
        "more_exploration": f"The scenario adds {amount} to the roll.",
        "found": f"A total of {subject} finds {counted(amount, 'piece')} of loot.",
        "more_loot": f"The scenario adds {counted(amount, 'piece')} of loot.",
        "sold": f"Sold {counted(amount, 'piece')} of loot for {subject} crowns.",
        "spent": f"Spent {amount} crowns. Models on the list: {subject}.",
    }
    return texts.get(event.kind, who)


def chore_text(chore: Chore, rules: CampaignRules) -> tuple[str, str]:
    """What is next, and its button."""
    who, henchmen = chore.who, rules.henchmen
    return {
        "henchman": (
            f"{who} was out of action, and dies on a {henchmen.dice} of {henchmen.die_on} or less.",
            "Roll",
        ),
        "hero": (f"{who} was out of action, and rolls D66 for a serious injury.", "Roll"),
        "again": (f"{who} rolls D66 for another injury.", "Roll"),
        "experience": ("The living get the experience that the scenario gives.", "Award it"),
        "advance": (f"{who} has earned an advance, and rolls {rules.advances.dice}.", "Roll"),
        "skill": (f"Choose a skill for {who}.", ""),
        "muster": ("The warband takes stock.", "Go on"),
        "explore": ("Each hero who was not out of action explores, and the winner has one more die.", "Roll"),
        "trade": ("Sell loot, recruit and equip.", "Trade"),
    }[chore.kind]


def outcome_text(tournament: Tournament, table: Table, side: Side) -> str:
    """For one side of a table that is decided."""
    points = points_at(tournament.record, table, side)
    assert points is not None
    if not table.result:
        return "Dropped out." if table.conceded == side else f"A bye: {points.dp} DP and {points.mp} MP."
    name, result = tournament.name_of(table.sides[opponent(side)]), table.result
    told = {side: f"Beat {name}", opponent(side): f"Lost to {name}", None: f"No winner against {name}"}
    return f"{told[result.winner]}, {points.mp} MP to {result.mp(opponent(side))}: {points.dp} DP."


def story_of(tournament: Tournament, entrant: int) -> Iterator[Line]:
    record = tournament.record
    for scenario, tables in zip(record.scenarios, record.rounds, strict=False):
        if (seat := seat_in(tables, entrant)) and seat[0].is_decided:
            after = seat[0].sides[seat[1]].after
            yield Line(scenario.name, None, "heading")
            yield Line(outcome_text(tournament, *seat), None, "news")
            news = (event for event in (after.story if after else ()) if event.kind in (*_NEWS, "sold"))
            for _, events in groupby(news, key=lambda event: event.stage):
                yield Line(" ".join(map(happening_text, events)))


def table_text(tournament: Tournament, table: Table) -> str:
    names = [tournament.name_of(place) for place in table.places]
    if table.is_bye:
        return f"{names[0]} has a bye"
    if table.conceded:
        return f"{names[0]} v {names[1]}: {tournament.name_of(table.sides[table.conceded])} dropped out"
    if not table.result:
        return f"{names[0]} v {names[1]}"
    red, blue = (points_at(tournament.record, table, side) or (0, 0) for side in table.sides)
    return f"{names[0]} v {names[1]}: {red[1]} to {blue[1]} MP, {red[0]} to {blue[0]} DP"


def as_text(tournament: Tournament) -> Iterator[str]:
    record = tournament.record
    yield f"{record.name}, seed {record.seed}"
    for number, (scenario, tables) in enumerate(zip(record.scenarios, record.rounds, strict=False), 1):
        yield f"\nRound {number}: {scenario.name}"
        yield from (
            f"  {'' if t.is_bye else n:>2}  {table_text(tournament, t)}" for n, t in enumerate(tables, 1)
        )
    rows = tournament.standings()
    width = max(len(row.name) for row in rows)
    yield "\nFinal standings" if tournament.is_over else "\nStandings"
    yield f"      {'':{width}}   DP    MP  Prestige"
    for row in rows:
        gone = " (dropped out)" * row.dropped
        yield (
            f"  {row.place:>2}  {row.name:{width}}  {row.dp:>3}  {row.mp:>4}  {row.prestige:>8}  "
            f"{row.warband}{gone}"
        )


def rulebook(rules: CampaignRules) -> list[Chapter]:
    chart, explore, trade, points = rules.advances, rules.exploration, rules.trade, rules.standings
    ends = [line.to for line in rules.injuries.lines]
    starts = [11, *(end + 1 if end % 10 < 6 else end + 5 for end in ends)]
    effects = {
        "dead": "dies",
        "again": f"rolls {rules.injuries.again} more times, leaving out this line and death",
        "lowers": "−{amount} {characteristic}, to no less than 1",
        "misses": "battles missed: {amount}",
        "robbed": "loses all equipment but a dagger",
        "recovers": "recovers",
        "gains": "gains the rule “{rule}”",
        "experience": "+{amount} experience",
    }
    injuries = [
        Paragraph(
            f"{start}–{line.to}" if start < line.to else str(start),
            f"{line.name}: "
            + effects[line.effect].format(
                amount=line.amount,
                characteristic=CHARACTERISTICS.get(line.characteristic or ""),
                rule=spaced(line.rule or ""),
            )
            + ".",
            line.mark,
        )
        for start, line in zip(starts, rules.injuries.lines, strict=False)
    ]

    def results(table: tuple[str, ...]) -> str:
        return ", ".join(table)

    return [
        Chapter(
            "After a battle",
            [
                Paragraph(
                    "Henchmen",
                    (
                        f"One that was out of action dies on a {rules.henchmen.dice} of "
                        f"{rules.henchmen.die_on} or less. Nobody rolls who was taken by the darkness."
                    ),
                    rules.henchmen.mark,
                ),
                Paragraph(
                    "Leaders",
                    (
                        "If the leader dies or misses a battle, the hero with the best Leadership "
                        "leads; with no hero, such a henchman. A warband fights on however small it is."
                    ),
                    "R",
                ),
                Paragraph(
                    "Experience",
                    (
                        f"A hero advances at {listed(map(str, rules.experience.heroes))}; a group of "
                        f"henchmen at {listed(map(str, rules.experience.henchmen))}."
                    ),
                    rules.experience.mark,
                ),
                Paragraph(
                    "Advances",
                    (
                        f"Roll {chart.dice}. From the lowest total up, a hero gets "
                        f"{results(chart.heroes)}; henchmen get {results(chart.henchmen)}. A "
                        "characteristic rises by 1, up to the band's maximum; what cannot be taken "
                        f"is rolled again. The skills are {listed(map(spaced, chart.skills))}."
                    ),
                    chart.mark,
                ),
                Paragraph(
                    "Exploration",
                    (
                        f"A {explore.dice} for each hero who was not out of action and {explore.winner} "
                        f"more for the winner. The best {explore.kept} count, with the scenario's "
                        "bonus. They find one piece of loot, and one more for each full "
                        f"{explore.loot_every}, up to {explore.most_loot}. The scenario's own loot is added."
                    ),
                    explore.mark,
                ),
                Paragraph(
                    "Trade",
                    (
                        f"In each trade the first piece of loot sells for {trade.first_loot} crowns and "
                        f"each further one for {trade.further_loot}. Loot and crowns may be kept. "
                        "Nothing else can be sold, and a group with experience takes no new members."
                    ),
                    trade.mark,
                ),
            ],
        ),
        Chapter("Serious injuries", injuries),
        Chapter(
            "Standings",
            [
                Paragraph(
                    "Big points",
                    (
                        f"A difference below {points.first_step} MP gives {points.even} DP each. From "
                        f"there on, each {points.step} MP moves one DP to the side with more."
                    ),
                    points.mark,
                ),
                Paragraph(
                    "Pairing", "Round 1 pairs by Prestige; later rounds by DP, then MP, then Prestige.", "C"
                ),
                Paragraph(
                    "Byes",
                    (
                        "No pair meets twice while another pairing exists. With an odd number, the "
                        f"lowest-placed player who has had no bye gets one, worth {points.bye_dp} "
                        f"DP and {points.bye_mp} MP. So does one whose opponent drops out."
                    ),
                    points.mark,
                ),
                Paragraph(
                    "The clock",
                    (
                        f"With the clock, a battle has {rules.clock.minutes} minutes. When time is "
                        "called, nobody gets the objective's points."
                    ),
                    rules.clock.mark,
                ),
            ],
        ),
    ]
