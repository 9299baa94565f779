"""The closing darkness and the meteors."""

from __future__ import annotations

from typing import Literal

from engine.core.dice import DiceText, chance, parse_dice, totals
from engine.core.marks import Rule
from engine.core.terms import notation
from engine.core.units import Few, Inches, Length
from engine.games.skirmish.spells import Hits
from engine.geometry.shapes import EPS, Shape, disc, under
from engine.text.language import tr


class Darkness(Rule, frozen=True):
    """The light is a disc about the table's centre, which shrinks by `dice` inches each round."""

    dice: DiceText = "D6"
    caught: Literal["any_part", "wholly"] = "any_part"
    min_radius: Inches = 0

    def __post_init__(self) -> None:
        if totals(self.dice)[0][0] < 0:
            raise ValueError(
                tr(
                    "{dice} can come out below 0, and the darkness never draws back",
                    dice=notation(parse_dice(self.dice)),
                )
            )

    def closed(self, light: Shape, by: int) -> Shape:
        return disc(light.x, light.y, max(light.radius - by, min(self.min_radius, light.radius)))

    def takes(self, light: Shape, base: Shape) -> bool:
        if light.radius <= EPS:
            return True
        lit = under(light, base)
        return lit != "wholly" if self.caught == "any_part" else lit == "not"

    def steps(self, light: Shape) -> list[tuple[Shape, float]]:
        """Each light that the next roll may leave, widest first, with its probability."""
        return [(self.closed(light, total), share) for total, share in totals(self.dice)]


class Meteors(Hits, frozen=True, kw_only=True):
    """The die shows `countdown` in round 1 and one less each round, down to 1."""

    countdown: Few = 6
    dice: DiceText = "D6"
    in_round_1: bool = False
    template: Length = 5

    def shown(self, round_: int) -> int:
        return max(1, self.countdown - max(0, round_ - 1))

    def rolled_in(self, round_: int) -> bool:
        return round_ > 1 or self.in_round_1

    def chance_in(self, round_: int) -> float:
        return chance(self.dice, self.shown(round_)) if self.rolled_in(round_) else 0.0
