"""Collision events, and bodies that leave the world."""

import math

import pytest

from benchmarks.parts import G, box, disc, ground, joint, wall
from gustlab import STEP, Collision, Removal, limits
from tests.physics.helpers import build, events_during


def test_a_collision_has_its_true_time_place_and_impulse():
    world = build(disc("a", 0, velocity=2, bounciness=1), disc("b", 0.71, mass=3), g=0)
    [hit] = events_during(world, 60)
    assert isinstance(hit, Collision)
    assert {hit.a, hit.b} == {"a", "b"}
    assert hit.time == pytest.approx(0.255, abs=1e-6)
    assert hit.position == pytest.approx((0.61, 0), abs=1e-5)
    assert hit.impulse == pytest.approx(3)


@pytest.mark.parametrize(
    ("side", "velocity"), [("left", -20), ("right", 20), ("top", 20j), ("bottom", -20j)]
)
def test_walls_are_named(side, velocity):
    world = build(disc("ball", 8 + 4j, velocity=velocity), g=0, walls=True)
    [hit] = events_during(world, 60)
    assert {hit.a, hit.b} == {"ball", f"wall:{side}"}
    assert [{contact.a, contact.b} for contact in world.contacts()] == [{hit.a, hit.b}]


@pytest.mark.parametrize("bounciness", [0, 0.5])
def test_a_flat_landing_is_one_collision(bounciness):
    world = build(ground(), box("crate", 1.1j, 0.4, 0.2, mass=2, bounciness=bounciness))
    [hit] = events_during(world, 40)
    assert hit.time == pytest.approx(math.sqrt(2 / G), abs=1e-5)
    assert hit.impulse == pytest.approx(2 * (1 + bounciness) * math.sqrt(2 * G), rel=1e-4)


@pytest.mark.parametrize("sleep", [False, True])
def test_resting_sliding_and_rolling_make_no_events(sleep):
    boxes = [
        box(str(i), 0.25j + 0.5j * i, 0.5, 0.5, bounciness=0.8, friction=0.5) for i in range(4)
    ]
    wheel = disc("wheel", 2 + 0.1j, velocity=3, friction=0.3, bounciness=1)
    sledge = box("sledge", -2 + 0.1j, 0.6, 0.2, velocity=-3, friction=0.1, bounciness=0.5)
    assert events_during(build(ground(), *boxes, wheel, sledge, sleep=sleep), 120) == []


@pytest.mark.parametrize("digits", [1, 2, 3, 4, 5])
def test_galperins_blocks_count_the_digits_of_pi(digits):
    light = box("light", 1 + 0.1j, 0.2, 0.2, bounciness=1)
    heavy = box(
        "heavy", 1.5 + 0.1j, 0.2, 0.2, mass=100 ** (digits - 1), velocity=-0.5, bounciness=1
    )
    world = build(ground(), wall(), light, heavy)
    start = world.energy().kinetic
    world.step(900)
    assert len(world.events()) == int(math.pi * 10 ** (digits - 1))
    assert world.energy().kinetic == pytest.approx(start, rel=1e-6)


@pytest.mark.parametrize("ratio", [1e9, 1e10])
def test_galperins_blocks_rattle_within_a_hair_of_the_wall(ratio):
    light = box("light", 0.15 + 0.1j, 0.2, 0.2, mass=0.001, bounciness=1)
    heavy = box("heavy", 0.5 + 0.1j, 0.2, 0.2, mass=0.001 * ratio, velocity=-1, bounciness=1)
    world = build(ground(), wall(), light, heavy)
    world.step(60)
    assert world.body("heavy").velocity[0] == pytest.approx(1, rel=1e-4)


def test_events_are_those_of_the_latest_call_in_time_order():
    balls = [
        disc(str(i), complex(i + 1, 3 - 0.5 * i), mass=mass) for i, mass in enumerate([9, 1, 5, 2])
    ]
    world = build(ground(), *balls)
    world.step(60)
    events = world.events()
    assert [({hit.a, hit.b} - {"ground"}).pop() for hit in events] == ["3", "2", "1", "0"]
    assert world.events(limit=2) == [events[1], events[3]]
    world.step()
    assert world.events() == []


@pytest.mark.parametrize("life", [0.5, 0.505, 0.001])
def test_a_body_goes_when_its_life_ends_and_takes_its_joints(life):
    world = build(disc("spark", 1, life=life), disc("stone", 3), joint("rod", "spark", "stone"))
    [gone] = events_during(world, 60)
    assert gone == Removal(pytest.approx(life, abs=STEP), "spark", "expired")
    assert (list(world.ids), world.joints()) == (["stone"], [])


def test_life_counts_down_asleep_or_fixed_and_is_saved():
    world = build(ground(life=9), box("crate", 0.1j, 0.2, 0.2, life=5), disc("stone", 3 + 0.1j))
    world.step(180)
    assert [body.life for body in world.bodies()] == pytest.approx([6, 2, None])
    assert world.to_scene()["bodies"][1]["life"] == pytest.approx(2)


def test_a_body_that_flies_too_far_is_lost():
    world = build(disc("rocket", 0, velocity=-1000), disc("stone", 5j), g=0)
    world.step(60_060)
    assert world.events(limit=0) == world.events()
    assert world.events() == [
        Removal(pytest.approx(limits.MAX_DISTANCE / 1000, abs=2 * STEP), "rocket", "lost")
    ]
    assert "rocket" not in world


def test_every_hit_of_a_long_call_is_an_event():
    ball = disc("ball", 0.5 + 0.5j, 0.45, velocity=900, bounciness=1)
    world = build(ball, g=0, walls=True, size=(1, 1))
    world.step(1800)
    assert len(world.events()) == 270_000
