"""One mouse tool for each kind of decision in a skirmish."""
