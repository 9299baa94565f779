"""How each kind of terrain is painted, in a set for each game."""
