"""A fight: its order, its rounds, and each action's walk through its steps."""
