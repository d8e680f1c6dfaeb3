"""Who has a seat in a room, and who holds its keys."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from gustlab_server.errors import Refusal
from gustlab_server.limits import HOSTS_PER_ROOM, SEATS_PER_ROOM
from gustlab_server.room.codes import fingerprint, new_secret
from gustlab_server.room.names import color_of, new_name


class Person(BaseModel):
    """A seat. The excluded fields describe the present connection and are not stored."""

    id: int
    seat: str  # the fingerprint of its token
    name: str
    color: str
    host: bool = False
    team: int | None = None
    removed: bool = False
    away: bool = False

    online: bool = Field(default=False, exclude=True)
    seen_at: float | None = Field(default=None, exclude=True)
    undelivered_key: str | None = Field(default=None, exclude=True, repr=False)


class Roster(BaseModel):
    """All seats, with the fingerprints of the host keys and of an unused ticket."""

    people: dict[int, Person] = {}
    last_id: int = 0
    host_keys: list[str] = []
    ticket: str | None = None

    def pupils(self) -> Iterator[Person]:
        return (person for person in self.people.values() if not person.host)

    def get(self, person_id: int) -> Person:
        if person_id not in self.people:
            raise Refusal(
                "not_found", "no_such_person", "There is no person {id} in this room.", id=person_id
            )
        return self.people[person_id]

    def find(self, token: str | None) -> Person | None:
        seat = token and fingerprint(token)
        return next((person for person in self.people.values() if person.seat == seat), None)

    def add(self, token: str) -> Person:
        if len(self.people) >= SEATS_PER_ROOM:
            self._free_a_seat()
        name = new_name({person.name for person in self.people.values()})
        return self.seat(self.last_id + 1, fingerprint(token), name)

    def seat(self, person_id: int, seat: str, name: str) -> Person:
        self.last_id = max(self.last_id, person_id)
        color = color_of(person_id - 1)
        person = self.people[person_id] = Person(id=person_id, seat=seat, name=name, color=color)
        return person

    def new_host_key(self) -> str:
        key = new_secret()
        self.host_keys = [*self.host_keys, fingerprint(key)][-HOSTS_PER_ROOM:]
        return key

    def is_host_key(self, key: str | None) -> bool:
        return key is not None and fingerprint(key) in self.host_keys

    def new_ticket(self) -> str:
        """A secret that can be traded once for a host key, and so may pass through a URL."""
        ticket = new_secret()
        self.ticket = fingerprint(ticket)
        return ticket

    def is_ticket(self, ticket: str | None) -> bool:
        return ticket is not None and fingerprint(ticket) == self.ticket

    def make_host(self, heir: Person, *, keep: bool) -> None:
        """Give `heir` a key of their own. Unless `keep` is set, all other control ends."""
        others = (p for p in self.people.values() if p.host and p.online and p is not heir)
        if keep and len(list(others)) >= HOSTS_PER_ROOM:
            raise Refusal(
                "full", "too_many_hosts", "A room takes at most {most} hosts.", most=HOSTS_PER_ROOM
            )
        if not keep:
            self.host_keys = []
            for person in self.people.values():
                person.host = False
                person.undelivered_key = None
        self.ticket = None
        heir.host = True
        heir.undelivered_key = self.new_host_key()

    def _free_a_seat(self) -> None:
        offline = [person for person in self.people.values() if not person.online]
        if not offline:
            raise Refusal(
                "full", "no_seat", "This room is full: it has {most} seats.", most=SEATS_PER_ROOM
            )
        oldest = min(offline, key=lambda p: (p.removed or p.host, p.seen_at or 0, p.id))
        del self.people[oldest.id]
