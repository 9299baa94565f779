"""Scenarios and their parts, as data. What the parts do in play is in `special_rules`."""
