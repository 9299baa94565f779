"""What a report says was changed."""

import pytest

from engine.core.state import SIDES
from engine.lab.changes import changes_told
from engine.lab.varying import Wanted


def setup(scenario, **options):
    options = {key.replace("__", "."): value for key, value in options.items()}
    return Wanted(scenario, dict.fromkeys(SIDES, ("random",)), dict.fromkeys(SIDES, ()), options).setup()


@pytest.mark.parametrize("scenario", ["gates-of-hell", "rescue", "team-operations"])
def test_the_usual_game_has_no_changes(scenario):
    assert changes_told(setup(scenario)) == []


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"criticals": False}, "Criticals = no"),
        ({"hell__meteor_in_round_1": True}, "Meteors in round 1 = yes"),
        ({"meteors__on": False}, "Meteors: In play = no"),
        ({"meteors__strength": 6}, "“Meteors: … template on the centre takes a Strength 6 hit”"),
        ({"weapons__bow__range": 12}, "Weapons: Bow: Range = 12"),
        ({"red__captain__ws": 5}, "Reikland Free Company: Captain WS = 5"),
    ],
)
def test_each_change_is_told_once(options, told):
    assert changes_told(setup("gates-of-hell", **options)) == [told]


def test_a_value_put_back_to_its_default_is_a_change():
    assert len(changes_told(setup("gates-of-hell", meteors__armour_piercing=False))) == 1


def test_what_is_varied_can_be_left_out():
    game = setup("team-operations", edition=7, points=600)
    assert changes_told(game, {"edition"}) == ["Points = 600"]


@pytest.mark.parametrize("path", ["gung_ho.on", "gung_ho!.on", "Gung-Ho!.on"])
def test_a_name_in_a_path_needs_no_exclamation_mark(path):
    assert changes_told(setup("team-operations", **{path: False})) == ["Gung-Ho!: In play = no"]
