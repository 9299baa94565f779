"""How to play a skirmish."""

from __future__ import annotations

from engine.core.state import SIDES
from scenes.games.skirmish.sprites import BADGES, role_looks
from scenes.play.dialogs.help import HelpDialog
from scenes.table.figures.miniature import portrait_of
from scenes.table.tokens import badge_image
from scenes.ui.pen import Pen
from scenes.ui.style import GOLD, MUTED
from scenes.ui.words import later, tr

_INJURIES = later(
    "Stunned is the lighter injury: the model stands up in its next turn. A knocked-down one takes "
    "a turn more."
)


class SkirmishHelp(HelpDialog):
    controls = (
        (
            later("Move", "help"),
            later("Drag a model, or click it and then a spot. The path finds its own way."),
        ),
        (later("Several at once"), later("Drag a box round them, then drag any of them.")),
        (later("Charge, shoot"), later("Click your model, then the enemy. Point first for the odds.")),
        (
            later("Charge reactions"),
            later("Click a model to change its order. The menu has standing orders."),
        ),
        (later("Cast"), later("Click a wizard or priest, pick a spell, then click its target.")),
        (
            later("Tokens, towers"),
            later("Walk a bearer onto a token or up to a tower. E searches, picks up or deposits."),
        ),
        (later("Task cards"), later("Point at one for its text. Click a face-down one to look.")),
        (later("Hide, weapons"), later("H hides; W changes what a model holds.")),
    )
    note = later("Rules (F2) says how to win. MP are the small points that a tournament counts.")

    def legend(self, pen: Pen, x: float, y: float) -> None:
        pen.text(tr("Models"), x, y, 13, GOLD)
        for offset, side in enumerate(SIDES):
            for index, (role, look) in enumerate(role_looks(side).items()):
                left, middle = x + 170 * (index % 2), y + 40 + 32 * (index // 2)
                pen.picture(portrait_of(look, pen.px(28)), left + 14 + 32 * offset, middle)
                if not offset:
                    pen.text(role, left + 68, middle - 9, 12.5, most=100)
        y += 164
        y = pen.paragraph(
            tr("Each shows what it holds. A thin gold ring marks those that can still act."),
            x,
            y,
            340,
            12.5,
            MUTED,
        )
        pen.text(tr("Badges"), x, y + 14, 13, GOLD)
        for index, (name, badge) in enumerate(BADGES.items()):
            left, middle = x + 170 * (index % 2), y + 52 + 28 * (index // 2)
            pen.picture(badge_image(badge, pen.px(20)), left + 10, middle)
            pen.text(name, left + 26, middle - 9, 12.5, most=140)
        pen.paragraph(_INJURIES, x, middle + 20, 340, 12.5, MUTED)
