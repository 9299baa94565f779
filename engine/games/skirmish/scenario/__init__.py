"""A scenario as data: its table, zones, score and cards, and its rules in the vocabulary."""
