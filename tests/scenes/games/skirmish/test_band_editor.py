"""The band editor, the builder's Warheim choices, and those after a battle, with the mouse."""

import pytest

from engine.games.skirmish.campaign.storage import Binder, free_path
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import load_band, load_force
from scenes.games.skirmish.campaign.after_battle import AfterScreen, TradeScreen
from scenes.games.skirmish.campaign.builder import BuilderScreen
from tests.campaign_window import CampaignWindow
from tests.warheim_campaign import Steps

pytestmark = pytest.mark.slow


def fill(w, field, text):
    w.click(w.screen.fields[field].center)
    w.type(text)


def hire(w, recruit):
    w.chip(next(chip.label for _, chip in w.screen.chips.drawn if chip.of == recruit), recruit)


def test_a_band_is_entered_saved_and_hired_from():
    w = CampaignWindow()
    w.app.show(BuilderScreen(w.app, print))
    w.frames()
    w.press("Band editor…")
    fill(w, "name", "Witches")
    w.chip("+", "most T")
    w.chip("Leader", "list")
    fill(w, "cost", "dear")
    assert w.screen.fault.startswith("Leader, cost")
    fill(w, "cost", "70")
    w.chip("Special rules", "tab")
    w.chip("Wizard", "rule")
    w.chip("Necromancy", "lore")
    w.chip("May buy", "tab")
    w.chip("Nothing")
    w.chip("Staff", "shop")
    w.press("Back")
    w.press("Save")
    assert load_band("Witches", load_charts()).maximum.toughness == 5
    assert [chip.label for _, chip in w.screen.chips.drawn if chip.label.endswith(", 5")] == ["Staff, 5"]
    w.chip(load_charts().spells["ageing"].name, "spell")
    for _ in range(2):
        w.chip("Staff, 5")
    w.chip("Staff, 5")  # over the kit limit, so it does nothing
    hire(w, "Henchman")
    w.chip("+", "count")
    w.press("Save")
    leader = load_force("My Witches", load_charts()).fighters[0]
    assert (leader.cost, leader.lore, leader.spells) == (80, "necromancy", ("ageing",))


def test_an_advance_and_a_sale_are_chosen_and_the_other_side_is_waited_for():
    tournament, w = Steps(points={0: 4}).tournament, CampaignWindow()
    (binder := Binder(tournament, free_path("Cup"))).save()
    w.app.show(AfterScreen(w.app, binder, 0, "red", print))
    w.frames()
    w.press("Roll the rest")
    w.chip(next(chip.label for _, chip in w.screen.chips.drawn if chip.of == "choice"))
    w.press("Roll the rest")
    while w.screen.sequence.now.chore.kind != "sale":
        w.press("Choose for me" if "Choose for me" in w.labels else "Roll the rest")
    w.press("Roll for them")
    w.press("Trade")
    assert isinstance(w.screen, TradeScreen)
    assert [e.kind for e in binder.tournament.tables[0].sides["red"].after.story][-1] == "sold"
