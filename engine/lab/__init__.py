"""The playtest lab: many games of bots, their statistics, and a report."""
