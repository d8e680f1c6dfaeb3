"""A TCP proxy on loopback that behaves like bad Wi-Fi: late, uneven, but in order."""

import asyncio
import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def delaying_proxy(target_port: int, *, delay: float, jitter: float) -> Iterator[str]:
    """Gives its URL. Each way, bytes take `delay` seconds, give or take up to `jitter`."""
    loop = asyncio.new_event_loop()
    rng = random.Random(1)

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        due = 0.0
        with suppress(ConnectionError):
            while chunk := await source.read(2**16):
                # Never before the chunk ahead of it.
                due = max(due + 1e-6, loop.time() + delay + rng.uniform(-jitter, jitter))
                loop.call_at(due, deliver, sink, chunk)
        loop.call_at(due + 1e-6, sink.close)

    def deliver(sink: asyncio.StreamWriter, chunk: bytes) -> None:
        if not sink.is_closing():
            sink.write(chunk)

    async def connect(from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", target_port)
        await asyncio.gather(carry(from_page, to_server), carry(from_server, to_page))

    async def shut_down() -> None:
        listener.close()
        if carrying := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(carrying, timeout=5)

    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    listener = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    finally:
        asyncio.run_coroutine_threadsafe(shut_down(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
