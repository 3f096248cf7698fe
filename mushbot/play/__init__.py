"""Scripts: the same commands with no game."""
