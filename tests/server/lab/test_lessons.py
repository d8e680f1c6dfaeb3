"""Every lesson gives the number that it teaches, and can be left running."""

import re
from importlib.resources import files
from math import cos, radians, sin, sqrt, tan
from pathlib import Path

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from gustlab import World, lesson_names, lessons, limits
from gustlab.lab import expected_answer
from gustlab_server import presets
from gustlab_server.errors import Refusal
from tests.server.lab.bench import Bench, configure, update

G = 9.81
LESSONS = [name for name in lesson_names() if name != "empty"]


def each_setting(name):
    """The lesson with its sliders as they start, and then with each at both its ends."""
    ends = [{p.name: end} for p in presets.load(name).parameters for end in (p.min, p.max)]
    return pytest.mark.parametrize("values", [{}, *ends], ids=str)


def tuned(name, **values):
    return Bench(World.from_lesson(name, **values).to_scene())


def expected(lab, unit):
    """What the lesson gives as the answer to its question in that unit."""
    (question,) = (q for q in lab.lesson.class_questions if q.unit == unit)
    return expected_answer(question, lab.world.settings)


def test_playground_wind_accelerates_by_force_over_mass():
    calm, windy = Bench("playground"), Bench("playground")
    windy.blow((1, 0))
    calm.advance(1)
    windy.advance(1)
    for key, mass in [("balloon", 1), ("ball", 2), ("parcel", 5), ("boulder", 20)]:
        gained = windy.body(key).velocity[0] - calm.body(key).velocity[0]
        assert gained * 60 == approx(40 / mass)


@pytest.mark.parametrize(("gravity", "lifts"), [(G, False), (1.62, True)])
def test_one_person_lifts_the_playgrounds_20_kg_on_the_moon(gravity, lifts):
    lab = tuned("playground", gravity=gravity)
    lab.blow((0, 1))
    lab.play(0.3)
    assert (lab.body("boulder").velocity[1] > 0) == lifts


def test_the_wind_stops_the_three_carts_at_the_same_moment():
    lab = Bench("wind-and-mass")
    lab.play(2)
    carts = {"light": 1, "medium": 2, "heavy": 4}
    for key, mass in carts.items():
        assert lab.body(key).velocity[0] == approx(2 / mass)
    lab.blow((-30, 0))  # a whole class still pushes with 2 N
    lab.play(1)
    assert [lab.body(key).speed for key in carts] == approx([0, 0, 0], abs=1e-6)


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


@pytest.mark.parametrize("angle", [27, 63])
def test_two_angles_land_the_projectile_at_its_flag(angle):
    lab = tuned("projectile", angle=angle)
    lab.play(4)
    assert lab.body("ball").position == approx((1 + 10, 0.25), abs=0.03)


@each_setting("terminal-velocity")
def test_the_air_speed_that_is_asked_for_makes_the_ball_hover(values):
    speed = expected(tuned("terminal-velocity", **values), "m/s")
    lab = tuned("terminal-velocity", **values | {"speed": speed})
    lab.play(3)
    assert lab.body("medium").position == approx((8, 3.6), abs=1e-3)


def test_one_persons_wind_lifts_the_heavy_ball_and_the_light_one():
    for name, key in [("terminal-velocity", "heavy"), ("galileo", "light-air")]:
        lab = Bench(name)
        lab.play(6)
        lab.blow((0, 1))
        lab.play(1)
        assert lab.body(key).velocity[1] > 1


def test_terminal_velocity():
    lab = Bench("terminal-velocity")
    lab.play(3.5)
    for key, mass in [("light", 0.8), ("medium", 1), ("heavy", 1.2)]:
        terminal = sqrt(2 * mass * G / (1.2 * 0.1635))
        assert lab.body(key).velocity[1] == approx(10 - terminal, abs=5e-3)
    assert lab.body("medium").position == approx((8, 3.6), abs=1e-3)


def test_ramp():
    lab = Bench("ramp")
    lab.play(2)
    angle = radians(30)
    assert lab.answer() == approx(G * (sin(angle) - 0.3 * cos(angle)), rel=1e-3)
    lab.change(update("block", friction=tan(angle) + 0.005))
    lab.send("reset")
    lab.play(2)
    assert lab.body("block").speed < 1e-3


def test_what_friction_holds_has_an_acceleration_of_exactly_zero():
    for lab in (tuned("ramp", angle=10), tuned("tug-of-war", friction=0.016)):
        lab.play(2)
        assert lab.measure(lab.lesson.table.columns[2].measure).value == 0


def test_one_ball_leaves_the_cradle_unless_the_first_is_heavier():
    for mass, last in [(1, [0, 1]), (2, [4 / 9, 4 / 3])]:
        lab = tuned("cradle", mass=mass)
        lab.play(0.82)
        shares = [lab.body(f"ball-{i}").speed / sqrt(2 * G * 0.45) for i in (4, 5)]
        assert shares == approx(last, abs=0.005)


@each_setting("gas")
def test_gas(values):
    lab = tuned("gas", **values)
    energy = lab.world.energy().total
    lab.play(30)
    assert lab.take("mean", "mean_speed", start=5)[0] == approx(expected(lab, "m/s"), rel=0.02)
    # The question's mean is over 5 s only, and scatters more.
    assert lab.answer() == approx(expected(lab, "m/s"), rel=0.04)
    assert lab.world.energy().total == approx(energy, rel=1e-4)
    assert lab.body("pollen").position != approx((8, 4.5), abs=0.01)


def test_blowing_to_and_fro_heats_the_gas():
    lab = Bench("gas")
    energy = lab.world.energy().total
    for way in (1, -1, 1, -1, 0):
        lab.blow((way, 0))
        lab.play(3)
    assert lab.world.energy().total > 1.2 * energy


@pytest.mark.parametrize("friction", [0, 0.015, 0.03])
def test_tug_of_war(friction):
    lab = tuned("tug-of-war", friction=friction)
    lab.blow((15 - 14, 0))
    lab.play(2)
    speed = lab.body("sledge").velocity[0]
    assert speed == approx(2 * expected(lab, "m/s²"))
    lab.blow((15 - 15, 0))
    lab.play(0.5)
    assert lab.body("sledge").velocity[0] == approx(speed - 0.5 * friction * G)


@pytest.mark.parametrize(
    ("tower", "blocks", "mass"),
    [("short", 4, 50), ("middle", 8, 50), ("tall", 12, 20), ("tall", 12, 50), ("tall", 12, 80)],
)
@pytest.mark.parametrize("share", [0.98, 1.02])
def test_tower(tower, blocks, mass, share):
    tipping = expected(tuned("tower", mass=mass), "m/s") * sqrt(12 / blocks)
    lab = tuned("tower", mass=mass, speed=share * tipping)
    lab.remove([key for key in lab.world.ids if not key.startswith(tower)])
    lab.play(8)
    fallen = lab.body(f"{tower}-{blocks}").position[1] < blocks * 0.6 - 0.6
    assert fallen == (share > 1)


def test_one_person_tips_only_the_tall_tower_and_two_the_short_one():
    lab = Bench("tower")
    for people, standing in [(1, [True, True, False]), (2, [False, False, False])]:
        lab.blow((people, 0))
        lab.play(5)
        tops = [("short-4", 2), ("middle-8", 4.4), ("tall-12", 6.8)]
        assert [lab.body(key).position[1] > y for key, y in tops] == standing


@each_setting("spot-the-fake")
def test_spot_the_fake(values):
    lab = tuned("spot-the-fake", **values)
    lab.play(30)
    assert lab.answer() == approx(expected(lab, "J"))
    assert max(lab.series("kinetic_energy")) > 1.2 * lab.answer()
    lab.change(configure(collisions="impulse"))
    lab.send("reset")
    lab.play(15)
    assert lab.series("kinetic_energy") == approx([expected(lab, "J")] * 901, rel=1e-4)


@each_setting("pit")
def test_pit(values):
    lab = tuned("pit", **values)
    lab.play(10)
    masses = [body.mass for body in lab.world.bodies() if not body.fixed]
    weight = sum(masses) * lab.world.parameters["gravity"]
    assert (len(masses), expected(lab, "N")) == (2000, approx(weight, rel=1e-3))
    # Friction at the side walls makes up the rest.
    assert lab.answer() == approx(weight, rel=0.02)
    on_ground = lab.series("normal_force", body="wall:bottom")
    assert on_ground[30] == 0 < 2 * weight < max(on_ground)
    lab.blow((0, 2))  # two people
    lab.play(1.5)
    assert lab.take("last", "normal_force", body="wall:bottom")[0] < 0.1 * weight


@pytest.mark.parametrize("name", LESSONS)
def test_no_lesson_blows_up_in_five_minutes(name):
    scene = presets.load(name)
    world = World.from_scene(scene)
    energy = world.energy().total
    world.step(300 * 60)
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


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_an_investigation(name):
    scene = presets.load(name)
    lesson = scene.lesson
    assert all([lesson.topic, lesson.ages, lesson.surprise])
    assert any(q.correct is not None or q.expected for q in lesson.class_questions), "a prediction"
    columns = {column.name: column for column in lesson.table.columns}
    sliders = {slider.name for slider in scene.parameters if not slider.hidden}
    assert columns[lesson.experiment.vary].parameter in sliders
    assert columns[lesson.experiment.find].is_measured


def test_ten_lessons_are_practicals_from_prediction_to_conclusion():
    practicals = [card["name"] for card in presets.catalog() if card["practical"]]
    assert len(LESSONS) >= 32
    assert len(practicals) >= 10
    for name in practicals:
        kinds = {step.kind for step in presets.load(name).lesson.assignment.steps}
        assert kinds >= {"prediction", "table", "graph", "conclusion"}, name


def test_the_gallery_and_the_manual_list_every_file():
    stored = {f.name.removesuffix(".json") for f in files(lessons).iterdir() if ".json" in f.name}
    manual = (Path(__file__).parents[3] / "docs/course.md").read_text(encoding="utf-8")
    assert {card["name"] for card in presets.catalog()} == stored
    rows = [f"| `{c['name']}` | {c['ages'][0]}–{c['ages'][1]} |" for c in presets.catalog()[:-1]]
    assert [row for row in rows if row not in manual] == []


def test_the_manuals_example_measures_g():
    manual = (Path(__file__).parents[3] / "docs/lessons.md").read_text(encoding="utf-8")
    lab = Bench(re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1].encode())
    lab.play(3)
    assert lab.answer() == approx(G)


@pytest.mark.parametrize("name", ["nope", "../lab/lab", "", "pendulum.json"])
def test_an_unknown_preset_is_refused_with_the_choices(name):
    with pytest.raises(Refusal, match="pendulum, spring"):
        presets.load(name)
