"""What the parts of a scenario do in play."""
