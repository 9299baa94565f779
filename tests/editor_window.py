"""Gestures for the scenario editor."""

from tests.window import Window


class EditorWindow(Window):
    def start_from(self, name, button="Start from this"):
        self.press("Scenario editor…")
        self.on_card(name, button)

    def on_card(self, name, label):
        for _ in range(3):
            if boxes := [box for box, card, _ in self.screen.shown if card.draft.data["name"] == name]:
                break
            self.press("More scenarios ›")
        box = boxes[0]
        buttons = (button.rect.center for button, command in self.buttons() if command.label == label)
        self.click(next(at for at in buttons if box.collidepoint(self.app.in_units(at))))

    @property
    def session(self):
        return self.battle.session

    @property
    def draft(self):
        return self.session.draft

    def _find(self, controls, name):
        """Wheel until it is in view."""
        box, scale = controls.scroll.box, self.app.scale
        for _ in range(40):
            x, y = next(spot.rect.center for spot in controls.spots if spot.name == name)
            if box.collidepoint(x, y):
                return x * scale, y * scale
            self.point((box.centerx * scale, box.centery * scale))
            self.wheel(1 if y < box.top else -1)
        raise AssertionError(f"{name} cannot be scrolled to")

    def page(self, label):
        self.click(self._find(self.screen.rail, label))

    def switch(self, label):
        self.click(self._find(self.screen.rail, (label,)))

    def control(self, *name):
        screen, name = self.screen, name[0] if len(name) == 1 else name
        boxes = (
            (screen.panel.index, screen.panel.sheet) if self.session.page.is_wide else (screen.form.controls,)
        )
        found = [box for box in (*boxes, screen.problems) if any(spot.name == name for spot in box.spots)]
        assert found, f"no {name} among {[spot.name for box in boxes for spot in box.spots]}"
        return self._find(found[0], name)

    def part(self, role, *keys):
        """Click a part of the open entry's sentence."""
        self.use(role, (*self.session.entry, *keys))

    def pick(self, label):
        """Click a choice in the open dialog."""
        drawn = self.screen.chips.drawn
        found = [rect for rect, chip in drawn if chip.label == label]
        assert found, f"no “{label}” among {[chip.label for _, chip in drawn]}"
        if found[0].height < 10:  # a long list scrolls
            self.point([value * self.app.scale for value in self.screen.box.center])
            self.wheel(-20)
            found = [rect for rect, chip in self.screen.chips.drawn if chip.label == label]
        self.click([value * self.app.scale for value in found[0].center])

    def start_blank(self, label="A blank skirmish"):
        self.press("Scenario editor…")
        self.press(label)

    def drop_in(self, name):
        self.use("ready-made")
        self.pick(name)

    def use(self, *name):
        self.click(self.control(*name))

    def on_table(self, point):
        return self.screen.bench.table.camera.to_screen(point)

    def pull(self, kind, to, number=0):
        """Drag a grip of what is selected."""
        grip = [grip for grip in self.session.selected.grips() if grip.kind == kind][number]
        self.drag(self.on_table(grip.at), self.on_table(to))
