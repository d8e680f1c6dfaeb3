"""The messages that tell people about the room and about themselves."""

from gustlab.lesson import ClassQuestion
from gustlab_server import limits
from gustlab_server.room.people import Person
from gustlab_server.room.room import Room
from gustlab_server.room.spawning import DEFAULT_RADIUS, DEFAULT_SIZE
from gustlab_server.room.teams import direction
from gustlab_server.wire import PROTOCOL_VERSION, Json

_QUESTION_FIELDS = ClassQuestion.model_json_schema()["properties"]
_FIXED_LIMITS: Json = {
    "wind_renew_ms": round(limits.WIND_RENEWAL * 1000),
    "silence_ms": round(limits.SILENCE * 1000),
    "pupil": {"size": limits.PUPIL_SIZE, "mass": limits.PUPIL_MASS, "speed": limits.PUPIL_SPEED},
    "spawn": {"radius": DEFAULT_RADIUS, "size": DEFAULT_SIZE},
    "quota": limits.MAX_QUOTA,
    "question": {
        "text": _QUESTION_FIELDS["text"]["maxLength"],
        "unit": _QUESTION_FIELDS["unit"]["maxLength"],
        "choice": _QUESTION_FIELDS["choices"]["items"]["maxLength"],
        "choices": _QUESTION_FIELDS["choices"]["maxItems"],
        "answer": limits.ANSWER_LENGTH,
    },
}


def welcome(room: Room, person: Person, *, seat: str, join_url: str, max_bodies: int) -> Json:
    return {
        "type": "welcome",
        "protocol": PROTOCOL_VERSION,
        "seat": seat,
        "code": room.code,
        "join_url": join_url,
        "you": you(room, person),
        "limits": _FIXED_LIMITS | {"bodies": max_bodies},
    }


def you(room: Room, person: Person) -> Json:
    poll = room.questions.current
    can = {right: room.rules.permits(person, right) for right in room.rules.allow}
    can["copy"] &= not room.state.personal
    experiment = room.tables.experiment
    return {
        "type": "you",
        **_identity(room, person),
        "can": can,
        "quota": room.rules.quota_of(person),
        "answer": poll and poll.answer_of(person),
        "right_answer": poll.measured if poll and person.host else None,
        "dealt": experiment and experiment.value_of(person),
    }


def status(room: Room, slow: float | None) -> Json:
    pupils = [person for person in room.roster.pupils() if person.online]
    teams = [
        {
            "name": team.name,
            "color": team.color,
            "direction": direction(team),
            "members": sum(pupil.team == index and not pupil.away for pupil in pupils),
        }
        for index, team in enumerate(room.teams)
    ]
    return {
        "type": "room",
        "paused": room.lab.paused,
        "rewound": room.lab.rewound,
        "speed": room.lab.speed,
        "slow": slow,
        "pupils": len(pupils),
        **room.rules.model_dump(),
        "teams": teams if room.rules.teams else None,
        "table": room.tables.version,
        "experiment": (experiment := room.tables.experiment) and experiment.describe(),
        "personal": room.state.personal,
        "parent": room.state.parent and room.state.parent.code,
        "called_back": room.called_back,
        "fault": room.fault,
        "fault_cause": room.fault_cause,
        "storage_error": room.storage_error,
    }


def people(room: Room) -> Json:
    entries = [
        {**_identity(room, p), "online": p.online, "away": p.away, "removed": p.removed}
        for p in room.roster.people.values()
    ]
    return {"type": "people", "people": entries}


def question(room: Room) -> Json:
    poll = room.questions.current
    return {"type": "question", "question": poll and poll.describe()}


def _identity(room: Room, person: Person) -> Json:
    return {
        "id": person.id,
        "name": person.name,
        "color": person.color,
        "host": person.host,
        "display": person.display,
        "owner": person.owner,
        "team": person.team,
        "team_color": room.team_color(person),
        "bodies": room.body_counts[person.id],
    }
