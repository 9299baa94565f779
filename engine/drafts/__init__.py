"""What a scenario is made of while it is edited."""
