"""The scenario's own chapter: how it is won, then each part that it has."""

from __future__ import annotations

from engine.core.dice import chance
from engine.core.rulebook import Paragraphs, exact, ruling, stated
from engine.core.terms import notation
from engine.games.skirmish.charts import Charts
from engine.games.skirmish.scenario.definition import Scenario
from engine.games.skirmish.wording.endings import ways_to_win
from engine.games.skirmish.wording.magic import hits_text
from engine.text.language import tr, trn
from engine.text.words import listed, percent, point_text


def special_rules(scenario: Scenario, charts: Charts) -> Paragraphs:
    yield from _winning(scenario)
    yield from _buildings(scenario)
    yield from _darkness(scenario)
    yield from _meteors(scenario, charts)
    yield from _tokens(scenario)
    yield from _searching(scenario)


def _winning(scenario: Scenario) -> Paragraphs:
    victory, time = scenario.victory, scenario.time
    yield stated(tr("Winning"), victory or scenario.breakthrough or scenario.score, *ways_to_win(scenario))
    yield ruling(
        tr("Losing"),
        tr(
            "A side that routs cannot win, and one with no model left has routed. Both lose if their last "
            "models fall together."
        ),
        victory
        and "wounds" in victory.last_round
        and tr("A model that has lost its last wound adds none to the count, even after it stands up."),
        victory
        and victory.on_rout == "near_tower"
        and tr("On a rout any tower counts, and so does a downed bearer."),
        scenario.breakthrough and tr("Both lose if they get through at the same moment."),
    )
    if not time.round_cap:
        cap = time.round_cap_without_humans
        yield stated(
            tr("Time"),
            time,
            tr("No round limit. When only bots play, time is called after round {cap}.", cap=cap),
        )


def _buildings(scenario: Scenario) -> Paragraphs:
    if wall := scenario.wall:
        yield stated(
            tr("The wall"),
            wall,
            tr(
                "Nothing crosses the wall from {start} to {end}, except through the {gate_width} gate "
                "between the two towers at its middle.",
                start=point_text(wall.start),
                end=point_text(wall.end),
                gate_width=exact(wall.gate_width),
            ),
        )
        yield ruling(
            tr("The passage"),
            tr(
                "The wall is {thickness} thick and hides what is behind it. The passage is {tower_size} "
                "long, and takes no base wider than the gate.",
                thickness=exact(wall.thickness),
                tower_size=exact(wall.tower_size),
            ),
        )
    if towers := scenario.towers:
        yield stated(
            tr("Towers"),
            towers,
            tr("An impassable Dice Tower stands on {at}.", at=listed(map(point_text, towers.at))),
        )
        yield ruling(
            tr("A tower's size"),
            tr("It is {size} square, and nobody sees through it.", size=exact(towers.size)),
        )
    if fixed := scenario.terrain.fixed:
        pieces = listed(tr("{piece} at {at}", piece=piece, at=point_text(piece.at)) for piece in fixed)
        yield stated(tr("Landmarks"), scenario.terrain, tr("The table starts with: {pieces}.", pieces=pieces))


def _darkness(scenario: Scenario) -> Paragraphs:
    if (darkness := scenario.darkness) is None:
        return
    yield stated(
        tr("Darkness"),
        darkness,
        tr(
            "The light is a circle round the table's centre, which at first reaches the middle of a random "
            "edge. It shrinks by {dice}″ as each round begins, round 1 too. Nobody may enter the dark. A "
            "model that it overtakes is out of action, and is spared the serious-injury roll.",
            dice=notation(darkness.dice),
        ),
    )
    yield ruling(
        tr("The edge of the light"),
        tr("A model is overtaken when any of its base is in the dark.")
        if darkness.caught == "any_part"
        else tr(
            "A model is overtaken when all of its base is in the dark. One that is partly in goes no deeper."
        ),
        tr("The light stops shrinking at {min_radius}.", min_radius=exact(darkness.min_radius))
        if darkness.min_radius
        else tr("The light can go out altogether, and then everyone is taken."),
        tr("Flight and pushes stop at its edge."),
        scenario.has_tokens and tr("A token that lies in the dark is gone for good."),
    )


def _meteors(scenario: Scenario, charts: Charts) -> Paragraphs:
    if (meteors := scenario.meteors) is None:
        return
    yield stated(
        tr("Meteors"),
        meteors,
        tr(
            "A countdown starts at {countdown} and drops by one in each later round. Meteors fall when a "
            "{dice} reaches it: each model under a {template} template on the table's centre takes {hits}. "
            "A base that is only partly covered is hit on {need}+.",
            countdown=meteors.countdown,
            dice=notation(meteors.dice),
            template=exact(meteors.template),
            hits=hits_text(meteors),
            need=charts.template.need,
        ),
    )
    rounds = range(1, max(meteors.countdown, 2) + 1)
    chances = [
        tr("{chance} in round {number}", chance=percent(meteors.chance_in(n)), number=n) for n in rounds
    ]
    yield ruling(
        tr("When meteors fall"),
        tr("They are rolled for after the darkness has moved.") if scenario.darkness else "",
        tr(
            "The countdown stays at 1, and they can fall in any number of rounds. The chance is {chances} "
            "and after.",
            chances=listed(chances),
        ),
    )


def _tokens(scenario: Scenario) -> Paragraphs:
    if not scenario.has_tokens:
        return
    if dealt := scenario.dealt_tokens:
        yield stated(
            tr("Starting tokens"),
            dealt,
            tr(
                "Once both have deployed, each side gets {dice} tokens and hands them to different heroes.",
                dice=notation(dealt.dice),
            ),
        )
    if placed := scenario.placed_tokens:
        yield stated(
            tr("Placing tokens"),
            placed,
            trn(
                "The sides roll off and take turns to lay {n} token on open ground: more than {from_edge} "
                "in from the edges, {apart} or more apart, and {from_tower} or more from a tower.",
                "The sides roll off and take turns to lay {n} tokens on open ground: more than {from_edge} "
                "in from the edges, {apart} or more apart, and {from_tower} or more from a tower.",
                placed.count,
                from_edge=exact(placed.from_edge),
                apart=exact(placed.apart),
                from_tower=exact(placed.from_tower),
            )
            if scenario.tower_areas
            else trn(
                "The sides roll off and take turns to lay {n} token on open ground: more than {from_edge} "
                "in from the edges, {apart} or more apart.",
                "The sides roll off and take turns to lay {n} tokens on open ground: more than {from_edge} "
                "in from the edges, {apart} or more apart.",
                placed.count,
                from_edge=exact(placed.from_edge),
                apart=exact(placed.apart),
            ),
        )
    most = scenario.tokens.most_carried
    yield stated(
        tr("Carrying tokens"),
        scenario.tokens,
        tr(
            "Heroes, standard bearers and musicians are bearers. They alone pick tokens up, in the "
            "remaining moves."
        ),
        tr("Each carries at most {most}.", most=most) if most else tr("Each carries any number."),
    )
    yield ruling(
        tr("Handling tokens"),
        tr(
            "A token is a point, which the base must touch. A model that is engaged handles none, nor does "
            "one that runs that turn. Tokens cannot be handed over or put down; they fall where their "
            "carrier is put out of action."
        ),
        dealt and tr("Starting tokens beyond the number of heroes are lost."),
        placed and tr("When there is no room for another, the game goes on with those already laid."),
        scenario.depositing
        and tr("Depositing is done from within {within}.", within=exact(scenario.depositing.within)),
    )
    if depositing := scenario.depositing:
        yield stated(
            tr("Depositing"),
            depositing,
            tr(
                "In the remaining moves a carrier beside a tower may put its token in. The game ends the "
                "moment that one side has put in over half of all the tokens."
            ),
        )
    if home := scenario.carrying_home:
        yield stated(
            tr("Carrying home"), home, tr("The game ends the moment that a carrier stands in its own zone.")
        )


def _searching(scenario: Scenario) -> Paragraphs:
    if (search := scenario.searching) is None:
        return
    yield stated(
        tr("Searching"),
        search,
        tr(
            "Each tower has a face-down marker, and one of them is the treasure. In the remaining moves a "
            "bearer within {within} of a tower turns its marker with {need}+ on a {dice} ({chance}). The "
            "searcher may have walked that turn and done nothing else: no run, charge, shot, spell, jump, "
            "climb or fall, and it must not have been stunned or knocked down.",
            within=exact(search.within),
            need=search.need,
            dice=notation(search.dice),
            chance=percent(chance(search.dice, search.need)),
        ),
    )
    yield ruling(
        tr("After a search"),
        tr(
            "A model has one try a turn, and none while engaged or after fleeing, hiding or handling a "
            "token. If it has not moved it may still walk, but not jump, climb, hide, shoot or cast. Even "
            "when only one marker is left, it takes a search to get the treasure."
        ),
    )
