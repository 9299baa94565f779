"""The label and the help for each value of a scenario, by its struct and key; and its choices' names."""

from engine.text.language import later

FIELDS: dict[str, tuple[str, str]] = {
    "Table.width": (later("Width"), later("From west to east.")),
    "Table.depth": (later("Depth"), later("From Red's edge to Blue's.")),
    "Table.small_up_to": (
        later("Largest small game"),
        later("Games of up to this many points a side use the small table."),
    ),
    "Table.small_width": (later("Small table"), later("Its width, if the points choose the table.")),
    "Table.large_width": (later("Large table"), later("Its width, if the points choose the table.")),
    "Operation.name": (later("Name"), later("What the lists and the printed sheet call it.")),
    "Operation.summary": (later("Summary"), later("A sentence or two for those who choose a scenario.")),
    "Operation.edition": (later("Edition"), later("The core rules.")),
    "Operation.teams": (later("Teams"), later("How an army is cut into teams.")),
    "Operation.turn": (later("The turn", "operations"), later("How the teams take turns.")),
    "Operation.fields": (later("Field effects"), later("Auras that stay glued on inactive models.")),
    "Operation.orders": (
        later("Orders"),
        later("Cards that are laid face down, to make two teams act together."),
    ),
    "Operation.stratagems": (later("Stratagems"), later("The three core stratagems of 8th edition.")),
    "Stratagems.command_points": (
        later("Use command points"),
        later("Each player has 3, and those of the army's detachments."),
    ),
    "Operation.apocalypse": (later("Several players"), later("Rules for more than one player a side.")),
    "Operation.table": (
        later("Table and terrain"),
        later("Each piece has a twin opposite it. What does not fit is left out."),
    ),
    "Operation.mission": (later("Mission"), later("How long the battle lasts, and where the sides set up.")),
    "Teams.more_than": (later("Smallest team"), later("A team costs more than this many points.")),
    "Teams.per_team": (later("Points for a team"), later("An army has one team for each such amount.")),
    "Teams.race": (later("A team may hold"), later("Which units may share a team.")),
    "Teams.points": (later("Agreed size"), later("In points. With 0, each army has its own.")),
    "Turn.grain": (later("What has a card"), later("It acts as one when its card is played.")),
    "Turn.order": (later("Order of the cards"), later("How the sides come to play them.")),
    "Turn.passing": (later("Passing"), later("A side may keep its cards and make the enemy play one.")),
    "Turn.reserves": (later("Reserves"), later("What brings them on.")),
    "Turn.first_card": (later("First card"), later("Who has it after turn 1.")),
    "Turn.dead_cards": (later("A destroyed team's card"), later("What becomes of it.")),
    "Turn.fights": (later("Combats"), later("When they are fought.")),
    "Turn.fall_back": (later("Falling back"), later("For a unit that was charged this turn.")),
    "Turn.chargers_first": (
        later("Chargers strike first"),
        later("In 7th edition, whatever their Initiative."),
    ),
    "Fields.outlive_source": (
        later("Outlive their source"),
        later("A field stays glued on after its source is destroyed."),
    ),
    "Orders.enabled": (
        later("Use orders"),
        later("Each player has one of each, to use once. Write or change them under Order cards."),
    ),
    "Operation.order_cards": (
        later("Order cards"),
        later("Which of an order's two cards does which steps with which teams."),
    ),
    "OrderCard.on": (later("In play"), ""),
    "OrderCard.from_turn": (later("From turn"), later("The first turn in which it may be laid.")),
    "OrderCard.at_once": (later("Both cards at once"), later("The second is played with the first.")),
    "OrderCard.first": (later("First card"), later("Whichever of the two is played first.")),
    "OrderCard.second": (later("Second card"), later("The one that is left.")),
    "Share.own": (later("Its own team"), ""),
    "Share.both": (later("Both teams"), ""),
    "Share.other": (later("The other team"), ""),
    "Apocalypse.clock": (later("Deploy against the clock"), later("The sides bid minutes for deploying.")),
    "Apocalypse.most_minutes": (later("Highest bid"), later("In minutes.")),
    "Mission.turns": (later("Turns"), later("How long the battle lasts.")),
    "Mission.deployment": (
        later("Deployment map"),
        later("Red has the south or the west, and Blue lies opposite."),
    ),
    "Mission.from_line": (later("From the line between"), later("Models deploy farther from it than this.")),
    "Mission.from_centre": (later("From the centre"), later("Models deploy farther from it than this.")),
    "Mission.zone_depth": (later("Depth of the zones"), later("From each side's own edge.")),
}
_STEPS: dict[object, str] = {
    "move": later("Move", "step"),
    "psychic": later("Psychic", "step"),
    "shoot": later("Shoot", "step"),
    "charge": later("Charge", "step"),
}
CHOICES: dict[str, dict[object, str]] = {
    "Operation.edition": {8: later("8th edition"), 7: later("7th edition")},
    "Teams.race": {
        "faction": later("One army book"),
        "alliance": later("One alliance"),
        "off": later("Any mix"),
    },
    "Turn.grain": {
        "team": later("Teams"),
        "army": later("Whole armies"),
        "unit": later("Single units"),
        "phase": later("Units, in each phase"),
    },
    "Turn.order": {
        "in_turn": later("In turn"),
        "rolled": later("Rolled for"),
        "bag": later("Drawn from a bag"),
    },
    "Turn.reserves": {"roll": later("A roll"), "chosen": later("Their player's choice")},
    "Mission.deployment": {
        "long_edges": later("Long edges"),
        "short_edges": later("Short edges"),
        "corners": later("Opposite corners"),
        "quarters": later("Opposite quarters"),
        "short_wedges": later("Wedges from the short edges"),
        "long_wedges": later("Wedges from the long edges"),
    },
    **dict.fromkeys(("Share.own", "Share.both", "Share.other"), _STEPS),
    "Turn.first_card": {
        "alternate": later("The sides alternate"),
        "roll_off": later("A roll-off decides"),
        "fixed": later("Always the same side"),
    },
    "Turn.dead_cards": {"remove": later("It leaves the game"), "pass": later("It is played as a pass")},
    "Turn.fights": {"turn_end": later("At the turn's end"), "on_activation": later("At once")},
    "Turn.fall_back": {
        "allowed": later("Allowed"),
        "locked": later("Not allowed"),
        "parting_blows": later("After parting blows"),
    },
}
