"""Joints that follow a schedule, that end, and that sticky bodies make."""

import math

import pytest

from benchmarks.parts import G, box, disc, ground, heading, joint
from gustlab import JointRemoval, World
from tests.physics.helpers import bits, build, events_during
from tests.physics.invariants import assert_reloads


def points(*pairs):
    return {"points": list(pairs)}


def endings(world, steps):
    return [event for event in events_during(world, steps) if isinstance(event, JointRemoval)]


@pytest.mark.parametrize("kind", ["rod", "rope"])
@pytest.mark.parametrize("start", [0, 0.37, 3])
def test_a_winch_lifts_at_its_speed_from_the_true_time(kind, start):
    line = joint(kind, "load", schedule=points((start, 1), (start + 2, 0.5)))
    world = build(disc("load", -4j, mass=3), line)
    world.step(round(60 * start) + 60)
    load = world.body("load")
    assert load.position == pytest.approx((0, -4 + world.time - start), abs=1e-5)
    assert (load.velocity[1], world.joint(kind).force) == pytest.approx((1, 3 * G), rel=1e-5)
    assert_reloads(world)
    for each in (World.from_scene(world.to_scene()), world):
        each.step(180)
        assert each.body("load").position == pytest.approx((0, -2), abs=1e-4)


@pytest.mark.parametrize(("share", "seconds"), [(0.5, 1), (0.2, 0.3), (3, 2)])
def test_pulling_the_arms_in_keeps_angular_momentum(share, seconds):
    rod = joint("rod", "mass", schedule=points((0.1, 1), (0.1 + seconds, share)))
    world = build(disc("mass", 2, velocity=3j), rod, g=0)
    world.step(150)
    assert world.body("mass").speed == pytest.approx(3 / share, rel=1e-4)
    assert world.joint("rod").current_length == pytest.approx(2 * share, rel=1e-5)


@pytest.mark.parametrize("when", [0.1, 0.105])
@pytest.mark.parametrize(("kind", "factor"), [("rod", 0.1), ("rod", 2), ("rope", 0.5)])
def test_a_jump_in_a_length_acts_at_its_true_time(kind, factor, when):
    link = joint(kind, "bob", length=1, schedule={"points": [[when, 1], [when, factor]]})
    world = build(disc("bob", 1, 0.02, velocity=1j), link, g=0)
    world.step(7)
    turn = math.degrees(when + (world.time - when) / factor**2)
    assert complex(*world.body("bob").position) == pytest.approx(factor * heading(turn), rel=1e-3)
    assert world.body("bob").speed == pytest.approx(1 / factor, rel=1e-3)


def test_a_jump_in_a_length_takes_along_what_is_in_the_way():
    link = joint("rod", "bob", length=1, schedule={"points": [[0.105, 1], [0.105, 3]]})
    world = build(disc("bob", 1), box("crate", 2, 0.4, 0.4), link, g=0)
    world.step(7)
    assert world.positions[:, 0] == pytest.approx([3, 3.3], abs=1e-3)
    assert world.energy().kinetic == pytest.approx(0, abs=1e-9)


def test_a_winch_draws_a_rope_over_a_heavy_wheel():
    via = [{"wheel": "wheel", "turn": "clockwise"}]
    world = build(
        disc("winch", -0.3 - 3j, fixed=True),
        disc("wheel", 0, 0.3, mass=5),
        joint("hinge", "wheel"),
        disc("load", 0.3 - 3j),
        joint("rope", "winch", "load", via=via, schedule=points((0, 1), (2, 0.8))),
    )
    world.step(60)
    speed = world.joint("rope").length / 10
    assert world.body("load").velocity[1] == pytest.approx(speed, rel=1e-4)
    assert world.body("wheel").angular_velocity == pytest.approx(speed / 0.3, rel=1e-4)


@pytest.mark.parametrize(
    ("schedule", "angle", "spin"),
    [
        (points((0, 0), (0.37, 1)), 1 - 0.37 / 2, 1),
        ({"frequency": 1.25}, 1 / (2.5 * math.pi), 1),
        (points((0.6, 0), (0.7, -1), (0.8, 0)), -0.1, 0),
    ],
)
def test_a_motor_follows_its_schedule(schedule, angle, spin):
    world = build(disc("wheel", 0, 0.5), joint("hinge", "wheel", motor_speed=4, schedule=schedule))
    world.step(60)
    wheel = world.body("wheel")
    assert (wheel.angle, wheel.angular_velocity) == pytest.approx((4 * angle, 4 * spin), abs=1e-4)


@pytest.mark.parametrize("life", [0, 0.37, 0.5, 2.004])
@pytest.mark.parametrize("kind", ["rope", "hinge", "weld"])
def test_a_joint_lets_go_at_its_true_time(kind, life):
    world = build(
        disc("load", -1j), joint(kind, "load", anchor_b=0 if kind == "rope" else -1j, life=life)
    )
    assert endings(world, 180) == [JointRemoval(pytest.approx(life, abs=1e-9), kind, "expired")]
    assert world.body("load").velocity[1] == pytest.approx(-G * (3 - life), rel=1e-6)
    assert world.joints() == []


def test_what_is_left_of_a_life_is_saved_and_restored():
    world = build(disc("stone", 1, velocity=5j), joint("rope", "stone", life=0.71), g=0)
    world.step(30)
    assert world.joint("rope").life == pytest.approx(0.21)
    assert_reloads(world)
    loaded, snapshot = World.from_scene(world.to_scene()), world.snapshot()
    world.step(30)
    first = bits(world)
    world.restore(snapshot)
    for each in (world, loaded):
        each.step(30)
        assert complex(*each.body("stone").velocity) == pytest.approx(
            5j * heading(math.degrees(3.55)), rel=1e-3
        )
    assert bits(world) == first


@pytest.mark.parametrize(
    ("mass", "length", "weights"), [(1, 1, 2), (80, 12, 2.9), (0.01, 0.2, 0.5)]
)
def test_a_swing_breaks_its_rope_where_the_tension_is_too_much(mass, length, weights):
    """After a level start the tension is 3·m·g·sin θ."""
    world = build(
        disc("bob", length, 0.01, mass=mass), joint("rope", "bob", breaks_at=weights * mass * G)
    )
    [ending] = endings(world, 180)
    sine = weights / 3
    assert ending.reason == "broken"
    speed = math.sqrt(2 * G * length * sine)
    assert world.body("bob").velocity[0] == pytest.approx(-speed * sine, rel=1e-3)


@pytest.mark.parametrize("kind", ["rod", "rope"])
def test_a_joint_bears_exactly_its_limit(kind):
    world = build(disc("load", -1j, mass=2), joint(kind, "load", breaks_at=2 * G))
    assert endings(world, 120) == []
    world.body("load").mass = 2.001
    assert endings(world, 1) == [JointRemoval(pytest.approx(2), kind, "broken")]


def test_a_spring_breaks_at_its_force():
    spring = joint("spring", "end", stiffness=100, breaks_at=30)
    world = build(disc("end", 1, velocity=5), spring, g=0)
    assert endings(world, 30)[0].time == pytest.approx(math.asin(0.6) / 10, rel=1e-3)
    assert world.body("end").speed == pytest.approx(4, rel=1e-3)


def test_a_jerk_snaps_a_thread_and_is_not_slowed_by_it():
    world = build(disc("ball", -1j, mass=5), joint("rope", "ball", length=2, breaks_at=100))
    assert endings(world, 60)[0].time == pytest.approx(math.sqrt(2 / G), rel=1e-4)
    assert world.body("ball").speed == pytest.approx(G)


@pytest.mark.parametrize("kind", ["weld", "hinge"])
def test_what_breaks_loose_collides_from_that_instant(kind):
    world = build(
        box("plate", 0, 0.1, 1),
        disc("stud", -0.1, 0.05),
        joint(kind, "stud", "plate", anchor_b=-0.1, breaks_at=100),
        disc("bullet", -1, 0.05, velocity=90),
        g=0,
    )
    world.step(2)
    assert world.joints() == []
    assert world.velocities[:, 0] == pytest.approx([30] * 3)


def test_only_the_weakest_link_of_a_chain_breaks():
    upper = joint("rod", "top", id="upper", breaks_at=1.9 * G)
    lower = joint("rod", "bottom", "top", id="lower", breaks_at=0.5 * G)
    world = build(disc("top", -1j), disc("bottom", -2j), upper, lower)
    assert [ending.joint for ending in endings(world, 5)] == ["lower"]


@pytest.mark.parametrize(("bullet", "block", "speed"), [(0.01, 2, 400), (0.5, 1, 4), (3, 0.2, 2)])
@pytest.mark.parametrize("sticky", ["bullet", "block"])
def test_ballistic_pendulum(bullet, block, speed, sticky):
    """The block hangs on two rods, so it does not turn."""
    world = build(
        box("block", -2j, 0.4, 0.2, mass=block, bounciness=1),
        joint("rod", "block", id="left", anchor_a=-0.1, anchor_b=-0.1),
        joint("rod", "block", id="right", anchor_a=0.1, anchor_b=0.1),
        disc("bullet", -0.211 - 2j, 0.01, mass=bullet, velocity=speed),
    )
    world.body(sticky).sticky = True
    world.step(20)
    shared = bullet * speed / (bullet + block)
    rise = world.body("block").position[1] + 2
    assert world.body("block").speed ** 2 + 2 * G * rise == pytest.approx(shared**2, rel=1e-3)
    assert world.body("bullet").velocity == pytest.approx(world.body("block").velocity, abs=1e-5)
    assert [link.type for link in world.joints()] == ["rod", "rod", "weld"]


@pytest.mark.parametrize(
    ("putty", "place", "speed"), [(0.2, 0.9, 6), (5, -0.3, 80), (0.01, 0.5, 0.3)]
)
@pytest.mark.parametrize("pivoted", [True, False])
def test_putty_on_a_stick(putty, place, speed, pivoted):
    world = build(
        box("stick", 0, 2, 0.1),
        *[joint("hinge", "stick")] * pivoted,
        disc("putty", place - 0.2j, 0.05, mass=putty, velocity=speed * 1j, sticky=True),
        g=0,
    )
    world.step(30)
    arm = putty if pivoted else putty / (1 + putty)
    inertia = 4.01 / 12 + putty * 0.05**2 / 2 + arm * (place**2 + 0.1**2)
    assert_reloads(world)
    for each in (World.from_scene(world.to_scene()), world):
        each.step(30)
        assert each.angular_velocities == pytest.approx(
            [arm * speed * place / inertia] * 2, rel=1e-4
        )
        assert each.angular_momentum() == pytest.approx(putty * speed * place, rel=1e-4)


def test_sticky_carts_couple_and_do_not_stick_to_what_they_stand_on():
    world = build(
        ground(),
        box("moving", 0.1j, 0.4, 0.2, velocity=3, sticky=True),
        box("waiting", 1 + 0.1j, 0.4, 0.2, mass=2),
    )
    world.step(60)
    assert world.velocities[1:].ravel() == pytest.approx([1, 0, 1, 0], abs=1e-5)
    assert [(weld.a, weld.b) for weld in world.joints()] == [("moving", "waiting")]


def test_putty_sticks_to_a_wall_and_falls_once_its_weld_is_removed():
    world = build(disc("putty", 1 + 5j, velocity=-9, sticky=True), walls=True)
    world.step(60)
    assert world.body("putty").position == pytest.approx((0.1, 5 - G * 0.1**2 / 2), abs=1e-4)
    world.remove_joint(*world.joints())
    world.step(30)
    assert world.body("putty").velocity == pytest.approx((0, -G / 2), abs=1e-5)


def test_setting_the_time_gives_the_forces_of_that_time():
    motor = {"motor_speed": 2, "motor_torque": 1, "schedule": {"frequency": 1}}
    world = build(disc("wheel", 0, 1), joint("hinge", "wheel", **motor))
    world.step(10)
    assert world.body("wheel").torque == pytest.approx(1)
    world.time = 0.75
    assert world.body("wheel").torque == pytest.approx(-1)
