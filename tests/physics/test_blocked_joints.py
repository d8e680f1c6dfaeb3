"""Joints that pull bodies against what cannot give way. Contacts win."""

import math

import pytest

from benchmarks.parts import box, disc, ground, joint
from gustlab import SimulationError
from tests.physics.helpers import build
from tests.physics.invariants import run_or_stop

SCREEN = box("screen", 0, 0.01, 40, fixed=True)
WINCH = {"points": [[0, 1], [1, 0.1]]}
LOADS = {
    "disc": disc("load", 1 + 0.7j, 0.1, friction=0.5),
    "square on": disc("load", 1, 0.1),
    "box": box("load", 1 + 0.7j, 0.3, 0.2, angle=0.3),
    "plank": box("load", 1 + 0.7j, 1, 0.01, angle=1.3, friction=0.5),
}
PULLS = {
    "short rod": [joint("rod", "load", anchor_b=-2, length=0.5)],
    "short rope": [joint("rope", "load", anchor_b=-2, length=0.5)],
    "hinge": [joint("hinge", "load", anchor_a=0.05, anchor_b=-2)],
    "weld": [joint("weld", "load", anchor_b=-2)],
    "jump": [joint("rod", "load", anchor_b=-2, schedule={"points": [[0.1, 1], [0.1, 0.1]]})],
    "ram": [joint("rod", "load", anchor_b=-2, schedule=WINCH)],
    "winch": [joint("rope", "load", anchor_b=-2, schedule=WINCH)],
    "tractor": [
        disc("tractor", -2, fixed=True, motion={"velocity": [-2, 0]}),
        joint("rod", "load", "tractor"),
    ],
    "partner": [disc("partner", -1, mass=50), joint("rod", "load", "partner", length=0.05)],
}


def deepest(world):
    return max((contact.depth for contact in world.contacts()), default=0)


@pytest.mark.parametrize("g", [0, 9.81])
@pytest.mark.parametrize("load", LOADS)
@pytest.mark.parametrize("pull", PULLS)
def test_no_joint_pulls_a_body_into_a_thin_wall(pull, load, g):
    world = build(SCREEN, LOADS[load], *PULLS[pull], g=g)
    for _ in range(60):
        world.step()
        assert world.body("load").position[0] > 0
        assert deepest(world) < 1e-3


@pytest.mark.parametrize("pull", ["short rod", "short rope", "jump", "ram", "winch"])
def test_a_blocked_joint_gets_as_near_as_it_can_and_catches_up_when_the_way_is_free(pull):
    world = build(SCREEN, LOADS["disc"], *PULLS[pull], g=0)
    world.step(90)
    [link] = world.joints()
    assert link.current_length == pytest.approx(2.105, rel=0.01)
    assert world.body("load").speed < 1e-3
    world.remove_body("screen")
    world.step(90)
    wanted = 0.5 if "short" in pull else 0.1 * abs(3 + 0.7j)
    assert link.current_length == pytest.approx(wanted, rel=1e-3)


def test_a_rod_that_is_turned_into_place_does_not_sweep_through_a_peg():
    plank, peg = box("plank", 0, 4, 0.01), disc("peg", 1.8 + 0.1j, 0.005, fixed=True)
    tie = joint("rod", "plank", anchor_a=2, anchor_b=2 + 2j, length=1)
    world = build(plank, peg, joint("hinge", "plank"), tie, g=0)
    world.step(60)
    assert world.body("plank").angle == pytest.approx(math.atan(0.09 / 1.8), abs=1e-3)


def test_a_drawbridge_that_is_wound_shut_keeps_its_hinge():
    bridge, gate = box("bridge", 1, 2, 0.1), box("gate", -0.15 + 1.5j, 0.2, 1, fixed=True)
    rope = joint("rope", "bridge", anchor_a=1, anchor_b=-1 + 2j, schedule=WINCH)
    world = build(bridge, gate, joint("hinge", "bridge", anchor_a=-1), rope)
    world.step(120)
    assert world.body("bridge").angle == pytest.approx(math.pi / 2, abs=1e-3)
    assert world.joint("hinge").current_length < 1e-4


def test_two_rods_in_line_buckle_when_one_is_made_longer():
    rods = [joint("rod", "bob", id=str(x), anchor_b=x) for x in (-1, 1)]
    world = build(disc("bob", -0.003j), *rods)
    world.joint("1").length = 1.5
    world.step(60)
    assert [rod.current_length for rod in world.joints()] == pytest.approx([1, 1.5], rel=1e-4)


def test_a_blocked_winch_snaps_a_rope_that_can_break():
    rope = joint("rope", "load", anchor_b=-2, schedule=WINCH, breaks_at=5000)
    world = build(SCREEN, LOADS["square on"], rope, g=0)
    world.step(19)
    assert len(world.joints()) == 1
    world.step(2)
    assert world.joints() == []


def test_a_winch_works_a_long_lever():
    boom = box("boom", 2.5, 5, 0.1)
    hoist = joint("rope", "boom", anchor_a=-2.4, anchor_b=0.1 + 10j)
    hoist["schedule"] = {"points": [[0, 1], [10, 0.99]]}
    world = build(boom, joint("hinge", "boom", anchor_a=-2.5), hoist)
    world.step(60)
    assert world.body("boom").angular_velocity == pytest.approx(0.1 / math.sqrt(0.99), rel=1e-3)


@pytest.mark.parametrize("pull", ["short rod", "hinge", "tractor"])
def test_no_joint_pulls_a_body_out_of_a_pile_through_a_wall(pull):
    grains = [
        disc(f"{x} {y}", complex(0.11 + 0.2 * x + 0.1 * (y % 2), 0.1 + 0.18 * y), 0.095)
        for x in range(9)
        for y in range(7)
        if (x, y) != (4, 3)
    ]
    back = box("back", 2.05, 0.1, 40, fixed=True)
    load = disc("load", 1.01 + 0.64j, 0.095)
    floor = ground() | {"position": (100, -1)}
    world = build(SCREEN, back, floor, *grains, load, *PULLS[pull])
    run_or_stop(world, 60)
    assert world.positions[~world.fixed, 0].min() > 0


def test_a_pulley_that_is_drawn_up_to_its_eyes_stops_there():
    wheel = {"wheel": "wheel", "turn": "clockwise"}
    via = [{"point": (4, 7)}, {"point": (0.2, 6)}, wheel, {"point": (-0.2, 6)}]
    rope = joint("rope", "weight", anchor_b=-4 + 7j, via=via)
    world = build(disc("wheel", 4j, 0.5), disc("weight", 4 + 6.5j, mass=5), rope)
    world.step(200)
    assert world.body("wheel").position[1] == pytest.approx(6 - math.sqrt(0.21), abs=1e-3)


def test_a_press_that_crushes_a_body_against_a_wall_stops_the_run_and_says_so():
    press = box("press", 1.7, 1, 4, fixed=True, motion={"velocity": [-3, 0]})
    world = build(SCREEN, LOADS["square on"], press, g=0)
    with pytest.raises(SimulationError, match="crushes other bodies"):
        world.step(60)
    assert world.body("load").position[0] > 0.09
