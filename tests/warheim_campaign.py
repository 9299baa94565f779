"""Red's steps after a battle by the Warheim tables, with scripted dice. Blue is the same list."""

from msgspec.structs import replace

from engine.core.dice import ScriptedDice
from engine.games.skirmish.campaign.chores import Choice, Chore
from engine.games.skirmish.campaign.form_scoring import score_form
from engine.games.skirmish.campaign.result_form import Account, Fate, Report
from engine.games.skirmish.campaign.step_words import choice_text, chore_text, happening_text
from tests.campaigns import HELL, at


def down(name, **more):
    return Fate(name, "enemy", **more)


class Steps:
    """The scenario's experience is replaced by `points`, by entry, unless that is None."""

    def __init__(self, *fates, warband="reikland", points=(), winner="nobody", came=None, **options):
        self.tournament = tournament = at(HELL, warband, "warheim", **options)
        place = tournament.tables[0].sides["red"]
        place.warband = came(place.warband) if came else place.warband
        result = score_form(tournament.setup(0, 0), Report(winner, Account(fates)))
        if points is not None:
            result = replace(result, red=replace(result.red, experience=dict(points), survival={}))
        tournament.enter(0, 0, result)
        self.sequence = tournament.sequence(0, "red")
        self.sequence.dice, self.sequence.rival = ScriptedDice(), lambda: 0

    def _with(self, dice, act):
        """It must use exactly these, and all must be sayable."""
        sequence = self.sequence
        assert chore_text(sequence, sequence.now.chore)[0]
        assert all(choice_text(sequence, choice)[0] for choice in sequence.choices())
        sequence.dice.rolls += dice
        act()
        assert sequence.now.dice_used == len(sequence.dice.rolls)
        assert all(text.endswith(".") for text in self.story)
        return self

    def step(self, *dice):
        return self._with(dice, self.sequence.step)

    def choose(self, kind, key="", number=0, dice=()):
        return self._with(dice, lambda: self.sequence.choose(Choice(kind, key, number)))

    def explore(self, *dice, then=()):
        """With as many explorers as there are dice, and no sale to follow."""
        sequence = self.sequence
        sequence.share = replace(sequence.share, standing=(0,) * len(dice))
        sequence.note(chores=(Chore("explore"), Chore("trade")))
        return self.step(*dice, *then)

    def sale(self, loot, *dice):
        self.sequence.change(loot=loot, crowns=0)
        self.sequence.note(chores=(Chore("thrift"), Chore("offer"), Chore("sale"), Chore("trade")))
        return self.step(*dice)

    @property
    def story(self):
        return [happening_text(event, self.sequence.charts) for event in self.sequence.now.story]

    @property
    def warband(self):
        return self.sequence.warband

    @property
    def next(self):
        return self.sequence.now.chore.kind

    @property
    def keys(self):
        return [choice.key or choice.kind for choice in self.sequence.choices()]

    @property
    def living(self):
        return {fighter.name: fighter for fighter in self.sequence.fighters}

    def next_setup(self):
        """With the steps that are left dropped."""
        self.sequence.note(chores=())
        self.tournament.keep(0, "red", self.sequence)
        self.tournament.pair_round()
        sides = self.tournament.tables[0].sides
        return self.tournament.setup(1, 0), next(side for side in sides if sides[side].entrant == 0)


def edited(index, **changes):
    def change(warband):
        models = warband.models
        return replace(
            warband, models=(*models[:index], replace(models[index], **changes), *models[index + 1 :])
        )

    return change
