"""The rules as played, made from the same data that the engine plays by."""
