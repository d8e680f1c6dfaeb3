"""A lab that takes the protocol's commands."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from gustlab import Scene, SceneError, UnknownIdError
from gustlab.lab import REPLAY_SECONDS, Event, Lab, Measured, TooManyError, is_tuning
from gustlab.lesson import ClassQuestion
from gustlab_server import presets
from gustlab_server.errors import Refusal
from gustlab_server.lab import commands, records
from gustlab_server.lab.readout import Readouts
from gustlab_server.limits import LOGGED_COLLISIONS, PUPIL_REPLAY_SECONDS
from gustlab_server.wire import Json

_QUICK_BODIES = 100  # a world up to this size is edited or rebuilt within a few frames
_QUICK_READINGS = 24


class RoomLab(Lab):
    def __init__(self, scene: Scene | Mapping[str, Any], *, max_bodies: int) -> None:
        super().__init__(scene, max_bodies=max_bodies)
        self._readouts = Readouts()
        self._step_events: list[Event] = []

    def take_step_events(self) -> list[Event]:
        """The events of the latest `step` command, once."""
        events, self._step_events = self._step_events, []
        return events

    def measured_answer(self, question: ClassQuestion) -> Measured:
        """The index of the right choice, or the number that the record shows."""
        if question.choices or question.measure is None:
            return Measured(question.correct)
        return self.measure(question.measure)

    def is_slow(self, command: commands.LabCommand, *, for_host: bool) -> bool:
        """Whether handling it may take longer than a frame."""
        match command:
            case commands.Hits():
                return False
            case commands.Readout():
                return len(command.bodies) + len(command.joints) > _QUICK_READINGS
            case commands.Series():
                return self.needs_replay(command.channels, _replay_seconds(for_host))
            case commands.ReadInstruments():
                return self.instruments_need_replay(_replay_seconds(for_host))
            case commands.Edit():
                is_large = len(command.edits) + len(self.world) > _QUICK_BODIES
                return is_large or any(map(is_tuning, command.edits))  # which builds worlds
            case _:
                return True

    def handle(self, command: commands.LabCommand, *, for_host: bool) -> Json | None:
        """Carry out a client's command. Returns the reply to that client, if it has one."""
        if isinstance(command, commands.MeasureCommand):
            return self._handle_measuring(command, for_host=for_host)
        if isinstance(command, commands.EditCommand):
            return self._handle_edit(command)
        if isinstance(command, commands.Pull):
            self.pull(command.angle)
            return None
        return self._handle_time(command)

    def _handle_measuring(self, command: commands.MeasureCommand, *, for_host: bool) -> Json:
        seconds = _replay_seconds(for_host)
        match command:
            case commands.Readout():
                return self._readouts.read(self, command)
            case commands.Series():
                return records.series(self, command, seconds, favour=for_host)
            case commands.Hits():
                return records.hits(self, command)
            case commands.ReadInstruments():
                return records.instruments(self, command, seconds)
            case commands.Measure():
                results = [self.measure(wish, seconds)._asdict() for wish in command.measures]
                return {"type": "measured", "results": results}

    def _handle_edit(self, command: commands.EditCommand) -> Json | None:
        match command:
            case commands.Edit():
                batch = self.edit(command.edits, command.gesture, start=command.start)
                return {
                    "type": "edited",
                    "bodies": batch.added_bodies,
                    "joints": batch.added_joints,
                    "forces": batch.added_forces,
                }
            case commands.Undo():
                self.undo()
            case commands.Redo():
                self.redo()
            case commands.OpenScene():
                self.open(command.scene)
            case commands.OpenLesson():
                self.open(presets.for_room(command.name))
        return None

    def _handle_time(self, command: commands.TimeCommand) -> Json | None:
        match command:
            case commands.Pause():
                self.paused = command.paused
            case commands.Reset():
                self.reset()
            case commands.Step():
                self.paused = True
                self._step_events = self.advance(command.steps, collisions=LOGGED_COLLISIONS)
            case commands.Seek():
                self.seek(command.tick)
                return {"type": "sought", "tick": self.world.tick}
            case commands.SetSpeed():
                self.speed = command.speed
            case commands.StopAt():
                self.stop_at = command.time
            case commands.SetStart():
                self.set_start()
        return None


def _replay_seconds(for_host: bool) -> float:
    return REPLAY_SECONDS if for_host else PUPIL_REPLAY_SECONDS


@contextmanager
def refusing() -> Iterator[None]:
    """What a lab turns down is no fault, and has a code of the protocol."""
    try:
        yield
    except UnknownIdError as error:
        raise Refusal.of(error, "not_found") from None
    except TooManyError as error:
        raise Refusal.of(error, "full") from None
    except SceneError as error:
        raise Refusal.of(error) from None
