"""Good automatic answers for whole units. They only propose: the checks of `manoeuvres` decide."""
