"""Searching the values that an author names for the fairest game."""
