"""Every lesson gives the number that it teaches, and can be left running."""

import re
from importlib.resources import files
from math import cos, pi, radians, sin, sqrt, tan
from pathlib import Path

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from gustlab import World, lesson_names, lessons, limits
from gustlab_server import presets
from gustlab_server.errors import Refusal
from tests.server.lab.bench import Bench, configure, update

G = 9.81
LESSONS = [name for name in lesson_names() if name != "empty"]


def test_playground_wind_accelerates_by_force_over_mass():
    calm, windy = Bench("playground"), Bench("playground")
    windy.blow((1, 0))
    calm.advance(1)
    windy.advance(1)
    for key, mass in [("balloon", 1), ("ball", 2), ("parcel", 5), ("boulder", 20)]:
        gained = windy.body(key).velocity[0] - calm.body(key).velocity[0]
        assert gained * 60 == approx(40 / mass)


def test_wind_and_mass():
    lab = Bench("wind-and-mass")
    lab.play(0.5)
    lab.blow((30, 0))  # a whole class still pushes with 2 N
    lab.play(2)
    lab.blow((0, 0))
    lab.play(1)
    for key, mass in [("light", 1), ("medium", 2), ("heavy", 4)]:
        assert lab.body(key).velocity[0] == approx(2 / mass * 2, rel=1e-3)


def test_bounce():
    lab = Bench("bounce")
    lab.play(2)
    for key, e in [("dull", 0.5), ("lively", 0.8), ("perfect", 1)]:
        assert max(lab.series("y", body=key)[48:]) - 0.25 == approx(e**2 * 3, abs=1e-3)
    assert lab.answer() == approx(0.8**2 * 3, abs=1e-4)


def test_galileo():
    lab = Bench("galileo")
    lab.play(1)
    assert lab.body("heavy-vacuum").speed == approx(G)
    assert lab.body("light-vacuum").speed == approx(G)
    for key, mass in [("heavy-air", 10), ("light-air", 0.1)]:
        terminal = sqrt(2 * mass * G / (1.2 * 0.2))
        assert lab.body(key).speed == approx(terminal * np.tanh(G / terminal), rel=1e-3)
    assert lab.answer() == approx(G)


def test_projectile():
    lab = Bench("projectile")
    landing = lab.advance(120, collisions=100)[0]
    assert {landing.a, landing.b} == {"ball", "wall:bottom"}
    assert landing.position[0] - 1 == approx(2 * 8 * 8 / G, abs=1e-3)
    assert lab.answer() == approx(8**2 / (2 * G), abs=1e-4)


def test_terminal_velocity():
    lab = Bench("terminal-velocity")
    lab.play(3.5)
    for key, mass in [("light", 0.8), ("medium", 1), ("heavy", 1.2)]:
        terminal = sqrt(2 * mass * G / (1.2 * 0.1635))
        assert lab.body(key).velocity[1] == approx(10 - terminal, abs=5e-3)
    assert lab.body("medium").position == approx((8, 3.6), abs=1e-3)
    assert lab.answer() == approx(G, rel=1e-3)


def test_ramp():
    lab = Bench("ramp")
    lab.play(2)
    angle = radians(30)
    assert lab.answer() == approx(G * (sin(angle) - 0.3 * cos(angle)), rel=1e-3)
    lab.change(update("block", friction=tan(angle) + 0.005))
    lab.send("reset")
    lab.play(2)
    assert lab.body("block").speed < 1e-3


def test_cradle():
    lab = Bench("cradle")
    lab.play(1.3)
    assert lab.answer() == approx(sqrt(2 * G * 2.5 * (1 - cos(radians(35)))), rel=0.01)
    assert max(lab.body(f"ball-{i}").speed for i in range(1, 5)) < 0.03


def test_gas():
    lab = Bench("gas")
    energy = lab.world.energy().total
    lab.play(30)
    assert lab.answer() == approx(sqrt(pi) / 2 * 3, rel=0.02)
    assert lab.world.energy().total == approx(energy, rel=1e-4)
    assert lab.body("pollen").position != approx((8, 4.5), abs=0.1)


@pytest.mark.parametrize(("right", "left"), [(15, 15), (15, 14), (2, 1), (10, 16)])
def test_tug_of_war(right, left):
    lab = Bench("tug-of-war")
    lab.blow((right - left, 0))
    lab.play(2)
    net = 40 * (right - left) - np.sign(right - left) * 0.02 * 100 * G
    assert lab.body("sledge").velocity[0] == approx(net / 100 * 2, rel=1e-3, abs=1e-6)


@pytest.mark.parametrize(("tower", "blocks"), [("short", 4), ("middle", 8), ("tall", 12)])
@pytest.mark.parametrize("share", [0.95, 1.05])
def test_tower(tower, blocks, share):
    tipping = sqrt(2 * 50 * G * 0.8 / (blocks * 0.6) / (1.2 * 0.72))
    lab = Bench("tower")
    lab.remove([key for key in lab.world.ids if not key.startswith(tower)])
    for second in range(1, 5):  # a sudden gust would rock it
        lab.blow((share * tipping / 13 * min(1, 0.7 + second / 10), 0))
        lab.play(1)
    lab.play(6)
    fallen = lab.body(f"{tower}-{blocks}").position[1] < blocks * 0.6 - 0.6
    assert fallen == (share > 1)


def test_spot_the_fake():
    lab = Bench("spot-the-fake")
    lab.play(15)
    energies = lab.series("kinetic_energy")
    assert energies[-1] > 2 * energies[0]
    lab.change(configure(collisions="impulse"))
    lab.send("reset")
    lab.play(15)
    assert lab.series("kinetic_energy") == approx([energies[0]] * 901, rel=1e-4)


@pytest.fixture(scope="module")
def after_five_minutes():
    """Shares each long run between tests: (energy at the start, the world at the end)."""
    runs = {}

    def run(name):
        if name not in runs:
            world = World.from_scene(presets.load(name))
            energy = world.energy().total
            world.step(300 * 60)
            runs[name] = energy, world
        return runs[name]

    return run


def test_pit(after_five_minutes):
    _, world = after_five_minutes("pit")
    free = [body for body in world.bodies() if not body.fixed]
    # Forces between the bodies cancel in the sum, which leaves those from outside.
    support = sum(body.forces.normal[1] + body.forces.friction[1] for body in free)
    assert len(free) == 2000
    assert support == approx(G * sum(body.mass for body in free), rel=0.01)


@pytest.mark.parametrize("name", LESSONS)
def test_no_lesson_blows_up_in_five_minutes(name, after_five_minutes):
    energy, world = after_five_minutes(name)
    scene = presets.load(name)
    assert len(world) == len(scene.bodies)
    free = world.positions[[not world.body(key).fixed for key in world.ids]]
    assert not scene.walls or ((free > 0) & (free < scene.size)).all()
    fastest = np.hypot(*world.velocities.T).max()
    usual = max(10 * scene.scale.of("m/s"), *(np.hypot(*body.velocity) for body in scene.bodies))
    assert fastest < 2 * (limits.TOY_SPEED_CAP if scene.collisions == "toy" else usual)
    is_driven = any(body.motion for body in scene.bodies) or any(f.force for f in scene.forces)
    if scene.collisions != "toy" and scene.air.velocity == (0, 0) and not is_driven:
        assert world.energy().total <= energy + 0.005 * abs(energy) + 1e-9


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_complete_and_names_only_what_exists(name):
    lab = Bench(name)
    lesson = lab.lesson
    assert all([lesson.summary, lesson.question, lesson.formula, lesson.class_questions])
    assert len(lesson.things_to_try) >= 2
    assert lab.paused == (name not in {"playground", "pit"})
    assert all(key in lab.world for key in lesson.focus)
    assert all(
        q.measure or q.expected or q.in_words or q.correct is not None
        for q in lesson.class_questions
    )
    lab.advance(1)
    assert (
        max((contact.depth for contact in lab.world.contacts()), default=0)
        < 0.005 * lab.world.scale.length
    )
    for channel in [*lesson.graphed, *(q.measure for q in lesson.class_questions if q.measure)]:
        assert lab.series(channel.quantity, body=channel.body, joint=channel.joint)[1] is not None


def test_the_gallery_and_the_manual_list_every_file():
    stored = {f.name.removesuffix(".json") for f in files(lessons).iterdir() if ".json" in f.name}
    manual = (Path(__file__).parents[3] / "docs/course.md").read_text(encoding="utf-8")
    assert {card["name"] for card in presets.catalog()} == stored
    assert [name for name in stored if f"`{name}`" not in manual] == []


def test_the_manuals_example_measures_g():
    manual = (Path(__file__).parents[3] / "docs/lessons.md").read_text(encoding="utf-8")
    lab = Bench(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1].encode())
    lab.play(3)
    assert lab.answer() == approx(G)


@pytest.mark.parametrize("name", ["nope", "../lab/lab", "", "pendulum.json"])
def test_an_unknown_preset_is_refused_with_the_choices(name):
    with pytest.raises(Refusal, match="ramp, pendulum"):
        presets.load(name)
