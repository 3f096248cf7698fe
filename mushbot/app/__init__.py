"""One command from text to commit: load, decide, render, save."""
