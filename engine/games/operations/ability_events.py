"""The facts of abilities, stratagems and characters. Each says its own line of the log."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from engine.core.lines import Line
from engine.core.state import Side
from engine.core.terms import rule_name, side_name
from engine.games.operations.abilities.ability import UNTIL, Blessing
from engine.games.operations.names import BLESSINGS, STANCES
from engine.games.operations.state import Battle
from engine.games.operations.steps import Phase
from engine.games.operations.units import Flag, Stance, Unit, Use
from engine.rules.ledger import RuleEvent, View
from engine.text.language import spoken, tr, trn


class Told(RuleEvent, frozen=True):
    ABSTRACT: ClassVar[bool] = True

    def line(self, state: View) -> Line | None:
        assert isinstance(state, Battle)
        return self.told(state)

    def told(self, state: Battle) -> Line | None:
        return None


class BlessingGiven(Told, frozen=True):
    """It takes the place of one that is the same but for its time."""

    unit: str
    blessing: Blessing

    def _others(self, state: Battle) -> tuple[Blessing, ...]:
        own = self.blessing.ability, self.blessing.models
        return tuple(old for old in state.units[self.unit].blessings if (old.ability, old.models) != own)

    def apply(self, state: Battle) -> None:
        state.change_unit(self.unit, blessings=(*self._others(state), self.blessing))
        state.forget()

    def told(self, state: Battle) -> Line | None:
        unit, blessing = state.units[self.unit], self.blessing
        if any((old.name, old.models) == (blessing.name, blessing.models) for old in unit.blessings):
            return None
        text = tr(
            "{unit} gained “{ability}” until {until}.",
            unit=state.models[blessing.models[0]].name if blessing.models else unit.name,
            ability=spoken(BLESSINGS.get(blessing.name, blessing.name)),
            until=UNTIL[blessing.until],
        )
        return Line(text, unit.side)


class BlessingEnded(Told, frozen=True):
    """All of that name, or with `only` the one."""

    unit: str
    name: str
    only: Blessing | None = None

    def apply(self, state: Battle) -> None:
        held = state.units[self.unit].blessings
        kept = tuple(old for old in held if old.name != self.name or self.only not in (None, old))
        state.change_unit(self.unit, blessings=kept)
        state.forget()


class AbilityUsed(Told, frozen=True):
    """`option` is which of its deeds, if it has several."""

    model: str
    ability: str
    target: str
    option: str = ""

    def apply(self, state: Battle) -> None:
        state.uses += (Use(self.model, self.ability, self.target, state.turn_stamp),)

    def told(self, state: Battle) -> Line:
        unit, name = state.units[state.models[self.model].home], rule_name(self.option or self.ability)
        if self.target == state.models[self.model].unit:
            return Line(tr("{unit} used “{ability}”.", unit=unit.name, ability=name), unit.side)
        target = state.units[self.target].name
        return Line(
            tr("{unit} used “{ability}” on {target}.", unit=unit.name, ability=name, target=target), unit.side
        )


class DenialMade(Told, frozen=True):
    """By a psyker that may deny again in this turn."""

    unit: str
    use: str

    def apply(self, state: Battle) -> None:
        state.uses += (Use(f"{self.unit}.1", self.use, self.unit, state.turn_stamp),)


class TestSettled(Told, frozen=True):
    """What an ability has made of a failed test is for that test only."""

    unit: str

    def apply(self, state: Battle) -> None:
        state.change_unit(self.unit, flags=state.units[self.unit].flags - {"steadied", "retests"})


class UnitReadied(Told, frozen=True):
    unit: str
    stance: Stance
    on: bool = True

    def apply(self, state: Battle) -> None:
        ready = state.units[self.unit].ready
        state.change_unit(self.unit, ready=ready | {self.stance} if self.on else ready - {self.stance})


class StratagemUsed(Told, frozen=True):
    side: Side
    stratagem: Literal["reroll", "pass_morale", "fight_next"]
    cost: int

    def apply(self, state: Battle) -> None:
        state.command = state.command | {self.side: state.command[self.side] - self.cost}
        state.stratagems |= {(self.side, self.stratagem, state.card_stamp)}
        if self.stratagem == "pass_morale":  # a ready unit's roll still shows as failed
            state.settle_last_roll()

    def told(self, state: Battle) -> Line:
        text = trn(
            "{side} spends {n} command point, of {had}: {stratagem}.",
            "{side} spends {n} command points, of {had}: {stratagem}.",
            self.cost,
            side=side_name(self.side),
            had=state.command[self.side],
            stratagem=STANCES[self.stratagem],
        )
        return Line(text, self.side, "news")


def _share(state: Battle, id_: str) -> None:
    unit = state.units[id_]
    held = (each for model in state.members(unit) for each in model.talents.abilities if each.shared)
    state.change_unit(
        id_,
        shared=tuple(dict.fromkeys(each for each in held if not each.range)) if state.guests(unit) else (),
    )


class UnitJoined(Told, frozen=True):
    """A character's model fights in the `target` from here on."""

    unit: str
    target: str

    def apply(self, state: Battle) -> None:
        guest, host = state.units[self.unit], state.units[self.target]
        for model in guest.models:
            state.change(model, unit=host.id)
        blessings = tuple(replace(blessing, models=guest.models) for blessing in guest.blessings)
        state.change_unit(
            host.id,
            models=(*host.models, *guest.models),
            flags=host.flags | (guest.flags - {"active"}),
            got_out_of=guest.got_out_of or host.got_out_of,
            blessings=(*host.blessings, *blessings),
        )
        state.change_unit(guest.id, where="joined", host=host.id, models=(), transport=None, blessings=())
        _share(state, host.id)

    def told(self, state: Battle) -> Line:
        guest = state.units[self.unit]
        return Line(
            tr("{unit} joined {host}.", unit=guest.name, host=state.units[self.target].name), guest.side
        )


class UnitParted(Told, frozen=True):
    """A character is a unit of its own again, alive or not. It has done what its host has, and keeps what
    lay on both."""

    unit: str

    def _flags(self, state: Battle, host: Unit) -> frozenset[Flag]:
        """With a card of its own it is active from that, unless its host's has served for both."""
        guest, flags = state.units[self.unit], frozenset[Flag]((*host.flags, "parted"))
        if state.scenario.turn.grain != "unit":
            return flags
        laid = state.orders.get(host.player)
        cards = laid.teams if laid and host.team in laid.teams else (host.team,)
        is_in_time = state.phase == Phase.MOVE and host.team in state.acting and "moved" not in flags
        if all(card in state.played for card in cards) and not is_in_time:
            return frozenset((*flags, "done"))
        return flags if "active" in guest.flags else flags - {"active"}

    def apply(self, state: Battle) -> None:
        guest = state.units[self.unit]
        host, own = state.units[str(guest.host)], f"{guest.id}.1"
        state.change(own, unit=guest.id)
        state.change_unit(
            host.id,
            models=tuple(model for model in host.models if model != own),
            blessings=tuple(blessing for blessing in host.blessings if blessing.models != (own,)),
        )
        state.change_unit(
            guest.id,
            models=(own,) * (own in host.models),
            host=None,
            lost_lately=0 if any(state.models[m].home == host.id for m in host.models) else host.lost_lately,
            flags=self._flags(state, host),
            blessings=tuple(each for each in host.blessings if not each.models or own in each.models),
            **{key: getattr(host, key) for key in ("where", "transport", "broken", "charged_by", "held")},
            **{key: getattr(host, key) for key in ("advance", "got_out_of", "shot_at")},
        )
        _share(state, host.id)

    def told(self, state: Battle) -> Line | None:
        guest = state.units[self.unit]
        text = tr("{unit} left {host}.", unit=guest.name, host=state.units[str(guest.host)].name)
        return Line(text, guest.side) if state.models[f"{guest.id}.1"].wounds else None


class WoundShielded(Told, frozen=True):
    """Look Out Sir."""

    model: str
    by: str

    def told(self, state: Battle) -> Line:
        model = state.models[self.model]
        text = tr("{guard} takes the wound for {model}", guard=state.models[self.by], model=model)
        return Line(text, model.side, "detail")


class ChallengeAnswered(Told, frozen=True):
    """`by` has accepted the model's challenge, or has refused it and does not strike."""

    model: str
    by: str
    accepted: bool

    def apply(self, state: Battle) -> None:
        if self.accepted:
            state.change(self.model, duel=self.by)
            state.change(self.by, duel=self.model)

    def told(self, state: Battle) -> Line:
        names = {"model": state.models[self.model], "other": state.models[self.by]}
        if self.accepted:
            return Line(tr("{other} accepts the challenge of {model}.", **names), None, "news")
        return Line(
            tr("The challenge of {model} is refused, so {other} does not strike.", **names), None, "news"
        )


class DuelEnded(Told, frozen=True):
    model: str

    def apply(self, state: Battle) -> None:
        state.change(self.model, duel=None)
