"""Correcting the charts in the window, and choosing the core."""

import pygame

from engine.games.skirmish.files.charts import load_charts
from tests.campaign_window import Pages
from tests.tables import man
from tests.warheim_window import position
from tests.window import Window

EQUALS = "The attacker's S less the defender's T: 0"


class Reader(Pages, Window):
    def cell(self, label):
        place = next(place for place, chip in self.screen.chips.drawn if chip.of == label)
        self.click(place.center)


def wound_odds():
    window = Window(position([man(10, 10, "bow")], [man(16, 10)], "shooting", charts=load_charts()))
    window.point(window.model("blue-1"))
    return dict(window.screen.hint().figures)["Wound"]


def test_a_corrected_wound_chart_changes_the_odds_and_can_be_reset():
    window = Reader()
    window.press("For the owner of the book…")
    window.chip("To wound")
    window.cell(EQUALS)
    window.type("14")
    window.key(pygame.K_RETURN)
    assert window.screen.fault == "2D6 show 2 to 12"
    window.type("6")
    window.key(pygame.K_RETURN)
    assert wound_odds() == "30.1%"  # 15/36 × 26/36
    window = Reader()
    window.press("For the owner of the book…")
    window.press("Reset all…")
    window.press("Reset all")
    assert not window.screen.book.path.exists()


def test_the_core_is_the_first_option_and_takes_its_own_options_with_it():
    window = Reader()
    window.press("New game…")
    page = window.screen
    options = {option.key: option for option, _ in page.offered()}
    assert next(iter(options)) == "core"
    page.set_option(options["field_of_view"], 360)
    window.choose("Warheim", "classic")
    assert not page.fault
    assert page.chosen().charts.core == "classic"
    assert "field_of_view" not in [option.key for option, _ in page.offered()]
