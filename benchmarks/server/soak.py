"""Lesson after lesson on one server, whose memory must level off."""

import asyncio

import psutil

from benchmarks.server.loads import Plan, open_copy, open_room, server_on_one_core
from benchmarks.serving import Server

IDLE_SECONDS = 2
PLAY_SECONDS = 3
# Long enough for the idle time, the next round of chores, and 31 last checkpoints.
BREAK_SECONDS = 15


def soak(*, lessons: int) -> list[float]:
    """The server's megabytes after each lesson."""
    with server_on_one_core("--idle-seconds", str(IDLE_SECONDS)) as server:
        return [asyncio.run(_lesson(server)) for _ in range(lessons)]


async def _lesson(server: Server) -> float:
    plan = Plan(bodies=2000, screens=1, phones=30, blowing=0)
    room = await open_room(server, plan)
    copies = await asyncio.gather(*(open_copy(server, phone, plan) for phone in room.phones))
    await asyncio.sleep(PLAY_SECONDS)
    for device in (*room.screens, *room.phones, *copies):
        device.transport.abort()
    await asyncio.sleep(BREAK_SECONDS)
    return float(psutil.Process(server.pid).memory_info().rss / 1e6)
