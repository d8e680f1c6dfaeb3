"""The practicals' instruments show what their formulas say, and their tables find the law."""

from math import exp, sqrt

import pytest
from pytest import approx  # noqa: PT013

from gustlab import World
from gustlab.formula import parse
from gustlab.lab import Row, analyse, expected_answer, readings_of
from gustlab.lessons import lesson_scene
from tests.server.lab.bench import Bench

G = 9.81
SEEDS = 30
# For each: its result's true value, and what a reading may miss by, in its column's unit.
PRACTICALS = {
    "hooke": (40, 0.05),  # half a mark of the rule
    "second-law": (1, 0.002),  # two speeds, each timed to 0.1 ms
    "light-gates": (G, 0.005),  # the mean speed in a beam, and the air
    "friction": (0.35, 10 / 300 + 0.005),  # a step's rise, and half a digit
    "moments": (1, 0.01),  # half a mark
    "collisions": (1, 0.001),
    "floating": (520, 0.05),
    "ticker-tape": (G, 0.1),  # half a mark at each end
    "crumple-zone": (2, 0.05 / 60),  # the step in which it hits the wall
}


def exact(name, **values):
    scene = World.from_lesson(name, **values).to_scene()
    return Bench(scene | {"parameters": [p | {"scatter": 0} for p in scene["parameters"]]})


def slide(lab, name, value):
    lab.change({"op": "set_parameter", "name": name, "value": value})


def row_of_a_run(lab):
    lesson, row = lab.lesson, {}
    if lesson.instruments.meter and lesson.instruments.meter.body:
        lab.pull(0)
    lab.advance(round(lesson.experiment.seconds / lab.world.scale.step))
    shown = readings_of(lab.world.settings, lab.read_instruments(), lab.world)
    for column in lesson.table.columns:
        if column.parameter:
            row[column.name] = lab.world.parameters[column.parameter]
        elif column.is_measured:
            found = shown[column.reading] if column.reading else lab.measure(column.measure)
            row[column.name] = found.value / column.size
    return row


def settings(*names):
    for name in names:
        yield pytest.param(name, {}, id=name)
        for slider in lesson_scene(name).parameters:
            for end in {slider.min, slider.max} - {slider.value}:
                yield pytest.param(name, {slider.name: end}, id=f"{name}-{slider.name}={end:g}")


@pytest.mark.parametrize(
    ("name", "values"), list(settings(*sorted({*PRACTICALS} - {"light-gates"})))
)
def test_a_row_follows_its_theory(name, values):
    lab = exact(name, **values)
    row = row_of_a_run(lab)
    known = {"g": G, **lab.world.parameters, **row}
    for column in lab.lesson.table.columns:
        if column.theory:
            right = parse(column.theory).evaluate(known)
            assert row[column.name] == approx(right, abs=1.02 * PRACTICALS[name][1]), column.name


@pytest.mark.parametrize(("name", "values"), list(settings("light-gates")))
def test_a_ball_falls_freely_but_for_the_air(name, values):
    lab = exact(name, **values)
    row, mass = row_of_a_run(lab), lab.body("ball").mass
    drag = 1.2 * lab.body("ball").drag_area / 2
    speed = sqrt(mass * G / drag * (1 - exp(-2 * drag * (row["h"] + 0.1) / mass)))
    expected = expected_answer(lab.lesson.class_questions[1], lab.world.settings)
    assert (row["v"], expected) == approx((speed, speed), abs=PRACTICALS[name][1])
    assert (row["v"] < 0.97 * sqrt(2 * G * (row["h"] + 0.1))) == (mass < 0.01)


def fitted(lab, values, seed):
    """The table's first result, from a run at each of these values of the experiment's slider."""
    lesson, rows = lab.lesson, []
    [varied] = (c.parameter for c in lesson.table.columns if c.name == lesson.experiment.vary)
    for number, value in enumerate(values):
        slide(lab, varied, value)
        lab.reset(len(values) * seed + number)
        rows.append(Row(values=row_of_a_run(lab)))
    return analyse(lesson.table, rows, {}).fits[0].results[0]


@pytest.mark.parametrize("name", PRACTICALS)
def test_eight_scattered_rows_give_the_result(name):
    lab = Bench(name)
    slider = lab.world.settings.parameters[0]
    top = 800 if name == "hooke" else slider.max
    result = fitted(lab, [slider.min + (top - slider.min) * n / 7 for n in range(8)], seed=1)
    true = PRACTICALS[name][0]
    assert 0 < result.uncertainty < 0.04 * true
    assert abs(result.value - true) < 4 * result.uncertainty


def test_the_stated_uncertainty_holds():
    lab = Bench("light-gates")
    results = [fitted(lab, (0.1, 0.25, 0.4, 0.55, 0.7), seed) for seed in range(SEEDS)]
    # Student's t for three degrees of freedom, within three standard deviations of the count.
    for errors, share in [(1, 0.609), (3.182, 0.95)]:
        found = sum(abs(r.value - G) <= errors * r.uncertainty for r in results) / SEEDS
        assert found == approx(share, abs=3 * sqrt(share * (1 - share) / SEEDS))


def test_a_spring_stays_longer_only_after_its_elastic_limit():
    lab, marks = Bench("hooke"), []
    for load in (100, 800, 100, 1100, 100):
        slide(lab, "load", load)
        lab.play(10)
        marks.append(lab.read_instruments().pointer)
    first, lasting = 0.1 * G / 40, 2 * (1.1 * G - 8) / 40
    assert marks[::2] == approx([first, first, first + lasting], abs=1e-4)
    lab.reset()
    lab.play(3)
    assert lab.read_instruments().pointer == approx(first, abs=1e-4)


@pytest.mark.parametrize(
    ("values", "is_safe"),
    [
        ({"strength": 60, "mass": 0.6}, True),
        ({"strength": 15}, True),
        ({"strength": 20, "length": 5}, False),
    ],
)
def test_the_egg_keeps_its_seat_unless_the_nose_is_used_up(values, is_safe):
    lab = exact("crumple-zone", **values)
    lab.play(5)
    assert ("seat" in [joint.id for joint in lab.world.joints()]) == is_safe
    peak, impulse = (lab.take(take, "load", body="wall")[0] for take in ("max", "area"))
    assert (peak == approx(values["strength"], rel=0.01)) == is_safe
    assert impulse == approx(2 * values.get("mass", 1), rel=0.05)


@pytest.mark.parametrize(("liquid", "floats"), [(1000, True), (800, False)])
@pytest.mark.parametrize("wood", [410, 580])  # a room draws any between these
def test_a_load_that_floats_in_water_sinks_in_oil(liquid, floats, wood):
    lab = exact("floating", load=800, liquid=liquid, wood=wood)
    lab.play(6)
    assert (lab.read_instruments().pointer < 0.1) == floats


@pytest.mark.parametrize(("people", "moves"), [(4, False), (5, True)])
def test_it_takes_five_to_blow_the_block_along(people, moves):
    lab = exact("friction", load=0)
    lab.blow((people, 0))
    lab.play(0.3)
    assert (lab.body("block").speed > 0.1) == moves
