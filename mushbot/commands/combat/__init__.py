"""+combat and +init."""
