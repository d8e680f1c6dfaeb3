"""Rooms take turns on an overloaded event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from gustlab_server.live import turns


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
    monkeypatch.setattr(turns, "PERSONAL_TURN_SECONDS", 1000)
    order = order_of_turns("abcdEFG")
    assert order.replace(".", "") == "abEFGcd"
    assert max(map(len, order.split("."))) == 1
