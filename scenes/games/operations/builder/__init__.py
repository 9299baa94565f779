"""The army builder and the ability builder."""
