"""Who has a seat in a room, and who holds its keys."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from gustlab_server.errors import Refusal
from gustlab_server.limits import HOSTS_PER_ROOM, SEATS_PER_ROOM
from gustlab_server.room.codes import fingerprint, new_secret
from gustlab_server.room.names import color_of, new_name

Role = Literal["host", "display", "pupil"]


class Person(BaseModel):
    """A seat. The excluded fields describe the present connection and are not stored."""

    id: int
    seat: str  # the fingerprint of its token
    name: str
    color: str
    host: bool = False
    display: bool = False
    chose_display: bool = False  # by its hello, so that the next hello chooses anew
    owner: bool = False  # it has shown that the room is its own, and can take control back
    lent_key: str | None = None  # the fingerprint of the last that it had, even if that has ended
    team: int | None = None
    guest_player: bool = False  # moved from its own team, to even the two
    removed: bool = False
    away: bool = False

    online: bool = Field(default=False, exclude=True)
    seen_at: float | None = Field(default=None, exclude=True)
    undelivered_key: str | None = Field(default=None, exclude=True, repr=False)

    @property
    def is_pupil(self) -> bool:
        return not self.host and not self.display

    def become(self, role: Role) -> None:
        self.host, self.display, self.chose_display = role == "host", role == "display", False
        self.undelivered_key = None


class Roster(BaseModel):
    """All seats, with the fingerprints of the host keys and of an unused ticket.

    The owner's keys come with the room, a ticket or the desk. A key that a host gives is only lent.
    """

    people: dict[int, Person] = {}
    last_id: int = 0
    host_keys: list[str] = []  # the owner's
    lent_keys: list[str] = []
    ticket: str | None = None

    def pupils(self) -> Iterator[Person]:
        """Somebody may join while a command's thread goes through them."""
        return (person for person in list(self.people.values()) if person.is_pupil)

    def get(self, person_id: int) -> Person:
        if person_id not in self.people:
            raise Refusal(
                "not_found", "no_such_person", "There is no person {id} in this room.", id=person_id
            )
        return self.people[person_id]

    def find(self, token: str | None) -> Person | None:
        seat = token and fingerprint(token)
        return next((person for person in self.people.values() if person.seat == seat), None)

    def find_borrower(self, key: str | None) -> Person | None:
        """The seat that had this lent key, if that has ended: it is still the same device."""
        if key is None or (lent := fingerprint(key)) in self.lent_keys:
            return None
        return next((person for person in self.people.values() if person.lent_key == lent), None)

    def seats_of_device(self, person: Person) -> list[Person]:
        """While it had control, each of a device's windows took a seat."""
        key = person.lent_key
        return [p for p in self.people.values() if p is person or (key and p.lent_key == key)]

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
        """One of the owner's. The first is never pushed out: a script may hold nothing else."""
        key = new_secret()
        self.host_keys.append(fingerprint(key))
        del self.host_keys[1:-HOSTS_PER_ROOM]
        return key

    def is_owner_key(self, key: str | None) -> bool:
        return key is not None and fingerprint(key) in self.host_keys

    def is_host_key(self, key: str | None) -> bool:
        return self.is_owner_key(key) or (key is not None and fingerprint(key) in self.lent_keys)

    def new_ticket(self) -> str:
        """A secret that can be traded once for a host key, and so may pass through a URL."""
        ticket = new_secret()
        self.ticket = fingerprint(ticket)
        return ticket

    def is_ticket(self, ticket: str | None) -> bool:
        return ticket is not None and fingerprint(ticket) == self.ticket

    def recognise(self, person: Person, key: str | None, *, owner: bool, display: bool) -> None:
        """Give a seat the role that its hello earns. A display that a host made stays one."""
        has_key = self.is_host_key(key)
        person.owner |= owner or self.is_owner_key(key)
        if key is not None and has_key and not person.owner:
            person.lent_key = fingerprint(key)
        if person.display and not person.chose_display:
            return
        if display:
            person.become("display")
            person.chose_display = True
        elif has_key or owner:
            person.become("host")
            person.undelivered_key = (
                None if self.is_owner_key(key) or not owner else self.new_host_key()
            )
        elif person.chose_display:
            person.become("pupil")

    def make_host(self, heir: Person, *, keep: bool, giver: Person | None = None) -> None:
        """Give `heir` a key of their own. Unless `keep` is set, all other control ends."""
        others = (p for p in self.people.values() if p.host and p.online and p is not heir)
        if keep and len(list(others)) >= HOSTS_PER_ROOM:
            raise Refusal(
                "full", "too_many_hosts", "A room takes at most {most} hosts.", most=HOSTS_PER_ROOM
            )
        self.ticket = None
        if not keep:
            self.host_keys, self.lent_keys = [], []
            for person in self.people.values():
                if person.host:
                    person.become("display" if person.owner or person is giver else "pupil")
                # Whoever only borrowed control cannot shut the owner out.
                if giver is not None and giver.owner and person not in (giver, heir):
                    person.owner = False
        self._end_loan(heir)
        heir.become("host")
        if heir.owner:
            heir.undelivered_key = self.new_host_key()
        else:
            heir.undelivered_key = new_secret()
            heir.lent_key = fingerprint(heir.undelivered_key)
            self.lent_keys.append(heir.lent_key)

    def set_role(self, person: Person, role: Literal["display", "pupil"]) -> None:
        """If it had borrowed control, that ends in all of its windows."""
        if person.host:
            self._end_loan(person)
        person.become(role)

    def end_control(self) -> None:
        """No key, ticket or seat gives control any more."""
        self.host_keys, self.lent_keys, self.ticket = [], [], None
        for person in self.people.values():
            if person.host:
                person.become("display" if person.owner else "pupil")
                person.chose_display = person.display
            person.owner = False

    def _end_loan(self, person: Person) -> None:
        if person.lent_key in self.lent_keys:
            self.lent_keys.remove(person.lent_key)
            for window in self.seats_of_device(person):
                if window.host:
                    window.become("pupil")

    def _free_a_seat(self) -> None:
        offline = [person for person in self.people.values() if not person.online]
        if not offline:
            raise Refusal(
                "full", "no_seat", "This room is full: it has {most} seats.", most=SEATS_PER_ROOM
            )
        # An owner's window needs no seat to come back, and each new one takes another.
        oldest = min(
            offline, key=lambda p: (p.removed or (p.host and not p.owner), p.seen_at or 0, p.id)
        )
        if self.seats_of_device(oldest) == [oldest]:
            self._end_loan(oldest)
        del self.people[oldest.id]
