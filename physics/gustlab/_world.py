"""The world: load it, change it, step it."""

# The lab is built on this class, so the methods that hand a script's work to it import it late.
# ruff: noqa: PLC0415

import math
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from gustlab import _fields as kind
from gustlab import limits
from gustlab._arguments import checked, checked_count, checked_vector
from gustlab._building import Building
from gustlab._encode.bodies import frame_rows
from gustlab._encode.shapes import OUTLINE_TABLES
from gustlab._errors import SceneError, SimulationError
from gustlab._fields import Vector
from gustlab._gates import Passages, still_blocking, take_crossings, write_beams
from gustlab._hands import Hands
from gustlab._joint_state import remove_ended, weld_stuck
from gustlab._kernels.constants import FIRST_BODY
from gustlab._kernels.step import STEP_ON
from gustlab._loading import SceneSource, parse_scene
from gustlab._probes import Probes
from gustlab._results import Passage, Removal
from gustlab._snapshot import Snapshot
from gustlab.lessons import lesson_scene
from gustlab.model.parameters import without_loose_bindings
from gustlab.model.scale import SI, Scale
from gustlab.model.scene import DEFAULT_SIZE, DOCUMENT_SETTINGS, TUNING_SETTINGS, Scene, Settings

if TYPE_CHECKING:
    from gustlab.lab.recording import Recording

_LASTING_TABLES = (
    "bodies",
    "joints",
    "attachments",
    "forces",
    "cache",
    *OUTLINE_TABLES,
    "clock.knots",
)
_STEPS_HINT = " (a step is 1/60 s, so write step(round(seconds * 60)))"


class World(Building, Hands):
    """Bodies, joints and forces in a plane.

    `World()` is an empty room of 16 by 9 m with walls and gravity, which `configure` changes.
    `World.from_scene` and `World.load` build a whole scene. A method that is given a body or a
    joint also takes its id.

    A call that is refused raises `SceneError` or `UnknownIdError` and changes nothing. A world
    may be used by one thread at a time, but for `interrupt`; stepping releases the GIL.
    """

    # Slots turn a misspelt setting into an error.
    __slots__ = (
        "__weakref__",
        "_beams_for",
        "_environment",
        "_gust",
        "_passages",
        "_settings",
        "_time_offset",
        "_wind",
    )

    def __init__(self) -> None:
        super().__init__()
        self._environment = self._parts.memory.environment
        self._wind: Vector = (0.0, 0.0)
        self._gust: Vector = (0.0, 0.0)
        self._time_offset = 0.0  # s by which the time is off the grid of steps
        self._passages: Passages = ()
        self._beams_for = 0  # the revision for which the kernels' beams were written
        self._use(Settings())

    def __repr__(self) -> str:
        return f"<World of {len(self)} {'body' if len(self) == 1 else 'bodies'} at {self.time:g} s>"

    @classmethod
    def from_scene(
        cls,
        scene: SceneSource,
        *,
        parameters: Mapping[str, float] | None = None,
        seed: int | None = None,
    ) -> Self:
        """The world of a scene that is given as a dict, JSON text or a `Scene`.

        With `parameters`, its bindings are worked out. With a `seed`, its scatter is drawn.
        """
        if _is_file_name(scene):
            raise SceneError(f"expected a scene, got {scene!r:.60}: open a file with World.load")
        scene, world = parse_scene(scene), cls()
        world._use(
            Settings.model_construct(**{k: getattr(scene, k) for k in Settings.model_fields})
        )
        world.time = scene.time
        world._parts.add_bodies(scene.bodies)
        centres = {b.id: centre for b in scene.bodies if b.id and any(centre := b.centred()[1])}
        world._parts.add_joints([joint._shifted(centres) for joint in scene.joints])
        world._parts.add_forces([force._shifted(centres) for force in scene.forces])
        if parameters is not None or seed is not None:
            from gustlab.lab import tuning

            tuning.begin(world, parameters, seed)
        return world

    @classmethod
    def from_lesson(cls, name: str, *, seed: int | None = None, **parameters: float) -> Self:
        """The world of a ready lesson, as in `from_lesson("pendulum", length=1.5)`."""
        return cls.from_scene(lesson_scene(name), parameters=parameters, seed=seed)

    @classmethod
    def load(
        cls,
        path: str | PathLike[str],
        *,
        parameters: Mapping[str, float] | None = None,
        seed: int | None = None,
    ) -> Self:
        """The world of a scene file, as `from_scene` builds it."""
        if not isinstance(path, str | PathLike):
            raise SceneError(f"expected a path, got {path!r:.40}: give a scene to World.from_scene")
        with Path(path).open("rb") as file:
            scene = file.read(limits.MAX_SCENE_BYTES + 1)
        return cls.from_scene(scene, parameters=parameters, seed=seed)

    def to_scene(self) -> dict[str, Any]:
        """The present state as a scene of plain JSON values. The wind is not part of one."""
        bodies = [_plain(vars(spec)) for spec in self._parts.current_specs(0, len(self))]
        joints = [joint.to_dict() for joint in self.joints()]
        forces = [spec.to_dict() for spec in self._parts.roster.forces.values()]
        parts = {"bodies": bodies, "joints": joints, "forces": forces}
        return without_loose_bindings(self._settings.to_dict() | {"time": self.time} | parts)

    # Time

    @property
    def tick(self) -> int:
        """The time in steps."""
        return self._parts.memory.tick

    @tick.setter
    def tick(self, tick: int) -> None:
        self._set_clock(checked_count(tick, "tick"), 0.0)
        self._follow_clock()

    @property
    def time(self) -> float:
        """The run's time in seconds."""
        return self._time_at(self.tick) + self._time_offset

    @time.setter
    def time(self, time: float) -> None:
        time = checked(Scene, {"scale": self.scale}, {"time": time}, self.scale).time
        tick = round(time / self.scale.step)
        self._set_clock(tick, time - self._time_at(tick))
        self._follow_clock()

    def _follow_clock(self) -> None:
        """At another time, a schedule may move what has fallen asleep."""
        if len(self._parts.memory.rows("clock.knots")) or self._parts.roster.forces:
            self._parts.wake()

    def _time_at(self, tick: int) -> float:
        return tick / limits.STEPS_PER_SECOND * self.scale.time

    def _set_clock(self, tick: int, offset: float) -> None:
        self._environment["tick"], self._time_offset = tick, offset
        self._environment["clock_offset"] = offset / self.scale.time

    def step(self, steps: int = 1) -> None:
        """Advance by a number of steps: `step(60)` is one second, or one `scale.time`."""
        self._step(checked_count(steps, "steps", _STEPS_HINT), None)

    def _step(self, steps: int, probes: Probes | None) -> None:
        """With `probes`, the kernels take their samples after each step."""
        parts, last_tick, departures = self._parts, self.tick + steps, True
        parts.memory.interrupt(False)
        self._forget_events()
        while departures:
            tick = self.tick
            if probes is not None:
                probes.attach(parts)
            self._aim_beams()
            try:
                departures = parts.memory.run(STEP_ON, last_tick)
            finally:
                if self.tick > tick:
                    parts.meter.forget(edited=False)
                    parts.refresh()
                    if gates := self._settings.gates:
                        self._passages = take_crossings(self._passages, gates, parts)
            if departures:
                self._remove_departing()

    def record(self, seconds: float, *channels: str) -> "Recording":
        """Step for so long, and give these channels' values now and after each step.

        A channel is "bob.x", "rod.force" or "total_energy". With none, it records the place and
        motion of every free body.
        """
        from gustlab.lab.recording import record

        return record(self, seconds, channels)

    def interrupt(self) -> None:
        """From another thread: make the `step` that is running raise `Interrupted`.

        The steps that it has completed stand. With no step running, this does nothing.
        """
        self._parts.memory.interrupt(True)

    def _forget_events(self) -> None:
        self._parts.memory.forget_collisions()
        self._removals, self._departed = [], {}

    def _remove_departing(self) -> None:
        weld_stuck(self._parts)
        self._removals += remove_ended(self._parts, self.time)
        rows, names = self._parts.bodies, []
        for index in np.flatnonzero(rows["departing"]):
            names.append(self._parts.ids[index])
            expired = rows["life"][index] < limits.STEP / 2
            self._removals.append(Removal(self.time, names[-1], "expired" if expired else "lost"))
        self.remove_bodies(names)

    # Light gates

    def passages(self) -> list[Passage]:
        """Each time that a free body has blocked one of the scene's `gates`, in order."""
        self._aim_beams()
        if len(self._passages) > limits.MAX_PASSAGES:
            raise SimulationError(
                f"light gates time {limits.MAX_PASSAGES:,} passages at most, and this run had more"
            )
        return list(self._passages)

    def _aim_beams(self) -> None:
        parts, gates = self._parts, self._settings.gates
        if self._beams_for != parts.revision:
            self._beams_for = parts.revision
            self._passages = still_blocking(self._passages, gates, parts, self.time)
            write_beams(self._passages, gates, parts)

    # Settings and wind

    @property
    def settings(self) -> Settings:
        """The scene's fields but bodies and joints. `configure` changes them."""
        return self._settings

    def configure(self, /, **fields: Any) -> None:
        """Change settings, as in `configure(walls=False, air={"density": 1.2})`."""
        if fields.keys() & TUNING_SETTINGS:
            from gustlab.lab import tuning

            tuning.configure(self, fields)
        else:
            self._configure(fields)

    @property
    def parameters(self) -> Mapping[str, float]:
        """The chosen value of each. `set_parameters` changes them."""
        return MappingProxyType({each.name: each.value for each in self._settings.parameters})

    def set_parameters(self, /, **values: float) -> None:
        """Move sliders, as in `set_parameters(length=2)`. The fields bound to them follow."""
        from gustlab.lab import tuning

        tuning.set_parameters(self, values)

    def _configure(self, changes: Mapping[str, Any]) -> None:
        """It works out no binding."""
        settings, fields = dict(self._settings), dict(changes)
        for name in ("air", "wind", "scale"):
            if isinstance(fields.get(name), Mapping):
                fields[name] = dict(settings[name]) | dict(fields[name])
        if settings["size"] == tuple(side * self.scale.length for side in DEFAULT_SIZE):
            del settings["size"]
        new = checked(Settings, settings, fields, self.scale)
        if new.scale != self.scale:
            self._rescale(new)
        self._use(new)
        if not fields.keys() <= DOCUMENT_SETTINGS:
            self._parts.wake()

    def _rescale(self, settings: Settings) -> None:
        """Every row is in the scene's units, so all are made anew. Hands let go."""
        fresh = World.from_scene(self.to_scene() | settings.to_dict())
        fresh._parts.take_serials(self._parts)
        fresh._wind, fresh._gust, fresh._passages = self._wind, self._gust, self._passages
        fresh._environment["heat"] = self.heat / settings.scale.of("J")
        self.restore(fresh.snapshot())

    def _use(self, settings: Settings) -> None:
        self._settings, self._parts.scale = settings, settings.scale
        reduced, environment = settings.scale.reduce(settings), self._environment
        for name in ("size", "gravity", "walls", "sleep"):
            environment[name] = getattr(reduced, name)
        environment["toy"] = settings.collisions == "toy"
        self._write_winds()
        self._parts.table[:FIRST_BODY] = frame_rows(reduced.size)
        self._parts.revision += 1

    @property
    def scale(self) -> Scale:
        """The lengths and times that the scene is about. `scale.step` is a step's seconds."""
        return self._settings.scale

    @scale.setter
    def scale(self, scale: Scale | Mapping[str, float]) -> None:
        self.configure(scale=scale)

    @property
    def gravity(self) -> Vector:
        """m/s², such as (0, -9.81)."""
        return self._settings.gravity

    @gravity.setter
    def gravity(self, gravity: Vector) -> None:
        self.configure(gravity=gravity)

    @property
    def wind(self) -> Vector:
        """Newtons on every free body, until changed."""
        return self._wind

    @wind.setter
    def wind(self, force: Vector) -> None:
        self._set_winds(checked_vector(force, "wind", self.scale, kind.Force), self._gust)

    @property
    def gust(self) -> Vector:
        """m/s added to the scene's air velocity, until changed."""
        return self._gust

    @gust.setter
    def gust(self, velocity: Vector) -> None:
        self._set_winds(self.wind, checked_vector(velocity, "gust", self.scale, kind.Velocity))

    def _set_winds(self, wind: Vector, gust: Vector) -> None:
        if (wind, gust) != (self.wind, self._gust):
            self._wind, self._gust = wind, gust
            self._write_winds()
            self._parts.wake()

    def _write_winds(self) -> None:
        air, (x, y) = self._settings.air, self._gust
        self._environment["wind"] = np.divide(self._wind, self.scale.of("N"))
        self._parts.write_air(air.density, (air.velocity[0] + x, air.velocity[1] + y))

    def blow(self, control: Vector) -> Vector:
        """Act on the sum of people's wind controls as the scene says, and return it capped."""
        (x, y), wind = checked_vector(control, "control", SI), self._settings.wind
        if wind.limit is not None and (length := math.hypot(x, y)) > wind.limit:
            x, y = x * wind.limit / length, y * wind.limit / length
        if wind.drives == "force":
            self._set_winds((x * wind.force, y * wind.force), (0.0, 0.0))
        else:
            self._set_winds((0.0, 0.0), (x * wind.speed, y * wind.speed))
        return x, y

    # Exact copies

    def snapshot(self) -> Snapshot:
        """The exact state, for `restore`: with the time, the wind and the solver's memory."""
        tables = {name: self._parts.memory.rows(name).copy() for name in _LASTING_TABLES}
        roster = self._parts.roster.copy()
        return Snapshot(
            self.tick,
            self._time_offset,
            self._settings,
            self.wind,
            self._gust,
            float(self._environment["heat"]),
            self._parts.meter.edited,
            roster,
            tables,
            self._passages,
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Return to a snapshot. The same commands then give the same bits."""
        if not isinstance(snapshot, Snapshot):
            raise SceneError(f"expected what World.snapshot returned, got {snapshot!r:.40}")
        for name, rows in snapshot._tables.items():
            self._parts.memory.replace(name, rows)
        self._parts.adopt(snapshot._roster.copy())
        self._wind, self._gust, self._passages = snapshot._wind, snapshot._gust, snapshot._passages
        self._environment["heat"] = snapshot._heat
        self._use(snapshot._settings)
        self._set_clock(snapshot.tick, snapshot._time_offset)
        self._parts.meter.forget(edited=snapshot._edited)
        self._parts.refresh()
        self._parts.bodies["revision"] = self._parts.revision
        self._forget_events()

    def copy(self) -> Self:
        """An independent world in exactly this state."""
        world = type(self)()
        world.restore(self.snapshot())
        return world

    def __deepcopy__(self, _: object) -> Self:
        # A field-by-field copy would point the kernels at the original's arrays.
        return self.copy()

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.snapshot()

    __setstate__ = restore


def _is_file_name(source: object) -> bool:
    if isinstance(source, str):
        return source.lower().endswith(".json")
    return isinstance(source, PathLike)


def _plain(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {k: _listed(v) if type(v) is tuple else v for k, v in fields.items()}


def _listed(items: tuple[Any, ...]) -> list[Any]:
    return [_listed(item) if type(item) is tuple else item for item in items]
