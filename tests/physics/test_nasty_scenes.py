"""What a class does to a simulator on purpose."""

import numpy as np
import pytest

from benchmarks.parts import box, disc, ground, joint
from benchmarks.scenes import gusts, pile
from gustlab import SimulationError, World, limits
from tests.physics.helpers import build
from tests.physics.invariants import (
    assert_gains_no_energy,
    assert_reloads,
    assert_sound,
    run_or_stop,
    run_soundly,
)
from tests.physics.random_scenes import play_in_a_room


def deepest(world):
    return max((contact.depth for contact in world.contacts()), default=0)


def fastest(world):
    return np.hypot(*world.velocities.T).max()


@pytest.mark.parametrize("g", [0, 9.81])
def test_500_bodies_spawned_at_one_point_spread_out_gently(g):
    bodies = [disc(str(i), 8 + 4j) if i % 2 else box(str(i), 8 + 4j, 0.2, 0.2) for i in range(500)]
    world = build(
        *(body | {"bounciness": 0.5, "friction": 0.3} for body in bodies), g=g, walls=True
    )
    for _ in range(300):
        run_soundly(world, 1)
        assert fastest(world) <= 0.05 + np.sqrt(2 * g * 9)
    assert deepest(world) < 0.02
    assert_reloads(world)


@pytest.mark.parametrize("width", [0.2, 0.2 + 1e-9, 0.2001, 0.19])
@pytest.mark.parametrize(
    "shape", [disc("ball", 0.1 + 1j), box("ball", 0.1 + 1j, 0.2, 0.2)], ids=["disc", "box"]
)
def test_a_perfectly_bouncy_body_wedged_between_walls(shape, width):
    world = build(shape | {"velocity": (50, 1), "bounciness": 1}, g=0, walls=True, size=(width, 3))
    assert_gains_no_energy(world, 60)


def test_a_bouncy_ball_driven_into_a_narrowing_gap_stays_in_it():
    jaw = box("jaw", 5 + 0.3j, 10, 0.1, angle=-0.05, fixed=True)
    world = build(ground(), jaw, disc("ball", 1 + 0.2j, velocity=40, bounciness=1), g=0)
    assert_gains_no_energy(world, 30)
    assert world.body("ball").position[0] < 6.1
    assert world.body("ball").velocity[0] <= 0


@pytest.mark.parametrize("friction", [0, 0.5])
@pytest.mark.parametrize("bounciness", [0.9, 1])
@pytest.mark.parametrize("tilt", [0.01, 0.0101, 0.009, 0.005])
def test_bouncy_boxes_in_a_dense_pile_gain_no_energy(tilt, bounciness, friction):
    boxes = [
        box(
            str(i),
            complex(i % 10 + 0.5, i // 10 + 0.6) * 0.32,
            0.3,
            0.3,
            angle=tilt * (i % 5),
            bounciness=bounciness,
            friction=friction,
        )
        for i in range(120)
    ]
    world = build(*boxes, walls=True, size=(3.2, 9))
    assert_gains_no_energy(world, 180)
    assert deepest(world) < 0.02


@pytest.mark.parametrize("target", [(8, -50), (-50, -50)], ids=["floor", "corner"])
@pytest.mark.parametrize("mass", [0.001, 1])
def test_a_body_crushed_by_a_dragged_one_is_neither_lost_nor_launched(mass, target):
    x = max(target[0], 0.5)
    victim = disc("victim", complex(x - 0.4, 0.1), mass=mass, friction=0.3, bounciness=0.5)
    world = build(victim, box("press", complex(x, 2), 1, 1, mass=500, friction=0.3), walls=True)
    world.grab("hand", "press", (x, 2))
    world.move_grab("hand", target)
    run_soundly(world, 120)
    world.release("hand")
    run_soundly(world, 120)
    assert fastest(world) < limits.MAX_SPEED
    assert deepest(world) < 0.01


def test_five_millimetres_beside_a_hundred_metres():
    grains = [
        (disc(str(i), place, 0.005) if i % 2 else box(str(i), place, 0.005, 0.005))
        | {"mass": 0.001, "friction": 0.5}
        for i in range(40)
        for place in [complex(130 + i, 100.5)]
    ]
    world = build(
        box("block", 150 + 50j, 100, 100, mass=1e5, friction=0.5),
        *grains,
        walls=True,
        size=(300, 200),
    )
    run_soundly(world, 120)
    assert world.positions[1:, 1] == pytest.approx([100.0025, 100.005] * 20, abs=1e-3)
    assert fastest(world) < 1e-3


def test_the_heaviest_body_dropped_on_the_lightest():
    light = box("light", 8 + 0.25j, 0.5, 0.5, mass=1e-3, friction=0.5)
    world = build(light, box("heavy", 8 + 2j, 0.5, 0.5, mass=1e6, friction=0.5), walls=True)
    assert_gains_no_energy(world, 120)
    assert world.body("heavy").position == pytest.approx((8, 0.75), abs=0.005)


def test_a_body_larger_than_the_room_stays_calm():
    world = build(
        disc("giant", 1 + 1j, 5), box("slab", 1 + 1j, 30, 0.5), g=0, walls=True, size=(2, 2)
    )
    run_soundly(world, 60)
    assert fastest(world) < 0.05


def test_the_strongest_wind_cannot_press_light_bodies_through_a_wall():
    world = build(
        *(disc(str(i), 1 + 0.3 * i + 1j, mass=1e-3, bounciness=0.5) for i in range(30)),
        walls=True,
    )
    world.wind = (1e4, 3e3)
    run_soundly(world, 60)
    assert_reloads(world)


def test_a_tossed_pile_settles_again():
    world = World.from_scene(pile(100, 0.3))
    for _ in range(120):
        wind = gusts(world.time)
        world.wind = (wind.real, wind.imag)
        run_soundly(world, 1)
    world.wind = (0, 0)
    run_soundly(world, 420)
    assert world.energy().kinetic < 0.005 * world.masses.sum()
    assert deepest(world) < 0.01


def test_a_small_tossed_pile_hardly_overlaps():
    world, depths = World.from_scene(pile(50, 0.3)), []
    for _ in range(300):
        wind = gusts(world.time)
        world.wind = (wind.real, wind.imag)
        world.step()
        depths.append(deepest(world))
    assert np.mean(depths) < 0.012


def test_rods_that_cannot_both_hold_launch_nothing():
    rods = [joint("rod", "ball", id=str(x), anchor_b=x, length=1) for x in (-3, 3)]
    world = build(disc("ball", 0.1j), *rods)
    run_soundly(world, 120)
    assert abs(complex(*world.body("ball").position)) < 3
    assert fastest(world) < 10


def test_a_stop_that_conflicting_joints_cause_names_them():
    reasons = set()
    for seed in (71, 77, 105, 138, 505, 521, 711, 873):  # Most rattle on, as rounding has it.
        try:
            play_in_a_room(seed)
        except SimulationError as error:
            reasons.add(error.reason)
    assert reasons == {"joints_conflict"}


@pytest.mark.parametrize("friction", [0, 0.5])
@pytest.mark.parametrize(("mass", "density"), [(0.002, 1.2), (0.04, 1000)], ids=["air", "water"])
def test_a_stream_pins_a_light_bouncy_box_to_a_wall(mass, density, friction):
    leaf = box("leaf", 15 + 0.5j, 0.3, 0.2, angle=0.3, mass=mass, bounciness=1, friction=friction)
    world = build(leaf, walls=True, air={"density": density, "velocity": (10, 0)})
    world.step(60)
    assert 15.8 < world.body("leaf").position[0] < 15.901


IN_A_TORRENT = [140, 394, 571, 576, 979]  # where a light, elastic body is pressed onto a wall
JOINED_TWICE = [14, 358, 975]


@pytest.mark.parametrize("seed", IN_A_TORRENT + JOINED_TWICE)
def test_a_scene_whose_joints_fit_runs_on(seed):
    assert_sound(play_in_a_room(seed))


@pytest.mark.parametrize("stiffness", [1e3, 1e6])
def test_a_stiff_spring_on_a_light_body_gains_no_energy(stiffness):
    spring = joint("spring", "ball", length=1, stiffness=stiffness)
    world = build(disc("ball", 1.1, mass=1e-3, velocity=1j), spring, g=0)
    assert_gains_no_energy(world, 120, within=5e-3)


def test_one_huge_body_does_not_make_every_pair_a_candidate():
    grains = [disc(str(i), complex(i % 40, i // 40) * 0.1, 0.01) for i in range(1600)]
    world = build(disc("planet", -501, 500), *grains, g=0, sleep=False)
    world.step()
    assert world._work()["pairs"] < 5 * len(world)


@pytest.mark.parametrize("bounciness", [0, 0.5])
def test_a_huge_force_on_light_discs_leaves_a_finite_state(bounciness):
    discs = [
        disc(str(i), complex(1 + i % 10, 1 + i // 10), mass=0.001, force=1e9, bounciness=bounciness)
        for i in range(50)
    ]
    run_or_stop(build(*discs, walls=True), 3)
