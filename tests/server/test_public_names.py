"""The server's promised names stay, and the manual has each of them.

public-names.txt may gain lines, and never loses one.
"""

import re
from pathlib import Path
from typing import get_args

from gustlab_server.api import catalog, pages, rooms, scenes, websocket
from gustlab_server.errors import ErrorCode
from gustlab_server.lab.commands import CsvRequest, Operation
from gustlab_server.room.commands import Message
from gustlab_server.settings import Settings

DOCS = Path(__file__).parents[2] / "docs"
PROMISED = Path(__file__).with_name("public-names.txt").read_text("utf-8").splitlines()


def accepted_names():
    """All that a client or an administrator may send or set."""
    yield from (f"option --{name.replace('_', '-')}" for name in Settings.model_fields)
    yield from (f"error {code}" for code in get_args(ErrorCode))
    for module in (catalog, pages, rooms, scenes, websocket):
        for route in module.router.routes:
            path = re.sub(r"\w+_id", "id", route.path)
            if path != "/favicon.ico":
                yield f"route {min(getattr(route, 'methods', ['GET']))} {path}"
    for model in (rooms.NewRoom, scenes.NewScene, CsvRequest):
        yield from (f"request {field}" for field in model.model_fields)
    for tag, models in [("type", get_args(Message)), ("op", get_args(get_args(Operation)[0]))]:
        for model in models:
            for kind in get_args(model.model_fields[tag].annotation):
                yield f"in {kind}"
                yield from (
                    f"in {kind} {name}" for name in model.model_fields.keys() - {tag, "ref"}
                )


def sent_names(server):
    """The fields of every message that a host's screen gets in a busy room."""
    host = server.host(server.create_room(preset="cradle"))
    body = next(name for name, body in host.bodies.items() if not body["fixed"])
    host.do("subscribe", contacts=True, collisions=True)
    host.do("rules", teams=True)
    host.do("make_host", person=host.id)
    host.do("ask_lesson", index=0)
    host.do("spawn", shape="disc")
    host.do("edit", edits=[{"op": "update_body", "id": body, "fields": {"label": "Ball"}}])
    host.do("readout", bodies=[body], system=True, settings=True, histogram=True)
    host.do("series", channels=[])
    host.do("seek", tick=0)
    host.do("copy")
    host.do("export_answers")
    host.refused("readmit", person=99)
    host.do("pause", paused=False)
    host.wait("collisions")
    host.frame()
    for kind, message in list(host.state.items()):
        yield f"out {kind}"
        yield from (f"out {kind} {name}" for name in message.keys() - {"type", "ref"})


def test_the_names_are_those_that_are_promised(server):
    assert sorted({*accepted_names(), *sent_names(server)}) == PROMISED


def test_the_manual_has_every_name():
    chapters = ("hosting.md", "protocol.md", "lab-protocol.md")
    manual = "".join((DOCS / name).read_text("utf-8") for name in chapters)
    names = {line.split()[-1] for line in PROMISED}
    assert [name for name in names if not re.search(rf'[`" ]{re.escape(name)}[`"?]', manual)] == []
