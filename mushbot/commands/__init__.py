"""The +commands that every ruleset shares, by verb. ``catalog`` gathers them."""
