"""Reading pictures, finding those that files name, and keeping them with a force or a scenario."""

import subprocess
import sys
from itertools import count

import pytest
from msgspec.structs import replace
from PIL import Image

import assets
from engine.bots.seats import question_for
from engine.core.errors import BadInput
from engine.core.state import SIDES
from engine.editing.storing import open_draft, save_draft
from engine.files.album import Subject, choose, give_way, read_album
from engine.files.picture_names import find_picture
from engine.files.pictures import keep_copy, read_picture
from engine.games.bots import BOTS
from engine.games.checking import check_file
from engine.games.operations.files.armies import load_army
from engine.games.operations.files.army_writing import save_army
from engine.games.operations.photos import subject_of, with_photos
from engine.games.operations.teams.squads import join_unit, split_unit
from engine.games.registry import game_of
from engine.games.setups import make_any_setup, paths_of
from engine.games.skirmish.campaign.mustering import _rejoined
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_force
from engine.games.skirmish.files.warbands import load_warband, save_warband
from engine.games.skirmish.recruiting import Entry
from tests.campaigns import people
from tests.pictures import GREEN, PURPLE, halves, is_like, painted


def copy_of(shipped, folder, old, new):
    folder.mkdir(parents=True, exist_ok=True)
    text = (assets.ROOT / shipped).read_text(encoding="utf-8")
    assert old in text
    (path := folder / "mine.toml").write_text(text.replace(old, f"{old}\n{new}", 1), encoding="utf-8")
    return path


def warband(folder, photo='"gerda.png"'):
    return copy_of("warbands/reikland.toml", folder, 'type = "Captain"', f"photo = {photo}  # hers")


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.png", "RGB"),
        ("Żółć ö.JPG", "RGB"),
        ("a.jpg", "CMYK"),
        ("a.webp", "RGB"),
        ("a.gif", "P"),
        ("a.bmp", "RGB"),
        ("a.tif", "CMYK"),
    ],
)
def test_each_kind_of_picture_keeps_its_colours_and_is_shrunk(tmp_path, name, mode):
    halves().convert(mode).save(tmp_path / name)
    image = read_picture(tmp_path / name, 40)
    assert (image.size, image.mode) == ((40, 20), "RGB")
    assert is_like(image.getpixel((5, 10)), GREEN) and is_like(image.getpixel((35, 10)), PURPLE)


@pytest.mark.parametrize(
    ("mode", "value", "pixel"),
    [
        ("L", 100, (100,) * 3),
        ("I;16", 25700, (100,) * 3),
        ("LA", (100, 50), (100, 100, 100, 50)),
        ("1", 1, (255,) * 3),
    ],
)
def test_grey_deep_and_clear_pictures(tmp_path, mode, value, pixel):
    Image.new(mode, (4, 4), value).save(tmp_path / "a.png")
    assert read_picture(tmp_path / "a.png", 40).getpixel((1, 1)) == pixel


def test_a_phones_photo_is_turned_upright_and_its_copy_tells_nothing_of_the_phone(tmp_path, home):
    (exif := Image.Exif()).update({0x0112: 6, 0x010F: "Phonemaker"})  # 6: its left is the top
    halves().save(tmp_path / "a.jpg", exif=exif)
    name = keep_copy(read_picture(tmp_path / "a.jpg", 80), "../My Captain")
    image = read_picture(home / "pictures" / name, 80)
    assert image.size == (40, 80) and is_like(image.getpixel((20, 10)), GREEN)
    assert name.startswith("my-captain-") and b"Phonemaker" not in (home / "pictures" / name).read_bytes()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a shopping list", "this is not a PNG"),
        (b"", "this is not a PNG"),
        (b"%!PS-Adobe-3.0 EPSF-3.0", "this is not a PNG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(40), "HEIC photo.*export it as JPEG"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(40), "HEIC photo.*export it as JPEG"),
    ],
)
def test_what_is_no_picture_is_refused_with_its_name(tmp_path, data, cause):
    (tmp_path / "a.png").write_bytes(data)
    with pytest.raises(BadInput, match=f"a.png: .*{cause}"):
        read_picture(tmp_path / "a.png", 40)


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
def test_half_a_picture_is_refused(tmp_path, name):
    Image.effect_noise((200, 200), 60).save(path := tmp_path / name)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(BadInput, match="damaged or cut short"):
        read_picture(path, 40)


@pytest.mark.parametrize(
    ("height", "cause"), [(6500, "cut short"), (6501, "65 megapixels"), (60000, "65 megapixels")]
)
def test_the_limit_on_pixels_is_read_from_the_header(tmp_path, height, cause):
    data = bytearray(painted(path := tmp_path / "a.bmp").read_bytes())
    data[18:26] = (10000).to_bytes(4, "little") + height.to_bytes(4, "little")
    path.write_bytes(data)
    with pytest.raises(BadInput, match=cause):
        read_picture(path, 40)


def test_the_limit_on_bytes(tmp_path):
    with painted(path := tmp_path / "a.png").open("r+b") as file:
        file.truncate(40 * 2**20)
        assert read_picture(path, 40).size == (40, 20)
        file.truncate(40 * 2**20 + 1)
    with pytest.raises(BadInput, match="limit of 40 MB"):
        read_picture(path, 40)


@pytest.mark.slow
def test_the_window_starts_without_the_library():
    code = "import sys, scenes.screens.router; sys.exit('PIL.Image' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode == 0


def test_a_picture_is_found_beside_its_file_however_it_is_spelt_and_else_at_home(tmp_path, home):
    path = warband(tmp_path / "club", '"Żaba.PNG"')
    assert "Żaba.PNG: there is no such picture" in check_file(path)[1]
    at_home = painted(home / "pictures" / "Żaba.PNG")
    assert find_picture("Reikland Free Company", "Żaba.PNG") == at_home
    beside = painted(path.parent / "z\u0307aba.png")
    assert find_picture("Reikland Free Company", "Żaba.PNG").samefile(beside) and len(check_file(path)) == 1


@pytest.mark.parametrize("name", ["../a.png", "..\\a.png", "C:a.png", "{folder}/a.png", ".."])
def test_a_name_with_a_folder_is_not_followed_and_the_force_still_plays(tmp_path, name):
    painted(tmp_path / "a.png")
    path = warband(tmp_path / "club", f"'{name.format(folder=tmp_path)}'")
    assert "a plain name" in check_file(path)[1]


@pytest.mark.parametrize(
    ("shipped", "old", "new"),
    [
        ("armies/orks-1200.toml", "[[units]]", None),
        ("scenarios/battle-at-the-gate.toml", "version = 2", 'mat = "a.png"'),
        ("scenarios/team-operations.toml", "version = 2", 'mat = "a.png"'),
    ],
)
def test_check_warns_of_a_broken_picture(tmp_path, shipped, old, new):
    if new:
        path = copy_of(shipped, tmp_path, old, new)
    else:
        path = save_army(with_photos(load_army("orks-1200"), lambda _: "a.png"), tmp_path / "mine.toml")
    (tmp_path / "a.png").write_text("words")
    assert sum("a.png: this is not a PNG" in line for line in check_file(path)) == 1


def test_an_entrys_models_take_its_photos_in_turn(tmp_path):
    path = copy_of("warbands/reikland.toml", tmp_path, 'type = "Soldier"', 'photo = ["a.png", "b.png"]')
    photos = [f.photo for f in load_force(path, load_charts()).fighters if f.type == "Soldier"]
    assert photos[:3] == ["a.png", "b.png", "a.png"]


def test_a_tournament_keeps_a_photo_whose_folder_has_gone(tmp_path, home):
    path = warband(tmp_path / "stick")
    original = painted(path.parent / "gerda.png")
    tournament = people(warband=str(path))
    original.unlink()
    name = tournament.force_of(tournament.warband_of(0)).fighters[0].photo
    assert is_like(read_picture(home / "pictures" / name, 40).getpixel((1, 1)), GREEN)


def test_a_photo_does_not_keep_a_henchman_from_his_group():
    assert _rejoined([Entry("Soldier", photo=("a.png",)), Entry("Soldier", apart=True)])[0].count == 2


def test_saving_a_warband_keeps_its_photos_and_its_comments(home):
    before = (path := warband(home / "warbands")).read_bytes()
    for _ in range(2):
        save_warband(load_warband(path, load_charts())[0], path, overwrite=True)
    assert load_force(path, load_charts()).fighters[0].photo == "gerda.png"
    assert path.with_name("mine.toml.bak").read_bytes() == before


def test_a_copy_of_a_scenario_keeps_its_mat(tmp_path, home):
    path = copy_of("scenarios/battle-at-the-gate.toml", tmp_path, "version = 2", 'mat = "felt.png"')
    painted(tmp_path / "felt.png")
    assert (home / "pictures" / save_draft(open_draft(path)).mat).is_file()


def test_a_unit_that_splits_and_joins_keeps_each_models_photo_and_its_order():
    plain, numbers = load_army("space-marines-2000"), count()
    army = with_photos(plain, lambda _: f"{next(numbers)}.png")
    name = next(unit.name for unit in army.units if unit.splits > 1)
    split = split_unit(army, name)
    assert with_photos(split, lambda _: "") == split_unit(plain, name)
    whole = join_unit(split, f"{name} (1)")
    assert sorted(whole.photos) == sorted(army.photos)
    assert subject_of(whole, whole.unit(name), 0).own == subject_of(army, army.unit(name), 0).own


def test_the_narrowest_choice_holds_until_a_wider_one_is_made_or_the_file_changes():
    one, other = (Subject("Watch", (name, "all"), "old.png") for name in "ab")

    def shown():
        return [read_album().picture_of(each) for each in (one, other)]

    choose([one, other], 1, "all.png")
    choose([one], 0, "")
    assert shown() == ["", "all.png"]
    choose([one, other], 1, "new.png")
    assert shown() == ["new.png", "new.png"]
    assert read_album().picture_of(one._replace(own="edited.png")) == "edited.png"
    assert read_album().picture_of(one._replace(owner="Others")) == "old.png"
    give_way([one])
    assert shown() == ["old.png", "new.png"]


def test_a_damaged_album_is_not_overwritten(home):
    (home / "pictures").mkdir(parents=True)
    (file := home / "pictures" / "album.json").write_text("my notes")
    with pytest.raises(BadInput, match="damaged"):
        choose([Subject("Watch", ("a",), "")], 0, "a.png")
    assert file.read_text() == "my notes"


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["battle-at-the-gate", "team-operations"])
def test_pictures_change_no_game(tmp_path, scenario):
    def played(force):
        setup = make_any_setup(
            scenario, dict.fromkeys(SIDES, ("tactician",)), {"red": [force], "blue": []}, 5
        )
        game = game_of(setup)
        while game.decision and game.state.decisions < 80:
            game.apply(BOTS["tactician"](*question_for(game)))
        return game.events, paths_of(setup)

    if scenario == "team-operations":
        army, numbers = load_army("space-marines-1200"), count()
        plain = replace(army, units=tuple(replace(unit, team=0) for unit in army.units))  # teams are proposed
        pictured = with_photos(plain, lambda _: f"{next(numbers)}.png")
    else:
        plain, pictured = "reikland", warband(tmp_path)
    assert played(plain) == played(pictured)
