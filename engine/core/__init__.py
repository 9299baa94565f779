"""State, events, decisions, dice and the Game that drives them. Knows no rule set."""
