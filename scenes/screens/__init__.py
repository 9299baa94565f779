"""The screens that belong to no one game, and the router that opens them."""
