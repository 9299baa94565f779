"""What every trait must have, and the traits that no shipped army uses."""

from string import Formatter

import msgspec
import pytest
from msgspec.structs import replace

import engine
from engine.core.decisions import Done
from engine.core.errors import BadInput
from engine.files.conform import conform
from engine.games.operations import events as e
from engine.games.operations.abilities.ability import Ability, Attacks, Trait
from engine.games.operations.abilities.blows import Backfire, OnHit, OnWound, Reach
from engine.games.operations.abilities.command import LosesAtMost, Overwatch, Psyker, Smites
from engine.games.operations.abilities.deeds import Deed, Whenever
from engine.games.operations.abilities.defences import IgnoreWounds, Save
from engine.games.operations.abilities.movement import Arrives, Carries, Dashes, KeepsOff
from engine.games.operations.abilities.permissions import May, MayNot
from engine.games.operations.abilities.rolls import Bonus, Change
from engine.games.operations.actions import Advance, DeclareCharge, Embark, Fire, UseAbility
from engine.games.operations.files.abilities import library, remember, remembered
from engine.games.operations.files.armies import load_army
from engine.games.operations.playable import ability_faults
from engine.games.operations.talents import bonus, leadership_of
from engine.games.operations.words.unit_effects import Grant, Mortal
from engine.rules.ledger import NoteShown
from engine.rules.who import Who
from engine.rules.wording import blanks_of
from engine.rules.words.harm import Heal
from engine.rules.words.steps import Note
from engine.text.locales import set_language
from tests.battlefields import BLUE, HAIR, Battlefield, gun, hero, own, piece, squad, tank

every_trait = pytest.mark.parametrize("kind", Trait.members)
SHOT, CHARGE, OTHER = Fire("red-1", "blue-1"), DeclareCharge("red-1", ("blue-1",)), Who(is_=("other",))


def example_of(kind):
    return conform({"kind": kind, **Trait.members[kind].EXAMPLE}, Trait)


@every_trait
def test_it_has_a_page_in_the_manual_says_each_field_and_comes_back_from_a_save(kind):
    word, example = Trait.members[kind], example_of(kind)
    said = {name for _, name, _, _ in Formatter().parse(example.template()) if name}
    assert vars(word)["__doc__"] and set(blanks_of(word)) == said | set(word.ALSO)
    assert conform(msgspec.json.decode(msgspec.json.encode(example)), Trait) == example
    assert not list(ability_faults(Ability("Example", (example,)), example.editions[0]))


@every_trait
def test_it_is_said_in_three_languages(kind):
    example, sentences = example_of(kind), set()
    for code in ("en", "pl", "de"):
        set_language(code)
        sentences.add(text := " ".join([example.spoken(), *map(example.clause, example.ALSO)]))
        assert "{" not in text and "_" not in text
    assert len(sentences) == 3


def range_(*traits, target=None, weapon=None, steps=("shoot",), others=(), **more):
    red = [squad(10, 10, weapon or gun(), abilities=own(*traits))]
    return Battlefield(red=red, blue=[target or squad(10, 20), *others], **more).play(*steps)


@pytest.mark.parametrize(
    ("attacks", "need"),
    [
        (Attacks("aimed"), 2),
        (Attacks("melee"), 3),
        (Attacks(kinds=("assault",)), 2),
        (Attacks(kinds=("heavy",)), 3),
        (Attacks(named=("SAUL",)), 2),
        (Attacks(foe=("fly", "infantry")), 2),
        (Attacks(foe=("testers",)), 2),
        (Attacks(not_foe=("infantry",)), 3),
        (Attacks(within=9), 2),
        (Attacks(within=9 - HAIR), 3),
        (Attacks(beyond=9), 3),
        (Attacks(beyond=9 - HAIR), 2),
        (Attacks(half_range=True), 2),
        (Attacks(damage=2), 3),
    ],
)
def test_a_trait_is_for_some_attacks_only(attacks, need):
    assert range_(Bonus(attacks=attacks)).do(SHOT, dice=[1]).needs("hit") == [need]


def test_bonuses_of_different_abilities_add_up():
    dodger = squad(10, 20, abilities=own(Bonus("to_be_hit", -1)) + own(Bonus("to_be_hit", -1), name="Other"))
    assert range_(target=dodger).do(SHOT, dice=[1]).needs("hit") == [5]


@pytest.mark.parametrize(("gap", "leadership"), [(3, 9), (3 + HAIR, 10)])
def test_a_field_may_lie_on_enemies(gap, leadership):
    dread = squad(10, 11 + gap, abilities=own(Change("Ld", -1), range=3, on="enemies"))
    b = range_(target=dread, steps=["halt"])
    assert [leadership_of(b.state, b[unit]) for unit in ("red-1", "blue-1")] == [leadership, 10]


def test_only_the_gun_that_may_picks_out_a_character():
    rifle = gun(name="rifle", abilities=own(May(("pick_out_characters",))))
    b = Battlefield(red=[squad(10, 10, rifle, gun())], blue=[hero(10, 25), squad(14, 15)]).play("shoot")
    assert [attack.weapon for attack in b.do(SHOT, dice=[1]).events(e.AttackMade)] == ["rifle"]


def test_a_gun_may_need_no_sight_or_reach_farther():
    wall = [piece("building", 10, 15, 12, 2)]
    assert [range_(*traits, terrain=wall).asked for traits in ([May(("shoot_unseen",))], [])] == [
        "shoot",
        "halt",
    ]
    assert [range_(Reach(by), weapon=gun(reach=6)).asked for by in (3, 2)] == ["shoot", "halt"]


@pytest.mark.parametrize(
    ("trait", "dice", "left"),
    [
        (OnHit(wounds=True), [6, 1], 3),
        (OnHit(mortal="2", instead=True), [6], 2),
        (OnWound(better_ap=3), [3, 6, 4], 3),
        (OnWound(better_ap=3), [3, 5, 4], 4),
        (OnWound(damage="3"), [3, 6, 1], 1),
        (OnWound(mortal="D3", instead=True), [3, 6, 2], 2),
    ],
)
def test_what_a_high_roll_does(trait, dice, left):
    assert range_(trait, target=squad(10, 20, W=4, Sv=2)).do(SHOT, dice=dice)["blue-1.1"].wounds == left


def test_invulnerable_saves_can_be_ignored():
    warded = squad(10, 20, abilities=own(Save(2)))
    assert (
        range_(May(("ignore_invulnerable",)), target=warded).do(SHOT, dice=[3, 4])["blue-1"].where
        == "destroyed"
    )


@pytest.mark.parametrize(
    ("trait", "left"), [(Backfire("slain"), 0), (Backfire(), 2), (Backfire(once=True), 3)]
)
def test_a_gun_backfires_on_a_one(trait, left):
    b = Battlefield(red=[hero(10, 10, gun(shots=3, abilities=own(trait)))], blue=[squad(10, 20)]).play(
        "shoot"
    )
    assert b.do(SHOT, dice=[1, 1, 2])["red-1.1"].wounds == left


@pytest.mark.parametrize(
    ("only", "dice", "left"), [("mortal", [5, 4], 3), ("psychic", [6, 6], 4), ("perils", [], 2)]
)
def test_some_ignore_only_mortal_wounds(only, dice, left):
    red = [hero(10, 10, keywords=("psyker",), abilities=own(Smites(9, "2", "6")))]
    b = Battlefield(red=red, blue=[hero(10, 20, abilities=own(IgnoreWounds(5, only)))]).play("psychic")
    assert b.do("red-1", dice=[3, 3, *dice])["blue-1.1"].wounds == left


def test_a_great_psyker_denies_twice_and_no_more():
    red = [hero(x, 10, keywords=("psyker",)) for x in (10, 12, 14)]
    b = Battlefield(red=red, blue=[hero(10, 20, keywords=("psyker",), abilities=own(Psyker(denies=2)))])
    b.play("psychic").do("red-1", "red-2", "red-3", dice=[3, 3, 4, 4, 3, 3, 4, 4, 3, 3, 1])
    assert (len(b.rolls("deny")), b["blue-1.1"].wounds) == (2, 3)


def test_a_limit_on_those_who_flee():
    b = Battlefield(red=[squad(10, 10, count=6, Ld=1, abilities=own(LosesAtMost()))], blue=[squad(40, 40)])
    assert len(b.play("morale", after=[e.ModelRemoved("red-1.1", "melee")], dice=[6])["red-1"].models) == 4


@pytest.mark.parametrize(("gap", "needs"), [(6, [5]), (6 + HAIR, [])])
def test_a_neighbour_supports_with_its_own_overwatch(gap, needs):
    friend = squad(11 + gap, 20, gun(), abilities=own(Overwatch(5, supports=6)))
    b = Battlefield(red=[squad(10, 10)], blue=[squad(10, 20), friend])
    b.play("charge", after=[e.TeamActivated("blue", BLUE)]).do(CHARGE, dice=[1] * (2 + len(needs)))
    assert b.needs("hit") == needs


@pytest.mark.parametrize(("by", "charges"), [(-1, False), (0, True)])
def test_a_target_may_hinder_a_charge(by, charges):
    b = range_(
        Bonus("charge"), target=squad(10, 20, abilities=own(Bonus("to_be_charged", by))), steps=["charge"]
    )
    assert ("charged" in b.do(CHARGE, dice=[3, 4])["red-1"].flags) == charges


@pytest.mark.parametrize(
    ("what", "flag", "step"),
    [
        ("shoot_after_fall_back", "fell_back", "shoot"),
        ("charge_after_fall_back", "fell_back", "charge"),
        ("shoot_after_advance", "advanced", "shoot"),
    ],
)
def test_limits_that_are_lifted(what, flag, step):
    def asked(*traits):
        b = Battlefield(red=[squad(10, 10, gun("heavy"), abilities=own(*traits))], blue=[squad(10, 20)])
        return b.play(step, after=[e.UnitFlagged("red-1", flag)]).asked

    assert (asked(May((what,))), asked()) == (step, "halt")


def test_a_dash_needs_no_roll_and_assault_weapons_may_lose_nothing_by_it():
    b = range_(Dashes(6), May(("advance_and_fire_assault",)), steps=["move", "shoot"])
    assert b.do(Advance("red-1"), Done(), SHOT, dice=[1]).needs("hit") == [3] and b["red-1"].advance == 6


def test_what_is_barred_is_refused_by_the_abilitys_name():
    b = Battlefield(
        red=[squad(10, 10, abilities=own(MayNot(("move",)), name="Immobile")), squad(20, 10)],
        blue=[squad(40, 40)],
    )
    assert b.play("move").refusal(b.shift("red-1", 0, 1)) == "Unit 1 may not move: “Immobile”."


def test_a_transport_takes_only_some():
    red = [squad(12, 10, keywords=("infantry", "jump")), squad(8, 10, keywords=("infantry", "big"))]
    red.append(tank(10, 10, capacity=1, abilities=own(Carries(but=("jump",), double=("big",)))))
    b = Battlefield(red=red, blue=[squad(40, 40)]).play("move")
    assert "cannot carry" in b.refusal(Embark("red-1", "red-3")) and "need 2" in b.refusal(
        Embark("red-2", "red-3")
    )


def test_reserves_are_kept_off():
    b = Battlefield(
        red=[squad(abilities=own(Arrives()))], blue=[squad(10, 20, abilities=own(KeepsOff()))], turn=4
    )
    b.play("reserves")
    assert "more than 12″" in b.refusal(b.row("red-1", 10, 33)) and not b.refusal(
        b.row("red-1", 10, 33 + HAIR)
    )


def test_a_repair_is_offered_only_for_a_hurt_vehicle_and_once_a_turn():
    mek = hero(
        12,
        10,
        abilities=own(
            Deed(target="friend", within=3, only=("vehicle",), do=(Heal(OTHER, "D3"),), step="move")
        ),
    )
    b, repair = (
        Battlefield(red=[mek, tank(10, 10)], blue=[squad(40, 40)]),
        UseAbility("red-1.1", "Own", "red-2"),
    )
    assert b.play("move").decision.uses == ()
    b.play("move", after=[e.WoundsLost("red-2.1", 5, 5)]).do(repair, dice=[2])
    assert (b["red-2.1"].wounds, b.decision.uses) == (7, ())


def test_smoke_is_used_instead_of_shooting():
    smoke = Deed(
        do=(Grant(traits=(Bonus("to_be_hit", -1),), until="next_turn"),), per="game", instead_of_shooting=True
    )
    b = range_(smoke).do(UseAbility("red-1.1", "Own", "red-1"))
    assert (b.asked, b.state.edition.volleys_at(b.state, b["blue-1"], b["red-1"])) == ("halt", [])
    assert [blessing.name for blessing in b["red-1"].blessings] == ["Own"]


def test_a_charge_may_crush():
    b = range_(Whenever("charged", do=(Mortal(OTHER, "1"),)), target=hero(10, 14), steps=["charge"])
    assert b.do(CHARGE, dice=[3, 3])["blue-1.1"].wounds == 3


def test_a_scenario_gives_a_unit_traits_and_takes_them_back():
    rule = """[[rules]]
name = "Dawn"
when = { at = "round_start", until_round = 1 }
do = { kind = "grant", who = { side = "red" }, traits = { kind = "bonus", by = -1 } }"""
    b = Battlefield(red=[squad(10, 10, gun())], blue=[squad(10, 30)], rules=rule).begin_turn().until("shoot")
    assert b.do(SHOT, dice=[1]).until("shoot").do(SHOT, dice=[1]).needs("hit") == [4, 3]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ('"Furious Charg"', "unknown ability “Furious Charg”; did you mean"),
        ('{ name = "X", do = "mob" }', "edition 7 has no such rule"),
        ('{ name = "X", do = "change" }', "changes nothing yet"),
        ('{ name = "X", only = "infantry", do = "leads" }', "give it a range"),
        (
            '{ name = "X", do = { kind = "whenever", do = { kind = "hit", who = { in = "the moon" } } } }',
            "the moon",
        ),
        (
            '{ name = "X", do = { kind = "bonus", roll = "charge", attacks = "melee" } }',
            "nothing to do with attacks",
        ),
    ],
)
def test_a_bad_ability_is_refused_with_its_cause(typed, cause, tmp_path):
    units = f'units = [{{ name = "Mob", models = {{ type = "Boy" }}, abilities = [{typed}] }}]'
    (path := tmp_path / "a.toml").write_text(
        f'format = "army"\nversion = 2\nname = "A"\nbook = "orks-7"\n{units}'
    )
    with pytest.raises(BadInput, match=cause) as fault:
        load_army(path)
    assert "a.toml" in str(fault.value)


def test_an_ability_is_remembered_by_name_and_forgotten():
    built = own(Change("A", 1), Whenever(do=(Heal(),)), name="Żelazna wola", range=3)
    remember("Żelazna wola", built, 8)
    assert [*remembered(8).values()] == [built] and built in library(8).values() and not remembered(7)
    remember("ŻELAZNA WOLA", (), 8)
    assert not remembered(8)


def test_an_army_of_version_one_keeps_its_points_and_its_own_abilities(tmp_path):
    ability = '{ name = "Old", effect = "to hit", value = 1, against = "melee" }'
    models = '[{ type = "Weirdboy" }, { type = "Boss Nob" }]'
    units = f'units = [{{ name = "Mob", models = {models}, abilities = [{ability}] }}]'
    (path := tmp_path / "a.toml").write_text(
        f'format = "army"\nversion = 1\nname = "A"\nbook = "orks-7"\n{units}'
    )
    army = load_army(path)
    assert (army.total, army.units[0].abilities[0].do) == (70 + 16 + 25, (Bonus(attacks=Attacks("melee")),))


@pytest.mark.parametrize("edition", [7, 8])
def test_the_mounted_orks_all_have_a_ride_but_the_shokk_mek(edition):
    army = engine.new_game(
        "team-operations", red_force="orks-mounted", options={"edition": edition}
    ).setup.forces["red"]
    walkers = [u.name for u in army.units if not (u.rides or army.types[u.models[0].type].capacity)]
    assert (army.edition, len(army.teams), walkers) == (edition, 3, ["Shokk Mek"])


def test_the_bearer_of_a_weapon_has_what_is_not_about_its_attacks():
    shield = gun(name="Shield", abilities=own(Save(need=3), Bonus("hit"), Change("T", 1)))
    b = Battlefield(red=[squad(10, 10, gun())], blue=[squad(10, 20, shield, gun())]).play("shoot")
    b.do(SHOT, dice=[6, 6, 6])
    assert (b.needs("wound"), b.needs("save")) == ([5], [3])
    assert bonus(b.state, b["blue-1.1"], "hit") == 0


def test_a_weapon_can_have_a_field():
    banner = gun(name="Banner", abilities=own(Change("Ld", -1), range=3, on="enemies"))
    b = range_(target=squad(10, 14, banner), steps=["halt"])
    assert leadership_of(b.state, b["red-1"]) == 9


@pytest.mark.parametrize(
    ("foe", "target"),
    [
        ("warlord", squad(10, 20, warlord=True)),
        ("leader", squad(10, 20, warlord=True)),
        ("transport", tank(10, 20, capacity=5)),
    ],
)
def test_a_foe_is_known_by_its_role(foe, target):
    hunter = Bonus(attacks=Attacks(foe=(foe,)))
    assert [range_(hunter, target=each).do(SHOT, dice=[1]).needs("hit") for each in (target, None)] == [
        [2],
        [3],
    ]


@pytest.mark.parametrize(("only", "need"), [((), 4), (("trooper",), 3)])
def test_a_unit_is_harder_to_hit_only_if_all_its_models_are(only, need):
    target = squad(10, 20, count=2, leader={"W": 1}, abilities=own(Bonus("to_be_hit", -1, models=only)))
    assert range_(target=target).do(SHOT, dice=[1]).needs("hit") == [need]


def test_last_words_may_be_those_of_any_model():
    words, target = own(Whenever(at="destroyed", do=(Note(text="Avenge me."),))), squad(10, 20, count=2)
    target = target._replace(types=[target.types[0], replace(target.types[1], abilities=words)])
    plague = '[[rules]]\nname = "Plague"\nwhen = "round_end"\ndo = "take_out"\n'
    plague += 'each = { in = "west edge", within = 12 }'
    b = Battlefield(red=[squad(30, 10)], blue=[target, squad(40, 40)], rules=plague)
    assert len(b.play("objectives").events(NoteShown)) == 1


@pytest.mark.parametrize(("made", "need"), [("melee", 3), ("shooting", 4)])
def test_in_7th_edition_weapon_skill_can_be_changed_for_some_attacks(made, need):
    duellist = squad(10, 10, WS=4, abilities=own(Change("WS", 2, attacks=Attacks(made))))
    b = Battlefield(red=[duellist], blue=[squad(10, 11, WS=4)], options={"edition": 7}).play("halt")
    assert b.state.edition.hit_need(b.state, b["red-1.1"], gun("melee", 0), b["blue-1"]) == need
