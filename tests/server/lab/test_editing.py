"""Edits, and the joints that stay consistent with them."""

import math

import pytest
from pytest import approx  # noqa: PT013

from gustlab import World
from gustlab_server.errors import Refusal
from tests.server.lab.bench import (
    Bench,
    add,
    bits,
    configure,
    disc,
    double_pendulum,
    join,
    scene_named,
    update,
    update_joint,
)


@pytest.mark.parametrize(
    ("bad", "code", "cause"),
    [
        (update("bob", mass=-1), "invalid", r"edits\[2\].*mass"),
        (update("bob", masss=1), "invalid", "masss"),
        (update("bob", id="other"), "invalid", "renamed"),
        (update("bob", self=1), "invalid", "self"),
        (update("bob", velocity=[2000, 0]), "invalid", "velocity"),
        (update("bob", position=[math.nan, 0]), "invalid", "position"),
        (update("bob", position=[4, 4]), "invalid", "rod.*length"),
        (update("ghost", mass=1), "not_found", "ghost"),
        (add(disc("bob", 1, 1)), "invalid", "bob"),
        (join(type="spring", a="bob", b="beam"), "invalid", "stiffness"),
        (configure(wind={"drives": "air"}), "invalid", "vacuum"),
        (configure(bodies=[]), "invalid", "bodies"),
        ({"op": "duplicate", "ids": ["bob", "beam"], "offset": [1, 0]}, "full", "at most 4"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(bad, code, cause):
    lab = Bench("plain-pendulum", max_bodies=4)
    before = lab.checkpoint(), bits(lab.world), lab.status()
    with pytest.raises(Refusal, match=cause) as refused:
        lab.change(add(disc("extra", 1, 1)), configure(gravity=[0, 0]), bad)
    assert refused.value.code == code
    assert (lab.checkpoint(), bits(lab.world), lab.status()) == before


@pytest.mark.parametrize("steps", [0, 30])
def test_a_script_and_the_page_set_a_length_alike(steps):
    lab, world = Bench("plain-pendulum"), World.from_scene(scene_named("plain-pendulum"))
    lab.advance(steps)
    world.step(steps)
    lab.change(update_joint("rod", length=1))
    world.joint("rod").length = 1
    assert world.joint("rod").current_length == approx(3 if steps else 1)
    lab.play(2)
    world.step(120)
    assert bits(world) == bits(lab.world)


def test_a_duplicate_hangs_from_the_same_fixed_support():
    beam = {"id": "beam", "shape": "box", "size": [9, 0.2], "position": [8, 8], "angle": 0.1}
    rod = {"type": "rod", "a": "bob", "b": "beam"}
    lab = Bench({"bodies": [beam | {"fixed": True}, disc("bob", 8, 5)], "joints": [rod]})
    [key] = lab.change({"op": "duplicate", "ids": ["bob"], "offset": [1, 0]})["joints"]
    copy = lab.world.joint(key)
    assert (copy.b, copy.length, *copy.ends[1]) == ("beam", 3, approx(9), approx(8))


def test_a_longer_rod_carries_along_what_hangs_on_it():
    lab = double_pendulum()
    lab.change(update_joint("top", length=3))
    assert lab.body("lower").position == approx((9, 5))
    lab.change(update_joint("link", length=2))
    assert (*lab.body("upper").position, *lab.body("lower").position) == approx((8, 5, 10, 5))


@pytest.mark.parametrize("kind", ["rod", "rope", "hinge"])
def test_nothing_jumps_after_a_joined_body_is_moved(kind):
    lab = Bench({"gravity": [0, 0], "bodies": [disc("bob", 8, 6)]})
    lab.change(join(type=kind, a="bob", anchor_b=[8, 6 if kind == "hinge" else 7]))
    lab.change(update("bob", position=[3, 2]))
    lab.play(0.5)
    assert lab.body("bob").position == approx((3, 2))


def test_a_duplicate_has_the_joints_of_its_originals():
    lab = double_pendulum()
    reply = lab.change({"op": "duplicate", "ids": ["upper", "lower"], "offset": [4, 0]})
    lab.play(1)
    assert len(reply["joints"]) == 2
    for original, copy in zip(["upper", "lower"], reply["bodies"], strict=True):
        x, y = lab.body(original).position
        assert lab.body(copy).position == approx((x + 4, y), abs=1e-6)


@pytest.mark.parametrize(
    ("old", "new"),
    [("2 kg", "0.5 kg"), ("2 kg, red", "0.5 kg, red"), ("3 kg", "3 kg"), (None, None)],
)
def test_a_label_that_states_the_mass_follows_it(old, new):
    lab = Bench({"bodies": [disc("ball", 1, 1, mass=2, label=old)]})
    lab.change(update("ball", mass=0.5))
    assert lab.body("ball").label == new
    lab.send("undo")
    assert lab.body("ball").label == old
