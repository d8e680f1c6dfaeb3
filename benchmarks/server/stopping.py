"""How long a room whose step takes minutes keeps its host, and the end of the process, waiting."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

import psutil

from benchmarks.parts import Fields
from benchmarks.server.clients import Screen
from benchmarks.server.loads import HOST, join, server_on_one_core
from benchmarks.serving import Server

INTO_THE_STEP = 1.5  # seconds


def waits(scene: Fields) -> dict[str, float]:
    """Seconds for Pause, for Reset, and for the process to end."""
    with server_on_one_core() as server:
        return asyncio.run(_waits(server, scene))


async def _waits(server: Server, scene: Fields) -> dict[str, float]:
    room = server.create_room(scene | {"paused": True})
    url = f"ws://{HOST}:{server.port}/ws/{room['code']}"
    host = await join(partial(Screen, host_key=room["host_key"]), url, server.port)
    process = psutil.Process(server.pid)

    async def end() -> None:
        process.terminate()
        await asyncio.to_thread(process.wait)

    stops: dict[str, Callable[[], Awaitable[object]]] = {
        "Pause": partial(host.ask, {"type": "pause", "paused": True}),
        "Reset": partial(host.ask, {"type": "reset"}),
        "SIGTERM": end,
    }
    seconds = {}
    for name, stop in stops.items():
        await host.ask({"type": "pause", "paused": False})
        await asyncio.sleep(INTO_THE_STEP)
        started = time.perf_counter()
        await stop()
        seconds[name] = time.perf_counter() - started
    return seconds
