"""Writes docs/words.md from the words themselves: `python3 -m tests.word_reference`."""

import inspect as python
import json
from pathlib import Path
from string import Formatter

from msgspec import NODEFAULT, inspect

from engine.files.conform import conform
from engine.games.operations.abilities.ability import Ability, Attacks, Plain, Trait
from engine.games.operations.abilities.blows import StrengthRow
from engine.games.operations.armies import Weapon
from engine.games.registry import KINDS
from engine.games.skirmish.eyes import EYES
from engine.games.skirmish.scenario.role_zones import RoleZone
from engine.rules.ending import Ending
from engine.rules.rule import Rule, Steps
from engine.rules.values import PLACE_WORDS, SIDE_WORDS
from engine.rules.when import MOMENTS, SUDDEN, Roll, When
from engine.rules.who import Who
from engine.rules.word import Condition, Count, Effect, Errand, Place
from engine.rules.wording import bare, blanks_of
from engine.rules.words.markers import Spread
from engine.rules.words.steps import Row
from engine.text.language import spoken
from engine.text.words import sentence_case

assert KINDS  # reading the games reads their words
PAGE = Path(__file__).parents[1] / "docs" / "words.md"
HEAD = """# The words

Every word that a rule can use. [Writing a scenario](scenarios.md) shows how they fit together. This page is
made from the words themselves, so it says what the game does.

A word is written `{ kind = "hit", strength = 4 }`, or just `"hit"` if all its keys keep their defaults.
Where a list is wanted, one entry alone will do. An *amount* is a number or dice, such as `3` or `"D3+1"`.
"""
PARTS = {
    Rule: "rule",
    Ending: "ending",
    When: "when",
    Who: "who",
    Roll: "roll",
    Spread: "laid",
    Row: "row",
    RoleZone: "zone",
    Ability: "ability",
    Attacks: "attacks",
    StrengthRow: "strength_row",
}
FAMILIES = {
    Place: "Places",
    Count: "Counts",
    Condition: "Conditions",
    Effect: "Effects",
    Errand: "Errands",
    Trait: "Traits",
}
LINKS = {cls: f"[{name}](#{name})" for cls, name in PARTS.items()}
LINKS |= {cls: f"[{name[:-1].lower()}](#{name.lower()})" for cls, name in FAMILIES.items()}
LINKS[Weapon] = "[weapon](armies.md#a-book-file)"
ONLY = {"": "", "skirmish": " Skirmish only.", "operations": " Team Operations only."}
OFFERS = {"place": "[place](#places)", "keyword": "[keyword](#keywords)", "phase": "[phase](#moments)"}


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(inner)}" for key, inner in value.items()) + " }"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list | tuple) else json.dumps(value)


def codes(values):
    return ", ".join(f"`{value}`" for value in values)


def takes(blank, kind):
    match kind := bare(kind):
        case inspect.VarTupleType():
            return f"list of {takes(blank, kind.item_type)}"
        case inspect.StructType() | inspect.CustomType():
            return LINKS.get(kind.cls) or "any of " + codes(field.encode_name for field in kind.fields)
        case inspect.LiteralType() if set(kind.values) == set(SIDE_WORDS):
            return "[side](#sides)"
        case inspect.LiteralType() if set(kind.values) == set(MOMENTS):
            return "[moment](#moments)"
        case inspect.LiteralType():
            return codes(kind.values)
        case inspect.BoolType():
            return "`true`, `false`"
        case inspect.TupleType():
            return "`[x, y]`"
        case inspect.IntType() | inspect.FloatType():
            return f"{kind.ge:g} to {kind.le:g}"
    if blank.kind in ("dice", "amount"):
        return blank.kind
    return OFFERS.get(blank.offers) or (f"name of a {blank.offers}" if blank.offers else "text")


def default_of(blank):
    value = blank.default
    if value is NODEFAULT:
        return "needed"
    if isinstance(value, Weapon):
        return value.brief()
    if hasattr(value, "spoken"):
        return value.spoken()
    return f"`{toml(value)}`" if isinstance(value, int | float) or (value and isinstance(value, str)) else ""


def clause_of(word, name):
    parts = Formatter().parse(spoken(word.ALSO[name]) if name in word.ALSO else "")
    text = "".join(text + "…" * bool(blank) for text, blank, _, _ in parts)
    return text if text != "…" else ""


def keys_of(word, left_out=()):
    rows = [
        f"| `{blank.key}` | {takes(blank, blank.type)} | {default_of(blank)} | {clause_of(word, name)} |"
        for name, blank in blanks_of(word).items()
        if name not in left_out
    ]
    return ["| Key | Takes | Default | Says |", "|---|---|---|---|", *rows, ""] if rows else []


def about(thing):
    return " ".join(python.cleandoc(vars(thing)["__doc__"]).split())


def entry(kind, word, family):
    example = {"kind": kind, **word.EXAMPLE}
    shared = ("name", "mark", "on") * (family in (Place, Errand)) + Steps.__struct_fields__[:4] * (
        family is Errand
    )
    only = ONLY[word.GAME]
    if family is Trait:
        shared = Plain.__struct_fields__
        only = f" {word.EDITIONS[0]}th edition only." * (len(word.EDITIONS) == 1)
    return [
        f"### `{kind}`",
        "",
        f"**{spoken(word.NAME)}.** {about(word)}" + only,
        "",
        *keys_of(word, shared),
        f"`{toml(example)}` reads: “{sentence_case(conform(example, family).spoken()).rstrip('.')}.”",
        "",
        *([f"Our ruling: {spoken(word.RULING)}", ""] if word.RULING else []),
    ]


def lists():
    moments = (
        f"| `{key}` | {spoken(text).replace('{who:one}', 'model').format(phase='…', place='…', counter='…')} "
        f"| {'no' if key in SUDDEN else 'yes'} |"
        for key, text in MOMENTS.items()
    )
    return [
        "## Moments\n\n| `at` | Is | A player can be asked |\n|---|---|---|",
        *moments,
        f"\nThe phases of a skirmish are {codes(EYES.phases)}.",
        f"\n## Sides\n\n{codes(SIDE_WORDS)}. "
        "`players` is both sides without the neutrals, and `any` is everybody.",
        f"\n## Keywords\n\nIn a skirmish: {codes(sorted(EYES.keywords))}.",
        "[Team Operations](team-operations.md) has keywords, phases and moments of its own.\n",
    ]


def reference():
    lines = [HEAD]
    for part, name in PARTS.items():
        text = f"{about(Steps)} {about(part)}" if part is Rule else about(part)
        lines += [f"## `{name}`", "", text, "", *keys_of(part)]
    lines += lists()
    for family, title in FAMILIES.items():
        lines += [f"## {title}", ""]
        if family is Place:
            built_in = codes(key.replace("_", " ") for key in PLACE_WORDS)
            lines += [f"Every scenario has these: {built_in}. So is `any wood`, or `any house or ruin`,"]
            lines += [
                "for any kind of terrain. One of your own has a `name`, and is of one of these kinds.",
                "",
            ]
        if family is Errand:
            lines += [f"{about(next(iter(family.members.values())).__base__)} Each has a `name`.", ""]
        if family is Trait:
            lines += [
                "In Team Operations an [ability](#ability) is made of traits, and `grant` gives them for a "
                "time."
            ]
            lines += [f"Each takes these keys besides its own. {about(Plain)}", "", *keys_of(Plain)]
        for kind, word in sorted(family.members.items()):
            lines += entry(kind, word, family)
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
