"""`record` and `sweep` give a script the numbers that the page shows."""

import signal
import subprocess
import sys
from math import pi, sqrt

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from gustlab import GustlabError, World, sweep
from gustlab.lab import Lab, workers
from gustlab.lesson import Channel, Measurement
from tests.server.lab.bench import scene_named

PERIOD = {"seconds": 8, "measure": ("bob.x", "period")}


def test_a_recording_has_the_bits_of_a_rooms_run():
    world = World.from_scene(scene_named("plain-pendulum"), parameters={"length": 1.5})
    lab = Lab(world.to_scene(), max_bodies=9)
    run = world.record(10, "bob.x", "rod.force", "total_energy")
    lab.advance(600)
    channel = Channel(joint="rod", quantity="force")
    records = lab.record([channel])
    assert run["rod.force"].tolist() == records.read(records.ticks)[0].tolist()
    wish = Measurement(body="bob", quantity="x", take="period")
    assert run.measure("bob.x", "period") == lab.measure(wish).value
    assert (len(run), run.time[0], run.time[-1], world.time) == (601, 0, 10, 10)


def test_a_top_speed_is_that_at_the_hit_as_in_a_room():
    run = World.from_lesson("bounce").record(1.2, "lively.speed")
    assert run.measure("lively.speed", "max") == approx(sqrt(2 * 9.81 * 3), rel=1e-6)


def test_a_recording_goes_on_from_the_present_with_its_wind():
    world = World.from_scene(scene_named("plain-pucks"))
    world.step(30)
    world.wind = (0, 0.1)
    run = world.record(2)
    assert (run.time[0], run["light.x"][0]) == approx((0.5, 3))
    assert run.measure("heavy.vy", "slope", end=1) == approx(0.1 / 3)
    assert run.measure("heavy.px", "after_hit") == approx(3, rel=0.01)  # by a replay
    assert run.measure("light.x", "period") is None
    assert world.time == 2.5


def test_a_body_that_leaves_has_no_more_values():
    world = World()
    world.add_body(id="a.b", shape="disc", radius=0.1, position=(2, 8), life=0.5)
    run = world.record(1, "a.b.vy")
    assert np.isnan(run["a.b.vy"][31:]).all()
    assert run.measure("a.b.vy", "slope") == approx(-9.81)
    assert World().record(1).time[-1] == 1


def test_a_sweep_has_a_row_for_each_combination():
    measure = {"T": ("mass.y", "period"), "late": ("mass.y", "max", {"start": 99})}
    table = sweep(
        "spring", seconds=8, measure=measure, mass=np.array([0.1, 0.4]), stiffness=range(20, 60, 20)
    )
    assert (list(table["mass"]), list(table["stiffness"])) == (
        [0.1, 0.1, 0.4, 0.4],
        [20, 40, 20, 40],
    )
    assert table["T"] == approx(2 * pi * np.sqrt(table["mass"] / table["stiffness"]), rel=1e-3)
    assert np.isnan(table["late"]).all()


def test_processes_give_the_same_numbers_and_errors_as_threads(monkeypatch):
    lengths = [0.5, 1, 2, 3]
    threaded = sweep("planet-x", **PERIOD, seed=2, length=lengths)["period"]
    monkeypatch.setattr(workers._Crew, "_needs_processes", lambda _: True)
    assert sweep("planet-x", **PERIOD, seed=2, length=lengths)["period"].tolist() == list(threaded)
    scene = World.from_lesson("pendulum").to_scene()
    scene["bindings"][0]["value"] = "length - 1"
    with pytest.raises(GustlabError, match=r"with length=0\.5: .*length"):
        sweep(scene, **PERIOD, length=[0.5])


def test_a_seed_gives_each_run_of_a_sweep_its_own_scatter():
    first, again = (sweep("planet-x", **PERIOD, seed=1, length=[1] * 4)["period"] for _ in "12")
    assert first.tolist() == again.tolist()
    assert len(set(first)) == 4
    assert first == approx(2 * pi / sqrt(6.4), rel=0.015)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: World.from_lesson("pendulm"), "mean `pendulum`"),
        (lambda: World.from_lesson("pendulum", lenght=1), "mean `length`"),
        (lambda: World.from_lesson("pendulum").record(1, "bobb.vx"), "mean `bob.vx`"),
        (lambda: World.from_lesson("pendulum").record(1, "total energy"), "mean `total_energy`"),
        (lambda: World.from_lesson("pendulum").record(1, "bob.x")["bob.z"], "mean `bob.x`"),
        (lambda: World.from_lesson("pendulum").record(1).measure("bob.x", "perod"), "'period'"),
        (lambda: World.from_lesson("pendulum").record("bob.x"), "seconds: expected"),
        (lambda: World.from_lesson("pendulum").record(1e9), "values at most"),
        (lambda: sweep("pendulum", **PERIOD, length=[1, 99]), "length: expected 0.3 to 3.5 m"),
        (lambda: sweep("pendulum", **PERIOD, lenght=[1]), "mean `length`"),
        (lambda: sweep("pendulum", seconds=1, measure="bob.x"), "a channel and a take"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises(GustlabError, match=words):
        call()


def test_pandas_and_plots_come_with_an_extra(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    run = World.from_lesson("pendulum").record(1, "bob.x", "bob.y", "bob.vx")
    assert list(run.to_pandas()) == ["time", "bob.x", "bob.y", "bob.vx"]
    places, speeds = run.plot().axes
    assert (len(places.lines), speeds.get_ylabel()) == (2, "bob.vx (m/s)")
    assert speeds.lines[0].get_ydata().tolist() == run["bob.vx"].tolist()
    [chart] = sweep("pendulum", **PERIOD, length=[1, 2]).plot().axes
    assert (chart.get_xlabel(), chart.get_ylabel()) == ("length (m)", "period (s)")
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"gustlab\[analysis\]"):
        run.to_pandas()


def test_a_long_sweep_shows_progress_and_stops_on_ctrl_c():
    script = (
        "import gustlab, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "gustlab.warm_up(); gustlab.sweep('pit', seconds=9000, measure=('x', 'last'))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as child:
        try:
            assert child.stderr.read(12) == b"\r0 of 1 runs"
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=30)[1]
        finally:
            child.kill()
