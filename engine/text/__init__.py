"""Languages and catalogues. It knows no game's words."""
