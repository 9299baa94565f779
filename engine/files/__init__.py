"""Reading and writing: content, set-ups and saves."""
