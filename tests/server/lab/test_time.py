"""Pause, reset, rewind, recovery and checkpoints."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json

from gustlab import SimulationError, World
from gustlab_server import presets
from gustlab_server.errors import Refusal
from gustlab_server.lab import Lab
from gustlab_server.lab.history import History
from tests.server.lab.bench import Bench, add, bits, configure, disc, remove, update, update_joint

DISTURBANCES = [
    lambda lab: lab.blow((1, 0.5)),
    lambda lab: lab.blow((0, 0)),
    lambda lab: lab.spawn({"shape": "box", "size": [0.5, 0.5], "position": [8, 8], "life": 1}),
    lambda lab: lab.spawn({"shape": "disc", "radius": 0.3, "position": [3, 3]}, as_edit=True),
    lambda lab: lab.grab("hand", "ball", lab.body("ball").position),
    lambda lab: lab.move_grab("hand", (3, 7)),
    lambda lab: lab.release("hand"),
    lambda lab: lab.remove(["crate"]),
    lambda lab: lab.edit(configure(gravity=[0, -1.62], wind={"force": 10})),
    lambda lab: lab.edit(update("boulder", mass=3, position=[8, 7])),
    lambda lab: lab.edit(update("mill", position=[7, 4])),
    lambda lab: lab.edit(remove("melon")),
    lambda lab: lab.edit(update("ball", mass=4), update("ball", mass=-1)),
    lambda lab: lab.send("undo"),
    lambda lab: lab.send("redo"),
    lambda lab: lab.send("seek", tick=max(1, lab.world.tick - 25)),
    lambda lab: lab.series("vx", body="parcel"),
]


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.sampled_from(DISTURBANCES), st.integers(0, 35)), min_size=5, max_size=20)
)
def test_a_rewind_gives_the_same_bits_whatever_was_done(script):
    lab = Bench("playground")
    lab.advance(1)
    seen = {}
    for disturb, steps in script:
        with contextlib.suppress(Refusal):
            disturb(lab)
        for _ in range(steps):
            seen[lab.world.tick] = bits(lab.world)
            lab.advance(1)
    last = lab.status()["history"][1]
    for tick in [tick for tick in seen if tick < min(last, lab.world.tick)][::-7]:
        lab.send("seek", tick=tick)
        assert bits(lab.world) == seen[tick]


def test_reset_repeats_an_edited_run_exactly():
    lab = Bench("playground")
    lab.edit(remove("boulder"), add(disc("new", 5, 5)), update("ball", mass=7))
    lab.send("undo")
    lab.edit(update("crate", angle=0.2))
    lab.run(4)
    first = bits(lab.world)
    lab.send("reset")
    lab.run(4)
    assert bits(lab.world) == first


@pytest.mark.parametrize(("name", "paused"), [("pendulum", True), ("playground", False)])
def test_reset_returns_to_the_start_and_pauses_an_experiment(name, paused):
    lab = Bench(name)
    start = lab.world.to_scene()
    lab.send("pause", paused=False)
    lab.blow((1, 0))
    lab.spawn(disc("toy", 1, 1))
    lab.run(1)
    lab.send("reset")
    assert (lab.world.to_scene(), lab.world.tick, lab.paused) == (start, 0, paused)


def test_a_single_step_pauses():
    lab = Bench("playground")
    lab.send("step")
    assert (lab.world.tick, lab.paused) == (1, True)


def test_the_future_stays_until_the_run_goes_on():
    lab = Bench("projectile")
    lab.run(1.5)
    end = bits(lab.world)
    assert lab.send("seek", tick=30)["tick"] == 30
    assert lab.blow((1, 0)) == (0, 0)
    lab.release("nobody")
    with pytest.raises(Refusal):
        lab.edit(update("ball", mass=0))
    assert lab.status()["rewound"]
    assert lab.send("seek", tick=10**9)["tick"] == 90
    assert bits(lab.world) == end

    lab.send("seek", tick=30)
    lab.advance(30)
    assert lab.status()["history"] == (0, 60)
    assert lab.body("ball").velocity[0] == pytest.approx(8 + 2 * 0.5)  # the wind held meanwhile


def test_going_on_from_the_past_has_no_old_wind_or_hands():
    lab = Bench({"gravity": [0, 0], "bodies": [disc("puck", 4, 4)]})
    lab.blow((0.01, 0))
    lab.grab("hand", "puck", (4, 4))
    lab.move_grab("hand", (4, 4.5))
    lab.run(2)
    lab.blow((0, 0))
    lab.send("seek", tick=70)
    velocity = lab.body("puck").velocity
    lab.run(1)
    end = bits(lab.world)
    assert lab.body("puck").velocity == velocity
    lab.send("seek", tick=100)
    lab.run(0.5)
    assert bits(lab.world) == end


def test_history_keeps_two_minutes():
    lab = Bench("pendulum")
    lab.run(130)
    assert lab.status()["history"] == (600, 7800)
    assert lab.send("seek", tick=0)["tick"] == 600
    assert len(lab.series("angle", joint="rod")) == 7201


def test_a_tight_memory_cap_still_reaches_a_minute_back():
    world = World.from_scene(presets.load("cradle"))
    cap = 8 * world.snapshot().nbytes + 200_000
    history = History(world, max_bytes=cap)
    seen = {}
    for second in range(1, 151):
        world.step(30)
        push = lambda world, x=second % 3 - 1: world.blow((x, 0))  # noqa: E731
        push(world)
        history.log(world, push)
        world.step(30)
        history.add_keyframe(world)
        seen[world.tick] = bits(world)
        assert history.nbytes <= cap
        assert history.first_tick <= max(0, world.tick - 3600)
    for tick in (5400, 6660, 8940):
        history.rewind(world, tick)
        assert bits(world) == seen[tick]


def test_endless_edits_of_a_paused_world_stay_within_the_cap():
    world = World.from_scene(presets.load("pendulum"))
    history = History(world, max_bytes=6 * 2**20)
    for _ in range(2000):
        history.log(world, lambda world: None, payload_bytes=50_000)
    assert history.nbytes <= 8 * 2**20


def test_recovery_pauses_at_the_last_good_step(monkeypatch):
    lab, twin = Bench("pendulum"), Bench("pendulum")
    twin.advance(75)
    step = World.step

    def failing(world, steps=1):
        if world.tick + steps > 75:
            world.body("bob").velocity = (99, 99)
            raise SimulationError("not finite")
        step(world, steps)

    monkeypatch.setattr(World, "step", failing)
    lab.paused = False
    with pytest.raises(SimulationError):
        lab.advance(100)
    lab.recover()
    assert lab.paused
    assert bits(lab.world) == bits(twin.world)


def test_a_checkpoint_brings_back_the_present_and_the_start():
    lab = Bench("pendulum")
    lab.edit(update_joint("rod", length=2))
    lab.send("speed", speed=0.5)
    lab.send("pause", paused=False)
    lab.run(1)
    stored = json.decode(json.encode(lab.checkpoint()))
    again = Lab.from_checkpoint(stored, max_bodies=5000)
    assert json.decode(json.encode(again.checkpoint())) == stored
    assert (again.world.tick, again.speed, again.paused) == (60, 0.5, False)
    again.advance(1)
    assert again.status()["history"] == (60, 61)


def test_a_run_taken_up_from_a_checkpoint_shows_its_forces_at_once():
    lab = Bench("ramp")
    lab.run(1)
    again = Bench.from_checkpoint(lab.checkpoint(), max_bodies=5000)
    [before], [after] = (one.send("readout", bodies=["block"])["bodies"] for one in (lab, again))
    assert before["values"]["friction_force"] > 5
    assert after["values"] == pytest.approx(before["values"], abs=1e-3)
    again.advance(1)
    assert again.series("friction_force", body="block") == pytest.approx([5.097] * 2, abs=1e-3)


def test_only_changes_ask_for_a_checkpoint():
    lab = Bench("pendulum")
    lab.blow((0, 0))
    idle = lab.changes
    lab.blow((0, 0))
    lab.send("readout", bodies=["bob"])
    lab.series("x", body="bob")
    assert lab.changes == idle
    for kind, fields in [("pause", {"paused": False}), ("speed", {"speed": 2}), ("step", {})]:
        before = lab.changes
        lab.send(kind, **fields)
        assert lab.changes > before
