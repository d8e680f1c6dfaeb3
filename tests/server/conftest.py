"""Small scenes in which a test can tell exactly what happened."""

import pytest


@pytest.fixture
def space():
    """Two discs at rest without gravity, so that whatever moves them is the test's doing."""
    return {
        "title": "Space",
        "size": [400, 100],
        "gravity": [0, 0],
        "bodies": [
            {"id": "light", "shape": "disc", "radius": 0.5, "mass": 10, "position": [20, 30]},
            {"id": "heavy", "shape": "disc", "radius": 0.5, "mass": 40, "position": [20, 60]},
        ],
    }


@pytest.fixture
def room(server, space):
    return server.create_room(scene=space)


@pytest.fixture
def host(server, room):
    return server.host(room)


@pytest.fixture
def pupil(server, room):
    return server.join(room["code"], "phone")
