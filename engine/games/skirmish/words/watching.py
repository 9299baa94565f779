"""What models can see, for sentries and for beasts that wake."""

from __future__ import annotations

from collections.abc import Iterator

from engine.core.units import Inches
from engine.games.skirmish.eyes import battle
from engine.games.skirmish.sight import sees
from engine.geometry.shapes import within
from engine.rules.aims import Aim
from engine.rules.now import Now
from engine.rules.who import THIS, Who
from engine.rules.word import Condition, Kind
from engine.text.language import later


class Sees(Condition, Kind, frozen=True):
    """One of some models is standing, and sees a `target` that is not hidden: at any distance, or `within` so
    far."""

    who: Who = THIS
    target: Who = Who(side="enemy")
    within: Inches = 0

    NAME, GAME = later("A model sees another"), "skirmish"
    EXAMPLE = {"within": 8}
    SAYS = later("any {who:one} sees any {target:one}")
    ALSO = {"within": later("no more than {within} away")}

    def template(self) -> str:
        return later("{who} sees any {target:one}") if self.who.pointed else self.SAYS

    def holds(self, now: Now) -> bool:
        state = battle(now)
        watchers = [state.models[model.id] for model in self.who.find(now)]
        targets = [state.models[model.id] for model in self.target.find(now) if model.on_table]
        return any(
            (not self.within or within(watcher.shape, target.shape, self.within))
            and sees(state, watcher, target)
            for watcher in watchers
            for target in targets
            if watcher.standing and watcher.id != target.id
        )

    def aims(self, now: Now) -> Iterator[Aim]:
        yield from ()
