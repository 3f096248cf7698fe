"""RhostMUSH 5.8."""
