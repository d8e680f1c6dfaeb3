"""Scene files of version 1 open for ever. Never edit a field out of the fixture."""

import json
import math
from pathlib import Path

import pytest
from pydantic import BaseModel

from gustlab import Scene, World, parse_scene
from tests.support.manual import RELEASE_1

FIXTURE = Path(__file__).parent / "fixtures" / "version-1.json"
FIXTURES = sorted(FIXTURE.parent.glob("version-1*.json"))  # The others hold fields added since.
FIRST_LESSONS = list((RELEASE_1 / "server/gustlab_server/presets").iterdir())


def leaves(value, place=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*place, key))
    else:
        yield place, value


@pytest.mark.parametrize("fixture", FIXTURES + FIRST_LESSONS, ids=lambda path: path.stem)
@pytest.mark.filterwarnings("ignore:.*no instrument in the scene")
def test_every_value_of_the_fixture_survives_loading_and_saving(fixture):
    written = dict(leaves(json.loads(fixture.read_bytes())))
    saved = dict(leaves(World.from_scene(fixture.read_bytes()).to_scene()))
    assert {place: saved.get(place, "lost") for place in written} == written


def test_the_fixture_runs():
    world = World.load(FIXTURE)
    world.step(60)
    assert world.body("wheel").angular_velocity == pytest.approx(-2)
    assert world.joint("arm").current_length == pytest.approx(2, rel=1e-3)


def fields_given(value):
    """Each (model, field) that the text of this part of a scene names."""
    if isinstance(value, list | tuple):
        for item in value:
            yield from fields_given(item)
    elif isinstance(value, BaseModel):
        for name in value.model_fields_set:
            yield type(value).__name__, name
            yield from fields_given(getattr(value, name))


def test_the_fixture_uses_every_field():
    schema = Scene.model_json_schema()
    models = {"Scene": schema, **schema["$defs"]}
    fields = {(model, name) for model, part in models.items() for name in part["properties"]}
    assert set(fields_given([parse_scene(path.read_bytes()) for path in FIXTURES])) == fields


def test_the_defaults_of_version_1():
    assert parse_scene({}) == parse_scene(
        {
            "version": 1,
            "size": [16, 9],
            "walls": True,
            "gravity": [0, -9.81],
            "sleep": True,
            "air": {"density": 0, "velocity": [0, 0]},
            "wind": {"drives": "force", "force": 40, "speed": 20, "limit": 2},
            "collisions": "impulse",
            "paused": False,
        }
    )


def test_the_defaults_of_a_body_in_version_1():
    world = World()
    free = world.add_body(shape="box", size=(2, 3), position=(8, 4))
    fixed = world.add_body(shape="disc", radius=1, position=(2, 2), fixed=True)
    assert (free.mass, free.bounciness, free.friction, free.static_friction) == (60, 0.5, 0.3, 0.3)
    assert (fixed.bounciness, fixed.friction, fixed.static_friction) == (None, None, None)
    assert (free.drag_area, fixed.drag_area) == pytest.approx((1.05 * 6, 0.47 * math.pi))
