import pytest

from tests.web.screen.stage import EMPTY, Stage


@pytest.fixture
def open_stage(server, devices, eventually):
    """Opens a paused scene with these bodies and fields, as its host unless told otherwise."""

    def open_room(*bodies, host=True, device=devices.desktop, options=None, **fields):
        room = server.create_room(scene=EMPTY | {"bodies": list(bodies)} | fields)
        page = device(**options or {})
        return Stage(page, server, room, eventually).open(devices, host=host)

    return open_room
