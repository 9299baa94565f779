"""`strategist`: tries the tactician's move and a few others, by playing on from its own view."""
