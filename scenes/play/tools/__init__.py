"""What the mouse tools of both games stand on."""
