"""Pause, reset, rewind, recovery and checkpoints."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json

from gustlab import GustlabError, World
from gustlab.lab import Origin, stored_records, storing, track
from gustlab.lab.history import History
from gustlab_server import presets
from gustlab_server.errors import Refusal
from tests.server.lab.bench import Bench, add, bits, configure, disc, remove, scene_named, update

DISTURBANCES = [
    lambda lab: lab.blow((1, 0.5)),
    lambda lab: lab.blow((0, 0)),
    lambda lab: lab.spawn({"shape": "box", "size": [0.5, 0.5], "position": [8, 8], "life": 1}),
    lambda lab: lab.spawn({"shape": "disc", "radius": 0.3, "position": [3, 3]}, as_edit=True),
    lambda lab: lab.grab("hand", "ball", lab.body("ball").position),
    lambda lab: lab.move_grab("hand", (3, 7)),
    lambda lab: lab.release("hand"),
    lambda lab: lab.remove(["crate"]),
    lambda lab: lab.change(configure(gravity=[0, -1.62], wind={"force": 10})),
    lambda lab: lab.change(update("boulder", mass=3, position=[8, 7])),
    lambda lab: lab.change(update("mill", position=[7, 4])),
    lambda lab: lab.change(remove("melon")),
    lambda lab: lab.change(update("ball", mass=4), update("ball", mass=-1)),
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
        with contextlib.suppress(Refusal, GustlabError):
            disturb(lab)
        for _ in range(steps):
            seen[lab.world.tick] = bits(lab.world)
            lab.advance(1)
    last = lab.status()["history"][1]
    for tick in [tick for tick in seen if tick < min(last, lab.world.tick)][::-7]:
        lab.send("seek", tick=tick)
        assert bits(lab.world) == seen[tick]
    again = lab.restarted()
    assert (bits(again.world), again.status()["history"]) == (bits(lab.world), (0, last))


def test_reset_repeats_an_edited_run_exactly():
    lab = Bench("playground")
    lab.change(remove("boulder"), add(disc("new", 5, 5)), update("ball", mass=7))
    lab.send("undo")
    lab.change(update("crate", angle=0.2))
    lab.play(4)
    first = bits(lab.world)
    lab.send("reset")
    lab.play(4)
    assert bits(lab.world) == first


@pytest.mark.parametrize(("name", "paused"), [("plain-pendulum", True), ("playground", False)])
def test_reset_returns_to_the_start_and_pauses_an_experiment(name, paused):
    lab = Bench(name)
    start = lab.world.to_scene()
    lab.send("pause", paused=False)
    lab.blow((1, 0))
    lab.spawn(disc("toy", 1, 1))
    lab.play(1)
    lab.send("reset")
    assert (lab.world.to_scene(), lab.world.tick, lab.paused) == (start, 0, paused)


def test_a_single_step_pauses():
    lab = Bench("playground")
    lab.send("step")
    assert (lab.world.tick, lab.paused) == (1, True)


def test_the_future_stays_until_the_run_goes_on():
    lab = Bench("plain-throw")
    lab.play(1.5)
    end = bits(lab.world)
    assert lab.send("seek", tick=30)["tick"] == 30
    assert lab.blow((1, 0)) == (0, 0)
    lab.release("nobody")
    with pytest.raises(Refusal):
        lab.change(update("ball", mass=0))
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
    lab.play(2)
    lab.blow((0, 0))
    lab.send("seek", tick=70)
    velocity = lab.body("puck").velocity
    lab.play(1)
    end = bits(lab.world)
    assert lab.body("puck").velocity == velocity
    lab.send("seek", tick=100)
    lab.play(0.5)
    assert bits(lab.world) == end


def test_all_of_a_long_run_can_be_reached_and_its_start_stays_on_record(monkeypatch):
    monkeypatch.setattr(track, "HEAD_TICKS", 3000)
    monkeypatch.setattr(track, "TAIL_TICKS", 600)
    lab, twin = Bench("plain-pendulum"), Bench("plain-pendulum")
    lab.play(200)
    twin.advance(4321)
    angles = lab.series("angle", joint="rod")
    assert (len(angles), angles[5000]) == (12_001, None)
    assert angles[:3000] == twin.series("angle", joint="rod")[:3000]
    assert None not in angles[-600:]
    rod = [{"joint": "rod", "quantity": "angle"}]
    _, *rows = lab.table(channels=rod)
    assert {round(float(time) * 60): float(angle) for time, angle in rows} == pytest.approx(
        {tick: angle for tick, angle in enumerate(angles) if angle is not None}
    )
    late = lab.send("series", channels=rod, start=5000)
    assert late["gap"] == [3000, late["first_tick"]]
    assert late["values"] == [angles[late["first_tick"] :]]
    assert lab.send("series", channels=rod, start=11_999)["values"] == [angles[-2:]]
    assert lab.take("max", "angle", joint="rod") == (None, "past_missing")
    assert lab.answer() == pytest.approx(twin.answer(), rel=1e-4)

    lab.send("seek", tick=4321)
    assert bits(lab.world) == bits(twin.world)
    for one in (lab, twin):
        one.advance(5)
    assert lab.series("angle", joint="rod")[-6:] == twin.series("angle", joint="rod")[-6:]


def test_a_tight_memory_cap_thins_the_keyframes():
    world = World.from_scene(presets.load("cradle"))
    cap = 8 * world.snapshot().nbytes + 50_000
    history = History(world.snapshot(), max_bytes=cap)
    seen = {}
    for second in range(1, 61):
        world.step(30)
        world.blow((second % 3 - 1, 0))
        history.log((world.tick, "blow", second % 3 - 1, 0))
        world.step(30)
        history.keep_up(world)
        seen[world.tick] = bits(world)
        assert history.nbytes <= cap
    for tick in (60, 1860, 3540):
        history.rewind(world, tick)
        assert bits(world) == seen[tick]


def test_endless_edits_of_a_paused_world_stay_within_the_cap():
    world = World.from_scene(scene_named("plain-pendulum"))
    history = History(world.snapshot(), max_bytes=6 * 2**20)
    for _ in range(2000):
        history.log((0, "release", "x" * 50_000))
        history.keep_up(world)
    assert (history.nbytes <= 8 * 2**20, history.is_whole) == (True, False)


def test_a_run_stops_at_the_time_that_was_set_and_can_go_on():
    lab = Bench("plain-throw")
    lab.send("stop_at", time=0.5)
    for expected in (30, 130):
        lab.send("pause", paused=False)
        lab.advance(100)
        assert (lab.world.tick, lab.paused) == (expected, expected == 30)
    lab.send("reset")
    lab = lab.restarted()
    lab.advance(100)
    assert lab.world.time == 0.5


def test_recovery_pauses_at_the_last_good_step():
    lab, twin = Bench("plain-pendulum"), Bench("plain-pendulum")
    twin.advance(75)
    lab.advance(75)
    lab.paused = False
    lab.world.body("bob").velocity = (99, 99)  # as a fault in the middle of a change might leave it
    lab.recover()
    assert lab.paused
    assert bits(lab.world) == bits(twin.world)


def test_a_restart_keeps_the_run_with_its_records_hits_and_undo():
    lab = Bench("cradle")
    lab.change(update("ball-1", color="#aa0000"))
    lab.send("speed", speed=0.5)
    lab.send("pause", paused=False)
    lab.play(1)
    lab.blow((0.1, 0))
    lab.change(update("ball-2", mass=2))
    lab.play(3)

    again = lab.restarted()

    assert (again.status(), again.speed, again.paused) == (lab.status(), 0.5, False)
    assert again.answer() == lab.answer() == pytest.approx(2.978, rel=0.05)
    assert again.send("hits")["hits"] == lab.send("hits")["hits"] != []
    for one in (lab, again):
        one.blow((0, 0))
        one.play(1)
    assert again.series("vx", body="ball-3") == lab.series("vx", body="ball-3")
    again.send("undo")
    again.send("undo")
    assert again.start_scene() == Bench("cradle").start_scene()


@pytest.mark.parametrize("seconds", [0, 1])
def test_labs_that_share_an_origin_run_alike_and_keep_their_past_over_a_restart(seconds):
    source = Bench("plain-pendulum")
    source.play(seconds)
    origin = Origin.of(source.checkpoint(with_past=False), source.body_specs())
    one, other = (Bench.from_origin(origin, paused=False, max_bodies=50) for _ in range(2))
    assert (one.world.to_scene(), one.start_scene()) == (
        source.world.to_scene(),
        source.start_scene(),
    )

    one.play(2)
    assert bits(other.world) == bits(source.world)
    other.play(2)

    assert bits(one.world) == bits(other.world) != bits(source.world)
    assert one.restarted().status()["history"] == (60 * seconds, 60 * seconds + 120)


@pytest.mark.parametrize("cause", ["another version", "too long", "first release"])
def test_a_run_that_cannot_be_replayed_goes_on_and_says_that_its_past_is_missing(
    cause, monkeypatch
):
    lab = Bench("ramp")
    lab.blow((0.01, 0))
    lab.play(1)
    if cause == "too long":
        monkeypatch.setattr(storing, "MAX_LOG_CHARACTERS", 0)
    stored = json.decode(json.encode(lab.checkpoint(with_past=cause != "first release")))
    if cause == "another version":
        stored["run"]["log"] = []

    again = Bench.from_checkpoint(stored, max_bodies=5000)

    assert (bits(again.world), again.start_scene()) == (bits(lab.world), lab.start_scene())
    assert again.series("friction_force", body="block") == [pytest.approx(5.097, abs=1e-3)]
    again.play(0.2)
    assert again.take("max", "x", body="block") == (None, "past_missing")
    assert again.take("last", "x", body="block") == (again.body("block").position[0], None)
    assert again.restarted().status()["history"] == (60, 72)


@pytest.mark.parametrize("room", [2**17, 400])
def test_a_run_that_is_too_long_to_replay_keeps_its_records(room, monkeypatch):
    monkeypatch.setattr(stored_records, "MOST_VALUES", room)
    gates = [{"ends": [[0, 4], [16, 4]]}]
    lab = Bench({"bodies": [disc("stone", 8, 8, bounciness=0)], "gates": gates})
    lab.play(3)
    lab.blow((0.01, 0))
    lab.play(9)
    speeds = lab.series("speed", body="stone")
    fastest = lab.take("max", "speed", body="stone", end=2)
    assert fastest[1] is None
    with monkeypatch.context() as patch:
        patch.setattr(storing, "MAX_LOG_CHARACTERS", 0)
        again = lab.restarted()
    again = again.restarted()  # whose own short log is stored

    assert again.status()["history"] == (720, 720)
    kept = speeds if room > len(speeds) else speeds[:300] + [None] * 321 + speeds[-100:]
    assert again.series("speed", body="stone") == kept
    assert again.take("max", "speed", body="stone", end=2) == fastest
    assert again.take("mean", "speed", body="stone")[1] == (
        "disturbed" if kept is speeds else "past_missing"
    )
    assert again.send("hits") | {"cursor": 0} == lab.send("hits") | {"cursor": 0}
    assert again.world.passages() == lab.world.passages() != []
    again.play(1)
    assert again.series("speed", body="stone")[:-60] == kept


def test_only_changes_ask_for_a_checkpoint():
    lab = Bench("plain-pendulum")
    lab.blow((0, 0))
    idle = lab.changes
    lab.blow((0, 0))
    lab.send("readout", bodies=["bob"])
    lab.series("x", body="bob")
    assert lab.changes == idle
    for kind, fields in [("pause", {"paused": False}), ("speed", {"speed": 2}), ("step", {})]:
        before = lab.changes
        lab.send(kind, **fields)
        assert lab.changes != before
