"""Every kind of joint at once: at any scale, on a pile, and refused."""

import math

import pytest

from benchmarks.parts import G, box, disc, ground, heading, joint, scene
from gustlab import SceneError, World
from tests.physics.helpers import bits, build
from tests.physics.invariants import assert_reloads, run_soundly


def fairground(m=1.0, s=1.0):
    """With lengths in units of `m` metres, and times in units of `s` seconds."""
    newton, slower = m / s**2, {"points": [(0.1 * s, 1), (0.9 * s, 0.6)]}
    spring = {"stiffness": 90 / s**2, "yields_at": 12 * newton, "acts": "pull"}
    twist = {"stiffness": 3 * newton * m, "damping": 0.1 * m * m / s, "range": (-0.4, 1)}
    return scene(
        box("cart", 0, 0.4 * m, 0.2 * m),
        joint("slider", "cart", axis=(3, -1), range=(-m, 0.5 * m)),
        disc("bob", (-0.7 - 0.7j) * m, 0.1 * m),
        joint("rod", "bob", "cart", schedule=slower, life=1.21 * s),
        disc("yo-yo", 4 * m, 0.2 * m),
        joint("rope", "yo-yo", anchor_b=(4.3 + 1j) * m, spool_a=0.1 * m),
        disc("jumper", 6 * m, 0.1 * m),
        joint("spring", "jumper", anchor_b=(6 + 1j) * m, length=1.2 * m, **spring),
        box("door", 9 * m, 2 * m, 0.1 * m),
        joint("hinge", "door", anchor_a=-m, anchor_b=8 * m, **twist),
        disc("putty", (9.5 + 2j) * m, 0.1 * m, sticky=True),
        disc("swing", 14 * m, 0.1 * m),
        joint("rope", "swing", id="thread", anchor_b=13 * m, breaks_at=20 * newton),
        g=G * newton,
        scale={"length": m, "time": s},
    )


@pytest.mark.parametrize(("m", "s"), [(4.0**13, 4.0**8), (4.0**-5, 4.0**-3)])
def test_the_run_is_the_same_at_any_scale(m, s):
    plain, scaled = World.from_scene(fairground()), World.from_scene(fairground(m, s))
    for world in (plain, scaled):
        world.step(90)
    assert scaled.positions / m == pytest.approx(plain.positions, rel=1e-9)
    names = ["slider", "rope", "spring", "hinge", "stuck-7"]
    assert [link.id for link in scaled.joints()] == names
    assert_reloads(scaled)


@pytest.mark.parametrize("steps", [5, 30, 50, 80])
def test_the_run_goes_on_from_a_snapshot_and_from_a_scene(steps):
    world = World.from_scene(fairground())
    world.step(steps)
    assert_reloads(world)
    loaded, copied = World.from_scene(world.to_scene()), world.copy()
    for each in (world, loaded, copied):
        each.step(100 - steps)
    assert bits(copied) == bits(world)
    assert loaded.positions == pytest.approx(world.positions, abs=1e-3)


def pyramid():
    return [
        box(f"{row} {i}", 0.3 * complex(i + row / 2 - 4.5, row + 0.5), 0.3, 0.3, friction=0.6)
        for row in range(10)
        for i in range(10 - row)
    ]


def test_joints_hold_and_end_in_a_pile():
    world = build(
        ground(),
        *pyramid(),
        box("ram", -2.2 + 1j, 1, 0.6, mass=200, velocity=4, friction=0.5),
        joint("slider", "ram", anchor_b=-2.2 + 1j, axis=(1, 0), range=(0, 2)),
        disc("flag", -2.2 + 1.5j),
        joint("weld", "flag", "ram", anchor_b=0.5j, life=1.5),
        disc("putty", 6j, velocity=-8j, sticky=True),
    )
    ram, flag, travels = world.body("ram"), world.body("flag"), []
    for _ in range(80):
        run_soundly(world, 1)
        travels.append(ram.position[0] + 2.2)
        assert (ram.position[1], ram.angle) == pytest.approx((1, 0), abs=1e-4)
        assert flag.position == pytest.approx((ram.position[0], 1.5), abs=1e-4)
    assert max(travels) == pytest.approx(2, abs=2e-3)
    stuck = [weld for weld in world.joints() if weld.a == "putty"]
    assert stuck
    assert all(weld.current_length < 2e-3 for weld in stuck)
    run_soundly(world, 20)
    assert "weld" not in [link.id for link in world.joints()]


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        ("slider", {"axis": (0, 0)}, "needs `axis`"),
        ("slider", {"range": (1, -1)}, "must not lie above"),
        ("slider", {"range": 3}, r"\[least, most\]"),
        ("slider", {"range": (1, 2), "rest_offset": None}, "must include 0"),
        ("slider", {"stiffness": 1}, "a slider has no `stiffness`"),
        ("hinge", {"stiffness": -1}, "N·m/rad"),
        ("hinge", {"schedule": {"frequency": 1}}, "multiplies its `motor_speed`"),
        ("rod", {"length": -1}, "expected 0.005 to"),
        ("rod", {"schedule": {"frequency": 1}}, "would make the length -0.9"),
        ("rod", {"life": -1}, "life: expected 0 to"),
        ("rod", {"breaks_at": "9"}, "breaks_at: expected a valid number"),
        ("rope", {"spool_a": 5}, "rim of 'yo-yo'"),
        ("rope", {"schedule": {"points": [(0, 1)]}}, "a spool decides"),
        ("spring", {"acts": "shove"}, "'both', 'push', 'pull' or 'crush'"),
        ("spring", {"yield_stiffness": 90}, "below the 90 N/m before"),
        ("spring", {"yields_at": None, "yield_stiffness": 1}, "beyond `yields_at`"),
    ],
)
def test_a_bad_field_is_refused_and_changes_nothing(name, fields, cause):
    world = World.from_scene(fairground())
    before = world.to_scene()
    with pytest.raises(SceneError, match=cause):
        world.joint(name).update(**fields)
    assert world.to_scene() == before


@pytest.mark.parametrize("spin", [2, -7])
def test_joints_go_along_with_a_turntable(spin):
    world = build(
        disc("table", 0, 0.05, fixed=True, motion={"angular_velocity": spin}),
        disc("bead", 0.2, 0.02, velocity=0.2j * spin, angular_velocity=spin),
        joint("slider", "bead", "table", anchor_b=0.2, axis=(1, 0)),
        disc("stud", -0.15, 0.02),
        joint("weld", "stud", "table", anchor_b=-0.15),
        g=0,
    )
    world.step(24)
    turn = heading(math.degrees(0.4 * spin))
    places = [complex(*world.body(name).position) for name in ("bead", "stud")]
    assert places == pytest.approx([0.2 * math.cosh(0.4 * spin) * turn, -0.15 * turn], rel=1e-3)
