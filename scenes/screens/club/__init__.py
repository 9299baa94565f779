"""For a room: tours, the replay's timeline, real dice, and what a presenter draws."""
