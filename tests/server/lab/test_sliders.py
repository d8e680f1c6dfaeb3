"""Sliders in a lab: the set-up follows them, with undo, runs, scatter and restarts."""

import pytest
from pytest import approx  # noqa: PT013

from gustlab import World
from gustlab.lab import Secrets
from gustlab_server.errors import Refusal
from tests.server.lab.bench import Bench, bits, configure, disc, remove, update, update_joint


def slide(name, value):
    return {"op": "set_parameter", "name": name, "value": value}


def bound(lab):
    return [(b["body"] or b["joint"], b["field"]) for b in lab.start_scene()["bindings"]]


def test_a_drag_is_one_step_and_gives_pythons_numbers():
    lab = Bench("ramp")
    start = lab.start_scene()
    for angle in (35, 40, 45):
        lab.change(slide("angle", angle), gesture="drag")
    lab.play(1)
    world = World.from_lesson("ramp", angle=45)
    world.step(60)
    assert bits(lab.world) == bits(world) == bits(lab.restarted().world)
    lab = lab.restarted()
    lab.send("speed", speed=0.5)
    lab.send("undo")
    assert (lab.start_scene(), lab.world.tick, lab.speed) == (start, 0, 0.5)
    lab.send("redo")
    assert lab.world.parameters["angle"] == 45


def test_during_a_run_a_property_changes_at_once_and_a_start_begins_anew():
    lab = Bench("ramp")
    lab.paused = False
    lab.play(0.5)
    lab.change(slide("friction", 0.9))
    assert (lab.world.tick, lab.body("block").friction, lab.paused) == (30, 0.9, False)
    lab.play(0.1)
    assert bits(lab.restarted().world) == bits(lab.world)
    lab.send("seek", tick=10)
    assert lab.world.parameters["friction"] == 0.9
    lab.paused = False
    lab.change(slide("angle", 50))
    assert (lab.world.tick, lab.body("block").friction, lab.paused) == (0, 0.9, True)


def test_a_typed_number_ends_its_binding_alone():
    lab = Bench("ramp")
    before = bound(lab)
    lab.play(0.5)
    lab.change(update("block", position=[5, 6]))  # for this run only
    assert bound(lab) == before
    lab.change(update("block", friction=0.1))
    lab.send("reset")
    lab.change(update("block", position=[3, lab.body("block").position[1]]), remove("post"))
    assert [field for key, field in bound(lab) if key in {"block", "post"}] == [
        "angle",
        "position.1",
        "mass",
    ]
    lab.change(slide("friction", 0.7), slide("angle", 20))
    assert (lab.body("block").friction, lab.body("block").position[0]) == (0.1, 3)
    for _ in range(3):
        lab.send("undo")
    assert bound(lab) == before


def test_a_new_formula_is_worked_out_and_a_faulty_one_changes_nothing():
    lab = Bench("plain-pendulum")
    old = lab.start_scene()["bindings"]
    lab.change(configure(bindings=[*old, {"body": "bob", "field": "mass", "value": "2*length"}]))
    assert lab.body("bob").mass == 6
    before = lab.start_scene()
    for binding, words in [
        ({"body": "bob", "field": "mass", "value": "lenght"}, "mean `length`"),
        ({"body": "bob", "field": "mass", "value": "-length"}, "mass: expected"),
        ({"body": "nobody", "field": "mass", "value": "1"}, "no body"),
        ({"body": "bob", "field": "vertices.7.0", "value": "1"}, "no part"),
    ]:
        with pytest.raises(Refusal, match=words):
            lab.change(configure(bindings=[*old, binding]))
    assert lab.start_scene() == before
    lab.play(0.1)
    lab.change(update_joint("rod", length=2))
    assert bound(lab) == [("bob", "mass")]


def test_each_reset_draws_anew_and_the_run_keeps_its_draw():
    lab, lengths = Bench("planet-x"), set()
    for _ in range(3):
        lab.send("reset")
        lab.change(slide("length", 2))
        lengths.add(length := lab.world.joint("rod").length)
        lab.play(1)
        assert lab.world.joint("rod").length == length == approx(2, abs=0.04)
    assert len(lengths - {2}) == 3
    assert (lab.world.parameters["length"], lab.start_scene()["joints"][0]["length"]) == (2, 2)

    shown = [parameter | {"hidden": False} for parameter in lab.start_scene()["parameters"]]
    lab.change(configure(parameters=shown))  # telling the answer leaves the run alone
    again = lab.restarted()
    assert (bits(again.world), again.world.tick) == (bits(lab.world), 60)
    again.send("seek", tick=0)
    assert again.world.joint("rod").length == again.restarted().world.joint("rod").length == length
    same = World.from_scene(lab.start_scene(), seed=lab.checkpoint()["seed"])
    assert same.joint("rod").length == length


def test_a_duplicate_follows_the_same_sliders_from_its_own_place():
    lab = Bench("plain-pendulum")
    before = lab.start_scene()
    reply = lab.change({"op": "duplicate", "ids": ["bob"], "offset": [1, 0]})
    lab.change(slide("length", 1.25))
    assert lab.world.joint(reply["joints"][0]).length == 1.25
    assert lab.body(reply["bodies"][0]).position[0] == approx(lab.body("bob").position[0] + 1)
    lab.play(0.1)
    lab.change({"op": "duplicate", "ids": ["bob"], "offset": [2, 0]})
    lab.play(0.1)
    again = lab.restarted()
    assert (bits(again.world), again.is_replayable) == (bits(lab.world), True)
    for _ in range(3):
        lab.send("undo")
    assert lab.start_scene() == before


def test_start_from_here_stays_here_whatever_the_scatter_placed():
    lab = Bench(
        {
            "bodies": [disc("ball", 2, 5)],
            "parameters": [{"name": "v", "value": 3, "min": 1, "max": 5, "scatter": 0.1}],
            "bindings": [
                {"body": "ball", "field": "velocity", "value": ["0", "v"]},
                {"body": "ball", "field": "mass", "value": "v"},
            ],
        }
    )
    lab.play(0.5)
    velocity = lab.body("ball").velocity
    lab.send("set_start")
    assert lab.body("ball").velocity == velocity
    assert bound(lab) == [("ball", "velocity.0"), ("ball", "mass")]
    lab.send("undo")
    assert bound(lab) == [("ball", "velocity"), ("ball", "mass")]


def test_start_from_here_keeps_a_hidden_start_hidden_and_where_it_is():
    lab = Bench(
        {
            "bodies": [disc("ball", 2, 5)],
            "parameters": [
                {"name": "v", "value": 3, "min": 1, "max": 5, "scatter": 0.1, "hidden": True}
            ],
            "bindings": [
                {"body": "ball", "field": "velocity.1", "value": "v"},
                {"body": "ball", "field": "position.1", "value": "v + 2"},
            ],
        }
    )
    lab.reset()
    lab.play(0.5)
    here = lab.body("ball").position, lab.body("ball").velocity
    for command in ("set_start", "reset"):
        lab.send(command)
        assert (lab.body("ball").position, lab.body("ball").velocity) == here
    assert Secrets.of(lab.world.settings).fields_of("body", "ball") == {"velocity"}


def test_the_newton_meter_never_joins_the_set_up():
    lab = Bench("plain-block")
    lab.send("pull", angle=0)
    lab.play(0.1)
    lab.change({"op": "duplicate", "ids": [lab.lesson.instruments.meter.body], "offset": [0, 1]})
    lab.send("set_start")
    assert lab.start_scene()["joints"] == []


def test_a_new_start_keeps_its_shifted_schedule_when_a_slider_moves():
    winch = {"points": [[0, 1], [2, 0.5]]}
    lab = Bench(
        {
            "parameters": [{"name": name, "value": 2, "min": 1, "max": 3} for name in "tm"],
            "bodies": [{"id": "bob", "shape": "disc", "radius": 0.1, "position": [8, 4]}],
            "joints": [
                {"id": "rod", "type": "rod", "a": "bob", "anchor_b": [8, 8], "schedule": winch}
            ],
            "bindings": [
                {"joint": "rod", "field": "schedule.points.1.0", "value": "t"},
                {"body": "bob", "field": "mass", "value": "m"},
            ],
        }
    )
    lab.play(1)
    lab.send("set_start")
    lab.change({"op": "set_parameter", "name": "m", "value": 3})
    assert lab.world.joint("rod").schedule.points == ((-1, 1), (1, 0.5))


def test_a_run_whose_draw_is_its_set_up_outlasts_a_restart():
    lab = Bench("pendulum")
    lab.reset(seed=2)
    lab.send("set_start")
    lab.reset(seed=2)
    lab.play(0.5)
    assert lab.restarted().status()["history"] == (0, 30)


def test_a_run_that_has_dropped_its_past_with_a_hidden_value_outlasts_a_restart():
    lab = Bench("hooke")
    lab.blow((0.5, 0))
    lab.play(0.5)
    lab.change(update_joint("spring", stiffness=30))
    lab.play(0.5)
    assert lab.status()["history"] == lab.restarted().status()["history"] == (30, 60)
