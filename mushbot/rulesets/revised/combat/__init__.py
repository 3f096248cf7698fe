"""Classic combat, from the declared action to the wound."""
