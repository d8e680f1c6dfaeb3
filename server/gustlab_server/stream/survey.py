"""Reads out of a world all that viewers need, as values that later steps leave alone.

A survey may run in a worker thread, so the event loop never has to read a large world.
"""

import heapq
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from msgspec import json
from numpy.typing import NDArray

from gustlab import BodySpec, SceneError, World
from gustlab.lab import Film, Lab, Secrets, expected_answer, figures_in, joined_bodies, problems_in
from gustlab_server.room.commands import View
from gustlab_server.room.spawning import fit
from gustlab_server.room.withheld import without_questions, without_theory
from gustlab_server.wire import Json, encode

# With these, ten frames a second stay within a phone's byte budget.
PHONE_BODIES = 120
PHONE_JOINTS = 40
PHONE_SPAWNED = 70  # places kept for the bodies that people added last
MAX_CONTACTS = 1000
_GOLDEN = 0.6180339887  # whose multiples spread most evenly between whole numbers

_MOTION_FIELDS = ("position", "angle", "velocity", "angular_velocity", "life", "track_piece")
_PHONE_FIELDS = (
    "n", "id", "shape", "radius", "size", "vertices", "points", "arcs", "mass_layout", "fixed",
    "motion", "look", "mass", "color", "label", "owner", "expires",
)  # fmt: skip

Poses = NDArray[np.float64]  # a row of x, y and angle for each body


@dataclass(frozen=True)
class Cast:
    """The bodies and joints that one kind of view shows, in the order of their handles."""

    rows: NDArray[np.intp]  # where each is among the world's bodies
    handles: NDArray[np.int64]
    still: NDArray[np.bool_]  # fixed, and without a `motion`
    descriptions: list[bytes]
    joints: str


@dataclass(frozen=True)
class Layout:
    """All that changes only with an edit."""

    screen: Cast
    phone: Cast
    handles: Mapping[str, int]
    extent: float  # m, the longer side of the scene
    scene: str
    scene_for_pupils: Mapping[View, str]
    scene_without_theory: str  # for their screens, during a class experiment


class Sight(NamedTuple):
    """A world at one moment."""

    layout: Layout
    tick: int
    cut: int
    poses: Poses
    status: Json
    contacts: str | None
    on_the_way: dict[int, Poses]  # by tick, since the sight before


class _Entry(NamedTuple):
    owner: int | None
    still: bool
    width: float
    label: str | None
    for_screen: bytes
    for_phone: bytes


# Copies of a scene, and a world before and after a jump, share their specs and so their entries.
_DESCRIBED: WeakKeyDictionary[BodySpec, tuple[object, _Entry]] = WeakKeyDictionary()


class Survey:
    def __init__(self) -> None:
        self._layout: Layout | None = None
        self._stamp = (-1, -1)
        self._shots: dict[int, Poses] = {}
        self._columns: tuple[NDArray[np.float64], ...] = ()  # the world's live arrays
        self._entries: dict[int, _Entry] = {}  # by serial
        self._revision = 0  # of the world, when those were made
        self._secrets = Secrets()

    def is_current(self, lab: Lab) -> bool:
        """Whether the next `take` has no bodies to describe."""
        return (lab.generation, lab.world.revision) == self._stamp

    def film(self, lab: Lab, every: int) -> Film:
        """For the steps before the next `take`."""

        def shoot(tick: int) -> None:
            if self.is_current(lab):
                self._shots[tick] = np.concatenate(self._columns, axis=1)

        self._shots = {}
        return Film(every, shoot)

    def take(self, lab: Lab, owners: Mapping[str, int], *, contacts: bool) -> Sight:
        world = lab.world
        stamp = (lab.generation, world.revision)
        shots, self._shots = self._shots, {}
        if self._layout is None or stamp != self._stamp:
            shots = {}
            if stamp[0] != self._stamp[0]:  # after a jump, a serial may name another body
                self._entries = {}
            self._layout = self._lay_out(lab, owners)
            self._stamp, self._columns = stamp, (world.positions, world.angles[:, None])
        poses = np.concatenate(self._columns, axis=1)
        points = _contacts(world) if contacts else None
        return Sight(self._layout, world.tick, lab.generation, poses, lab.status(), points, shots)

    def _lay_out(self, lab: Lab, owners: Mapping[str, int]) -> Layout:
        world, specs = lab.world, lab.body_specs()
        problems = problems_in(lab.start_scene(), world.settings)
        # All screens share these descriptions, so the teacher's too has no hidden value in them.
        if (secrets := Secrets.of(world.settings)) != self._secrets:
            self._secrets, self._entries = secrets, {}
        ids = list(world.ids)
        serials: list[int] = world.serials.tolist()
        entries = []
        for body, serial, revision in zip(ids, serials, world.revisions.tolist(), strict=True):
            entry = self._entries.get(serial)
            owner = owners.get(body)
            if entry is None or revision > self._revision or entry.owner != owner:
                entry = _entry_of(world, specs[body], serial, owner, secrets)
            entries.append(entry)
        self._entries, self._revision = dict(zip(serials, entries, strict=True)), world.revision

        def cast(rows: list[int], descriptions: list[bytes], joints: list[Json]) -> Cast:
            index = np.array(rows, dtype=np.intp)
            message = encode({"type": "joints", "joints": joints})
            still = np.array([entries[row].still for row in rows], dtype=bool)
            return Cast(index, world.serials[index], still, descriptions, message)

        joints = [secrets.masked("joint", joint.to_dict()) for joint in world.joints()]
        chosen = _choose_for_phone(entries)
        known = {ids[row] for row in chosen}
        among_chosen = [joint for joint in joints if known.issuperset(joined_bodies(joint))]
        settings = world.settings.model_dump(mode="json", exclude={"version"})
        forces = [force.to_dict() for force in world.forces()]
        scene = {"type": "scene", **settings, "forces": forces, "fit": fit(world.settings.size)}
        labels = [entry.label for entry in entries if entry.label]
        shown = _with_figures(secrets.masked_scene(without_questions(scene)), labels, world)
        whole = _with_figures(scene, labels, world) | _for_the_author(world, problems)
        of_graphs = [_told(one) for one in problems if one.field[1] == "graphs"]
        shown |= {"problems": of_graphs, "expected": {}}
        brief = _with_figures(shown | {"lesson": _for_phones(shown["lesson"])}, labels, world)
        return Layout(
            screen=cast(list(range(len(ids))), [entry.for_screen for entry in entries], joints),
            phone=cast(chosen, [entries[r].for_phone for r in chosen], among_chosen[:PHONE_JOINTS]),
            handles=dict(zip(ids, serials, strict=True)),
            extent=max(world.settings.size),
            scene=encode(shown if world.settings.sealed else whole),
            scene_for_pupils={"screen": encode(shown), "phone": encode(brief)},
            scene_without_theory=encode(_with_figures(without_theory(shown), labels, world)),
        )


def _with_figures(scene: Json, labels: list[str], world: World) -> Json:
    """With the numbers that its texts ask for."""
    texts = chain(_texts(scene["lesson"]), _texts([scene["forces"], scene["scenery"]]), labels)
    return scene | {"figures": figures_in(texts, world.settings.parameters)}


def _for_the_author(world: World, problems: list[SceneError]) -> Json:
    lesson = world.settings.lesson
    steps = lesson.assignment.steps if lesson and lesson.assignment else []
    asked = [*lesson.class_questions, *steps] if lesson else []
    expected = {one.expected: expected_answer(one, world.settings) for one in asked if one.expected}
    return {"problems": [*map(_told, problems)], "expected": expected}


def _told(problem: SceneError) -> Json:
    said = {"message": str(problem), "reason": problem.reason, "values": problem.values}
    return {"code": "invalid", **said, "field": problem.field}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


def _entry_of(
    world: World, spec: BodySpec, serial: int, owner: int | None, secrets: Secrets
) -> _Entry:
    body = world.body(spec.id or "")
    steps = None if (life := body.life) is None else math.ceil(round(life / world.scale.step, 6))
    own = {"n": serial, "owner": owner, "expires": None if steps is None else world.tick + steps}
    circumstances = own, body.mass, secrets
    if (known := _DESCRIBED.get(spec)) is None or known[0] != circumstances:
        described = own | secrets.masked("body", body.to_dict())
        known = _DESCRIBED[spec] = circumstances, _entry(described)
    return known[1]


def _entry(described: Json) -> _Entry:
    for name in _MOTION_FIELDS:
        del described[name]
    brief = {name: described[name] for name in _PHONE_FIELDS}
    width, still = _width(described), described["fixed"] and not described["motion"]
    texts = json.encode(described), json.encode(brief)
    return _Entry(described["owner"], still, width, described["label"], *texts)


def _width(body: Json) -> float:
    """Roughly, to tell large bodies from small ones."""
    if corners := body["vertices"] or body["points"]:
        return float(np.ptp(corners, axis=0).max())
    return float(max(body["size"] or [2 * body["radius"]]))


def _for_phones(lesson: Json | None) -> Json | None:
    instruments = lesson["instruments"] if lesson else {}
    if lesson and lesson["readouts"] is not None:  # or its description would speak them
        return {"instruments": instruments, "readouts": lesson["readouts"]}
    return {"instruments": instruments} if any(instruments.values()) else None


def _choose_for_phone(entries: list[_Entry]) -> list[int]:
    """The rows of the newest spawned bodies and of the largest others, ascending."""
    rows = range(len(entries))
    if len(entries) <= PHONE_BODIES:
        return list(rows)
    spawned = set([row for row in rows if entries[row].owner is not None][-PHONE_SPAWNED:])
    others = (row for row in rows if row not in spawned)
    # Of equal ones it takes a sample from all over, where the first would be one layer of a pile.
    room = PHONE_BODIES - len(spawned)
    largest = heapq.nlargest(room, others, key=lambda r: (entries[r].width, r * _GOLDEN % 1))
    return sorted([*spawned, *largest])


def _contacts(world: World) -> str:
    points = world.contact_points()
    stride = math.ceil(len(points) / MAX_CONTACTS) or 1
    decimals = 3 + max(0, -math.floor(math.log10(world.scale.length)))
    return encode({"type": "contacts", "points": points[::stride, :4].round(decimals).ravel()})
