"""`tactician` in Team Operations."""

from engine.bots.operations.random_bot import decide

__all__ = ["decide"]
