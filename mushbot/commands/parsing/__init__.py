"""From a line or a pose to a command and its arguments."""
