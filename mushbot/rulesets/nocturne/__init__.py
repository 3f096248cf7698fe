"""Nocturne: one d20 plus a capped modifier, with every attack opposed."""
