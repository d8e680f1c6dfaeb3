"""Applied forces, the free-body diagram and the totals."""

import math

import numpy as np
import pytest

from benchmarks.engines.ours import Gustlab
from benchmarks.parts import G, box, disc, ground, heading, joint, pair
from benchmarks.scenes import pile
from gustlab import STEP, World
from tests.physics.helpers import build
from tests.physics.random_scenes import spaced
from tests.physics.test_near_piles import table


def test_forces_accumulate_act_for_one_step_and_clear():
    world = build(disc("ball", 0, mass=2), g=0)
    ball = world.body("ball")
    ball.apply_force((3, 0))
    ball.apply_force((1, 6))
    assert ball.velocity == (0, 0)
    world.step(10)
    assert ball.velocity == pytest.approx((2 * STEP, 3 * STEP))


def test_a_force_off_centre_also_turns():
    world = build(disc("wheel", 0, 1, mass=2), g=0)
    world.body("wheel").apply_force((0, 6), point=(0.5, 0))
    world.step(2)
    assert world.body("wheel").angular_velocity == pytest.approx(3 * STEP, rel=1e-4)


def test_an_impulse_acts_at_once():
    bar = build(box("bar", 5, 3, 4, mass=12), g=0).body("bar")
    bar.apply_impulse((0, 24), point=(6, 0))
    assert bar.velocity == pytest.approx((0, 2))
    assert bar.angular_velocity == pytest.approx(24 / 25)


def test_nothing_moves_a_fixed_body():
    world = build(box("post", 0, 1, 1, fixed=True), disc("ram", -2, mass=1e6, velocity=50))
    post = world.body("post")
    world.wind = (100, 0)
    post.apply_force((1e6, 0))
    post.apply_impulse((1e3, 0), point=(0, 0.5))
    world.step(30)
    assert (post.position, post.angle, post.velocity) == ((0, 0), 0, (0, 0))
    assert post.inverse_mass == post.inverse_inertia == 0


@pytest.mark.parametrize("sleep", [False, True])
@pytest.mark.parametrize(
    ("friction", "used"), [(0.2, 0.2), (0.9, math.tan(math.pi / 6))], ids=["sliding", "held"]
)
def test_free_body_diagram_on_a_ramp(friction, used, sleep):
    downhill = heading(-30)
    crate = box("crate", 0.1j * downhill, 0.4, 0.2, angle=-math.pi / 6, mass=2, friction=friction)
    world = build(ground(30), crate, sleep=sleep)
    world.step(120)
    forces, normal = world.body("crate").forces, 2 * G * downhill.real
    assert forces.weight == pytest.approx((0, -2 * G))
    assert forces.normal == pytest.approx(pair(normal * 1j * downhill), rel=1e-3)
    assert forces.friction == pytest.approx(pair(-used * normal * downhill), rel=1e-3)
    assert forces.tension == forces.wind == forces.drag == forces.applied == (0, 0)
    assert sum(abs(c.friction_force) for c in world.contacts()) == pytest.approx(
        used * normal, rel=1e-3
    )


def test_each_force_is_listed_under_its_own_name():
    ball = disc("ball", -1j, force=-5, drag_area=0.5)
    world = build(ball, joint("rope", "ball"), air={"density": 2, "velocity": (2, 0)})
    world.wind = (3, 0)
    world.step(5)
    forces = world.body("ball").forces
    assert forces.applied == pytest.approx((-5, 0))
    assert forces.wind == pytest.approx((3, 0))
    assert forces.drag == pytest.approx((2, 0), abs=1e-3)
    assert forces.tension == pytest.approx((0, G), abs=1e-3)


@pytest.mark.parametrize("seed", range(12))
def test_the_diagram_adds_up_to_mass_times_acceleration(seed):
    world = World.from_scene(
        spaced(seed, joints=True, most=12) | {"air": {"density": 1.2}, "sleep": False}
    )
    world.wind = (2, 1)
    free = [body for body in world.bodies() if not body.fixed]
    for _ in range(40):
        assert_diagrams_add_up(free)
        world.step()


def assert_diagrams_add_up(bodies, within=1e-5):
    for body in bodies:
        net = np.multiply(body.acceleration, body.mass)
        scale = np.abs(body.forces).max()
        assert np.sum(body.forces, axis=0) == pytest.approx(net, abs=within * scale), body


EDITS = {
    "force": (lambda world: world.body("crate").update(force=(10, 0)), 2 * G, 5 - 0.3 * G),
    "held": (lambda world: world.body("crate").update(force=(3, -4)), 2 * G + 4, 0),
    "mass": (lambda world: world.body("crate").update(mass=5), 5 * G, 0),
    "friction": (lambda world: world.body("crate").update(friction=0, force=(1, 0)), 2 * G, 0.5),
    "gravity": (lambda world: world.configure(gravity=(0, -1.62)), 3.24, 0),
    "wind": (lambda world: setattr(world, "wind", (10, 0)), 2 * G, 5 - 0.3 * G),
    "load": (lambda world: world.add_body(box("load", 0.3j, 0.2, 0.2)), 2 * G, 0),
}


@pytest.mark.parametrize(("edit", "normal", "acceleration"), EDITS.values(), ids=EDITS)
def test_forces_follow_an_edit_without_a_step(edit, normal, acceleration):
    world = build(ground(), box("crate", 0.1j, 0.4, 0.2, mass=2, friction=0.3))
    world.step(45)
    edit(world)
    assert world.accelerations[1] == pytest.approx((acceleration, 0), abs=1e-5)
    assert world.body("crate").forces.normal == pytest.approx((0, normal), abs=1e-4)
    assert_diagrams_add_up([world.body("crate")])
    assert world.contact_points()[:, 4].sum() >= normal * (1 - 1e-6)


def test_forces_in_a_pile_follow_an_edit_too():
    world = World.from_scene(pile(150))
    world.step(200)
    world.gravity = (0, -20)
    assert_diagrams_add_up(world.bodies())


def test_a_pile_bears_what_moves_on_it_right_after_an_edit():
    parts, top = table(12, 6)
    world = build(*parts, box("sledge", top + 0.1j, 0.4, 0.2, mass=20, velocity=0.5))
    world.step(60)
    world.body("sledge").mass = 30
    assert_diagrams_add_up(body for body in world.bodies() if not body.fixed)


def test_forces_line_up_with_the_positions_of_the_same_instant():
    world = build(disc("bob", 1.1, mass=0.05), joint("spring", "bob", length=1, stiffness=25), g=0)
    for _ in range(30):
        force = 25 * (world.body("bob").position[0] - 1)
        assert world.joint("spring").force == pytest.approx(force)
        assert world.body("bob").acceleration == pytest.approx((-force / 0.05, 0))
        world.step()


def test_a_step_with_an_impact_counts_its_impulse():
    world = build(ground(), disc("ball", 0.11j, velocity=-3j, mass=2, bounciness=1), g=0)
    world.step()
    assert world.body("ball").forces.normal == pytest.approx((0, 12 / STEP))
    assert world.body("ball").acceleration == pytest.approx((0, 6 / STEP))


def test_each_force_has_its_own_name_and_point():
    supports = [disc(name, x - 0.1j, fixed=True) for name, x in (("left", -1), ("right", 3))]
    rope = joint("rope", "beam", "load", anchor_a=2)
    world = build(*supports, box("beam", 0.05j, 8, 0.1, mass=4), disc("load", 2 - 1j), rope)
    world.step(5)
    found = {(f.name, f.source): (*f.vector, *f.point) for f in world.body("beam").named_forces}
    assert found == {
        ("weight", None): pytest.approx((0, -4 * G, 0, 0.05), abs=1e-5),
        ("normal", "left"): pytest.approx((0, 3.25 * G, -1, 0), abs=1e-5),
        ("normal", "right"): pytest.approx((0, 1.75 * G, 3, 0), abs=1e-5),
        ("tension", "rope"): pytest.approx((0, -G, 2, 0.05), abs=1e-5),
    }


@pytest.mark.parametrize(
    ("link", "height", "force"),
    [
        (joint("rod", "ball"), -1, G),
        (joint("rod", "ball"), 1, -G),
        (joint("rope", "ball"), -1, G),
        (joint("rope", "ball", length=30), -1, 0),
        (joint("spring", "ball", length=0.5, stiffness=2 * G), -1, G),
        (joint("spring", "ball", length=1.5, stiffness=2 * G), 1, -G),
        (joint("hinge", "ball", anchor_a=1j), -1, G),
    ],
)
def test_tension_is_positive_and_compression_negative(link, height, force):
    world = build(disc("ball", height * 1j), link)
    world.step(10)
    assert world.joint(link["id"]).force == pytest.approx(force, rel=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_totals_are_the_sums_over_free_bodies(seed):
    sim = Gustlab(spaced(seed, g=G))
    sim.run(0.3)
    world, energy = sim.world, sim.world.energy()
    free = [body for body in world.bodies() if not body.fixed]
    assert energy.total == pytest.approx(sim.energy())
    assert energy.kinetic == pytest.approx(sum(body.kinetic_energy for body in free))
    assert energy.potential == pytest.approx(sum(body.potential_energy for body in free))
    assert world.momentum() == pytest.approx(pair(sim.momentum()))
    assert world.momentum() == pytest.approx(np.sum([body.momentum for body in free], axis=0))
    assert world.angular_momentum() == pytest.approx(sim.angular_momentum())


def test_spring_energy_centre_of_mass_and_angular_momentum_about_a_point():
    spring = joint("spring", "a", "b", length=1, stiffness=10)
    world = build(disc("a", 1j, velocity=2), disc("b", 4 + 1j, mass=3), spring, ground())
    assert world.energy() == pytest.approx((2, 4 * G, 45, 47 + 4 * G))
    assert world.joint("spring").energy == pytest.approx(45)
    assert world.center_of_mass() == pytest.approx((3, 1))
    assert world.angular_momentum(about=(7, 4)) == pytest.approx(6)


def test_totals_of_a_world_without_free_bodies():
    world = build(ground())
    world.step()
    assert world.energy() == (0, 0, 0, 0)
    assert world.momentum() == (0, 0)
    assert world.center_of_mass() is None


@pytest.mark.parametrize(("limit", "length"), [(2, 2), (0.5, 0.5), (None, 5)])
def test_blowing_is_capped_and_keeps_its_direction(limit, length):
    world = build(wind={"force": 10, "limit": limit})
    assert world.blow((3, -4)) == pytest.approx((0.6 * length, -0.8 * length))
    assert world.wind == pytest.approx((6 * length, -8 * length))
    assert world.gust == (0, 0)


def test_wind_as_moving_air_acts_through_drag_alone():
    air = {"density": 1, "velocity": (1, 0)}
    world = build(disc("ball", 0, drag_area=2), g=0, air=air, wind={"drives": "air", "speed": 8})
    world.blow((0.5, 0))
    world.step(60)
    assert (world.wind, world.gust) == ((0, 0), (4, 0))
    assert world.body("ball").velocity[0] == pytest.approx(5 * 5 / (1 + 5), rel=1e-3)
