"""Two teams that blow against each other, kept even."""

from collections.abc import Iterable

from gustlab import Lesson
from gustlab.lesson import Team
from gustlab_server.room.people import Person

# A pupil whose phone locks or reloads counts as present for this long, so nobody is moved for it.
ABSENCE_SECONDS = 10.0

_DEFAULT_TEAMS = (
    Team(name="Left", color="#0072b2", side="left"),
    Team(name="Right", color="#d55e00", side="right"),
)


def teams_of(lesson: Lesson | None) -> tuple[Team, ...]:
    return tuple(lesson.teams) if lesson is not None and lesson.teams else _DEFAULT_TEAMS


def direction(team: Team) -> int:
    """The sign of x in which a team blows."""
    return -1 if team.side == "left" else 1


def balance(people: Iterable[Person], *, enabled: bool, now: float) -> bool:
    """Deal newcomers in, and move the latest if the teams differ by two. True if anyone moved."""
    changed = False
    sides: tuple[list[Person], list[Person]] = ([], [])
    newcomers: list[Person] = []
    for person in people:
        if not enabled or person.host or person.removed:
            changed |= person.team is not None
            person.team = None
        elif _is_present(person, now):
            (newcomers if person.team is None else sides[person.team]).append(person)
    while newcomers or abs(len(sides[0]) - len(sides[1])) > 1:
        smaller = int(len(sides[1]) < len(sides[0]))
        person = (newcomers or sides[1 - smaller]).pop()
        person.team = smaller
        sides[smaller].append(person)
        changed = True
    return changed


def _is_present(person: Person, now: float) -> bool:
    if person.away:
        return False
    return person.online or (person.seen_at is not None and now - person.seen_at < ABSENCE_SECONDS)
