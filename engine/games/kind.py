"""All that a game gives to the shared code. Each wing fills it in once, in its own `kind.py`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from engine.bots.hints import Advice, Helper
from engine.bots.look_ahead import Foresight
from engine.bots.seats import Bot
from engine.core.decisions import Action, Decision
from engine.core.dice import DiceSource
from engine.core.events import DiceRolled, Event
from engine.core.figures import Figure, Measures, Part
from engine.core.game import Game, RuleSet
from engine.core.lines import Entry, Line, RollWords
from engine.core.options import Option, Value
from engine.core.paths import Keys
from engine.core.referee_lines import referee_line
from engine.core.rulebook import Chapter
from engine.core.state import Side
from engine.files.documents import Contents
from engine.rules.now import Now

if TYPE_CHECKING:
    from engine.drafts.editor import Editor
    from engine.games.guide import Guide
    from engine.paper.printer import Printer


class Forces(NamedTuple):
    """How `inchwise list` has them: under which key and heading, from files of which format."""

    key: str
    heading: str
    format: str
    describe: Callable[[Path], dict[str, object]]


class FileChecks(Protocol):
    """`SNIFFED` knows the formats that are not TOML. A check returns what a file holds, then warnings."""

    @property
    def SNIFFED(self) -> Mapping[str, Callable[[Path], bool]]: ...

    @property
    def CHECKS(self) -> Mapping[str, Callable[[Path], list[str]]]: ...


class Playtest(NamedTuple):
    """What the lab needs to review a scenario, and to change its forces."""

    seen: Callable[[Any, Side | None], Now]
    round_cap: str
    """The path of the number of rounds that a game may last."""
    fielded: Callable[[str, Any], Any]
    """A force by its name, as it would take the field in a set-up."""
    cost: Callable[[Any], int]
    idlers: Callable[[Any], dict[Side, dict[str, Part]]]
    """For each kind of model in a finished game, how many never acted and how many there were."""
    is_unused: Callable[[Any, Keys], bool]
    """Whether a scenario pays no heed to one of its values, such as the depth of zones that it has not."""
    is_idle: Callable[[Any, Keys], bool]
    """Whether a value of a scenario plainly has no say in who wins it."""
    chart_labels: Callable[[Any], Mapping[Keys, str]]
    """What the tables of some charts are called, and those of their values that a player would change."""


class ChartsFile(NamedTuple):
    """`told` says how to play with them, once they are in a file."""

    format: str
    data: dict[str, Any]
    told: Callable[[Path], str]


class Variants(NamedTuple):
    """A set-up's changed parts, as their files would hold them."""

    force: Callable[[Any, Any, str | None], dict[str, Any]]
    """From the set-up, the force, and its name or file if that is known."""
    charts: Callable[[Any], ChartsFile]


class Kind(NamedTuple):
    """An `Any` here is the game's own scenario, charts, set-up or state."""

    # Playing
    name: str
    """As it stands in saves."""
    scenario: type[Any]
    setup: type[Any]
    rules: Callable[[Any], RuleSet[Any]]
    game: Callable[[Any, Sequence[Event], DiceSource | None], Game[Any]]
    modules: tuple[ModuleType, ...]
    """Those that define its actions and events."""
    bots: Mapping[str, Bot]
    foresight: Callable[..., Foresight[Any]]
    explain: Callable[[Any, Decision, Action], Advice]
    helper: Helper
    # Files
    format: str
    """Of its scenarios."""
    usual_scenario: str
    load_scenario: Callable[[str | Path], Any]
    load_rules: Callable[[str | Path, Mapping[str, Value], Sequence[Path]], tuple[Any, Any]]
    make_setup: Callable[..., Any]
    core_options: Callable[[], tuple[Option, ...]]
    forces: Forces
    update_save: Callable[[Contents], None]
    # Words
    own_line: Callable[[Any, Event], Line | None]
    in_full: Callable[[Any, Event, Line], Line]
    roll_words: Callable[[DiceRolled], RollWords]
    verdict_of: Callable[[Any], tuple[str, str]]
    sheet: Callable[[Any, Side], dict[str, list[Entry]]]
    rulebook: Callable[[Any, Any], list[Chapter]]
    round: str
    in_which_round: str
    unit: str
    """What its score is in."""
    causes: Mapping[str, str]
    endings: Mapping[str, str]
    option_names: Mapping[str, str]
    option_values: Mapping[str, str]
    # The lab; and the editor, the printer and the tours, which are imported when first wanted
    figures: Mapping[str, Figure]
    measure: Callable[[Any], Measures]
    playtest: Playtest
    variants: Variants
    editor: Callable[[], type[Editor]]
    printer: Callable[[], Printer]
    guide: Callable[[], Guide]

    def line_for(self, state: Any, event: Event) -> Line | None:
        return referee_line(state, event) or self.own_line(state, event)
