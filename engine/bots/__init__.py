"""Bots see only a player's view, and answer decisions as a person does."""
