"""The five families of words. A word is a frozen struct in one of them, and its class names its `kind`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar
from zlib import crc32

import msgspec
from msgspec import Struct

from engine.core.decisions import snake_case
from engine.core.families import Family
from engine.core.game import Flow
from engine.core.lines import Gauge
from engine.core.marks import Mark
from engine.core.paths import leaves
from engine.core.terrain import Piece
from engine.rules.aims import Aim, Marking, Standing
from engine.rules.ledger import Rewarded
from engine.rules.now import Now, SideWord
from engine.rules.spots import Spot
from engine.rules.who import Who
from engine.rules.wording import Wording
from engine.text.language import later, tr, trc


class Kind(Struct, frozen=True, dict=True, tag_field="kind", tag=snake_case):
    """The struct that every word is, beside its family."""


class Word(Wording, Family):
    """`NAME` is its entry in the editor's lists, and its docstring that in the manual. `EXAMPLE` is how it
    is written, and what the editor begins it with. `GAME` is set if only that game has it."""

    __slots__ = ()
    NAME: ClassVar[str]
    EXAMPLE: ClassVar[dict[str, Any]] = {}
    GAME: ClassVar[str] = ""
    ASKS: ClassVar[bool] = False
    """Whether it may stop to ask a player, which it cannot do in the middle of a move or a fight."""
    FOR_A_SIDE: ClassVar[bool] = False
    """Whether it is about the side in question, though none of its fields says so."""
    OF_A_MODEL: ClassVar[bool] = False
    """Whether it brings its own “this model”, for the words in it."""
    ON_PAPER: ClassVar[bool] = False
    """Whether a result form says enough to work it out. If not, the form asks what came of it."""

    def gives(self) -> Iterator[str]:
        """What it can bring into a game, as `what` or `what:name`."""
        yield from ()

    def needs(self) -> Iterator[str]:
        """What another word must give for this one to mean anything."""
        yield from ()

    def faults(self) -> Iterator[str]:
        yield from ()

    def suits(self, edition: int, **values: object) -> bool:
        """Whether that edition of its game has a place for it, with these values in place of its own."""
        return True

    def markings(self, now: Now) -> Iterator[Marking]:
        """What it draws, besides the places that it names."""
        yield from ()

    def gauge(self, now: Now) -> Gauge | None:
        """Its reading beside the table, if it has one of its own."""
        return None

    @property
    def asks(self) -> bool:
        return self.ASKS

    @property
    def on_paper(self) -> bool:
        inner = (word for word in self.walk() if word is not self)
        return self.ON_PAPER and all(map(is_on_paper, inner))


def is_on_paper(word: Wording) -> bool:
    if isinstance(word, Who):
        return not word.in_ and word.pick == "all" and word.state in ("on_table", "out", "in_play", "any")
    return not isinstance(word, Word) or word.on_paper


class Place(Word):
    """Ground with a name."""

    __slots__ = ()
    FAMILY = later("place", "unknown")
    name: str
    mark: Mark
    DRAWN: ClassVar[bool] = True
    IS_LAID: ClassVar[bool] = False
    """Whether it lies where it was once put, whoever asks."""

    def spots(self, now: Now) -> Sequence[Spot]:
        raise NotImplementedError

    def is_off(self, width: float, depth: float) -> bool:
        """Whether it starts wholly outside a table of this size."""
        return False

    def set_up(self, now: Now) -> Flow:
        """After the terrain: whatever is rolled or chosen for it then."""
        yield from ()

    def settle(self, now: Now) -> Flow:
        """Whatever is rolled for it only when a rule is about to use it."""
        yield from ()


class Count(Word):
    """A number that can be read off the game, for the side in question."""

    __slots__ = ()
    FAMILY = later("count", "unknown")
    PLAIN = "number"
    THINGS: ClassVar[str] = ""

    def value(self, now: Now) -> int:
        raise NotImplementedError

    def aims(self, now: Now) -> Iterator[Aim]:
        """How the side could make it greater."""
        raise NotImplementedError

    def aims_down(self, now: Now) -> Iterator[Aim]:
        """How it could make it less."""
        yield from ()

    @property
    def is_still(self) -> bool:
        """Whether no model's move can change it."""
        return self.on_paper

    def of_the_side(self) -> Count:
        """As it is meant where a side is said to have it."""
        return self

    def noun(self) -> str:
        """What it counts, in the plural, as after “more”."""
        return "".join(part.text for part in self.parts(self.THINGS)) if self.THINGS else self.spoken()

    def more_than_the_enemy(self) -> str:
        """A whole clause, where “has more … than the enemy” would read badly."""
        return ""

    def exactly(self, number: int) -> str:
        """A whole clause, where “the number of … is exactly” would read badly."""
        return ""

    def against_half_of(self, whole: Count, test: str) -> str:
        """A whole clause. The `test` is “more than”, say."""
        return tr("{of} is {test} half of {than}", of=self, test=test, than=whole)

    def label(self) -> str:
        """A word or two, for the tally beside the table. With none it is not shown there."""
        return tr(self.NAME)


class Condition(Word):
    """Something that holds or does not, for the side in question."""

    __slots__ = ()
    FAMILY = later("condition", "unknown")
    ONE_SIDE: ClassVar[bool] = False
    """Whether it can hold for only one side in a game."""

    def holds(self, now: Now) -> bool:
        raise NotImplementedError

    def aims(self, now: Now) -> Iterator[Aim]:
        """How the side could make it hold."""
        raise NotImplementedError

    def aims_against(self, now: Now) -> Iterator[Aim]:
        """How it could keep it from holding."""
        yield from ()

    def tally(self, now: Now) -> tuple[str, int] | None:
        """A label and a figure for how near the side is. With no label it takes its rule's name."""
        return None

    def tally_is_nobodys(self, now: Now) -> bool:
        """Whether its tally counts what belongs to neither side, though it holds for one."""
        return False

    def reading(self, now: Now) -> str:
        """The tally in words that can follow its rule's name, where it is the same for both sides."""
        return ""

    def stirred_by(self) -> Sequence[Who] | None:
        """The models whose moves can make it hold, if nothing else but a model's fall can. It saves time."""
        return None

    def standing(self, now: Now) -> Standing:
        return "holds" if self.holds(now) else "open"

    def progress(self, now: Now) -> str:
        """Its `standing` in a few words, for a task card."""
        return tr(_PROGRESS[self.standing(now)])

    def fits_a_form(self, now: Now) -> bool:
        """Whether it may have held in a game that left what the form says."""
        return self.holds(now) if self.on_paper else self.standing(now) != "impossible"


_PROGRESS: dict[Standing, str] = {
    "impossible": later("Impossible"),
    "failed": later("Failed"),
    "open": later("Open", "task"),
    "holds": later("Holds so far"),
    "done": later("Completed"),
}


class Effect(Word):
    """Something that happens."""

    __slots__ = ()
    FAMILY = later("effect", "unknown")
    RAISES: ClassVar[tuple[str, ...]] = ()
    """The moments that it can bring about any number of times, and so the rules that it can set off."""
    COUNTS: ClassVar[bool] = False
    """Whether it keeps a count, so that its rule's condition belongs in the tally beside the table."""
    MAY_DECIDE: ClassVar[bool] = False
    """Whether an ending can read what it changes as the game ends."""
    AFTER_THE_END: ClassVar[bool] = False
    """Whether it can be played once the game is over."""
    LASTS: ClassVar[bool] = False
    """Whether it can hold for as long as a condition does."""
    QUIET: ClassVar[bool] = False
    """Whether its own line in the log says enough, without the rule's name."""
    REWARDS: ClassVar[str] = ""
    """`model` or `side`, if a result form must know of it."""

    def play(self, now: Now) -> Flow:
        raise NotImplementedError

    def is_vain(self, now: Now) -> bool:
        """Whether it would change nothing, so that it is not worth a roll or an offer."""
        return False

    def raises(self) -> Iterator[str]:
        yield from self.RAISES

    def worth(self, now: Now, wishes: Sequence[Aim]) -> float:
        """To the side in question, which has these aims already."""
        raise NotImplementedError

    def aims(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        """What the side should do about it, besides bringing it on or not."""
        yield from ()

    def reward(self, now: Now, times: int) -> None:
        """A form says that it came about so many times, for this model or side."""
        raise NotImplementedError

    @property
    def fingerprint(self) -> int:
        """The same after saving, which turns a 6 into 6.0, and after the word gains a field."""
        given = ((leaf.path, leaf.value) for leaf in leaves(self) if leaf.value)
        values = [(path, float(value) if isinstance(value, int) else value) for path, value in given]
        return crc32(msgspec.json.encode([type(self).__name__, values]))

    def faults_on(self, who: Who, moment: str) -> Iterator[str]:
        """Why it could do nothing to these models at this moment."""
        yield from ()

    def give(self, now: Now, times: int) -> None:
        """Give its reward in play, and say so, for the battle's own result form."""
        if times:
            to = now.models[0].id if self.REWARDS == "model" else now.side or ""
            now.emit(Rewarded(now.rule, self.fingerprint, to, times))
            self.reward(now, times)

    def give_to(self, now: Now, sides: SideWord, per: Count | None) -> None:
        """Each side counts for itself. Beside “the enemy”, though, “own” can only mean the other."""
        for side in now.players(sides):
            own = now.for_side(side)
            self.give(own, per.value(now if sides == "enemy" else own) if per else 1)

    def sketch(self, size: tuple[float, float]) -> Sequence[Piece]:
        """The terrain that it lays in an average game, for maps that are drawn before play."""
        return ()


class Errand(Word):
    """Something that a model may do, if its player wants."""

    __slots__ = ()
    FAMILY = later("errand", "unknown")
    name: str
    mark: Mark
    on: bool

    def set_up(self, now: Now) -> None:
        """After the terrain: whatever is dealt for it then."""

    def wanted(self, now: Now, wishes: Sequence[Aim]) -> Iterator[Aim]:
        raise NotImplementedError


FAMILIES: tuple[type[Word], ...] = (Place, Count, Condition, Effect, Errand)


def said_together(conditions: Sequence[Condition]) -> str:
    texts = [condition.spoken() for condition in conditions]
    while len(texts) > 1:
        texts[:2] = [trc("conditions", "{first}, and {second}", first=texts[0], second=texts[1])]
    return "".join(texts)
