"""Team Operations in the window."""
