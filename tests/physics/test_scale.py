"""A scene's scale and time: the same physics at any size, in true SI."""

import dataclasses
import math

import numpy as np
import pytest

from benchmarks.parts import G, box, disc, ground, heading, joint, polygon, scene
from gustlab import SceneError, World, limits
from tests.physics.helpers import bits, build
from tests.physics.invariants import assert_reloads
from tests.physics.random_polygons import polygons, scaled

MOON = {"length": 1e8, "time": 86400}


def workshop():
    """One of everything that has a unit."""
    eyes = [{"point": (6, 5)}, {"wheel": "pulley", "turn": "clockwise"}]
    return scene(
        ground(),
        polygon("wedge", -4, [0, 2, 1j], friction=0.4, mass=None),
        disc("ball", -3.5 + 1.5j, 0.2, bounciness=0.6, friction=0.5, rolling_resistance=0.05),
        box("cart", 0.25j, 1, 0.5, force=3, friction=0.1, drag_area=0.3),
        disc("spark", 3j, velocity=1 + 2j, angular_velocity=4, life=0.4),
        disc("wheel", 3 + 3j, 0.4),
        disc("pulley", 8 + 5j, 0.3, fixed=True),
        disc("light", 6 + 3j),
        disc("heavy", 8.3 + 3j, mass=2),
        joint("spring", "cart", anchor_b=2 + 0.25j, length=1.5, stiffness=30, damping=0.5),
        joint("hinge", "wheel", anchor_b=3 + 3j, motor_speed=2, motor_torque=0.05),
        joint("rope", "light", "heavy", via=eyes),
        air={"density": 1.2, "velocity": (1, 0)},
        forces=[{"type": "gravitation", "constant": 1e-3}],
        time=0.37,
    )


def readings(world, metre, second):
    """All that can be read of a world, in these units."""
    speed, newton = metre / second, metre / second**2
    joule = newton * metre
    found = {
        "time": world.time / second,
        "positions": world.positions / metre,
        "velocities": world.velocities / speed,
        "spins": world.angular_velocities * second,
        "accelerations": world.accelerations / newton,
        "energy": np.divide(world.energy(), joule),
        "momentum": np.divide(world.momentum(), speed),
        "turning": world.angular_momentum((metre, 0)) / (speed * metre),
        "centre": np.divide(world.center_of_mass(), metre),
        "points": world.contact_points() / (metre, metre, 1, 1, newton),
        "contacts": [(c.depth / metre, c.friction_force / newton) for c in world.contacts()],
    }
    for number, event in enumerate(world.events()):
        fields = dataclasses.asdict(event)
        place = np.divide(fields.get("position", ()), metre)
        found[f"event {number}"] = [event.time / second, fields.get("impulse", 0) / speed, *place]
    for body in world.bodies():
        found[body.id] = [
            *np.divide(body.position, metre),
            *np.divide(body.point_velocity((0, 0)), speed),
            *np.divide([body.acceleration, *body.forces], newton).flat,
            *np.divide([body.kinetic_energy, body.potential_energy], joule),
            *np.divide([body.inertia, body.drag_area], metre**2),
            body.inverse_inertia * metre**2,
            (body.life or 0) / second,
            *(part / newton for force in body.named_forces for part in force.vector),
            *(part / metre for force in body.named_forces for part in force.point),
        ]
    for link in world.joints():
        found[link.id] = [
            *np.divide([link.force, *(link.tensions or ())], newton),
            link.current_length / metre,
            link.energy / joule,
        ]
    return found


@pytest.mark.parametrize(
    ("metre", "second"), [(4**10, 4**7), (4**-12, 4**-3), (1, 4**-5), (3e7, 50)]
)
def test_everything_reads_the_same_in_a_scaled_scene(metre, second):
    runs = []
    for m, s in ((1, 1), (metre, second)):
        original = World.from_scene(workshop()).to_scene()
        world = World.from_scene(scaled(original, m, s))
        world.wind, world.gust = (0.2 * m / s**2, 0), (0, m / s)
        world.body("wheel").apply_force((m / s**2, 0), (3 * m, 3.1 * m))
        world.body("spark").apply_impulse((0, m / s), (0.05 * m, 3 * m))
        world.grab("hand", "light", (6 * m, 3 * m))
        world.move_grab("hand", (5.9 * m, 3 * m))
        world.step(20)
        first = readings(world, m, s)
        world.step(20)
        runs.append((first, readings(world, m, s)))
        assert_reloads(world)
    for plain, other in zip(*runs, strict=True):
        assert plain.keys() == other.keys()
        for name, values in plain.items():
            assert np.array(other[name]) == pytest.approx(np.array(values), abs=1e-5), name


@pytest.mark.parametrize("seed", range(6))
def test_scaling_by_powers_of_four_changes_no_bit(seed):
    plain = World.from_scene(polygons(seed))
    metre, second = 4.0 ** (5 * seed - 11), 4.0 ** (7 - 3 * seed)
    other = World.from_scene(scaled(plain.to_scene(), metre, second))
    for world in (plain, other):
        world.step(60)
    assert (other.positions / metre).tolist() == plain.positions.tolist()


@pytest.mark.parametrize("factor", [2.0**-95, 2.0**100])
@pytest.mark.parametrize("count", [1, 12])
def test_the_size_of_the_kilogram_does_not_matter(factor, count):
    def run(kilogram):
        bricks = [
            box(
                f"{x}/{y}",
                complex(x + y % 2 / 2, y + 0.5) * 0.3,
                0.3,
                0.3,
                friction=0.5,
                mass=kilogram,
            )
            for x in range(count)
            for y in range(count // 2 + 1)
        ]
        ball = disc("ball", 0.1 + 3j, mass=3 * kilogram, bounciness=0.5, friction=0.4)
        world = build(ground(), *bricks, ball)
        world.step(90)
        return world.positions

    assert run(factor) == pytest.approx(run(1), abs=1e-6)


@pytest.mark.parametrize(("mass", "stiffness", "speed"), [(0.057, 2e4, 30), (0.045, 1e6, 70)])
def test_a_hit_of_milliseconds(mass, stiffness, speed):
    spring = joint("spring", "ball", length=1, stiffness=stiffness)
    world = build(disc("ball", 1, mass=mass, velocity=-speed), spring, g=0, scale={"time": 0.001})
    world.step(30)
    omega = math.sqrt(stiffness / mass)
    assert world.time == pytest.approx(5e-4)
    peak = speed * math.sqrt(stiffness * mass)
    assert world.joint("spring").force == pytest.approx(
        -peak * math.sin(omega * 5e-4), abs=1e-3 * peak
    )


@pytest.mark.parametrize(("speed", "angle"), [(350, 45), (900, 30)])
def test_a_long_shot_comes_down(speed, angle):
    velocity = speed * heading(angle)
    world = build(disc("shell", 0, velocity=velocity))
    world.step(math.ceil(120 * velocity.imag / G))
    reach = speed**2 * math.sin(math.radians(2 * angle)) / G
    assert world.body("shell").position[0] == pytest.approx(reach, rel=1e-3)


def test_a_body_is_lost_at_a_distance_that_follows_the_scale():
    world = build(disc("mote", 0.99e3, 1e-4, velocity=10), g=0, scale={"length": 1e-3})
    world.step(59)
    assert "mote" in world
    world.step(2)
    assert "mote" not in world


def test_defaults_and_limits_follow_the_scale_but_gravity_and_density_do_not():
    world = World.from_scene({"scale": MOON})
    assert (world.settings.size, world.gravity) == ((16e8, 9e8), (0, -9.81))
    assert world.scale.step == 1440
    earth = world.add_body(shape="disc", radius=6.371e6, position=(3.844e8, 1e8 / 3))
    assert earth.mass == pytest.approx(limits.DENSITY * math.pi * 6.371e6**2)
    assert (earth.radius, earth.position) == (6.371e6, (3.844e8, 1e8 / 3))
    with pytest.raises(SceneError, match=r"^radius: expected 500000 to 1e\+11 m, got 1$"):
        earth.radius = 1
    with pytest.raises(SceneError, match=r"^radius: expected 0.005 to 1000 m"):
        World().add_body(earth.to_dict())


@pytest.mark.parametrize("scale", [{"length": 0}, {"time": -1}, {"time": "1"}, {"mass": 2}, 5])
def test_a_bad_scale_is_named_alone(scale):
    earth = {"shape": "disc", "radius": 6e6, "position": (0, 0)}
    with pytest.raises(SceneError, match=r"^scale[^;]*$"):
        World.from_scene({"scale": scale, "bodies": [earth]})


def test_the_arrays_of_a_scaled_world_are_live():
    world = build(disc("moon", 0, 1e6, velocity=1000), g=0, scale=MOON)
    positions = world.positions
    world.step(60)
    assert positions[0] == pytest.approx((8.64e7, 0))
    world.body("moon").position = (1e8, 0)
    assert positions[0] == pytest.approx((1e8, 0))


def test_a_running_world_takes_another_scale():
    world = build(ground(), disc("gone", 9j), polygon("it", 5j, [0, 1, 1j], velocity=1))
    world.remove_body("gone")
    world.step(30)
    before, serials, start = world.to_scene(), world.serials.tolist(), world.snapshot()
    world.scale = {"time": 0.01}
    assert world.to_scene() == before | {"scale": {"length": 1, "time": 0.01}}
    assert (world.tick, world.serials.tolist()) == (3000, serials)
    world.step(600)
    assert world.body("it").velocity == pytest.approx((1, -0.6 * G))
    world.restore(start)
    assert world.to_scene() == before


def test_a_scale_that_the_bodies_do_not_fit_changes_nothing():
    world = build(disc("ball", 0))
    before = world.to_scene()
    with pytest.raises(SceneError, match=r"bodies\[0\].radius"):
        world.scale = MOON
    assert world.to_scene() == before


@pytest.mark.parametrize("time", [2, 0.37])
def test_a_saved_scene_goes_on_from_its_time(time):
    world = build(ground(), disc("ball", 5j, bounciness=0.5), time=time)
    assert (world.time, world.tick) == (time, round(60 * time))
    world.step(30)
    again = World.from_scene(world.to_scene())
    for each in (world, again):
        each.step(60)
        assert each.time == pytest.approx(time + 1.5)
        assert each.events()[0].time == pytest.approx(time + math.sqrt(2 * 4.9 / G))
    assert bits(again) == bits(world)


def test_the_scale_can_change_after_a_bound_part_has_gone():
    world = World.from_lesson("pendulum")
    world.remove_body("bob")
    world.scale = {"time": 0.5}
    assert world.scale.step == 1 / 120


def test_a_force_for_the_next_step_outlasts_a_change_of_scale():
    world = build(disc("ball", 0, 0.5, mass=1), gravity=(0, 0))
    ball = world.body("ball")
    ball.apply_force((6, 0), point=(0, -0.5))
    world.scale = {"length": 2, "time": 0.5}
    world.step()
    assert (ball.velocity[0], ball.angular_velocity) == pytest.approx((6 / 120, 24 / 120), rel=1e-2)
