"""A pile spoils nothing near it, and what is far away changes nothing at all."""

import math

import numpy as np
import pytest

from benchmarks.parts import G, box, disc, ground, heading, joint
from benchmarks.scenes import chain, gas, pile
from gustlab import World
from tests.physics.helpers import build
from tests.physics.invariants import assert_gains_no_energy, drift
from tests.physics.random_scenes import spaced

BRICK = 0.3


def brick(name, x, row):
    return box(name, BRICK * complex(x, row + 0.5), BRICK, BRICK, friction=0.6)


def pyramid(rows):
    return [
        brick(f"{row}/{i}", i - (rows - row - 1) / 2, row)
        for row in range(rows)
        for i in range(rows - row)
    ]


def table(columns, rows):
    """A smooth or rough plank on a wall of bricks in a bond, and the height of its top."""
    bricks = [
        brick(f"{row}/{i}", i - (columns - 1 - row % 2) / 2, row)
        for row in range(rows)
        for i in range(columns - row % 2)
    ]
    plank = box(
        "plank", (rows * BRICK + 0.05) * 1j, (columns - 1) * BRICK, 0.1, mass=5, friction=0.6
    )
    return [ground(), *bricks, plank], (rows * BRICK + 0.1) * 1j


tables = pytest.mark.parametrize(("columns", "rows"), [(12, 6), (40, 12)])


def apex(body):
    return body.position[1] + body.velocity[1] ** 2 / (2 * G)


@pytest.mark.parametrize("rows", [9, 30])
def test_a_ball_falls_past_a_pyramid(rows):
    x = rows * BRICK / 2 + 0.105
    world = build(ground(), *pyramid(rows), disc("ball", x + 2.1j, mass=0.05, bounciness=1))
    world.step(60)
    assert apex(world.body("ball")) == pytest.approx(2.1, rel=1e-3)
    assert world.body("ball").velocity[0] == 0


@pytest.mark.parametrize(("rows", "mass", "wait"), [(10, 0.4, 0), (30, 0.4, 0), (10, 30, 120)])
def test_a_ball_bounces_off_a_pyramid(rows, mass, wait):
    world = build(ground(), *pyramid(rows))
    world.step(wait)
    top = rows * BRICK + 0.1
    ball = world.add_body(disc("ball", (top + 3) * 1j, mass=mass, bounciness=0.8))
    world.step(60)
    assert apex(ball) - top == pytest.approx(1.92, rel=0.01)


@tables
@pytest.mark.parametrize("bounciness", [1, 0.5])
def test_a_puck_on_the_table_hits_its_twin(columns, rows, bounciness):
    parts, top = table(columns, rows)
    pucks = [
        disc(name, top + x + 0.1j, velocity=speed, bounciness=bounciness)
        for name, x, speed in (("puck", -0.4, 0.2), ("twin", 0, 0))
    ]
    world = build(*parts, *pucks)
    world.step(120)
    assert world.body("twin").velocity[0] == pytest.approx(0.1 * (1 + bounciness), rel=0.01)


@tables
@pytest.mark.parametrize("steps", range(21, 60, 3))
def test_a_hit_on_the_table_at_the_very_end_of_a_step_bounces(columns, rows, steps):
    parts, top = table(columns, rows)
    puck = disc("puck", top - 0.2 - 0.2 * steps / 60 + 0.1j, velocity=0.2, bounciness=0.5)
    world = build(*parts, puck, disc("twin", top + 0.1j))
    world.step(steps + 3)
    assert world.body("twin").velocity[0] == pytest.approx(0.15, rel=0.01)


@tables
def test_discs_on_the_table_roll_and_spin_on(columns, rows):
    parts, top = table(columns, rows)
    roller = disc("roller", top + 0.1j, velocity=0.08, angular_velocity=-0.8, friction=0.5)
    world = build(*parts, roller, disc("top", top - 1 + 0.1j, angular_velocity=2))
    world.step(600)
    assert world.body("roller").velocity[0] == pytest.approx(0.08, rel=0.01)
    assert world.body("top").angular_velocity == pytest.approx(2, rel=0.01)


@tables
def test_a_slider_on_the_table_keeps_its_energy(columns, rows):
    parts, top = table(columns, rows)
    spring = joint("spring", "slider", anchor_b=top - 1 + 0.1j, length=1, stiffness=400)
    world = build(*parts, box("slider", top + 0.2 + 0.1j, 0.2, 0.2), spring)
    world.step(600)
    energy = world.body("slider").kinetic_energy + world.joint("spring").energy
    assert energy == pytest.approx(8, rel=0.01)


@pytest.mark.parametrize(("columns", "rows"), [(10, 4), (30, 10)])
def test_a_pendulum_swings_from_a_stand_on_bricks(columns, rows):
    parts, top = table(columns, rows)
    pivot = top + 2j
    world = build(
        *parts,
        box("stand", top + 0.1j, 2, 0.2, mass=50, friction=0.6),
        disc("bob", pivot + heading(-30)),
        joint("rod", "bob", "stand", anchor_b=1.9j),
    )
    world.step(1200)
    bob, stand = world.body("bob"), world.body("stand")
    energy = bob.kinetic_energy + G * (bob.position[1] - stand.position[1] - 0.9)
    assert energy == pytest.approx(G / 2, rel=5e-3)


@tables
def test_a_loaded_chain_beside_the_table_keeps_its_length(columns, rows):
    parts, top = table(columns, rows)
    hook = columns * BRICK / 2 + 0.05 + top
    for i in range(6):
        above = {"b": str(i - 1)} if i else {"anchor_b": hook}
        parts += [
            disc(str(i), hook - 0.2j * (i + 1), 0.05, mass=1000 if i == 5 else 0.1),
            joint("rod", str(i), id=f"link {i}", **above),
        ]
    world = build(*parts)
    world.step(180)
    assert abs(complex(*world.body("5").position) - hook) == pytest.approx(1.2, rel=1e-3)


@pytest.mark.parametrize(("count", "g"), [(410, 0), (410, G), (1500, 0)])
def test_an_impact_passes_through_a_long_row(count, g):
    row = [disc(str(i), 0.2 * i + 1 + 0.1j, bounciness=1) for i in range(count)]
    cue = disc("cue", 0.5 + 0.1j, velocity=2, bounciness=1)
    world = build(cue, *row, g=g, walls=True, size=(400, 9))
    world.step(30)
    assert world.velocities[:, 0] == pytest.approx([0] * count + [2], abs=2e-3)


@pytest.mark.parametrize("mass", [20, 1000])
def test_a_wrecking_ball_goes_through_a_wall_on_a_whole_chain(mass):
    parts, top = table(8, 8)
    hook, along = top + 3j - 1.4, heading(-170)
    for i in range(8):
        above = {"b": str(i - 1)} if i else {"anchor_b": hook}
        link = disc(str(i), hook + 0.5 * (i + 1) * along, 0.05, mass=0.5)
        parts += [link, joint("rod", str(i), id=f"link {i}", **above)]
    parts[-2] |= {"mass": mass, "radius": 0.4}
    world = build(*parts)
    start, reach = world.energy().total, -math.inf
    for _ in range(150):
        world.step()
        reach = max(reach, world.body("7").position[0])
        assert world.energy().total < start + 0.01 * mass * G
        assert max(abs(rod.current_length - 0.5) for rod in world.joints()) < 1e-3
    assert reach > (-1 if mass < 100 else 1.5)


def test_a_shot_gives_its_momentum_to_the_bricks_that_it_hits():
    parts, top = table(12, 8)
    parts[0]["friction"] = 0
    world = build(*parts, disc("shot", top / 2 - 3, 0.2, mass=10, velocity=20, bounciness=0.5))
    assert_gains_no_energy(world, 40)
    assert world.momentum()[0] == pytest.approx(200, rel=0.01)


@pytest.mark.parametrize(
    ("rows", "struck", "mass", "speed"),
    [
        *((14, 3, 0.5, 4), (14, 3, 0.5, 0.5), (14, 10, 0.5, 10), (14, 6, 20, 2), (30, 3, 0.5, 4)),
        *((14, 3, 0.5, 0.2), (14, 6, 20, 0.1), (14, 6, 1000, 3)),
    ],
)
def test_a_ball_and_the_row_of_smooth_bricks_that_it_hits_go_on_together(rows, struck, mass, speed):
    bricks, row = [body | {"friction": 0} for body in pyramid(rows)], rows - struck
    start = BRICK * complex(-struck / 2, row + 0.5) - 0.11 - speed / 20
    ball = disc("ball", start, mass=mass, velocity=speed, force=mass * G * 1j)
    world = build(ground(), *bricks, ball)
    world.step(10)
    assert world.momentum()[0] == pytest.approx(mass * speed, rel=0.01)
    speeds = [world.body(f"{row}/{i}").velocity[0] for i in range(struck)]
    assert speeds == pytest.approx([mass * speed / (mass + struck)] * struck, rel=0.01)


def row_and_ball(struck, mass, speed):
    """Smooth bricks, a ball 0.05 s from a row of so many, and the names of that row."""
    bricks, row = [body | {"friction": 0} for body in pyramid(14)], 14 - struck
    start = BRICK * complex(-struck / 2, row + 0.5) - 0.11 - speed / 20
    ball = disc("ball", start, mass=mass, velocity=speed)
    return [ground(), *bricks, ball], start, [f"{row}/{i}" for i in range(struck)]


@pytest.mark.parametrize("kind", ["rod", "rope"])
@pytest.mark.parametrize(("struck", "mass", "speed"), [(3, 0.5, 4), (6, 1000, 2), (6, 20, 0.1)])
def test_a_hanging_ball_and_the_row_that_it_hits_go_on_together(kind, struck, mass, speed):
    parts, start, row = row_and_ball(struck, mass, speed)
    world = build(*parts, joint(kind, "ball", anchor_b=start + 500j))
    world.step(12)
    speeds = [world.body(name).velocity[0] for name in ("ball", *row)]
    assert speeds == pytest.approx([mass * speed / (mass + struck)] * (struck + 1), rel=0.01)


@pytest.mark.parametrize("margin", [None, 0.9, 1.1])
@pytest.mark.parametrize(("struck", "behind", "speed"), [(4, 5, 3), (8, 100, 2)])
def test_a_joint_passes_a_blow_on_a_pile_on_or_breaks(struck, behind, speed, margin):
    parts, start, row = row_and_ball(struck, 1, speed)
    parts[-1] |= {"force": (0, G)}
    ram = disc("ram", start - 1, mass=behind, velocity=speed, force=behind * G * 1j)
    together = (1 + behind) * speed / (1 + behind + struck)
    limit = margin and margin * behind * (speed - together) * 60
    world = build(*parts, ram, joint("rod", "ram", "ball", breaks_at=limit))
    start = world.energy().total
    world.step(8)
    assert world.energy().total + world.heat == pytest.approx(start, abs=1e-4 * behind * speed**2)
    if margin == 0.9:
        assert (world.joints(), world.body("ram").velocity[0]) == ([], pytest.approx(speed))
        together = speed / (1 + struck)
    speeds = [world.body(name).velocity[0] for name in ("ball", *row)]
    assert speeds == pytest.approx([together] * (struck + 1), rel=0.01)


def test_a_hand_drags_a_body_through_a_pile():
    world = World.from_scene(pile(200))
    world.step(180)
    ball = world.add_body(disc("ball", 1 + 7j, 0.4, mass=30))
    world.grab("hand", ball, ball.position, max_speed=5)
    for target in ((1, 0.5), (12, 0.5)):
        world.move_grab("hand", target)
        for _ in range(180):
            world.step()
            assert np.hypot(*world.velocities.T).max() < 30
    assert math.dist(ball.position, (12, 0.5)) < 0.3
    assert max(contact.depth for contact in world.contacts()) < 0.05


def far_pile():
    bodies = pile(150, 0.3)["bodies"]
    moved = [
        b | {"id": f"far {b['id']}", "position": np.add(b["position"], (1000, 0))} for b in bodies
    ]
    return [*moved, box("far floor", 1000 - 1j, 100, 2, fixed=True)]


EXPERIMENTS = {
    "chain": chain(8, "rod"),
    "gas": gas(30) | {"walls": False},
    "pyramid": {"bodies": [ground(), *pyramid(10), disc("ball", 0.05 + 5j, bounciness=0.8)]},
    **{f"spaced {seed}": spaced(seed, joints=True, walls=False, g=G) for seed in range(3)},
}


@pytest.mark.parametrize("experiment", EXPERIMENTS.values(), ids=EXPERIMENTS)
def test_a_busy_pile_far_away_changes_no_bit(experiment):
    experiment, others = experiment | {"walls": False}, far_pile()
    alone = World.from_scene(experiment)
    beside = World.from_scene(
        experiment | {"bodies": others[:70] + experiment["bodies"] + others[70:]}
    )
    for world in (alone, beside):
        world.step(150)
    own = slice(70, 70 + len(alone))
    assert beside.positions[own].tobytes() == alone.positions.tobytes()
    assert beside.velocities[own].tobytes() == alone.velocities.tobytes()


@pytest.mark.parametrize(("count", "speed", "seconds"), [(200, 500, 1), (1500, 100, 0.25)])
def test_a_fast_gas_keeps_its_energy_and_never_overlaps(count, speed, seconds):
    scene = gas(count)
    for body in scene["bodies"]:
        body["velocity"] = np.multiply(body["velocity"], speed / 2.8).tolist()
    world = World.from_scene(scene)
    assert drift(world, seconds) < 1e-6
    assert max((contact.depth for contact in world.contacts()), default=0) < 1e-4


def test_the_gas_lesson_keeps_its_energy_at_200_metres_a_second():
    world = World.from_lesson("gas")
    free = [body for body in world.bodies() if not body.fixed]
    faster = 200 / math.sqrt(np.mean([body.speed**2 for body in free]))
    for body in free:
        body.velocity = np.multiply(body.velocity, faster)
    assert drift(world, 1) < 1e-6


def test_a_fast_gas_pushes_a_heavy_disc_about_and_keeps_its_energy():
    scene = gas(150)
    for body in scene["bodies"]:
        body["velocity"] = np.multiply(body["velocity"], 70).tolist()
    scene["bodies"][70] |= {"mass": 40, "radius": 0.35}
    assert drift(World.from_scene(scene), 1) < 1e-6
