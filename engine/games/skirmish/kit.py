"""What a fighter's equipment comes to in play."""

from __future__ import annotations

from msgspec import Struct

from engine.core.terms import item_name
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.forces import Fighter
from engine.text.words import listed


class Grip(Struct, frozen=True, cache_hash=True):
    """What a model holds in close combat: a weapon, and perhaps a second, its shield or its buckler."""

    main: str
    second: str | None = None
    shield: bool = False
    buckler: bool = False

    @property
    def other(self) -> str | None:
        return self.second or ("shield" if self.shield else "buckler" if self.buckler else None)

    def __str__(self) -> str:
        return (f"{self.main} and {self.other}" if self.other else self.main).replace("_", " ")

    def spoken(self) -> str:
        return listed(map(item_name, filter(None, (self.main, self.other))))


class Kit(Struct, frozen=True, cache_hash=True):
    """`grips` are the ways to hold the close-combat weapons, the usual one first."""

    grips: tuple[Grip, ...]
    missiles: tuple[str, ...]
    armour: int | None
    shield: bool
    helmet: bool
    weight: int = 0
    rules: tuple[str, ...] = ()


def _takes_one_hand(weapon: str, charts: Charts) -> bool:
    rules = charts.arm(weapon).keys
    return "thrown" in rules if charts.weapons[weapon].range else "two_hands" not in rules


def kit_of(fighter: Fighter, charts: Charts) -> Kit:
    worn = {item.kind: item for name in fighter.equipment if (item := charts.protection.get(name))}
    weapons = [name for name in fighter.equipment if name in charts.weapons]
    if is_maimed := "one_armed" in fighter.traits:
        worn = {kind: item for kind, item in worn.items() if kind not in ("shield", "buckler")}
        weapons = [name for name in weapons if _takes_one_hand(name, charts)]
    melee = [name for name in weapons if not charts.weapons[name].range]
    melee += filter(None, (charts.weapons[name].fights_as for name in weapons))
    grips: list[Grip] = []
    for index, main in enumerate(melee):
        rules = charts.arm(main).keys
        ways = [Grip(main, shield=True)] if "shield" in worn and "two_hands" not in rules else []
        ways += [Grip(main, buckler=True)] * ("buckler" in worn and "two_hands" not in rules)
        if "hand_weapon" in rules and not is_maimed:
            others = melee[:index] + melee[index + 1 :]
            ways += [Grip(main, other) for other in others if "hand_weapon" in charts.arm(other).keys]
        grips += ways or [Grip(main)]
    return Kit(
        grips=tuple(dict.fromkeys(grips)),
        missiles=tuple(dict.fromkeys(name for name in weapons if charts.weapons[name].range)),
        armour=worn["armour"].save if "armour" in worn else None,
        shield="shield" in worn,
        helmet="helmet" in worn,
        weight=sum(item.weight for item in worn.values()),
        rules=tuple(rule for item in worn.values() for rule in item.rules),
    )
