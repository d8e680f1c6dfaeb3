"""Applies a batch of edits to a world and notes what they changed."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import groupby

from gustlab import limits
from gustlab._body import Body
from gustlab._errors import SceneError, UnknownIdError, out_of_range
from gustlab._joint import Joint
from gustlab._rigging import Rigging, is_strained
from gustlab._world import World
from gustlab.lab import bindings
from gustlab.lab.capacity import check_room_for
from gustlab.lab.duplicating import copied_bodies, copied_joint, without_id
from gustlab.lab.layout import (
    Parts,
    Patch,
    changed_fields,
    changed_parts,
    forces_within,
    joined_bodies,
    settings_of,
    without_motion,
)
from gustlab.lab.operations import (
    Add,
    Duplicate,
    Fields,
    Operation,
    Remove,
    SetParameter,
    Update,
    UpdateWorld,
)
from gustlab.model.joints.kind import SLACK
from gustlab.model.joints.pin import Pin
from gustlab.model.joints.spec import KINDS
from gustlab.model.parameters import Binding
from gustlab.model.scale import Scale
from gustlab.model.scene import Settings

_PLACEMENT = {"position", "angle"}
STARTS = frozenset({"rest_angle", "rest_offset"})


class Batch:
    """The edits of one command. It is not atomic by itself: the caller restores on failure."""

    def __init__(self, world: World, max_bodies: int = limits.MAX_BODIES) -> None:
        self._world = world
        self._max_bodies = max_bodies
        self._old_settings: Fields = {}
        self._old_bodies: Parts = {}
        self._old_joints: Parts = {}
        self._rigging: Rigging | None = None
        self._moved: dict[str, None] = {}  # an ordered set: a replay must take the same path
        self._anchored: dict[str, bool] = {}  # by joint id: whether end a leads
        self._copied: list[Binding] = []  # whose fields were copied with them
        self.set_lengths: dict[str, None] = {}
        self.set_starts: set[str] = set()  # joints whose rest angle or offset was typed
        self.edited_joints: set[str] = set()  # not those that were only fitted to their bodies
        self.cut_joints: set[str] = set()  # of the run, while the set-up keeps them
        self.added_bodies: list[str] = []
        self.added_joints: list[str] = []
        self.added_forces: list[str] = []

    def run(self, edits: Sequence[Operation]) -> None:
        world, before = self._world, self._world.settings
        self._run_all(edits)
        if world.settings.bindings:
            self._follow_bindings(before)

    def work_out(
        self, wanted: Sequence[Binding], values: Mapping[str, float], *, relabel: bool = True
    ) -> None:
        """Set the fields of these bindings. Without `relabel`, a label keeps the mass it states."""
        for (_, key), edit in bindings.edits_for(self._world, wanted, values):
            with _naming(f"a formula for {key or 'the world'}: "):
                if isinstance(edit, Update) and edit.op == "update_body" and not relabel:
                    self._update_body(self._world.body(key), edit.fields)
                else:
                    self._run(edit)
        self._slide_to_set_lengths()
        self._refit_joints()

    def lasts(self, joint: str, change: Fields | None) -> bool:
        """Whether a change of a joint during a run is meant for the set-up too."""
        return joint not in self.cut_joints and (change is None or joint in self.edited_joints)

    def _follow_bindings(self, before: Settings) -> None:
        world = self._world
        after, (done, back) = world.settings, self.patches()
        outdated = [new for new in bindings.outdated(before, after) if new not in self._copied]
        bindings.check_targets(world, [new for new in outdated if new not in before.bindings])
        if world.tick > 0:  # what changes for this run alone ends no binding
            joints = {k: j for k, j in done.joints.items() if self.lasts(k, j)}
            done = Patch(done.settings, without_motion(done.bodies, world), joints)
        kept = bindings.surviving(after.bindings, done, back, spared=outdated)
        if kept != after.bindings:
            self._configure({"bindings": kept})
        if outdated:
            self.work_out(outdated, world.parameters)

    def _run_all(self, edits: Sequence[Operation]) -> None:
        for are_removals, group in groupby(enumerate(edits), lambda e: isinstance(e[1], Remove)):
            if are_removals:
                self._remove([edit for _, edit in group if isinstance(edit, Remove)])
                continue
            for index, edit in group:
                with _naming(f"edits[{index}]: " if len(edits) > 1 else ""):
                    self._run(edit)
                check_room_for(len(self.added_joints), self._max_bodies, "joints")
        if self.added_joints:
            check_room_for(len(self._world.joints()), self._max_bodies, "joints")
        self._slide_to_set_lengths()
        self._refit_joints()

    def write(self, patch: Patch) -> None:
        """Apply a patch, leaving out what concerns bodies and joints that have since gone."""
        world = self._world
        forces = patch.settings.get("forces")
        if patch.settings:  # the forces wait for their bodies
            self._configure(patch.settings | ({} if forces is None else {"forces": []}))
        for key, fields in patch.bodies.items():
            if fields is not None and key in world:
                self._update_body(world.body(key), fields)
        absent = (new for key, new in patch.bodies.items() if key not in world)
        self._add_bodies([fields for fields in absent if fields and "id" in fields])
        for key, fields in patch.joints.items():
            if fields is not None:
                self._write_joint(key, fields)
        if forces:
            self._configure({"forces": forces_within(forces, world)})
        self._remove_bodies([k for k, new in patch.bodies.items() if new is None and k in world])
        self._remove_joints([key for key, new in patch.joints.items() if new is None])

    def adapt(self, patch: Patch, typed: Collection[str] = ()) -> None:
        """Apply a patch that was made when the bodies were elsewhere, and leave them in place.

        A joint that it adds is fitted to them, unless its length is `typed`.
        """
        self.write(Patch(patch.settings, without_motion(patch.bodies, self._world), patch.joints))
        for key in self.added_joints:
            if key not in typed:
                self.set_lengths.pop(key, None)
                self._anchored[key] = True
        self._slide_to_set_lengths()
        with suppress(SceneError):  # the next step pulls together what cannot be fitted
            self._refit_joints()

    def patches(self) -> tuple[Patch, Patch]:
        """What the batch did, and what takes it back."""
        world = self._world
        settings = settings_of(world) if self._old_settings else {}
        bodies = {k: world.body(k).to_dict() if k in world else None for k in self._old_bodies}
        joints = {k: j.to_dict() if (j := self._joint(k)) else None for k in self._old_joints}
        return (
            Patch(
                changed_fields(self._old_settings, settings),
                changed_parts(self._old_bodies, bodies),
                changed_parts(self._old_joints, joints),
            ),
            Patch(
                changed_fields(settings, self._old_settings),
                changed_parts(bodies, self._old_bodies),
                changed_parts(joints, self._old_joints),
            ),
        )

    @property
    def rigging(self) -> Rigging:
        if self._rigging is None:
            self._rigging = Rigging(self._world._parts)
        return self._rigging

    def _joints_of(self, bodies: Collection[str]) -> list[Joint]:
        return list(map(self._world.joint, self.rigging.joints_of(bodies))) if bodies else []

    def _run(self, edit: Operation) -> None:
        world = self._world
        match edit:
            case Add(op="add_body"):
                [key] = self._add_bodies([edit.fields])
                _check_speeds(world.body(key), edit.fields, world.scale)
            case Add(op="add_force"):
                self._add_force(edit.fields)
            case Update(op="update_force"):
                self._note_settings()
                world.force(edit.id).update(**edit.fields)
            case Add():
                self._add_joint(edit.fields)
            case Update(op="update_body"):
                self._edit_body(world.body(edit.id), edit.fields)
            case Update():
                self._update_joint(world.joint(edit.id), edit.fields)
            case Duplicate():
                self._duplicate(edit)
            case UpdateWorld():
                self._configure(edit.fields)
            case SetParameter():
                self._configure({"parameters": bindings.with_value(world, edit.name, edit.value)})

    def _configure(self, fields: Fields) -> None:
        world, settings = self._world, dict(fields)
        self._note_settings()
        forces = settings.pop("forces", [])
        if not isinstance(forces, list):
            raise SceneError("expected a list").at("forces")
        if "forces" in fields:  # first, as the old ones need not fit a new scale
            for force in world.forces():
                world.remove_force(force)
        world._configure(settings)
        for force in forces:
            world.add_force(force)

    def _note_settings(self) -> None:
        self._old_settings = self._old_settings or settings_of(self._world)

    def _forces_on(self, bodies: Collection[str]) -> list[Fields]:
        return [force.to_dict() for force in self._world.forces() if force.body in bodies]

    def _add_force(self, fields: Fields) -> None:
        self._note_settings()
        self.added_forces.append(self._world.add_force(fields).id)

    def _add_bodies(self, bodies: list[Fields]) -> list[str]:
        if not bodies:
            return []
        check_room_for(len(self._world) + len(bodies), self._max_bodies)
        keys = [body.id for body in self._world.add_bodies(bodies)]
        for key in keys:
            self._old_bodies.setdefault(key, None)
        self.added_bodies += keys
        return keys

    def _edit_body(self, body: Body, fields: Fields) -> None:
        label, stated = body.label or "", f"{body.mass:g} kg"
        self._update_body(body, fields)
        _check_speeds(body, fields, self._world.scale)
        # A label such as "2 kg" would otherwise lie about the new mass.
        if "mass" in fields and "label" not in fields and label.partition(",")[0] == stated:
            body.label = f"{body.mass:g} kg{label.removeprefix(stated)}"[: limits.MAX_TEXT_LENGTH]

    def _update_body(self, body: Body, fields: Fields) -> None:
        self._old_bodies.setdefault(body.id, body.to_dict())
        if "vertices" in fields:  # its origin moves, and with that its anchors and pushes
            if self._forces_on([body.id]):
                self._note_settings()
            for joint in self._joints_of([body.id]):
                self._old_joints.setdefault(joint.id, joint.to_dict())
        body.update(**fields)
        if _PLACEMENT & fields.keys():
            self._moved[body.id] = None

    def _remove(self, edits: list[Remove]) -> None:
        """All at once, as each removal repacks the whole world."""
        joints = [self._world.joint(edit.id).id for edit in edits if edit.op.endswith("joint")]
        self.cut_joints.update(edit.id for edit in edits if edit.op == "cut_joint")
        for edit in edits:
            if edit.op == "remove_force":
                self._note_settings()
                self._world.remove_force(edit.id)
        bodies = [edit.id for edit in edits if edit.op == "remove_body"]
        self._remove_bodies(bodies)
        self._remove_joints(joints)
        self._remove_instruments(set(bodies))

    def _remove_instruments(self, bodies: set[str]) -> None:
        """They go with what they are on. Slotted masses would tell a hidden hanger's mass."""
        if (lesson := self._world.settings.lesson) is None:
            return
        joints = {key for key in self._old_joints if not self._joint(key)} - self.cut_joints
        if (left := lesson.instruments.without(bodies, joints)) != lesson.instruments:
            self._configure({"lesson": lesson.model_copy(update={"instruments": left})})

    def _remove_bodies(self, keys: list[str]) -> None:
        for key in keys:
            self._old_bodies.setdefault(key, self._world.body(key).to_dict())
        joints = self._joints_of(keys)
        for joint in joints:
            self._old_joints.setdefault(joint.id, joint.to_dict())
        if self._forces_on(set(keys)):
            self._note_settings()
        self._world.remove_bodies(keys)
        if joints:
            self._rigging = None

    def _add_joint(self, fields: Fields) -> None:
        key = self._world.add_joint(fields).id
        self._old_joints.setdefault(key, None)
        self.added_joints.append(key)
        self.edited_joints.add(key)
        self._rigging = None
        self._note_typed(key, fields)

    def _note_typed(self, key: str, fields: Fields) -> None:
        if fields.get("length") is not None:
            self.set_lengths[key] = None
        if any(fields.get(name) is not None for name in STARTS):
            self.set_starts.add(key)

    def _update_joint(self, joint: Joint, fields: Fields) -> None:
        self._old_joints.setdefault(joint.id, joint.to_dict())
        joint._replace(fields)
        self.edited_joints.add(joint.id)
        self._note_typed(joint.id, fields)
        if fields.keys() & {"a", "b", "via"}:
            self._rigging = None
        if fields.keys() & {"a", "b", "anchor_a", "anchor_b", "via", "type", "spool_a", "axis"}:
            self._anchored[joint.id] = "anchor_a" in fields or "anchor_b" not in fields

    def _remove_joints(self, keys: list[str]) -> None:
        """Those that have not already gone with a body."""
        joints = list(filter(None, map(self._joint, dict.fromkeys(keys))))
        for joint in joints:
            self._old_joints.setdefault(joint.id, joint.to_dict())
        if joints:
            self._world._parts.remove_joints([joint.id for joint in joints])
            self._rigging = None

    def _write_joint(self, key: str, fields: Fields) -> None:
        if any(body not in self._world for body in joined_bodies(fields)):
            return
        if joint := self._joint(key):
            self._update_joint(joint, fields)
        elif "id" in fields:
            self._add_joint(fields)

    def _duplicate(self, edit: Duplicate) -> None:
        world, bound = self._world, list[Binding]()
        follow = partial(bindings.for_copy, world.settings.bindings)
        bodies = copied_bodies(world, edit)
        copies = dict(zip(bodies, self._add_bodies([*bodies.values()]), strict=True))
        for key, copy in copies.items():
            bound += follow(("body", key), copy, {"position"})
        for force in self._forces_on(copies):
            self._add_force(without_id(force) | {"body": copies[force["body"]]})
            bound += follow(("force", force["id"]), self.added_forces[-1], ())
        for joint in self._joints_of(copies):
            if (fields := copied_joint(world, joint, copies, edit.offset)) is not None:
                moved = changed_fields(joint.to_dict(), fields)
                self._add_joint(fields)
                bound += follow(("joint", joint.id), self.added_joints[-1], moved)
        self._bind_copies(bound)

    def _bind_copies(self, new: list[Binding]) -> None:
        if new:
            targets = {binding.target for binding in new}  # an id may have been in use before
            others = [old for old in self._world.settings.bindings if old.target not in targets]
            self._configure({"bindings": others + new})
            self._copied += new

    def _slide_to_set_lengths(self) -> None:
        """As `Joint.update` does, but once all of the batch is in place."""
        for joint in filter(None, map(self._joint, self.set_lengths)):
            if self._world.tick == 0:
                for key, position in self.rigging.moves_to_fit(joint._spec, joint.ends).items():
                    self._update_body(self._world.body(key), {"position": position})

    def _refit_joints(self) -> None:
        """So that nothing jumps at the next step."""
        leads = {j.id: j.a in self._moved for j in self._joints_of(self._moved)} | self._anchored
        for key, follow_a in leads.items():
            joint = self._joint(key)
            if joint is None or key in self.set_lengths:
                continue
            if fields := _fields_to_fit(self._world, joint, follow_a=follow_a):
                self._old_joints.setdefault(key, joint.to_dict())
                with _naming(f"{joint.type} {key!r}: "):
                    joint._replace(fields)

    def _joint(self, key: str) -> Joint | None:
        try:
            return self._world.joint(key)
        except UnknownIdError:
            return None


def _fields_to_fit(world: World, joint: Joint, *, follow_a: bool) -> Fields:
    """What makes a joint match where its ends are."""
    spec, slack = joint._spec, SLACK * world.scale.length
    if issubclass(kind := KINDS[spec.type], Pin):
        return kind.refit(spec, world._parts.held_by(spec), slack, follow_a)
    length = joint.current_length / (spec.factor(world.time) or 1.0)
    return {"length": length} if is_strained(spec, length, slack) else {}


def _check_speeds(body: Body, given: Fields, scale: Scale) -> None:
    """Only those that a command has just set: a run may have taken the others past the limit."""
    fastest = limits.MAX_SPEED * scale.of("m/s")
    if "velocity" in given and body.speed > fastest:
        raise SceneError.because(
            "too_fast",
            "expected 0 to {high:g} {unit}, got {got:g}",
            high=fastest,
            unit="m/s",
            got=body.speed,
        ).at("velocity")
    spin, most = body.angular_velocity, limits.MAX_SPIN * scale.of("rad/s")
    if "angular_velocity" in given and abs(spin) > most:
        raise out_of_range(-most, most, "rad/s", spin).at("angular_velocity")


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except SceneError as error:
        raise error.saying(f"{place}{error}") from None
