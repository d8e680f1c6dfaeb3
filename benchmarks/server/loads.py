"""Starts a server on one core, and loads it from this process on another."""

import asyncio
import gc
import itertools
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple, TypeVar

import psutil

from benchmarks.parts import Fields
from benchmarks.scenes import pile
from benchmarks.server.clients import Device, Phone, Screen
from benchmarks.serving import Server, serve
from gustlab import Lesson
from gustlab.lessons import lesson_scene

D = TypeVar("D", bound=Device)

HOST = "127.0.0.1"
WARM_UP_SECONDS = 4
STEERING_PER_SECOND = 10
SLIDES_PER_SECOND = 5  # by all pupils together
_GRAPH_MS, _ARROWS_MS = 125, 60  # as the page asks
_STEERING_GROUPS = 10  # phones take turns, as real thumbs are not in step


class Plan(NamedTuple):
    bodies: int
    screens: int
    phones: int
    blowing: int
    lesson: str | None = None  # in place of a pile of `bodies`
    copies: int = 0  # private ones, running, each on a screen
    in_turn: bool = False  # they are made one by one, so each from another moment of the run
    graphs: bool = False  # each copy follows its lesson's graph, and its pupil moves a slider
    arrows: bool = False  # and the readouts for its velocity arrows
    copied_scene: Fields | None = None  # what they open, paused, and play once the count begins


class Seats(NamedTuple):
    screens: list[Screen]
    phones: list[Phone]
    copies: list[Screen]


class Outcome(NamedTuple):
    rooms: list[Seats]
    seconds: float
    processor_share: float
    megabytes: float
    copying_seconds: float  # until the slowest class had all its copies
    first_slider_delays: list[float]  # while warming up, after all have pressed Play in one instant


def measure(plans: Sequence[Plan], seconds: float) -> Outcome:
    with server_on_one_core() as server:
        return asyncio.run(_load(server, plans, seconds))


@contextmanager
def server_on_one_core(*options: str) -> Iterator[Server]:
    with ExitStack() as stack:
        with _on_core(0):  # which the server and all its threads inherit
            server = stack.enter_context(serve(*options))
        with _on_core(-1):
            yield server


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


async def _load(server: Server, plans: Sequence[Plan], seconds: float) -> Outcome:
    process = psutil.Process(server.pid)
    rooms = [await open_room(server, plan) for plan in plans]
    blowing = [phone for room in rooms for phone in room.screens[0].phones.values()]
    steering = asyncio.create_task(_steer(blowing))
    copying = [await _copy(server, *pair) for pair in zip(rooms, plans, strict=True)]
    devices = [device for room in rooms for device in (*room.screens, *room.phones, *room.copies)]
    sliding = [copy for r, p in zip(rooms, plans, strict=True) if p.graphs for copy in r.copies]
    waiting = [
        (copy, plan.copied_scene)
        for room, plan in zip(rooms, plans, strict=True)
        for copy in room.copies
        if plan.copied_scene
    ]
    for copy, scene in waiting:
        await copy.ask({"type": "open_scene", "scene": scene | {"paused": True}})
    gc.freeze()  # a full collection here would show as the server's delay
    for room, plan in zip(rooms, plans, strict=True):
        for copy in room.copies if plan.lesson else ():
            copy.send({"type": "pause", "paused": False})
    sliders = asyncio.create_task(_slide(sliding))
    await asyncio.sleep(WARM_UP_SECONDS)
    first_delays = [delay for copy in sliding for delay in copy.slider_delays]

    for device in devices:
        device.start_counting()
    for copy, _ in waiting:
        copy.send({"type": "pause", "paused": False})
    process.cpu_percent()
    started, peak = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < seconds:
        await asyncio.sleep(0.5)
        peak = max(peak, process.memory_info().rss)
    share = process.cpu_percent() / 100
    outcome = Outcome(rooms, elapsed, share, peak / 1e6, max(copying), first_delays)

    for task in (steering, sliders):
        task.cancel()
    if lost := sum(device.lost for device in devices):
        raise RuntimeError(f"{lost} clients lost their connection")
    for device in devices:
        device.transport.abort()
    return outcome


async def open_room(server: Server, plan: Plan) -> Seats:
    # A wind of twice a body's weight, turning as the thumbs do, keeps the whole pile in motion.
    scene = plan.lesson or pile(plan.bodies, bounciness=0.3) | {"wind": {"force": 30, "limit": 1}}
    room = await asyncio.to_thread(server.create_room, scene)
    port = server.port
    url = f"ws://{HOST}:{port}/ws/{room['code']}"
    screens = await asyncio.gather(*(join(Screen, url, port) for _ in range(plan.screens)))
    phones = await asyncio.gather(*(join(Phone, url, port) for _ in range(plan.phones)))
    screens[0].phones = {phone.seated.result(): phone for phone in phones[: plan.blowing]}
    return Seats(screens, phones, [])


async def _copy(server: Server, room: Seats, plan: Plan) -> float:
    """Give the room its copies, and say how many seconds that took."""
    started = time.perf_counter()
    copying = (open_copy(server, phone, plan) for phone in room.phones[: plan.copies])
    if plan.in_turn:
        room.copies.extend([await copy for copy in copying])
    else:
        room.copies.extend(await asyncio.gather(*copying))
    return time.perf_counter() - started


async def open_copy(server: Server, pupil: Phone, plan: Plan) -> Screen:
    copied = await pupil.ask({"type": "copy"})
    pupil.send({"type": "subscribe", "frames": False})
    url = f"ws://{HOST}:{server.port}/ws/{copied['code']}"
    copy = await join(partial(Screen, host_key=copied["host_key"]), url, server.port)
    lesson = (plan.lesson and lesson_scene(plan.lesson).lesson) or Lesson()
    if plan.graphs:
        series = {"type": "series", "channels": [each.model_dump() for each in lesson.graphed]}
        copy.send({"type": "watch", "id": 1, "request": series, "period_ms": _GRAPH_MS})
    if plan.arrows:
        readout = {"type": "readout", "bodies": lesson.focus}
        copy.send({"type": "watch", "id": 2, "request": readout, "period_ms": _ARROWS_MS})
    return copy


async def _slide(copies: list[Screen]) -> None:
    random.Random(1).shuffle(copies)
    for copy in itertools.cycle(copies):
        await asyncio.sleep(1 / SLIDES_PER_SECOND)
        if copy.scene:
            copy.slide()


async def join(kind: Callable[[str], D], url: str, port: int) -> D:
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
