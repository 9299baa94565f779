"""Units, models, weapons and profiles, from rosters that hold the traps of real ones."""

import pytest

from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.blows import Backfire
from engine.games.operations.abilities.command import Psyker
from engine.games.operations.abilities.defences import IgnoreWounds, Save
from engine.games.operations.abilities.movement import Arrives
from engine.games.operations.abilities.rolls import Reroll
from engine.games.operations.files.abilities import remember
from engine.games.operations.files.armies import load_army
from engine.games.operations.files.army_writing import save_army
from tests.rosters import SEVENTH, ability, arm, force, gun, imported, pick, profile, roster, stats, wardens


@pytest.fixture
def read(tmp_path):
    return lambda *selections, **more: imported(tmp_path, roster(*selections, **more))


def models(found, unit=0):
    army = found.army
    return [
        (army.types[model.type].name, [army.weapons[key].name for key in army.arms(model)])
        for model in army.each_model(army.units[unit])
    ]


def only_type(found):
    (kind,) = found.army.types.values()
    return kind


def test_a_whole_army_and_its_export(tmp_path):
    army = imported(tmp_path, wardens()).army
    assert [(unit.name, unit.size, army.cost(unit), unit.warlord) for unit in army.units] == [
        ("Captain", 1, 150, True), ("Warden Squad 1", 10, 225, False), ("Warden Squad 2", 10, 225, False),
        ("Strider", 1, 165, False), ("Wagon", 1, 130, False),
    ]  # fmt: skip
    assert (army.faction, army.alliance, army.units[0].detachment) == ("Wardens", "Imperium", "Patrol")
    assert army.types["wagon"].capacity == 10
    assert [(a.do, a.range) for a in army.types["captain"].abilities] == [
        ((Reroll("hit", "ones"),), 6), ((), 0), ((Save(4),), 0),
    ]  # fmt: skip
    assert load_army(save_army(army, tmp_path / "army.toml")) == army


def test_models_typed_upgrade_take_their_own_profiles_from_the_unit(read):
    found = read(
        pick(
            "upgrade", "Patrol", stats("Ranger"), stats("Ranger Sergeant", '6"|3+|3+|4|4|1|2|8|3+'),
            pick("upgrade", "Ranger w/Rifle", arm("Rifle", number=2), number=2, points=20),
            pick("model", "Ranger Sergeant", points=10), pick("upgrade", "Ranger Comms Array", points=5),
            pick("upgrade", "Veteran Rangers"),
        )
    )  # fmt: skip
    assert models(found) == [("Ranger", ["Rifle"]), ("Ranger", ["Rifle"]), ("Ranger Sergeant", [])]
    assert found.army.total == 35
    assert {name for _, name, _ in found.not_automated()} == {"Ranger Comms Array", "Veteran Rangers"}


def test_a_unit_that_is_a_model_holds_a_helper_that_is_another(read):
    helper = pick("upgrade", "Ammo Runt", stats("Ammo Runt"), points=4)
    assert models(read(pick("unit", "Boss w/ Gun", stats("Boss"), arm("Gun"), helper, points=50))) == [
        ("Boss", ["Gun"]),
        ("Ammo Runt", []),
    ]


def test_gear_with_a_unit_profile_changes_its_bearer_and_adds_no_model(read):
    pack = pick("upgrade", "Jump Pack", stats("Captain (Jump Pack)", '12"|2+|2+|4|4|5|4|9|3+'), points=19)
    found = read(pick("model", "Captain", stats("Captain"), pack, points=74))
    assert (found.army.units[0].size, only_type(found).profile.move) == (1, 12)


@pytest.mark.parametrize(
    ("own_gun", "price", "carriers"),
    [(False, 0, 5), (False, 35, 5), (False, 12, 1), (True, 15, 1), (True, 0, 1)],
)
def test_one_weapon_entry_on_the_unit_is_everybodys_or_one_models(read, own_gun, price, carriers):
    five = pick("model", "Guard", stats("Guard"), *[arm("Rifle", number=5)] * own_gun, number=5, points=50)
    found = read(pick("unit", "Guards", five, arm("Blaster", points=price)))
    assert (found.weapons[0]["Blaster"], found.army.units[0].size) == (carriers, 5)


def test_a_guess_is_listed_and_can_be_corrected(tmp_path):
    key = "Warden Squad 2: how many models carry Lance"
    assert {key: "1", "the base of Strider, in mm": "60"}.items() <= {
        g.key: g.value for g in imported(tmp_path, wardens()).guesses
    }.items()
    found = imported(tmp_path, wardens(), {key: "3", "the base of Strider, in mm": "80"})
    assert [weapons["Lance"] for weapons in found.weapons[1:3]] == [1, 3]
    assert found.army.types["strider"].base == "80"


@pytest.mark.parametrize(
    "entry",
    [
        arm("Cannon", number=2),
        pick("upgrade", "2x Cannon", gun("Cannon")),
        pick("upgrade", "Two Cannons", arm("Cannon", number=2)),
        pick("upgrade", "Two Cannons", arm("Cannon")),
        pick("upgrade", "Sponsons", gun("Cannon"), arm("Cannon", number=2)),
    ],
)
def test_several_of_a_weapon_under_one_entry(read, entry):
    assert models(read(pick("model", "Tank", stats("Tank"), entry))) == [("Tank", ["Cannon", "Cannon"])]


STARRED = stats("Jet", "*|6+|*|6|6|12|*|8|3+")
ROWS = {"1-3": '20"|5+|1', "7-12+": '20-60"|3+|3', "4-6": '20"-40"|4+|D3'}


@pytest.mark.parametrize(
    "profiles",
    [
        [
            STARRED,
            *(
                profile("Stat Damage", "Jet", "Remaining W,Movement,BS,Attacks", f"{w}|{v}")
                for w, v in ROWS.items()
            ),
        ],
        [
            STARRED,
            *(
                profile(
                    "Track",
                    f"Jet {w[0]}",
                    "Wounds,Characteristic 1,Characteristic 2,Characteristic 3",
                    f"{w}|{v}",
                )
                for w, v in ROWS.items()
            ),
        ],
        [
            stats("Jet [2] (4-6 wounds remaining)", '20-40"|6+|4+|6|6|N/A|D3|8|3+'),
            stats("Jet [1] (7+ wounds remaining)", '20-60"|6+|3+|6|6|12|3|8|3+'),
            stats("Jet [3] (1-3 wounds remaining)", '20"|6+|5+|6|6|N/A|1|8|3+'),
        ],
    ],
)
def test_a_damage_table_in_any_shape_gives_one_model(read, profiles):
    jet = only_type(read(pick("model", "Jet", *profiles, tags=("Vehicle",))))
    assert (jet.name, jet.min_move, jet.profile.move, jet.profile.ballistic_skill, jet.profile.wounds) == (
        "Jet",
        20,
        60,
        3,
        12,
    )
    assert [(row.wounds, row.move, row.ballistic_skill, row.attacks) for row in jet.damage] == [
        (6, 40, 4, "D3"),
        (3, 20, 5, "1"),
    ]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ("24|Heavy 2D6|2D6|-4|D3+3|", ("heavy", 24, "2D6", "2D6", -4, "D3+3")),
        ('12"-48"|Assault D3|5|-|1|-', ("assault", 48, "D3", "5", 0, "1")),
        ("Melee|Melee|user|0|1|N/A", ("melee", 0, "1", "user", 0, "1")),
        ("-|Melee|X2|-3|d3|", ("melee", 0, "1", "x2", -3, "D3")),
        ("Melee|Melee|+D3|-1||", ("melee", 0, "1", "+d3", -1, "1")),
        ('18"|Dakka 3/2|*|0|1|', ("assault", 18, "2", "4", 0, "1")),
    ],
)
def test_a_weapons_values_as_they_are_typed(read, values, expected):
    (w,) = read(pick("model", "Hero", stats("Hero"), arm("Thing", values))).army.weapons.values()
    assert (w.kind, w.range, w.shots, w.strength, w.ap, w.damage) == expected


def test_the_profiles_of_one_weapon_are_its_modes_and_the_safe_one_comes_first(read):
    hot = gun("Plasma gun (Supercharge)", '24"|Rapid Fire 1|8|-3|2|On a hit roll of 1, the bearer is slain.')
    found = read(
        pick("model", "Hero", stats("Hero"), pick("upgrade", "Plasma gun", hot, gun("Plasma gun (Standard)")))
    )
    assert models(found) == [("Hero", ["Plasma gun (Standard)", "Plasma gun (Supercharge)"])]
    assert {weapon.mode_of for weapon in found.army.weapons.values()} == {"Plasma gun"}
    assert [a.do for weapon in found.army.weapons.values() for a in weapon.abilities] == [
        (Backfire("slain"),)
    ]


def test_nothing_is_dropped_in_silence(read):
    doctrine = pick("upgrade", "Doctrine", ability("Grit", "Things are better."), points=15)
    found = read(
        doctrine,
        pick("model", "Spotter", stats("Spotter"), arm("Marker", '36"|Heavy 1|-|-|-|It marks.'), points=30),
    )
    assert found.army.total == 45
    assert [(owner, name) for owner, name, _ in found.not_automated()] == [
        ("The army", "Grit"),
        ("Spotter", "Marker"),
    ]
    assert found.warnings == ("15 points for Doctrine belong to no unit, and are counted with Spotter.",)


def test_forces_nest_and_keep_their_races(read):
    hero = pick("model", "Hero", stats("Hero"), points=300)
    army = read(forces=[force(hero, inner=[force(hero, hero, book="Chaos - Reavers")])]).army
    assert [(army.faction_of(unit), army.alliance_of(unit)) for unit in army.units] == [
        ("Wardens", "Imperium"),
        *[("Reavers", "Chaos")] * 2,
    ]


def test_ninth_edition_is_played_as_eighth_with_a_warning(read):
    found = read(pick("model", "Hero", stats("Hero"), points=9), game="Warhammer 40,000 9th Edition")
    assert found.army.edition == 8
    assert "9th edition" in found.warnings[0]


def old_gun(name, values, **more):
    return pick("upgrade", name, profile("Weapon", name, "Range,Strength,AP,Type", values), **more)


def seventh():
    """A mob with its dedicated transport, a psyker and a flyer: 430 points."""
    columns, hull = "Unit Type,WS,BS,S,T,W,I,A,Ld,Save", "BS,Front,Side,Rear,HP,Type"
    trukk = pick(
        "model", "Trukk", profile("Vehicle", "Trukk", hull, "2|10|10|10|3|Fast, Open-topped, Transport"),
        profile("Transport", "Trukk", "Capacity,Fire Points,Access Points", "12|-|-"), points=30,
    )  # fmt: skip
    mob = pick(
        "unit", "Boyz", profile("Unit", "Boy", columns, "Infantry|4|2|3|4|1|2|2|7|6+"), trukk,
        pick("model", "Boy", old_gun("Shoota", '18"|4|6|Assault 2', number=10), number=10, points=70),
        old_gun("Skorcha", "Template|5|4|Assault 1", points=15),
    )  # fmt: skip
    seer = pick(
        "model", "Seer", profile("Unit", "Seer", columns, "Jump Infantry (Character)|4|2|4|4|2|3|3|7|6+/5++"),
        pick("upgrade", "Mastery Level 2", points=25),
        old_gun("Klaw", "-|x2|2|Melee, Specialist Weapon, Unwieldy"),
        profile("Rule", "Deep Strike", "Description", ""), points=90,
    )  # fmt: skip
    jet = pick(
        "model", "Jet", profile("Flyer", "Jet", hull, "4|12|12|12|3|Flyer, Hover"),
        old_gun("Cannon", '72"|8|3|Ordnance 1, Large Blast, Twin-linked'), points=200,
    )  # fmt: skip
    return roster(game=SEVENTH, forces=[force(mob, seer, jet, book="Orks: Codex (2014)")])


def test_a_seventh_edition_roster(tmp_path):
    army = imported(tmp_path, seventh()).army
    assert (army.edition, army.faction) == (7, "Orks")
    assert [(u.name, u.size, army.cost(u), u.rides) for u in army.units] == [
        ("Boyz", 10, 85, "Trukk"), ("Trukk", 1, 30, None),
        ("Seer", 1, 115, None), ("Jet", 1, 200, None),
    ]  # fmt: skip
    boy, trukk, seer, jet = (army.types[key] for key in ("boy", "trukk", "seer", "jet"))
    assert (boy.profile.move, boy.profile.weapon_skill, boy.profile.initiative, boy.profile.save) == (
        6,
        4,
        2,
        6,
    )
    assert (trukk.armour, trukk.profile.wounds, trukk.capacity) == ((10, 10, 10), 3, 12)
    assert {"vehicle", "fast", "open_topped"} <= set(trukk.keywords)
    assert (seer.mastery, seer.profile.move, [a.do for a in seer.abilities]) == (
        2,
        12,
        [(Arrives(),), (Save(5),)],
    )
    assert (jet.min_move, jet.profile.move, "hover" in jet.keywords) == (18, 36, True)
    assert {key: (w.kind, w.range, w.ap, w.rules, w.text) for key, w in army.weapons.items()} == {
        "shoota": ("assault", 18, 6, (), ""),
        "skorcha": ("assault", 8.25, 4, ("template",), ""),
        "klaw": ("melee", 0, 2, ("specialist", "unwieldy"), ""),
        "cannon": ("ordnance", 72, 3, ("large_blast", "reroll_hits"), ""),
    }


def test_a_models_own_keywords_are_not_its_squadmates(read):
    drone = pick("model", "Drone", stats("Drone"), points=5, tags=("Drone", "Fly"))
    squad = pick(
        "unit", "Team", pick("model", "Warrior", stats("Warrior"), points=7), drone, tags=("Infantry",)
    )
    types = read(squad).army.types
    assert (types["warrior"].keywords, types["drone"].keywords) == (
        ("infantry",),
        ("drone", "fly", "infantry"),
    )


def test_a_gun_is_not_infantry_for_having_a_crew(read):
    cannon = pick("model", "Cannon", stats("Cannon", '3"|6+|4+|3|6|4|1|7|3+'), points=50)
    crew = pick("model", "Crew", stats("Crew"), points=5)
    types = read(pick("unit", "Battery", cannon, crew, tags=("Infantry", "Vehicle"))).army.types
    assert (types["cannon"].keywords, types["crew"].keywords) == (("vehicle",), ("infantry",))


@pytest.mark.parametrize(
    ("name", "profiles", "mode_of"),
    [
        ("Missile launcher", ("Frag missile", "Krak missile"), "Missile launcher"),
        ("Storm cannon & Flak cannon", ("Storm cannon", "Flak cannon"), None),
        ("Harness", ("Cutter", "Flamer"), None),
    ],
)
def test_kinds_of_ammunition_are_modes_of_one_weapon(read, name, profiles, mode_of):
    army = read(pick("model", "Gunner", stats("Gunner"), pick("upgrade", name, *map(gun, profiles)))).army
    assert {weapon.mode_of for weapon in army.weapons.values()} == {mode_of}


def test_damage_with_its_bonus_first(read):
    army = read(pick("model", "Gunner", stats("Gunner"), arm("Lance", '36"|Heavy 1|9|-3|3+D3|-'))).army
    assert army.weapons["lance"].damage == "D3+3"


def test_nothing_about_psykers_is_dropped_in_silence(read):
    parts = profile("Psyker", "Seer", "Cast,Deny", "2|1"), ability("Mastery of Blades", "Something fine.")
    found = read(pick("model", "Seer", stats("Seer"), *parts))
    assert [name for _, name, _ in found.not_automated()] == ["Mastery of Blades"]
    assert (Psyker(casts=2, denies=1),) in [ability.do for ability in only_type(found).abilities]


def test_what_seventh_edition_says_by_names_and_types(read):
    def weapon(name, values):
        return profile("Weapon", name, "Range,Strength,AP,Type", values)

    rider = pick(
        "model",
        "Rider",
        profile("Unit", "Rider", "Unit Type,WS,BS,S,T,W,I,A,Ld,Save", "Cavalry (Chariot)|4|4|4|4|1|4|1|8|3+"),
        ability("Relentless", "It fires as if it stood still."),
        weapon("Twin-linked Mortar", '48"|4|6|Heavy 1, Blast (3")'),
        weapon("Krak Grenades", '8"|6|4|Assault 1'),
        weapon("Knife", "-|-|-|Melee"),
    )
    found = read(rider, game=SEVENTH)
    assert only_type(found).keywords == ("cavalry", "relentless")
    assert [(w.kind, w.rules) for w in sorted(found.army.weapons.values(), key=lambda w: w.name)] == [
        ("melee", ()), ("grenade", ()), ("heavy", ("blast", "reroll_hits")),
    ]  # fmt: skip


@pytest.mark.parametrize(("whose", "counts"), [("The Drill", [0, 1, 0]), ("This unit", [1, 0, 0])])
def test_one_models_save_is_not_given_to_its_whole_unit(read, whose, counts):
    figures = (pick("model", name, stats(name), points=5) for name in ("Drill", "Sapper"))
    army = read(
        pick("unit", "Diggers", ability("Blades", f"{whose} has a 4+ invulnerable save."), *figures)
    ).army
    holders = army.units[0], army.types["drill"], army.types["sapper"]
    assert [[each.do for each in holder.abilities] for holder in holders] == [
        [(Save(4),)] * n for n in counts
    ]


@pytest.mark.parametrize(
    ("name", "traits"),
    [
        ("Feel No Pain", (IgnoreWounds(5),)),
        ("feel no pain (4+)", (IgnoreWounds(4),)),
        ("Feel No Pain (sometimes)", ()),
        ("Feel Some Pain", ()),
    ],
)
def test_a_seventh_edition_rule_is_known_by_its_name(read, name, traits):
    columns = "Unit Type,WS,BS,S,T,W,I,A,Ld,Save"
    sheet = profile("Unit", "Hero", columns, "Infantry|4|2|4|4|2|3|3|7|6+")
    found = read(
        pick("model", "Hero", sheet, profile("Rule", name, "Description", ""), points=9), game=SEVENTH
    )
    assert [each.do for each in found.army.abilities_of(found.army.units[0])] == [traits]


def test_an_ability_that_a_player_has_built_serves_later_rosters(read):
    def glow():
        army = read(pick("model", "Hero", stats("Hero"), ability("Holy Glow", "It glows."))).army
        return [(each.do, each.text) for each in army.abilities_of(army.units[0])]

    assert glow() == [((), "It glows.")]
    remember("holy glow", (Ability("Holy glow", (Save(3),)),), 8)
    assert glow() == [((Save(3),), "It glows.")]


def test_a_remembered_ability_serves_a_weapon_that_does_no_damage_and_leaves_shipped_armies_alone(read):
    shipped = load_army("orks-mounted")
    for name in ("Marker", "Mob Rule"):
        remember(name, (Ability(name, (Save(3),)),), 8)
    marker = gun("Marker", '36"|Heavy 1|-|-|-|It marks.')
    found = read(pick("model", "Hero", stats("Hero"), pick("upgrade", "Marker", marker)))
    assert [each.do for each in only_type(found).abilities] == [(Save(3),)]
    assert load_army("orks-mounted") == shipped


def test_a_seventh_edition_rule_under_a_weapon_is_for_that_weapon_alone(read):
    def weapon(name, values, *rules):
        found = pick("upgrade", name, profile("Weapon", name, "Range,Strength,AP,Type", values))
        return found | {"rules": [{"name": rule, "description": "It is so."} for rule in rules]}

    sheet = profile("Unit", "Hero", "Unit Type,WS,BS,S,T,W,I,A,Ld,Save", "Infantry|4|2|4|4|2|3|3|7|6+")
    pistol = weapon("Pistol", "12|7|2|Pistol, Gets Hot, Twin-linked", "Gets Hot", "Twin-linked")
    fist = weapon("Fist", "-|x2|2|Melee, Unwieldy", "Unwieldy", "Concussive")
    found = read(pick("model", "Hero", sheet, pistol, fist, points=9), game=SEVENTH)
    assert not any(each.do for each in found.army.abilities_of(found.army.units[0]))
    assert [each.name for each in found.army.weapons["pistol"].abilities] == ["Gets Hot"]
    assert [name for _, name, _ in found.not_automated()] == ["Concussive"]
