"""The many ways in which catalogues say one thing."""

import pytest

from engine.games.operations.abilities.defences import Save
from tests.rosters import ability, arm, gun, imported, pick, profile, roster, stats

NINTH = "Warhammer 40,000 9th Edition"


@pytest.fixture
def read(tmp_path):
    return lambda *selections, **more: imported(tmp_path, roster(*selections, **more))


def wards(found):
    """Each sort of model's invulnerable saves."""
    army, unit = found.army, found.army.units[0]
    kinds = [army.types[member.type] for member in unit.models]
    return [
        {
            (t.need, t.attacks.made)
            for a in (*kind.abilities, *unit.abilities)
            for t in a.do
            if isinstance(t, Save)
        }
        for kind in kinds
    ]


def retinue(*parts):
    guards = pick("model", "Guard", stats("Guard"), number=3, points=30)
    return pick("unit", "Retinue", *parts, pick("model", "Prior", stats("Prior")), guards, tags=["Infantry"])


FOUR, NONE, BOTH = {(4, "any")}, set(), {(4, "shooting"), (5, "melee")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("PRIOR has a 4+ invulnerable save.", [FOUR, NONE]),
        ("GUARD models have an invulnerable saving throw of 4+.", [NONE, FOUR]),
        ("The Prior and Guards have a 4++.", [FOUR, FOUR]),
        ("Units with this ability have a 4+ invulnerable save.", [FOUR, FOUR]),
        ("Every model in this unit benefits from a 4+ invulnerable save.", [FOUR, FOUR]),
        ("This unit has a 4+ invulnerable save against shooting and a 5+ in melee.", [BOTH, BOTH]),
        ("Bishops have a 4+ invulnerable save.", [NONE, NONE]),
        ("This unit has a 4+ invulnerable save while Advancing.", [NONE, NONE]),
        ("This unit has a 4+ invulnerable save. This save cannot be used in melee.", [NONE, NONE]),
        ('This unit has a 4+ invulnerable save while within 6" of a friendly BISHOP.', [NONE, NONE]),
        ("A model with a halo has a 4+ invulnerable save.", [NONE, NONE]),
    ],
)
def test_a_save_goes_to_those_that_it_names(read, text, expected):
    found = read(retinue(ability("Halo", text)))
    assert wards(found) == expected
    assert bool(list(found.not_automated())) == (expected == [NONE, NONE])


@pytest.mark.parametrize(("name", "text"), [("Invulnerable Save", "4+"), ("Invulnerable Save (4+)", "")])
def test_a_save_may_be_in_an_abilitys_name(read, name, text):
    assert wards(read(retinue(ability(name, text)))) == [FOUR, FOUR]


@pytest.mark.parametrize(("whom", "served"), [("Retinues", True), ("WARDENS units", True), ("Choirs", False)])
def test_an_aura_for_an_absent_unit_serves_nobody(read, whom, served):
    found = read(
        retinue(ability("Ward", f'{whom} within 3" of a friendly Prior have a 4+ invulnerable save.'))
    )
    (aura,), guard = found.army.types["prior"].abilities, found.army.types["guard"]
    assert set(aura.only).issubset(guard.keywords) == served
    assert any("has none" in warning for warning in found.warnings) != served


@pytest.mark.parametrize(
    "sheet",
    [
        profile("Keywords", "Lord", "Keywords (Faction),Keywords (Basic)", "Wardens|Infantry, Character"),
        ability("Keywords", "INFANTRY; CHARACTER."),
    ],
)
def test_keywords_in_a_profile(read, sheet):
    lord = read(pick("model", "Lord", sheet, stats("Lord", "5|2+|2+|4|4|7|5|9|2+"))).army.types["lord"]
    assert set(lord.keywords) - {"wardens"} == {"infantry", "character"}


def test_an_aura_that_is_named_for_those_it_serves_or_that_leaves_some_out(read):
    text = 'Friendly {} within 6" of this model can re-roll hit rolls of 1.'
    named = read(retinue(ability("Choirs", text.format("Choirs"))))
    assert any("has none" in warning for warning in named.warnings)
    assert list(read(retinue(ability("Hymn", text.format("Non-Vehicle units")))).not_automated())


def barge(names, wounds):
    rows = zip(names.split("|"), (12, 8, 4), wounds.split(), strict=True)
    return pick("model", "Barge", *(stats(name, f"{move}|6+|3+|6|6|{w}|3|8|3+") for name, move, w in rows))


@pytest.mark.parametrize(
    ("names", "wounds"),
    [
        (
            "1. Barge (7+ wounds remaining)|2. Barge (4-6 wounds remaining)|3. Barge (1-3 wounds)",
            "12 N/A N/A",
        ),
        ("[1] Barge (7 or more wounds)|[2] Barge (4 to 6 wounds)|[3] Barge (under 4 wounds)", "12 - -"),
        ("A) Barge W7-12|B) Barge W4-6|C) Barge W1-3", "12 12 12"),
        ("Barge|Barge (4-6W)|Barge (1-3W)", "12 - -"),
        ("Barge1|Barge2|Barge3", "7-12 4-6 1-3"),
        ("Barge|Barge (Damaged)|Barge (Crippled)", "12 6 3"),
        ("Barge 1|Barge 2|Barge 3", "12 6 3"),
        ("1 - Barge|2 - Barge|3 - Barge", "7-12 4-6 1-3"),
    ],
)
def test_numbered_brackets(read, names, wounds):
    (kind,) = read(barge(names, wounds)).army.types.values()
    assert (kind.profile.wounds, kind.profile.move) == (12, 12)
    assert [(row.wounds, row.move) for row in kind.damage] == [(6, 8), (3, 4)]


def test_brackets_without_their_wounds_are_warned_of(read):
    assert any("several profiles" in w for w in read(barge("1. Barge|2. Barge|3. Barge", "12 - -")).warnings)


@pytest.mark.parametrize(
    ("name", "own", "count"),
    [
        *((name, "Talon", 2) for name in ("Talon (Pair)", "Pair of Talons", "Talons, pair", "Twin talon")),
        *((name, "Talon", 3) for name in ("Talon x3", "Talons (×3)", "Talon [3]", "3xTalon", "Three talons")),
        *((name, "Talon", 2) for name in ("Talon (pair of)", "Both Talons", "Talon (2 per model)")),
        ("Talon and Talon", "Talon", 2),
        ("Two pairs of talons", "Talon", 4),
        ("Horn and 2 talons", "Talon", 2),
        ("Two horns and a talon", "Talon", 1),
        *((name, name, 1) for name in ("Paired talons", "Twin talon", "Talon (2)")),
    ],
)
def test_a_count_in_a_weapons_name(read, name, own, count):
    assert read(pick("model", "Imp", stats("Imp"), pick("upgrade", name, gun(own)))).weapons[0] == {
        own: count
    }


@pytest.mark.parametrize(("name", "size"), [("Imps (x2)", 2), ("Pair of Imps", 2), ("Imp with claws x2", 1)])
def test_a_count_in_a_models_name(read, name, size):
    assert read(pick("unit", "Pack", pick("model", name, stats("Imp")))).army.units[0].size == size


@pytest.mark.parametrize(
    ("save", "text", "armour", "expected"),
    [
        ("5+/4+", "-", 7, BOTH),
        ("4+ / 5+", "The first save is against ranged attacks, the second in melee.", 7, BOTH),
        ("3+/4+", "-", 3, FOUR),
        ("5+/4++", "-", 5, FOUR),
        ("3+/5+++", "-", 3, NONE),
    ],
)
def test_a_save_in_two_parts(read, save, text, armour, expected):
    fiend = pick("model", "Fiend", stats("Fiend", f"6|3+|3+|4|4|1|1|7|{save}"), ability("Hide", text))
    found = read(fiend, game=NINTH)
    assert (found.army.types["fiend"].profile.save, wards(found)) == (armour, [expected])


def test_the_players_names_are_kept_and_hidden_profiles_left_out(read):
    halo = ability("Halo", "This model has a 4+ invulnerable save.") | {"hidden": "true"}
    sword, relic = gun("Sword") | {"hidden": "true"}, arm("Rifle") | {"customName": "Bess"}
    prior = pick("model", "Prior", stats("Prior"), halo, sword, relic) | {"customName": "Old Tom"}
    found = read(pick("unit", "Retinue", prior) | {"customName": "The Few"})
    assert (found.army.units[0].name, found.army.types["old_tom"].name) == ("The Few", "Old Tom")
    assert ([weapon.name for weapon in found.army.weapons.values()], wards(found)) == (
        ["Bess (Rifle)"],
        [NONE],
    )
