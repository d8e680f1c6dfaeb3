"""Fields follow parameters, and scatter follows a seed."""

import re
from math import cos, pi, radians, sin, sqrt
from pathlib import Path

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from gustlab import SceneError, World, lesson_names

G = 9.81


def scene(*bindings, **parameter):
    return {
        "parameters": [{"name": "p", "value": 2, "min": 0, "max": 5, **parameter}],
        "bindings": list(bindings),
        "bodies": [
            {"id": "bob", "shape": "disc", "radius": 0.1, "position": [8, 5], "mass": 7},
            {
                "id": "wedge",
                "shape": "polygon",
                "position": [2, 2],
                "vertices": [[0, 0], [3, 0], [0, 3]],
            },
        ],
        "joints": [{"id": "rod", "type": "rod", "a": "bob", "anchor_b": [8, 7]}],
        "forces": [{"id": "pull", "type": "gravitation"}],
    }


def bind(field, value, **target):
    return {"field": field, "value": value, **target}


MASS = bind("mass", "p", body="bob")


def test_a_scenes_own_numbers_win_until_a_parameter_is_given():
    bound = scene(
        MASS,
        bind("length", "1 + p/2", joint="rod"),
        bind("air.density", "p^2"),
        bind("gravity", [0, "-p"]),
        bind("constant", "p", force="pull"),
    )
    assert World.from_scene(bound).body("bob").mass == 7
    world = World.from_scene(bound, parameters={"p": 3})
    for each in (world, World.from_scene(world.to_scene()), world.copy()):
        assert (each.body("bob").mass, each.settings.air.density, each.gravity) == (3, 9, (0, -3))
        assert each.body("bob").position == approx((8, 4.5))
        assert (each.force("pull").constant, each.parameters) == (3, {"p": 3})


def test_a_bound_outline_keeps_its_centre():
    outline = bind("vertices", [[0, 0], ["p", 0], [0, "p"]], body="wedge")
    world = World.from_scene(scene(outline))
    for side in (1, 3, 1.5):
        world.set_parameters(p=side)
        assert world.body("wedge").position == approx((3, 3))
        assert world.body("wedge").vertices[0] == approx((-side / 3, -side / 3))


def test_a_refused_value_changes_nothing():
    world = World.from_scene(scene(bind("gravity.1", "-p"), MASS))
    before = world.to_scene()
    for values, words in [
        ({"p": 0}, "formula for bob: mass: expected"),
        ({"p": 6}, "p: expected 0 to 5, got 6"),
        ({"p": "3"}, "p: expected a valid number"),
        ({"pp": 1}, "did you mean `p`"),
    ]:
        with pytest.raises(SceneError, match=words):
            world.set_parameters(**values)
    with pytest.raises(SceneError, match="unknown name `p`"):
        world.configure(parameters=[])
    assert world.to_scene() == before


def test_a_scene_without_its_bound_body_loads_again():
    world = World.from_scene(scene(MASS))
    world.remove_body("bob")
    world.set_parameters(p=1)
    assert World.from_scene(world.to_scene()).settings.bindings == []


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (scene(bind("mas", "p", body="bob")), r"bindings\[0\].field: .*did you mean `mass`"),
        (scene(bind("mass", "2*q", body="bob")), "`q` at character 3"),
        (scene(bind("mass", "2*(p", body="bob")), r"bindings\[0\].value: .* character 3"),
        (scene(bind("mass", "p", body="bub")), "no body 'bub'"),
        (scene(bind("position", "p", body="bob")), "not one number"),
        (scene(bind("position.2", "p", body="bob")), "no part `2`"),
        (scene(bind("label", "p", body="bob")), "not one number"),
        (scene(bind("parameters.0.value", "p")), "not one number"),
        (scene(bind("gravity", [0, "p"]), bind("gravity.1", "p")), "a formula already"),
        (scene(bind("gravity", ["p"] * 10**5)), "2,000 formulas"),
        (scene(bind("gravity", None)), "expected a formula"),
        (scene(name="seed"), "cannot name a parameter"),
        (scene(name="sin"), "cannot name a parameter"),
        (scene(value=9), "expected 0 to 5"),
    ],
)
def test_a_faulty_scene_is_refused_with_the_place(bad, words):
    with pytest.raises(SceneError, match=words):
        World.from_scene(bad)


def test_scatter_is_normal_round_the_chosen_value_and_needs_a_seed():
    bound = scene(MASS, scatter=0.1)
    worlds = [World.from_scene(bound, parameters={"p": 5}, seed=seed) for seed in range(200)]
    masses = np.array([world.body("bob").mass for world in worlds])
    assert masses.mean() == approx(5, abs=3 * 0.1 / sqrt(200))  # though 5 is the slider's end
    assert masses.std() == approx(0.1, rel=0.15)
    assert worlds[7].parameters == {"p": 5}
    assert World.from_scene(bound, parameters={"p": 5}, seed=7).body("bob").mass == masses[7]
    assert World.from_scene(bound, parameters={"p": 5}).body("bob").mass == 5


def test_a_draw_that_a_field_cannot_take_is_made_again():
    bound = scene(MASS, value=0.01, scatter=1)
    masses = {World.from_scene(bound, seed=seed).body("bob").mass for seed in range(10)}
    assert len(masses) == 10


@pytest.mark.parametrize("name", [name for name in lesson_names() if name != "pit"])
def test_a_lessons_numbers_are_those_of_its_formulas(name):
    world = World.from_lesson(name)
    tuned = World.from_lesson(name, **world.parameters)
    for column in ("positions", "angles", "velocities", "masses"):
        assert getattr(tuned, column) == approx(getattr(world, column), abs=1e-8)
    for parameter in world.settings.parameters:
        for end in (parameter.min, parameter.max):
            tuned = World.from_lesson(name, **{parameter.name: end})
            assert max((contact.depth for contact in tuned.contacts()), default=0) < 1e-6


@pytest.mark.parametrize(("angle", "friction"), [(5, 0), (30, 0.3), (60, 0), (60, 1)])
def test_the_ramp_follows_its_sliders(angle, friction):
    run = World.from_lesson("ramp", angle=angle, friction=friction).record(1, "block.speed")
    expected = G * (sin(radians(angle)) - friction * cos(radians(angle)))
    assert run["block.speed"] == approx(expected * run.time, rel=1e-4, abs=1e-6)


@pytest.mark.parametrize("length", [0.3, 3.5])
def test_the_pendulum_keeps_its_swing(length):
    run = World.from_lesson("pendulum", length=length).record(12, "rod.angle")
    assert run["rod.angle"][0] == approx(radians(8))
    period = 2 * pi * sqrt(length / G) * (1 + radians(8) ** 2 / 16)
    assert run.measure("rod.angle", "period") == approx(period, rel=5e-4)


def test_the_manuals_scene_and_a_gate_follow_their_formulas():
    manual = (Path(__file__).parents[2] / "docs/parameters.md").read_text(encoding="utf-8")
    example = re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1]
    assert World.from_scene(example, parameters={"angle": 60}).body("ball").velocity[0] == approx(4)
    world = World.load(
        Path(__file__).parent / "fixtures/version-1-parameters.json", parameters={"k": 50}
    )
    assert world.settings.gates[0].ends == ((1, 1), (1, 5))


def test_a_draw_outlasts_the_move_of_a_slider():
    given = scene(
        {"joint": "rod", "field": "length", "value": "p"},
        {"body": "bob", "field": "mass", "value": "m"},
        scatter=0.1,
    )
    given["parameters"].append({"name": "m", "value": 1, "min": 1, "max": 9})
    world = World.from_scene(given, seed=3).copy()
    deviation = world.joint("rod").length - 2
    assert abs(deviation) > 1e-3
    world.set_parameters(m=5)
    assert world.joint("rod").length == approx(2 + deviation)
    world.set_parameters(p=1)
    assert world.joint("rod").length == approx(1 + deviation)
