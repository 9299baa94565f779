"""One wing for each game, and the registry through which all else reaches them."""
