"""Running a tournament: rounds, results, drop-outs, and each warband's way from one battle to the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from hashlib import blake2b

from msgspec.structs import replace

from engine.bots.seats import HELPER, play_with, seat_named
from engine.core.dice import SeededDice
from engine.core.errors import BadInput, pick
from engine.core.players import HUMAN
from engine.core.state import SIDES, Side, opponent
from engine.games.skirmish.campaign import bot_spending, mustering
from engine.games.skirmish.campaign.aftermath import Sequence
from engine.games.skirmish.campaign.chores import Aftermath
from engine.games.skirmish.campaign.entrant_names import as_read
from engine.games.skirmish.campaign.pairing import pair
from engine.games.skirmish.campaign.results import Result
from engine.games.skirmish.campaign.standings import Standing, ranked, seat_in
from engine.games.skirmish.campaign.state import Place, Record, Table
from engine.games.skirmish.campaign.warband_draft import one_hero_a_line
from engine.games.skirmish.forces import Force
from engine.games.skirmish.game import SkirmishGame
from engine.games.skirmish.kind import SKIRMISH
from engine.games.skirmish.recruiting import Band, Warband, fighters_of, muster
from engine.games.skirmish.setup import Setup
from engine.text.language import later, tr, trn
from engine.text.words import listed


class Tournament:
    """Rounds and tables count from 0. Every die depends on the seed and on where it is rolled, so the
    order in which tables are played, and any stop on the way, changes nothing."""

    def __init__(self, record: Record) -> None:
        self.record = record

    # What there is to know

    @property
    def round(self) -> int:
        return len(self.record.rounds) - 1

    @property
    def tables(self) -> list[Table]:
        return self.record.rounds[-1] if self.record.rounds else []

    @property
    def open_tables(self) -> list[int]:
        return [number for number, table in enumerate(self.tables) if not table.is_decided]

    @property
    def bot_tables(self) -> list[int]:
        """The open tables where no person sits."""
        return [n for n in self.open_tables if not any(map(self.is_person, self.tables[n].places))]

    @property
    def terms(self) -> Record:
        """All that was settled before the first battle."""
        return replace(self.record, rounds=[])

    @property
    def is_last_round(self) -> bool:
        playing = sum(not entrant.dropped for entrant in self.record.entrants)
        return not self.allows_trade or playing < len(SIDES)

    @property
    def allows_trade(self) -> bool:
        """There is no trade after the last battle."""
        return len(self.record.rounds) < len(self.record.scenarios)

    @property
    def is_over(self) -> bool:
        return self.is_last_round and not self.open_tables

    @property
    def is_played_out(self) -> bool:
        """Over, and not for want of entrants."""
        return not self.allows_trade and not self.open_tables

    def name_of(self, place: Place) -> str:
        return self.record.entrants[place.entrant].name

    def is_person(self, place: Place) -> bool:
        return self.record.entrants[place.entrant].seat == HUMAN

    def entrant_named(self, name: str) -> int:
        names = [entrant.name for entrant in self.record.entrants]
        alike = [each for each in names if each == name] or [n for n in names if as_read(n) == as_read(name)]
        return names.index(alike[0] if alike else pick(later("entrant", "unknown"), name, names))

    def meetings(self) -> Counter[frozenset[int]]:
        """How often each two entrants have fought."""
        fought = (table for tables in self.record.rounds for table in tables if table.result)
        return Counter(frozenset(place.entrant for place in table.places) for table in fought)

    def band_of(self, warband: Warband) -> Band:
        return self.record.bands[warband.band]

    def force_of(self, warband: Warband) -> Force:
        return muster(warband, self.band_of(warband), self.record.charts)

    def warband_of(self, entrant: int) -> Warband:
        """An entrant's warband, as its last finished aftermath left it."""
        for tables in reversed(self.record.rounds):
            if seat := seat_in(tables, entrant):
                table, place = seat[0], seat[0].sides[seat[1]]
                if place.after and not place.after.chores:
                    return place.after.warband
                sat_out = table.is_decided and not table.result
                return mustering.rested(place.warband) if sat_out else place.warband
        return self.record.entrants[entrant].warband

    def standings(self) -> list[Standing]:
        entrants = range(len(self.record.entrants))
        return list(ranked(self.record, [self.force_of(self.warband_of(n)).prestige for n in entrants]))

    def table(self, round_: int, number: int) -> Table:
        """A table where a battle is fought. Raises `BadInput` for a bye, or one that does not exist."""
        rounds = self.record.rounds
        if not 0 <= round_ < len(rounds):
            raise BadInput(
                tr(
                    "there is no round {round}; the tournament is in round {current}",
                    round=round_ + 1,
                    current=len(rounds),
                )
            )
        count = sum(not table.is_bye for table in rounds[round_])
        if not 0 <= number < count:
            raise BadInput(
                trn(
                    "there is no table {number}; round {round} has {n} table",
                    "there is no table {number}; round {round} has {n} tables",
                    count,
                    number=number + 1,
                    round=round_ + 1,
                )
            )
        return rounds[round_][number]

    def setup(self, round_: int, number: int, *, by_bots: bool = False) -> Setup:
        record, sides = self.record, self.table(round_, number).sides
        seats = {side: record.entrants[place.entrant].seat for side, place in sides.items()}
        setup = Setup(
            record.scenarios[round_],
            record.charts,
            {side: self.force_of(place.warband) for side, place in sides.items()},
            {side: HELPER if by_bots and seat == HUMAN else seat for side, seat in seats.items()},
            self._seed(round_, number),
        )
        setup.check()
        return setup

    def _seed(self, *where: object) -> int:
        return int.from_bytes(blake2b(repr((self.record.seed, *where)).encode(), digest_size=4).digest())

    # Rounds

    def pair_round(self) -> None:
        """Pair the next round. An unfinished aftermath is rolled for its player, who keeps the loot."""
        if waiting := self.open_tables:
            tables = listed(str(number + 1) for number in waiting)
            raise BadInput(
                tr(
                    "round {round} still needs the result of table {tables}",
                    round=self.round + 1,
                    tables=tables,
                )
            )
        if self.is_last_round:
            raise BadInput(tr("the tournament is over"))
        for number in range(len(self.tables)):
            self._play_steps(number, for_people=True)
        met, byes = self.meetings(), Counter[int]()
        for table in (table for tables in self.record.rounds for table in tables):
            if not table.result:
                byes.update(place.entrant for side, place in table.sides.items() if side != table.conceded)
        playing = [row.entrant for row in self.standings() if not row.dropped]
        rounds_after = len(self.record.scenarios) - len(self.record.rounds) - 1
        pairs = pair(playing, lambda a, b: met[frozenset((a, b))], byes.__getitem__, rounds_after)
        # In a campaign the player is always Red.
        seated = (sorted(two, key=lambda n: n != 0 or not self.record.campaign) for two in pairs)
        self.record.rounds.append([Table([self.arriving(n) for n in two if n is not None]) for two in seated])
        self.record.clock_ends = None

    def arriving(self, entrant: int) -> Place:
        """Its place in the round that is being paired."""
        table, side = seat_in(self.tables, entrant) or (None, "red")
        foe = table.sides.get(opponent(side)) if table else None
        dice = SeededDice(self._seed(self.round + 1, "before", entrant))
        booty = foe.after.taken if foe and foe.after else ()
        warband, news = mustering.before_a_battle(self.warband_of(entrant), booty, self.record.rules, dice)
        return Place(entrant, warband, news=news)

    def is_of_table(self, round_: int, number: int, game: SkirmishGame) -> bool:
        setup = self.setup(round_, number)
        return (game.setup.seed, game.setup.forces) == (setup.seed, setup.forces)

    def simulate(self, number: int) -> SkirmishGame:
        """Bots play a table of this round, in people's seats too. It changes nothing here."""
        game = SkirmishGame(self.setup(self.round, number, by_bots=True))
        play_with(game, {side: SKIRMISH.bots[seat_named(seat)] for side, seat in game.setup.seats.items()})
        return game

    def enter(self, round_: int, number: int, result: Result) -> None:
        """Enter or correct a result. In an earlier round that changes the points, and not the warbands
        or later pairings."""
        table = self.table(round_, number)
        table.result, table.conceded = result, None
        if round_ != self.round:
            return
        for side, place in table.sides.items():
            place.after = Aftermath(place.warband, ())
            (sequence := self.sequence(number, side)).begin(selling=self.allows_trade)
            place.after = sequence.now
        self._play_steps(number)

    def drop(self, entrant: int, dropped: bool = True) -> None:
        """Drop an entrant, or let it come back. Its unfinished battle is conceded, or taken up again."""
        self.record.entrants[entrant].dropped = dropped
        if not (seat := seat_in(self.tables, entrant)) or (table := seat[0]).is_bye or table.result:
            return
        gone = [side for side, place in table.sides.items() if self.record.entrants[place.entrant].dropped]
        if table.conceded not in gone:  # of two that leave, the first has conceded
            table.conceded = next(iter(gone), None)
        for place in table.places:
            if place.after and not gone:  # a list that was taken for the next battle, which is this one again
                place.warband, place.after = place.after.warband, None

    def replace_warband(self, entrant: int, warband: Warband, band: Band) -> None:
        """Give an entrant the list for its next battle, where lists are kept on paper."""
        record, seat = self.record, seat_in(self.tables, entrant)
        if not seat:
            raise BadInput(
                tr("{entrant} is not playing in this round", entrant=record.entrants[entrant].name)
            )
        warband, place = ready(warband, record.bands.get(warband.band, band), record), seat[0].sides[seat[1]]
        record.bands.setdefault(warband.band, band)
        if seat[0].is_decided:
            place.after = replace(place.after or Aftermath(warband, ()), warband=warband, chores=(), dead=())
            self._play_steps(self.tables.index(seat[0]))
        else:
            place.warband = warband

    # After a battle

    def unfinished(self) -> Iterator[tuple[int, Side]]:
        """The tables and sides of this round where a person has steps left. Those who wait come last."""
        for number, table in enumerate(self.tables):
            sides = [s for s, p in table.sides.items() if p.after and p.after.chores and self.is_person(p)]
            is_known = {side: self._sells(number, side) is not None for side in sides}
            yield from ((number, side) for side in sorted(sides, key=is_known.__getitem__))

    def _sells(self, number: int, side: Side, round_: int = -1) -> int | None:
        """How much loot a side sells, if it has said."""
        after = self.record.rounds[round_][number].sides[side].after
        if after and any(chore.kind == "offer" for chore in after.chores):
            return None
        return (after.market.offered or 0) if after else 0

    def sequence(self, number: int, side: Side) -> Sequence:
        table, record, round_ = self.tables[number], self.record, self.round
        place, result = table.sides[side], table.result
        assert place.after is not None and result is not None
        own, other = (self.force_of(table.sides[each].warband).prestige for each in (side, opponent(side)))
        return Sequence(
            place.after,
            result.of(side),
            result.winner == side,
            record.rules,
            self.band_of(place.warband),
            record.charts,
            SeededDice(self._seed(round_, "after", place.entrant)),
            other - own,
            lambda: self._sells(number, opponent(side), round_),
        )

    def keep(self, number: int, side: Side, sequence: Sequence) -> None:
        """A bot that waited for this side's sale goes on."""
        self.tables[number].sides[side].after = sequence.now
        self._play_steps(number)

    def hurry(self, number: int, side: Side) -> None:
        """Take a person's steps up to the sale, for which the other side waits. The trade stays theirs."""
        bot_spending.finish(sequence := self.sequence(number, side), trading=False, up_to="trade")
        self.keep(number, side, sequence)

    def _play_steps(self, number: int, *, for_people: bool = False) -> None:
        """As far as the bots of a table can. Twice round, since the first may wait for the second."""
        for side, place in [*self.tables[number].sides.items()] * 2:
            is_bot = not self.is_person(place)
            if place.after and place.after.chores and (is_bot or for_people):
                sequence = self.sequence(number, side)
                bot_spending.finish(sequence, trading=is_bot and self.allows_trade)
                place.after = sequence.now


def ready(warband: Warband, band: Band, record: Record) -> Warband:
    """A legal list, with what it did not spend as its treasury."""
    warband = one_hero_a_line(warband, band)
    muster(warband, band, record.charts)
    left = record.charts.warband.crowns - sum(f.cost for f in fighters_of(warband, band, record.charts))
    return warband if warband.crowns is not None else replace(warband, crowns=left)
