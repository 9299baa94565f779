"""Guided tours: scripts that the engine really plays, step by step."""
