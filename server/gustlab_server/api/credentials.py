"""What a request shows to prove that its sender belongs to a room."""

from typing import NamedTuple, Self

from starlette.requests import HTTPConnection

from gustlab_server.room.people import Roster

ROOM_HEADER = "Gustlab-Room"  # for a route whose path names none
SEAT_HEADER = "Gustlab-Seat"
HOST_KEY_HEADER = "Gustlab-Host-Key"
DESK_HEADER = "Gustlab-Desk"
PUPIL_HEADER = "Gustlab-Pupil"  # of an assignment: the work's id, a dot, and the device's secret


class Credentials(NamedTuple):
    seat: str | None
    host_key: str | None
    owner: bool = False  # they have shown the key of the room's desk

    @classmethod
    def of(cls, connection: HTTPConnection) -> Self:
        return cls(connection.headers.get(SEAT_HEADER), connection.headers.get(HOST_KEY_HEADER))

    def admit_to(self, roster: Roster) -> bool:
        person = roster.find(self.seat)
        is_seated = person is not None and not person.removed
        return is_seated or self.owner or roster.is_host_key(self.host_key)
