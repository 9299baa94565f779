"""The skirmish in words, for the window and the command line. Decides nothing."""
