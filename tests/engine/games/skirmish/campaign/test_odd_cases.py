"""A deserter on the form, and a group of one."""

import pytest
from msgspec.structs import replace

from engine.core.dice import ScriptedDice
from engine.games.skirmish.campaign.form_scoring import score_form
from engine.games.skirmish.campaign.result_form import Account, Fate, Report
from tests.campaigns import GATE, SONG, at


def test_a_deserter_is_not_among_the_other_henchmen_down():
    setup = at(SONG, core="warheim").setup(0, 0)
    *_, third, second, last = (fighter.name for fighter in setup.forces["red"].fighters)
    result = score_form(setup, Report("nobody", Account((Fate(last, deserted=True),), henchmen_down=2)))
    assert [fallen.name for fallen in result.red.fallen] == [third, second]


@pytest.mark.parametrize(("count", "raises"), [(1, 0), (2, 1)])
def test_a_new_hero_shares_in_no_advance_that_its_group_rolls_after(count, raises):
    cup = at(GATE, core="warheim")
    player = cup.tables[0].sides["red"]
    *others, group = player.warband.models
    player.warband = replace(player.warband, models=(*others, replace(group, count=count)))
    result = score_form(cup.setup(0, 0), Report("nobody"))
    cup.enter(0, 0, replace(result, red=replace(result.red, experience={len(others): 5})))
    steps = cup.sequence(0, "red")
    steps.dice = ScriptedDice([6, 6, *[3, 4] * 20])
    while steps.now.chore.kind != "explore":
        steps.choose(steps.choices()[0]) if steps.choices() else steps.step()
    kinds = [happening.kind for happening in steps.now.story]
    assert (kinds.count("promoted"), kinds.count("raised")) == (1, raises)
