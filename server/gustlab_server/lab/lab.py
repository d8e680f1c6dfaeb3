"""The lab: the only thing that changes a room's world."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Self, TypedDict

from gustlab import Interrupted, Lesson, Scene, SceneError, UnknownIdError, World, parse_scene
from gustlab.lesson import Channel, ClassQuestion
from gustlab_server import presets
from gustlab_server.errors import Refusal
from gustlab_server.lab import commands, records
from gustlab_server.lab.capacity import TooManyError, check_fits, check_room_for
from gustlab_server.lab.editor import Editor
from gustlab_server.lab.layout import Layout
from gustlab_server.lab.probes import source_of
from gustlab_server.lab.readout import Readouts
from gustlab_server.lab.timeline import Event, Point
from gustlab_server.limits import LOGGED_COLLISIONS
from gustlab_server.wire import Json

_QUICK_BODIES = 100  # a world up to this size is edited or rebuilt within a few frames
_QUICK_READINGS = 24


class LabCheckpoint(TypedDict):
    """What outlasts a restart. History, undo and records do not."""

    scene: dict[str, Any]
    start: dict[str, Any]
    tick: int
    paused: bool
    speed: float


class Lab:
    """A world with its time, edits and measurements. It has no clock and no permissions.

    A call that raises `Refusal` has changed nothing. After `Interrupted` or `SimulationError`, the
    steps that were completed stand. After any other exception, call `recover`.
    """

    def __init__(self, scene: Scene | Mapping[str, Any], *, max_bodies: int) -> None:
        self._max_bodies = max_bodies
        with _refusing():
            world = self._build(scene)
        self._editor = Editor(world, Layout.of(world), max_bodies)
        self._timeline = self._editor.timeline
        self._readouts = Readouts(self._timeline)
        self._step_events: list[Event] = []
        self._paused = world.settings.paused
        self._speed = 1.0

    @classmethod
    def from_checkpoint(cls, checkpoint: LabCheckpoint, *, max_bodies: int) -> Self:
        lab = cls(checkpoint["start"], max_bodies=max(max_bodies, _parts(checkpoint["start"])))
        world = World.from_scene(checkpoint["scene"])
        world.tick = checkpoint["tick"]
        lab._timeline.restart(world)
        lab._paused, lab._speed = checkpoint["paused"], checkpoint["speed"]
        return lab

    def checkpoint(self) -> LabCheckpoint:
        return LabCheckpoint(
            scene=self.world.to_scene(),
            start=self.start_scene(),
            tick=self.world.tick,
            paused=self._paused,
            speed=self._speed,
        )

    @property
    def world(self) -> World:
        """For reading only, and not for keeping: a reset replaces it."""
        return self._timeline.world

    @property
    def lesson(self) -> Lesson | None:
        return self.world.settings.lesson

    @property
    def paused(self) -> bool:
        return self._paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._timeline.changes += paused != self._paused
        self._paused = paused

    @property
    def speed(self) -> float:
        return self._speed

    @property
    def rewound(self) -> bool:
        """Whether a past tick is showing. Any change then discards what came after it."""
        return self._timeline.rewound

    @property
    def generation(self) -> int:
        """Rises when the world jumps, as on a reset or a seek."""
        return self._timeline.generation

    @property
    def changes(self) -> int:
        """Rises whenever a checkpoint may differ."""
        return self._timeline.changes

    def status(self) -> Json:
        return {
            "history": (self._timeline.history.first_tick, self._timeline.last_tick),
            "rewound": self.rewound,
            "can_undo": self._editor.can_undo,
            "can_redo": self._editor.can_redo,
        }

    def scene(self) -> dict[str, Any]:
        return self.world.to_scene() | {"paused": self._paused}

    def start_scene(self) -> dict[str, Any]:
        return self._editor.start.to_scene()

    def advance(self, steps: int, *, collisions: int = 0) -> list[Event]:
        """Step, paused or not. Returns all removals and that many of the strongest collisions."""
        if steps <= 0:
            return []
        self._editor.settle()
        return self._timeline.advance(steps, collisions)

    def interrupt(self) -> None:
        """From another thread: make a call that is waiting for the engine raise `Interrupted`."""
        self._timeline.interrupt()

    def take_step_events(self) -> list[Event]:
        """The events of the latest `step` command, once."""
        events, self._step_events = self._step_events, []
        return events

    def recover(self) -> None:
        """Pause at the last good state: the latest whole step, or else the start."""
        self.paused = True
        try:
            self._timeline.seek(self.world.tick)
        except (Interrupted, Refusal):
            raise
        except Exception:  # the history itself leads into the fault
            self._editor.reset()

    def blow(self, control: Point) -> Point:
        """Set the sum of people's wind controls. Returns it capped."""
        return self._timeline.blow(control)

    def spawn(self, fields: Mapping[str, Any], *, as_edit: bool = False) -> str:
        """Add a body for this run. As an edit it can be undone, and at time zero it lasts."""
        own = dict(fields)
        with _refusing():
            if as_edit:
                add = commands.Add(op="add_body", fields=own)
                return self._editor.edit([add], lasting=self.world.tick == 0).added_bodies[0]
            check_room_for(len(self.world) + 1, self._max_bodies)
            return self._timeline.act(lambda world: world.add_body(own).id)

    def remove(self, ids: Sequence[str]) -> None:
        """Remove bodies for good. Unknown ids are skipped."""
        self._editor.remove(ids)

    def grab(
        self, hand: str, body_id: str, point: Point, *, max_speed: float | None = None
    ) -> None:
        limit = {} if max_speed is None else {"max_speed": max_speed}
        with _refusing():
            self._timeline.grab(hand, lambda w: w.grab(hand, body_id, point, **limit))

    def move_grab(self, hand: str, target: Point) -> None:
        if hand in self._timeline.hands:
            with _refusing():
                self._timeline.act(lambda world: world.move_grab(hand, target))

    def release(self, hand: str) -> None:
        if hand in self._timeline.hands:
            self._timeline.hands.remove(hand)
            self._timeline.act(lambda world: world.release(hand))

    def measured_answer(self, question: ClassQuestion) -> float | None:
        """The index of the right choice, or the number that the record shows, if it does yet."""
        if question.choices or question.measure is None:
            return question.correct
        return records.measure(self._timeline, question.measure)

    def favour(self, channels: Sequence[Channel]) -> None:
        """Keep the records of these channels, however many others are asked for."""
        self._timeline.recorder.favour(map(source_of, channels))

    def csv(self, request: commands.CsvRequest) -> str:
        return records.export(self._timeline, request)

    def is_slow(self, command: commands.LabCommand) -> bool:
        """Whether handling it may take longer than a frame."""
        match command:
            case commands.Pause() | commands.SetSpeed():
                return False
            case commands.Readout():
                return len(command.bodies) + len(command.joints) > _QUICK_READINGS
            case commands.Series():
                sources = map(source_of, command.channels)
                return bool(self._timeline.recorder.missing(sources, self.world))
            case commands.Edit():
                return len(command.edits) + len(self.world) > _QUICK_BODIES
            case _:
                return True

    def handle(self, command: commands.LabCommand) -> Json | None:
        """Carry out a client's command. Returns the reply to that client, if it has one."""
        with _refusing():
            if isinstance(command, commands.Readout):
                return self._readouts.read(command)
            if isinstance(command, commands.Series):
                return records.series(self._timeline, command)
            if isinstance(command, commands.EditCommand):
                return self._handle_edit(command)
            return self._handle_time(command)

    def _handle_edit(self, command: commands.EditCommand) -> Json | None:
        generation = self.generation
        match command:
            case commands.Edit():
                batch = self._editor.edit(command.edits, command.gesture)
                return {
                    "type": "edited",
                    "bodies": batch.added_bodies,
                    "joints": batch.added_joints,
                }
            case commands.Undo():
                self._editor.undo()
            case commands.Redo():
                self._editor.redo()
            case commands.OpenScene():
                self._editor.open(self._build(command.scene))
            case commands.OpenLesson():
                self._editor.open(self._build(presets.load(command.name)))
        if self.generation != generation:
            self._paused, self._speed = self.world.settings.paused, 1.0
        return None

    def _handle_time(self, command: commands.TimeCommand) -> Json | None:
        match command:
            case commands.Pause():
                self.paused = command.paused
            case commands.Reset():
                self._editor.reset()
                self.paused |= self.world.settings.paused
            case commands.Step():
                self.paused = True
                self._step_events = self.advance(command.steps, collisions=LOGGED_COLLISIONS)
            case commands.Seek():
                self._timeline.seek(command.tick)
                self.paused = True
                return {"type": "sought", "tick": self.world.tick}
            case commands.SetSpeed():
                self._speed = command.speed
                self._timeline.changes += 1
            case commands.SetStart():
                self._editor.open(World.from_scene(self.world.to_scene() | {"time": 0}))
        return None

    def _build(self, source: Scene | Mapping[str, Any]) -> World:
        scene = parse_scene(source)
        check_fits(scene, self._max_bodies)
        return World.from_scene(scene.model_copy(update={"time": 0.0}))  # It is the start.


def _parts(scene: Mapping[str, Any]) -> int:
    return max(len(scene["bodies"]), len(scene["joints"]))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except UnknownIdError as error:
        raise Refusal.of(error, "not_found") from None
    except TooManyError as error:
        raise Refusal.of(error, "full") from None
    except SceneError as error:
        raise Refusal.of(error) from None
