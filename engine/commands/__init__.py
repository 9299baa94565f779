"""The terminal: the only place for typer and rich."""
