"""Ropes that pass eyes and wheels."""

import math

import pytest

from benchmarks.parts import G, box, disc, ground, heading, joint
from gustlab import SceneError, World
from tests.physics.helpers import bits, build
from tests.physics.invariants import assert_reloads, drift

OVER = {"wheel": "wheel", "turn": "clockwise"}


def atwood(left, right, wheel=None, radius=0.3, **fields):
    """With no mass for the wheel, it is fixed."""
    pulley = [disc("wheel", 0, radius, fixed=True)]
    if wheel:
        pulley = [disc("wheel", 0, radius, mass=wheel), joint("hinge", "wheel")]
    return [
        *pulley,
        disc("left", -radius - 5j, mass=left, **fields),
        disc("right", radius - 5j, mass=right),
        joint("rope", "left", "right", via=[OVER]),
    ]


@pytest.mark.parametrize(
    ("left", "right", "wheel"), [(3, 1, None), (1, 1.1, None), (3, 1, 4), (0.01, 50, 900)]
)
def test_atwoods_machine(left, right, wheel):
    world = build(*atwood(left, right, wheel))
    rope, fall = world.joint("rope"), (left - right) * G / (left + right + (wheel or 0) / 2)
    assert rope.length == pytest.approx(10 + 0.3 * math.pi)
    for steps in (0, 45):
        world.step(steps)
        assert world.body("left").acceleration == pytest.approx((0, -fall), abs=1e-5)
        assert rope.tensions == pytest.approx([left * (G - fall), right * (G + fall)], rel=1e-4)
        assert rope.force == rope.tensions[0]
    assert world.body("right").position[1] + 5 == pytest.approx(fall * 0.75**2 / 2, rel=1e-4)
    assert world.body("wheel").angle == pytest.approx(bool(wheel) * fall * 0.75**2 / 0.6, rel=1e-4)
    assert rope.current_length == pytest.approx(rope.length)
    pulls = [force for force in world.body("wheel").named_forces if force.source == "rope"]
    assert [-pull.vector[1] for pull in pulls] == pytest.approx(rope.tensions)
    assert [pull.point[0] for pull in pulls] == pytest.approx([-0.3, 0.3])


@pytest.mark.parametrize(
    ("slope", "friction", "hanging"), [(0, 0.2, 1), (-30, 0, 3), (-20, 0.4, 4)]
)
def test_a_hanging_mass_pulls_a_trolley(slope, friction, hanging):
    up, tilt = heading(-slope), math.radians(-slope)
    table = box("table", (-3 - 0.15j) * up, 5, 0.1, angle=tilt, fixed=True)
    world = build(
        table,
        box("trolley", -4 * up, 0.4, 0.2, angle=tilt, mass=2, friction=friction),
        disc("weight", -1j, mass=hanging),
        joint("rope", "trolley", "weight", via=[{"point": (0, 0)}]),
    )
    world.step(30)
    pull = G * (hanging - 2 * (up.imag + friction * up.real)) / (hanging + 2)
    assert world.body("weight").velocity == pytest.approx((0, -pull / 2), rel=1e-4, abs=1e-6)


@pytest.mark.parametrize("blocks", [1, 2, 3])
def test_a_block_and_tackle_holds_a_multiple_of_the_pull(blocks):
    """The rope goes under a wheel on the load and over a fixed one, again and again."""
    parts, via, mass = [], [], 40
    for i in range(blocks):
        x = 0.8 * (i - (blocks - 1) / 2)
        parts += [
            disc(f"low {i}", x, 0.2, mass=0.5),
            joint("hinge", f"low {i}", "load", id=f"axle {i}", anchor_b=x + 1j),
            disc(f"high {i}", x + 0.4 + 3j, 0.2, fixed=True),
        ]
        via += [
            {"wheel": f"low {i}", "turn": "counterclockwise"},
            {"wheel": f"high {i}", "turn": "clockwise"},
        ]
    pull, edge = (mass + 0.5 * blocks) / (2 * blocks), 0.4 * (blocks - 1)
    rope = joint("rope", "post", "weight", via=via)
    world = build(
        *parts,
        box("load", -1j, 3, 0.2, mass=mass),
        disc("post", -edge - 0.2 + 5j, fixed=True),
        disc("weight", edge + 0.6 + 1j, mass=pull),
        rope,
    )
    world.step(120)
    assert world.body("load").position == pytest.approx((0, -1), abs=1e-4)
    assert world.joint("rope").tensions == pytest.approx([pull * G] * (2 * blocks + 1), rel=1e-4)


@pytest.mark.parametrize("wheel", [None, 2])
def test_a_swinging_atwood_machine_keeps_its_energy(wheel):
    world = build(*atwood(1, 1.03, wheel, radius=1, velocity=-1.5))
    assert drift(world, 5) < 1e-3
    assert world.joint("rope").current_length == pytest.approx(world.joint("rope").length)


def test_a_bead_slides_along_a_rope_on_an_ellipse():
    posts = disc("left", -1, fixed=True), disc("right", 1, fixed=True)
    rope = joint("rope", "left", "right", via=[{"body": "bead", "point": (0, 0)}])
    world = build(*posts, disc("bead", 1 - 1.5j), rope)
    assert drift(world, 10) < 1e-4
    x, y = world.body("bead").position
    assert x**2 / 4 + y**2 / 3 == pytest.approx(1, abs=1e-5)


def test_a_puck_on_a_rope_through_a_hole_keeps_its_angular_momentum():
    rope = joint("rope", "puck", "weight", via=[{"point": (0, 0)}])
    world = build(disc("puck", 1, velocity=2j), disc("weight", -5j, force=-9j), rope, g=0)
    world.step(90)
    (x, y), (vx, vy) = world.body("puck").position, world.body("puck").velocity
    assert x * vy - y * vx == pytest.approx(2, rel=1e-5)


@pytest.mark.parametrize("wheel", [None, 2])
def test_the_rope_goes_slack_when_a_mass_lands(wheel):
    floor = box("floor", -1 - 6.6j, 1.6, 1, fixed=True)
    world = build(floor, *atwood(3, 1, wheel))
    heights = []
    for _ in range(400):
        world.step()
        heights.append(world.body("right").position[1])
    speed_squared = 2 * 2 * G / (4 + (wheel or 0) / 2)
    assert max(heights) + 4 == pytest.approx(speed_squared / (2 * G), rel=2e-3)
    assert heights[-1] == pytest.approx(-4, abs=1e-3)
    assert world.joint("rope").force == pytest.approx(G, rel=1e-3)


def test_a_rope_goes_on_after_saving_and_after_a_snapshot():
    world = build(*atwood(3, 1, 4, velocity=-1))
    world.step(20)
    assert_reloads(world)
    loaded, copied = World.from_scene(world.to_scene()), world.copy()
    for each in (world, loaded, copied):
        each.step(20)
    assert bits(copied) == bits(world)
    assert loaded.positions == pytest.approx(world.positions, abs=1e-4)


def test_a_rope_follows_edits_of_its_path_and_goes_with_its_wheel():
    world = build(ground() | {"position": (0, -50)}, *atwood(1, 1), joint("rod", "left", length=9))
    world.remove_joint("rod")
    world.add_joint(type="spring", a="left", anchor_b=(0, 0), stiffness=0, id="last")
    rope = world.joint("rope")
    world.body("wheel").radius = 0.2
    assert rope.current_length < rope.length
    rope.update(via=[{"point": (-0.3, 0)}, {"body": world.body("wheel"), "point": (0.3, 0)}])
    rope.length = None
    assert (rope.length, rope.tensions) == (pytest.approx(10.6), pytest.approx([G] * 3))
    world.remove_body("wheel")
    assert [link.id for link in world.joints()] == ["last"]


@pytest.mark.parametrize(
    ("via", "cause"),
    [
        ([OVER | {"wheel": "pulley"}], r"via\[0\].wheel` names no body: 'pulley'"),
        ([OVER | {"wheel": "crate"}], "must be a disc"),
        ([{"wheel": "wheel"}], "needs `turn`"),
        ([{"body": "crate"}], "`point`"),
        ([{"point": (0, 0.1)}, OVER], "rim of 'wheel'"),
        (OVER, "a list"),
        ([OVER | {"trun": 1}], "did you mean `turn`"),
    ],
)
def test_a_bad_path_is_refused_and_changes_nothing(via, cause):
    world = build(*atwood(1, 2), box("crate", 9, 1, 1))
    before = world.to_scene()
    with pytest.raises(SceneError, match=cause):
        world.joint("rope").via = via
    with pytest.raises(SceneError, match="must be a disc"):
        world.body("wheel").update(shape="box", size=(1, 1))
    assert world.to_scene() == before


def yo_yo(mass=0.2, radius=0.3, spool=0.05, length=2, **fields):
    return (
        disc("yo-yo", 0, radius, mass=mass, **fields),
        joint("rope", "yo-yo", anchor_b=spool + length * 1j, spool_a=spool),
    )


@pytest.mark.parametrize(
    ("mass", "radius", "spool"), [(0.2, 0.3, 0.3), (0.05, 0.03, -0.004), (40, 1, 0.2)]
)
def test_a_yo_yo_falls_slower_by_its_inertia(mass, radius, spool):
    world = build(*yo_yo(mass, radius, spool))
    body, rope = world.body("yo-yo"), world.joint("rope")
    fall = G / (1 + radius**2 / 2 / spool**2)
    world.step(120)
    assert body.position == pytest.approx((0, -2 * fall), rel=1e-4, abs=1e-6)
    assert body.angle == pytest.approx(2 * fall / spool, rel=1e-4)
    assert rope.force == pytest.approx(mass * (G - fall), rel=1e-4)
    assert (rope.length, rope.current_length) == pytest.approx([2 + 2 * fall] * 2, rel=1e-4)
    [pull] = [force for force in body.named_forces if force.source == "rope"]
    assert pull.point[0] == pytest.approx(spool, abs=1e-5)


@pytest.mark.parametrize(("bucket", "drum", "wheel"), [(2, 5, None), (30, 0.5, None), (2, 5, 3)])
def test_a_bucket_unwinds_a_windlass(bucket, drum, wheel):
    """With a wheel, the rope runs level from the drum and down over that."""
    parts = [disc("drum", 0, 0.4, mass=drum), joint("hinge", "drum")]
    if wheel:
        parts += [disc("wheel", 2, 0.2, mass=wheel), joint("hinge", "wheel", id="axle", anchor_b=2)]
    parts.append(disc("bucket", 2 * bool(wheel) + 0.2 - 1j, mass=bucket))
    world = build(*parts, joint("rope", "drum", "bucket", spool_a=-0.2, via=[OVER] * bool(wheel)))
    world.step(60)
    fall = G * bucket / (bucket + drum * 0.4**2 / 2 / 0.2**2 + (wheel or 0) / 2)
    assert world.body("bucket").velocity == pytest.approx((0, -fall), rel=1e-4, abs=1e-6)
    assert world.joint("rope").tensions[-1] == pytest.approx(bucket * (G - fall), rel=1e-4)


def test_a_swinging_yo_yo_keeps_its_energy_and_its_rope_through_saving():
    world = build(*yo_yo(velocity=1.5))
    assert drift(world, 3) < 1e-3
    assert_reloads(world)
    loaded = World.from_scene(world.to_scene())
    for each in (world, loaded):
        each.step(60)
    assert loaded.positions == pytest.approx(world.positions, abs=1e-4)


def test_a_yo_yo_that_climbs_to_the_end_of_its_rope_stops_there():
    world = build(*yo_yo(length=0.3, angular_velocity=-60, velocity=3j))
    for _ in range(120):
        world.step()
        assert world.joint("rope").length >= 0.005
    assert_reloads(world)


def test_an_edit_of_the_spool_winds_no_rope_on_or_off():
    world = build(*yo_yo())
    world.step(30)
    length = world.joint("rope").length
    world.body("yo-yo").update(angle=20, shape="box", size=(1, 1))
    assert world.joint("rope").length == pytest.approx(length)
    assert world.joint("rope").current_length == pytest.approx(length)


def test_a_motor_winds_a_bucket_up_until_it_stops_at_an_eye():
    world = build(
        disc("drum", 0, 0.2),
        joint("hinge", "drum", motor_speed=5, motor_torque=20),
        disc("bucket", 2 - 1j),
        joint("rope", "drum", "bucket", spool_a=-0.2, via=[{"point": (2, 0.2)}]),
    )
    world.step(30)
    assert world.body("bucket").velocity == pytest.approx((0, 1), abs=1e-4)
    world.step(180)
    assert world.body("bucket").position == pytest.approx((2, 0.195), abs=1e-4)
    assert world.joint("rope").force == pytest.approx(100, rel=1e-4)


def test_a_scene_loads_whose_rope_has_an_end_inside_its_wheel():
    world = build(*atwood(1, 2))
    world.body("left").position = (0, 0.1)
    assert World.from_scene(world.to_scene()).to_scene() == world.to_scene()
    with pytest.raises(SceneError, match="rim of 'wheel'"):
        world.joint("rope").length = None
