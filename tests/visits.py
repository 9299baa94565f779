"""Visits every screen and dialog. Each visit yields a `Stop` whenever the window shows something new."""

import time
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from engine.bots.seats import question_for
from engine.core.state import SIDES
from engine.editing.storing import open_draft
from engine.files.folders import user_folder
from engine.games.bots import BOTS
from engine.games.operations.abilities.ability import Ability
from engine.games.operations.abilities.movement import Arrives
from engine.games.operations.actions import Fire
from engine.games.operations.editions.seventh.events import WarpGathered
from engine.games.operations.files.armies import load_army
from engine.games.registry import game_of
from engine.games.setups import make_any_setup
from engine.games.skirmish.actions import Shoot
from engine.games.skirmish.campaign.storage import Binder, free_path
from engine.games.skirmish.game import SkirmishGame
from engine.text.locales import ENGLISH, set_language
from engine.tours.finding import tour_for
from scenes.games.operations.builder.screen import ArmyBuilder
from scenes.games.operations.secrets import LaidOrders
from scenes.games.operations.unit_sheet import UnitSheetDialog
from scenes.games.registry import stage_for
from scenes.games.skirmish.campaign.after_battle import AfterScreen
from scenes.games.skirmish.campaign.battle import TableBattle
from scenes.games.skirmish.campaign.entrant import EntrantScreen
from scenes.games.skirmish.campaign.hub import show_campaigns, show_tournament
from scenes.games.skirmish.campaign.projector import BoardScreen
from scenes.games.skirmish.campaign.result_form import FormScreen
from scenes.games.skirmish.hand import HandDialog
from scenes.play.battle import BattleScreen
from scenes.play.dialogs.result import TraceDialog
from scenes.play.dialogs.secrets import ConsentDialog, Curtain
from scenes.screens.club.bot_loop import BotLoop
from scenes.screens.club.tour import TourScreen
from scenes.screens.editor.screen import EditorScreen
from scenes.screens.editor.start import DiscardDialog
from scenes.screens.rescue import rescue
from scenes.ui.words import tr
from tests import campaigns, warheim_window
from tests.battlefields import Battlefield, gun, squad, tank
from tests.campaign_window import Pages
from tests.editor_window import EditorWindow
from tests.operations_window import OperationsWindow
from tests.pictures import painted
from tests.rosters import as_xml, wardens, written
from tests.seventh import BLAST, far_off, psyker, seventh, troops

SCENARIOS = ("gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate", "team-operations")


class Stop(NamedTuple):
    """`pose` does what has to be done again in each language and size, such as pointing."""

    name: str
    pose: Callable[[], object] = lambda: None


class Visitor(Pages, EditorWindow, OperationsWindow):
    def speak(self, code, stop):
        self.app.change_language(code)
        stop.pose()

    def stops(self, visit):
        """The gestures between stops are made in English."""
        self.app.last_shown.clear()
        self.app.go.title()
        for stop in visit(self):
            self.point((1, 1))
            yield stop
            set_language(ENGLISH)
            self.app.rebuild()
            self.point((1, 1))

    def opening(self, label):
        """For a dialog that is worded when it opens, as Settings cannot be reached from it."""
        depth, run = len(self.app.stack), next(c.run for _, c in self.buttons() if c.label == label)

        def pose():
            del self.app.stack[depth:]
            run()

        return pose

    def hover(self, place):
        self.point((1, 1))
        self.point(place())

    def ask_for_a_hint(self):
        self.battle._ask_for_a_hint()
        self.until(lambda: self.app.notice)

    def until(self, test):
        for _ in range(3000):
            if test():
                return
            time.sleep(0.01)  # lets other threads run
            self.frames(1)
        raise AssertionError("the window never got there")

    def sit_at(self, game):
        self.app.show(battle := BattleScreen(self.app, stage_for(game.setup), game))
        battle.jump_to(len(game.events))
        for _ in range(20):
            if battle.tool:
                return
            self.app.show(battle)  # past the hands of cards that are shown first
            self.frames(1)
        raise AssertionError("nobody is asked")


def title(w):
    yield Stop("title")
    for label in ("Help", "Settings", "Load…", "Guided tours…"):
        w.press(label)
        yield Stop(f"title {label}")
        w.app.close()
    w.press("Load…")
    yield Stop("file dialog", w.opening("Another file…"))


def set_up(w):
    w.press("New game…")
    shown = "Battle at the Gate"
    for name in (shown, "Gates of Hell", "A Song of Ice and Fire", "The Two Towers"):
        if name != shown:
            w.choose(shown, shown := name)
        yield Stop(f"set-up {name}")
        if "More options ›" in w.labels:
            w.press("More options ›")
            yield Stop(f"set-up {name} 2")
    yield from _rules(w, "skirmish")
    w.app.go.set_up("operations")
    for page in count(1):
        yield Stop(f"set-up operations {page}")
        if "More options ›" not in w.labels:
            break
        w.press("More options ›")
    w.press("‹ First options")
    yield from _rules(w, "eighth")
    w.choose("8", "7")
    yield from _rules(w, "seventh")
    w.press("Add an ally")
    yield Stop("set-up apocalypse")
    w.press("Teams…")
    yield Stop("team builder")
    w.press("Save…")
    yield Stop("save army")


def _rules(w, name):
    w.press("Rules")
    yield Stop(f"rules {name}")
    w.click(w.buttons()[3][0].rect.center)
    yield Stop(f"rules {name} 2")
    w.press("Options")
    yield Stop(f"rules {name} options")
    w.app.close()


def roster(w):
    user_folder().mkdir(parents=True, exist_ok=True)
    w.post(pygame.DROPFILE, file=str(written(user_folder(), as_xml(wardens()))))
    for tab in ("Units", "Guesses", "Automated", "Not automated"):
        w.press(next(label for label in w.labels if label.startswith(tab)))
        yield Stop(f"import {tab}")
    w.chip("Build…", "Old Lore")
    yield Stop("ability builder")


def army_builder(w):
    for edition, name in ((8, "orks-mounted"), (7, "orks-mounted-7th")):
        w.app.show(builder := ArmyBuilder(w.app, load_army(name), (), print, print))
        for page, opened in {"army": (None,), "unit": (0,), "type": (2, 0), "weapon": (0, 0, 0)}.items():
            builder.work.open(*opened)
            yield Stop(f"army builder {edition} {page}")


@cache
def _played(scenario, allies=1, rounds=99, bot="tactician", **options):
    """A game of people, played by a bot, and how many events led up to each kind of decision."""
    seats, forces = dict.fromkeys(SIDES, ["human"] * allies), dict.fromkeys(SIDES, ())
    options = {key.replace("__", "."): value for key, value in options.items()}
    game, firsts = game_of(make_any_setup(scenario, seats, forces, 2, options)), {}
    while game.decision and game.state.round <= rounds:
        firsts.setdefault(game.decision.kind, len(game.events))
        game.apply(BOTS[bot](*question_for(game)))
    return game, firsts


def _decision(w, name, game):
    """With a model or a unit in hand, and the pointer on an enemy."""
    w.sit_at(game)
    name = f"{name} {game.decision.kind}"
    if isinstance(w.screen, Curtain):
        w.main_button()
    elif game.decision.kind == "order":
        w.open_secret()
    if w.screen is not w.battle:
        yield Stop(f"{name} dialog")
        w.app.close()
    if game.decision.kind in ("move", "charge", "shoot", "cast"):
        yield Stop(name)
        w.tool.take(next(iter(w.tool.ready())))
        name += " in hand"
    models, choice = game.state.models.values(), game.decision.choices[0]
    aims = [getattr(choice, key, None) for key in ("target", "option")] + [*getattr(choice, "targets", ())]
    found = [m for m in models if m.on_table and {m.id, getattr(m, "unit", m.id)} & {*aims}]
    at = found[0].position if found else (22, 14)
    yield Stop(name, partial(w.hover, partial(w.spot, at)))


def _decisions(w, name, *games):
    met = set()
    for game, firsts in games:
        for kind in [kind for kind in firsts if kind not in met]:
            met.add(kind)
            yield from _decision(w, name, game_of(game.setup, game.events[: firsts[kind]]))


def skirmish(w):
    yield from _decisions(w, "skirmish", *map(_played, SCENARIOS[:4]))


def warheim(w):
    for name in ("charged", "dispelling", "pursuing", "dancing", "war_cry", "blessing"):
        yield from _decision(w, "warheim", getattr(warheim_window, name)())
    w.sit_at(warheim_window.charged())
    yield Stop("reaction's odds", partial(w.hover, partial(w.model, "blue-1")))
    yield Stop("always", w.opening("Always…"))
    w.sit_at(warheim_window.casting("fireball", "portal", "searing_breath", "aether_armour"))
    yield Stop("power dice", partial(w.hover, partial(w.model, "blue-1")))
    w.click(w.battle.stage._card.rect.center)
    yield Stop("model sheet")
    w.app.close()
    w.press("Menu")
    w.press("Standing orders…")
    yield Stop("standing orders")


def own_book(w):
    w.press("For the owner of the book…")
    yield Stop("own book")
    w.press("Show the confirmed values too")
    for key in ("shooting", "terrain", "weapons", "abilities"):
        w.screen._open(next(section for section in w.screen._sections if section.key == key))
        yield Stop(f"own book {key}")


def eighth(w):
    apocalypse = _played("team-operations", 2, 1, "random", points=600, apocalypse__clock=True)
    yield from _decisions(w, "eighth", _played("team-operations", points=800), apocalypse)
    riding = [tank(10, 20, W=1, capacity=10), squad(count=3, inside="blue-1")]
    field = Battlefield(red=[squad(10, 2, gun())], blue=riding, asking=True).play("shoot")
    yield from _decision(w, "eighth built", field.do(Fire("red-1", "blue-1"), dice=[6, 6, 5]).game)


def seventh_edition(w):
    yield from _decisions(w, "seventh", _played("team-operations", rounds=2, edition=7, points=800))
    field = seventh(red=[troops(10, 10, BLAST)], blue=[troops(10, 20, count=5), far_off()], seed=3)
    yield from _decision(w, "seventh built", field.play("shoot", "move").do(Fire("red-1", "blue-1")).game)
    field = seventh(red=[psyker(10, 10)], blue=[troops(10, 25), far_off()], seed=1)
    field.play("witchfire", "move", after=[WarpGathered("red", 4, 0)])
    yield from _decision(w, "seventh built", field.game)
    field = seventh(red=[psyker(10, 10, 2), troops(15, 10)], blue=[psyker(10, 25)]).begin_turn(dice=[3, 1])
    yield from _decision(w, "seventh built", field.game)
    field.dice.rolls += [4, 4, 4, 1, 6, 1, 1]
    w.click(w.unit("red-2"))
    yield from _decision(w, "seventh built", field.game)
    dropping = troops(abilities=(Ability("Teleport", (Arrives(),)),))
    field = seventh(red=[dropping, far_off("red")], blue=[far_off()], turn=2)
    field.play("reserves", "move", dice=[3])
    yield from _decision(w, "seventh built", field.game)
    field.do(field.row("red-1", 10, 44), dice=[4, 3, 4, 91, 2])
    yield from _decision(w, "seventh built", field.game)
    w.press("Help")
    yield Stop("help seventh")


def _at(w, played, kind):
    game, firsts = played
    w.sit_at(game_of(game.setup, game.events[: firsts[kind]]))
    w.app.show(w.battle)


def battle(w):
    _at(w, _played("ice-and-fire", core="classic"), "shoot")
    yield Stop("unit card", partial(w.hover, partial(w.model, next(iter(w.tool.ready())))))
    yield Stop(
        "how to win",
        partial(w.hover, lambda: (1100 * w.app.scale, (w.battle.mission.rect.top + 9) * w.app.scale)),
    )
    yield Stop("hint", w.ask_for_a_hint)
    w.press("Ruler")
    yield Stop("ruler")
    w.press("Put the ruler away")
    w.app.open(Curtain(w.app, "red", HandDialog(w.app, w.game.view("red"), "red", None, print)))
    yield Stop("curtain")
    w.main_button()
    yield Stop("hand")
    w.app.close()
    w.app.open(ConsentDialog(w.app, "blue", print))
    yield Stop("consent")
    w.app.close()
    w.press("Menu")
    yield Stop("menu")
    for label in ("Save as…", "Settings…"):
        w.press(label)
        yield Stop(f"menu {label}")
        w.app.close()
    yield Stop("menu Load…", w.opening("Load…"))
    w.app.close()
    w.press("Referee mode")
    yield Stop("referee")
    yield Stop("referee Marker…", w.opening("Marker…"))

    def add_a_model():  # its list is worded with the button
        del w.app.stack[w.app.stack.index(w.battle) + 1 :]
        w.app.rebuild()
        w.frames()
        w.press(tr("Model…"))

    yield Stop("referee Model…", add_a_model)
    w.app.close()
    w.click(w.model(w.game.decision.models[0]))
    yield Stop("referee model")
    for label in ("Dice…", "Score…"):
        w.press(label)
        yield Stop(f"referee {label}")
        w.app.close()
    w.press("Play on")
    w.app.change_settings(replace(w.app.settings, dice="real"))
    w.frames()
    w.battle.act(next(choice for choice in w.game.decision.choices if isinstance(choice, Shoot)))
    w.until(lambda: w.screen is not w.battle)
    yield Stop("real dice")
    w.app.change_settings(replace(w.app.settings, dice="engine"))
    broken = w.battle

    def fail():
        w.app.stack = [broken]
        rescue(w.app, ValueError("1"))

    yield Stop("rescue", fail)


def library(w):
    for scenario in ("toll-gate", "magic-trough"):
        _at(w, _played(scenario, rounds=1), "move")
        yield Stop(scenario)
        yield Stop(
            f"{scenario} how to win",
            partial(w.hover, lambda: (1100 * w.app.scale, (w.battle.mission.rect.top + 9) * w.app.scale)),
        )


def operations(w):
    _at(w, _played("team-operations", points=800), "shoot")
    state = w.game.state
    unit = state.units[next(iter(w.tool.ready()))]
    w.put_down()
    yield Stop("model card", partial(w.hover, partial(w.unit, unit.id)))
    for name, dialog in {
        "unit sheet": UnitSheetDialog(w.app, state, unit),
        "orders": LaidOrders(w.app, state, "red"),
        "help eighth": w.battle.stage.help(w.app),
    }.items():
        w.app.open(dialog)
        yield Stop(name)
        w.app.close()


def replays(w):
    w.app.go.game(_played("occupy")[0])
    w.press("Score sheet")
    yield Stop("score sheet with a long ending")
    games = {"skirmish": _played("ice-and-fire")[0], "operations": _played("team-operations", points=800)[0]}
    for name, game in games.items():
        w.app.go.game(game)
        w.screen.go_to(len(game.events) * 2 // 3)
        yield Stop(f"replay {name}")
        w.press("Score sheet")
        yield Stop(f"score sheet {name}")
        yield Stop(f"trace {name}", partial(_trace, w))
    w.app.show(w.battle)
    w.press("Branch from here")
    yield Stop("branch")
    w.press("Play both sides")
    w.app.show(w.battle)
    w.press("Menu")
    yield Stop("branch menu")


def _trace(w):
    del w.app.stack[2:]
    w.app.rebuild()
    w.frames(1)
    _, side, entry = next(row for row in w.screen.rows if row[2].events)
    w.app.open(TraceDialog(w.app, w.game, side, entry))


def tour_steps(w, scenario):
    """Each step, played to its end."""
    performance = tour_for(scenario)
    w.app.show(screen := TourScreen(w.app, performance))
    for number in range(len(performance.tour.steps)):
        screen.go_to(number)
        w.until(lambda number=number: screen.number == number)
        screen.jump_to(screen.scene.end)
        w.app.frame(5)  # lets the camera arrive
        yield Stop(f"tour {scenario} {number + 1}")


def tours(w):
    for scenario in SCENARIOS:
        yield from tour_steps(w, scenario)


def presenter(w):
    def present(on):  # without filling the display, which has a size of its own
        w.app.settings = replace(w.app.settings, presenter=on)
        w.app._display = 0 if on else None

    present(True)
    _at(w, _played("ice-and-fire", core="classic"), "shoot")
    yield Stop("presenter battle")
    for stop in tour_steps(w, "team-operations"):
        if stop.name.endswith((" 9", " 13")):
            yield Stop(f"presenter {stop.name}")
    w.app.show(BotLoop(w.app))
    yield Stop("presenter bot loop")
    present(False)


def lab(w):
    w.press("Playtest lab…")
    yield Stop("lab")
    for _ in SIDES:
        w.choose("Normal bot", "Random bot")
    w.choose("Nothing", "Round limit")
    w.click(w._showing("200")[0].rect.center)
    w.type("2")
    w.press("Play the games")
    w.until(lambda: "Open the report" in w.labels)
    yield Stop("lab findings")
    for tab, start, name in (
        ("Balance", "Find the fairest", "balance"),
        ("Review", "Review the game", "review"),
    ):
        w.press(tab)
        if name == "balance":
            w.choose("Nothing", "Round limit")
        yield Stop(f"lab {name}")
        w.press(start)
        w.until(lambda: w.screen.experiment.snapshot.games)
        w.press("Stop")
        w.until(lambda: not w.screen.busy)
        yield Stop(f"lab {name} findings")


def campaign(w):
    w.press("Campaign and tournament…")
    w.press("Warband builder")
    yield Stop("builder")
    w.press("Custom model…")
    yield Stop("custom model")
    w.press("Cancel")
    w.press("Band editor…")
    w.screen.draft.fields["name"] = "1"
    for number, recruit in enumerate(w.screen.draft.recruits, 2):
        recruit["type"] = str(number)
    w.app.rebuild()
    yield Stop("band editor")
    w.chip("2", "list")
    for tab in ("Profile", "Equipment", "Special rules", "May buy"):
        w.chip(tab, "tab")
        yield Stop(f"band editor {tab}")
    w.press("Back")
    w.press("Discard")
    w.screen.hire(replace(w.screen.draft.warband.models[0], type="Wizard"))
    yield Stop("builder spells")
    w.screen.hire(replace(w.screen.draft.warband.models[0], type="Soldier"))
    yield Stop("question", w.opening("Back"))
    w.click(w.buttons()[1][0].rect.center)
    w.press("New tournament")
    yield Stop("new tournament")
    (listed := user_folder() / "1").parent.mkdir(parents=True, exist_ok=True)
    listed.write_text("1;P0;12:30\n2;P1;12:45\n", "utf-8")
    w.post(pygame.DROPFILE, file=str(listed))
    yield Stop("entrants' columns")
    w.press("Take 2 entrants")
    yield Stop("entrants from a list")
    w.press("Back")
    w.press("New campaign")
    w.press("Against a friend")
    w.screen.applicants = [each._replace(name=f"P{n}") for n, each in enumerate(w.screen.applicants)]
    yield Stop("new campaign")
    w.press(next(label for label in w.labels if label.endswith(" battles…")))
    yield Stop("battles")
    w.app.close()
    w.press("Begin")
    yield Stop("journey")
    show_campaigns(w.app)
    yield Stop("hub")


def tournament(w):
    app, cup = w.app, campaigns.people(5)
    binder = Binder(cup, free_path("1"))
    campaigns.enter(cup, 0, "red")
    show_tournament(app, binder)
    yield Stop("rounds")
    yield Stop("export", w.opening("Export CSV…"))
    app.close()
    yield Stop("late entrant", w.opening("Late entrant…"))
    app.show(FormScreen(app, binder, 0, 1, print))
    yield Stop("result form")
    w.chip("Still there")
    yield Stop("fate")
    app.show(BoardScreen(app, binder, print))
    yield Stop("projector standings")
    w.press("Pairings")
    yield Stop("projector pairings")
    app.show(AfterScreen(app, binder, 0, "red", print))
    yield Stop("after")
    w.press("Roll the rest")
    yield Stop("after rolled")
    w.go_through_the_aftermath()
    yield Stop("trade")
    w.press("Done")
    app.show(EntrantScreen(app, binder, cup.tables[0].sides["red"].entrant, print))
    yield Stop("entrant")
    game = SkirmishGame(cup.setup(0, 1))
    app.show(TableBattle(app, binder, 1, game, print))
    w.until(lambda: w.tool)
    yield Stop("tournament battle")
    w.press("Menu")
    yield Stop("tournament menu")
    app.show(TableBattle(app, binder, 1, _played("gates-of-hell")[0], print))
    app.open(w.battle.result_dialog())
    yield Stop("tournament score sheet")


def pictures(w):
    picture = str(painted(user_folder() / "1.png"))
    w.sit_at(_played("ice-and-fire", rounds=0)[0])
    w.press("Menu")
    w.press("Pictures…")
    yield Stop("pictures")
    w.post(pygame.DROPFILE, file=picture)
    yield Stop("pictures mat")
    w.chip("Soldier 2")
    yield Stop("pictures model")
    w.app.show(ArmyBuilder(w.app, load_army("orks-1200"), [], print, print))
    w.screen.work.open(3)
    w.post(pygame.DROPFILE, file=picture)
    w.chip("Only this model")
    yield Stop("pictures unit")


def editor(w):
    w.press("Scenario editor…")
    yield Stop("editor start")
    for scenario in ("gates-of-hell", "team-operations"):
        w.app.show(EditorScreen(w.app, open_draft(scenario)))
        w.session.change({("name",): "1", ("summary",): "2"})
        for page in w.session.pages:
            if page.optional and w.draft.data[page.key] is None:
                w.session.switch(page)
            w.session.open(page.key)
            yield Stop(f"editor {scenario} {page.key or 'name'}")

    def opening(*control):
        def again():  # a dialog is worded when it opens
            del w.app.stack[1:]
            w.app.rebuild()
            w.frames()
            w.use(*control)

        return again

    w.app.show(EditorScreen(w.app, open_draft("magic-trough")))
    w.session.change({("name",): "1", ("summary",): "2", ("source",): "3"})
    for key in ("models", "errands", "rules"):
        w.session.open(key)
        yield Stop(f"editor with {key}")
    for name, control in {
        "ready-made": ("ready-made",),
        "moments": ("value", ("rules", 0, "when")),
        "effects": ("add", ("rules", 0, "do")),
        "number": ("value", ("rules", 0, "do", 0, "count")),
    }.items():
        yield Stop(f"editor {name}", opening(*control))
    w.session.open("")
    yield Stop("editor typing", opening(("name",)))
    w.app.close()
    w.app.open(DiscardDialog(w.app, w.draft))
    yield Stop("editor discard")


VISITS = (
    title,
    set_up,
    roster,
    army_builder,
    skirmish,
    warheim,
    own_book,
    eighth,
    seventh_edition,
    battle,
    library,
    operations,
    replays,
    tours,
    presenter,
    lab,
    campaign,
    tournament,
    pictures,
    editor,
)
