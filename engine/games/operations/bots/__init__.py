"""The bots' play in Team Operations."""
