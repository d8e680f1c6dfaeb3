"""Sliders, welds, and the springs and stops of hinges."""

import math

import numpy as np
import pytest

from benchmarks.parts import G, box, disc, heading, joint, pair, polygon
from gustlab import World
from tests.physics.helpers import build, period_of
from tests.physics.invariants import assert_reloads, drift


def held(kind, a, b=None, **fields):
    """A joint that takes its bodies as they stand."""
    return {"id": kind, "type": kind, "a": a, "b": b, **fields}


@pytest.mark.parametrize(("slope", "mass"), [(30, 1), (90, 0.01), (-5, 400)])
def test_a_slider_is_a_smooth_slope_with_stops(slope, mass):
    down, pull = heading(-slope), G * math.sin(math.radians(slope))
    rail = held("slider", "cart", axis=pair(7 * down), range=(-3, 3), anchor_a=(0.2, 0.1))
    world = build(box("cart", 1j, 1, 0.4, angle=0.3, mass=mass), rail)
    world.step(30)
    cart = world.body("cart")
    assert cart.position == pytest.approx(pair(1j + down * pull / 8), abs=1e-6)
    assert world.joint("slider").force == pytest.approx(mass * G * down.real, abs=1e-5 * mass)
    world.step(200)
    assert cart.position == pytest.approx(pair(1j + down * math.copysign(3, slope)), abs=1e-4)
    assert (cart.angle, cart.speed) == pytest.approx((0.3, 0), abs=1e-5)
    assert [force.name for force in cart.named_forces] == ["weight", "slider"]


@pytest.mark.parametrize(("crank", "rod", "spin"), [(0.5, 1.5, 4), (0.2, 0.4, -60), (2, 9, 0.7)])
def test_slider_and_crank(crank, rod, spin):
    world = build(
        disc("crank", 0, crank / 2, angular_velocity=spin),
        joint("hinge", "crank", motor_speed=spin, motor_torque=1e6),
        box("piston", crank + rod, 0.02, 0.02),
        held("slider", "piston", axis=(1, 0)),
        joint("rod", "crank", "piston", anchor_a=crank),
    )
    for _ in range(20):
        world.step(7)
        angle = world.body("crank").angle
        assert angle == pytest.approx(spin * world.time, rel=2e-4)
        across, along = crank * math.sin(angle), crank * math.cos(angle)
        reach = math.sqrt(rod**2 - across**2)
        assert world.body("piston").position == pytest.approx((along + reach, 0), abs=1e-5)
        speed = -spin * across * (1 + along / reach)
        assert world.body("piston").velocity[0] == pytest.approx(
            speed, abs=1e-4 * abs(spin) * crank
        )


@pytest.mark.parametrize(("cart", "bob", "length"), [(2, 1, 1), (0.1, 5, 3), (100, 1, 0.4)])
def test_a_pendulum_on_a_free_cart(cart, bob, length):
    def released(degrees):
        return build(
            box("cart", 0, 0.1, 0.1, mass=cart),
            held("slider", "cart", axis=(1, 0)),
            disc("bob", length * heading(degrees - 90), 0.05, mass=bob),
            joint("rod", "bob", "cart"),
        )

    period = math.tau * math.sqrt(length * cart / (G * (cart + bob)))
    world = released(0.2)
    assert period_of(world, lambda: world.body("bob").velocity[0], period) == pytest.approx(
        period, rel=1e-3
    )
    world = released(80)
    assert drift(world, 5) < 1e-4
    assert world.momentum()[0] == pytest.approx(0, abs=1e-6 * bob)


@pytest.mark.parametrize("spin", [2, -9])
def test_a_bead_flies_out_along_a_turning_rail(spin):
    world = build(
        box("rail", 0, 4, 0.1, angular_velocity=spin),
        joint("hinge", "rail", motor_speed=spin, motor_torque=1e9),
        disc("bead", 0.1, velocity=0.1j * spin, angular_velocity=spin),
        held("slider", "bead", "rail", axis=(1, 0)),
        g=0,
    )
    world.step(24)
    assert math.hypot(*world.body("bead").position) == pytest.approx(
        0.1 * math.cosh(0.4 * spin), rel=1e-3
    )


@pytest.mark.parametrize("kind", ["slider", "weld"])
def test_a_free_pair_keeps_its_energy_and_momenta(kind):
    world = build(
        polygon("a", 0, [0, 1, 1j], angle=1, velocity=1 + 2j, angular_velocity=3),
        polygon("b", 0.5, [0, 2, 1 + 1j], angle=-2, mass=7, angular_velocity=-4),
        held(kind, "a", "b", **({"axis": (1, 2)} if kind == "slider" else {})),
        g=0,
    )
    before, places = (*world.momentum(), world.angular_momentum()), world.positions.copy()
    assert math.dist(*world.joint(kind).ends) < 1e-12
    world.step()
    assert drift(world, 3) < 1e-6
    assert (*world.momentum(), world.angular_momentum()) == pytest.approx(before, rel=1e-6)
    assert world.body("a").angle - world.body("b").angle == pytest.approx(3, abs=1e-5)
    if kind == "weld":
        assert math.dist(*world.positions) == pytest.approx(math.dist(*places), abs=1e-5)
    assert_reloads(world)


@pytest.mark.parametrize(("length", "bob"), [(1, 2), (3, 0.05)])
def test_a_welded_bob_swings_as_part_of_its_bar(length, bob):
    tilt = 0.02
    down = heading(math.degrees(tilt) - 90)
    world = build(
        box("bar", down * length / 2, 0.05, length, angle=tilt),
        joint("hinge", "bar", anchor_a=0.5j * length),
        disc("bob", down * length, 0.3, mass=bob),
        held("weld", "bob", "bar"),
    )
    inertia = (length**2 + 0.05**2) / 12 + length**2 / 4 + bob * (length**2 + 0.3**2 / 2)
    period = math.tau * math.sqrt(inertia / (G * length * (0.5 + bob)))
    assert period_of(world, lambda: world.body("bar").angle, period) == pytest.approx(
        period, rel=1e-3
    )


def test_bodies_that_welds_connect_do_not_collide():
    parts = [disc(name, 0.1 * place, 0.3) for place, name in enumerate("abc")]
    world = build(*parts, held("weld", "a", "b"), held("weld", "c", "b", id="second"), g=0)
    before = world.positions.copy()
    world.step(10)
    assert (world.contacts(), world.positions.tolist()) == ([], before.tolist())


@pytest.mark.parametrize(
    ("stiffness", "mass", "radius", "twist"),
    [(2, 3, 0.5, 1), (1e-5, 0.01, 0.02, -9), (4e4, 90, 2, 0.01)],
)
def test_torsion_pendulum(stiffness, mass, radius, twist):
    world = build(
        disc("disc", 0, radius, mass=mass, angle=2), joint("hinge", "disc", stiffness=stiffness)
    )
    plate = world.body("disc")
    plate.angle += twist
    assert world.energy().spring == pytest.approx(stiffness * twist**2 / 2)
    period = math.tau * math.sqrt(mass * radius**2 / 2 / stiffness)
    assert period_of(world, lambda: plate.angle - 2, period) == pytest.approx(period, rel=1e-3)
    assert drift(world, 2) < 1e-6
    loaded = World.from_scene(world.to_scene())
    assert loaded.energy() == pytest.approx(world.energy())


@pytest.mark.parametrize(("damping", "spin"), [(0.1, 5), (2, -40)])
def test_a_damped_hinge_slows_exponentially(damping, spin):
    world = build(
        disc("disc", 0, 1, angular_velocity=spin), joint("hinge", "disc", damping=damping)
    )
    world.step(60)
    assert world.body("disc").angular_velocity == pytest.approx(
        spin * np.exp(-2 * damping), rel=1e-3
    )


@pytest.mark.parametrize(("side", "stop"), [(1, -0.5), (-1, 1.2), (1, 0)])
def test_a_trapdoor_comes_to_rest_on_its_stop(side, stop):
    stops = (min(stop, 0), max(stop, 0.1))
    world = build(box("door", side, 2, 0.1), joint("hinge", "door", anchor_a=-side, range=stops))
    for _ in range(90):
        world.step()
        assert abs(world.body("door").angle) < abs(stop) + 1e-4
    assert world.body("door").angle == pytest.approx(stop, abs=1e-4)
    assert world.joint("hinge").force == pytest.approx(G, rel=1e-4)


@pytest.mark.parametrize(("count", "force"), [(60, 100), (120, 900)])
def test_gas_behind_a_piston(count, force):
    """In a plane, the force on the piston times the gas's length is its kinetic energy."""
    random, length = np.random.default_rng(count), 4
    speed = math.sqrt(2 * force * length / count / 0.1)
    gas = [
        disc(
            str(i),
            complex(*random.uniform(0.1, (length - 0.1, 1.9))),
            0.005,
            mass=0.1,
            velocity=speed * heading(random.uniform(0, 360)),
            bounciness=1,
        )
        for i in range(count)
    ]
    piston = box("piston", length + 0.1 + 1j, 0.2, 2, mass=3, force=-force)
    world = build(
        *gas, piston, held("slider", "piston", axis=(1, 0)), g=0, walls=True, size=(16, 2)
    )
    lengths, energies = [], []
    for _ in range(600):
        world.step(3)
        lengths.append(world.body("piston").position[0] - 0.1)
        energies.append(0.05 * (world.velocities[:count] ** 2).sum())
    assert force * np.mean(lengths) == pytest.approx(np.mean(energies), rel=0.03)
