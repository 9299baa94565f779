"""Tournaments and aftermaths built by hand. Red and Blue are both the shipped Reikland list:

0 Captain, 1 Wizard, 2 Priest, 3 Sergeant, 4 Soldier × 4 (the standard, the musician), 5 Crossbowman × 2,
6 Swordsman × 2.
"""

from copy import deepcopy
from functools import cache

from msgspec.structs import replace

from engine.core.dice import ScriptedDice
from engine.games.skirmish.campaign import enrolling
from engine.games.skirmish.campaign.enrolling import Applicant
from engine.games.skirmish.campaign.form_scoring import score_form
from engine.games.skirmish.campaign.result_form import Account, Report
from engine.games.skirmish.campaign.tournament import Tournament

HELL, SONG, TOWERS, GATE = range(4)


def people(count=2, warband="reikland", **how):
    return enrolling.found("Cup", [Applicant(f"P{n}", warband) for n in range(count)], 1, **how)


def enter(tournament, table=0, winner="nobody", round_=None, **accounts):
    round_ = tournament.round if round_ is None else round_
    tournament.enter(
        round_, table, result := score_form(tournament.setup(round_, table), Report(winner, **accounts))
    )
    return result


@cache
def _founded(warband, **options):
    return people(warband=warband, options=options).record


def at(battle, warband="reikland", core="classic", **options):
    """A tournament of two in which nothing has happened before that battle."""
    record = _founded(warband, core=core, **options)
    record = replace(record, entrants=deepcopy(record.entrants), rounds=deepcopy(record.rounds))
    tournament = Tournament(record)
    record.scenarios = record.scenarios[battle:] + record.scenarios[:battle]
    return tournament


class After:
    """Red's classic aftermath, with scripted dice. With `experience` false the scenario gives none."""

    def __init__(self, *fates, battle=HELL, winner="nobody", experience=False, **account):
        self.tournament = tournament = at(battle)
        result = score_form(tournament.setup(0, 0), Report(winner, Account(fates, **account)))
        if not experience:
            result = replace(result, red=replace(result.red, experience={}))
        tournament.enter(0, 0, result)
        self.sequence = tournament.sequence(0, "red")
        self.sequence.dice = ScriptedDice()

    def step(self, *dice):
        """It must use exactly these."""
        self.sequence.dice.rolls += dice
        self.sequence.step()
        assert self.sequence.now.dice_used == len(self.sequence.dice.rolls)
        return self

    def skip_to(self, kind):
        """By dice that change nothing for anybody who is hurt."""
        sequence = self.sequence
        while sequence.now.chore.kind != kind:
            if choices := sequence.choices():
                sequence.choose(choices[0])
                continue
            sequence.dice.rolls += [4] * 20
            sequence.step()
            del sequence.dice.rolls[sequence.now.dice_used :]
        return self

    @property
    def warband(self):
        return self.sequence.now.warband

    @property
    def next(self):
        return self.sequence.now.chore.kind

    def next_force(self):
        """Red's fighters by name, as the next battle's set-up has them."""
        self.skip_to("trade").sequence.trade(self.warband)
        self.tournament.keep(0, "red", self.sequence)
        self.tournament.pair_round()
        side = next(side for side, place in self.tournament.tables[0].sides.items() if place.entrant == 0)
        return {fighter.name: fighter for fighter in self.tournament.setup(1, 0).forces[side].fighters}
