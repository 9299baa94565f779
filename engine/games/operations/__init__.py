"""Team Operations: armies cut into teams that activate in turn, on the rules of an edition."""
