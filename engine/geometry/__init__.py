"""Shapes, distance, sight and paths, in inches. Knows no rules."""
