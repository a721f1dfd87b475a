"""A relay on loopback that stands for the network between a site and its database."""

import asyncio
import threading
from contextlib import suppress


class Delay:
    seconds = 0.0  # each way. It can be changed at any time.

    def __init__(self, to_port: int) -> None:
        self.to_port, self.loop = to_port, asyncio.new_event_loop()
        server = self.loop.run_until_complete(asyncio.start_server(self._relay, "127.0.0.1"))
        self.port = server.sockets[0].getsockname()[1]
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.to_port)
        await asyncio.gather(self._pass_on(reader, far_writer), self._pass_on(far_reader, writer))

    async def _pass_on(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        last = 0.0
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                last = max(last + 1e-6, self.loop.time() + self.seconds)  # so that nothing overtakes
                self.loop.call_at(last, writer.write, data)
        self.loop.call_later(1, writer.close)
