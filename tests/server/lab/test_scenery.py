"""Scenery is carried along and follows the sliders, but is no part of the physics."""

import json
import re
from pathlib import Path

import pytest
from pytest import approx  # noqa: PT013

from gustlab import SceneError, World
from tests.server.lab.bench import Bench, disc


def test_the_manuals_scenery_is_kept_and_stops_nothing():
    manual = (Path(__file__).parents[3] / "docs/scene-format.md").read_text(encoding="utf-8")
    scene = json.loads(re.search(r"## Scenery.*?```json\n(.*?)```", manual, re.DOTALL)[1])
    scene["bodies"][0] |= {"velocity": [5, 0], "friction": 0}
    world = World.from_scene(World.from_scene(scene).to_scene())
    world.step(120)
    assert world.body("house").position[0] == approx(14)
    assert [piece.label for piece in world.settings.scenery] == [None, "Finish", None]


def test_scenery_follows_a_slider_without_disturbing_the_run():
    lab = Bench(
        {
            "bodies": [disc("ball", 8, 8)],
            "parameters": [{"name": "mark", "value": 1, "min": 0, "max": 9}],
            "bindings": [{"field": "scenery.0.position", "value": ["0", "mark"]}],
            "scenery": [{"path": "M0 0H16", "position": [0, 1], "style": "dashed"}],
        }
    )
    lab.play(0.5)
    lab.change({"op": "set_parameter", "name": "mark", "value": 4})
    lab.play(0.5)
    assert lab.take("last", "speed", body="ball") == (approx(9.81), None)
    assert lab.restarted().world.settings.scenery[0].position == (0, 4)


def test_a_misspelt_id_is_pointed_out_and_scenery_goes_with_what_it_draws():
    rod = {"id": "rod", "type": "rod", "a": "ball", "anchor_b": [8, 9]}
    scenery = [{"body": "ball", "path": "M0 0H1"}, {"joint": "rod"}, {"body": "crat", "label": "A"}]
    lab = Bench(
        {"bodies": [disc("ball", 8, 8), disc("crate", 2, 1)], "joints": [rod], "scenery": scenery}
    )
    lab.play(0.1)
    lab.change({"op": "remove_body", "id": "ball"})
    [problem] = World.from_scene(lab.start_scene()).lesson_problems()
    assert (problem.field, problem.values["meant"]) == (("scenery", 2, "body"), "crate")
    assert [piece.path for piece in lab.world.settings.scenery] == [""] * 3
    lab.send("undo")
    assert lab.start_scene()["scenery"][0]["path"] == "M0 0H1"


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        ({"path": "<svg/>"}, "expected an SVG path"),
        ({"path": "0 0 1 1"}, "expected an SVG path"),
        ({"body": "ball", "joint": "rod"}, "not both"),
    ],
)
def test_bad_scenery_is_refused_with_its_place(piece, words):
    with pytest.raises(SceneError, match=rf"scenery\[0\].*{words}"):
        World.from_scene({"scenery": [piece]})
