"""The shapes of the HTTP API's answers. docs/protocol.md gives the meanings."""

from typing import Literal

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from gustlab.lesson import Topic
from gustlab_server.messages import Failure


class ServerFacts(TypedDict):
    version: str
    protocol: int
    passphrase_required: bool
    room_days: float
    max_scene_bytes: int


class Preset(TypedDict):
    name: str
    title: str
    summary: str | None
    question: str | None
    formula: str | None
    topic: Topic | None
    ages: tuple[int, int] | None
    practical: bool


class Quantity(TypedDict):
    name: str
    label: str
    unit: str
    relative: bool


class NewRoom(TypedDict):
    code: str
    host_key: str
    join_url: str
    title: str
    storage_error: str | None


class Link(TypedDict):
    url: str
    label: str
    qr: str
    from_home: bool


class RoomLinks(TypedDict):
    reach: Literal["public", "lan", "local"]
    links: list[Link]


class SceneLink(TypedDict):
    id: str
    url: str


class SavedScene(SceneLink):
    qr: str
    with_questions: SceneLink | None


class DeskKey(TypedDict):
    key: str


class DeskThing(TypedDict):
    id: str
    kind: Literal["room", "scene", "assignment"]
    name: str
    title: str
    used: float
    deleted: bool
    personal: bool


class DeskList(TypedDict):
    id: str
    things: list[DeskThing]


class Unpacked(TypedDict):
    thing: DeskThing
    added: bool


HttpAnswer = (
    ServerFacts | Preset | Quantity | NewRoom | RoomLinks | SavedScene | DeskKey | DeskList
    | Unpacked | Failure
)  # fmt: skip
