"""Reading the log in the game: +audit and +roll/explain."""
