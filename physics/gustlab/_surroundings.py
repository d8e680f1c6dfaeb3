"""The part of `World` that tells the kernels of its settings, its clock and its winds."""

import math
from collections.abc import Mapping

import numpy as np

from gustlab import _fields as kind
from gustlab._arguments import checked_vector
from gustlab._encode.bodies import frame_rows
from gustlab._encode.forces import write_air
from gustlab._fields import Vector
from gustlab._gates import Passages
from gustlab._kernels.constants import FIRST_BODY
from gustlab._readings import Readings
from gustlab.model.scale import SI
from gustlab.model.scene import Settings


class Surroundings(Readings):
    __slots__ = (
        "_beams_for",
        "_environment",
        "_gust",
        "_passages",
        "_scatter",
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
        self._scatter: Mapping[str, float] = {}  # each true parameter less the chosen one
        self._beams_for = 0  # the revision for which the kernels' beams were written
        self._use(Settings())

    def _set_clock(self, tick: int, offset: float) -> None:
        self._environment["tick"], self._time_offset = tick, offset
        self._environment["clock_offset"] = offset / self._parts.scale.time

    def _forget_events(self) -> None:
        self._parts.memory.forget_collisions()
        self._removals, self._departed = [], {}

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
    def wind(self) -> Vector:
        """Newtons on every free body, until changed."""
        return self._wind

    @wind.setter
    def wind(self, force: Vector) -> None:
        self._set_winds(checked_vector(force, "wind", self._parts.scale, kind.Force), self._gust)

    @property
    def gust(self) -> Vector:
        """m/s added to the scene's air velocity, until changed."""
        return self._gust

    @gust.setter
    def gust(self, velocity: Vector) -> None:
        self._set_winds(
            self.wind, checked_vector(velocity, "gust", self._parts.scale, kind.Velocity)
        )

    def _set_winds(self, wind: Vector, gust: Vector) -> None:
        if (wind, gust) != (self.wind, self._gust):
            self._wind, self._gust = wind, gust
            self._write_winds()
            self._parts.wake()

    def _write_winds(self) -> None:
        parts, air, (x, y) = self._parts, self._settings.air, self._gust
        self._environment["wind"] = np.divide(self._wind, parts.scale.of("N"))
        flow = air.velocity[0] + x, air.velocity[1] + y
        write_air(parts.memory, len(parts.roster.forces), air.density, flow, parts.scale)

    def blow(self, control: Vector) -> Vector:
        """Act on the sum of people's wind controls as the scene says, and return it capped."""
        return self._blow(checked_vector(control, "control", SI))

    def _blow(self, control: Vector) -> Vector:
        (x, y), wind = control, self._settings.wind
        if wind.limit is not None and (length := math.hypot(x, y)) > wind.limit:
            x, y = x * wind.limit / length, y * wind.limit / length
        if wind.drives == "force":
            self._set_winds((x * wind.force, y * wind.force), (0.0, 0.0))
        else:
            self._set_winds((0.0, 0.0), (x * wind.speed, y * wind.speed))
        return x, y
