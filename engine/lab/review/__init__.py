"""A playtester for any scenario: the styles play each other, and it says what is amiss."""
