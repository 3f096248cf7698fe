"""+rules: showing and setting house rules."""
