"""Reading what players type, and wording what they are told. Nothing here knows the game."""
