"""For a club night's projector: guided tours, and bot games on a loop."""
