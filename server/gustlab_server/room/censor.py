"""Takes out of a lab's replies what their reader may not be told."""

from gustlab.lab import Secrets
from gustlab.lesson import Subject
from gustlab_server.lab import LabCommand
from gustlab_server.lab.commands import Hits, Measure, Readout, Series
from gustlab_server.wire import Json

# The quantity that is the size of each of a body's vectors, where that has another name.
_SIZES = {"velocity": "speed"}
_SYSTEM: Subject = ("system", "")


def censored(reply: Json, command: LabCommand, secrets: Secrets) -> Json:
    """A copy: the parts of a reply are shared with other readers."""
    match command:
        case Readout():
            return _readout(reply, secrets)
        case Series():
            columns = zip(command.channels, reply["values"], strict=True)
            values = [[None] * len(v) if secrets.hides_channel(c) else v for c, v in columns]
            return reply | {"values": values}
        case Measure():
            results = [
                {"value": None, "note": "hidden"}
                if any(map(secrets.hides_channel, filter(None, (wish, wish.against))))
                else result
                for wish, result in zip(command.measures, reply["results"], strict=True)
            ]
            return reply | {"results": results}
        case Hits() if reply["hits"] and secrets.hides_impulses:
            return reply | {"hits": [hit | {"impulse": None} for hit in reply["hits"]]}
    return reply


def _readout(reply: Json, secrets: Secrets) -> Json:
    reply = dict(reply)
    if "bodies" in reply:
        reply["bodies"] = [_body(body, secrets) for body in reply["bodies"]]
        reply["joints"] = [
            joint
            | {
                "fields": secrets.masked("joint", joint["fields"]),
                "values": _values(joint["values"], ("joint", joint["id"]), secrets),
                "tensions": []
                if secrets.hides(("joint", joint["id"]), "force")
                else joint["tensions"],
            }
            for joint in reply["joints"]
        ]
    if "system" in reply:
        reply["system"] = _values(reply["system"], _SYSTEM, secrets)
        if secrets.hides(_SYSTEM, "potential_energy"):  # which is the weight times a height
            del reply["weight"]
    if "settings" in reply:
        reply["settings"] = secrets.masked_scene(reply["settings"])
    if secrets.hides(_SYSTEM, "mean_speed"):
        reply.pop("histogram", None)
    return reply


def _body(body: Json, secrets: Secrets) -> Json:
    subject: Subject = ("body", body["id"])

    def shows(name: str) -> bool:
        known = (q for q in (_SIZES.get(name, name), f"{name}_force") if q in body["values"])
        return not secrets.hides(subject, next(known, "net_force"))

    fields = secrets.masked("body", body["fields"])
    if not shows("velocity"):
        fields = fields | {"velocity": (None, None)}
    if not shows("angular_velocity"):
        fields = fields | {"angular_velocity": None}
    return body | {
        "fields": fields,
        "values": _values(body["values"], subject, secrets),
        "vectors": {name: vector for name, vector in body["vectors"].items() if shows(name)},
        "forces": {name: vector for name, vector in body["forces"].items() if shows(name)},
        "named_forces": [force for force in body["named_forces"] if shows(force.kind)],
    }


def _values(values: Json, subject: Subject, secrets: Secrets) -> Json:
    return {name: None if secrets.hides(subject, name) else v for name, v in values.items()}
