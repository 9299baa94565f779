"""Gestures for the scenario editor."""

from tests.window import Window


class EditorWindow(Window):
    def start_from(self, name, button="Start from this"):
        self.press("Scenario editor…")
        self.on_card(name, button)

    def on_card(self, name, label):
        box = next(box for box, card, _ in self.screen.shown if card.draft.data["name"] == name)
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
        return self._find(self.screen.form.controls, name[0] if len(name) == 1 else name)

    def use(self, *name):
        self.click(self.control(*name))

    def on_table(self, point):
        return self.screen.bench.table.camera.to_screen(point)

    def pull(self, kind, to, number=0):
        """Drag a grip of what is selected."""
        grip = [grip for grip in self.session.selected.grips() if grip.kind == kind][number]
        self.drag(self.on_table(grip.at), self.on_table(to))
