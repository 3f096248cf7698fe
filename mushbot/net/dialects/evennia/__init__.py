"""Evennia 5."""
