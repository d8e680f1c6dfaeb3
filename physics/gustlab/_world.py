"""The world: load it, change it, step it."""

# The lab is built on this class, so the methods that hand a script's work to it import it late.
# ruff: noqa: PLC0415

import warnings
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from gustlab import limits
from gustlab._arguments import checked, checked_count
from gustlab._building import Building
from gustlab._copies import Copies
from gustlab._errors import SceneError, SimulationError
from gustlab._fields import Vector
from gustlab._gates import still_blocking, take_crossings, write_beams
from gustlab._hands import Hands
from gustlab._kernels.step import STEP_ON
from gustlab._loading import SceneSource, parse_scene
from gustlab._parts.bodies import add_bodies, start_movers, take_serials
from gustlab._parts.body_state import with_motion
from gustlab._parts.forces import add_forces
from gustlab._parts.joint_state import remove_ended, weld_stuck
from gustlab._parts.joints import add_joints
from gustlab._probes import Film, Probes
from gustlab._results import Passage, Removal
from gustlab.lessons import lesson_scene
from gustlab.model.parameters import without_loose_bindings
from gustlab.model.scale import Scale
from gustlab.model.scene import DEFAULT_SIZE, DOCUMENT_SETTINGS, TUNING_SETTINGS, Scene, Settings

if TYPE_CHECKING:
    from gustlab.lab.recording import Recording

_STEPS_HINT = " (a step is 1/60 s, so write step(round(seconds * 60)))"


class World(Building, Hands, Copies):
    """Bodies, joints and forces in a plane.

    `World()` is an empty room of 16 by 9 m with walls and gravity, which `configure` changes.
    `World.from_scene` and `World.load` build a whole scene. A method that is given a body or a
    joint also takes its id.

    A call that is refused raises `SceneError` or `UnknownIdError` and changes nothing. A world
    may be used by one thread at a time, but for `interrupt`; stepping releases the GIL.
    """

    __slots__ = ("__weakref__",)  # which turn a misspelt setting into an error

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
        add_bodies(world._parts, scene.bodies)
        centres = {b.id: centre for b in scene.bodies if b.id and any(centre := b.centred()[1])}
        add_joints(world._parts, [joint._shifted(centres) for joint in scene.joints])
        add_forces(world._parts, [force._shifted(centres) for force in scene.forces])
        if scene.totals:
            distances = [scene.totals.distances.get(key, 0.0) for key in world.ids]
            world._parts.bodies["travelled"] = np.divide(distances, scene.scale.length)
            world._environment["heat"] = scene.totals.heat / scene.scale.of("J")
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
        """The world of a scene file, as `from_scene` builds it. Warns of `lesson_problems`."""
        if not isinstance(path, str | PathLike):
            raise SceneError(f"expected a path, got {path!r:.40}: give a scene to World.from_scene")
        with Path(path).open("rb") as file:
            scene = file.read(limits.MAX_SCENE_BYTES + 1)
        world = cls.from_scene(scene, parameters=parameters, seed=seed)
        for problem in world.lesson_problems():
            warnings.warn(f"{path}: {problem}", stacklevel=2)
        return world

    def lesson_problems(self) -> list[SceneError]:
        """One for each id or name in the lesson, or in a label, that names nothing here."""
        from gustlab.lab.problems import problems_in

        return problems_in(self.to_scene(), self._settings)

    def to_scene(self) -> dict[str, Any]:
        """The present state as a scene of plain JSON values. The wind is not part of one."""
        bodies = [_plain(vars(spec) | motion) for spec, motion in with_motion(self._parts)]
        joints = [joint.to_dict() for joint in self.joints()]
        forces = [spec.to_dict() for spec in self._parts.roster.forces.values()]
        parts = {"bodies": bodies, "joints": joints, "forces": forces}
        run = {"time": self.time, "totals": self._totals()}
        return without_loose_bindings(self._settings.to_dict() | run | parts)

    def _totals(self) -> dict[str, Any] | None:
        paths = (self._parts.bodies["travelled"] * self.scale.length).tolist()
        distances = {key: path for key, path in zip(self.ids, paths, strict=True) if path}
        return {"heat": self.heat, "distances": distances} if distances or self.heat else None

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
        start_movers(self._parts)
        self._parts.wake()

    def _time_at(self, tick: int) -> float:
        return tick / limits.STEPS_PER_SECOND * self.scale.time

    def step(self, steps: int = 1) -> None:
        """Advance by a number of steps: `step(60)` is one second, or one `scale.time`."""
        self._step(checked_count(steps, "steps", _STEPS_HINT), None)

    def _step(self, steps: int, probes: Probes | None, film: Film | None = None) -> None:
        """With `probes`, the kernels take their samples after each step."""
        parts, memory = self._parts, self._parts.memory
        last_tick, departures = memory.tick + steps, True
        memory.interrupt(False)
        self._forget_events()
        while departures:
            tick = memory.tick
            if probes is not None:
                probes.attach(parts)
            self._aim_beams()
            try:
                departures = self._run(last_tick, film) if film else memory.run(STEP_ON, last_tick)
            finally:
                if memory.tick > tick:
                    parts.meter.forget(edited=False)
                    parts.refresh()
                    if gates := self._settings.gates:
                        self._passages = take_crossings(self._passages, gates, parts)
            if departures:
                self._remove_departing()

    def _run(self, last_tick: int, film: Film) -> bool:
        parts, memory = self._parts, self._parts.memory
        first = memory.tick - memory.tick % film.every + film.every
        for tick in range(first, last_tick, film.every):
            if memory.run(STEP_ON, tick):
                return True
            parts.refresh()
            film.shoot(tick)
        return memory.run(STEP_ON, last_tick)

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

    # Settings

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
        fresh = World.from_scene(without_loose_bindings(self.to_scene() | settings.to_dict()))
        take_serials(fresh._parts, self._parts)
        for column, unit in (("push", "N"), ("torque", "N·m")):  # of `apply_force`
            factor = self.scale.of(unit) / settings.scale.of(unit)
            fresh._parts.bodies[column] = self._parts.bodies[column] * factor
        fresh._wind, fresh._gust, fresh._passages = self._wind, self._gust, self._passages
        fresh._scatter = self._scatter
        self.restore(fresh.snapshot())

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


def _is_file_name(source: object) -> bool:
    if isinstance(source, str):
        return source.lower().endswith(".json")
    return isinstance(source, PathLike)


def _plain(fields: dict[str, Any]) -> dict[str, Any]:
    for name, value in fields.items():
        if type(value) is tuple:
            fields[name] = _listed(value) if value and type(value[0]) is tuple else list(value)
    fields["motion"] = fields["motion"] and fields["motion"].to_dict()
    return fields


def _listed(items: tuple[Any, ...]) -> list[Any]:
    return [_listed(item) if type(item) is tuple else item for item in items]
