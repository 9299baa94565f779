"""The bots of a skirmish."""
