"""The phases of set-up and of a turn: each file has a controller and the decisions it asks."""
