"""Which tables each edition has."""

from __future__ import annotations

from engine.operations.editions.eighth.charts import EighthRules
from engine.operations.editions.seventh.charts import SeventhRules

EditionRules = EighthRules | SeventhRules
CHARTS: dict[int, type[EighthRules] | type[SeventhRules]] = {8: EighthRules, 7: SeventhRules}
