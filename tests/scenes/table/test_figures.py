"""The figures: who can be told from whom, and that whatever is asked for is drawn on its base."""

from itertools import combinations
from math import hypot

import pygame
import pytest
from msgspec.structs import replace

from engine.games.operations.armies import Weapon
from engine.games.operations.files.armies import load_army
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_force
from engine.games.skirmish.kit import Grip
from engine.games.skirmish.state import Model
from engine.geometry.bases import Base
from scenes.games.operations import sprites as troops
from scenes.games.skirmish.sprites import fallen_image, figure_of, portrait, role_looks, token_image
from scenes.table.figures.miniature import Look, image_of, portrait_of
from scenes.table.figures.wardrobe import PAINTED_SLOTS, Figure, dressed, hold_of, paint, part, sheet, shelf
from tests.battlefields import BOLTER, Battlefield, squad, tank

PLAYING = 27
SHELVES = {
    "body": "bodies",
    "head": "heads",
    "under": "unders",
    "back": "backs",
    "crest": "crests",
    "mount": "mounts",
}
HULLS = "hulls", "walkers", "beasts"


@pytest.fixture(autouse=True)
def display():
    pygame.display.init()


def band(name, core="warheim"):
    charts = load_charts(core=core)
    return {f.role or f.type: Model.of("", "red", f, charts) for f in load_force(name, charts).fighters}


def differing(a, b, grey=False):
    """How many pixels are plainly different, on black."""
    seen = []
    for image in (a, b):
        sheet = pygame.Surface((260, 260))
        sheet.blit(image, image.get_rect(center=(130, 130)))
        seen.append(
            pygame.surfarray.array3d(pygame.transform.grayscale(sheet) if grey else sheet).astype(int)
        )
    return int((abs(seen[0] - seen[1]).max(axis=2) > 40).sum())


@pytest.mark.parametrize("core", ["warheim", "classic"])
def test_each_band_has_its_own_heads_and_its_own_leader(core):
    names = "reikland", "orcs", "undead", "dwarfs", "wood-elves", "ratmen"
    bands = [list(band(name, core).values()) for name in names]
    for one, other in combinations(bands, 2):
        assert differing(token_image(one[0], PLAYING), token_image(other[0], PLAYING)) > 120
        shared = {figure_of(m).head for m in one} & {figure_of(m).head for m in other}
        assert shared <= {"hood"}, (one[0].name, other[0].name)


def test_the_roles_differ_at_the_playing_size():
    pictures = {role: image_of(look, PLAYING) for role, look in role_looks("red").items()}
    assert [(a, b) for a, b in combinations(pictures, 2) if differing(pictures[a], pictures[b]) < 80] == []


def test_a_fighter_shows_what_it_holds():
    captain = band("reikland")["Captain"]
    grips = (
        Grip("sword"),
        Grip("sword", "dagger"),
        Grip("sword", shield=True),
        Grip("great_weapon"),
        Grip("axe"),
    )
    for a, b in combinations([token_image(replace(captain, grip=grip), PLAYING) for grip in grips], 2):
        assert differing(a, b) > 8


def test_a_shooter_slings_its_crossbow_in_a_fight():
    shooter = band("reikland")["Crossbowman"]
    fighting = figure_of(replace(shooter, foes=("blue-1",)))
    assert (figure_of(shooter).right, fighting.right, fighting.slung) == ("crossbow", "dagger", "crossbow")


def test_the_hurt_and_the_fallen_look_it():
    model = band("orcs")["Orc"]
    poses = [token_image(replace(model, status=s), PLAYING) for s in ("standing", "stunned", "knocked_down")]
    for a, b in combinations([*poses, fallen_image(model, PLAYING)], 2):
        assert differing(a, b) > 80
    assert differing(fallen_image(model, PLAYING), fallen_image(replace(model, side="blue"), PLAYING)) > 20


def test_the_sides_differ_in_greyscale():
    model = band("undead")["Skeleton"]
    pictures = [token_image(replace(model, side=side), PLAYING) for side in ("red", "blue", "neutral")]
    assert all(differing(a, b, grey=True) > 60 for a, b in combinations(pictures, 2))


def test_a_round_figure_turns_in_steps_and_is_lit_from_the_north_west():
    model = band("reikland")["Soldier"]
    assert token_image(model, PLAYING, 3) is token_image(model, PLAYING, 358)
    assert differing(token_image(model, PLAYING), token_image(model, PLAYING, 90)) > 80
    for facing in (0, 90, 180, 270):
        image = image_of(Look("red", Figure(hull="squig", skin="iron"), facing=facing), 280)
        x, y = image.get_rect().center
        assert image.get_at((x - 10, y - 14)).r >= image.get_at((x + 10, y + 14)).r


@pytest.mark.parametrize(("keywords", "hull"), [(("open_topped",), "truck"), ((), "carrier")])
def test_passengers_show(keywords, hull):
    def transport(*riders):
        state = (
            Battlefield(red=[tank(10, 10, capacity=10, keywords=keywords), *riders], blue=[squad(30, 30)])
            .play("move")
            .state
        )
        return troops.look_of(state, state.models["red-1.1"])

    riders = squad(None, None, BOLTER, count=5, inside="red-1")
    looks = transport(), transport(riders), transport(riders, riders)
    assert looks[0].figure.hull == hull
    assert all(differing(image_of(a, PLAYING), image_of(b, PLAYING)) > 100 for a, b in combinations(looks, 2))


def test_a_squad_shows_its_leader_and_its_special_gun():
    plasma = Weapon("Plasma gun", "rapid_fire", 24, strength="7")
    state = (
        Battlefield(
            red=[squad(10, 10, BOLTER, plasma, count=5, Ld=7, leader={"Ld": 8})], blue=[squad(30, 30)]
        )
        .play("move")
        .state
    )
    figures = [troops.figure_of(state, model) for model in state.members(state.units["red-1"])]
    assert [figure.head for figure in figures] == ["trooper"] * 4 + ["beret"]
    assert figures[0].right == "plasma"


@pytest.mark.parametrize("edition", [7, 8])
def test_the_shipped_vehicles_have_their_classes(edition):
    armies = [load_army(name, 2000, edition) for name in ("orks", "space-marines", "guard")]
    hulls = {
        a.types[u.models[0].type].name: troops.sheet_look(a, u, "red").figure.hull
        for a in armies
        for u in a.units
    }
    expected = {"Trukk": "truck", "Battlewagon": "wagon", "Rhino": "carrier", "Dreadnought": "dreadnought"}
    expected |= {"Stormraven": "aircraft", "Sentinel": "strider", "Leman Russ": "tank", "Warboss": ""}
    assert {name: hulls[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("table", "texts", "slot", "choice"),
    [
        ("operations", ("Hormagaunt", "Tyranids", "infantry"), "head", "bug"),
        ("operations", ("Carnifex", "Tyranids", "monster"), "hull", "monster"),
        ("operations", ("Guardian", "Craftworlds", "aeldari"), "head", "tall_helm"),
        ("operations", ("Fire Warrior", "T'au Empire"), "head", "sensor"),
        ("operations", ("Immortal", "Necrons"), "head", "robot"),
        ("operations", ("Biker", "adeptus_astartes"), "mount", "bike"),
        ("operations", ("Drop Pod", "vehicle", "transport", "boxy"), "hull", "pod"),
        ("operations", ("Zzyzx", "", "?!"), "head", "trooper"),
        ("skirmish", ("Krasnoludzki wojownik",), "head", "dwarf"),
        ("skirmish", ("Wolf",), "hull", "hound"),
        ("skirmish", ("Goblin wolf rider",), "mount", "wolf"),
        ("skirmish", ("Pirate",), "head", "hair"),
    ],
)
def test_words_choose_the_parts(table, texts, slot, choice):
    assert getattr(dressed(table, texts), slot) == choice


@pytest.mark.parametrize("table", ["skirmish", "operations"])
def test_a_table_names_only_parts_and_paints_that_exist(table):
    for slot, choice in (each.split("=") for look in sheet(table)["looks"].values() for each in look.split()):
        if choice and slot in SHELVES:
            assert part(SHELVES[slot], choice)
        elif choice and slot == "hull":
            assert any(choice in shelf(kind) for kind in HULLS)
        elif slot in PAINTED_SLOTS:
            assert choice.rstrip("+-") == "side" or paint(choice.rstrip("+-"))
        elif choice and slot in ("left", "right"):
            assert hold_of(choice)
        else:
            assert slot in ("is", *Figure._fields)
    assert all(hold_of(weapon) for weapon in sheet(table)["arms"].values() if weapon)


@pytest.mark.slow
def test_every_part_is_drawn_and_keeps_near_its_base():
    figures = [Figure(**{slot: name}) for slot, kind in SHELVES.items() for name in shelf(kind)]
    figures += [Figure(hull=name, guns=("cannon", "laser")) for kind in HULLS for name in shelf(kind)]
    figures += [
        Figure(right=name, slung=name) for kind in sheet("arms") if kind != "mounted" for name in shelf(kind)
    ]
    for figure in figures:
        image = image_of(Look("blue", figure), 40)
        middle = image.width / 2 - 0.5
        outline = pygame.mask.from_surface(image, 160).outline()
        assert 19 <= max(hypot(x - middle, y - middle) for x, y in outline) <= 20 * 1.15 + 1.5, figure


@pytest.mark.parametrize("base", ["5", "20 square", "25x50", "60x35 oval", "5x300", "300"])
def test_any_base_is_drawn_at_any_size(base):
    model = band("reikland")["Soldier"]
    model = replace(model, fighter=replace(model.fighter, type="?", base=Base.parse(base)))
    vehicle = Look("blue", Figure(hull="truck"), Base.parse(base), 30, passengers=((Figure(),) * 30,))
    for image in (
        token_image(model, 2, 30),
        token_image(model, 13, 30),
        image_of(vehicle, 13),
        troops.fallen_image(vehicle, 13),
    ):
        assert image.get_bounding_rect()
    for image in (portrait(model, 24), portrait_of(vehicle, 24)):
        assert 22 <= image.get_bounding_rect(100).width <= 30


def test_pictures_are_kept_for_the_scales_in_use_and_not_for_every_one_that_a_zoom_passes():
    look = Look("red", Figure())
    passed, used = image_of(look, 10.5), image_of(look, 11.5)
    for step in range(20):
        image_of(look, 12 + step / 8)
        assert image_of(look, 11.5) is used
    assert image_of(look, 10.5) is not passed
