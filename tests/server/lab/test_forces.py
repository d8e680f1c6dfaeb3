"""The scene's forces in the set-up and the run."""

import pytest
from pytest import approx  # noqa: PT013

from gustlab_server.errors import Refusal
from tests.server.lab.bench import Bench, bits, configure, disc, join, remove, update

BURN = {"points": [[0, 1], [2, 1], [2, 0]]}


def add_force(**fields):
    return {"op": "add_force", "fields": fields}


def update_force(key, **fields):
    return {"op": "update_force", "id": key, "fields": fields}


def pushed(lab):
    """The bodies that have forces in the run, and in the set-up."""
    scenes = lab.scene(), lab.start_scene()
    return [[force["body"] for force in scene["forces"]] for scene in scenes]


@pytest.fixture
def lab():
    return Bench(
        {
            "gravity": [0, 0],
            "walls": False,
            "bodies": [disc("a", 2, 2, mass=4), disc("b", 2, 6, mass=1, life=0.5)],
            "forces": [
                {
                    "id": "jet",
                    "type": "push",
                    "body": "a",
                    "force": [3, 0],
                    "mass_flow": 1,
                    "schedule": BURN,
                },
                {"id": "kick", "type": "push", "body": "b", "force": [1, 0]},
            ],
        }
    )


def test_a_force_is_added_changed_removed_and_brought_back(lab):
    start = lab.start_scene()
    [key] = lab.change(add_force(type="drag", body="a", coefficient=1))["forces"]
    lab.change(update_force(key, coefficient=2), {"op": "remove_force", "id": "kick"})
    assert [force["coefficient"] for force in lab.start_scene()["forces"]] == [None, 2]
    for bad in (update_force(key, body="nobody"), update_force("ghost"), add_force(type="push")):
        with pytest.raises(Refusal):
            lab.change(update_force(key, coefficient=9), bad)
    assert lab.world.force(key).coefficient == 2
    lab.send("undo")
    lab.send("undo")
    assert lab.start_scene() == lab.scene() == start


@pytest.mark.parametrize("steps", [0, 10])
def test_forces_go_come_back_and_are_copied_with_their_bodies(lab, steps):
    lab.advance(steps)
    lab.change(remove("a"))
    assert pushed(lab) == [["b"], ["b"]]
    lab.send("undo")
    assert pushed(lab) == [["a", "b"]] * 2
    [copy] = lab.change({"op": "duplicate", "ids": ["a"], "offset": [0, 1]})["bodies"]
    lab.change(configure(title="Two rockets"))
    lab.change(join(type="rod", a="a", b=copy))
    assert pushed(lab) == pushed(lab.restarted()) == [["a", "b", copy]] * 2


def test_the_set_up_keeps_what_the_run_has_used_up(lab):
    lab.play(1)
    lab.change(update_force("jet", force=[6, 0]), update("a", friction=0.1))
    assert pushed(lab) == [["a"], ["a", "b"]]
    lab.send("reset")
    assert (lab.body("a").mass, lab.world.force("jet").force) == (4, (6, 0))


def test_a_push_on_what_was_dropped_in_makes_it_part_of_the_set_up(lab):
    lab.play(1)
    lab.spawn(disc("late", 9, 2))
    lab.change(add_force(type="push", body="late", torque=1))
    lab.send("reset")
    assert pushed(lab) == [["a", "b", "late"]] * 2


def test_rewinding_gives_the_same_run_again(lab):
    lab.change(add_force(type="drag", body="a", coefficient=1))
    lab.play(3)
    end = bits(lab.world), lab.world.heat
    lab.send("seek", tick=70)
    assert lab.body("a").mass == approx(4 - 70 / 60)
    lab.advance(110)
    assert (bits(lab.world), lab.world.heat) == end


def test_heat_and_paths_outlast_restarts_of_a_run_that_cannot_be_replayed(lab):
    lab.change(add_force(type="drag", body="a", coefficient=1))
    lab.play(1)
    later = Bench.from_checkpoint(lab.checkpoint() | {"run": None}, max_bodies=10)
    for each in (lab, later):
        each.play(1)
    later = later.restarted()
    assert later.run.first_tick == 60
    totals = [(each.world.heat, each.body("a").distance_travelled) for each in (lab, later)]
    assert totals[1] == approx(totals[0], rel=1e-4)


def test_starting_from_here_goes_on_with_the_same_run(lab):
    lab.change(add_force(type="push", body="a", force=[0, 2], schedule={"frequency": 0.7}))
    lab.play(1.25)
    twin = lab.world.copy()
    lab.send("set_start")
    lab.play(2)
    twin.step(120)
    assert (lab.world.time, lab.body("a").mass) == approx((2, 2))
    assert lab.body("a").position == approx(twin.body("a").position, rel=1e-6)


def test_a_table_names_the_body_that_a_distance_is_taken_from(lab):
    channel = {"body": "a", "quantity": "distance", "relative_to": "b"}
    assert lab.table(channels=[channel]) == [
        ["Time (s)", "a: Distance relative to b (m)"],
        ["0.0", "4.0"],
    ]
