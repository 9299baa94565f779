"""The words that only a skirmish has. Each file here is read by itself, so a new word needs no listing."""
