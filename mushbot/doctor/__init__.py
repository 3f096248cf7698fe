"""Check an install against its files and its live game, changing nothing."""
