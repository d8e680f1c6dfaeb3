"""Rooms take turns on an overloaded event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from gustlab_server.live import turns
from tests.support.server import patched

ENDLESS_STEPS = """
import threading
from gustlab import World
step = World.step
def endless_step(world, *args):
    if "endless" in world:
        threading.Event().wait()
    step(world, *args)
World.step = endless_step
"""


def order_of_turns(rooms):
    """Which rooms beat, in order, with a dot for each pass of the loop. Capitals are classes."""
    order = []

    async def beat(shared, name):
        await shared.wait(personal=name.islower())
        order.append(name)

    async def run():
        shared = turns.Turns()
        tasks = [asyncio.create_task(beat(shared, name)) for name in rooms]
        while not all(task.done() for task in tasks):
            await asyncio.sleep(0)
            order.append(".")

    with ThreadPoolExecutor(1) as pool:  # browser tests leave a loop running in this thread
        pool.submit(asyncio.run, run()).result()
    return "".join(order)


def test_classes_go_first_without_shutting_personal_rooms_out(monkeypatch):
    monkeypatch.setattr(turns, "PERSONAL_SHARE", 1e-9)
    order = order_of_turns("abcdEFG")
    assert order.replace(".", "") == "abEFGcd"
    assert max(map(len, order.split("."))) == 1


def test_a_class_does_not_wait_behind_the_work_of_private_copies(start_server, space):
    server = start_server(command=patched(ENDLESS_STEPS))
    room = server.create_room(scene=space | {"paused": True})
    host = server.host(room)
    # More than the threads that Python gives a pool.
    copies = [server.host(server.join(room["code"], "phone").do("copy")) for _ in range(33)]
    for copy in copies:
        copy.do("spawn", shape="disc", id="endless")
    for copy in copies:
        copy.send("step")
    host.frame()
    host.do("step", steps=5)
    assert server.scene(room["code"])["title"] == "Space"
    host.frame(lambda frame: frame["tick"] == 5)
