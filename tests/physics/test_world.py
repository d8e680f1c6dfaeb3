"""The world through the Python API: time, settings, whole-world views and revisions."""

import json
import math
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.parts import box, disc, ground, joint
from benchmarks.scenes import pile
from gustlab import GustlabError, SceneError, UnknownIdError, World, limits, parse_scene, warm_up
from tests.physics.helpers import bits, build
from tests.physics.invariants import assert_reloads


def test_time_is_counted_in_steps_without_drift():
    world = World.from_scene({"paused": True})
    world.step(60)
    assert world.time == 1.0
    world.tick = 6000
    world.step(0)
    assert (world.tick, world.time) == (6000, 100.0)


def test_a_world_comes_from_a_dict_a_scene_or_a_file(tmp_path):
    scene = pile(5)
    path = tmp_path / "pile.json"
    path.write_text(json.dumps(scene), encoding="utf-16")
    worlds = World.from_scene(parse_scene(scene)), World.load(path), World.load(str(path))
    assert [world.to_scene() for world in worlds] == [World.from_scene(scene).to_scene()] * 3


def test_a_world_shares_nothing_with_its_scenes():
    scene = pile(5)
    world = World.from_scene(scene)
    world.step(10)
    world.to_scene()["bodies"][0]["position"][0] = 99
    assert scene == pile(5)
    assert world.to_scene()["bodies"][0]["position"][0] != 99


def test_a_scene_saved_in_flight_goes_on_along_the_same_path():
    world = build(
        disc("ball", 0, velocity=3 + 9j, angular_velocity=40),
        disc("bob", 5),
        joint("rod", "bob", anchor_b=6),
    )
    world.step(25)
    again = World.from_scene(world.to_scene())
    for each in (world, again):
        each.step(25)
    assert again.positions == pytest.approx(world.positions, abs=1e-5)
    assert again.angles == pytest.approx(world.angles)


def test_a_state_beyond_what_a_command_may_set_still_loads():
    world = build(disc("rocket", 0, mass=0.001, force=100, angular_velocity=1000), g=0)
    world.step(3)
    assert world.body("rocket").speed > limits.MAX_SPEED
    assert_reloads(world)


def test_configure_changes_only_what_it_names():
    world = build(air={"density": 1.2}, wind={"force": 7})
    world.configure(title="Storm", air={"velocity": (3, 0)}, wind={"limit": None})
    settings = World.from_scene(world.to_scene()).settings
    assert (settings.title, settings.air.density, settings.air.velocity) == ("Storm", 1.2, (3, 0))
    assert (settings.wind.force, settings.wind.limit) == (7, None)


@pytest.mark.parametrize("change", [{"walls": True, "size": (4, 4)}, {"size": (4, 4)}])
def test_new_walls_gather_the_bodies_outside_them(change):
    world = build(disc("ball", 12 + 7j), g=0, walls="walls" not in change)
    world.configure(**change)
    world.step(120)
    assert max(world.body("ball").position) < 3.905
    assert world.body("ball").speed < 0.05


REFUSALS = {
    "gravity": lambda world: setattr(world, "gravity", (0, math.nan)),
    "wind": lambda world: setattr(world, "wind", (math.inf, 0)),
    "gust": lambda world: setattr(world, "gust", "strong"),
    "finite|nan": lambda world: world.blow((math.nan, 0)),
    "vacuum": lambda world: world.configure(title="Storm", wind={"drives": "air"}),
    "gravty": lambda world: world.configure(gravty=(0, 0)),
    "bodies": lambda world: world.configure(bodies=[]),
    "-1": lambda world: world.step(-1),
    "0.5": lambda world: world.step(0.5),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refused_call_names_the_cause_and_changes_nothing(cause):
    world, untouched = (build(disc("ball", 0)) for _ in range(2))
    with pytest.raises(SceneError, match=cause):
        REFUSALS[cause](world)
    for each in (world, untouched):
        each.step()
    assert (world.to_scene(), world.tick) == (untouched.to_scene(), 1)


@pytest.mark.parametrize("method", ["body", "joint", "remove_body", "remove_joint"])
def test_an_unknown_id_is_a_key_error_that_names_it(method):
    with pytest.raises(UnknownIdError, match="ghost") as raised:
        getattr(build(), method)("ghost")
    assert isinstance(raised.value, KeyError)
    assert isinstance(raised.value, GustlabError)


def test_views_have_one_row_a_body_and_cannot_be_written():
    world = build(
        ground(), disc("ball", 2 + 3j, mass=4, velocity=1j, angle=7, angular_velocity=2), walls=True
    )
    assert list(world.ids) == [body.id for body in world.bodies()] == ["ground", "ball"]
    expected = {
        "positions": [2, 3],
        "velocities": [0, 1],
        "angles": 7,
        "angular_velocities": 2,
        "masses": 4,
        "fixed": False,
        "asleep": False,
    }
    for name, value in expected.items():
        view = getattr(world, name)
        assert view[1:].tolist() == [value]
        with pytest.raises(ValueError, match="read-only"):
            view[1] = 0


def test_serials_rise_and_are_never_reused():
    world = build(disc("a", 0), disc("b", 1), disc("c", 2))
    a, _, c = world.serials
    world.remove_bodies(["b", "c"])
    world.add_body(disc("c", 2))
    assert world.serials[0] == a
    assert world.serials[1] > c > a


EDITS = {
    "add body": lambda world: world.add_body(disc("new", 9)),
    "edit body": lambda world: world.body("a").update(color="#112233"),
    "remove body": lambda world: world.remove_body("a"),
    "add joint": lambda world: world.add_joint(joint("rope", "a")),
    "edit joint": lambda world: world.joint("rod").update(length=2),
    "remove joint": lambda world: world.remove_joint("rod"),
    "settings": lambda world: world.configure(title="New"),
    "gravity": lambda world: setattr(world, "gravity", (0, 0)),
    "expiry": lambda world: world.step(60),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_the_revision_rises_with_edits_and_not_with_motion(edit):
    world = build(disc("a", 1, life=1), box("b", 3, 1, 1), joint("rod", "a"))
    revision = world.revision
    world.blow((1, 0))
    world.step(5)
    assert world.revision == revision
    edit(world)
    assert world.revision > revision


def test_revisions_tell_which_body_was_edited():
    world = build(disc("a", 1), disc("b", 2))
    revision = world.revision
    world.body("b").radius = 0.2
    assert (world.revisions > revision).tolist() == [False, True]


def test_worlds_on_different_threads_do_not_disturb_each_other():
    def run(_):
        world = World.from_scene(pile(80, 0.3))
        world.step(90)
        return bits(world)

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(run, range(3))) == [run(None)] * 3


def test_warming_up_reports_its_progress_to_the_end():
    reports = []
    warm_up(lambda done, total: reports.append((done, total)))
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]
