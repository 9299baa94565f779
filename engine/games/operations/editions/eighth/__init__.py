"""8th edition."""
