"""Starts a server on one core, and loads it from this process on another."""

import asyncio
import gc
import itertools
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple, TypeVar

import httpx
import psutil

from benchmarks.scenes import pile
from benchmarks.server.clients import Device, Phone, Screen

D = TypeVar("D", bound=Device)

HOST = "127.0.0.1"
WARM_UP_SECONDS = 2
STEERING_PER_SECOND = 10
_STEERING_GROUPS = 10  # phones take turns, as real thumbs are not in step


class Plan(NamedTuple):
    bodies: int
    screens: int
    phones: int
    blowing: int


class Seats(NamedTuple):
    screens: list[Screen]
    phones: list[Phone]


class Outcome(NamedTuple):
    rooms: list[Seats]
    seconds: float
    processor_share: float
    megabytes: float


def measure(plans: Sequence[Plan], seconds: float) -> Outcome:
    with _server() as (process, port):
        return asyncio.run(_load(process, port, plans, seconds))


@contextmanager
def _server() -> Iterator[tuple[psutil.Process, int]]:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as data:
        options = ["--host", HOST, "--port", str(port), "--data", data, "--no-browser"]
        command = [sys.executable, "-m", "gustlab_server", *options]
        with _on_core(0):  # which the server and all its threads inherit
            server = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        try:
            while not _is_ready(port):
                if server.poll() is not None:
                    raise RuntimeError("The server did not start")
                time.sleep(0.1)
            with _on_core(-1):
                yield psutil.Process(server.pid), port
        finally:
            server.terminate()
            server.wait()


@contextmanager
def _on_core(index: int) -> Iterator[None]:
    process = psutil.Process()
    if not hasattr(process, "cpu_affinity"):  # macOS cannot pin a process
        yield
        return
    cores = process.cpu_affinity()
    process.cpu_affinity([cores[index]])
    try:
        yield
    finally:
        process.cpu_affinity(cores)


def _is_ready(port: int) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"http://{HOST}:{port}/healthz", trust_env=False).is_success
    return False


async def _load(
    server: psutil.Process, port: int, plans: Sequence[Plan], seconds: float
) -> Outcome:
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        rooms = [await _open_room(http, port, plan) for plan in plans]
    devices = [device for room in rooms for device in (*room.screens, *room.phones)]
    blowing = [phone for room in rooms for phone in room.screens[0].phones.values()]
    steering = asyncio.create_task(_steer(blowing))
    await asyncio.sleep(WARM_UP_SECONDS)

    gc.collect()
    for device in devices:
        device.start_counting()
    server.cpu_percent()
    started, peak = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < seconds:
        await asyncio.sleep(0.5)
        peak = max(peak, server.memory_info().rss)
    outcome = Outcome(rooms, elapsed, server.cpu_percent() / 100, peak / 1e6)

    steering.cancel()
    if lost := sum(device.lost for device in devices):
        raise RuntimeError(f"{lost} clients lost their connection")
    for device in devices:
        device.transport.abort()
    return outcome


async def _open_room(http: httpx.AsyncClient, port: int, plan: Plan) -> Seats:
    # A wind of twice a body's weight, turning as the thumbs do, keeps the whole pile in motion.
    scene = pile(plan.bodies, bounciness=0.3) | {"wind": {"force": 30, "limit": 1}}
    response = await http.post(f"http://{HOST}:{port}/api/rooms", json={"scene": scene})
    url = f"ws://{HOST}:{port}/ws/{response.raise_for_status().json()['code']}"
    screens = await asyncio.gather(*(_join(Screen, url, port) for _ in range(plan.screens)))
    phones = await asyncio.gather(*(_join(Phone, url, port) for _ in range(plan.phones)))
    screens[0].phones = {phone.seated.result(): phone for phone in phones[: plan.blowing]}
    return Seats(screens, phones)


async def _join(kind: type[D], url: str, port: int) -> D:
    _, device = await asyncio.get_running_loop().create_connection(partial(kind, url), HOST, port)
    await device.seated
    return device


async def _steer(phones: list[Phone]) -> None:
    started = time.perf_counter()
    for turn in itertools.count(1):
        for phone in phones[turn % _STEERING_GROUPS :: _STEERING_GROUPS]:
            phone.steer()
        due = started + turn / (_STEERING_GROUPS * STEERING_PER_SECOND)
        await asyncio.sleep(due - time.perf_counter())
