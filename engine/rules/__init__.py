"""The rule vocabulary: what scenarios and task cards are written in. It knows no game."""
