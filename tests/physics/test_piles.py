"""Large piles settle, stay put and weigh what they should."""

import numpy as np
import pytest

from benchmarks.parts import G, box, disc, ground, polygon
from benchmarks.scenes import calm, gusts, mixed_sizes, pile, pyramid
from gustlab import World
from tests.physics.helpers import build
from tests.physics.invariants import assert_gains_no_energy


@pytest.fixture(scope="module", params=[(200, 0.5), (1000, 0), (1000, 0.3)], ids=str)
def settled(request):
    scene = pile(*request.param)
    bodies = [body | {"rolling_resistance": 0.02} for body in scene["bodies"]]
    world = World.from_scene(scene | {"bodies": bodies})
    world.step(900)
    return world


def test_a_pile_does_not_jitter_or_creep(settled):
    world = settled.copy()
    start = world.positions.copy()
    for steps, allowed in ((1, 1e-4), (120, 1e-3)):
        world.step(steps)
        # The odd disc may still be rolling in a hollow.
        assert np.percentile(np.hypot(*(world.positions - start).T), 95) < allowed
    assert [hit for hit in world.events() if hit.impulse > 0.1] == []


def test_a_pile_hardly_overlaps(settled):
    assert max(contact.depth for contact in settled.contacts()) < 0.03


def test_the_walls_carry_a_piles_weight(settled):
    lift = sum(body.forces.normal[1] + body.forces.friction[1] for body in settled.bodies())
    assert lift == pytest.approx(settled.masses.sum() * G, rel=1e-3)


def test_a_pile_falls_asleep(settled):
    world = settled.copy()
    world.configure(sleep=True)
    world.step(900)
    assert world.asleep.mean() > 0.9


def bricks(columns, rows, side=0.3, **fields):
    fields = {"friction": 0.6} | fields
    return [
        box(f"{x}/{y}", side * complex(x - (columns - 1) / 2, y + 0.5), side, side, **fields)
        for y in range(rows)
        for x in range(columns)
    ]


def bond(columns, rows, **fields):
    """Each brick lies on two, so that the contacts form loops."""
    return [
        brick | {"position": np.add(brick["position"], (0.15 * (i // columns % 2), 0))}
        for i, brick in enumerate(bricks(columns, rows, **fields))
        if not (i // columns % 2 and i % columns == columns - 1)
    ]


@pytest.mark.parametrize(("count", "height"), [(66, 0.1), (100, 0.05), (300, 0.02)])
def test_a_tall_stack_has_its_height(count, height):
    slabs = [box(str(i), (i + 0.5) * height * 1j, 1, height, friction=0.6) for i in range(count)]
    world = build(ground(), *slabs)
    world.step(180)
    top = complex(*world.positions[-1]) + 0.5j * height
    assert top == pytest.approx(count * height * 1j, rel=1e-3)


@pytest.mark.parametrize("laid", [bricks, bond])
@pytest.mark.parametrize(("columns", "rows", "mass"), [(10, 8, 0.01), (14, 11, 1)])
def test_a_tonne_stands_on_light_bricks(laid, columns, rows, mass):
    load = box("load", (0.3 * rows + 0.25) * 1j, 2, 0.5, mass=1000, friction=0.6)
    world = build(ground(), *laid(columns, rows, mass=mass), load)
    assert_gains_no_energy(world, 60)
    assert world.body("load").position == pytest.approx(load["position"], abs=3e-4 * rows)
    assert world.body("load").forces.normal[1] == pytest.approx(1000 * G, rel=0.01)


@pytest.mark.parametrize(("columns", "rows", "drop"), [(30, 30, 0.3), (70, 7, 1), (22, 22, 0.05)])
def test_a_wall_without_bounciness_stays_down_when_dropped(columns, rows, drop):
    laid = bond(columns, rows)
    world = build(ground(), *(b | {"position": b["position"] + (0, drop)} for b in laid))
    world.step(int(60 * np.sqrt(2 * drop / G)) + 1)
    for _ in range(25):
        world.step()
        rise = np.mean(world.positions[1:] - [brick["position"] for brick in laid], axis=0)[1]
        assert -0.005 * 0.3 * rows < rise < 0.01 * drop


@pytest.mark.parametrize(("gap", "speed"), [(0.02, 3), (0.04, 8), (0.15, 3)])
def test_rows_that_fall_one_after_the_other_neither_sink_in_nor_jump_back(gap, speed):
    places = [complex(x + y / 2, y + 0.5) * 0.3 for y in range(14) for x in range(20 - y)]
    lifted = [
        box(
            f"{at:.2f}",
            at + 1j * (0.3 + at.imag * gap / 0.3),
            0.3,
            0.3,
            friction=0.6,
            velocity=-1j * speed,
        )
        for at in places
    ]
    world, heights = build(ground(), *lifted), []
    for _ in range(60):
        world.step()
        heights.append(world.positions[1:, 1].mean())
        assert max((contact.depth for contact in world.contacts()), default=0) < 0.01
    at_rest = np.mean(places).imag
    assert (heights - np.minimum.accumulate(heights)).max() < 0.01 * at_rest
    assert heights[-1] == pytest.approx(at_rest, rel=1e-3)


@pytest.mark.parametrize(("count", "mass"), [(1, 300), (12, 1)])
def test_what_lands_gently_on_a_wall_is_not_taken_for_its_bobbing(count, mass):
    places = [complex(x + y / 2, y + 0.5) * 0.3 for y in range(16) for x in range(30 - y)]
    wall = [box(f"{at:.2f}", at, 0.3, 0.3, friction=0.6) for at in places]
    landing = {"mass": mass, "friction": 0.6, "velocity": -0.3j, "force": 1j * G * mass}
    row = [box(str(i), complex(9 + i, 16.6) * 0.3, 0.3, 0.3, **landing) for i in range(count)]
    world = build(ground(), *wall, *row, sleep=False)
    for _ in range(25):
        world.step()
        assert world.body("0").velocity[1] < 0.01 * 0.3


@pytest.mark.parametrize("speed", [0.1, 0.5, 1, 3, 5, 10])
def test_a_heap_that_is_jolted_springs_back_by_less_than_a_hundredth_of_its_height(settled, speed):
    world, heights = settled.copy(), []
    for body in world.bodies():
        body.velocity, body.bounciness = (0, -speed), 0
    for _ in range(30):
        world.step()
        heights.append(np.average(world.positions[:, 1], weights=world.masses))
    assert (heights - np.minimum.accumulate(heights)).max() < 0.01 * 2 * heights[-1]


@pytest.mark.parametrize("wind", [calm, gusts])
def test_what_a_tumbling_heap_loses_is_heat_and_stays_lost(wind):
    world = World.from_scene(pile(300))
    budget, heats, errors, kinetic = world.energy().total, [], [], 0
    for _ in range(200):
        force, before = wind(world.time), world.positions.copy()
        world.wind = (force.real, force.imag)
        world.step()
        budget += ((world.positions - before) @ world.wind).sum()
        energy = world.energy()
        errors.append(abs(energy.total + world.heat - budget))
        heats.append(world.heat)
        kinetic = max(kinetic, energy.kinetic)
    assert max(errors) < 1e-3 * kinetic
    assert (np.maximum.accumulate(heats) - heats).max() < 2e-3 * kinetic


@pytest.mark.parametrize(
    ("scene", "wind"),
    [(pile(200, 0.3), gusts), (pile(600), calm), (mixed_sizes(500, 20), calm)],
    ids=["tossed", "collapsing", "boulders on grains"],
)
def test_no_step_of_a_tumbling_heap_ends_with_a_body_deep_in_another(scene, wind):
    """A tenth of its width, and the 1% that each may move unchecked."""
    world = World.from_scene(scene)
    widths = {b["id"]: min(b.get("size") or [2 * b["radius"]]) for b in scene["bodies"]}
    for _ in range(170):
        force = wind(world.time)
        world.wind = (force.real, force.imag)
        world.step()
        for contact in world.contacts():
            width = min(widths.get(name, np.inf) for name in (contact.a, contact.b))
            assert contact.depth < 0.12 * width


@pytest.mark.parametrize("rows", [10, 25, 44])
def test_a_pyramid_has_its_height(rows):
    world = World.from_scene(pyramid(rows))
    world.step(90)
    assert complex(*world.positions[-1]) + 0.5j == pytest.approx(rows * 1j, rel=1e-3)


def test_a_pile_on_ice_glides_and_spins_on():
    """Its smooth discs are pressed from all sides, and nothing brakes them."""
    balls = [
        disc(
            f"{x}/{y}", 0.2 * complex(x + y % 2 / 2 + 0.5, 0.5 + y * 0.75**0.5), angular_velocity=1
        )
        for y in range(9)
        for x in range(12 - y % 2)
    ]
    tray = [-0.1 - 0.1j, 2.5 - 0.1j, 2.5 + 2j, 2.4 + 2j, 2.4, 0, 2j, -0.1 + 2j]
    parts = [body | {"velocity": (0.02, 0)} for body in (polygon("tray", 0, tray, mass=20), *balls)]
    world = build(box("ice", -1.1j, 20, 2, fixed=True), *parts)
    world.step(300)
    assert world.angular_velocities[2:] == pytest.approx(1)
    assert world.velocities[1:, 0] == pytest.approx(0.02, rel=0.01)


@pytest.mark.parametrize(("speed", "resistance"), [(1, 0.05), (3, 0.3)])
def test_rolling_resistance_stops_a_ball(speed, resistance):
    spin = {"angular_velocity": -speed / 0.1, "rolling_resistance": resistance}
    world = build(ground(), disc("ball", 0.1j, velocity=speed, friction=0.8, **spin))
    world.step(240)
    assert world.body("ball").position[0] == pytest.approx(
        1.5 * speed**2 / (2 * resistance * G), rel=1e-3
    )


@pytest.mark.parametrize("slope", [0.09, 0.11])
def test_a_disc_stays_on_a_slope_that_is_gentler_than_its_rolling_resistance(slope):
    angle = np.arctan(slope)
    ball = disc("ball", 0.1j * np.exp(-1j * angle), friction=0.5)
    world = build(ground(np.degrees(angle), rolling_resistance=0.1), ball)
    world.step(120)
    gained = max(G * (np.sin(angle) - 0.1 * np.cos(angle)) / 1.5, 0) * 2
    assert world.body("ball").speed == pytest.approx(gained, abs=2e-4)


def test_5000_discs_at_one_point_make_few_pairs():
    world = build(*(disc(str(i), 8 + 4j, 0.05) for i in range(5000)), walls=True)
    for _ in range(7):
        world.step()
        assert world._work()["pairs"] < 40 * len(world)
