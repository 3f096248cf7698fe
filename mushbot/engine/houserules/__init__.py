"""From a book and the settings over it to the rules in force."""
