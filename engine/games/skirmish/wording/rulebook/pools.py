"""The chapter on magic, where it is cast with power dice."""

from __future__ import annotations

from engine.core.rulebook import Paragraph, Paragraphs, exact, ruling, stated
from engine.core.terms import notation, term
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.names import LORE_NAMES
from engine.games.skirmish.spells import Spell
from engine.games.skirmish.wording.workings import spell_text
from engine.rules.rule import in_turn
from engine.text.language import tr
from engine.text.words import listed, sentence_case


def templates(charts: Charts) -> Paragraph:
    template = charts.template
    return stated(
        tr("Templates"),
        template,
        tr(
            "They hit friend and foe: a covered base always, a partly covered one with {need}+ on a {dice}.",
            need=template.need,
            dice=notation(template.dice),
        ),
    )


def magic_with_pools(charts: Charts) -> Paragraphs:
    pools = charts.pools
    yield stated(
        tr("Power and dispel dice"),
        pools,
        tr(
            "The side whose turn it is has {power} power dice, and as many more as the levels of its "
            "able wizards. The enemy has {dispel} dispel dice, {each} more for each able wizard, and "
            "those that its rules give. A wizard gains a level on knowing {levels} spells, and spends"
            " on one spell at most its level and {above} more.",
            power=pools.power,
            dispel=pools.dispel,
            each=pools.dispel_per_wizard,
            levels=listed(map(str, pools.levels)),
            above=pools.dice_above_level,
        ),
    )
    yield stated(
        tr("Spells known"),
        pools,
        tr("A caster knows the spells on its list.")
        if pools.known == "chosen"
        else tr(
            "Before the battle a caster rolls for as many spells as it has. A wizard may swap one for "
            "number 7."
        ),
    )
    yield stated(
        tr("Casting"),
        charts.magic,
        tr(
            "The dice must total the spell's value. Two 1s are a miscast, and two 6s cannot be "
            "dispelled as it is cast. A model that is engaged casts no missile.",
        ),
        charts.magic.armour_bars and tr("Armour or a shield bars casting."),
    )
    yield stated(
        tr("Dispelling"),
        pools,
        tr(
            "The dispel dice must reach the casting total. In your own magic phase, power dice can "
            "dispel an enemy's spell that stays in play in the same way.",
        ),
    )
    yield stated(
        tr("Miscast"),
        pools,
        tr("The spell fails."),
        pools.miscast and sentence_case(f"{in_turn(pools.miscast)}."),
    )
    yield stated(
        tr("Prayers"),
        charts.prayers,
        tr(
            "A priest says up to {count} different prayers in a phase. They take no dice, and are "
            "dispelled on {power}.",
            count=charts.prayers.each_phase,
            power=charts.prayers.power,
        ),
    )
    yield ruling(
        tr("Spells in play"),
        tr(
            "A caster must be able, must not have run, and tries each spell once in a phase. It must "
            "see an enemy target, and have a clear line to a friend. No missile goes into a combat, "
            "and no model bears two curses. A spell reaches those who are there when it is cast. It "
            "ends when it is dispelled or cast again, or when its caster leaves the table. One that "
            "lasts some rounds ends as its caster's magic phase begins.",
        ),
    )
    yield templates(charts)
    yield stated(
        tr("The flame"),
        charts.flame,
        tr(
            "It starts at the caster's base, and is {length} long and {width} across its head.",
            length=exact(charts.flame.length),
            width=exact(charts.flame.width),
        ),
    )
    yield from (_spell(charts, spell) for spell in charts.spells.values())


def _spell(charts: Charts, spell: Spell) -> Paragraph:
    numbers = ", ".join(map(str, spell.numbers))
    lore = (
        f"{sentence_case(term(LORE_NAMES, spell.lore))} {numbers}".strip() if spell.casters else tr("A power")
    )
    value = tr("Value {value}.", value=spell.difficulty) * bool(spell.difficulty)
    return stated(spell.spoken(), spell, lore and f"{lore}.", value, spell_text(charts, spell))
