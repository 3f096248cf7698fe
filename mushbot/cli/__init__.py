"""The mushbot shell command."""
