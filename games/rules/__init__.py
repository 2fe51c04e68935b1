"""The rules of both games: pure, immutable, standard library only."""
