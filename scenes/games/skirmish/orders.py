"""The standing orders of a skirmish."""

from engine.core.decisions import Choose, Done
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.steps import Ask
from scenes.play.standing_orders import Matter, Order
from scenes.ui.words import later

_FOR_ME = Order(later("Choose for me"))
_MATTERS = (
    Matter(
        Ask.REACT,
        later("Charge reactions"),
        (Order(later("React for me")), Order(later("Always hold"), Done())),
    ),
    Matter(
        Ask.DISPEL,
        later("Enemy spells"),
        (Order(later("Dispel for me")), Order(later("Never dispel"), Done())),
    ),
    Matter(
        Ask.PURSUE,
        later("Pursuit"),
        (
            _FOR_ME,
            Order(later("Always pursue"), Choose("pursue")),
            Order(later("Never pursue"), Choose("stay")),
        ),
    ),
    Matter(Ask.STANCE, later("Dances and stances"), (_FOR_ME,)),
    Matter(Ask.STRIKE, later("Whom to strike"), (_FOR_ME,)),
)


def matters_of(charts: Charts) -> tuple[Matter, ...]:
    """The classic game asks too little to need any."""
    return _MATTERS if charts.reactions.enabled or charts.magic.pools or charts.pursuit.enabled else ()
