"""Which tables each edition has."""

from __future__ import annotations

from engine.games.operations.editions.eighth.charts import EighthRules
from engine.games.operations.editions.seventh.charts import SeventhRules

EditionRules = EighthRules | SeventhRules
CHARTS: dict[int, type[EighthRules] | type[SeventhRules]] = {8: EighthRules, 7: SeventhRules}
