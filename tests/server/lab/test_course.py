"""Each lesson's numbers follow its own formulas, with each slider as set and at both ends."""

import pytest
from pytest import approx  # noqa: PT013

from gustlab import World, lesson_names
from gustlab.formula import parse
from gustlab.lab import Lab
from gustlab.lessons import lesson_scene

# The books' formulas leave out such things as a pendulum's finite swing, which costs 0.12%.
TOLERANCE = 0.005
# Their numbers need people's wind or are statistical or idealised, and have tests of their own.
TESTED_APART = {"boyle", "crumple-zone", "gas", "pit", "resonance", "skate-bowl", "spot-the-fake"}


def claims(lesson):
    """Each measure that has a formula, with the size of that formula's unit."""
    columns = lesson.table.columns if lesson.table else []
    asked = [*lesson.class_questions, *(lesson.assignment.steps if lesson.assignment else [])]
    return [
        *((q.measure, q.expected, 1) for q in asked if q.measure and q.expected),
        *((c.measure, c.theory, c.size) for c in columns if c.measure and c.theory),
    ]


def settings():
    for name in sorted({*lesson_names()} - TESTED_APART):
        scene = lesson_scene(name)
        if scene.lesson and scene.lesson.experiment and claims(scene.lesson):
            yield pytest.param(name, {}, id=name)
            for slider in scene.parameters:
                for end in (slider.min, slider.max):
                    yield pytest.param(name, {slider.name: end}, id=f"{name}-{slider.name}={end:g}")


@pytest.mark.parametrize(("name", "values"), list(settings()))
def test_a_lessons_numbers_follow_its_formulas(name, values):
    world = World.from_lesson(name, **values)
    scene, lesson = world.to_scene(), world.settings.lesson
    # Scatter is left out here, as it is in a script without a seed.
    scene["parameters"] = [slider | {"scatter": 0} for slider in scene["parameters"]]
    lab = Lab(scene, max_bodies=5000)
    lab.advance(round(lesson.experiment.seconds / world.scale.step))

    known = {"g": -world.settings.gravity[1], **world.parameters}
    known |= {c.name: known[c.parameter] for c in lesson.table.columns if c.parameter}
    for measure, formula, size in claims(lesson):
        found = lab.measure(measure)
        assert found.value is not None, f"{measure}: {found.note}"
        expected = parse(formula).evaluate(known)
        assert found.value / size == approx(expected, rel=TOLERANCE, abs=1e-6), formula
