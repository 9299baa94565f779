"""What special rules are made of. Each file has some traits, and they are found by themselves."""
