"""What people call entrants, warbands and seats."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from unicodedata import category, normalize

from engine.bots.seats import BOT_SEATS, level_of, seat_named
from engine.core.errors import BadInput, folded, unknown
from engine.core.players import HUMAN
from engine.core.units import Name
from engine.files.conform import conform
from engine.files.content import catalogue, described
from engine.games.skirmish.files.charts import load_charts
from engine.games.skirmish.files.content import describe, load_band
from engine.text.language import later, named, tr, trc
from engine.text.locales import LANGUAGES, speaking


def as_read(name: str) -> str:
    """A key that is equal for names that look the same, however their accents are encoded."""
    return folded("".join(sign for sign in normalize("NFKC", name) if category(sign) != "Cf"))


def new_name(name: str, taken: Iterable[str]) -> str:
    if not any(sign.strip() and category(sign) != "Cf" for sign in name):
        raise BadInput(tr("an entrant needs a name"))
    if as_read(name) in map(as_read, taken):
        raise BadInput(tr("two entrants are called “{name}”", name=name))
    checked: str = conform(name, Name)
    return checked


class Names:
    """Warbands and seats, by every name that is shown for them in any language. A band stands for the
    warband that shares its file's name."""

    def __init__(self) -> None:
        forces: dict[str, str] = {force["id"]: force["name"] for force in described("warband", describe)}
        self._forces = forces
        bands, charts = dict[str, str](), load_charts()
        for key in forces.keys() & catalogue("band").keys():
            with suppress(BadInput):  # it is reported if that warband is chosen
                bands[key] = load_band(catalogue("band")[key], charts).name
        self._warbands = {key: key for key in forces} | {name: key for key, name in forces.items()}
        self._seats = {seat: seat for seat in (HUMAN, *BOT_SEATS)}
        for code in LANGUAGES:
            with speaking(code):
                for key, name in (*forces.items(), *sorted(bands.items())):
                    self._warbands.setdefault(named("force", name), key)
                self._seats[trc("seat", "A person")] = HUMAN
                for seat in BOT_SEATS:
                    level = level_of(seat) or seat
                    self._seats |= {tr(level): seat, tr("{level} bot", level=level): seat}
        self._warband_keys = {as_read(name): key for name, key in reversed(self._warbands.items())}
        self._seat_keys = {as_read(name): seat for name, seat in self._seats.items()}

    def is_warband(self, text: str) -> bool:
        return as_read(text) in self._warband_keys or text.lower().endswith(".toml")

    def is_seat(self, text: str) -> bool:
        return as_read(text) in self._seat_keys

    @property
    def warbands(self) -> list[str]:
        return list(self._warband_keys)

    def warband(self, text: str, folder: Path = Path()) -> str:
        if not text or text.lower().endswith(".toml"):
            return text and str(folder / text.replace("\\", "/"))
        if not self.is_warband(text):
            offered = [*self._forces, *(named("force", name) for name in self._forces.values())]
            raise unknown(later("warband", "unknown"), text, offered)
        return self._warband_keys[as_read(text)]

    def seat(self, text: str) -> str:
        return self._seat_keys.get(as_read(text)) or seat_named(text or HUMAN)
