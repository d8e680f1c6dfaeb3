from functools import partial

import pytest

from tests.web.screen.stage import EMPTY, Stage, TouchStage

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def open_stage(server, devices, eventually):
    """Opens a paused scene with these bodies and fields, as its host unless told otherwise."""

    def open_room(*bodies, host=True, device=devices.desktop, options=None, **fields):
        room = server.create_room(scene=EMPTY | {"bodies": list(bodies)} | fields)
        page = device(**options or {})
        kind = TouchStage if options is TABLET else Stage
        return kind(page, server, room, eventually).open(devices, host=host)

    return open_room


@pytest.fixture(params=["mouse", "touch"])
def open_either(request, open_stage):
    """Opens it on a laptop, and again on an upright tablet."""
    return partial(open_stage, options=TABLET if request.param == "touch" else None)
