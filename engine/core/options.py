"""Rule options: named handles on numbers in a scenario or chart."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct

from engine.core.marks import Mark
from engine.text.language import tr

Value = bool | int | float | str


class Option(Struct, frozen=True):
    """`sets` is the dotted path of the value that the option changes; the value there is the default.

    `choices` are offered in the window. With `free`, any other valid value may be typed.
    """

    key: str
    sets: Annotated[str, Meta(extra={"kind": "path"})]
    text: str
    choices: tuple[Value, ...]
    free: bool = False
    mark: Mark = "R"

    def value_in(self, holder: object) -> Value:
        for name in self.sets.split("."):
            holder = getattr(holder, name, None) if isinstance(holder, Struct) else None
        if not isinstance(holder, Value):
            raise ValueError(
                tr(
                    "option {key} sets “{sets}”, which is not a value in this file",
                    key=self.key,
                    sets=self.sets,
                )
            )
        return holder


def value_text(value: Value) -> str:
    """A value as it is typed after `--set KEY=`."""
    return (
        str(value).lower()
        if isinstance(value, bool)
        else f"{value:g}"
        if isinstance(value, float)
        else str(value)
    )
