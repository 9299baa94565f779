"""How to play Team Operations."""

from __future__ import annotations

from pygame import Surface

from scenes.games.operations.marks import MEANINGS, STATES
from scenes.games.operations.sprites import Look, image_of
from scenes.games.operations.squads import CHARGED, FIELD_COLOURS
from scenes.play.dialogs.help import HelpDialog
from scenes.table.fights import link_image
from scenes.table.figures.wardrobe import Figure
from scenes.table.labels import pennant_image
from scenes.table.tokens import badge_image
from scenes.ui.pen import LEADING, Pen
from scenes.ui.style import GOLD
from scenes.ui.words import later, tr


class OperationsHelp(HelpDialog):
    controls: tuple[tuple[str, str], ...] = (
        (later("Play a card"), later("Click it below the table, or click one of that team's units.")),
        (
            later("Move", "help"),
            later("Drag a unit. It settles into a legal formation, and goes as far as it can."),
        ),
        (
            later("Adjust", "help"),
            later("Just after a move, drag one model. In a charge or pile-in, drag a ghost."),
        ),
        (later("Advance"), later("Click the unit, then V, then move it.")),
        (
            later("Transports"),
            later("Drop infantry on one to embark. To get out, click the transport and then G."),
        ),
        (
            later("Shoot, charge"),
            later("Click your unit, then the enemy. Point first for the odds. W splits fire."),
        ),
        (later("Orders"), later("Click a face-down one to look at it.")),
        (later("Abilities"), later("Click its button under the prompt, then its target.")),
    )
    note = later("Rules (F2) says how to win, and what each order does.")
    states: tuple[str, ...] = ("blessed", "ready", "carrying")

    def rows(self, pen: Pen) -> list[tuple[Surface, str]]:
        size = pen.px(18)
        trooper = Look("red", Figure("flak", "trooper", right="rifle"))
        return [
            (
                image_of(trooper, pen.px(24)),
                tr("Red's bases have a smooth rim, and Blue's have four white points."),
            ),
            (
                pennant_image("1", "red", False, size),
                tr("Team 1 is inactive: its card is still to be played."),
            ),
            (
                pennant_image("1", "red", True, size),
                tr("Team 1 is active. A transport also has the numbers of its passengers' teams."),
            ),
            (image_of(trooper._replace(dim=True), pen.px(24)), tr("Its team has acted this turn.")),
            (badge_image(CHARGED, size), tr("It charged, and fights first.")),
            (
                badge_image(("shield", FIELD_COLOURS[0]), size),
                tr("It has a field effect. Each field has its own colour and sign."),
            ),
            (link_image(0.6, 0, pen.px(44)), tr("They are fighting.")),
            *((badge_image(STATES[state], size), tr(MEANINGS[state])) for state in self.states),
        ]

    def legend(self, pen: Pen, x: float, y: float) -> None:
        rows = self.rows(pen)
        lines = sum(len(pen.lines(text, 296, 12.5)) for _, text in rows)
        gap = min(28, (490 - lines * 12.5 * LEADING) / len(rows))
        pen.text(tr("On the table"), x, y, 13, GOLD)
        y += 34
        for image, text in rows:
            pen.picture(image, x + 16, y + 10)
            y = pen.paragraph(text, x + 44, y, 296, 12.5) + gap


class SeventhHelp(OperationsHelp):
    controls = (
        *OperationsHelp.controls[:3],
        (later("Run"), later("Click the unit, then V, then move it.")),
        OperationsHelp.controls[4],
        (
            later("Shoot, charge"),
            later("Click your unit, then the enemy. Point first for the odds. W picks a weapon."),
        ),
        (later("Templates"), later("After the target, click where the blast or flame should lie.")),
        (later("Powers"), later("Pick one, set the dice with More and Fewer, then click a target.")),
        (later("Facings"), later("Point at a vehicle to see its armour.")),
    )
    states = tuple(STATES)

    def rows(self, pen: Pen) -> list[tuple[Surface, str]]:
        rows = super().rows(pen)
        rows[4] = rows[4][0], tr("It charged, and has an extra Attack.")
        rows[5] = rows[5][0], tr("It has a field effect.")
        return rows


HELP = {8: OperationsHelp, 7: SeventhHelp}
