"""A simplified fifth-edition Vampire: Hunger dice, contests and margin damage."""
