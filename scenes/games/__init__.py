"""Each game's own part of the window. Shared code reaches it only through the registry."""
