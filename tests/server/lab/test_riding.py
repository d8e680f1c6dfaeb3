"""Tracks and fixed bodies that move, through edits, undo, rewinding and a restart."""

import math

import pytest

from tests.server.lab.bench import Bench, add, bits, disc, update

LOOP = {
    "id": "loop",
    "shape": "track",
    "position": [8, 1],
    "points": [[-7, 0], [0, 0], [0, 2], [0, 0], [7, 0]],
    "arcs": [0, math.pi, math.pi, 0],
}
LIFT = {"id": "lift", "shape": "box", "size": [2, 0.2], "position": [3, 4], "fixed": True}
RISING = {"velocity": [0, 1], "schedule": {"points": [[0.2, 0], [0.7, 1]]}}


def test_a_ride_is_rewound_and_restarted_to_the_same_bits():
    ball = disc("ball", 6, 1.25, velocity=[7, 0], friction=0)
    lab = Bench({"bodies": [LOOP, ball, LIFT | {"motion": RISING}, disc("rider", 3, 4.35)]})
    lab.advance(15)  # in the loop's far side, which it passes through
    lab.change(update("ball", mass=3))
    restarted = lab.restarted()
    for each in (lab, restarted):
        each.advance(75)
    ended = bits(lab.world)
    assert lab.body("ball").velocity == pytest.approx((7, 0), abs=1e-3)
    assert restarted.world.positions == pytest.approx(lab.world.positions, abs=1e-3)
    lab.send("seek", tick=16)
    lab.send("seek", tick=90)
    assert bits(lab.world) == ended
    lab.send("reset")
    assert (lab.body("ball").track_piece, lab.body("lift").position) == (None, (3, 4))


def test_a_lifts_motion_belongs_to_the_set_up_and_its_place_to_the_run():
    lab = Bench({})
    lab.change(add(LIFT))
    lab.change(update("lift", motion=RISING))
    lab.play(1)
    lab.change(update("lift", position=[5, 6]))
    lab.change(update("lift", motion=RISING | {"velocity": [0, 2]}))
    assert lab.body("lift").velocity == (0, 2)
    lab.send("reset")
    assert (lab.body("lift").position, lab.body("lift").motion.velocity) == ((3, 4), (0, 2))
    lab.send("undo")
    assert lab.body("lift").motion.velocity == (0, 1)


@pytest.mark.parametrize(
    ("key", "edit"),
    [
        ("lift", update("lift", motion=None)),
        ("lift", update("lift", motion=RISING | {"velocity": [2, 0]})),
        ("lift-1", add(LIFT | {"id": "lift-1", "motion": RISING})),
        ("box-2", {"op": "duplicate", "ids": ["lift"], "offset": [3, 0]}),
    ],
)
def test_the_set_up_does_not_keep_the_speed_that_a_lift_had_when_it_was_edited(key, edit):
    lab = Bench({"bodies": [LIFT | {"motion": RISING if key != "lift" else {"velocity": [0, 3]}}]})
    lab.play(1)
    lab.change(edit)
    assert lab.restarted().start_scene() == lab.start_scene()
    lab.send("reset")
    lab.change(update(key, fixed=False, motion=None))
    lab.send("reset")
    assert lab.body(key).velocity == (0, 0)
