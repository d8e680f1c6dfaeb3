"""What the set-up and the run each keep of joints."""

import pytest
from pytest import approx  # noqa: PT013

from tests.server.lab.bench import Bench, bits, disc, join, update, update_joint


def joint(kind, a, **fields):
    return {"id": kind, "type": kind, "a": a, **fields}


def joint_ids(lab):
    return [link.id for link in lab.world.joints()]


def eventful():
    return Bench(
        {
            "bodies": [
                disc("bob", 3, 7),
                disc("weight", 6, 6, mass=2),
                disc("putty", 9, 2, sticky=True),
                disc("yo-yo", 12, 7),
            ],
            "joints": [
                joint("rod", "bob", anchor_b=[2, 7], life=0.7),
                joint("spring", "weight", anchor_b=[6, 7], stiffness=200, yields_at=25),
                joint("rope", "yo-yo", anchor_b=[12.1, 8], spool_a=0.1),
            ],
        }
    )


def test_what_a_run_does_to_joints_is_replayed_and_never_reaches_the_set_up():
    lab = eventful()
    start = lab.start_scene()
    lab.play(0.5)
    lab.change({"op": "cut_joint", "id": "rope"})
    lab.play(0.5)
    end = bits(lab.world)
    assert joint_ids(lab) == ["spring", "stuck-4"]
    assert lab.world.joint("spring").lasting_stretch > 0.1
    assert bits(lab.restarted().world) == end
    lab.seek(20)
    assert joint_ids(lab) == ["rod", "spring", "rope"]
    lab.seek(60)
    assert bits(lab.world) == end
    lab.change(update_joint("spring", damping=1), update_joint("stuck-4", breaks_at=900))
    lab.send("undo")
    lab.send("reset")
    assert lab.scene() | {"paused": False} == lab.start_scene() == start


def test_a_cut_is_undone():
    lab = eventful()
    lab.play(0.2)
    before = lab.world.joint("rope").to_dict()
    lab.change({"op": "cut_joint", "id": "rope"})
    lab.send("undo")
    assert lab.world.joint("rope").to_dict() == before
    assert lab.start_scene() == eventful().start_scene()


def test_an_edit_during_a_run_leaves_the_set_ups_life_and_rope_whole():
    lab = eventful()
    lab.play(0.5)
    lab.change(
        *(update_joint(key, breaks_at=1e4) for key in joint_ids(lab)), update("yo-yo", mass=3)
    )
    lab.send("reset")
    rod, spring, rope = lab.world.joints()
    assert (rod.life, spring.lasting_stretch, rope.length) == (0.7, 0, approx(1))
    assert rope.breaks_at == 1e4


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "weld"},
        {"type": "slider", "axis": [1, 1], "range": [-0.1, 0.1]},
        {"type": "hinge", "range": [-0.1, 0.1], "anchor_b": [-2, 0]},
    ],
    ids=lambda fields: fields["type"],
)
def test_a_joint_is_fitted_so_that_nothing_jumps(fields):
    """Both when it is added during a run, and when one of its bodies is moved afterwards."""
    lab = Bench(
        {"gravity": [0, 0], "bodies": [disc("a", 4, 4, angular_velocity=3), disc("b", 6, 4)]}
    )
    lab.play(1)
    lab.change(join(a="a", b="b", **fields))
    for edit in (update("a", angular_velocity=0), update("a", position=[3, 5], angle=1)):
        lab.send("reset")
        lab.change(edit)
        before = bits(lab.world)[2:]
        lab.play(0.2)
        assert bits(lab.world)[2:] == before


def test_turning_a_body_winds_its_torsion_spring_up():
    lab = Bench({"bodies": [disc("plate", 4, 4)], "joints": [joint("hinge", "plate", stiffness=4)]})
    lab.change(update("plate", angle=0.5))
    lab.send("reset")
    assert lab.world.energy().spring == approx(0.5)


def test_each_span_of_a_rope_is_recorded():
    via = [{"wheel": "wheel", "turn": "clockwise"}]
    weights = [disc("heavy", 7.75, 4, mass=3), disc("light", 8.25, 2, mass=1)]
    joints = [joint("hinge", "wheel"), joint("rope", "heavy", b="light", via=via)]
    lab = Bench({"bodies": [disc("wheel", 8, 7, mass=4), *weights], "joints": joints})
    lab.play(0.1)
    spans = [lab.series("force", joint="rope", span=span) for span in (1, 2, 3)]
    assert spans == [approx([19.62] * 7), approx([13.08] * 7), [None] * 7]
    header = lab.table(channels=[{"joint": "rope", "quantity": "force", "span": 2}])[0]
    assert header[1] == "rope: Force in span 2 (N)"
    with pytest.raises(ValueError, match="`span` is for"):
        lab.series("length", joint="rope", span=1)


@pytest.mark.parametrize("cut", [False, True])
def test_a_slider_still_sets_a_joint_that_the_run_has_lost(cut):
    lab = Bench(
        {
            "parameters": [{"name": "limit", "value": 5 + 10 * cut, "min": 1, "max": 50}],
            "bindings": [{"joint": "rope", "field": "breaks_at", "value": "limit"}],
            "bodies": [disc("load", 4, 6, mass=1)],
            "joints": [joint("rope", "load", anchor_b=[4, 8], breaks_at=5 + 10 * cut)],
        }
    )
    lab.play(0.1)
    if cut:
        lab.change({"op": "cut_joint", "id": "rope"})
    assert joint_ids(Bench(lab.scene())) == []
    lab.change({"op": "set_parameter", "name": "limit", "value": 30})
    lab.send("reset")
    assert lab.world.joint("rope").breaks_at == 30


@pytest.mark.parametrize("seconds", [0, 0.1])
def test_a_rope_is_let_out_for_a_wheel_that_grows(seconds):
    over = [{"wheel": "wheel", "turn": "clockwise"}]
    bodies = [disc("wheel", 8, 7, fixed=True), disc("left", 7.5, 4), disc("right", 8.5, 4)]
    lab = Bench({"bodies": bodies, "joints": [joint("rope", "left", b="right", via=over)]})
    lab.play(seconds)
    lab.change(update("wheel", radius=1))
    for _ in ("as it runs", "after a reset"):
        rope = lab.world.joint("rope")
        assert rope.current_length == approx(rope.length)
        lab.send("reset")
