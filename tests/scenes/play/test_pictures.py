"""Photos on models and a picture on the mat, by dropping them and by mouse."""

from unittest.mock import patch

import pygame
import pytest
from shapely import Point

from engine.bots.seats import question_for
from engine.core.state import SIDES
from engine.editing.storing import open_draft
from engine.games import saves
from engine.games.bots import BOTS
from engine.games.operations.files.armies import load_army
from engine.games.registry import game_of
from engine.games.setups import load_plan, make_any_setup
from engine.games.skirmish.files.content import read_warband
from scenes.games.operations.builder.screen import ArmyBuilder
from scenes.games.skirmish.campaign.builder import BuilderScreen
from scenes.games.skirmish.sprites import fallen_image, portrait, token_image
from scenes.play.dialogs.pictures import PicturesDialog
from scenes.screens.editor.screen import EditorScreen
from scenes.table import photos
from tests.campaign_window import Pages
from tests.editor_window import EditorWindow
from tests.pictures import GREEN, PURPLE, is_like, painted

pytestmark = pytest.mark.slow


class Studio(Pages, EditorWindow):
    def drop(self, path, pixel=(0, 0)):
        """As from another program: the window hears of no motion."""
        left, top = pygame.display.get_window_position()
        with patch("pygame.mouse.get_pos", lambda desktop=False: (left + pixel[0], top + pixel[1])):
            self.post(pygame.DROPFILE, file=str(path))
        self.frames()

    def pictures(self):
        self.press("Menu")
        self.press("Pictures…")

    def pictured(self):
        stage = self.battle.stage
        return {each.id for each in stage.sitters() if photos.gallery().photo(each.subject)}

    def colour_at(self, pixel):
        self.point((1, 1))
        self.app.tell(None)
        self.frames()
        return self.app.surface.get_at([round(each) for each in pixel])


def deployed(scenario="battle-at-the-gate", red=()):
    setup = make_any_setup(scenario, dict.fromkeys(SIDES, ("human",)), {"red": red, "blue": ()}, 3)
    game = game_of(setup)
    while not game.state.round:
        game.apply(BOTS["tactician"](*question_for(game)))
    return game


def window_on(game):
    photos._gallery_of.cache_clear()  # as in a new run
    window = Studio(game)
    window.app.show(window.battle)  # past any hand of cards
    window.frames()
    return window


def middle(image):
    return image.get_at(image.get_rect().center)


def test_a_photo_dropped_on_a_model_stays_with_a_shipped_warband_until_it_is_taken_off(tmp_path):
    w = window_on(game := deployed())
    before = saves.encode(game.setup, game.events)
    w.drop(original := painted(tmp_path / "Kapitän.PNG"), w.model("red-1"))
    assert w.screen.target.id == "red-1"
    w.press("Use this picture")
    assert w.screen is w.battle and w.pictured() == {"red-1"}
    assert is_like(w.colour_at(w.model("red-1")), GREEN)
    assert saves.encode(game.setup, game.events) == before
    original.unlink()
    w = window_on(deployed("ice-and-fire"))
    model = w.game.state.models["red-1"]
    assert is_like(middle(portrait(model, 30)), GREEN)
    red, green, blue, _ = middle(fallen_image(model, 60))
    assert 0 < green - red < 60 and abs(red - blue) < 5
    image = token_image(model, 100)
    red, green, *_ = image.get_at((image.width // 2, image.height // 2 + 42))
    assert red > 200 > green  # the rim
    w.pictures()
    w.chip("Captain")
    w.press("Take it off")
    w.press("Close")
    assert not w.pictured()


def test_a_photo_is_moved_and_zoomed_and_given_to_all_of_a_kind(tmp_path):
    w = window_on(game := deployed())
    soldiers = {m.id for m in game.state.models.values() if m.fighter.type == "Soldier"}
    w.drop(painted(tmp_path / "a.png", GREEN, PURPLE), w.model(min(soldiers)))
    x, y = w.screen.view.center
    w.point((x, y))
    w.wheel(2)
    w.drag((x + 200, y), (x - 200, y))
    w.chip(f"All of its kind ({len(soldiers)})")
    w.press("Use this picture")
    assert w.pictured() == soldiers
    image = token_image(game.state.models[max(soldiers)], 100)
    assert is_like(image.get_at((image.width // 2 - 25, image.height // 2)), PURPLE)


@pytest.mark.scenery
def test_a_picture_dropped_on_the_ground_is_the_mat_the_right_way_up(tmp_path):
    w = window_on(game := deployed())
    taken = [*(feature.area for feature in game.state.board.features), *game.state.known_zones().values()]
    spots = ((x, y) for x in range(3, 46, 2) for y in (15, 17, 19, 29, 31, 33))
    free = [spot for spot in spots if all(area.polygon.distance(Point(spot)) > 1.5 for area in taken)]
    south, north = min(free, key=lambda p: p[1]), max(free, key=lambda p: p[1])
    w.drop(painted(tmp_path / "a.jpg", GREEN, PURPLE), w.spot(south))
    w.chip("Turn it")
    w.press("Use this picture")
    assert is_like(w.colour_at(w.spot(north)), GREEN) and is_like(w.colour_at(w.spot(south)), PURPLE)
    w.pictures()
    w.press("Take it off")
    w.press("Close")
    assert not is_like(w.colour_at(w.spot(north)), GREEN)


def test_a_whole_unit_gets_a_photo_from_the_list_of_files_and_a_replay_shows_it(tmp_path):
    w = window_on(game := deployed("team-operations"))
    unit = next(unit for unit in game.state.units.values() if unit.sheet.name == "Shoota Boyz")
    painted(tmp_path / "boy.png")
    w.pictures()
    w.chip(next(chip.label for _, chip in w.screen.chips.drawn if chip.label.startswith("Shoota Boyz")))
    with patch("scenes.play.dialogs.pictures.user_pictures_path", lambda: tmp_path):
        w.press("Choose a file…")
    assert not w.labels
    w.click(w._showing("boy.png")[0].rect.center)
    w.click(w._showing("pygame-gui.OK")[0].rect.center)
    w.frames()
    w.chip(
        next(chip.label for _, chip in w.screen.chips.drawn if chip.label.endswith(f"({unit.sheet.size})"))
    )
    w.press("Use this picture")
    w.press("Close")
    assert w.pictured() == set(unit.models)
    assert all(w.battle.table.troops.look_for(game.state.models[id_]).photo for id_ in unit.models)
    saves.save(game, tmp_path / "a.inchwise")
    w.drop(tmp_path / "a.inchwise")
    assert w.game is not game and w.pictured() == set(unit.models)
    w.app.go.replay(w.game)
    assert w.pictured() == set(unit.models)


def test_a_bad_file_is_refused_and_a_missing_picture_is_told_of_once(tmp_path, home):
    w = window_on(game := deployed())
    (tmp_path / "notes.png").write_text("words")
    w.drop(tmp_path / "notes.png")
    assert w.screen is w.battle and "notes.png: this is not a PNG" in w.notice
    w.drop(painted(tmp_path / "a.png"), w.model("red-1"))
    w.press("Use this picture")
    next((home / "pictures").glob("*.webp")).unlink()
    w = window_on(game)
    assert "no such picture" in w.notice and not w.pictured()
    w.app.tell(None)
    w.app.go.game(game)
    w.frames()
    assert "no such picture" not in w.notice


def test_the_warband_builder_takes_over_a_photo_from_the_table_and_saves_photos_in_the_file(tmp_path, home):
    w = window_on(deployed())
    w.drop(painted(tmp_path / "captain.png"), w.model("red-1"))
    w.press("Use this picture")
    w.app.show(builder := BuilderScreen(w.app, print))
    builder._open("reikland")
    builder.pick(1)
    w.drop(painted(tmp_path / "second.png", PURPLE))
    w.press("Use this picture")
    w.press("Save")
    first, second, *rest = read_warband(file := next((home / "warbands").glob("*.toml"))).models
    assert first.photo[0].startswith("captain-") and second.photo[0].startswith("second-")
    assert not any(entry.photo for entry in rest)
    w.chip("Photo…")
    w.chip("Captain")
    w.press("Take it off")
    w.press("Close")
    w.press("Save")
    assert window_on(deployed(red=[file])).pictured() == {"red-2"}


def test_the_army_builder_gives_a_photo_and_undoes_it(tmp_path):
    w = Studio()
    w.app.show(builder := ArmyBuilder(w.app, load_army("orks-1200"), [], print, print))
    w.drop(painted(tmp_path / "boss.png"))
    assert isinstance(w.screen, PicturesDialog)
    w.press("Use this picture")
    assert builder.work.army.photos == list(builder.work.army.units[0].models[0].photo) != []
    w.press("Undo")
    assert not builder.work.army.photos


@pytest.mark.parametrize("scenario", ["battle-at-the-gate", "team-operations"])
def test_the_editor_saves_a_mat_with_the_scenario(tmp_path, scenario):
    w = Studio()
    w.app.show(EditorScreen(w.app, open_draft(scenario)))
    w.frames()
    w.use("mat")
    w.drop(painted(tmp_path / "felt.png"))
    w.press("Use this picture")
    w.press("Close")
    assert is_like(middle(w.screen.bench.table.picture), GREEN)
    w.press("Save")
    assert load_plan(w.draft.path).mat.startswith("felt-")
    w.press("Undo")
    assert w.screen.bench.table.picture is None
