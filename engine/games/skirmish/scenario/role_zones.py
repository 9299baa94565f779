"""Where an attacker or a defender deploys, and where reserves arrive: ground measured from a place."""

from __future__ import annotations

from collections.abc import Iterable

import shapely
from msgspec import Struct, field

from engine.core.decisions import Refusal, refuse
from engine.core.units import Inches
from engine.geometry.areas import Area
from engine.geometry.regions import Region, footprint, without
from engine.geometry.shapes import Shape, at_least, gap
from engine.rules.ledger import Figure
from engine.rules.now import Now
from engine.rules.spots import farthest, reaches
from engine.rules.values import PlaceName, place_key, place_name
from engine.rules.who import nearness
from engine.rules.wording import Wording
from engine.text.language import later, tr

_SLIT, _ROUGHLY = 0.001, 0.04


class RoleZone(Wording, Struct, frozen=True):
    """Each base lies wholly in a place, or wholly `within` so far of it."""

    in_: PlaceName = field(default="the table", name="in")
    within: Inches = 0
    also_in: PlaceName = ""
    from_edge: Inches = 0
    from_enemy: Inches = 0
    apart: Inches = 0
    ground_level: bool = False

    SAYS = later("in {in_}")
    ALSO = {
        "within": later("or within {within} of it"),
        "also_in": later("and wholly in {also_in}"),
        "from_edge": later("at least {from_edge} from the edges"),
        "from_enemy": later("at least {from_enemy} from every enemy"),
        "apart": later("each hero and group at least {apart} from the others"),
        "ground_level": later("at ground level"),
    }

    def spoken(self) -> str:
        where = nearness(place_name(self.in_), self.within, wholly=True)
        if place_key(self.in_) == "table":
            where = tr("anywhere")
        return ", ".join([where, *(self.clause(name) for name in self.clauses() if name != "within")])

    def region(self, now: Now) -> Region:
        """For shading and for bots; `check` decides."""
        (width, depth), edge = now.state.board.size, self.from_edge
        ground: Region = shapely.box(0, 0, width, depth).buffer(-edge)
        for place, far in ((self.in_, self.within), (self.also_in, 0.0)):
            if place:
                near = [spot.ground.polygon.buffer(far, quad_segs=8) for spot in now.spots(place)]
                ground = ground.intersection(shapely.union_all(near))
        enemies = self._enemies(now) if self.from_enemy else ()
        roofs = [each.area.polygon for each in now.state.board.platforms] if self.ground_level else []
        return without(ground, [*roofs, *(footprint(enemy.shape, self.from_enemy) for enemy in enemies)])

    @staticmethod
    def _enemies(now: Now) -> Iterable[Figure]:
        return [m for m in now.state.models.values() if m.on_table and m.side in now.players("enemy")]

    def check(self, now: Now, model: Figure, base: Shape) -> Refusal | None:
        for place, far in ((self.in_, self.within), (self.also_in, 0.0)):
            grounds = [spot.ground for spot in now.spots(place)] if place else []
            if place and not any(reaches(ground, base, far, wholly=True) for ground in grounds):
                if far and grounds:
                    template = "The base reaches {measured} from {place}; it must be wholly within {limit}."
                    return refuse(
                        "zones",
                        template,
                        min(farthest(g, base) for g in grounds),
                        far,
                        place=place_name(place),
                    )
                return refuse("zones", "The base must be wholly in {place}.", place=place_name(place))
        if not at_least(away := -now.state.board.area.overhang(base), self.from_edge):
            template = "{measured} from the table's edge; models deploy at least {limit} from it."
            return refuse("zones", template, max(away, 0.0), self.from_edge)
        if self.ground_level and now.state.board.platform_under(base):
            return refuse("zones", "Here models deploy at ground level.")
        others = [(enemy, self.from_enemy) for enemy in self._enemies(now)] if self.from_enemy else []
        if self.apart:
            group = [each.id for each in now.eyes.group(now.state, model)]
            own = (m for m in now.state.models.values() if m.on_table and m.side == model.side)
            others += [(friend, self.apart) for friend in own if friend.id not in group]
        for other, limit in others:
            if not at_least(away := gap(base, other.shape), limit):
                template = "{measured} from {other}; models deploy at least {limit} from it."
                return refuse("zones", template, max(away, 0.0), limit, other=other)
        return None


def one_area(region: Region) -> Area | None:
    """The largest part of a region. An area has no holes, so a hair's breadth is cut to each."""
    while True:
        parts = [part for part in shapely.get_parts(region) if isinstance(part, shapely.Polygon)]
        if not parts or (whole := max(parts, key=lambda part: part.area)).area < 0.1:
            return None
        if not whole.interiors:
            break
        inside = shapely.Polygon(whole.interiors[0]).representative_point()
        region = whole.difference(shapely.box(inside.x - _SLIT, -1, inside.x + _SLIT, inside.y))
    corners = shapely.get_coordinates(whole.simplify(_ROUGHLY)).round(4).tolist()
    return Area([(x, y) for x, y in corners[:-1]])
