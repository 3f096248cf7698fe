"""Werewolf: the Apocalypse, 20th anniversary edition: ``revised`` and its differences."""
