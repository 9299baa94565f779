"""The core rules that Team Operations stands on, behind one interface."""
