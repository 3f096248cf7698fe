"""PennMUSH 1.8.8."""
