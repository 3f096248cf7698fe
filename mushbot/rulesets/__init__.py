"""One folder for each ruleset, with its tables beside it."""
