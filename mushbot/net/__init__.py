"""The connection to the game."""
