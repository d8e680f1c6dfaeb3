"""Light gates time a body within the step."""

from math import asin, cos, pi, radians, sin, sqrt

import pytest
from pytest import approx  # noqa: PT013

from gustlab import SceneError, SimulationError, World, limits

G = 9.81
SPACE = {"gravity": [0, 0], "walls": False}


def level(y, left=0, right=16, **fields):
    return {"ends": [[left, y], [right, y]], **fields}


def upright(x, low=0, high=9, **fields):
    return {"ends": [[x, low], [x, high]], **fields}


def ball(x, y, radius=0.1, **fields):
    return {"id": "ball", "shape": "disc", "radius": radius, "position": [x, y], **fields}


def times(world):
    return [time for passage in world.passages() for time in (passage.start, passage.end)]


@pytest.mark.parametrize(("length", "time"), [(1, 1), (1 / 16, 1 / 4), (4096, 64)])
def test_a_fall_through_two_gates(length, time):
    radius, top, heights = 0.03 * length, 8 * length, [7.3 * length, 2.9 * length]
    gates = [level(height, right=16 * length) for height in heights]
    scale = {"length": length, "time": time}
    world = World.from_scene(
        {"scale": scale, "gates": gates, "bodies": [ball(length, top, radius)]}
    )
    world.step(70)
    falls = [top - height + side * radius for height in heights for side in (-1, 1)]
    assert times(world) == approx([sqrt(2 * fall / G) for fall in falls], rel=1e-9)
    assert [(p.gate, p.body) for p in world.passages()] == [("gate-1", "ball"), ("gate-2", "ball")]
    assert [p.distance for p in world.passages()] == approx([2 * radius] * 2)


@pytest.mark.parametrize("speed", [0.7, 30, 900])
@pytest.mark.parametrize(
    ("shape", "cuts"),
    [
        ({"shape": "box", "size": [0.2, 0.1]}, [-0.1, 0.1]),
        ({"shape": "box", "size": [0.2, 0.1], "angle": pi / 2}, [-0.05, 0.05]),
        (  # A double card: the beam's lower end is in the notch.
            {
                "shape": "polygon",
                "vertices": [
                    [-0.15, -0.1], [0.15, -0.1], [0.15, 0.1], [0.05, 0.1],
                    [0.05, 0], [-0.05, 0], [-0.05, 0.1], [-0.15, 0.1],
                ],
            },
            [-0.15, -0.05, 0.05, 0.15],
        ),
    ],
)  # fmt: skip
def test_a_card_of_any_shape_at_any_speed(shape, cuts, speed):
    card = shape | {"position": [0, 0], "velocity": [speed, 0]}
    gates = [upright(0.5, low=0.02), upright(0.5, low=0.3, id="above")]
    world = World.from_scene(SPACE | {"gates": gates, "bodies": [card]})
    world.step(60)
    assert times(world) == approx([(0.5 + cut) / speed for cut in cuts], rel=1e-9)


def test_a_bounce_within_the_step_in_which_it_enters_and_leaves():
    puck = ball(15, 4, velocity=[50, 0], bounciness=0.5, friction=0)
    world = World.from_scene({"gravity": [0, 0], "gates": [upright(15.95)], "bodies": [puck]})
    world.step(3)
    assert times(world) == approx([0.85 / 50, 0.9 / 50 + 0.05 / 25], abs=2e-6)
    assert world.passages()[0].distance == approx(0, abs=1e-9)


def test_a_pendulum_and_a_spinning_bar():
    angle = radians(40)
    bob = ball(8 + 2 * sin(angle), 8 - 2 * cos(angle), 0.01)
    rod = {"type": "rod", "a": "ball", "anchor_b": [8, 8]}
    world = World.from_scene({"gates": [upright(8)], "bodies": [bob], "joints": [rod]})
    world.step(200)
    down, back = world.passages()
    speed = sqrt(2 * G * 2 * (1 - cos(angle)))
    assert down.distance / (down.end - down.start) == approx(speed, rel=1e-3)
    period = 2 * pi * sqrt(2 / G) * (1 + angle**2 / 16 + 11 * angle**4 / 3072)
    assert back.start - down.start == approx(period / 2, rel=2e-4)

    bar = {"shape": "box", "size": [2, 0.1], "position": [0, 0], "angular_velocity": 400}
    world = World.from_scene(SPACE | {"gates": [upright(0, 0.5, 2)], "bodies": [bar]})
    world.step()
    turns = [middle + side * asin(0.1) for middle in (pi / 2, 3 * pi / 2) for side in (-1, 1)]
    assert times(world) == approx([turn / 400 for turn in turns])


def test_a_crowd_is_timed_and_gates_change_no_motion():
    discs = [
        {
            "shape": "disc",
            "radius": 0.2,
            "position": [6 + i % 10 * 0.41 + i * 1e-3, 2 + i // 10 * 0.41],
        }
        for i in range(100)
    ]
    plain, gated = (World.from_scene({"bodies": discs, "gates": g}) for g in ([], [level(1.5)]))
    for world in (plain, gated):
        world.step(120)
    assert gated.positions.tobytes() == plain.positions.tobytes()
    below = {body.id for body in gated.bodies() if body.position[1] < 1.7}
    assert len(below) > 50
    assert {p.body for p in gated.passages()} >= below
    blocking = {body.id for body in gated.bodies() if abs(body.position[1] - 1.5) < 0.2}
    assert {p.body for p in gated.passages() if p.end is None} == blocking


def test_passages_follow_edits_and_snapshots():
    post = {"shape": "box", "size": [1, 1], "position": [2, 3], "fixed": True}
    gates = [upright(2, id="near"), upright(3, id="far")]
    bodies = [post, ball(2, 1, 0.25, velocity=[1, 0])]
    world = World.from_scene(SPACE | {"time": 10, "gates": gates, "bodies": bodies})
    world.step(6)
    assert times(world) == [approx(10), None]
    inside = world.snapshot()
    world.step(54)
    whole = world.passages()
    assert times(world) == [approx(10), approx(10.25), approx(10.75), None]
    world.restore(inside)
    for _ in range(54):
        world.step()
    assert world.passages() == whole

    world.configure(gates=gates[1:])
    world.body("ball").position = (9, 9)
    world.step(6)
    world.body("ball").position = (3, 1)
    world.step(6)
    world.remove_body("ball")
    assert times(world) == approx([10.75, 11, 11.1, 11.2])
    assert world.passages()[-1].distance is None
    assert World.from_scene(world.to_scene()).settings.gates == world.settings.gates


def test_too_many_passages_are_an_error_and_not_a_short_list():
    puck = ball(8, 4, velocity=[900, 0], bounciness=1, friction=0)
    gates = [upright(1 + number / 3) for number in range(limits.MAX_GATES)]
    world = World.from_scene({"gravity": [0, 0], "gates": gates, "bodies": [puck]})
    world.step(600)
    with pytest.raises(SimulationError, match="10,000 passages"):
        world.passages()


@pytest.mark.parametrize(
    ("gates", "cause"),
    [
        ([{"ends": [[1, 1], [1, 1]]}], r"gates\[0\].*must differ"),
        ([{"ends": [[1, 1]]}], r"gates\[0\].ends"),
        ([level(1, id="a"), level(2, id="a")], "'a' is used 2 times"),
        ([level(1)] * 33, "32"),
    ],
)
def test_a_bad_gate_is_refused(gates, cause):
    with pytest.raises(SceneError, match=cause):
        World.from_scene({"gates": gates})
