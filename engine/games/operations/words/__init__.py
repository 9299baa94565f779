"""The words of the vocabulary that only Team Operations has."""
