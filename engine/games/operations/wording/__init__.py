"""Team Operations in words, for the window and the command line. Decides nothing."""
