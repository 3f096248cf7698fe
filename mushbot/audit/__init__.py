"""Verifying, describing and exporting the log. Nothing here writes to it."""
