"""The one way in which a command says no."""


class Refusal(Exception):
    """Worded for a player: the cause, then what to type.

    Raise it before any dice are thrown. Whatever the command changed is dropped.
    """
