"""The lab: a set-up, which is the document, and the run that is going on from it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NotRequired, Self, TypedDict

from gustlab._errors import Interrupted, SceneError
from gustlab._fields import Vector
from gustlab._loading import parse_scene
from gustlab._probes import Film, Probes, Source
from gustlab._snapshot import Snapshot
from gustlab._world import World
from gustlab.lab import newton_meter, stored_records, storing
from gustlab.lab.batch import Batch
from gustlab.lab.capacity import check_fits
from gustlab.lab.editor import Editor
from gustlab.lab.history import REPLAY_SECONDS
from gustlab.lab.instruments import Shown, read_instruments, sources_of_instruments
from gustlab.lab.layout import Layout, Patch
from gustlab.lab.measures import Measured, measure
from gustlab.lab.operations import Add, Fields, Operation, Remove, is_tuning
from gustlab.lab.run import Event
from gustlab.lab.track import Records
from gustlab.lab.undo import Step
from gustlab.lesson import QUANTITIES, Channel, Lesson, Measurement, Subject
from gustlab.model.bodies import BodySpec
from gustlab.model.scene import TUNING_SETTINGS, Scene


class Checkpoint(TypedDict):
    """A lab as plain data. `scene` is the present state, and `start` the set-up."""

    scene: Fields
    start: Fields
    tick: int
    paused: bool
    speed: float
    stop_at: NotRequired[float | None]
    seed: NotRequired[int]
    undo: NotRequired[list[Fields]]
    redo: NotRequired[list[Fields]]
    run: NotRequired[Fields | None]
    records: NotRequired[Fields]


class Origin(NamedTuple):
    """A set-up and one state of its run. Nothing in it is ever changed, so labs can share it."""

    setup: Layout
    start: Layout | None  # the set-up, if that is the state. Any other scene would be large.
    keyframe: Snapshot

    @classmethod
    def of(cls, stored: Checkpoint, specs: Mapping[str, BodySpec]) -> Self:
        """With the `body_specs` of that moment, all origins from one lab share those too."""
        setup = Layout.from_scene(stored["start"])
        world = _world_of(stored, setup)
        world._parts.roster.bodies.update(specs)
        return cls(setup, None if setup.patch_to(Layout.of(world)) else setup, world.snapshot())


class Lab:
    """The only thing that may change its world.

    A call that is refused has changed nothing. After `Interrupted` or `SimulationError`, the steps
    that were completed stand. After any exception that is no `GustlabError`, call `recover`.
    """

    def __init__(self, scene: Scene | Mapping[str, Any], *, max_bodies: int) -> None:
        self._editor = Editor(_build(scene, max_bodies), max_bodies)
        self.run = self._editor.run
        self.paused = self.world.settings.paused
        self.speed = 1.0
        self.stop_at: float | None = None  # the time at which a run pauses itself
        self._left_out: tuple[object, int] = (None, 0)

    @classmethod
    def from_origin(cls, origin: Origin, *, paused: bool, max_bodies: int) -> Self:
        """A lab with no past, in a small part of the time that building its world would take."""
        lab = cls(
            {}, max_bodies=max(max_bodies, len(origin.setup.bodies), len(origin.setup.joints))
        )
        lab._editor.resume(*origin)
        lab._draw_anew()
        lab.paused = paused
        return lab

    @classmethod
    def from_checkpoint(cls, stored: Checkpoint, *, max_bodies: int) -> Self:
        """A run that cannot be replayed to its stored state goes on from that, without its past."""
        start = stored["start"]
        lab = cls(start, max_bodies=max(max_bodies, len(start["bodies"]), len(start["joints"])))
        editor, past, records = lab._editor, stored.get("run"), stored.get("records", {})
        editor.undo_steps = list(map(Step.from_stored, stored.get("undo", [])))
        editor.redo_steps = list(map(Step.from_stored, stored.get("redo", [])))
        if past is None or not storing.replayed(lab.run, past, editor.setup, records):
            world = _world_of(stored, editor.setup)
            lab.run.restart(world, Layout.of(world).sharing(editor.setup.bodies.values()))
        if records:
            stored_records.restore(lab.run, records)
        editor.seed = stored.get("seed", editor.seed)  # first, as time zero is drawn from it
        if stored["tick"] < lab.run.last_tick:
            lab.seek(stored["tick"])
        if "seed" not in stored:
            lab._draw_anew()
        lab.paused, lab.speed, lab.stop_at = (
            stored["paused"],
            stored["speed"],
            stored.get("stop_at"),
        )
        return lab

    def checkpoint(self, *, with_past: bool = True, with_records: bool = False) -> Checkpoint:
        """Records are large, and of use only if the run is not replayable."""
        editor = self._editor
        stored = Checkpoint(
            scene=self.world.to_scene(),
            start=self.start_scene(),
            tick=self.world.tick,
            paused=self.paused,
            speed=self.speed,
        )
        if with_past:
            stored["stop_at"], stored["run"] = self.stop_at, storing.stored(self.run, editor.setup)
            stored["seed"] = editor.seed
            stored["undo"] = [step.stored() for step in editor.undo_steps if step.setup]
            stored["redo"] = [step.stored() for step in editor.redo_steps if step.setup]
        if with_records:
            stored["records"] = stored_records.stored(self.run)
        return stored

    def body_specs(self) -> dict[str, BodySpec]:
        return dict(self.world._parts.roster.bodies)

    @property
    def world(self) -> World:
        """For reading only, and not for keeping: a reset replaces it."""
        return self.run.world

    @property
    def size(self) -> int:
        """The count of its bodies or of its joints, whichever is larger."""
        parts = self.run.world._parts
        return max(len(parts.ids), len(parts.joints))

    @property
    def lesson(self) -> Lesson | None:
        return self.world.settings.lesson

    @property
    def seed(self) -> int:
        """From which the present run has drawn its scatter. Each reset has another."""
        return self._editor.seed

    @property
    def rewound(self) -> bool:
        """Whether a past tick is showing. Any change then discards what came after it."""
        return self.run.rewound

    @property
    def is_replayable(self) -> bool:
        """Whether a checkpoint without records brings the whole run back."""
        return self.run.first_tick == 0 and storing.is_storable(self.run)

    @property
    def generation(self) -> int:
        """Rises when the world jumps, as on a reset or a seek."""
        return self.run.generation

    @property
    def changes(self) -> object:
        """Differs whenever a checkpoint may."""
        return self.run.changes, self.paused, self.speed, self.stop_at

    @property
    def deeds(self) -> object:
        """The same, but for playing, pausing and the passing of time."""
        return self.run.changes - self.run.advances, self.speed, self.stop_at

    def has_retuned(self, name: str) -> bool:
        """Whether a parameter that moves something has changed since the run began."""
        begun = self.run.first_parameters
        is_bound = any(binding.uses([name]) for binding in self.world.settings.bindings)
        has_changed = name in begun and begun[name] != self.world.parameters.get(name)
        return self.world.tick > 0 and is_bound and has_changed

    def status(self) -> Fields:
        editor, run = self._editor, self.run
        if self._left_out[0] != (stamp := (run.generation, self.world.revision, editor.setup)):
            self._left_out = stamp, len(set(self.world.ids) - editor.setup.bodies.keys())
        return {
            "history": (run.history.first_tick, run.last_tick),
            "rewound": run.rewound,
            "can_undo": editor.can_take(editor.undo_steps),
            "can_redo": editor.can_take(editor.redo_steps),
            "stop_at": self.stop_at,
            "left_out": self._left_out[1],
        }

    def scene(self) -> Fields:
        return self.world.to_scene() | {"paused": self.paused}

    def start_scene(self) -> Fields:
        return self._editor.setup.to_scene()

    # Building

    def edit(
        self, edits: Sequence[Operation], gesture: str | None = None, *, start: bool = False
    ) -> Batch:
        """Apply all of the edits or none. With `start`, it is time zero whose motion they set."""
        if start and self.world.tick > 0:
            return self._editor.edit_setup(edits, gesture)
        generation = self.generation
        batch = self._editor.edit(edits, gesture)
        if self.generation != generation and any(map(is_tuning, edits)):
            self.paused |= self.world.settings.paused  # it has begun anew, as on a reset
        return batch

    def spawn(self, fields: Mapping[str, Any], *, as_edit: bool = False) -> str:
        """Add a body for this run. As an edit it can be undone, and at time zero it lasts."""
        edits, editor = [Add(op="add_body", fields=dict(fields))], self._editor
        batch = (
            editor.edit(edits, lasting=self.world.tick == 0) if as_edit else editor.drop_in(edits)
        )
        return batch.added_bodies[0]

    def remove(self, ids: Sequence[str]) -> None:
        """Unknown ids are skipped. It can be undone if any of them is part of the set-up."""
        present = [key for key in dict.fromkeys(ids) if key in self.world]
        edits, editor = [Remove(op="remove_body", id=key) for key in present], self._editor
        if not editor.setup.bodies.keys().isdisjoint(present):
            editor.edit(edits)
        elif edits:
            editor.drop_in(edits)

    def undo(self) -> None:
        self._travel(self._editor.undo_steps, self._editor.redo_steps)

    def redo(self) -> None:
        self._travel(self._editor.redo_steps, self._editor.undo_steps)

    def open(self, scene: Scene | Mapping[str, Any]) -> None:
        self._editor.open(_build(scene, self._editor.max_bodies))
        self._opened()

    def set_start(self) -> None:
        """Make the present state the set-up."""
        self._editor.start_from_here()

    # Time

    def advance(self, steps: int, *, collisions: int = 0, film: Film | None = None) -> list[Event]:
        """Step, paused or not. Returns all removals and that many of the strongest collisions."""
        world = self.run.world
        left = 0 if self.stop_at is None else round(self.stop_at / world.scale.step) - world.tick
        if stops := 0 < left <= steps:
            steps = left
        if steps <= 0:
            return []
        self._editor.settle()
        events = self.run.advance(steps, collisions, film)
        self.paused |= stops
        return events

    def reset(self, seed: int | None = None) -> None:
        """The scatter is drawn anew, from the seed if there is one."""
        self._editor.restart(self._editor.setup, seed=seed)
        self.paused |= self.world.settings.paused

    def seek(self, tick: int) -> None:
        """Time zero is always within reach, and is the set-up as it is now."""
        if tick > 0:
            self.run.seek(tick)
        elif self.run.last_tick > 0:
            self.run.show(*self._editor.drawn(self._editor.setup))
        self.paused = True

    def interrupt(self) -> None:
        """From another thread: make a call that is waiting for the engine raise `Interrupted`."""
        self.run.interrupt()

    def recover(self) -> None:
        """Pause at the last good state: the latest whole step, or else the set-up."""
        self.paused, self.run.recorder.is_stale = True, False
        try:
            self.run.seek(self.world.tick)
        except Interrupted:
            raise
        except Exception:  # the history itself leads into the fault
            self.reset()

    # Playing

    def blow(self, control: Vector) -> Vector:
        """Set the sum of people's wind controls. Returns it capped."""
        return self.run.blow(control)

    def grab(self, hand: str, body: str, point: Vector, *, max_speed: float | None = None) -> None:
        self.run.act("grab", hand, body, *point, max_speed)

    def move_grab(self, hand: str, target: Vector) -> None:
        if hand in self.run.hands:
            self.run.act("drag", hand, *target)

    def release(self, hand: str) -> None:
        if hand in self.run.hands:
            self.run.act("release", hand)

    def pull(self, angle: float | None) -> None:
        """Pull with the lesson's newton meter in this direction, or with None let go."""
        self._editor.settle()
        edits, meter = list[Operation](), (self.lesson or Lesson()).instruments.meter
        if newton_meter.is_attached(self.world):
            edits.append(Remove(op="remove_joint", id=newton_meter.METER))
        if angle is not None:
            if meter is None:
                raise SceneError.because("no_meter", "this scene has no newton meter")
            edits.append(
                Add(op="add_joint", fields=newton_meter.joint_for(self.world, meter, angle))
            )
        if edits:
            self._editor.drop_in(edits)

    # Measuring

    def read_instruments(
        self, pointer: str | None = None, seconds: float = REPLAY_SECONDS
    ) -> Shown:
        instruments = (self.lesson or Lesson()).instruments
        self.run.record(sources_of_instruments(instruments), seconds)
        return read_instruments(self.run, instruments, pointer)

    def instruments_need_replay(self, seconds: float) -> bool:
        sources = sources_of_instruments((self.lesson or Lesson()).instruments)
        return bool(self.run.short_of_past(sources, seconds))

    def values(self, subject: Subject) -> dict[str, float]:
        """Every quantity of a body, a joint or the system, now."""
        names = QUANTITIES[subject[0]]
        found = Probes([Source(*subject, name) for name in names]).read(self.world._parts)
        return dict(zip(names, found, strict=True))

    def needs_replay(self, channels: Sequence[Channel], seconds: float) -> bool:
        return bool(self.run.short_of_past(list(map(Source.of, channels)), seconds))

    def record(
        self, channels: Sequence[Channel], seconds: float = REPLAY_SECONDS, *, favour: bool = False
    ) -> Records:
        """Record these, with as much past as so many seconds replay.

        Records in `favour` are kept however many others are asked for.
        """
        run, sources = self.run, list(map(Source.of, channels))
        if favour:
            run.wanted.favour(sources)
        tracks = run.record(sources, seconds).tracks
        return Records([tracks[source] for source in sources], run.last_tick)

    @property
    def epoch(self) -> int:
        """Rises when recorded values that may have been read stop being true."""
        return self.run.lineage * 2**24 + self.run.recorder.revisions

    def measure(self, wish: Measurement, seconds: float = REPLAY_SECONDS) -> Measured:
        return measure(self.run, wish, seconds)

    def _draw_anew(self) -> None:
        """Or every pupil's copy would begin with the same draw."""
        if self.world.tick == 0 and any(each.scatter for each in self.world.settings.parameters):
            self._editor.restart(self._editor.setup)

    def _travel(self, source: list[Step], other: list[Step]) -> None:
        generation = self.generation
        self._editor.travel(source, other)
        if self.generation == generation:
            return
        if isinstance(taken := other[-1].setup, Patch) and "parameters" in taken.settings:
            self.paused |= self.world.settings.paused
        else:
            self._opened()

    def _opened(self) -> None:
        self.paused, self.speed, self.stop_at = self.world.settings.paused, 1.0, None


def _world_of(stored: Checkpoint, setup: Layout) -> World:
    """The stored state lacks the bindings of parts that the run had lost."""
    world = storing.world_at(stored["scene"], stored["tick"], stored.get("records", {}))
    world._configure({name: setup.settings[name] for name in TUNING_SETTINGS})
    return world


def _build(source: Scene | Mapping[str, Any], max_bodies: int) -> World:
    scene = parse_scene(source)
    check_fits(scene, max_bodies)
    return World.from_scene(scene.model_copy(update={"time": 0.0, "totals": None}))
