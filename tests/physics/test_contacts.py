"""The geometry of contacts, and the broad phase against a search of all pairs."""

import cmath
import math
import random
from itertools import combinations

import numpy as np
import pytest

from benchmarks.parts import G, box, disc, dot, ground, heading, joint, pair
from tests.physics.helpers import build


def normal_from(name, contact):
    return complex(*contact.normal) * (1 if contact.a == name else -1)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("a", "b", "normal", "depth", "places"),
    [
        (disc("a", 0, 1), disc("b", 1.49 * heading(40), 0.5), heading(40), 0.01, [heading(40)]),
        (box("a", 0, 4, 2), disc("b", 1 + 1.49j, 0.5), 1j, 0.01, [1 + 1j]),
        (
            box("a", 0, 4, 2),
            disc("b", 2 + 1j + 0.49 * heading(30), 0.5),
            heading(30),
            0.01,
            [2 + 1j],
        ),
        (
            box("a", 0, 4, 2, angle=math.pi / 6),
            disc("b", -2.49 * heading(30), 0.5),
            -heading(30),
            0.01,
            [-2 * heading(30)],
        ),
        (box("a", 0, 4, 2), disc("b", 1.8 + 0.3j, 0.5), 1, 0.7, [1.65 + 0.3j]),
        (box("a", 0, 4, 2), box("b", 0.5 + 1.49j, 1, 1), 1j, 0.01, [1j, 1 + 1j]),
        (box("a", 0, 4, 2), box("b", 2.2 + 1.49j, 1, 1), 1j, 0.01, [1.7 + 1j, 2 + 1j]),
        (
            box("a", 0, 4, 2),
            box("b", (0.99 + math.sqrt(0.5)) * 1j, 1, 1, angle=math.pi / 4),
            1j,
            0.01,
            [1j],
        ),
    ],
    ids=[
        "discs",
        "face",
        "corner",
        "turned box",
        "centre inside",
        "two points",
        "overhang",
        "box corner",
    ],
)
def test_normal_depth_and_position(a, b, normal, depth, places, order):
    contacts = sorted(build(*[a, b][::order]).contacts(), key=lambda contact: contact.position)
    assert len(contacts) == len(places)
    for contact, place in zip(contacts, places, strict=True):
        assert {contact.a, contact.b} == {"a", "b"}
        assert normal_from("a", contact) == pytest.approx(normal)
        assert contact.depth == pytest.approx(depth)
        assert contact.position == pytest.approx(
            pair(place), abs=0.51 * depth + 0.5 * min(depth, 0.01)
        )


def test_bodies_at_the_same_point_still_have_a_unit_normal():
    contacts = build(disc("a", 0), disc("b", 0), box("c", 0, 1, 1)).contacts()
    assert [math.hypot(*contact.normal) for contact in contacts] == pytest.approx([1, 1, 1])


@pytest.mark.parametrize(
    "parts",
    [
        [disc("a", 1 + 1j), disc("b", 1.21 + 1j, velocity=-50)],
        [box("a", 1, 1, 1, fixed=True), disc("b", 1.2, fixed=True)],
        [box("a", 2 + 2j, 1, 1), disc("b", 2 + 2j), joint("hinge", "a", "b")],
    ],
    ids=["apart", "fixed and in a wall", "hinged"],
)
def test_pairs_without_a_contact(parts):
    assert build(*parts, walls=True).contacts() == []


@pytest.mark.parametrize("link", [{"kind": "rope"}, {"kind": "spring", "stiffness": 0.001}])
def test_other_joined_bodies_do_collide(link):
    world = build(disc("a", 0, velocity=1), disc("b", 0.5), joint(a="a", b="b", **link), g=0)
    world.step(30)
    assert world.body("b").velocity[0] == pytest.approx(0.5, abs=1e-3)


def test_overlapping_bodies_that_already_part_get_no_impulse():
    world = build(disc("a", 0, velocity=-0.1, bounciness=1), disc("b", 0.1, velocity=0.1), g=0)
    world.step(5)
    assert world.velocities[:, 0] == pytest.approx([-0.1, 0.1])
    assert world.events() == []


def test_contacts_follow_edits_without_a_step():
    world = build(ground(), disc("ball", 0.1j), disc("other", 3 + 0.1j))
    world.step(5)
    world.body("ball").position = (0, 5)
    assert [{contact.a, contact.b} for contact in world.contacts()] == [{"ground", "other"}]
    world.remove_body("other")
    assert world.contacts() == []


def test_contact_points_are_the_contacts_as_an_array():
    world = build(ground(), box("crate", 0.1j, 0.4, 0.2, mass=2))
    world.step(10)
    rows = [(*c.position, *c.normal, c.normal_force) for c in world.contacts()]
    assert world.contact_points() == pytest.approx(np.array(rows))
    assert world.contact_points()[:, 4] == pytest.approx([G, G], rel=1e-3)


def _axes(body):
    turn = cmath.rect(1, body["angle"])
    return turn, turn * 1j


def _half_width(body, direction):
    return sum(
        abs(dot(axis, direction)) * side / 2
        for axis, side in zip(_axes(body), body["size"], strict=True)
    )


def _overlap(a, b):
    """Positive where two bodies overlap, by the plainest method for each pair of shapes."""
    between = complex(*b["position"]) - complex(*a["position"])
    if a["shape"] == b["shape"] == "disc":
        return a["radius"] + b["radius"] - abs(between)
    if a["shape"] == b["shape"] == "box":
        return min(
            _half_width(a, axis) + _half_width(b, axis) - abs(dot(between, axis))
            for axis in (*_axes(a), *_axes(b))
        )
    crate, ball = (a, b) if a["shape"] == "box" else (b, a)
    x, y = (
        abs(dot(between, axis)) - side / 2
        for axis, side in zip(_axes(crate), crate["size"], strict=True)
    )
    return ball["radius"] - math.hypot(max(x, 0), max(y, 0)) - min(max(x, y), 0)


@pytest.mark.parametrize(
    ("seed", "largest", "origin"),
    [(0, 0.5, 0), (1, 5, -3 - 3j), (2, 100, 0), (3, 1000, 5000 - 5000j), (4, 20, -40)],
)
def test_contacts_match_a_search_of_all_pairs(seed, largest, origin):
    rng = random.Random(seed)

    def body(name):
        width, height = (0.02 * (largest / 0.02) ** rng.random() ** 3 for _ in range(2))
        place = origin + complex(rng.random(), rng.random()) * rng.choice([2, 2, largest])
        shape = (
            disc(name, place, width / 2) if rng.random() < 0.5 else box(name, place, width, height)
        )
        return shape | {"angle": rng.uniform(0, 7), "fixed": rng.random() < 0.2}

    bodies = [body(str(i)) for i in range(200)]
    overlaps = {
        frozenset((a["id"], b["id"])): _overlap(a, b)
        for a, b in combinations(bodies, 2)
        if not (a["fixed"] and b["fixed"])
    }
    contacts = build(*bodies).contacts()
    found = {frozenset((contact.a, contact.b)) for contact in contacts}
    touching = {ids for ids, depth in overlaps.items() if depth > 0}
    assert len(touching) > 50
    assert touching - found == set()
    assert [ids for ids in found if overlaps[ids] < -1e-3] == []
    assert len({(c.a, c.b, c.position) for c in contacts}) == len(contacts)


@pytest.mark.parametrize("degrees", [10, 30])
@pytest.mark.parametrize(("share", "stands"), [(0.9, False), (1.1, True)])
def test_two_cards_stand_corner_to_corner_if_friction_holds_one_on_the_other(
    degrees, share, stands
):
    lean, friction = math.radians(degrees), share * math.tan(math.radians(degrees))
    top, foot = (complex(0.025, y) * heading(-degrees) for y in (0.5, -0.5))
    cards = [
        box(
            name,
            complex(side * top.real, -foot.imag),
            0.05,
            1,
            angle=side * lean,
            friction=friction,
        )
        for name, side in (("left", -1), ("right", 1))
    ]
    world = build(ground(), *cards)
    world.step(180)
    assert (world.body("right").angle == pytest.approx(lean, abs=1e-3)) == stands
