"""What a ruleset is made of. Its parts are handed a ``Scene``, which they import only as a type."""
