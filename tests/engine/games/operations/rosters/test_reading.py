"""Every form of a roster file gives the same army, and a bad one gives its cause."""

import zipfile
from random import Random

import pytest

from engine import BadInput
from engine.games.operations.files.armies import load_army
from engine.games.operations.rosters.importing import import_roster
from tests.breadth import few
from tests.rosters import as_json, as_xml, roster, wardens, written, zipped

XML, JSON = as_xml(wardens()), as_json(wardens())
FORMS = {
    "zipped": zipped(XML),
    "stored, with a Mac's litter": zipped(XML, "folder/army.ros", zipfile.ZIP_STORED),
    "old attributes": as_xml(wardens(), old=True),
    "json": JSON,
    "json in a zip": zipped(JSON, "army.json"),
    "bom": XML.encode("utf-8-sig"),
    "json with a bom": JSON.encode("utf-8-sig"),
    "utf-16": XML.encode("utf-16"),
    "utf-16 with no mark": XML.encode("utf-16-be"),
    "json in utf-16": JSON.encode("utf-16"),
    "crlf": XML.replace("\n", "\r\n"),
    "windows-1250": XML.encode("cp1250"),
    "blank lines first": "\n\n" + XML,
    "decimal commas": XML.replace('value="140"', 'value="140,0"'),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", ["a.rosz", "a.txt"])
def test_each_form_gives_the_same_army_whatever_the_file_is_called(form, name, tmp_path):
    army = load_army(written(tmp_path, FORMS[form], name))
    assert (army.name, army.total) == ("Straż Żelazna", 895)
    assert army == load_army(written(tmp_path, XML))


def nested(levels):
    return "<roster>" + "<a>" * (levels - 1) + "</a>" * (levels - 1) + "</roster>"


ENTITIES = (
    '<?xml version="1.0"?><!DOCTYPE roster [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'
)
REFUSALS = {
    "is for Age of Sigmar": as_xml(wardens() | {"gameSystemName": "Age of Sigmar"}),
    "is for Warhammer 40,000 10th Edition": as_xml(
        wardens() | {"gameSystemName": "Warhammer 40,000 10th Edition"}
    ),
    "is for Warhammer 40,000: Kill Team": as_xml(
        wardens() | {"gameSystemName": "Warhammer 40,000: Kill Team"}
    ),
    "this is a catalogue": zipped('<catalogue name="Orks"><x/></catalogue>', "Orks.cat"),
    "this is a game system": '{"gameSystem": {}}',
    r"line \d+: the file is truncated": XML[:3000],
    "the file is truncated": JSON[:3000],
    "the archive is truncated": zipped(XML)[:500],
    "XML entities": ENTITIES,
    "deeper than the limit of 100": nested(101),
    "limit of 100 levels": '{"roster":' + '{"a":' * 100 + "1" + "}" * 101,
    "nested deeper": "<roster>" + "<a>" * 400_000,
    "does not name": nested(100),
    "150,000 entries": "<roster>" + "<a/>" * 150_000 + "</roster>",
    "the file is empty": "",
    "not a roster": "<html></html>",
    "has no units": as_xml(roster()),
    "Warden: its number is “lots”": XML.replace('number="10"', 'number="lots"'),
    "the limit for a unit is 100": XML.replace('number="10"', 'number="101"'),
    "should be a list": '{"roster": {"forces": 3}}',
    "a way that BattleScribe does not use": zipped(XML, method=zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(cause, tmp_path):
    with pytest.raises(BadInput, match=cause) as refusal:
        import_roster(path := written(tmp_path, REFUSALS[cause]))
    assert refusal.value.file == str(path)


@pytest.mark.slow
def test_fifty_megabytes_unpacked_are_read_and_one_more_byte_is_not(tmp_path):
    full = XML.encode().ljust(50 * 1024 * 1024)
    assert import_roster(written(tmp_path, zipped(full))).army.total == 895
    with pytest.raises(BadInput, match="unpacked it is larger than the limit of 50 MB"):
        import_roster(written(tmp_path, zipped(full + b" ")))


VALUES = [
    "",
    "*",
    "-",
    "N/A",
    "0",
    "-1",
    "999999",
    "1e309",
    "D6",
    "99D99",
    "+D3",
    "x",
    '12"-48"',
    "²",
    "\u202e",
    "A" * 300,
    "3+/4++",
]
JUNK = [None, 0, -3, 1.5, True, [], [1], {}, [{}], *VALUES]


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def damaged(rng):
    if rng.random() < 0.75:
        tree = wardens() | {"gameSystemName": rng.choice(["Warhammer 40,000 7th Edition", "WH40k 8e"])}
        texts = rng.random() < 0.6
        for node, key in rng.sample([place for place in places(tree) if not texts or place[1] == "$text"], 4):
            node[key] = rng.choice(VALUES if texts else JUNK)
        return as_json(tree)
    data = bytearray(rng.choice([XML.encode(), JSON.encode(), zipped(XML), XML.encode("utf-16")]))
    for _ in range(rng.randint(1, 3)):
        data[(at := rng.randrange(len(data))) : at + rng.choice([1, 1, 40])] = rng.randbytes(
            rng.choice([0, 1, 1])
        )
    return bytes(data)


@pytest.mark.slow
def test_a_seeded_fuzz_gives_armies_and_refusals_and_nothing_else(tmp_path):
    outcomes = set()
    for seed in range(few(120, wide=500)):
        try:
            outcomes.add(type(import_roster(written(tmp_path, damaged(Random(seed))))).__name__)
        except BadInput:
            outcomes.add("refused")
    assert outcomes == {"Imported", "refused"}
