"""Kinds of value in rule data, with the limits that a file must keep to."""

from typing import Annotated

from msgspec import Meta

LARGEST_TABLE = 144

Inches = Annotated[float, Meta(ge=0, le=LARGEST_TABLE)]
Length = Annotated[float, Meta(ge=0.05, le=LARGEST_TABLE)]
Coordinate = Annotated[float, Meta(ge=-LARGEST_TABLE, le=LARGEST_TABLE)]
Position = tuple[Coordinate, Coordinate]
Measured = Annotated[float, Meta(ge=-1e6, le=1e6)]
"""A coordinate in an action. The rules refuse one off the table, but could not measure one past this."""
Outline = Annotated[tuple[Position, ...], Meta(max_length=64)]
Degrees = Annotated[float, Meta(ge=-360, le=360)]
Factor = Annotated[float, Meta(ge=0, le=10)]
Share = Annotated[float, Meta(ge=0.01, le=1)]
Few = Annotated[int, Meta(ge=0, le=10)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]
Name = Annotated[str, Meta(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f]*$")]
Key = Annotated[str, Meta(extra={"kind": "key"})]
"""A name in a chart, read without regard to case, spaces or dashes."""
Sentence = Annotated[str, Meta(max_length=1000, pattern=r"^[^\x00]*$")]
PictureName = Annotated[str, Meta(max_length=255)]
"""A file beside the one that names it, or in the user's pictures. "" is none. No rule reads it."""
Photos = Annotated[tuple[PictureName, ...], Meta(max_length=200)]
"""The models of an entry take them in turn."""
