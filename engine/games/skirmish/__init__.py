"""Warheim FS: warbands, the turn, its phases, and scoring."""
