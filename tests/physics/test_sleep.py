"""Sleep saves work and changes no answer."""

import pytest

from benchmarks.parts import G, box, disc, ground, joint
from tests.physics.helpers import build


def tower(count=3, x=8, name="box"):
    return [
        box(f"{name} {i}", complex(x, 0.25 + 0.5 * i), 0.5, 0.5, friction=0.3) for i in range(count)
    ]


def put_to_sleep(*parts, **settings):
    world = build(*parts, **settings)
    world.step(180)
    assert world.asleep[~world.fixed].all()
    return world


def test_a_resting_tower_falls_asleep_and_keeps_still():
    world = put_to_sleep(ground(), *tower())
    before = world.positions.copy()
    world.step(60)
    assert (world.positions == before).all()
    assert not world.velocities.any()


def test_nothing_sleeps_when_sleep_is_off():
    world = build(ground(), *tower(), sleep=False)
    world.step(180)
    assert not world.asleep[~world.fixed].any()


@pytest.mark.parametrize("speed", [1e-2, 1e-4])
def test_a_slow_drifter_never_sleeps(speed):
    world = build(disc("ball", 0, velocity=speed), g=0)
    world.step(600)
    assert world.body("ball").position[0] == pytest.approx(10 * speed)


@pytest.mark.parametrize("speed", [0.01, 0.002])
def test_a_slow_puck_on_ice_slides_on(speed):
    world = build(ground(), box("puck", 0.1j, 0.2, 0.2, velocity=speed))
    world.step(1200)
    assert world.body("puck").position[0] == pytest.approx(20 * speed, rel=1e-3)


def test_a_tiny_swing_goes_on():
    world = build(disc("bob", 0.002 - 5j), joint("rod", "bob"))
    world.step(600)
    reach = 0
    for _ in range(300):
        world.step()
        reach = max(reach, world.body("bob").position[0])
    assert reach == pytest.approx(0.002, rel=0.01)


DISTURBANCES = {
    "wind": lambda world: setattr(world, "wind", (20, 0)),
    "blowing": lambda world: world.blow((1, 0)),
    "gust": lambda world: setattr(world, "gust", (40, 0)),
    "air": lambda world: world.configure(air={"velocity": (40, 0)}),
    "gravity": lambda world: setattr(world, "gravity", (0, G)),
    "removed support": lambda world: world.remove_body("box 0"),
    "removed ground": lambda world: world.remove_body("ground"),
    "lowered ground": lambda world: world.body("ground").update(position=(0, -3)),
    "freed ground": lambda world: world.body("ground").update(fixed=False),
    "shrunk support": lambda world: world.body("box 0").update(size=(0.5, 0.2)),
    "moved support": lambda world: world.body("box 0").update(position=(2, 0.25)),
    "expired support": lambda world: world.body("box 0").update(life=0.05),
    "velocity": lambda world: world.body("box 0").update(velocity=(0, 12)),
    "steady force": lambda world: world.body("box 0").update(force=(0, 100)),
    "one push": lambda world: world.body("box 0").apply_force((0, 600)),
    "impulse": lambda world: world.body("box 0").apply_impulse((0, 12)),
    "impact": lambda world: world.add_body(disc("shot", 7 + 1.25j, velocity=30)),
    "spring": lambda world: world.add_joint(
        joint("spring", "box 2", anchor_b=8 + 5j, length=1, stiffness=20)
    ),
    "grab": lambda world: (world.grab("hand", "box 2", (8, 1.25)), world.move_grab("hand", (8, 3))),
}


@pytest.mark.parametrize("disturb", DISTURBANCES.values(), ids=DISTURBANCES)
def test_a_sleeping_tower_answers_as_a_waking_one_does(disturb):
    air = {"density": 1.2}
    sleeping = put_to_sleep(ground(), *tower(), air=air)
    waking = build(ground(), *tower(), air=air, sleep=False)
    waking.step(180)
    for world in (sleeping, waking):
        disturb(world)
        world.step(15)
    assert waking.body("box 2").position != pytest.approx((8, 1.25), abs=0.02)
    assert sleeping.body("box 2").position == pytest.approx(waking.body("box 2").position, abs=1e-3)


@pytest.mark.parametrize("change", [{"walls": False}, {"sleep": False}])
def test_changed_settings_wake_bodies(change):
    world = put_to_sleep(*tower(), walls=True)
    world.configure(**change)
    world.step()
    assert not world.asleep.any()


@pytest.mark.parametrize(
    "cut",
    [lambda world: world.remove_joint("rope"), lambda world: world.joint("rope").update(length=5)],
    ids=["removed", "lengthened"],
)
def test_a_hanging_body_falls_when_its_rope_lets_go(cut):
    world = put_to_sleep(disc("bob", -1j), joint("rope", "bob"))
    cut(world)
    world.step(30)
    assert world.body("bob").velocity == pytest.approx((0, -G / 2), abs=1e-3)


def test_a_held_box_slides_when_its_friction_is_taken_away():
    world = put_to_sleep(ground(), box("crate", 0.1j, 0.4, 0.2, friction=0.5, force=2))
    world.body("ground").friction = 0
    world.step(60)
    assert world.body("crate").velocity[0] == pytest.approx(2, rel=1e-3)


def test_the_faintest_wind_moves_a_sleeping_puck():
    world = put_to_sleep(ground(), box("puck", 0.1j, 0.2, 0.2))
    world.wind = (1e-3, 0)
    world.step(600)
    assert world.body("puck").velocity[0] == pytest.approx(0.01, rel=1e-3)


def test_an_impact_passes_through_a_sleeping_row():
    world = put_to_sleep(ground(), *(disc(str(i), 0.2 * i + 0.1j, bounciness=1) for i in range(5)))
    world.add_body(disc("cue", -0.5 + 0.1j, velocity=2, bounciness=1))
    world.step(30)
    assert world.velocities[1:, 0] == pytest.approx([0, 0, 0, 0, 2, 0], abs=2e-3)


def test_a_distant_tower_sleeps_on():
    world = put_to_sleep(ground(), *tower(), *tower(x=2, name="far"))
    world.body("box 2").apply_impulse((1, 0))
    world.step(5)
    assert not world.body("box 2").asleep
    assert world.body("far 2").asleep
