from engine.bots.random_bot import decide

__all__ = ["decide"]
