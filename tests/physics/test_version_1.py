"""Scene files of version 1 open for ever. Never edit a field out of the fixture."""

import json
from pathlib import Path

import pytest

from gustlab import Scene, World, parse_scene

FIXTURE = Path(__file__).parent / "fixtures" / "version-1.json"


def leaves(value, place=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*place, key))
    else:
        yield place, value


def test_every_value_of_the_fixture_survives_loading_and_saving():
    written = dict(leaves(json.loads(FIXTURE.read_bytes())))
    saved = dict(leaves(World.load(FIXTURE).to_scene()))
    assert {place: saved.get(place, "lost") for place in written} == written


def test_the_fixture_runs():
    world = World.load(FIXTURE)
    world.step(60)
    assert world.body("wheel").angular_velocity == pytest.approx(-2)
    assert world.joint("arm").current_length == pytest.approx(2, rel=1e-3)


def test_the_fixture_uses_every_field():
    schema = Scene.model_json_schema()
    fields = {
        name
        for model in (schema, *schema["$defs"].values())
        for name in model.get("properties", ())
    }
    used = {key for place, _ in leaves(json.loads(FIXTURE.read_bytes())) for key in place}
    assert fields - used == set()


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
