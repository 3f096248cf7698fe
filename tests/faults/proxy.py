"""A bad stretch of network, or a TLS wrapper, between the bot and a real game on loopback."""

import asyncio
import threading
from contextlib import suppress

from mushbot.demo.client import HOST


class Proxy:
    def __init__(self, game_port, tls=None):
        self._game_port, self._tls = game_port, tls
        self.from_bot = b""
        self.loses_from_bot = self.loses_from_game = False
        """Until the next connection. Even hanging up is lost."""
        self.garble = lambda data: data
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._writers = []

    def __enter__(self):
        listening = asyncio.start_server(self._join, HOST, 0, ssl=self._tls)
        self._server = self._loop.run_until_complete(listening)
        self.port = self._server.sockets[0].getsockname()[1]
        self._thread.start()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _close(self):
        self._server.close()
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.gather(*(asyncio.all_tasks() - {asyncio.current_task()}))

    async def _join(self, from_bot, to_bot):
        self.loses_from_bot = self.loses_from_game = False
        from_game, to_game = await asyncio.open_connection(HOST, self._game_port)
        self._writers += [to_bot, to_game]
        await asyncio.gather(self._upstream(from_bot, to_game), self._downstream(from_game, to_bot))

    async def _upstream(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                self.from_bot += data
                if not self.loses_from_bot:
                    writer.write(data)
        if not self.loses_from_bot:
            writer.close()

    async def _downstream(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if not self.loses_from_game:
                    writer.write(self.garble(data))
        if not self.loses_from_game:
            writer.close()
