"""Drives a lab with the messages of the protocol, without a server."""

import csv
import io
import json
from pathlib import Path

from pydantic import TypeAdapter

from gustlab import warm_up
from gustlab_server import presets
from gustlab_server.lab import CsvRequest, LabCommand, RoomLab, export, refusing
from gustlab_server.wire import encode

_COMMANDS = TypeAdapter(LabCommand)

warm_up()  # or the first run would count the compiler's time as its own


def scene_named(name):
    """A ready lesson, or one of the scenes with round numbers that are kept for tests."""
    own = Path(__file__).with_name("scenes") / f"{name}.json"
    return json.loads(own.read_bytes()) if own.exists() else presets.load(name)


class Bench(RoomLab):
    def __init__(self, scene, max_bodies=5000):
        super().__init__(
            scene_named(scene) if isinstance(scene, str) else scene, max_bodies=max_bodies
        )

    def send(self, kind, **fields):
        """The reply as a client would read it."""
        with refusing():
            reply = self.handle(_COMMANDS.validate_python({"type": kind, **fields}), for_host=True)
        return json.loads(encode(reply))

    def change(self, *edits, **fields):
        return self.send("edit", edits=list(edits), **fields)

    def play(self, seconds):
        self.advance(round(seconds * 60))

    def body(self, key):
        return self.world.body(key)

    def series(self, quantity, **subject):
        """The whole record of one channel."""
        values, cursor, more = [], None, True
        while more:
            reply = self.send("series", channels=[{"quantity": quantity, **subject}], cursor=cursor)
            if cursor is not None:  # the middle of a long run is skipped
                values += [None] * (reply["first_tick"] - cursor[1])
            values += reply["values"][0]
            cursor, more = reply["cursor"], reply["more"]
        return values

    def answer(self):
        """The measured value for the lesson's number question."""
        return self.measured_answer(next(q for q in self.lesson.class_questions if q.measure)).value

    def take(self, take, quantity, **fields):
        """The value and the note of one measure."""
        reply = self.send("measure", measures=[{"take": take, "quantity": quantity, **fields}])
        return tuple(reply["results"][0].values())

    def restarted(self):
        stored = self.checkpoint(with_records=not self.is_replayable)
        return Bench.from_checkpoint(json.loads(encode(stored)), max_bodies=5000)

    def table(self, **request):
        text = export(self, CsvRequest(**request))
        assert text.startswith("\ufeff")
        separator = ";" if request.get("decimal_comma") else ","
        return list(csv.reader(io.StringIO(text[1:], newline=""), delimiter=separator))


def bits(world):
    arrays = (world.positions, world.angles, world.velocities, world.angular_velocities)
    return world.tick, tuple(world.ids), *(array.tobytes() for array in arrays)


def disc(key, x, y, **fields):
    return {"id": key, "shape": "disc", "radius": 0.25, "position": [x, y], **fields}


def add(fields):
    return {"op": "add_body", "fields": fields}


def join(**fields):
    return {"op": "add_joint", "fields": fields}


def update(key, **fields):
    return {"op": "update_body", "id": key, "fields": fields}


def update_joint(key, **fields):
    return {"op": "update_joint", "id": key, "fields": fields}


def remove(key):
    return {"op": "remove_body", "id": key}


def configure(**fields):
    return {"op": "update_world", "fields": fields}


def by_id(scene):
    """A scene with the order of its parts taken out."""
    return scene | {part: {p["id"]: p for p in scene[part]} for part in ("bodies", "joints")}


def double_pendulum():
    return Bench(
        {
            "bodies": [disc("upper", 8, 6), disc("lower", 9, 6)],
            "joints": [
                {"id": "top", "type": "rod", "a": "upper", "anchor_b": [8, 8]},
                {"id": "link", "type": "rod", "a": "upper", "b": "lower"},
            ],
        }
    )
