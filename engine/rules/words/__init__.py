"""The words that both games share. Each file here is read by itself, so a new word needs no listing."""
