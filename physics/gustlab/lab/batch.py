"""Applies a batch of edits to a world."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

from gustlab import limits
from gustlab._body import Body
from gustlab._errors import SceneError, naming
from gustlab._joint import Joint
from gustlab._parts.joints import remove_joints
from gustlab._world import World
from gustlab.lab import bindings
from gustlab.lab.capacity import check_room_for, check_speeds
from gustlab.lab.duplicating import copied_bodies, copied_joint, without_id
from gustlab.lab.journal import Journal, joint_in
from gustlab.lab.layout import (
    Patch,
    changed_fields,
    forces_within,
    joined_bodies,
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
from gustlab.lab.refitting import Refitting
from gustlab.model.parameters import Binding
from gustlab.model.scene import Settings


class Batch:
    """The edits of one command. It is not atomic by itself: the caller restores on failure."""

    def __init__(self, world: World, max_bodies: int = limits.MAX_BODIES) -> None:
        self._world = world
        self._max_bodies = max_bodies
        self._journal = Journal(world)
        self.refitting = Refitting(world, self._journal)
        self._copied: list[Binding] = []  # whose fields were copied with them
        self._edited_joints: set[str] = set()  # not those that were only fitted to their bodies
        self._cut_joints: set[str] = set()  # of the run, while the set-up keeps them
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
            with naming(f"a formula for {key or 'the world'}: "):
                if isinstance(edit, Update) and edit.op == "update_body" and not relabel:
                    self._update_body(self._world.body(key), edit.fields)
                else:
                    self._run(edit)
        self.refitting.move_bodies()
        self.refitting.fit_joints()

    def lasts(self, joint: str, change: Fields | None) -> bool:
        """Whether a change of a joint during a run is meant for the set-up too."""
        return joint not in self._cut_joints and (change is None or joint in self._edited_joints)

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
            self.work_out(outdated, bindings.true_values(world))

    def _run_all(self, edits: Sequence[Operation]) -> None:
        for are_removals, group in groupby(enumerate(edits), lambda e: isinstance(e[1], Remove)):
            if are_removals:
                self._remove([edit for _, edit in group if isinstance(edit, Remove)])
                continue
            for index, edit in group:
                with naming(f"edits[{index}]: " if len(edits) > 1 else ""):
                    self._run(edit)
                check_room_for(len(self.added_joints), self._max_bodies, "joints")
        if self.added_joints:
            check_room_for(len(self._world.joints()), self._max_bodies, "joints")
        self.refitting.move_bodies()
        self.refitting.fit_joints()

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
                self.refitting.follow_bodies(key)
        self.refitting.move_bodies()
        with suppress(SceneError):  # the next step pulls together what cannot be fitted
            self.refitting.fit_joints()

    def patches(self) -> tuple[Patch, Patch]:
        """What the batch did, and what takes it back."""
        return self._journal.patches()

    def _run(self, edit: Operation) -> None:
        world = self._world
        match edit:
            case Add(op="add_body"):
                [key] = self._add_bodies([edit.fields])
                check_speeds(world.body(key), edit.fields, world.scale)
            case Add(op="add_force"):
                self._add_force(edit.fields)
            case Update(op="update_force"):
                self._journal.note_settings()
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
        self._journal.note_settings()
        forces = settings.pop("forces", [])
        if not isinstance(forces, list):
            raise SceneError("expected a list").at("forces")
        if "forces" in fields:  # first, as the old ones need not fit a new scale
            for force in world.forces():
                world.remove_force(force)
        world._configure(settings)
        for force in forces:
            world.add_force(force)

    def _forces_on(self, bodies: Collection[str]) -> list[Fields]:
        return [force.to_dict() for force in self._world.forces() if force.body in bodies]

    def _add_force(self, fields: Fields) -> None:
        self._journal.note_settings()
        self.added_forces.append(self._world.add_force(fields).id)

    def _add_bodies(self, bodies: list[Fields]) -> list[str]:
        if not bodies:
            return []
        check_room_for(len(self._world) + len(bodies), self._max_bodies)
        self._journal.note_new(*(added := self._world.add_bodies(bodies)))
        keys = [body.id for body in added]
        self.added_bodies += keys
        return keys

    def _edit_body(self, body: Body, fields: Fields) -> None:
        label, stated = body.label or "", f"{body.mass:g} kg"
        self._update_body(body, fields)
        check_speeds(body, fields, self._world.scale)
        # A label such as "2 kg" would otherwise lie about the new mass.
        if "mass" in fields and "label" not in fields and label.partition(",")[0] == stated:
            body.label = f"{body.mass:g} kg{label.removeprefix(stated)}"[: limits.MAX_TEXT_LENGTH]

    def _update_body(self, body: Body, fields: Fields) -> None:
        self._journal.note(body)
        if "vertices" in fields:  # its origin moves, and with that its anchors and pushes
            if self._forces_on([body.id]):
                self._journal.note_settings()
            self._journal.note(*self.refitting.joints_of([body.id]))
        body.update(**fields)
        self.refitting.body_edited(body.id, fields)

    def _remove(self, edits: list[Remove]) -> None:
        """All at once, as each removal repacks the whole world."""
        joints = [self._world.joint(edit.id).id for edit in edits if edit.op.endswith("joint")]
        self._cut_joints.update(edit.id for edit in edits if edit.op == "cut_joint")
        for edit in edits:
            if edit.op == "remove_force":
                self._journal.note_settings()
                self._world.remove_force(edit.id)
        bodies = [edit.id for edit in edits if edit.op == "remove_body"]
        self._remove_bodies(bodies)
        self._remove_joints(joints)
        gone = {key for key in self._journal.joints if not joint_in(self._world, key)}
        gone -= self._cut_joints
        self._remove_instruments(set(bodies), gone)
        self._remove_scenery(set(bodies), gone)

    def _remove_scenery(self, bodies: set[str], joints: set[str]) -> None:
        """A blank piece keeps its place in the list, by which bindings know the others."""
        blank = {"body": None, "joint": None, "path": "", "label": None}
        scenery = self._world.settings.scenery
        left = [
            piece.model_copy(update=blank)
            if piece.body in bodies or piece.joint in joints
            else piece
            for piece in scenery
        ]
        if left != scenery:
            self._configure({"scenery": left})

    def _remove_instruments(self, bodies: set[str], joints: set[str]) -> None:
        """They go with what they are on. Slotted masses would tell a hidden hanger's mass."""
        if (lesson := self._world.settings.lesson) is None:
            return
        if (left := lesson.instruments.without(bodies, joints)) != lesson.instruments:
            self._configure({"lesson": lesson.model_copy(update={"instruments": left})})

    def _remove_bodies(self, keys: list[str]) -> None:
        joints = self.refitting.joints_of(keys)
        self._journal.note(*map(self._world.body, keys), *joints)
        if self._forces_on(set(keys)):
            self._journal.note_settings()
        self._world.remove_bodies(keys)
        if joints:
            self.refitting.joints_removed()

    def _add_joint(self, fields: Fields) -> None:
        self._journal.note_new(joint := self._world.add_joint(fields))
        self.added_joints.append(joint.id)
        self._edited_joints.add(joint.id)
        self.refitting.joint_added(joint.id, fields)

    def _update_joint(self, joint: Joint, fields: Fields) -> None:
        self._journal.note(joint)
        joint._replace(fields)
        self._edited_joints.add(joint.id)
        self.refitting.joint_edited(joint.id, fields)

    def _remove_joints(self, keys: list[str]) -> None:
        """Those that have not already gone with a body."""
        if joints := [j for key in dict.fromkeys(keys) if (j := joint_in(self._world, key))]:
            self._journal.note(*joints)
            remove_joints(self._world._parts, [joint.id for joint in joints])
            self.refitting.joints_removed()

    def _write_joint(self, key: str, fields: Fields) -> None:
        if any(body not in self._world for body in joined_bodies(fields)):
            return
        if joint := joint_in(self._world, key):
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
        for joint in self.refitting.joints_of(copies):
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
