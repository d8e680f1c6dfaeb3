"""What is stored of a desk. A field keeps its name and meaning; a new one has a default."""

import time
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from gustlab_server.homework.terms import Terms
from gustlab_server.limits import NAME_LENGTH

Kind = Literal["room", "scene", "assignment"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=NAME_LENGTH)]


class Desk(BaseModel):
    id: str
    keys: list[str] = []  # fingerprints, the oldest first
    replacements: int = 0  # how often all of its keys but one were cancelled
    passphrase: str | None = None  # the seal of the one that it gave
    empty_since: float | None = None  # and unused. Seconds since 1970.

    @property
    def record_key(self) -> str:
        return desk_record_key(self.id)


class Thing(BaseModel):
    """One thing on a desk. Its id is a room's code, or the end of its link."""

    id: str
    desk: str
    kind: Kind
    name: str = ""  # its owner's; without one it goes by its title
    title: str = ""
    used: float = Field(default_factory=time.time)  # seconds since 1970
    deleted: bool = False
    personal: bool = False
    origin: str | None = None  # tells that the same is being put on the desk again
    replacements: int = 0  # the desk's, when it came there
    terms: Terms | None = None  # of an assignment

    @property
    def record_key(self) -> str:
        return self.id

    @property
    def label(self) -> str:
        return self.name or self.title


def desk_record_key(desk_id: str) -> str:
    return f"desk:{desk_id}"
