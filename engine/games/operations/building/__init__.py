"""Building an army and its abilities. Each change gives a new army, or raises `BadInput` with the cause."""
