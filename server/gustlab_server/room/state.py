"""What is stored of a room. A field keeps its name and meaning; a new one has a default."""

from typing import Any, Literal

from msgspec import Raw, json
from pydantic import BaseModel, Field

from gustlab_server.room.bench import Bench
from gustlab_server.room.people import Roster
from gustlab_server.room.questions import Answer, Entry, Poll
from gustlab_server.room.rules import Rules
from gustlab_server.wire import Json


class Parent(BaseModel):
    """The class that a private copy came from, and how often it had called back by then."""

    code: str
    call_backs: int
    person: int | None = None  # whose copy it is


class ClassState(BaseModel):
    """All of a room but its world and its entries."""

    roster: Roster = Field(default_factory=Roster)
    rules: Rules = Field(default_factory=Rules)
    owners: dict[str, int] = {}  # a person's id for each spawned body's id
    personal: bool = False
    parent: Parent | None = None
    bench: Bench | None = None  # if it is a pupil's room for a class experiment
    call_backs: int = 0
    lockouts: int = 0  # how many replacements of its desk's link have ended all control of it
    for_homework: bool = False  # its pupil's work is kept with the assignment, so it may expire
    untouched: bool = False  # it holds nothing that is not also kept elsewhere


class RoomDocument(BaseModel):
    version: Literal[2] = 2
    title: str
    state: ClassState
    lab: Any  # the lab's checkpoint, which the lab validates
    entries: list[Entry] = Field(default=[], exclude=True)  # those taken out of an older document


def write_document(title: str, state: ClassState, lab_json: bytes) -> bytes:
    """`lab_json` comes encoded, because a large world is encoded off the event loop."""
    head = RoomDocument(title=title, state=state, lab=None).model_dump(mode="json")
    return json.encode({**head, "lab": Raw(lab_json)})


def read_document(document: bytes) -> RoomDocument:
    fields = json.decode(document, type=Json)
    return RoomDocument.model_validate(_from_1(fields) if fields.get("version") == 1 else fields)


def _from_1(fields: Json) -> Json:
    """Version 1 held the questions with their answers, and listed lent keys after the owner's."""
    roster = fields["state"]["roster"]
    roster["host_keys"], roster["lent_keys"] = roster["host_keys"][:1], roster["host_keys"][1:]
    questions, entries = fields["state"]["questions"], list[Entry]()
    for poll in questions["polls"]:
        answers = poll.pop("answers").items()
        entries.append(Poll(**poll, showing=questions["showing"]))
        entries += [Answer(poll=poll["id"], person=person, **given) for person, given in answers]
    return fields | {"version": 2, "entries": entries}
