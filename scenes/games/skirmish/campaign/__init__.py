"""The warband builder, the campaign and the tournament."""
