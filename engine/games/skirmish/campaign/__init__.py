"""Between battles: warbands that carry on, pairings and standings."""
