"""Bodies through the Python API."""

import math

import pytest

from benchmarks.parts import box, disc, joint
from gustlab import BodySpec, SceneError, UnknownIdError, World, limits
from tests.physics.helpers import bits, build

DISC = {"shape": "disc", "radius": 0.5, "position": (2, 3)}


def test_defaults_of_a_body():
    ball = build().add_body(**DISC)
    assert ball.mass == pytest.approx(10 * math.pi / 4)
    assert ball.inertia == pytest.approx(ball.mass * 0.5**2 / 2)
    assert (ball.inverse_mass, ball.inverse_inertia) == pytest.approx(
        (1 / ball.mass, 1 / ball.inertia)
    )
    assert (ball.bounciness, ball.friction, ball.fixed, ball.life) == (0.5, 0.3, False, None)
    assert (ball.velocity, ball.angle, ball.angular_velocity) == ((0, 0), 0, 0)


@pytest.mark.parametrize(("side", "mass"), [(0.005, 1e-3), (2, 40), (1000, 1e6)])
def test_the_default_mass_stays_within_the_limits(side, mass):
    assert build().add_body(shape="box", size=(side, side), position=(0, 0)).mass == pytest.approx(
        mass
    )


def test_a_fixed_body_has_no_material_of_its_own():
    post = build().add_body(**DISC, fixed=True)
    assert (post.bounciness, post.friction, post.static_friction) == (None, None, None)


def test_vectors_come_back_as_pairs_of_floats():
    ball = build().add_body(**DISC, velocity=[3, 4])
    for vector in (
        ball.position,
        ball.velocity,
        ball.momentum,
        ball.acceleration,
        ball.point_velocity((0, 0)),
    ):
        assert type(vector) is tuple
        assert [type(part) for part in vector] == [float, float]
    assert ball.speed == 5


def test_points_and_their_velocities():
    bar = build(box("bar", 1 + 2j, 2, 1, angle=math.pi / 2, velocity=3, angular_velocity=2)).body(
        "bar"
    )
    assert bar.world_point((1, 0)) == pytest.approx((1, 3))
    assert bar.local_point((0, 2)) == pytest.approx((0, 1))
    assert bar.point_velocity((1, 3)) == pytest.approx((1, 0))


def test_a_body_is_a_live_view_that_outlasts_other_bodies():
    world = build(disc("first", 5), disc("ball", 0, velocity=1), g=0)
    ball = world.body("ball")
    world.remove_body("first")
    world.add_bodies([disc(str(i), 10 + i) for i in range(100)])
    world.step(60)
    assert ball.position == pytest.approx((1, 0))


def test_a_removed_body_says_so():
    world = build(disc("ball", 0), disc("other", 1))
    ball = world.body("ball")
    world.remove_body("ball")
    with pytest.raises(UnknownIdError, match="ball"):
        _ = ball.position


@pytest.mark.parametrize(
    ("field", "value"),
    {
        "position": (4, 5),
        "angle": 7,
        "velocity": (1, -2),
        "angular_velocity": -3,
        "mass": 8,
        "radius": 2,
        "fixed": True,
        "bounciness": 1,
        "friction": 0.1,
        "static_friction": 0.9,
        "force": (0, 1),
        "drag_area": 0.25,
        "life": 3,
        "color": "#00ff7f",
        "label": "<b>=1+1</b>",
    }.items(),
)
def test_every_field_can_be_set_read_and_saved(field, value):
    world = build()
    ball = world.add_body(**DISC)
    setattr(ball, field, value)
    assert getattr(ball, field) == value
    assert getattr(World.from_scene(world.to_scene()).body(ball.id), field) == value
    assert ball.to_dict().items() >= world.to_scene()["bodies"][0].items()


def test_inertia_follows_mass_and_size():
    crate = build(box("crate", 0, 1, 1)).body("crate")
    crate.update(mass=12, size=(3, 4))
    assert crate.inertia == pytest.approx(25)


def test_a_body_stops_when_fixed_and_falls_when_freed():
    world = build(disc("ball", 0, velocity=5), g=10)
    ball = world.body("ball")
    ball.fixed = True
    world.step(60)
    assert (ball.position, ball.velocity) == ((0, 0), (0, 0))
    ball.fixed = False
    world.step(60)
    assert ball.position == pytest.approx((0, -5))


def test_editing_one_field_leaves_the_motion_alone():
    edited, untouched = (build(disc("ball", 0, velocity=999), g=1000) for _ in range(2))
    for world in (edited, untouched):
        world.step(60)
    assert edited.body("ball").speed > limits.MAX_SPEED
    edited.body("ball").label = "fast"
    assert bits(edited) == bits(untouched)


def test_generated_ids_name_the_shape_and_avoid_those_in_use():
    world = World.from_scene({"bodies": [DISC, DISC | {"id": "disc-1"}, DISC | {"id": "disc-4"}]})
    world.add_bodies([DISC, BodySpec(**DISC), DISC | {"id": "disc-6"}, DISC])
    assert len(set(world.ids)) == len(world) == 7
    assert all(name.startswith("disc-") for name in world.ids)


def test_body_at_finds_the_shape_and_not_its_bounding_box():
    world = build(disc("ball", 0, 1), box("bar", 5, 4, 0.2, angle=math.pi / 4))
    assert world.body_at((0.6, 0.6)).id == "ball"
    assert world.body_at((6, 1)).id == "bar"
    assert world.body_at((0.8, 0.8)) is None
    assert world.body_at((6, -1)) is None


REFUSALS = {
    "mass": lambda world: setattr(world.body("ball"), "mass", 0),
    "position": lambda world: setattr(world.body("ball"), "position", (math.nan, 0)),
    "velocity": lambda world: setattr(world.body("ball"), "velocity", (math.inf, 0)),
    "bounciness": lambda world: world.body("ball").update(mass=5, bounciness=2),
    "colour": lambda world: world.body("ball").update(colour="#ffffff"),
    "size": lambda world: world.body("ball").update(size=(1, 1)),
    "id": lambda world: world.body("ball").update(id="other"),
    "ball": lambda world: world.add_body(**DISC, id="ball"),
    "twin": lambda world: world.add_bodies([DISC | {"id": "twin"}] * 2),
    "radius": lambda world: world.add_bodies([DISC, DISC | {"radius": -1}]),
    "force": lambda world: world.body("ball").apply_force((math.inf, 0)),
    "point": lambda world: world.body("ball").apply_force((1, 0), point=(math.nan, 0)),
    "impulse": lambda world: world.body("ball").apply_impulse((1, 2, 3)),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refused_call_names_the_cause_and_changes_nothing(cause):
    world, untouched = (
        build(disc("ball", 1), disc("other", 3), joint("rod", "ball")) for _ in range(2)
    )
    with pytest.raises(SceneError, match=cause):
        REFUSALS[cause](world)
    for each in (world, untouched):
        each.add_body(**DISC)
        each.step(3)
    assert world.to_scene() == untouched.to_scene()


def test_a_misspelt_attribute_is_not_silently_set():
    with pytest.raises(AttributeError):
        build(disc("ball", 0)).body("ball").velocty = (1, 0)
    with pytest.raises(AttributeError):
        build().gravty = (0, 0)


def test_removing_an_unknown_body_removes_none():
    world = build(disc("ball", 0))
    with pytest.raises(UnknownIdError, match="ghost"):
        world.remove_bodies(["ball", "ghost"])
    assert "ball" in world
