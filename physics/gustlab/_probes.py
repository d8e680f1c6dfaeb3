"""Asks the kernels for quantities: those of this instant, or those of every step."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gustlab._fields import Vector
from gustlab._kernels import probe_state
from gustlab._kernels.constants import FIRST_BODY, FIRST_WALL, GROUND, NONE
from gustlab._kernels.step import SAMPLE
from gustlab._parts import Parts
from gustlab.lesson import CENTER_OF_MASS, Channel, SubjectKind
from gustlab.model.bodies import WALL_IDS
from gustlab.quantities import describe

_CODES = {name: code for code, name in enumerate(probe_state.QUANTITIES)}
_CODES["mean_speed"] = _CODES["speed"]
_OF_WALLS = {"normal_force", "friction_force", "load", "hits"}
_PROBE = probe_state.Probe.kind.dtype
_PROBES, _SAMPLES = "recording.probes", "recording.samples"


class Source(NamedTuple):
    """A channel as a plain value. A body also has "hits": how many it had in the last step."""

    kind: SubjectKind
    key: str
    quantity: str
    zero: Vector | None = None
    relative_to: str | None = None
    span: int | None = None

    @classmethod
    def of(cls, channel: Channel) -> "Source":
        zero = channel.zero and channel.counted_from
        return cls(*channel.subject, channel.quantity, zero, channel.relative_to, channel.span)

    @property
    def unit(self) -> str:
        return "" if self.quantity == "hits" else describe(self.kind, self.quantity).unit

    @property
    def is_force(self) -> bool:
        """Whether it is a force or follows from one, and so includes the last step's impacts."""
        return self.unit in {"N", "N·m", "N/m", "m/s²"}


class Film(NamedTuple):
    """Looks at the poses on the way, without the cost of a call of `step` for each look."""

    every: int  # ticks
    shoot: Callable[[int], None]


class Probes:
    """A list of sources. A value is NaN where a world lacks the body or the joint."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = tuple(sources)
        self._rows = b""
        self._units: list[float] = []  # of use only at another scale than 1
        # What the rows were made for. A hand moves joints' rows, and makes no new revision.
        self._joints: object = None
        self._revision = 0

    def attach(self, parts: Parts) -> None:
        """Make these the kernels' probes. Do so again whenever rows have moved."""
        if self._joints is not parts.joints or self._revision != parts.revision:
            self._joints, self._revision = parts.joints, parts.revision
            found = [(*_related_row(parts, s), s.zero or (0.0, 0.0)) for s in self.sources]
            rows, self._units = np.array(found, _PROBE), []
            if not (scale := parts.scale).is_one:
                self._units = [scale.of(s.unit) for s in self.sources]
                rows["zero"] /= scale.length
            self._rows = rows.tobytes()
        parts.memory.write_bytes(_PROBES, len(self.sources), self._rows)

    def take(self, parts: Parts) -> bytes:
        """Detach, and give the samples that the kernels took, for `decoded`."""
        parts.memory.resize(_PROBES, 0)
        samples = parts.memory.take_bytes(_SAMPLES)
        if self._units:
            return (self.decoded(samples) * self._units).tobytes()
        return samples

    def decoded(self, samples: bytes | bytearray) -> NDArray[np.float64]:
        """A row of SI values for each time, with no negative zero."""
        return np.frombuffer(samples).reshape(-1, len(self.sources)) + 0.0

    def read(self, parts: Parts) -> list[float]:
        """The present values."""
        try:
            self._sample(parts)
        finally:
            samples = self.take(parts)
        return list(self.decoded(samples)[0].tolist())

    def record(self, parts: Parts, steps: int, step: Callable[[], None]) -> NDArray[np.float64]:
        """A row for the present and for each step, in the very array that the kernels wrote."""
        parts.memory.reserve(_SAMPLES, (steps + 1) * len(self.sources))
        try:
            self._sample(parts)
            step()
        finally:
            parts.memory.resize(_PROBES, 0)
            samples = parts.memory.hand_over(_SAMPLES).reshape(-1, len(self.sources))
        if not parts.scale.is_one:
            samples *= self._units
        samples += 0.0
        return samples

    def _sample(self, parts: Parts) -> None:
        if parts.meter.edited and any(source.is_force for source in self.sources):
            parts.meter.update()
        self.attach(parts)
        parts.meter.ask_with_contacts(SAMPLE)


def _related_row(parts: Parts, source: Source) -> tuple[int, int, int, int]:
    if source.span and source.span > 1:
        subject, row, _ = _row(parts, source)
        if subject == probe_state.ABSENT or source.span >= len(parts.attachments(source.key)):
            return probe_state.ABSENT, 0, 0, GROUND
        return probe_state.SPAN, row, source.span, GROUND
    if source.relative_to is None:
        return *_row(parts, source), GROUND
    if source.relative_to in parts.roster.bodies:
        return *_row(parts, source), parts.body_row(source.relative_to)
    if source.relative_to == CENTER_OF_MASS:
        return *_row(parts, source), NONE
    return probe_state.ABSENT, 0, 0, GROUND


def _row(parts: Parts, source: Source) -> tuple[int, int, int]:
    kind, key, quantity = source[:3]
    if kind == "system":
        return probe_state.SYSTEM, FIRST_BODY, _CODES[quantity]
    if kind == "body" and key in parts.roster.bodies:
        return probe_state.BODY, parts.body_row(key), _CODES[quantity]
    if kind == "body" and key in WALL_IDS and quantity in _OF_WALLS:
        return probe_state.BODY, FIRST_WALL + WALL_IDS.index(key), _CODES[quantity]
    if kind == "joint" and (spec := parts.roster.joints.get(key)) is not None:
        if quantity == "force" and (spec.length is None or spec.via or spec.spool_a):
            quantity = "force_size"
        if spec.length is not None or quantity not in {"extension", "angle"}:
            return probe_state.JOINT, parts.joint_row(key), _CODES[quantity]
    return probe_state.ABSENT, 0, 0
