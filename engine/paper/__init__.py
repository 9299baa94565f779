"""Pages, maps and cards, for a game to fill."""
