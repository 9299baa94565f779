"""The nodes that make up the table."""
