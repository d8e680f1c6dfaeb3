"""What is stored of a room. A field keeps its name and meaning; a new one has a default."""

from typing import Any, Literal

from msgspec import Raw, json
from pydantic import BaseModel, Field

from gustlab_server.room.people import Roster
from gustlab_server.room.questions import Questions
from gustlab_server.room.rules import Rules


class Parent(BaseModel):
    """The class that a private copy came from, and how often it had called back by then."""

    code: str
    call_backs: int


class ClassState(BaseModel):
    """All of a room but its world."""

    roster: Roster = Field(default_factory=Roster)
    rules: Rules = Field(default_factory=Rules)
    questions: Questions = Field(default_factory=Questions)
    owners: dict[str, int] = {}  # a person's id for each spawned body's id
    personal: bool = False
    parent: Parent | None = None
    call_backs: int = 0


class RoomDocument(BaseModel):
    version: Literal[1] = 1
    title: str
    state: ClassState
    lab: Any  # a LabCheckpoint, which the lab validates


def write_document(title: str, state: ClassState, lab_json: bytes) -> bytes:
    """`lab_json` comes encoded, because a large world is encoded off the event loop."""
    head = RoomDocument(title=title, state=state, lab=None).model_dump(mode="json")
    return json.encode({**head, "lab": Raw(lab_json)})


def read_document(document: bytes) -> RoomDocument:
    return RoomDocument.model_validate(json.decode(document))
