"""Polygons, convex or not: their outlines, their frames, and the classic problems."""

import cmath
import math

import numpy as np
import pytest

from benchmarks.parts import G, box, disc, ground, heading, joint, pair, polygon
from gustlab import SceneError, World
from tests.physics.helpers import bits, build
from tests.physics.invariants import assert_reloads, drift

TRIANGLE = [0, 3, 4j]
L = [0, 3, 3 + 1j, 1 + 1j, 1 + 2j, 2j]
U = [0, 3, 3 + 2j, 2.5 + 2j, 2.5 + 0.5j, 0.5 + 0.5j, 0.5 + 2j, 2j]


def rectangle(width, height):
    return [complex(x * width, y * height) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def regular(sides, radius):
    """Standing on a side."""
    return [radius * heading(-90 + 360 * (i + 0.5) / sides) for i in range(sides)]


def of_rectangles(*pieces):
    """Area, centroid and inertia for each kg, by the parallel axis theorem."""
    area = sum(width * height for _, width, height in pieces)
    centre = sum(middle * width * height for middle, width, height in pieces) / area
    moment = sum(w * h * ((w**2 + h**2) / 12 + abs(at - centre) ** 2) for at, w, h in pieces)
    return area, centre, moment / area


PLATES = {
    "triangle": (TRIANGLE, (6, 1 + 4j / 3, (9 + 16 + 25) / 36)),
    "L": (L, of_rectangles((1.5 + 0.5j, 3, 1), (0.5 + 1.5j, 1, 1))),
    "U": (
        U,
        of_rectangles((1.5 + 0.25j, 3, 0.5), (0.25 + 1.25j, 0.5, 1.5), (2.75 + 1.25j, 0.5, 1.5)),
    ),
}


def world_corners(body):
    return [complex(*body.world_point(corner)) for corner in body.vertices]


@pytest.mark.parametrize("winding", [1, -1])
@pytest.mark.parametrize(("corners", "plate"), PLATES.values(), ids=PLATES)
def test_mass_centroid_and_inertia(corners, plate, winding):
    (area, centre, gyration), turn = plate, cmath.rect(1, 0.4)
    body = build(polygon("it", 5 + 1j, corners[::winding], mass=None, angle=0.4)).body("it")
    assert body.mass == pytest.approx(10 * area)
    assert complex(*body.position) == pytest.approx(5 + 1j + centre * turn)
    assert body.inertia == pytest.approx(10 * area * gyration)
    assert world_corners(body) == pytest.approx([5 + 1j + c * turn for c in corners[::winding]])


@pytest.mark.parametrize(
    "typed",
    [
        [*L, L[0]],
        [L[0], *L],
        [0, 1.5, *L[1:]],
        [corner + 5e5 for corner in L],
    ],
    ids=["closed", "repeated", "with a corner on an edge", "far from its origin"],
)
def test_an_outline_as_people_type_it(typed):
    world = build(polygon("it", 0, typed))
    assert world.body("it").inertia == pytest.approx(PLATES["L"][1][2])
    assert_reloads(world)


def test_corners_from_numpy():
    angles = np.linspace(0, math.tau, 7)
    corners = np.column_stack([np.cos(angles), np.sin(angles)])
    hexagon = World().add_body(shape="polygon", vertices=corners, position=(3, 3), mass=12)
    assert (len(hexagon.vertices), hexagon.inertia) == (6, pytest.approx(5))


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        ([0, 2 + 2j, 2, 2j], r"crosses or touches itself at \(1, 1\)"),
        ([0, 4, 4 + 2j, 2, 2j], r"crosses or touches itself at \(2, 0\)"),
        ([0, 1 + 1j, 2 + 2j], "on one line"),
        ([1, 1, 1], "on one line"),
        ([0, 1], "3 to 128 corners, got 2"),
        (regular(129, 1), "3 to 128 corners, got 129"),
        ([0, 1, 0.001j], "mean width: expected 0.005 to 1000 m"),
        ([0, 2000, 1j], "width: expected 0.005 to 1000 m, got 2000"),
    ],
)
def test_a_bad_outline_is_refused_with_its_cause(corners, cause):
    world = build(polygon("it", 0, L))
    before = world.to_scene()
    with pytest.raises(SceneError, match=f"^vertices: .*{cause}"):
        world.body("it").vertices = [pair(corner) for corner in corners]
    assert world.to_scene() == before


def test_anchors_stay_where_they_were_typed():
    eye = {"point": (3, 1), "body": "it"}
    world = build(
        polygon("it", 4 + 4j, L, angle=math.pi / 2),
        disc("weight", 0),
        joint("hinge", "it", anchor_a=3, anchor_b=4 + 7j),
        joint("rope", "weight", "it", via=[eye]),
    )
    for corners in (L, U, TRIANGLE):
        if corners != L:
            world.body("it").vertices = [pair(corner) for corner in corners]
        assert world.joint("hinge").ends[0] == pytest.approx((4, 7))
        assert world.joint("rope").ends[1] == pytest.approx((4, 4))
        assert world.joint("rope").current_length == pytest.approx(abs(3 + 7j) + abs(3 + 1j))
    assert_reloads(world)


def test_a_point_in_a_hollow_is_not_the_bodys():
    world = build(polygon("cup", 0, U))
    assert world.body_at((1.5, 0.9)) is None
    assert world.body_at((2.8, 1.9)) == world.body("cup")


def test_outlines_follow_edits_removals_and_snapshots():
    def shapes(*names):
        outlines = {"first": U, "second": TRIANGLE, "third": L, "fourth": regular(7, 1)}
        places = {name: 6 * i + 2j for i, name in enumerate(outlines)}
        return [polygon(name, places[name], outlines[name], angle=0.3) for name in names]

    world = build(ground(), *shapes("first", "second", "third", "fourth"))
    start = world.snapshot()
    world.body("third").update(shape="disc", radius=1)
    world.remove_body("fourth")
    world.restore(start)
    world.remove_body("first")
    world.body("second").friction = 0
    plain = build(ground(), *shapes("second", "third", "fourth"))
    for each in (world, plain):
        each.step(90)
    assert bits(world) == bits(plain)


@pytest.mark.parametrize(
    "fields",
    [
        {"velocity": 3, "friction": 0.3, "position": 0.2j},
        {"angle": 0.4, "angular_velocity": 3, "bounciness": 0.6, "friction": 0.4},
        {"angle": -1, "velocity": 4 - 2j, "bounciness": 1},
    ],
    ids=["sliding", "tumbling", "elastic"],
)
def test_a_box_given_as_a_polygon_moves_as_the_box_does(fields):
    fields = {"position": 1j} | fields
    others = ground(), disc("ball", 1.5 + 0.3j, 0.3), box("crate", 3 + 0.2j, 0.4, 0.4)
    worlds = [
        build(box("it", width=0.8, height=0.4, **fields), *others),
        build(polygon("it", corners=rectangle(0.8, 0.4), **fields), *others),
    ]
    for world in worlds:
        world.step(90)
    assert worlds[1].positions == pytest.approx(worlds[0].positions, abs=1e-4)
    assert worlds[1].angles == pytest.approx(worlds[0].angles, abs=1e-4)


@pytest.mark.parametrize(("slope", "block", "wedge"), [(30, 1, 4), (50, 3, 1), (15, 0.01, 200)])
def test_a_block_slides_down_a_free_wedge(slope, block, wedge):
    down, (sin, cos) = heading(-slope), pair(heading(90 - slope))
    top = 4j * sin
    world = build(
        ground(),
        polygon("wedge", 0, [0, 4 * cos, top], mass=wedge),
        box("block", top + (1.2 + 0.1j) * down, 0.3, 0.2, angle=-math.radians(slope), mass=block),
    )
    world.step(24)
    expected = block * G * sin * cos / (wedge + block * sin**2)
    assert world.body("wedge").velocity[0] == pytest.approx(-expected * 0.4, rel=1e-3)


@pytest.mark.parametrize("margin", [-0.01, 0.01])
@pytest.mark.parametrize(("corners", "plate"), PLATES.values(), ids=PLATES)
def test_it_tips_when_its_centre_passes_the_edge(corners, plate, margin):
    table = box("table", plate[1].real + margin - 5 - 1j, 10, 2, fixed=True)
    world = build(table, polygon("it", 0, corners, friction=0.8))
    world.step(180)
    angle = world.body("it").angle
    assert angle < -0.1 if margin < 0 else abs(angle) < 1e-6


@pytest.mark.parametrize("fixed", [False, True])
def test_a_disc_comes_to_rest_inside_a_u(fixed):
    ball = disc("ball", 1.2 + 1.5j, 0.3, velocity=2, bounciness=0.3, rolling_resistance=0.1)
    world = build(
        ground(), polygon("cup", 0, U, fixed=fixed, mass=9, friction=1), ball | {"friction": 0.5}
    )
    world.step(300)
    ball = world.body("ball")
    assert ball.position[1] == pytest.approx(0.8, abs=1e-4)
    assert ball.speed < 1e-5
    assert ball.forces.normal[1] + ball.forces.friction[1] == pytest.approx(G, rel=1e-3)


@pytest.mark.parametrize("sides", [6, 12, 40])
def test_a_rolling_prism_keeps_its_angular_momentum_about_each_new_corner(sides):
    """Between corners it keeps its energy, which is read there as at the instant of the next."""
    corners, turn = regular(sides, 0.5), math.tau / sides
    gyration = 0.25 * (2 + math.cos(turn)) / 6
    kept = (gyration + 0.25 * math.cos(turn)) / (gyration + 0.25)
    spin, centre = -2.2 if sides == 6 else -1.5, -corners[0]
    world = build(
        ground(),
        polygon(
            "prism", centre, corners, velocity=1j * spin * centre, angular_velocity=spin, friction=9
        ),
    )
    flat = G * centre.imag
    before = world.energy().total - flat
    while world.body("prism").angle > -1.01 * turn and world.time < 2:
        world.step()
    assert world.energy().total - flat == pytest.approx(kept**2 * before, rel=2e-3)


@pytest.mark.parametrize(
    "corners", [regular(128, 0.003), [-0.01 + 1j, 0, 0.01 + 1j]], ids=["grain", "needle"]
)
def test_short_edges_and_sharp_tips_do_not_pass_through_the_floor(corners):
    world = build(ground(), polygon("it", 0.2j, corners, angle=0.01, friction=0.5))
    for _ in range(120):
        world.step()
        assert min(corner.imag for corner in world_corners(world.body("it"))) > -1e-4


def test_a_concave_pendulum_keeps_its_energy_and_has_its_period():
    _, centre, gyration = PLATES["U"][1]
    pivot = 1.5 + 2j
    swing = math.tau * math.sqrt((gyration + abs(pivot - centre) ** 2) / (G * abs(pivot - centre)))
    start = -pivot * cmath.rect(1, 0.01)
    world = build(polygon("it", start, U, angle=0.01), joint("hinge", "it", anchor_a=pivot))
    assert drift(world, 5) < 1e-3
    assert world.body("it").angle == pytest.approx(0.01 * math.cos(math.tau * 5 / swing), abs=2e-5)
