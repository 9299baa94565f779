"""The card of one model."""

from __future__ import annotations

from engine.core.terms import item_name, short_name, term
from engine.games.skirmish.charm import Charm
from engine.games.skirmish.forces import ABBREVIATIONS
from engine.games.skirmish.lores import spells_of
from engine.games.skirmish.names import ROLE_NAMES
from engine.games.skirmish.state import Battle, Model
from engine.games.skirmish.wording.abilities import ability_name
from engine.games.skirmish.wording.attacks import weapon_text
from engine.games.skirmish.wording.magic import charm_text
from engine.games.skirmish.wording.model_rules import burden_text, own_rules
from engine.games.skirmish.wording.terms import conditions_of
from engine.geometry.bases import Base
from engine.text.language import figure, spoken
from engine.text.words import sentence_case
from scenes.games.skirmish.sprites import portrait
from scenes.play.layout import SHORT_CARD
from scenes.play.panels.panel import PAD, Panel, draw_figures
from scenes.ui.pen import Pen
from scenes.ui.style import GOLD, MUTED, side_text
from scenes.ui.words import tr

_MOST_ROWS = 5


def describe(state: Battle, model: Model) -> list[tuple[str, str]]:
    charts, fighter, grip = state.charts, model.fighter, model.held
    held = [weapon_text(charts, name) for name in (grip.main, grip.second) if name] + [
        item_name("shield")
    ] * grip.shield
    worn = [
        item_name(name) + (f" ({item.save}+)" if item.kind == "armour" else "")
        for name in fighter.equipment
        if (item := charts.protection.get(name)) and not (item.kind == "shield" and grip.shield)
    ]
    worn += [tr("burden {changes}", changes=burden)] if (burden := burden_text(state, model)) else []
    spells = spells_of(state, model) if charts.magic.pools else {}
    rows = {
        tr("Holds"): held,
        tr("Shoots"): [weapon_text(charts, name) for name in model.kit.missiles],
        tr("Wears"): worn,
        tr("Rules"): [ability_name(charts, key) for key in own_rules(model)],
        tr("Spells"): [spoken(spell) for spell in spells.values()],
        tr("Under"): [_charm(charm) for charm in model.charms],
    }
    return [(name, ", ".join(items)) for name, items in rows.items() if items][:_MOST_ROWS]


def _charm(charm: Charm) -> str:
    return f"{spoken(charm)} ({text})" if (text := charm_text(charm)) else spoken(charm)


def subtitle(state: Battle, model: Model) -> str:
    """A rank makes room for what holds now, but a role stays."""
    fighter = model.fighter
    kind = term(ROLE_NAMES, fighter.role or fighter.rank)
    if now := ", ".join(conditions_of(state, model)) or tr("Not on the table yet") * (not model.on_table):
        return sentence_case(f"{kind} · {now}" if fighter.role else now)
    return sentence_case(f"{kind} · {base_text(fighter.base)}")


class UnitCard(Panel[Model | None]):
    def show(self, pen: Pen, state: Battle, model: Model | None) -> None:
        self._state = state
        self.draw(pen, model)

    def paint(self, pen: Pen, content: Model | None) -> None:
        if (model := content) is None:
            pen.placeholder(tr("Point at a model to see its card."))
            return
        fighter, width = model.fighter, pen.width - 2 * PAD
        pen.picture(portrait(model, pen.px(34)), PAD + 15, 24)
        pen.text(spoken(model), PAD + 38, 5, 15, side_text(model.side), bold=True, most=width - 44)
        colour = GOLD if conditions_of(self._state, model) else MUTED
        pen.text(subtitle(self._state, model), PAD + 38, 24, 12, colour, most=width - 38)
        figures = []
        for field, name in ABBREVIATIONS.items():
            value = getattr(model.profile, field)
            hurt = field == "wounds" and model.wounds < value
            is_worse = hurt or value < getattr(fighter.profile, field)
            figures.append((short_name(name), f"{model.wounds}/{value}" if hurt else str(value), is_worse))
        draw_figures(pen, figures)
        y, rows = 83.0, describe(self._state, model) if pen.height > SHORT_CARD + 1 else []
        indent = 8 + max((pen.measure(name, 12) for name, _ in rows), default=0)
        for index, (name, text) in enumerate(rows):
            room = int((pen.height - y) / 16) - (len(rows) - index - 1)
            pen.text(name, PAD, y, 12, MUTED)
            y = pen.paragraph(text, PAD + indent, y, width - indent, 12, most_lines=room)


def base_text(base: Base) -> str:
    if base.kind == "round":
        return f"{figure(base.width_mm)} mm"
    size = f"{figure(base.width_mm)}×{figure(base.length_mm)} mm"
    return tr("{size} oval", size=size) if base.kind == "oval" else size
