"""The chapters on the turn and on psychology."""

from __future__ import annotations

from engine.core.rulebook import Paragraphs, exact, ruling, stated, times
from engine.core.words import counted, listed, signed
from engine.skirmish.charts import Charts
from engine.skirmish.scenario.definition import Scenario


def order_of_play(scenario: Scenario, charts: Charts) -> Paragraphs:
    opening = ["the darkness"] * bool(scenario.darkness) + ["the meteors"] * bool(scenario.meteors)
    yield stated(
        "A round",
        scenario.first_turn,
        "Each side has one turn.",
        opening and f"Before them comes the roll for {listed(opening)}.",
    )
    yield stated(
        "A turn",
        charts.move,
        "It starts with the rout test, recovery, psychology and the event roll. Charges are "
        "declared, fleeing",
        "models rally or run on, the chargers go in, and the rest move. Then come magic, shooting, and close",
        "combat, in which both sides strike.",
    )
    tests = charts.tests
    yield stated(
        "Tests",
        tests,
        f"To pass, roll no more than the characteristic on a {tests.characteristic_dice}; a "
        f"{tests.always_fails}",
        f"never passes. Leadership is tested on {tests.leadership_dice}.",
    )
    yield ruling(
        "Measuring",
        "Measure between the nearest edges of bases. “Within” and “at least” include the limit itself.",
        "You may measure at any time."
        if charts.charge.premeasure
        else "Nothing is measured in your turn until charges are declared.",
    )


def psychology(charts: Charts) -> Paragraphs:
    colours, alone, fear, animosity = charts.colours, charts.all_alone, charts.fear, charts.animosity
    yield stated(
        "Rout",
        charts.rout,
        f"Once {charts.rout.share:.0%} of a warband is out of action, each of its turns opens with a",
        "Leadership test by its leader or, with the leader down, by its best standing model. It routs if the",
        "test fails, and may give up instead of rolling.",
    )
    yield stated(
        "Standard and musician",
        colours,
        f"While they stand, the standard gives {counted(colours.standard_rerolls, 're-roll')} "
        "of a failed rout test",
        f"and the musician gives {signed(colours.musician_rally)} to rally.",
    )
    yield stated(
        "Leader",
        charts.leader,
        f"While it stands, it lends its Leadership within {exact(charts.leader.within)}, for "
        "fear and stupidity.",
    )
    yield stated(
        "All alone",
        alone,
        f"A model that fights {alone.enemies} or more enemies tests unless a friend stands within",
        f"{exact(alone.friend_within)}. If it fails, each enemy hits it once, and it flees "
        f"{alone.flee_dice}″",
        "a turn until it passes a test to rally.",
    )
    yield stated(
        "Fear",
        fear,
        "A model tests when a fearsome enemy charges it, and before it charges one. If it fails, it needs",
        f"{fear.hits_on}+ to hit for the turn. A model that is immune to fear or to psychology never tests.",
    )
    yield stated("Stupidity", charts.tests, "The model tests each turn, and loses the turn if it fails.")
    yield stated(
        "Animosity",
        animosity,
        f"Unless it is engaged, the model needs {animosity.need}+ on a {animosity.dice} to act that turn.",
    )
    yield stated(
        "Frenzy",
        charts.frenzy,
        f"Until it is first felled, the model has {times(charts.frenzy.times_attacks, 'its Attacks')} and",
        "charges whenever it can.",
    )
    yield stated("Undead", fear, "They cause fear, and ignore all alone, fear, stupidity and animosity.")
    yield ruling(
        "Nerves",
        "With nobody standing, a rout test fails. Causing fear is no protection from it.",
        "A charger that fails its fear test "
        + ("still goes in." if fear.failed_charge == "sixes" else "stays put."),
        "Flight is a straight dash away from the enemy that stays on the table. A fleeing model does not",
        "strike, and rallying takes its whole turn.",
    )
