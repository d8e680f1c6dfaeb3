"""Tracks: bowls, coasters, domes and loops against their formulas."""

import cmath
import json
import math

import numpy as np
import pytest

from benchmarks.parts import G, box, disc
from gustlab import SceneError, World
from tests.physics.helpers import bits, build

PI = math.pi
ROLLING = {"plate": 1 / 2, "hoop": 1, "sphere": 2 / 5, "shell": 2 / 3}


def track(points, arcs=None, position=0j, **fields):
    points = [[complex(point).real, complex(point).imag] for point in points]
    place = [position.real, position.imag]
    return {
        "id": "track",
        "shape": "track",
        "position": place,
        "points": points,
        "arcs": arcs,
    } | fields


def turtle(start, heading, *pieces, **fields):
    """A smooth track of (length, turn) pieces."""
    points, way = [start], cmath.rect(1, heading)
    for length, turn in pieces:
        chord = length * (math.sin(turn / 2) / (turn / 2) if turn else 1)
        points.append(points[-1] + way * cmath.rect(chord, turn / 2))
        way *= cmath.rect(1, turn)
    return track(points, [turn for _, turn in pieces], **fields)


def loop(radius, cuts=2, run=None):
    """Level at y = 0, with its foot at the origin."""
    run = run or 30 * radius
    circle = [(2 * PI * radius / cuts, 2 * PI / cuts)] * cuts
    return turtle(-run + 0j, 0, (run, 0), *circle, (60 * radius, 0))


def triangle(name, position, side, **fields):
    corners = [[-side / 2, 0], [side / 2, 0], [0, side / 2]]
    place = [position.real, position.imag]
    return {
        "id": name,
        "shape": "polygon",
        "vertices": corners,
        "position": place,
        "friction": 0,
    } | fields


def place(body):
    return complex(*body.position)


def during(world, seconds):
    for _ in range(round(seconds * 60)):
        world.step()
        yield world.time


def drift(world, seconds):
    """The largest change of energy, as a share of the largest kinetic energy."""
    start = world.energy().total
    energies = [world.energy() for _ in during(world, seconds)]
    return max(abs(e.total - start) for e in energies) / max(e.kinetic for e in energies)


@pytest.mark.parametrize(("layout", "share"), ROLLING.items())
@pytest.mark.parametrize(("slope", "radius"), [(10, 0.02), (35, 0.6)])
def test_the_rolling_race(layout, share, slope, radius):
    downhill = cmath.rect(1, -math.radians(slope))
    wheel = disc("wheel", radius * 1j * downhill, radius, friction=0.8, mass_layout=layout)
    world = build(track([-downhill, 30 * downhill]), wheel)
    world.step(120)
    assert world.body("wheel").speed == pytest.approx(
        -2 * G * downhill.imag / (1 + share), rel=1e-6
    )
    assert world.body("wheel").inertia == pytest.approx(share * radius**2)


def test_a_typed_inertia_overrides_the_shapes_until_it_is_cleared():
    world = build(box("bar", 0, 2, 1, mass=3, inertia=5), gravity=[0, 0])
    bar = world.body("bar")
    bar.mass = 6
    bar.apply_impulse((0, 1), (1, 0))
    assert (bar.inertia, bar.angular_velocity) == (5, pytest.approx(1 / 5))
    assert World.from_scene(world.to_scene()).body("bar").inertia == 5
    bar.inertia = None
    assert bar.inertia == pytest.approx(6 * 5 / 12)


@pytest.mark.parametrize(
    ("radius", "ball", "mass"), [(1, 0.1, 1), (0.12, 0.01, 0.02), (25, 2, 400)]
)
@pytest.mark.parametrize("cuts", [1, 7])
def test_a_bowl_presses_with_three_weights_at_its_bottom(radius, ball, mass, cuts):
    rim = [cmath.rect(radius, PI + PI * step / cuts) for step in range(cuts + 1)]
    path = radius - ball
    world = build(track(rim, [PI / cuts] * cuts), disc("ball", -path, ball, mass=mass))
    body, farthest = world.body("ball"), 0
    for _ in during(world, 8 * math.sqrt(path / G)):
        depth, farthest = -place(body).imag, max(farthest, place(body).real)
        assert abs(place(body)) == pytest.approx(path, rel=1e-4)
        assert body.speed**2 == pytest.approx(2 * G * depth, abs=2e-4 * G * path)
        pressure = math.hypot(*body.forces.normal) / (mass * G)
        assert pressure == pytest.approx(3 * depth / path, abs=3e-3)
    assert farthest == pytest.approx(path, rel=1e-3)


def coaster(size):
    waves = [(1, 0.9), (0.3, 0), (0.7, 0.3), (1.2, -0.3), (1.2, -0.3), (0.6, 0.3), (0.3, 0.1)]
    waves += [(0.6, -0.1), (0.8, 0), (30, 0)]
    return turtle(0j, -0.9, (0.8 * size, 0), *((size * length, turn) for length, turn in waves))


# A flat face slaps onto a hill as it comes out of a dip, so only an elastic one loses nothing.
RIDERS = {
    "slider": lambda at, size: disc("cart", at(0.1), 0.1 * size),
    "sphere": lambda at, size: disc("cart", at(0.1), 0.1 * size, friction=2, mass_layout="sphere"),
    "box": lambda at, size: box(
        "cart", at(0.03), 0.2 * size, 0.06 * size, angle=-0.9, bounciness=1
    ),
    "triangle": lambda at, size: triangle("cart", at(0), 0.15 * size, angle=-0.9, bounciness=1),
}


@pytest.mark.parametrize("rider", RIDERS)
@pytest.mark.parametrize("size", [0.3, 1, 6])
def test_a_coaster_loses_nothing_where_its_pieces_meet(rider, size):
    cart = RIDERS[rider](lambda lift: cmath.rect(size, -0.9) * (0.3 + 1j * lift), size)
    world = build(coaster(size), cart)
    assert drift(world, 4.2 * math.sqrt(size)) < 1e-5
    assert place(world.body("cart")).real > 7 * size


def test_what_an_inelastic_box_loses_on_a_coaster_is_the_heat_of_its_slaps():
    """Each must give it a hill's spin, so the loss goes as its inertia."""
    losses = []
    for size in (0.1, 0.05):
        place = cmath.rect(1, -0.9) * (0.3 + 0.15j * size)
        world = build(coaster(1), box("cart", place, size, 0.3 * size, angle=-0.9))
        start = world.energy().total
        world.step(250)
        losses.append(start - world.energy().total)
        assert world.heat == pytest.approx(losses[-1], rel=0.02)
    assert losses[0] / losses[1] == pytest.approx(4, rel=0.1)


@pytest.mark.parametrize(("radius", "speed"), [(1, 0.05), (5, 2), (0.3, 0.02)])
@pytest.mark.parametrize("way", [1, -1])
def test_a_slider_leaves_a_dome_at_two_thirds_of_its_height(radius, speed, way):
    dome = track([0.05 - radius, radius - 0.05], [-PI])
    world = build(dome, disc("puck", radius * 1j, 0.05, velocity=way * speed))
    world.step(240)
    cos = (2 + speed**2 / (G * radius)) / 3
    assert world.body("puck").velocity[0] == pytest.approx(
        way * cos * math.sqrt(G * radius * cos), rel=1e-3
    )


def ride_the_loop(radius, ball, height, *, way=1, cuts=2, **fields):
    """Whether it gets round without leaving the track, and the world a while after that."""
    path, share = radius - ball, ROLLING[fields["mass_layout"]] if fields else 0
    speed = way * math.sqrt(2 * G * height * path / (1 + share))
    spin = -speed / ball * bool(fields)
    rider = disc(
        "ball",
        complex(-2 * way * radius, ball),
        ball,
        velocity=speed,
        angular_velocity=spin,
        **fields,
    )
    world = build(loop(radius, cuts), rider)
    body, inside, highest = world.body("ball"), 0, 0
    for _ in during(world, 7 * math.sqrt(radius / G)):
        inside = max(inside, path - abs(place(body) - 1j * radius))
        highest = max(highest, place(body).imag - ball)
    return inside < 1e-4 and highest > 1.9 * path, world, speed


@pytest.mark.parametrize(("radius", "ball"), [(1, 0.1), (0.15, 0.0125), (8, 2.5)])
@pytest.mark.parametrize(("way", "cuts"), [(1, 2), (-1, 2), (1, 24)])
@pytest.mark.parametrize(
    ("least", "fields"), [(2.5, {}), (2.7, {"mass_layout": "sphere", "friction": 100})]
)
def test_a_loop_takes_two_and_a_half_radii(radius, ball, way, cuts, least, fields):
    round_, world, speed = ride_the_loop(radius, ball, least * 1.003, way=way, cuts=cuts, **fields)
    assert round_
    assert world.body("ball").velocity == pytest.approx((speed, 0), abs=5e-4 * abs(speed))
    assert way * world.body("ball").position[0] > radius
    assert not ride_the_loop(radius, ball, least * 0.98, way=way, cuts=cuts, **fields)[0]


@pytest.mark.parametrize("speed", [8, 60, 400])
@pytest.mark.parametrize(
    "rider",
    [disc("cart", -2 + 0.1j), box("cart", -2 + 0.04j, 0.3, 0.08), triangle("cart", -2 + 0j, 0.2)],
)
def test_anything_rides_a_loop_at_any_speed(rider, speed):
    world = build(loop(1), rider | {"velocity": [speed, 0], "bounciness": 0})
    world.step(math.ceil(60 * 16 / speed))
    cart = world.body("cart")
    assert cart.velocity == pytest.approx((speed, 0), abs=1e-3 * speed)
    assert 2 < cart.position[0] < world.time * speed - 2 - 5
    assert cart.angle == pytest.approx(0 if cart.shape == "disc" else 2 * PI, abs=1e-3)


def test_too_slow_for_a_loop_it_comes_back_the_way_it_came():
    world = build(loop(1), disc("ball", -2 + 0.1j, velocity=3))
    world.step(240)
    assert world.body("ball").velocity == pytest.approx((-3, 0), abs=1e-3)


@pytest.mark.parametrize("steps", [2, 9, 11, 14, 70, 75, 80])
def test_a_saved_ride_goes_on_along_the_same_branch(steps):
    world = build(loop(1), disc("ball", -1.3 + 0.1j, velocity=7.2))
    world.step(steps)
    loaded, copied = World.from_scene(json.dumps(world.to_scene())), world.copy()
    for each in (world, loaded, copied):
        each.step(120 - steps)
    assert bits(copied) == bits(world)
    assert loaded.positions == pytest.approx(world.positions, abs=2e-3)
    assert world.body("ball").position[0] > 3


@pytest.mark.parametrize("x", [-0.5, -0.1, 0])
def test_a_body_set_at_the_foot_of_a_loop_is_on_the_piece_that_it_fits(x):
    world = build(loop(1), disc("ball", x + 0.1j, velocity=7.2))
    heights = [world.body("ball").position[1] for _ in during(world, 2)]
    assert max(heights) == pytest.approx(1.9, abs=2e-3)
    assert world.body("ball").velocity == pytest.approx((7.2, 0), abs=2e-3)


def test_the_rest_of_a_track_that_crosses_itself_is_solid():
    walled = turtle(-6 + 0j, 0, (6, 0), (PI, PI), (PI, PI), (3, 0))
    walled["points"].append([3, 2])
    walled["arcs"].append(0)
    world = build(walled, disc("ball", -2 + 0.1j, velocity=8, bounciness=1))
    world.step(180)
    assert world.body("ball").velocity == pytest.approx((-8, 0), abs=5e-3)
    world = build(loop(1), disc("ball", 3j, bounciness=1), disc("inside", 0.3 + 1j, bounciness=1))
    for _ in during(world, 3):
        assert world.body("ball").position[1] > 2.0999
        assert abs(place(world.body("inside")) - 1j) < 0.9001


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("speed", [2, 900])
@pytest.mark.parametrize("turn", [0, 1, -2])
@pytest.mark.parametrize(
    "make",
    [lambda at, **f: disc("it", at, 0.02, **f), lambda at, **f: box("it", at, 0.04, 0.04, **f)],
)
def test_it_is_solid_from_both_sides(side, speed, turn, make):
    middle = -1j * math.tan(turn / 4)
    shot = make(middle + 0.5j * side, velocity=-1j * side * speed, bounciness=1)
    world = build(track([-1, 1], [turn]), shot, gravity=[0, 0])
    world.step(30)
    assert world.body("it").velocity == pytest.approx((0, side * speed), abs=1e-4 * speed)


@pytest.mark.parametrize(("length", "radius"), [(1, 0.5), (0.3, 2)])
def test_a_plank_rocks_on_a_hill(length, radius):
    rate = math.sqrt(G * (radius - 0.01) * 12 / (length**2 + 4 * 0.02**2))
    spin = 1e-3 * rate
    plank = box(
        "plank", 0.01j, length, 0.02, friction=1, angular_velocity=spin, velocity=-spin * 0.01
    )
    world = build(track([-radius, radius], [-PI], -1j * radius), plank)
    for time in during(world, 3 * math.tau / rate):
        assert world.body("plank").angle == pytest.approx(1e-3 * math.sin(rate * time), abs=2e-5)


@pytest.mark.parametrize("speed", [0.05, 3])
@pytest.mark.parametrize("rider", [disc("it", -0.5 + 0.1j), box("it", -0.5 + 0.1j, 0.4, 0.2)])
def test_nothing_trips_between_a_slab_and_tracks_that_lie_flush(rider, speed):
    slabs = [box(f"slab {x}", x - 0.5j, 1, 1, fixed=True) for x in (-0.5, 1.5)]
    tracks = track([0, 0.2, 0.5]), track([1, 0.5], id="second")
    world = build(*slabs, *tracks, rider | {"velocity": [speed, 0]})
    world.step(round(60 * 2 / speed))
    assert world.body("it").velocity == pytest.approx((speed, 0), abs=1e-3 * speed)


@pytest.mark.parametrize("points", [[-3, 0, -3j], [-3, 0]])
@pytest.mark.parametrize("speed", [0.3, 3])
def test_a_box_slides_over_an_edge_as_off_a_table(points, speed):
    worlds = [
        build(support, box("it", -0.5 + 0.05j, 0.4, 0.1, velocity=speed), scale={"time": time})
        for support, time in (
            (track(points), 1),
            (box("table", -1.5 - 1.5j, 3, 3, fixed=True), 1 / 64),
        )
    ]
    for world in worlds:
        world.step(round(60 * (0.5 / speed + 0.45)) * round(1 / world.scale.time))
    ours, table = (world.body("it") for world in worlds)
    assert (*ours.position, ours.angle) == pytest.approx((*table.position, table.angle), abs=5e-3)


@pytest.mark.parametrize(("width", "speed"), [(0.4, 3), (0.1, 7), (0.05, 2), (0.2, 0.8)])
def test_a_box_leaves_a_table_as_it_would_with_far_finer_steps(width, speed):
    parts = (
        box("table", -1.5 - 0.1j, 3, 0.2, fixed=True),
        box("it", -0.31 + 0.02j, width, 0.04, velocity=speed),
    )
    plain, finer = build(*parts), build(*parts, scale={"time": 1 / 64})
    plain.step(50)
    finer.step(50 * 64)
    assert plain.positions == pytest.approx(finer.positions, abs=3e-3)


def test_a_plank_on_a_hump_may_reach_over_the_next_piece():
    hump = track([-1 - 0.2j, 0, 1 - 0.3j], [-1.2, 0.55])
    world = build(hump, box("plank", -0.22 + 0.1j, 0.58, 0.044, angle=-0.3, friction=0.8))
    for _ in during(world, 3):
        assert all(contact.depth < 1e-4 for contact in world.contacts())
    assert place(world.body("plank")) == pytest.approx(-0.22 + 0.1j, abs=0.02)


def test_a_sharp_tip_stops_in_a_corner():
    world = build(track([-3, 0, 1j]), triangle("it", -1 + 0j, 0.4, velocity=[2, 0], bounciness=0))
    world.step(120)
    assert world.body("it").position[0] < -0.199


@pytest.mark.parametrize("radius", [0.5, 0.6])
def test_a_disc_rests_in_a_bowl_that_fits_it_or_is_too_small(radius):
    world = build(track([-0.5, 0.5], [PI]), disc("it", 1j, radius, bounciness=0))
    world.step(120)
    assert place(world.body("it")) == pytest.approx(1j * math.sqrt(radius**2 - 0.25), abs=1e-3)


@pytest.mark.parametrize("points", [([-2, 2], [PI]), ([-2, -1 - 2j, 1 - 2j, 2], [0.3, -0.5, 0])])
def test_a_bowl_holds_a_pile(points):
    makers = [
        lambda n, at: disc(n, at, 0.1),
        lambda n, at: box(n, at, 0.2, 0.15),
        lambda n, at: triangle(n, at, 0.25),
    ]
    heap = [
        makers[n % 3](f"b{n}", complex(n % 10 * 0.3 - 1.35, n // 10 * 0.3 - 0.5))
        | {"friction": 0.4, "rolling_resistance": 0.05}
        for n in range(120)
    ]
    world = build(track(*points), *heap)
    world.step(420)
    assert world.positions[1:, 1].min() > -2
    assert np.abs(world.velocities).max() < 0.05
    assert world.body("track").forces.normal[1] + world.body("track").forces.friction[
        1
    ] == pytest.approx(-G * world.masses[1:].sum(), rel=0.01)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"points": None}, "a track needs `points`"),
        ({"points": [[0, 0]]}, "2 to 1000 points"),
        ({"points": [[0, 0], [0, 0], [1, 1]], "arcs": None}, "twice in a row"),
        ({"arcs": [1, 1]}, "each of the 1 pieces"),
        ({"arcs": [180]}, "less than a whole circle"),
        ({"arcs": [6.283]}, "wide"),
        ({"arcs": [math.nan]}, "arcs"),
        ({"points": [[0, 0], [1e-4, 0]]}, "wide"),
        (
            {"points": [[math.cos(3.0 * n), math.sin(3.0 * n)] for n in range(1000)], "arcs": None},
            "1000 times",
        ),
        ({"fixed": False}, "always `fixed`"),
        ({"mass_layout": "hoop"}, "a track has no `mass_layout`"),
        ({"inertia": 0}, "inertia"),
    ],
)
def test_a_bad_track_is_refused_with_its_cause(fields, cause):
    world = build(track([-1, 1], [PI]))
    before = world.to_scene()
    with pytest.raises(SceneError, match=cause):
        world.body("track").update(**fields)
    assert world.to_scene() == before


def test_tracks_follow_edits_and_removals():
    world = build(
        loop(0.5) | {"id": "first", "position": [0, 5]},
        loop(1),
        disc("ball", -2 + 0.1j, velocity=8),
    )
    world.step(10)
    world.remove_body("first")
    world.body("track").friction = 0
    world.step(110)
    assert world.body("ball").velocity == pytest.approx((8, 0), abs=2e-3)
    world.remove_body("track")
    world.step(10)
    assert world.body("ball").position[1] < 0
    assert world.body("ball").track_piece is None
