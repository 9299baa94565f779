"""The chapters on the turn and on psychology."""

from __future__ import annotations

from collections.abc import Sequence

from engine.core.rulebook import Paragraphs, exact, ruling, stated, times
from engine.core.terms import notation, rule_name
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.scenario.definition import Scenario
from engine.rules.rule import in_turn
from engine.rules.word import Effect
from engine.text.language import tr, trn
from engine.text.words import listed, signed


def order_of_play(scenario: Scenario, charts: Charts) -> Paragraphs:
    opening = [rule_name(rule.name) for rule in scenario.book.rules_at.get("round_start", ())]
    yield stated(
        tr("A round"),
        scenario.first_turn,
        tr("Each side has one turn."),
        opening and tr("Before them these rules are played: {opening}.", opening=listed(opening)),
    )
    if charts.event_roll.changeable:
        yield stated(
            tr("A turn"),
            charts.move,
            tr(
                "It starts with the event roll, the rout test, recovery, and the tests for terror, "
                "bloodthirst, stupidity and animosity. Charges are declared and answered, fleeing models "
                "rally or run on, the chargers go in, and the rest move. Then come magic, shooting, and "
                "close combat, in which both sides strike.",
            ),
        )
    else:
        yield stated(
            tr("A turn"),
            charts.move,
            tr(
                "It starts with the rout test, recovery, psychology and the event roll. Charges are "
                "declared, fleeing models rally or run on, the chargers go in, and the rest move. Then come"
                " magic, shooting, and close combat, in which both sides strike."
            ),
        )
    tests = charts.tests
    yield stated(
        tr("Tests"),
        tests,
        tr(
            "To pass, roll no more than the characteristic on a {characteristic_dice}; a {always_fails} "
            "never passes. Leadership is tested on {leadership_dice}.",
            characteristic_dice=notation(tests.characteristic_dice),
            always_fails=tests.always_fails,
            leadership_dice=notation(tests.leadership_dice),
        ),
    )
    yield ruling(
        tr("Measuring"),
        tr("Measure between the nearest edges of bases. “Within” and “at least” include the limit itself."),
        tr("You may measure at any time.")
        if charts.charge.premeasure
        else tr("Nothing is measured in your turn until charges are declared."),
    )


def psychology(charts: Charts) -> Paragraphs:
    colours, alone, fear, animosity = charts.colours, charts.all_alone, charts.fear, charts.animosity
    yield stated(
        tr("Rout"),
        charts.rout,
        tr(
            "Once {share:.0%} of a warband is out of action, each of its turns opens with a Leadership "
            "test by its leader or, with the leader down, by its best standing model. It routs if the test "
            "fails, and may give up instead of rolling.",
            share=charts.rout.share,
        ),
        charts.rout.heroes_first and tr("An able hero tests before any henchman does."),
        tr("Models in reserve count as part of the warband.")
        if charts.rout.counts_absent
        else tr("Models that are off the table or summoned do not count."),
    )
    yield stated(
        tr("Standard and musician"),
        colours,
        trn(
            "While they stand, the standard gives {n} re-roll of a failed rout test and the musician gives "
            "{musician_rally} to rally.",
            "While they stand, the standard gives {n} re-rolls of a failed rout test and the musician "
            "gives {musician_rally} to rally.",
            colours.standard_rerolls,
            musician_rally=signed(colours.musician_rally),
        ),
        colours.never_alone and tr("Both pass tests for being all alone."),
    )
    yield stated(
        tr("Leader"),
        charts.leader,
        tr(
            "While it stands, it lends its Leadership within {within}, for fear, terror and stupidity.",
            within=exact(charts.leader.within),
        ),
    )
    if alone.at == "combat_end":
        yield stated(
            tr("All alone"),
            alone,
            tr(
                "A model that ends its own combat phase against {enemies} or more enemies tests, unless "
                "it sees an able friend within {friend_within}. If it fails, it flees.",
                enemies=alone.enemies,
                friend_within=exact(alone.friend_within),
            ),
        )
    else:
        yield stated(
            tr("All alone"),
            alone,
            tr(
                "A model that fights {enemies} or more enemies tests unless a friend stands within "
                "{friend_within}. If it fails, each enemy hits it once, and it flees {flee_dice}″ a turn "
                "until it passes a test to rally.",
                enemies=alone.enemies,
                friend_within=exact(alone.friend_within),
                flee_dice=notation(alone.flee_dice),
            ),
        )
    yield from _flight(charts)
    if fear.needs_double:
        yield stated(
            tr("Fear"),
            fear,
            tr(
                "A model tests before it charges a fearsome enemy. It also tests when one charges it; if "
                "it fails then, it does not shoot, and hits only with a double in that turn.",
            ),
        )
        yield stated(
            tr("Terror"),
            charts.terror,
            tr(
                "A model tests when it charges a terrible enemy, is charged by one, or starts its turn "
                "within {within} of one. If it fails, it flees. It tests once in a game, and after that "
                "the enemy is only fearsome.",
                within=exact(charts.terror.within),
            ),
        )
        yield stated(
            tr("Bloodthirst"),
            charts.bloodthirst,
            tr(
                "After felling a living foe, a model that is not engaged and sees no enemy within "
                "{within} tests its Leadership each turn, and does nothing until it passes.",
                within=exact(charts.bloodthirst.within),
            ),
        )
    else:
        yield stated(
            tr("Fear"),
            fear,
            tr(
                "A model tests when a fearsome enemy charges it, and before it charges one. If it fails, it "
                "needs {hits_on}+ to hit for the turn. A model that is immune to fear or to psychology never "
                "tests.",
                hits_on=fear.hits_on,
            ),
        )
    yield stated(
        tr("Stupidity"),
        charts.stupidity,
        tr("The model tests each turn, and loses the turn if it fails."),
        not charts.stupidity.when_engaged and tr("An engaged model does not test."),
        _outcome(charts.stupidity.outcome),
    )
    yield stated(
        tr("Animosity"),
        animosity,
        tr(
            "Unless it is engaged, the model needs {need}+ on a {dice} to act that turn.",
            need=animosity.need,
            dice=notation(animosity.dice),
        ),
        animosity.henchmen_only and tr("Heroes do not roll."),
        _outcome(animosity.outcome),
    )
    if charts.frenzy.times_attacks != 1:
        yield stated(
            tr("Frenzy"),
            charts.frenzy,
            tr(
                "Until it is first felled, the model has {times_attacks} and charges whenever it can.",
                times_attacks=times(charts.frenzy.times_attacks, tr("its Attacks")),
            ),
        )
    yield ruling(
        tr("Nerves"),
        tr("With nobody standing, a rout test fails. Causing fear is no protection from it."),
        tr("A charger that fails its fear test still goes in.")
        if fear.failed_charge == "sixes"
        else tr("A charger that fails its fear test stays put."),
        not charts.fleeing.straight
        and tr(
            "Flight is a straight dash away from the enemy that stays on the table. A fleeing model does "
            "not strike, and rallying takes its whole turn."
        ),
    )


def _outcome(effects: Sequence[Effect]) -> str:
    return tr("If it fails: {then}.", then=in_turn(effects)) if effects else ""


def _flight(charts: Charts) -> Paragraphs:
    fleeing = charts.fleeing
    if fleeing.straight:
        yield stated(
            tr("Fleeing"),
            fleeing,
            tr(
                "A model flees {dice}″ straight away, or {swift}″ if its Move is above {move}, and again "
                "in each of its turns until it passes a Leadership test to rally. It does not strike "
                "while it flees, and neither moves nor shoots in the turn that it rallies. It swerves if "
                "it is blocked, and stays on the table.",
                dice=notation(charts.all_alone.flee_dice),
                swift=notation(fleeing.swift_dice),
                move=fleeing.swift_above,
            ),
        )
    if charts.pursuit.enabled:
        yield stated(
            tr("Pursuit"),
            charts.pursuit,
            tr(
                "An enemy that it leaves free may pursue {dice}″. A fleeing model that is reached, by a "
                "pursuer or a charger, takes one automatic hit.",
                dice=notation(charts.pursuit.dice),
            ),
        )
