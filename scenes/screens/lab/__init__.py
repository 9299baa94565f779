"""The playtest lab in the window."""
