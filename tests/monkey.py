"""Random clicks, drags, keys and resizes, on every screen of the real window.

It opens no browser, the lab plays two games at most, and the file dialog answers at once with one of `files`.
"""

import shutil
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random
from unittest.mock import patch

import pygame
from msgspec.structs import replace

import assets
from engine import new_game, play_out
from engine.bots.seats import question_for
from engine.files.folders import user_folder
from engine.games.bots import BOTS
from engine.games.registry import game_of
from engine.lab import workers
from scenes.screens.lab import experiment
from scenes.ui.widgets import Widgets
from tests.window import Window

SAMPLES = Path(__file__).parent / "samples"
_KEYS = [
    *range(pygame.K_a, pygame.K_z + 1), *range(pygame.K_0, pygame.K_9 + 1), *range(pygame.K_F1, pygame.K_F10),
    *[pygame.K_SPACE, pygame.K_ESCAPE, pygame.K_RETURN] * 6, pygame.K_TAB, pygame.K_BACKSPACE,
    pygame.K_DELETE,
    pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN,
    pygame.K_HOME, pygame.K_END, pygame.K_COMMA, pygame.K_PERIOD, pygame.K_PLUS, pygame.K_MINUS,
]  # fmt: skip
_TEXTS = (
    "7",
    "0",
    "-3",
    "1,5",
    "99999999999",
    "Żółć",
    "<img src=x>",
    "{0}",
    "%s",
    "../..",
    " ",
    "K6",
    "\U0001f3b2",
)
_SIZES = (960, 540), (1000, 900), (1280, 720), (1366, 600), (400, 300), (1600, 900)
_LEAVING = "Quit", "Title screen", "Back", "Cancel", "Rules", "Help"
_SCENARIOS = "gates-of-hell", "ice-and-fire", "two-towers", "battle-at-the-gate", *["team-operations"] * 3


class Monkey(Window):
    def __init__(self, seed):
        super().__init__(camera="follows" if seed % 2 else "still")
        self.rng, self.seen, self.done = Random(seed), Counter(), []
        self._samples = Path(shutil.copytree(SAMPLES, user_folder("samples")))  # the window writes to them
        self.files = sorted(
            [*self._samples.glob("*/*.*"), *assets.ROOT.glob("[wsa]*/*.toml"), Path(__file__)]
        )

    def frames(self, count=2):
        self.app.frame(0.25)

    def post(self, kind, **fields):
        """A quick hand gets several events into one frame."""
        pygame.event.post(pygame.Event(kind, fields))
        if kind == pygame.MOUSEMOTION and self.rng.random() < 0.9:
            self.frames()

    def wander(self, gestures):
        def cut(study):
            study.job = replace(study.job, games=2)
            return study

        with ExitStack() as stack:
            begin = experiment.Experiment.__init__
            for patcher in (
                patch("webbrowser.open"),
                patch.object(Widgets, "browse", lambda *given: given[-1](self.rng.choice(self.files))),
                patch.object(
                    experiment.Experiment, "__init__", lambda e, study, minutes: begin(e, cut(study), minutes)
                ),
                patch.object(experiment, "workers", lambda *_, **__: workers.workers(1)),
            ):
                stack.enter_context(patcher)
            self._start_somewhere()
            for _ in range(gestures):
                self.seen[type(self.screen).__name__] += 1
                self._gesture()
                assert "went wrong" not in self.notice, self.notice
                if self.screen.busy:
                    time.sleep(0.001)  # for the bots' threads
            self.app.stack[0].close_down()

    def _start_somewhere(self):
        rng, app = self.rng, self.app
        if (whim := rng.random()) < 0.45:
            app.go.game(self._game())
        elif whim < 0.6:
            self.post(pygame.DROPFILE, file=str(rng.choice(sorted(self._samples.glob("*/*.tournament")))))
        else:
            self.press(rng.choice([label for label in self.labels if label != "Quit"]))
        self.frames()

    def _game(self):
        rng, scenario = self.rng, self.rng.choice(_SCENARIOS)
        options = {"edition": rng.choice((7, 8))} if scenario == "team-operations" else {}
        game = new_game(scenario, red="tactician", blue="tactician", seed=rng.randrange(999), options=options)
        if rng.random() < 0.15:
            play_out(game)
        for _ in range(rng.choice((0, 15, 45, 70, 100, 140))):
            if game.decision:
                game.apply(BOTS["tactician"](*question_for(game)))
        seats = {"red": "human", "blue": rng.choice(("human", "human", "tactician"))}
        return game_of(replace(game.setup, seats=seats), game.events)

    def _somewhere(self):
        """Mostly on something."""
        rng, screen, (width, height) = self.rng, self.screen, self.app.surface.size
        widgets = [
            widget.rect.center
            for widget in self.widgets()
            if widget.visible
            and hasattr(widget, "text")
            and (widget.text not in _LEAVING or rng.random() < (0.15 if screen is self.battle else 1))
        ]
        chips = getattr(getattr(screen, "chips", None), "drawn", ())
        drawn = [[value * self.app.scale for value in rect.center] for rect, _ in chips]
        models = getattr(getattr(getattr(screen, "game", None), "state", None), "models", {})
        on_table = screen is self.battle and hasattr(screen, "table")
        bases = [self.spot(model.position) for model in models.values() if model.on_table] if on_table else []
        anywhere = [(rng.uniform(0, width), rng.uniform(0, height))]
        return rng.choice(rng.choice([kind for kind in (widgets, drawn, bases, bases, anywhere) if kind]))

    def _gesture(self):
        rng, whim = self.rng, self.rng.random()
        if self.screen is not self.battle and rng.random() < 0.08:
            step = self.key, pygame.K_ESCAPE
        elif whim < 0.6:
            step = self.click, self._somewhere(), rng.choice((1,) * 9 + (2, 3))
        elif whim < 0.78:
            start = self._somewhere()
            near = [value + rng.uniform(-80, 80) for value in start]
            step = rng.choice((self.drag,) * 9 + (self.hold,)), start, rng.choice((near, self._somewhere()))
        elif whim < 0.92:
            step = self.key, rng.choice(_KEYS), rng.choice((0,) * 5 + (pygame.KMOD_CTRL, pygame.KMOD_SHIFT))
        elif whim < 0.955:
            step = self.wheel, rng.choice((-5, -1, 1, 5))
        elif whim < 0.99:
            step = self._write, rng.choice(_TEXTS)
        elif whim < 0.994:
            step = self._drop, rng.choice(self.files)
        else:
            step = self._resize, rng.choice(_SIZES)
        self.done.append((type(self.screen).__name__, step[0].__name__, *step[1:]))
        step[0](*step[1:])
        self.frames()

    def _write(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def _drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))

    def _resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.post(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])
