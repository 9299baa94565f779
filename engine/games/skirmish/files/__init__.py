"""The files of a skirmish."""
