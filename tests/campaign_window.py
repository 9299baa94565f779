"""Gestures on the campaign's pages."""

import time

from scenes.games.skirmish.campaign.after_battle import AfterScreen
from tests.window import Window


class Pages:
    """To be mixed into a `Window`."""

    def chip(self, label, of=None):
        """Click it, after scrolling to it if need be."""
        for _ in range(40):
            found = [
                rect
                for rect, chip in self.screen.chips.drawn
                if chip.label == label and of in (None, chip.of)
            ]
            assert found, f"no “{label}” among {[chip.label for _, chip in self.screen.chips.drawn]}"
            if found[0].height > 10:
                return self.click([value * self.app.scale for value in found[0].center])
            self.point([value * self.app.scale for value in (found[0].left + 20, 400)])
            self.wheel(-2)
        raise AssertionError(f"“{label}” cannot be reached")

    def wait_for(self, label):
        for _ in range(20_000):
            if label in self.labels:
                return self.press(label)
            self.frames(1)
            time.sleep(0.002)
        raise AssertionError(f"no “{label}” among {self.labels}")

    def let_the_bot_fight(self):
        self.frames(5)
        while self.screen is not self.battle:
            self.press(self.labels[-1])
        self.press("Menu")
        for _ in range(1 + (len(self.game.setup.humans) > 1)):  # two people are asked first
            self.press("Let the bot finish")
        self.wait_for("Go on")

    def go_through_the_aftermath(self, each=lambda: None):
        """Up to the trade."""
        while isinstance(self.screen, AfterScreen):
            each()
            if choices := [chip for _, chip in self.screen.chips.drawn if chip.of == "choice"]:
                self.chip(choices[0].label, "choice")
            else:
                self.press(
                    next(each for each in self.labels if each not in ("Leave for now", "Roll the rest"))
                )


class CampaignWindow(Pages, Window):
    pass
