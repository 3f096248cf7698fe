"""Encode and sign a result while its commit syncs, and send it as soon as that has ended.

Readying it changes nothing, so a commit that fails, or is slow, only wastes the effort.
"""

from collections.abc import Callable
from functools import partial

from mushbot.app.messages import Foresee, Reply
from mushbot.net.workbench import Wait

Send = Callable[[], int]
"""Gives the size of what it has sent."""


class HeadStart:
    """For one command. ``ready`` gives None for a reply that must wait its turn."""

    def __init__(self, ready: Callable[[Reply], Send | None]) -> None:
        self._ready = ready
        self._readied: tuple[Reply, Send | None] | None = None
        self._is_late = False
        self.size = 0
        """Of the reply, if it has been sent."""

    def run(self, handle: Callable[[Foresee], Reply], wait: Wait) -> Reply:
        """On the worker's thread."""
        reply = handle(lambda unsaved: wait.meanwhile(partial(self._get_ready, unsaved)))
        wait.in_its_stead(partial(self._send, reply))
        return reply

    def _get_ready(self, unsaved: Reply) -> None:
        if not self._is_late:  # a commit may end before the reactor has woken
            self._readied = unsaved, self._ready(unsaved)

    def _send(self, reply: Reply) -> None:
        self._is_late, (foreseen, send) = True, self._readied or (None, None)
        if send and reply == foreseen:
            self.size = send()
