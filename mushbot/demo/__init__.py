"""A throwaway TinyMUX game with the bot in it."""
