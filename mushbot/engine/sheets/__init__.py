"""Reading and changing one character: traits, pools, wounds, conditions and healing."""
