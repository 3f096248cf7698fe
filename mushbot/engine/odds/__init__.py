"""Chances, found by running the real rules once for each way in which the dice can fall."""
