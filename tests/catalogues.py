"""Finds every message, and brings the catalogues up to date: `python tests/catalogues.py [NAME...]`."""

import ast
import sys
import tomllib
from io import BytesIO
from pathlib import Path

import jinja2
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "assets" / "translations"
CODES = ("pl", "de")
NAMES = ("engine", "content", "scenes", "tours")

# Which arguments are the context, the message and its plural.
CALLS = {
    "tr": (None, 0, None),
    "trc": (0, 1, None),
    "trn": (None, 0, 1),
    "later": (1, 0, None),
    "refuse": (None, 1, None),
    "BadShape": (None, 0, None),
}

# Where a player's text is in the shipped files, and its kind. `*` is every entry, `**` any depth, and `@`
# every key.
VOCABULARY = {
    "models.*.name": "model",
    "places.*.name": "place",
    "rules.**.name": "rule",
    "rules.**.text": "rule",
    "rules.**.cause": "rule",
    "rules.**.line": "rule",
    "errands.**.name": "rule",
    "errands.**.text": "rule",
    "endings.*.name": "rule",
}
CONTENT = {
    "scenarios": {
        "name": "scenario",
        "summary": "scenario",
        "source": "scenario",
        "table.terrain.*.name": "terrain",
        "terrain.fixed.*.name": "terrain",
        "order_cards.*.name": "rule",
        "options.*.text": "option",
        **VOCABULARY,
    },
    "campaigns": {
        "name": "campaign",
        "battles.*.story": "campaign",
        "injuries.lines.*.name": "injury",
        "options.*.text": "option",
        "injuries.lines.*.do.**.name": "find",
        "injuries.**.text": "find",
        "finds.**.text": "find",
    },
    "terrain": {"pieces.*.name": "terrain"},
    "ready_made": {
        "ready.*.name": "rule",
        "ready.*.about": "rule",
        "ready.*.piece.name": "terrain",
        **{f"ready.*.adds.{place}": kind for place, kind in VOCABULARY.items()},
    },
    "bands": {"name": "force", "recruits.*.type": "model"},
    "editions": {"terrain.kinds.@": "ground"},
    "warbands": {"name": "force"},
    "charts": {
        "options.*.text": "option",
        "terrain.kinds.@": "ground",
        "weapons.@": "equipment",
        "protection.@": "equipment",
        "weather.rows.*.name": "weather",
        "events.*.name": "event",
        "events.*.story": "event",
        "spells.*.name": "spell",
        "tasks.*.name": "task",
        "abilities.*.name": "rule",
        "models.*.name": "model",
        # The log knows what a spell or an event does by its name, as it knows a rule's.
        "spells.**.name": "rule",
        "events.**.name": "rule",
        "spells.**.text": "rule",
        "spells.*.says": "rule",
        "events.*.says": "rule",
        "spells.circle_of_faith.name": "terrain",  # a path is refused as if it were a rock
        "events.**.text": "rule",
    },
}


def in_python(path, refusals=True):
    """A refusal's message may first be put in a variable called `template`."""
    nodes = (n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Call | ast.Assign))
    for call in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        if isinstance(call, ast.Assign):
            if refusals and getattr(call.targets[0], "id", None) == "template":
                ways = (
                    (call.value.body, call.value.orelse)
                    if isinstance(call.value, ast.IfExp)
                    else [call.value]
                )
                yield from ((None, way.value, None) for way in ways if isinstance(way, ast.Constant))
        elif (name := getattr(call.func, "id", None)) in CALLS and (refusals or name != "refuse"):
            given = dict(enumerate(call.args))
            if isinstance(given.get(CALLS[name][1]), ast.JoinedStr | ast.BinOp):
                raise ValueError(f"{path}:{call.lineno}: a message is one literal, with placeholders")
            yield [given[n].value if isinstance(given.get(n), ast.Constant) else None for n in CALLS[name]]


def in_window(path):
    """A bare refusal is looked up in the engine's catalogue, so the window marks its own with `later`."""
    return in_python(path, refusals=False)


def in_template(path):
    for call in jinja2.Environment().parse(path.read_text("utf-8")).find_all(jinja2.nodes.Call):
        if (name := getattr(call.node, "name", None)) in CALLS:
            given = dict(enumerate(call.args))
            yield [getattr(given.get(n), "value", None) for n in CALLS[name]]


def in_content(path):
    document = tomllib.loads(path.read_text("utf-8"))
    for place, kind in CONTENT.get(path.relative_to(ROOT).parts[1], {}).items():
        for text in _at(document, place.split(".")):
            yield kind, text, None


def in_examples(path):
    """The names that the editor gives a new word. Those of places are in lower case."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) == "EXAMPLE":
            example = ast.literal_eval(node.value)
            for text in filter(None, map(example.get, ("name", "text"))):
                yield "place" if text[0].islower() else "rule", text, None


def in_tour(path):
    for step in tomllib.loads(path.read_text("utf-8"))["steps"]:
        yield from ((None, step[key], None) for key in ("title", "caption"))


def _at(value, steps):
    if not steps:
        yield value
    elif steps[0] == "@":
        yield from (key.replace("_", " ") for key, entry in value.items() if isinstance(entry, dict))
    elif steps[0] == "**":
        yield from _at(value, steps[1:])
        if isinstance(value, dict | list):
            yield from _at(value, ["*", *steps])
    elif steps[0] == "*":
        for entry in value.values() if isinstance(value, dict) else value:
            yield from _at(entry, steps[1:])
    elif isinstance(value, dict) and steps[0] in value:
        yield from _at(value[steps[0]], steps[1:])


SOURCES = {
    "engine": (("engine/**/*.py", in_python), ("main.py", in_python), ("assets/**/*.html", in_template)),
    "content": (("assets/**/*.toml", in_content), ("engine/**/words/*.py", in_examples)),
    "scenes": (("scenes/**/*.py", in_window),),
    "tours": (("engine/**/*.py", in_python), ("assets/tours/*.toml", in_tour)),
}


def extracted(name):
    template = Catalog()
    for pattern, reader in SOURCES[name]:
        for path in sorted(ROOT.glob(pattern)):
            if reader is in_python and ("tour_words" in path.read_text("utf-8")) != (name == "tours"):
                continue
            for context, message, plural in reader(path):
                if message:
                    place = path.relative_to(ROOT).as_posix(), None
                    key = (message, plural) if plural else message
                    template.add(key, context=context or None, locations=[place])
                    if context == "place":
                        template.add(key, context="oblique place", locations=[place])
    return template


def stored(code, name):
    with (FOLDER / code / f"{name}.po").open("rb") as file:
        return read_po(file, locale=code)


def store(catalogue, code, name):
    for message in catalogue:
        message.flags.difference_update({"python-format", "python-brace-format"})  # Babel's guesses
    text = BytesIO()
    write_po(text, catalogue, width=0, ignore_obsolete=True)
    (FOLDER / code / f"{name}.po").write_bytes(text.getvalue().rstrip() + b"\n")


def update(name):
    template = extracted(name)
    for code in CODES:
        catalogue = stored(code, name)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        store(catalogue, code, name)
        missing = sum(not all(m.string if m.pluralizable else [m.string]) for m in catalogue if m.id)
        print(f"{code}/{name}.po: {len(catalogue)} messages, {missing} to translate")


if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        update(name)
