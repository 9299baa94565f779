"""The label and the help for each value of a scenario, by its struct and key; and its choices' names."""

from collections.abc import Mapping
from typing import Any

from engine.core.terms import CHARACTERISTICS
from engine.text.language import later

FIELDS: dict[str, tuple[str, str]] = {
    "Scenario.name": (later("Name"), later("What the lists and the printed sheet call it.")),
    "Scenario.summary": (later("Summary"), later("A sentence or two for those who choose a scenario.")),
    "Scenario.mood": (later("Landscape"), later("It changes the colours, and no rule.")),
    "Scenario.core": (
        later("Core rules"),
        later("The rules of moving, fighting and magic that it is played by."),
    ),
    "Scenario.zones": (
        later("Deployment zones"),
        later("Where the sides set up. Drag a zone's corner on the table to draw your own."),
    ),
    "Scenario.score": (later("Scoring"), later("The small points that each side earns.")),
    "Scenario.table": (later("Table"), later("The size of the battlefield.")),
    "Scenario.wall": (
        later("Wall and gate"),
        later("A wall with a gate between two towers. Drag its ends on the table."),
    ),
    "Scenario.towers": (later("Towers"), later("Dice Towers that stand alone. Drag them on the table.")),
    "Scenario.terrain": (
        later("Terrain"),
        later("Pieces that start on the table, and those that the sides place."),
    ),
    "Scenario.sky": (later("Weather"), later("Whether the weather is rolled for, and when.")),
    "Scenario.tasks": (later("Task cards"), later("Each side gets tasks that earn points and experience.")),
    "Scenario.first_turn": (later("First turn"), later("How the first turn is rolled for.")),
    "Scenario.time": (later("Rounds"), later("How long the battle may last.")),
    "Scenario.experience": (later("Experience"), later("What models learn from the battle.")),
    "Scenario.source": (later("Source"), later("Where the scenario comes from, if it is not your own.")),
    "Scenario.tokens": (
        later("Tokens"),
        later("How treasure tokens are carried and counted. Rules bring them on to the table."),
    ),
    "Scenario.roles": (
        later("Attacker and defender"),
        later("With roles, the sides can have their own zones, rules and ways to win."),
    ),
    "Scenario.routing": (later("Rout tests"), later("Who must test when a warband has lost many models.")),
    "Scenario.models": (
        later("Models"),
        later("Monsters, prisoners and others that belong to the scenario. A rule puts them on the table."),
    ),
    "Roles.defender": (later("Who defends"), later("A tie goes to a roll-off.")),
    "Roles.chooses": (later("That side chooses"), later("It picks its role, and need not defend.")),
    "Routing.tests": (later("Who tests"), later("If nobody does, the scenario needs another way to end.")),
    "Routing.by_choice": (
        later("Routing by choice"),
        later("A side that takes no tests may still give up, once it would have to test."),
    ),
    "FirstTurn.goes": (later("Who goes first"), later("A roll-off decides, or a role does.")),
    "FirstTurn.adds": (later("Add to the roll"), later("The leader's characteristic that is added.")),
    "Creature.profile": (later("Profile"), later("Its characteristics.")),
    "Creature.base": (later("Base"), later("The size of its base.")),
    "Creature.equipment": (later("Equipment"), later("With none, it fights as with a dagger.")),
    "Creature.rules": (later("Special rules"), later("Those that it has, as a warrior would.")),
    "Creature.peaceful": (later("Peaceful"), later("It stops nobody from running.")),
    **{f"Profile.{key}": (name, "") for key, name in CHARACTERISTICS.items()},
    "Zones.attacker": (later("The attacker deploys"), later("Click a part of the sentence to change it.")),
    "Zones.defender": (later("The defender deploys"), later("Click a part of the sentence to change it.")),
    "Zones.first": (later("Who deploys first"), later("The other side sees where its models stand.")),
    "Zones.kind": (later("Shape"), later("How the zones are laid out.")),
    "Zones.distance": (
        later("Distance"),
        later("From the wall or a quarter's edges, or the depth along the table's edge."),
    ),
    "Zones.edges": (
        later("Edges of a quarter"),
        later("With opposite quarters, the edges that models keep away from."),
    ),
    "Zones.scouts": (later("Scouts"), later("Whether scouts may use their rule when they deploy.")),
    "DrawnZone.name": (later("Name of the zone"), later("What the players call it when they choose.")),
    "Score.objective": (later("Winning"), later("Points for winning the battle.")),
    "Score.tokens": (later("Tokens"), later("Points for tokens at the end.")),
    "Score.tasks": (later("Tasks"), later("Points for completed task cards.")),
    "Score.casualties": (
        later("Casualties"),
        later("Points for each share of the enemy warband that is put out."),
    ),
    "Score.heroes": (
        later("Enemy bearers"),
        later("Points for enemy heroes, standard bearers and musicians put out."),
    ),
    "Score.casualty_share": (
        later("Share of casualties"),
        later("How much of the enemy warband counts as one share."),
    ),
    "ScoreLine.each": (later("Points for each"), ""),
    "ScoreLine.most": (later("At most"), ""),
    "Table.width": (later("Width"), later("From west to east.")),
    "Table.height": (later("Depth"), later("From south to north.")),
    "Wall.start": (later("One end"), later("Measured from the south-west corner.")),
    "Wall.end": (later("The other end"), later("Measured from the south-west corner.")),
    "Wall.thickness": (later("Thickness"), later("How thick the wall is.")),
    "Wall.tower_size": (later("Size of the towers"), later("The side of each square tower.")),
    "Wall.gate_width": (
        later("Width of the gate"),
        later("At 1″ a 25 mm base passes, and at 2″ a 50 mm base does."),
    ),
    "Towers.size": (later("Size of the towers"), later("The side of each square tower.")),
    "TerrainSetUp.loose": (
        later("Pieces for the sides to place"),
        later("They take turns to place these in set-up."),
    ),
    "TerrainSetUp.clear_of_towers": (
        later("Clear of towers"),
        later("The sides keep impassable pieces this far from towers and the gate."),
    ),
    "Sky.weather": (later("The weather is"), later("It may limit sight, shooting and running.")),
    "TokenRules.most_carried": (later("Most carried"), later("By one model. 0 is no limit.")),
    "TokenRules.counted": (later("Tokens that count"), later("When the game ends.")),
    "Tasks.draw": (later("Cards drawn"), later("By each side.")),
    "Tasks.discard": (later("Cards discarded"), later("By each side, from those that it drew.")),
    "Tasks.pass": (later("Cards passed"), later("To the opponent, from those that were drawn.")),
    "Tasks.pool": (later("Shared pool"), later("The cards lie open, and either side may complete them.")),
    "Tasks.secret": (later("Secret"), later("A card is shown only when it is completed.")),
    "Tasks.deck": (later("Deck"), later("With none picked, every card is in it.")),
    "Tasks.pass_only_with": (
        later("Passed only with the model"),
        later("A side may pass these only if it has such a model itself."),
    ),
    "Tasks.redraw_impossible": (
        later("Redraw impossible cards"),
        later("A card that the side could never complete is drawn again."),
    ),
    "Time.round_cap": (later("Last round"), later("0 is no limit.")),
    "Time.round_cap_without_humans": (
        later("Last round for bots"),
        later("It applies when only bots play and there is no other limit."),
    ),
    "Experience.survived": (later("Surviving"), later("For each model that is not put out.")),
    "Experience.winning_leader": (
        later("Leading the winners"),
        later("For the leader of the side that wins."),
    ),
    "Experience.enemy_out": (later("Putting an enemy out"), later("For a hero, each time.")),
}
_BY_ROLE = {"attacker": later("The attacker"), "defender": later("The defender")}
CHOICES: dict[str, Mapping[Any, str]] = {
    "Scenario.mood": {"amethyst": later("Amethyst realm"), "countryside": later("Countryside")},
    "Zones.kind": {
        "wall": later("Either side of the wall"),
        "quarters": later("Opposite quarters"),
        "edges": later("Opposite edges"),
        "corners": later("Opposite corners"),
        "drawn": later("Drawn by hand"),
        "roles": later("By role"),
    },
    "Zones.first": _BY_ROLE | {"roll_off": later("A roll-off's winner")},
    "FirstTurn.goes": {"roll_off": later("A roll-off's winner")} | _BY_ROLE,
    "FirstTurn.adds": {
        "initiative": later("Initiative"),
        "leadership": later("Leadership"),
        "nothing": later("Nothing"),
    },
    "Routing.tests": {"both": later("Both sides"), "nobody": later("Nobody")} | _BY_ROLE,
    "Roles.defender": {
        "fewer_models": later("The side with fewer models"),
        "more_models": later("The side with more models"),
        "lower_prestige": later("The side with lower prestige"),
        "higher_prestige": later("The side with higher prestige"),
        "roll_off": later("A roll-off's winner"),
        "red": later("Red"),
        "blue": later("Blue"),
    },
    "Scenario.core": {"warheim": later("Warheim"), "classic": later("Classic")},
    "Zones.edges": {"all": later("All four"), "inner": later("The inner two")},
    "Sky.weather": {
        "clear": later("Always clear"),
        "before_deployment": later("Rolled before deployment"),
        "on_event_roll": later("Changed by the event roll"),
    },
    "TokenRules.counted": {
        "both": later("Deposited or carried"),
        "deposited": later("Only deposited"),
        "carried": later("Only carried"),
    },
}
