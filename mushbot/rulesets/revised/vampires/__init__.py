"""Vampires: what blood buys, and what the Beast takes."""
