"""A step can be broken off, and leaves the world as it was."""

import math
import random
import signal
import threading
import time

import pytest

from benchmarks.parts import disc, heading
from benchmarks.scenes import chain
from gustlab import Interrupted, World, warm_up
from tests.physics.helpers import bits, build
from tests.support.waiting import eventually


def furious_gas():
    """One step holds millions of collisions."""
    rng = random.Random(1)
    discs = [
        disc(str(i), complex(i % 71 + 0.5, i // 71 + 0.5) / 71, 0.005, bounciness=1, velocity=speed)
        for i in range(5000)
        for speed in [999 * heading(rng.uniform(0, 360))]
    ]
    warm_up()
    return build(*discs, g=0, walls=True, size=(1, 1))


def step_until_interrupted(world, steps):
    done = threading.Event()

    def interrupt():
        while not done.wait(0.05):
            world.interrupt()

    thread = threading.Thread(target=interrupt)
    thread.start()
    try:
        with pytest.raises(Interrupted):
            world.step(steps)
    finally:
        done.set()
        thread.join()


def test_another_thread_breaks_off_a_step():
    world = furious_gas()
    before = bits(world)
    step_until_interrupted(world, 1)
    assert (bits(world), world.events()) == (before, [])


def test_the_steps_before_it_stand_and_the_run_goes_on_as_if_unbroken():
    world, twin = (World.from_scene(chain(5, "rod")) for _ in range(2))
    world.step()
    step_until_interrupted(world, 10**12)
    world.interrupt()  # With no step running, it does nothing.
    world.step(10)
    twin.step(world.tick)
    assert bits(world) == bits(twin)


def test_ctrl_c_breaks_off_a_step(request):
    # A shell starts its background jobs with this signal ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    world = furious_gas()
    before = bits(world)

    def press_ctrl_c(began):
        # By processor time, so that the step has begun however busy the machine is.
        eventually(lambda: time.process_time() > began + 0.2, timeout=math.inf)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=press_ctrl_c, args=[time.process_time()], daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        world.step()
    assert bits(world) == before
