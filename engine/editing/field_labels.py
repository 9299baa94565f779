"""The label and the sentence of help for each value of a scenario, by its struct and key."""

FIELDS = {
    "Scenario.name": ("Name", "What the lists and the printed sheet call it."),
    "Scenario.summary": ("Summary", "A sentence or two for those who choose a scenario."),
    "Scenario.mood": ("Landscape", "It changes the colours, and no rule."),
    "Scenario.zones": (
        "Deployment zones", "Where the sides set up. Drag a zone's corner on the table to draw your own."
    ),
    "Scenario.score": ("Scoring", "The small points that each side earns."),
    "Scenario.table": ("Table", "The size of the battlefield."),
    "Scenario.wall": ("Wall and gate", "A wall with a gate between two towers. Drag its ends on the table."),
    "Scenario.towers": ("Towers", "Dice Towers that stand alone. Drag them on the table."),
    "Scenario.terrain": ("Terrain", "Pieces that start on the table, and those that the sides place."),
    "Scenario.darkness": (
        "Darkness", "A ring of darkness closes on the centre each round, and takes whoever it catches."
    ),
    "Scenario.meteors": ("Meteors", "They strike the centre, and grow likelier each round."),
    "Scenario.sky": ("Weather", "Whether the weather is rolled for, and when."),
    "Scenario.tokens": (
        "Worth of tokens", "How treasure tokens are carried, and what each brings after the battle."
    ),
    "Scenario.dealt_tokens": ("Dealt tokens", "After deployment each side shares tokens among its heroes."),
    "Scenario.placed_tokens": (
        "Placed tokens", "The sides take turns to lay tokens on the table in set-up."
    ),
    "Scenario.depositing": (
        "Depositing", "Tokens are put into a tower. More than half of them win at once."
    ),
    "Scenario.searching": ("Searching", "One of the towers hides a token."),
    "Scenario.carrying_home": (
        "Carrying home", "A token that is carried into the carrier's own zone wins at once."
    ),
    "Scenario.tasks": ("Task cards", "Each side gets tasks that earn points and experience."),
    "Scenario.first_turn": ("First turn", "How the first turn is rolled for."),
    "Scenario.time": ("Rounds", "How long the battle may last."),
    "Scenario.breakthrough": ("Breakthrough", "A whole warband in the enemy's zone wins."),
    "Scenario.victory": (
        "Deciding the winner", "Who wins after the last round or a rout. Without this, a rout always wins."
    ),
    "Scenario.experience": ("Experience", "What models learn from the battle."),
    "Zones.kind": ("Shape", "How the zones are laid out."),
    "Zones.distance": (
        "Distance", "From the wall or a quarter's edges, or the depth along the table's edge."
    ),
    "Zones.edges": ("Edges of a quarter", "With opposite quarters, the edges that models keep away from."),
    "Zones.scouts": ("Scouts", "Whether scouts may use their rule when they deploy."),
    "DrawnZone.name": ("Name of the zone", "What the players call it when they choose."),
    "Score.objective": ("Winning", "Points for winning the battle."),
    "Score.tokens": ("Tokens", "Points for tokens at the end."),
    "Score.tasks": ("Tasks", "Points for completed task cards."),
    "Score.casualties": ("Casualties", "Points for each share of the enemy warband that is put out."),
    "Score.heroes": ("Enemy bearers", "Points for enemy heroes, standard bearers and musicians put out."),
    "Score.casualty_share": ("Share of casualties", "How much of the enemy warband counts as one share."),
    "ScoreLine.each": ("Points for each", ""),
    "ScoreLine.most": ("At most", ""),
    "Table.width": ("Width", "From west to east."),
    "Table.height": ("Depth", "From south to north."),
    "Table.depth": ("Depth", "From Red's edge to Blue's."),
    "Table.small_up_to": (
        "Largest small game", "With a width of 0, games of up to this many points a side use the small table."
    ),
    "Table.small_width": ("Small table", "Its width, when the width above is 0."),
    "Table.large_width": ("Large table", "Its width, when the width above is 0."),
    "Wall.start": ("One end", "Measured from the south-west corner."),
    "Wall.end": ("The other end", "Measured from the south-west corner."),
    "Wall.thickness": ("Thickness", "How thick the wall is."),
    "Wall.tower_size": ("Size of the towers", "The side of each square tower."),
    "Wall.gate_width": ("Width of the gate", "At 1″ a 25 mm base passes, and at 2″ a 50 mm base does."),
    "Towers.size": ("Size of the towers", "The side of each square tower."),
    "TerrainSetUp.loose": ("Pieces for the sides to place", "They take turns to place these in set-up."),
    "TerrainSetUp.clear_of_towers": (
        "Clear of towers", "The sides keep impassable pieces this far from towers and the gate."
    ),
    "Piece.name": ("Name", "What the log calls it."),
    "Piece.kind": ("Kind", "It decides movement, sight and cover."),
    "Piece.size": ("Size", "Drag the middle of an edge to give it any other shape."),
    "Piece.height": ("Height", "In inches. It matters for climbing a ruin."),
    "Piece.at": (
        "Position", "Of its middle: from the south-west corner, or in Team Operations from the centre."
    ),
    "Piece.facing": ("Turned by", "Anticlockwise."),
    "Darkness.dice": ("Closes by", "The inches that it advances each round."),
    "Darkness.caught": ("Takes a model", "How much of a base must be in the dark."),
    "Darkness.min_radius": ("Stops at", "This far from the centre. At 0 it takes everyone in the end."),
    "Meteors.countdown": ("Countdown", "The roll that is needed in round 1. It falls by one each round."),
    "Meteors.dice": ("Roll", "Meteors fall when this reaches the countdown."),
    "Meteors.in_round_1": ("In round 1", "Whether they are rolled for in the first round too."),
    "Meteors.template": ("Template", "The width of the circle that is struck."),
    "Meteors.hits": ("Hits", "On each model that is struck."),
    "Meteors.more_hits": ("More hits", "A roll for further hits on each model."),
    "Meteors.strength": ("Strength", "Of each hit."),
    "Meteors.armour_piercing": ("Armour-piercing", "Whether the hits worsen armour saves."),
    "Sky.weather": ("The weather is", "It may limit sight, shooting and running."),
    "Tokens.most_carried": ("Most carried", "By one model. 0 is no limit."),
    "Tokens.counted": ("Tokens that count", "When the game ends."),
    "Tokens.experience": ("Experience", "For the bearer of each token."),
    "Tokens.loot": ("Loot", "For each token."),
    "Tokens.exploration": ("Exploration", "Added to the exploration roll for each token."),
    "DealtTokens.dice": ("Tokens for each side", "A hero gets one at most."),
    "PlacedTokens.count": ("Tokens", "How many are laid in all."),
    "PlacedTokens.from_edge": ("From the edges", "Each lies more than this from the table's edges."),
    "PlacedTokens.apart": ("Apart", "Each lies at least this far from the others."),
    "PlacedTokens.from_tower": ("From the towers", "Each lies at least this far from a tower."),
    "Depositing.within": ("Reach", "How near to a tower a model must be."),
    "Depositing.last_round": ("After the last round", "What it takes to win by deposits."),
    "Searching.within": ("Reach", "How near to a tower a model must be."),
    "Searching.dice": ("Roll", "What a searching model rolls."),
    "Searching.need": ("Needs", "The least roll that turns the tower's marker."),
    "Searching.loot": ("Loot", "For a winner that found the token."),
    "CarryingHome.experience": ("Experience", "For the model that brings it home."),
    "Tasks.draw": ("Cards drawn", "By each side."),
    "Tasks.discard": ("Cards discarded", "By each side, from those that it drew."),
    "Tasks.pass": ("Cards passed", "To the opponent, from those that were drawn."),
    "Tasks.pool": ("Shared pool", "The cards lie open, and either side may complete them."),
    "Tasks.secret": ("Secret", "A card is shown only when it is completed."),
    "Tasks.deck": ("Deck", "With none picked, every card is in it."),
    "Tasks.pass_only_with": (
        "Passed only with the model", "A side may pass these only if it has such a model itself."
    ),
    "Tasks.redraw_impossible": (
        "Redraw impossible cards", "A card that the side could never complete is drawn again."
    ),
    "FirstTurn.adds": ("Add to the roll", "The leader's characteristic that is added."),
    "Time.round_cap": ("Last round", "0 is no limit."),
    "Time.round_cap_without_humans": (
        "Last round for bots", "It applies when only bots play and there is no other limit."
    ),
    "Breakthrough.experience": ("Experience", "For a model that stood wholly in the enemy's zone."),
    "Victory.last_round": (
        "After the last round", "The first of these that is unequal decides. Pick them in order."
    ),
    "Victory.on_rout": ("After a rout", "When the side that stays wins. Otherwise both lose."),
    "Victory.near_tower": ("Near a tower", "How near a bearer must be, if that decides a rout."),
    "Experience.survived": ("Surviving", "For each model that is not put out."),
    "Experience.winning_leader": ("Leading the winners", "For the leader of the side that wins."),
    "Experience.enemy_out": ("Putting an enemy out", "For a hero, each time."),
    "Operation.name": ("Name", "What the lists and the printed sheet call it."),
    "Operation.summary": ("Summary", "A sentence or two for those who choose a scenario."),
    "Operation.edition": ("Edition", "The core rules."),
    "Operation.teams": ("Teams", "How an army is cut into teams."),
    "Operation.turn": ("The turn", "How the teams take turns."),
    "Operation.fields": ("Field effects", "Auras that stay glued on inactive models."),
    "Operation.orders": ("Orders", "Cards that are laid face down, to make two teams act together."),
    "Operation.apocalypse": ("Several players", "Rules for more than one player a side."),
    "Operation.table": (
        "Table and terrain", ("Each piece has a twin opposite it. With a width of 0, the points choose "
        "the table.")
    ),
    "Operation.mission": ("Mission", "The zones, the objectives and the points."),
    "Teams.more_than": ("Smallest team", "A team costs more than this many points."),
    "Teams.per_team": ("Points for a team", "An army has one team for each such amount."),
    "Teams.race": ("A team may hold", "Which units may share a team."),
    "Teams.points": ("Agreed size", "In points. With 0, each army has its own."),
    "Turn.activation": ("Activation", "What takes turns."),
    "Turn.first_card": ("First card", "Who has it after turn 1."),
    "Turn.dead_cards": ("A destroyed team's card", "What becomes of it."),
    "Turn.fights": ("Combats", "When they are fought."),
    "Turn.fall_back": ("Falling back", "For a unit that was charged this turn."),
    "Turn.chargers_first": ("Chargers strike first", "In 7th edition, whatever their Initiative."),
    "Fields.outlive_source": (
        "Outlive their source", "A field stays glued on after its source is destroyed."
    ),
    "Orders.enabled": ("Use orders", "Each player has three, to use once each."),
    "Orders.hold_from_turn": ("Hold the Line from turn", "The first turn in which it may be laid."),
    "Apocalypse.clock": ("Deploy against the clock", "The sides bid minutes for deploying."),
    "Apocalypse.most_minutes": ("Highest bid", "In minutes."),
    "Mission.turns": ("Turns", "How long the battle lasts."),
    "Mission.zone_depth": ("Depth of the zones", "From each side's own edge."),
    "Mission.objectives": ("Objectives", "How many the sides place."),
    "Mission.apart": ("Apart", "The least distance between two objectives."),
    "Mission.from_edge": ("From the edges", "The least distance from an objective to the table's edge."),
    "Mission.held_within": ("Held within", "Models this near count toward holding an objective."),
    "Mission.objective_points": ("Points for an objective", "At the end of each turn."),
    "Mission.first_blood": ("Points for first blood", "For the first unit destroyed."),
    "Mission.warlord": ("Points for the warlord", "For destroying the enemy's warlord."),
    "Mission.linebreaker": ("Points for breaking through", "For ending the game in the enemy's zone."),
}  # fmt: skip
