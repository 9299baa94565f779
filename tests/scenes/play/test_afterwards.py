"""The story and the table stay true when the past is watched again, or the referee changes it."""

import pygame

from engine.core.lines import Line
from engine.core.referee import RefereeMove, RefereeRemove
from scenes.games.operations import deeds as operations
from scenes.games.skirmish import deeds as skirmish
from scenes.play.story import Story
from scenes.table.deeds import Deed
from tests.scenes.play.test_story import after_a_shot, click_line


def rule(window, ruling):
    assert not window.game.check(ruling)
    window.battle.rule(ruling)
    window.wait()


def told(summary, *deeds):
    story = Story(summary)
    for number, deed in enumerate(deeds):
        story.add(number, Line("…"), deed)
    story.close()
    return [passage.line.text for passage in story.passages]


def test_a_model_that_is_brought_back_leaves_no_body_and_no_line_from_its_shooter():
    window = after_a_shot(4, 4, 5)
    rule(window, RefereeMove("blue-2", 30, 30))
    past = window.battle.table.traces.past
    assert (past.fallen, past.just_fallen) == ((), ())
    rule(window, RefereeRemove("blue-2"))
    past = window.battle.table.traces.past
    assert [(fall.points, attack) for fall, attack in past.just_fallen] == [(((30, 30),), None)]


def test_namesakes_who_are_hit_one_after_the_other_have_a_line_each():
    hit, fall = (Deed(kind, None, who="meteor", whom="Captain") for kind in ("hit", "fall"))
    deeds = [deed._replace(targets=(model,)) for model in ("red-1", "blue-1") for deed in (hit, fall)]
    assert told(skirmish.summary, *deeds) == ["Captain falls (meteor)."] * 2


def test_a_squad_is_not_told_as_destroyed_when_only_the_character_in_it_is():
    shot = Deed("shoot", "red", targets=("captain", "marine"), who="Boyz", whom="Squad")
    fall, wipe_out = (
        Deed(kind, "blue", targets=("captain",), whom="Captain") for kind in ("fall", "wipe_out")
    )
    assert told(operations.summary, shot, fall, wipe_out) == ["Boyz shot at Squad: 1 fell."]
    squad = [deed._replace(targets=("marine",), whom="Squad") for deed in (fall, wipe_out)]
    assert told(operations.summary, shot, *squad) == ["Boyz destroyed Squad."]


def test_a_key_that_has_a_button_also_only_ends_a_replayed_moment():
    window = after_a_shot(4, 4, 5)
    click_line(window, "Red 2 fells Blue 2.")
    window.key(pygame.K_n)
    assert (window.battle.recalling, window.app.settings.names) == (None, "few")


def test_a_change_of_language_in_a_replayed_moment_comes_back_to_the_present():
    window = after_a_shot(4, 4, 5)
    click_line(window, "Red 1 moves 3″.")
    window.battle.reword()
    assert window.battle.playback.caught_up
