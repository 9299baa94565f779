"""Painted miniatures seen from above, put together from the parts in `assets/art/`."""
