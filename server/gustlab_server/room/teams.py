"""Two teams that blow against each other, kept even."""

from collections.abc import Iterable

from gustlab import Lesson
from gustlab.lesson import Team
from gustlab_server.room.people import Person

# Nobody is moved until the teams have been uneven for this long. After an outage or a restart,
# pages come back in any order, but within seconds of each other.
UNEVEN_SECONDS = 20.0

_Sides = tuple[list[Person], list[Person]]

_DEFAULT_TEAMS = (
    Team(name="Left", color="#0072b2", side="left"),
    Team(name="Right", color="#d55e00", side="right"),
)


def teams_of(lesson: Lesson | None) -> tuple[Team, ...]:
    return tuple(lesson.teams) if lesson is not None and lesson.teams else _DEFAULT_TEAMS


def direction(team: Team) -> int:
    """The sign of x in which a team blows."""
    return -1 if team.side == "left" else 1


class Dealer:
    """Deals newcomers in. A pupil who is moved to even the teams goes back as soon as that fits."""

    def __init__(self) -> None:
        self._uneven_since: float | None = None

    def balance(self, people: Iterable[Person], *, enabled: bool, now: float) -> bool:
        """True if anyone's team changed."""
        changed = False
        sides: _Sides = ([], [])
        newcomers: list[Person] = []
        for person in people:
            if not enabled or not person.is_pupil or person.removed:
                changed |= person.team is not None
                person.team, person.guest_player = None, False
            elif person.online and not person.away:
                (newcomers if person.team is None else sides[person.team]).append(person)
        for person in reversed(newcomers):
            person.team = int(len(sides[1]) < len(sides[0]))
            sides[person.team].append(person)
        changed |= bool(newcomers) | _send_guests_home(sides)
        if abs(len(sides[0]) - len(sides[1])) <= 1:
            self._uneven_since = None
        elif self._uneven_since is None:
            self._uneven_since = now
        elif now - self._uneven_since >= UNEVEN_SECONDS:
            while abs(len(sides[0]) - len(sides[1])) > 1:
                _move(max(sides, key=len)[-1], sides)
            self._uneven_since, changed = None, True
        return changed


def _send_guests_home(sides: _Sides) -> bool:
    larger, smaller = sorted(sides, key=len, reverse=True)
    guests = [p for p in larger if p.guest_player][: (len(larger) - len(smaller) + 1) // 2]
    for person in guests:
        _move(person, sides)
    return bool(guests)


def _move(person: Person, sides: _Sides) -> None:
    old = int(person.team == 1)
    sides[old].remove(person)
    sides[1 - old].append(person)
    person.team, person.guest_player = 1 - old, not person.guest_player
