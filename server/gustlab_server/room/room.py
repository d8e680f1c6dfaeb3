"""A lab with people in it."""

from collections import Counter

from gustlab import Collision
from gustlab.lab import Film
from gustlab_server.errors import Refusal, t
from gustlab_server.lab import RoomLab
from gustlab_server.limits import (
    DEVICES_PER_PERSONAL_ROOM,
    HOSTS_PER_ROOM,
    PUPIL_SPEED,
    PUPILS_PER_ROOM,
)
from gustlab_server.messages import Cause
from gustlab_server.room import teams
from gustlab_server.room.bench import fixed_bench
from gustlab_server.room.codes import fingerprint, new_secret
from gustlab_server.room.commands import Hello, Wind
from gustlab_server.room.experiments import Work
from gustlab_server.room.people import Person
from gustlab_server.room.questions import Answer, Questions
from gustlab_server.room.results import Results
from gustlab_server.room.state import ClassState
from gustlab_server.room.tables import Tables
from gustlab_server.room.winds import Blowing, Vector, Winds

FAULT_MESSAGE = t("Something went wrong in this room. It is paused at its last good state.")
REMOVED_MESSAGE = t("The host has removed you from this room.")
# Owners of bodies that are gone are remembered up to this number, as a rewind brings bodies back.
MAX_ABSENT_OWNERS = 2000
_CALM = Blowing()


class Room:
    """The people, the rules and the lab of one room.

    Joining, leaving and blowing never touch the world, so they may happen while another thread
    steps it. `prepare` brings the world up to date with them. Times are monotonic seconds.
    """

    def __init__(
        self, code: str, lab: RoomLab, state: ClassState, questions: Questions, tables: Tables
    ) -> None:
        self.code = code
        self.lab = lab
        self.state = state
        self.roster = state.roster
        self.rules = state.rules
        self.questions = questions
        self.tables = tables
        self.results = Results(lab, tables)
        if state.personal:
            lab.run.economise()
        # After a crash, the store can have answers from seats that are newer than its document.
        handed_in: list[Answer | Work] = [a for _, a in questions.answers()]
        handed_in += tables.experiments.all_work()
        for work in [work for work in handed_in if work.person > self.roster.last_id]:
            self.roster.seat(work.person, work.seat, work.name)
        self.version = 0  # rises whenever `state`, or anything else that people are told, changes

        self.winds = Winds()
        self.blowing = _CALM
        self.wind: Vector = (0.0, 0.0)  # the capped sum of the controls
        self.hands: dict[int, tuple[str, Vector]] = {}  # by person: the body held, and the target
        self.body_counts: Counter[int] = Counter()
        self.teams = teams.teams_of(lab.lesson)

        self.called_back = False
        self.fault: str | None = None
        self.fault_cause: Cause | None = None
        self.storage_error: str | None = None

        self._dealer = teams.Dealer()
        self._lesson_teams = self._teams_in_lesson()
        self._generation = lab.generation
        self._letting_go: set[int] = set()
        self._counted: tuple[int, int] | None = None

    @classmethod
    def new(cls, lab: RoomLab, state: ClassState) -> "Room":
        """A room that has no code yet."""
        room = cls("", lab, state, Questions({}, []), Tables({}))
        room.rules.teams = room._lesson_teams and not state.personal
        room.rules.allow["copy"] = not state.personal
        return room

    @property
    def title(self) -> str:
        return self.lab.world.settings.title

    @property
    def is_still(self) -> bool:
        """Whether nothing moves in it until somebody does something."""
        return self.lab.paused and not (self.winds or self.blowing.people or self.hands)

    def touch(self) -> None:
        self.version += 1

    def note_work(self) -> None:
        """From now on the room never expires or gives way. A bench's work is with its class."""
        if self.state.untouched and self.state.bench is None and not self.state.for_homework:
            self.state.untouched = False
            self.touch()

    def admit(self, hello: Hello, now: float, *, owner: bool = False) -> tuple[Person, str]:
        """Seat whoever said hello, and give the token that they can return with."""
        roster, token = self.roster, hello.seat or ""
        seated = roster.find(token)
        has_ticket = roster.is_ticket(hello.claim)
        owner |= has_ticket
        person = seated or (None if owner else roster.find_borrower(hello.host_key))
        is_host = owner or roster.is_host_key(hello.host_key)
        self._check_entry(person, is_host=is_host or bool(person and (person.host or person.owner)))
        if seated is None:
            token = new_secret()
        person = person or roster.add(token)
        person.seat = fingerprint(token)
        if has_ticket:
            roster.ticket = None
        roster.recognise(person, hello.host_key, owner=owner, display=hello.display)
        person.online = True
        person.away, person.removed = hello.away, False
        self._let_go(person)
        self.follow_roles(now)
        return person, token

    def leave(self, person: Person, now: float) -> None:
        person.online = False
        person.seen_at = now
        self._let_go(person)
        self.touch()

    def blow(self, person: Person, wind: Wind, now: float) -> None:
        if wind.x == wind.y == 0:
            self.winds.release(person)
        elif self.state.bench is not None:
            raise fixed_bench()
        else:
            self.rules.require(person, "wind")
            self.winds.hold(person, wind.x, wind.y, now)

    def balance_teams(self, now: float) -> None:
        if self._dealer.balance(self.roster.people.values(), enabled=self.rules.teams, now=now):
            self.touch()

    def follow_roles(self, now: float) -> None:
        """Only pupils count: in a team, and in a question that is open."""
        self.questions.withdraw(p.id for p in self.roster.people.values() if not p.is_pupil)
        self.balance_teams(now)
        self.touch()

    def team_color(self, person: Person) -> str | None:
        return None if person.team is None else self.teams[person.team].color

    def prepare(self, now: float) -> None:
        """Before stepping: follow what changed in the lab, and apply the winds."""
        self.follow_lab(now)
        for person_id in list(self.hands):
            person = self.roster.people.get(person_id)
            allowed = person is not None and self.rules.permits(person, "grab")
            if person_id in self._letting_go or not allowed:
                self.release(person_id)
        self._letting_go.clear()
        if self.winds or self.rules.teams or self.blowing != _CALM:
            sides = [teams.direction(team) for team in self.teams] if self.rules.teams else []
            self.blowing = self.winds.add_up(now, lambda p: self.rules.permits(p, "wind"), sides)
        self.wind = self.lab.blow(self.blowing.total)

    def advance(self, steps: int, *, collisions: int, film: Film | None = None) -> list[Collision]:
        """Step the world, and give up to that many of the strongest collisions."""
        events = self.lab.take_step_events()
        if steps:
            events += self.lab.advance(steps, collisions=collisions, film=film)
        return [event for event in events if isinstance(event, Collision)]

    def grab(self, person: Person, body: str, point: Vector) -> None:
        self._letting_go.discard(person.id)
        self._follow_jump()
        fastest = None if person.host else PUPIL_SPEED * self.lab.world.scale.of("m/s")
        self.lab.grab(str(person.id), body, point, max_speed=fastest)
        self.hands[person.id] = (body, point)

    def drag(self, person: Person, point: Vector) -> None:
        if person.id in self.hands:
            self.lab.move_grab(str(person.id), point)
            self.hands[person.id] = (self.hands[person.id][0], point)

    def release(self, person_id: int) -> None:
        if self.hands.pop(person_id, None) is not None:
            self.lab.release(str(person_id))

    def bodies_of(self, person_id: int) -> list[str]:
        world = self.lab.world
        owners = self.state.owners
        return [body for body, owner in owners.items() if owner == person_id and body in world]

    def recover(self) -> None:
        """Go back to the last good state after a fault, pause, and say so."""
        self.lab.recover()
        self.halt(FAULT_MESSAGE)

    def halt(self, message: str, cause: Cause | None = None) -> None:
        self.lab.paused = True
        self.fault, self.fault_cause = message, cause
        self.touch()

    def follow_lab(self, now: float) -> None:
        """Bring up to date all that depends on the lab's scene and bodies."""
        if self.fault is not None and not self.lab.paused:
            self.fault = self.fault_cause = None
            self.touch()
        self._follow_jump()
        stamp = (self._generation, self.lab.world.revision)
        if self._counted != stamp:
            self._counted = stamp
            self._count_bodies()
            self._follow_lesson(now)

    def _follow_jump(self) -> None:
        """A reset, a seek or another scene takes every body out of people's hands."""
        if self._generation != self.lab.generation:
            self._generation = self.lab.generation
            self.hands.clear()

    def _let_go(self, person: Person) -> None:
        """Nothing that a socket held outlasts it."""
        self.winds.release(person)
        self._letting_go.add(person.id)

    def _check_entry(self, person: Person | None, *, is_host: bool) -> None:
        if not is_host and person is not None and person.removed:
            raise Refusal("removed", "removed", REMOVED_MESSAGE)
        if not is_host and person is None and self.rules.locked:
            raise Refusal(
                "locked", "locked", "The host has locked this room. Ask them to let you in."
            )
        others = [p for p in self.roster.people.values() if p.online and p is not person]
        alike = sum((other.host or other.owner) == is_host for other in others)
        # No crowd of pupils can keep the host out, and no shared key makes a personal room a class.
        if self.state.personal:
            limit = DEVICES_PER_PERSONAL_ROOM
            if len(others) >= limit or (not is_host and alike >= limit - 1):
                raise Refusal(
                    "full",
                    "personal_room",
                    "This is a personal room, for at most {most} devices. For a class, "
                    "its host can download the scene and open that file on the home page.",
                    most=DEVICES_PER_PERSONAL_ROOM,
                )
        elif alike >= (limit := HOSTS_PER_ROOM if is_host else PUPILS_PER_ROOM):
            raise Refusal(
                "full", "room_full", "This room is full: it takes {most} devices.", most=limit
            )

    def _teams_in_lesson(self) -> bool:
        return self.lab.lesson is not None and bool(self.lab.lesson.teams)

    def _follow_lesson(self, now: float) -> None:
        """A lesson that brings teams switches them on, and the next one switches them off."""
        sides = teams.teams_of(self.lab.lesson)
        if (sides, self._teams_in_lesson()) == (self.teams, self._lesson_teams):
            return
        self.teams, self._lesson_teams = sides, self._teams_in_lesson()
        self.rules.teams = self._lesson_teams and not self.state.personal
        self.balance_teams(now)
        self.touch()

    def _count_bodies(self) -> None:
        world = self.lab.world
        present = {body: owner for body, owner in self.state.owners.items() if body in world}
        if len(self.state.owners) > len(present) + MAX_ABSENT_OWNERS:
            self.state.owners = present
        counts = Counter(present.values())
        if counts != self.body_counts:
            self.body_counts = counts
            self.touch()
