"""The rules between battles in words. They are made from the tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from engine.core.dice import totals
from engine.core.rulebook import Chapter, Paragraph
from engine.core.terms import CHARACTERISTICS, notation
from engine.games.skirmish.campaign.advances import skills_of
from engine.games.skirmish.campaign.effect_words import effects_text
from engine.games.skirmish.campaign.rules import CampaignRules
from engine.games.skirmish.campaign.step_words import advance_text
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.wording.abilities import rule_word
from engine.text.language import later, named, tr
from engine.text.words import listed, sentence_case


def rulebook(rules: CampaignRules, charts: Charts) -> list[Chapter]:
    steps = (*_others(rules, charts), *_experience(rules, charts), *_exploration(rules), *_trade(rules))
    finds = [
        Paragraph(roll, f"{sentence_case(effects_text(charts, effects))}.", rules.finds.mark)
        for roll, effects in rules.finds.rolls.items()
    ]
    return [
        Chapter(tr("After a battle"), list(steps)),
        Chapter(tr("Serious injuries"), list(_injuries(rules, charts))),
        *[Chapter(tr("Finds"), finds)] * bool(finds),
        _standings(rules),
    ]


def _names(charts: Charts, keys: Iterable[str]) -> str:
    return listed(rule_word(charts, key) for key in keys)


def _spans(ends: list[int]) -> list[str]:
    """Of the lines of a D66 table."""
    starts = [11, *(end + 1 if end % 10 < 6 else end + 5 for end in ends)]
    return [f"{start}–{end}" if start < end else str(end) for start, end in zip(starts, ends, strict=False)]


def _others(rules: CampaignRules, charts: Charts) -> Iterator[Paragraph]:
    chart = rules.henchmen
    yield Paragraph(
        tr("Henchmen"),
        tr(
            "One that was out of action dies on a {dice} of {die_on} or less. Nobody rolls "
            "who was overtaken by a closing boundary.",
            dice=notation(rules.henchmen.dice),
            die_on=rules.henchmen.die_on,
        ),
        rules.henchmen.mark,
    )
    for kind in chart.kinds:
        text = tr(
            "Dies on {die_on} or less, and up to {miss_on} misses a battle.",
            die_on=kind.die_on,
            miss_on=kind.miss_on,
        )
        heroes = f" {tr('Heroes roll so too.')}" * kind.heroes
        yield Paragraph(sentence_case(rule_word(charts, kind.rule)), text + heroes, chart.mark)
    if chart.regenerators_recover:
        yield Paragraph(
            tr("Regenerators"), tr("They recover with no roll, unless they were burnt."), chart.mark
        )
    if chart.replaced:
        text = tr(
            "A dead henchman with this rule is replaced for nothing, in the same place and with the same "
            "kit: {rules}.",
            rules=_names(charts, chart.replaced),
        )
        yield Paragraph(tr("Replacements"), text, "R")
    if chart.leave_kit:
        text = tr("The dead leave their kit in the warband's stash. It is handed out for nothing in a trade.")
        yield Paragraph(tr("The stash"), text, chart.mark)
    yield Paragraph(
        tr("Leaders"),
        tr(
            "If the leader dies or misses a battle, the hero with the best Leadership "
            "leads; with no hero, such a henchman. A warband fights on however small it "
            "is."
        ),
        "R",
    )


def _injuries(rules: CampaignRules, charts: Charts) -> Iterator[Paragraph]:
    chart = rules.injuries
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
    effects |= {"halves": later("{characteristic} is halved, rounding up")}
    if chart.second:
        effects["again"] = later("rolls {again} times on the second table")
    if chart.enemy_takes_kit:
        effects["robbed"] = later("the enemy takes all equipment but a dagger")
    for span, line in zip(_spans([line.to for line in chart.lines]), chart.lines, strict=True):
        text = (
            tr(
                effects[line.effect],
                again=notation(chart.again),
                amount=notation(line.amount),
                characteristic=CHARACTERISTICS.get(line.characteristic or ""),
                rule=rule_word(charts, line.rule or ""),
            )
            if line.effect != "other"
            else effects_text(charts, line.do)
        )
        yield Paragraph(span, f"{named('injury', line.name)}: {text}.", line.mark)
    if chart.second:
        spans = zip(_spans([line.to for line in chart.second]), chart.second, strict=True)
        text = "; ".join(f"{span}: {named('injury', chart.line(line.as_).name)}" for span, line in spans)
        yield Paragraph(tr("The second table"), f"{text}.", chart.mark)
    if relapse := chart.relapse:
        text = tr(
            "Before each battle it rolls a {dice}, and misses the battle on {miss_on} or less.",
            dice=notation(relapse.dice),
            miss_on=relapse.miss_on,
        )
        yield Paragraph(sentence_case(rule_word(charts, relapse.rule)), text, chart.mark)


def _experience(rules: CampaignRules, charts: Charts) -> Iterator[Paragraph]:
    chart, earning = rules.advances, rules.experience

    def results(table: tuple[str, ...]) -> str:
        rolls = [total for total, _ in totals(chart.dice)]
        runs = ([*run] for _, run in groupby(zip(rolls, table, strict=True), key=lambda pair: pair[1]))
        return ", ".join(
            f"{advance_text(run[0][1])} ({run[0][0]}{f'–{run[-1][0]}' * (len(run) > 1)})" for run in runs
        )

    yield Paragraph(
        tr("Experience"),
        tr(
            "A hero advances at {heroes}; a group of henchmen at {henchmen}.",
            heroes=listed(map(str, rules.experience.heroes)),
            henchmen=listed(map(str, rules.experience.henchmen)),
        ),
        rules.experience.mark,
    )
    slow = [tr("Half experience: {rules}.", rules=_names(charts, earning.halved))] * bool(earning.halved)
    slow += [tr("No experience: {rules}.", rules=_names(charts, earning.none))] * bool(earning.none)
    if slow:
        yield Paragraph(tr("Slow learners"), " ".join(slow), earning.mark)
    if earning.recovered:
        yield Paragraph(
            tr("Survivors"),
            tr("Those who were out of action and live count as having survived the battle."),
            "R",
        )
    if rows := rules.underdog.rows:
        text = tr(
            "By how far the foe's Prestige is higher, experience for each hero and group that fought, and "
            "crowns: {rows}.",
            rows="; ".join(f"{row.gap}+: +{row.experience}, {notation(row.crowns)}" for row in rows),
        )
        yield Paragraph(tr("The underdog"), text, rules.underdog.mark)
    yield Paragraph(
        tr("Advances"),
        tr(
            "Roll {dice}. From the lowest total up, a hero gets {heroes}; henchmen get "
            "{henchmen}. A characteristic rises by 1, up to the band's maximum; what "
            "cannot be taken is rolled again. The skills are {skills}.",
            dice=notation(chart.dice),
            heroes=results(chart.heroes),
            henchmen=results(chart.henchmen),
            skills=_names(charts, skills_of(rules, charts)),
        ),
        chart.mark,
    )
    more = [tr("A hero rolls {rolls} times, and picks one gain.", rolls=chart.hero_rolls)] * (
        chart.hero_rolls > 1
    )
    more += [tr("A caster may learn a spell of its lore in place of a skill.")] * chart.spells
    more += [tr("A group raises no characteristic twice.")] * chart.groups_gain_once
    if "hero" in chart.henchmen:
        more.append(tr("A warband with {most} heroes promotes and hires no more.", most=chart.most_heroes))
        more += [tr("Never promoted: {rules}.", rules=_names(charts, chart.never_heroes))] * bool(
            chart.never_heroes
        )
    if more:
        yield Paragraph(tr("Choosing an advance"), " ".join(more), chart.mark)


def _exploration(rules: CampaignRules) -> Iterator[Paragraph]:
    explore = rules.exploration
    if explore.loot_from:
        text = tr(
            "A {dice} for each hero who rolled no injury and {winner} more for the winner, {most} at most. "
            "The total, with the scenario's bonus, finds a piece of loot for each of these that it reaches: "
            "{totals}. The longest, and then the highest, run of dice that are alike adds a find.",
            dice=notation(explore.dice),
            winner=explore.winner,
            most=min(explore.most_dice, explore.kept),
            totals=listed(map(str, explore.loot_from)),
        )
        yield Paragraph(tr("Exploration"), text, explore.mark)
        return
    yield Paragraph(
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
    )


def _trade(rules: CampaignRules) -> Iterator[Paragraph]:
    trade = rules.trade
    if not trade.rows:
        yield Paragraph(
            tr("Trade"),
            tr(
                "In each trade the first piece of loot sells for {first_loot} crowns and each "
                "further one for {further_loot}. Loot and crowns may be kept. Nothing else can "
                "be sold, and a group with experience takes no new members.",
                first_loot=trade.first_loot,
                further_loot=trade.further_loot,
            ),
            trade.mark,
        )
        return
    text = tr(
        "Both sides of a table sell at once, each on the row for its number of models, where a standard "
        "bearer or a musician counts as {colours}. Each piece that they sell together short of {demand} "
        "makes the row one better, and each beyond makes it one worse. A spendthrift band sells one row "
        "worse, and must sell all unless its leader passes a Leadership test.",
        colours=trade.colours_count,
        demand=trade.demand,
    )
    yield Paragraph(tr("The sale"), text, trade.mark)
    for before, row in zip([0, *(row.models for row in trade.rows)], trade.rows, strict=False):
        span = f"{before + 1}+" if row is trade.rows[-1] else f"{before + 1}–{row.models}"
        text = tr("Crowns for one piece, two and so on: {crowns}.", crowns=", ".join(map(str, row.crowns)))
        yield Paragraph(tr("Models: {span}", span=span), text, trade.mark)
    if trade.levies:
        starts = [0, *(levy.to + 1 for levy in trade.levies)]
        text = tr(
            "Some bands pay more for equipment. It is rolled for each kind in each trade, by its price: "
            "{levies}.",
            levies="; ".join(
                f"{a}+: {notation(levy.dice)}" for a, levy in zip(starts, trade.levies, strict=False)
            ),
        )
        yield Paragraph(tr("The levy"), text, trade.mark)


def _standings(rules: CampaignRules) -> Chapter:
    points = rules.standings
    return Chapter(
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
    )
