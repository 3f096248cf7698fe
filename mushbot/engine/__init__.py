"""State, turns and exchanges, for any ruleset."""
