"""A hand pulls a point of a body towards a target."""

import math

import pytest

from benchmarks.parts import G, box, disc, ground, joint, wall
from gustlab import STEP, SceneError, UnknownIdError
from tests.physics.helpers import build


def held(*parts, target, point=(1, 1), **options):
    world = build(*parts)
    world.grab("hand", "load", point, **options)
    world.move_grab("hand", target)
    return world


@pytest.mark.parametrize("mass", [0.001, 1, 1e6])
def test_a_body_of_any_mass_comes_to_the_hand_and_rests_there(mass):
    world = held(disc("load", 1 + 1j, mass=mass), target=(4, 3))
    world.step(90)
    assert world.body("load").position == pytest.approx((4, 3), abs=0.02)
    assert world.body("load").speed < 0.01


def test_the_grabbed_point_follows_and_the_body_hangs_from_it():
    world = held(box("load", 1 + 1j, 1, 0.2), point=(1.5, 1), target=(3, 3))
    world.step(120)
    assert world.body("load").world_point((0.5, 0)) == pytest.approx((3, 3), abs=0.03)
    assert world.body("load").position[1] < 3


def test_letting_go_of_a_moving_body_throws_it():
    world = held(disc("load", 1 + 1j), target=(1, 1))
    for step in range(60):
        world.move_grab("hand", (1 + 5 * step * STEP, 1))
        world.step()
    world.release("hand")
    world.step(30)
    assert world.body("load").velocity == pytest.approx((5, -G / 2), rel=0.05)


def test_a_hand_keeps_to_its_speed():
    world = held(disc("load", 1 + 1j), target=(500, 1), max_speed=3)
    for _ in range(60):
        world.step()
        assert world.body("load").speed <= 3.03
    assert world.body("load").speed > 2.9


def test_a_hand_cannot_pull_a_body_through_a_wall():
    world = held(wall(), disc("load", 1 + 1j), target=(-30, 1))
    world.step(120)
    assert world.body("load").position[0] == pytest.approx(0.1, abs=0.005)


def test_a_hand_cannot_stretch_a_rod():
    world = held(disc("load", 1 + 1j), joint("rod", "load"), target=(30, 0))
    world.step(120)
    assert world.joint("rod").current_length == pytest.approx(math.sqrt(2), rel=1e-3)


def test_two_hands_hold_one_plank():
    world = held(box("load", 2 + 1j, 2, 0.1), target=(1, 3))
    world.grab("other", "load", (3, 1))
    world.move_grab("other", (3, 3))
    world.step(120)
    assert world.body("load").position == pytest.approx((2, 3), abs=0.03)


def test_a_hand_holds_one_body_at_a_time():
    world = held(disc("load", 1 + 1j), disc("next", 5 + 1j), target=(1, 1))
    world.grab("hand", "next", (5, 1))
    world.step(60)
    assert world.body("load").velocity == pytest.approx((0, -G))
    assert world.body("next").position == pytest.approx((5, 1), abs=0.02)


def test_a_grab_follows_its_body_and_ends_with_it():
    world = held(disc("first", -3), disc("load", 1 + 1j), disc("last", 5), target=(1, 2))
    world.remove_body("first")
    world.step(60)
    assert world.body("load").position == pytest.approx((1, 2), abs=0.02)
    world.remove_body("load")
    world.move_grab("hand", (0, 0))
    world.step(60)
    world.release("hand")
    assert world.body("last").velocity == pytest.approx((0, -2 * G))


def test_bad_grabs_are_refused():
    world = held(ground(), disc("load", 1 + 1j), target=(1, 1))
    with pytest.raises(SceneError, match="fixed"):
        world.grab("hand", "ground", (0, 0))
    with pytest.raises(UnknownIdError, match="ghost"):
        world.grab("hand", "ghost", (0, 0))
    with pytest.raises(SceneError):
        world.move_grab("hand", (math.nan, 0))
    with pytest.raises(SceneError):
        world.grab("hand", "load", (1, 1), max_speed=math.nan)
    world.step(30)
    assert world.body("load").position == pytest.approx((1, 1), abs=0.02)


@pytest.mark.parametrize("kind", ["rod", "rope"])
@pytest.mark.parametrize("pointer", [2 - 2j, 1 - 1j, 2 - 0.5j, -3 + 1j])
def test_a_bob_pulled_beyond_its_reach_comes_to_rest_pointing_at_the_hand(kind, pointer):
    world = build(disc("bob", -1j), joint(kind, "bob"), g=0)
    world.grab("hand", "bob", (0, -1))
    world.move_grab("hand", (pointer.real, pointer.imag))
    world.step(600)
    assert complex(*world.body("bob").position) == pytest.approx(pointer / abs(pointer), abs=1e-3)
    assert world.body("bob").speed < 1e-3
