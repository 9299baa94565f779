"""How to play a skirmish."""

from __future__ import annotations

from engine.core.state import SIDES
from engine.geometry.bases import Base
from scenes.pen import Pen
from scenes.screens.help import HelpDialog
from scenes.skirmish.sprites import BADGES, ROLES, base_image
from scenes.style import GOLD, MUTED
from scenes.table.tokens import badge_image

_INJURIES = (
    "Stunned is the lighter injury: the model stands up in its next turn. A knocked-down one takes a "
    "turn more."
)


class SkirmishHelp(HelpDialog):
    controls = (
        ("Move", "Drag a model, or click it and then a spot. The path finds its own way."),
        ("Several at once", "Drag a box round them, then drag any of them."),
        ("Charge, shoot", "Click your model, then the enemy. Point first for the odds."),
        ("Cast", "Click a wizard or priest, pick a spell, then click its target."),
        ("Tokens, towers", "Walk a bearer onto a token or up to a tower. E searches, picks up or deposits."),
        ("Task cards", "Point at one for its text. Click a face-down one to look."),
        ("Hide, weapons", "H hides; W changes what a model holds."),
    )
    note = "Rules (F2) says how to win. MP are the small points that a tournament counts."

    def legend(self, pen: Pen, x: float, y: float) -> None:
        pen.text("Models", x, y, 13, GOLD)
        for index, (role, glyph) in enumerate(ROLES.items()):
            left, middle = x + 140 * (index % 2), y + 40 + 32 * (index // 2)
            for offset, side in enumerate(SIDES):
                image = base_image(side, glyph, Base("round", 25, 25), 0.0, pen.px(24), hero=index < 4)
                pen.picture(image, left + 12 + 28 * offset, middle)
            pen.text(role, left + 60, middle - 9, 12.5)
        y += 164
        y = pen.paragraph(
            "Others show their weapon. A thin gold ring marks those that can still act.",
            x,
            y,
            270,
            12.5,
            MUTED,
        )
        pen.text("Badges", x, y + 14, 13, GOLD)
        for index, (name, badge) in enumerate(BADGES.items()):
            left, middle = x + 140 * (index % 2), y + 52 + 28 * (index // 2)
            pen.picture(badge_image(badge, pen.px(20)), left + 10, middle)
            pen.text(name, left + 26, middle - 9, 12.5)
        pen.paragraph(_INJURIES, x, middle + 20, 270, 12.5, MUTED)
