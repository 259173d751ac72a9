"""A slow or broken network, between a browser and a server on loopback."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

DELAY = 0.08  # seconds, each way


class Relay:
    """Passes bytes on after a delay. Open `url` in place of the server's own address."""

    def __init__(self, url, delay):
        self.target, self.delay = urlsplit(url), delay
        self.online, self.writers = True, set()
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        self.server = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}{self.target.path}"

    @contextmanager
    def offline(self):
        """Drops every connection, and refuses new ones until the block ends."""
        self.online = False
        self._run(self._drop())
        yield
        self.online = True

    def close(self):
        self.loop.call_soon_threadsafe(self.server.close)
        self._run(self._drop())
        self.loop.call_soon_threadsafe(self.loop.stop)

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()

    async def _drop(self):
        for writer in list(self.writers):
            writer.transport.abort()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _connect(self, from_browser, to_browser):
        with suppress(OSError):
            if self.online:
                from_server, to_server = await asyncio.open_connection(
                    "127.0.0.1", self.target.port
                )
                self.writers |= {to_browser, to_server}
                await asyncio.gather(
                    self._pass_on(from_browser, to_server), self._pass_on(from_server, to_browser)
                )
                self.writers -= {to_browser, to_server}
        to_browser.close()

    async def _pass_on(self, reader, writer):
        waiting = asyncio.Queue()

        async def deliver():
            with suppress(OSError):
                while (parcel := await waiting.get()) is not None:
                    due, chunk = parcel
                    await asyncio.sleep(due - self.loop.time())
                    writer.write(chunk)
                    await writer.drain()
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while self.online and (chunk := await reader.read(2**16)):
                waiting.put_nowait((self.loop.time() + self.delay, chunk))
        waiting.put_nowait(None)
        await delivering


@contextmanager
def relayed(url, delay=DELAY):
    relay = Relay(url, delay)
    try:
        yield relay
    finally:
        relay.close()
