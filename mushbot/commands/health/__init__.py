"""+hurt, +heal and +health."""
