"""Odds that have been worked out before. A game has thousands of attacks, but few that differ."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Generic, TypeVar

from msgspec.structs import replace

from engine.core.state import Memo
from engine.games.skirmish.attacks import in_first_turn
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.contact import engagements, held_by
from engine.games.skirmish.perks import surroundings
from engine.games.skirmish.state import Battle, Model
from engine.geometry.shapes import disc

_MOST_KNOWN, _MOST_CHARTS = 20_000, 4
_APART = 200.0
_TELLING = frozenset(("afraid", "charged", "stood_up", "kept_off", "scorched"))

T = TypeVar("T")


class Known(Generic[T]):
    """Figures by what they follow from, for each set of charts. Charts cannot be hashed and are slow to
    compare, so each set is compared with the others only when it is first met."""

    def __init__(self) -> None:
        self._met: dict[int, tuple[Charts, dict[Hashable, T]]] = {}

    def under(self, charts: Charts) -> dict[Hashable, T]:
        if not (found := self._met.get(id(charts))):
            met = [*self._met.values()][-_MOST_CHARTS:]
            found = charts, next((known for other, known in met if other == charts), {})
            self._met = {id(each[0]): each for each in (*met, found)}
        if len(found[1]) > _MOST_KNOWN:
            found[1].clear()
        return found[1]


class ByForm(dict[Hashable, T]):
    """Figures whose keys hold forms. A form is of one set of charts, so these need not ask which."""

    def keep(self, key: Hashable, figure: T) -> T:
        if len(self) > _MOST_KNOWN:
            self.clear()
        self[key] = figure
        return figure


_FORMS = Known[object]()


def form_of(view: Battle, model: Model) -> Hashable:
    """Stands for all that an attack reads of its maker or its target, but for who and where it is."""
    asked, decisions, forms = view.memo.get("forms") or (None, None, dict[int, tuple[object, Model]]())
    if asked is not view.models or decisions != view.decisions:  # a bot changes no view that it has asked
        view.memo["forms"] = view.models, view.decisions, (forms := {})
    if (found := forms.get(id(model))) is None:
        # A token is quicker to look up than what it stands for. Holding the model keeps its id its own.
        found = forms[id(model)] = _FORMS.under(view.charts).setdefault(_form(view, model), object()), model
    form: Hashable = found[0]
    return form


def _form(view: Battle, m: Model) -> Hashable:
    is_outnumbered = m.nature.perks and m.id in engagements(view) and len(held_by(view, m)) > 1
    return (
        m.fighter.rank,
        m.nature,
        m.profile,
        m.kit,
        m.grip,
        m.wounds,
        m.status,
        m.fleeing,
        m.charms,
        (m.empty or m.burst) and (m.empty, m.burst, m.fighter.equipment),
        m.flags & _TELLING,
        not m.foes or in_first_turn(view, m),
        bool(is_outnumbered),
        ("parry", m.id) in view.spent,
        ("critical", m.id) in view.spent,
        surroundings(view, m),
    )


def build_of(model: Model) -> Hashable:
    """All that `face_to_face` keeps of a model, but its grip."""
    return model.fighter.rank, model.nature, model.profile, model.kit


def face_to_face(view: Battle, *pair: Model) -> Battle:
    """A table with only these two on it, unhurt and out of each other's reach."""
    models = {
        m.id: Model(
            m.id,
            m.side,
            m.fighter,
            m.profile,
            m.kit,
            m.grip,
            m.profile.wounds,
            disc(_APART * place, 0.0, 0.5),
            on_table=True,
            frenzied=m.frenzied,
            nature=m.nature,
        )
        for place, m in enumerate(pair)
    }
    return replace(view, models=models, radiant=(), in_play=(), spent=frozenset(), memo=Memo(), kept=Memo())
