"""+roll: plain, extended, opposed and team rolls, and macros."""
