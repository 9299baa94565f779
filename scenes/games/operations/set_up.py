"""Choosing a game of Team Operations: the players of each side, their armies and teams, and the size."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pygame import FRect

from engine.bots.seats import HELPER
from engine.core.errors import BadInput
from engine.core.options import Option, Value, value_text
from engine.core.players import HUMAN, player_name
from engine.core.state import SIDES, Side
from engine.files.content import wanting
from engine.files.documents import read_document
from engine.files.seating import checked_seed
from engine.games.contents import contents
from engine.games.operations.armies import Army, Edition
from engine.games.operations.building.revising import empty_army
from engine.games.operations.files.armies import load_army, nearest_army, plain_name, sized_armies
from engine.games.operations.files.setups import (
    DEFAULT_ARMIES,
    DEFAULT_OPERATION,
    army_for,
    load_operation,
    make_operation,
    operation_for,
)
from engine.games.operations.kind import OPERATIONS
from engine.games.operations.rosters.reading import SUFFIXES, is_roster
from engine.games.operations.rules import MOST_PLAYERS
from engine.games.operations.setup import Setup, players_of
from engine.games.operations.teams import TeamFault, team_faults
from engine.games.option_names import option_text
from engine.text.language import figure
from scenes.games.operations.builder.screen import ArmyBuilder
from scenes.games.operations.import_summary import ImportSummary
from scenes.games.operations.team_builder import TeamBuilder
from scenes.games.operations.team_cards import draw_chips, draw_line_up, point_count
from scenes.play.set_up_page import FROM_FILE, OTHER_FILE, SEATS, SetUpPage, enlist, side_section
from scenes.ui.app import App
from scenes.ui.forms.menu_dialog import Item, MenuDialog
from scenes.ui.names import model_count, named_later, scenario_summary
from scenes.ui.pen import Pen
from scenes.ui.style import BAD, EDGE, GOLD, MUTED, PANEL
from scenes.ui.widgets import Command
from scenes.ui.words import later, tr

_STRIP, _HEADING, _CARD, _BUTTONS = 94, 38, 106, 140
_EDITIONS: tuple[Edition, ...] = (8, 7)
_AGREED_SIZE = "teams.points"


@dataclass
class _Player:
    """`force` is what was chosen. `army` is what comes of it, or None for the reason in `trouble`."""

    seat: str
    force: str | Army
    army: Army | None = None
    faults: tuple[TeamFault, ...] = ()
    trouble: str = ""


class OperationsSetUpScreen(SetUpPage):
    title = later("Team Operations")
    start_tips = (
        later("The bot places the objectives and deploys every army."),
        later("Place the objectives and deploy yourselves."),
    )

    def __init__(self, app: App, scenario: str | None = None) -> None:
        super().__init__(app)
        self._scenario = scenario or DEFAULT_OPERATION
        self._plan = load_operation(self._scenario)[0]
        self._players: dict[Side, list[_Player]] = {
            side: [_Player(HUMAN if side == "red" else HELPER, DEFAULT_ARMIES[side])] for side in SIDES
        }
        self._table = ""
        self._families = dict.fromkeys(map(plain_name, sized_armies()))
        self._scenarios: list[tuple[str, str]] = []
        self._armies: list[tuple[str, str]] = [
            (later("{army}, to size", army=name.replace("-", " ").title()), name) for name in self._families
        ]
        self._editions: dict[str, int | None] = {}
        if not scenario and (last := app.last_shown.get(OperationsSetUpScreen)):
            self._take_over(last)
        app.last_shown[OperationsSetUpScreen] = self
        self.find_new_files()
        self._scenarios += [(self._plan.name, self._scenario)] * all(
            name != self._scenario for _, name in self._scenarios
        )
        self.changed(rebuild=False)

    def _take_over(self, last: OperationsSetUpScreen) -> None:
        """An army that was imported or built but not saved is still there."""
        self._scenario, self._plan, self.settings = last._scenario, last._plan, dict(last.settings)
        self._scenarios, self._armies = list(last._scenarios), list(last._armies)
        self._players = {side: [_Player(p.seat, p.force) for p in own] for side, own in last._players.items()}

    # The choices

    def find_new_files(self) -> None:
        found = contents()
        scenarios, armies = ({name for _, name in listed} for listed in (self._scenarios, self._armies))
        self._scenarios += [
            (named_later("scenario", entry["name"]), entry["id"])
            for entry in found["scenarios"]
            if entry.get("game") == OPERATIONS.name and entry["id"] not in scenarios
        ]
        self._armies += [(each["name"], each["id"]) for each in found["armies"] if each["id"] not in armies]
        self._editions |= {entry["id"]: entry.get("edition") for entry in found["armies"]}

    def chosen(self) -> Setup:
        seats = {side: [player.seat for player in own] for side, own in self._players.items()}
        forces = {side: [self._force(side, player) for player in own] for side, own in self._players.items()}
        return make_operation(self._scenario, seats, forces, checked_seed(self.seed), self.settings)

    def _force(self, side: Side, player: _Player) -> str | Army:
        """With no agreed size, an army “to size” matches the enemies that have a size of their own."""
        if isinstance(player.force, Army) or player.force not in self._families or self._plan.teams.points:
            return player.force
        enemies = (enemy for other in SIDES if other != side for enemy in self._players[other])
        sizes = []
        for enemy in enemies:
            if isinstance(enemy.force, Army) or enemy.force not in self._families:
                with suppress(BadInput):  # it says so on its own card
                    sizes.append(army_for(enemy.force, self._plan).total)
        return (
            nearest_army(player.force, sum(sizes) // len(sizes), self._plan.edition)
            if sizes
            else player.force
        )

    def refresh(self) -> None:
        self._table = ""
        self._plan = load_operation(self._scenario, self.settings)[0]
        with suppress(BadInput):  # an army that cannot be read says so on its own card
            forces = (player.force for own in self._players.values() for player in own)
            self._plan = operation_for(self._scenario, forces, self.settings)[0]
        plan = self._plan
        for side, player in ((own, player) for own in SIDES for player in self._players[own]):
            try:
                player.army = army_for(self._force(side, player), plan)
                player.faults = tuple(team_faults(player.army, plan.teams))
            except BadInput as fault:
                player.army, player.trouble = None, str(fault)
        setup = self.chosen()
        self.notes = setup.warnings()
        self._table = tr(
            "{width}″ × {depth}″ table", width=figure(setup.size[0]), depth=figure(setup.size[1])
        )

    def set_option(self, option: Option, value: Value, rebuild: bool = False) -> None:
        """With the edition, each army that comes in both changes its form."""
        if option.sets == "edition":
            for player in (player for own in self._players.values() for player in own):
                if isinstance(player.force, str) and player.force in self._editions:
                    forms = (name for name, edition in self._editions.items() if edition == value)
                    player.force = next(
                        (f for f in forms if plain_name(f) == plain_name(player.force)), player.force
                    )
        super().set_option(option, value, rebuild or option.sets == "edition")

    def offered(self) -> list[tuple[Option, Value]]:
        options = (option for option in self._plan.options if option is not self._size_option)
        return [(option, option.value_in(self._plan)) for option in options]

    @property
    def _size_option(self) -> Option | None:
        return next((option for option in self._plan.options if option.sets == _AGREED_SIZE), None)

    def take_file(self, path: Path, player: _Player | None = None) -> None:
        """An army that is dropped on the window goes to the player under the pointer."""
        pointer = self.app.pointed
        under = (own for side in SIDES for _, own, card in self._cards(side) if card.collidepoint(pointer))
        player = player or next(under, self._players["red"][0])
        with wanting(path, "army"):
            kind = "roster" if is_roster(path) or path.suffix.lower() in SUFFIXES else read_document(path)[0]
        if kind == "roster":
            self.app.open(ImportSummary(self.app, path, partial(self._take_import, player)))
        elif kind == "operation":
            self._pick_scenario(enlist(self._scenarios, "scenario", path))
        elif kind == "army":
            self._pick_army(player, enlist(self._armies, kind, path))
        else:
            cause = tr(
                "this is a {kind} file; an army or a scenario of Team Operations is wanted here", kind=kind
            )
            raise BadInput(cause, file=str(path))

    def _take_import(self, player: _Player, army: Army, build_teams: bool) -> None:
        self._pick_army(player, army)
        if build_teams:
            self._build_teams(
                next(side for side in SIDES if any(own is player for own in self._players[side])), player
            )

    def _pick_scenario(self, name: str) -> None:
        if name == FROM_FILE:
            return self.browse(tr("Open a scenario"), "scenarios", self.take_file)
        self._scenario, self.settings, self.first = name, {}, 0
        return self.changed()

    def _pick_army(self, player: _Player, force: str | Army) -> None:
        """The game changes to the army's edition."""
        if force == FROM_FILE:
            return self.browse(
                tr("Open an army or a roster"), "armies", partial(self.take_file, player=player), SUFFIXES
            )
        edition = force.edition if isinstance(force, Army) else self._editions.get(force)
        option = next((option for option in self._plan.options if option.key == "edition"), None)
        if option and edition and edition != self._plan.edition:
            self.set_option(option, edition)
        player.force = force
        return self.changed()

    def _pick_seat(self, player: _Player, seat: str) -> None:
        player.seat = seat
        self.changed()

    def _add_player(self, side: Side) -> None:
        self._players[side].append(_Player(HELPER, DEFAULT_ARMIES[side]))
        self.changed()

    def _remove_player(self, side: Side, place: int) -> None:
        del self._players[side][place]
        self.changed()

    def _build_teams(self, side: Side, player: _Player) -> None:
        def back(army: Army | None) -> None:
            player.force = army or player.force
            self.changed(rebuild=False)
            self.app.show(self)

        if player.army:
            self.app.show(TeamBuilder(self.app, player.army, self._plan.teams, side, back, self._saved))

    def _saved(self, name: str, path: Path) -> None:
        self._armies = [*(entry for entry in self._armies if entry[1] != path.stem), (name, path.stem)]
        self._editions[path.stem] = load_army(path).edition

    def _offer_to_build(self, player: _Player) -> None:
        build, items = partial(self._build_army, player), list[Item]()
        if army := player.army or (player.force if isinstance(player.force, Army) else None):
            text = tr("Begin with {army}. Its file stays as it is.", army=army.name)
            items.append(Item(tr("Change a copy"), text, partial(build, army)))
        text = tr("From the books, and from the units of other armies.")
        items += [
            Item(tr("A new army, {edition}th edition", edition=n), text, partial(build, empty_army(n)))
            for n in _EDITIONS
        ]
        self.app.open(MenuDialog(self.app, tr("Army builder"), lambda: items))

    def _build_army(self, player: _Player, army: Army) -> None:
        def back(built: Army | None, build_teams: bool) -> None:
            self.app.show(self)
            if built:
                self._take_import(player, built, build_teams)

        forces = (each.force for own in self._players.values() for each in own)
        at_hand = [force for force in forces if isinstance(force, Army)]
        self.app.show(ArmyBuilder(self.app, army, at_hand, back, self._saved))

    # Layout

    def _cards(self, side: Side) -> list[tuple[str, _Player, FRect]]:
        box, own = self._side_boxes[side], self._players[side]
        height = (box.height - _HEADING - 4) / len(own)
        return [
            (
                name,
                own[place],
                FRect(box.left + 12, box.top + _HEADING + height * place, box.width - 24, height),
            )
            for place, name in enumerate(players_of(side, len(own)))
        ]

    def lay_out_own(self, room: FRect) -> None:
        widgets, self._strip = self.app.widgets, FRect(room.topleft, (room.width, _STRIP))
        size = (room.width - 12) / 2, room.height - _STRIP - 10
        self._side_boxes = {
            side: FRect((room.left + (size[0] + 12) * n, self._strip.bottom + 10), size)
            for n, side in enumerate(SIDES)
        }
        scenarios = [*self._scenarios, OTHER_FILE]
        widgets.drop_down(
            FRect(room.left + 12, room.top + 8, 250, 28), scenarios, self._scenario, self._pick_scenario
        )
        if (option := self._size_option) and option.free:
            text = value_text(self.settings.get(option.key, self._plan.teams.points))
            widgets.entry(
                FRect(room.right - 76, room.top + 8, 64, 28), text, partial(self.set_option, option)
            )
        for side, box in self._side_boxes.items():
            add = Command(
                tr("Add an ally"),
                partial(self._add_player, side),
                enabled=len(self._players[side]) < MOST_PLAYERS,
                tip=tr("Several players on a side make an Apocalypse battle."),
            )
            widgets.button(FRect(box.right - 162, box.top + 6, 150, 25), add)
            for place, (_, player, card) in enumerate(self._cards(side)):
                self._lay_out_player(side, place, player, card)

    def _armies_for(self, player: _Player) -> list[tuple[str, str]]:
        """Those of the edition in play, the one that is chosen, and those that have no form in it."""
        edition, listed = self._plan.edition, []
        formed = {plain_name(name) for name, own in self._editions.items() if own == edition}
        for label, name in self._armies:
            if name == player.force or (own := self._editions.get(name)) in (None, edition):
                # The list is of that edition. Any other label stays as it is, to follow the language.
                mark = f" ({edition}th)"
                listed.append((label.replace(mark, "") if mark in label else label, name))
            elif plain_name(name) not in formed:
                listed.append((f"{label} · {tr('{edition}th edition', edition=own)}", name))
        return listed

    def _lay_out_player(self, side: Side, place: int, player: _Player, card: FRect) -> None:
        widgets, top = self.app.widgets, card.top + 5
        widgets.drop_down(
            FRect(card.left, top, 132, 28), SEATS, player.seat, partial(self._pick_seat, player)
        )
        armies: list[tuple[str, str | Army]] = [*self._armies_for(player), OTHER_FILE]
        if isinstance(player.force, Army):
            armies.insert(0, (tr("Yours: {force}", force=player.force.name), player.force))
        field = FRect(card.left + 134, top, card.width - 134, 28)
        widgets.drop_down(field, armies, player.force, partial(self._pick_army, player))
        if len(self._players[side]) > 1:
            leave = Command("×", partial(self._remove_player, side, place), tip=tr("Take this player out."))
            widgets.button(FRect(card.right - 28, card.top + 64, 28, 32), leave)
        teams = Command(
            tr("Teams…"), partial(self._build_teams, side, player), tip=tr("Move units between the teams.")
        )
        army = Command(
            tr("Army…"), partial(self._offer_to_build, player), tip=tr("Build an army, or change this one.")
        )
        widgets.button(FRect(card.left, card.top + 64, 60, 32), army)
        widgets.button(FRect(card.left + 64, card.top + 64, 72, 32), teams)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if option := self._size_option:
            sizes = [
                Command(
                    value_text(size) if size else tr("Own"),
                    partial(self.set_option, option, size, True),
                    primary=size == self._plan.teams.points,
                )
                for size in option.choices
            ]
            self.app.widgets.row(
                "sizes", FRect(self._strip.right - 312, self._strip.top + 8, 230, 28), sizes, 4
            )

    # Drawing

    def paint(self, pen: Pen) -> None:
        strip, middle = self._strip, self._side_boxes["blue"].left + 12
        pen.box(strip, PANEL, 8)
        pen.paragraph(
            scenario_summary(self._plan), strip.left + 12, strip.top + 41, 414, 12, MUTED, most_lines=3
        )
        pen.text(self._table, middle - 36, strip.top + 13, 12, MUTED, align="right")
        if option := self._size_option:
            pen.text(tr("Agreed size"), middle, strip.top + 12, 13, bold=True, most=86)
            pen.paragraph(
                option_text(option),
                middle,
                strip.top + 41,
                strip.right - middle - 12,
                12,
                MUTED,
                most_lines=3,
            )
        counts = [len(own) for own in self._players.values()]
        if max(counts) > 1:
            left = self.area.left + pen.measure(self.title, 26, bold=True) + 16
            pen.text(
                tr("Apocalypse, {red} against {blue}", red=counts[0], blue=counts[1]),
                left,
                self.area.top + 11,
                15,
                bold=True,
            )
        for side, box in self._side_boxes.items():
            side_section(pen, box, side)
            for name, player, card in self._cards(side):
                self._draw_player(pen, side, name, player, card)

    def _draw_player(self, pen: Pen, side: Side, name: str, player: _Player, card: FRect) -> None:
        allied = len(self._players[side]) > 1
        pen.rule(card.left, card.top - 1, card.width, EDGE)
        if (army := player.army) is None:
            pen.paragraph(
                player.trouble,
                card.left + _BUTTONS,
                card.top + 40,
                card.width - _BUTTONS - 36,
                11.5,
                BAD,
                most_lines=4,
            )
            return
        size = f"{model_count(sum(unit.size for unit in army.units))} · {point_count(army.total)}"
        title = f"{player_name(name)}: " * allied + army.name
        if pen.measure(title, 12, bold=True) + pen.measure(size, 12) + 10 > card.width:
            size = point_count(army.total)
        width = pen.text(size, card.right, card.top + 41, 12, MUTED, align="right")
        colour = BAD if player.faults else GOLD
        pen.text(title, card.left, card.top + 39, 13, colour, bold=True, most=card.width - width - 10)
        draw_chips(
            pen,
            FRect(card.left + _BUTTONS, card.top + 64, card.width - _BUTTONS - 34 * allied, 32),
            army,
            player.faults,
        )
        draw_line_up(pen, FRect(card.left, card.top + _CARD, card.width, card.height - _CARD - 4), army, side)
