"""How a skirmish is shown and played."""
