"""7th edition."""
