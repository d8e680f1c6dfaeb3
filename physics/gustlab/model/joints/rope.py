"""The rope, with the eyes and wheels that it passes, and the spool that it may be wound on."""

import cmath
import math
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from gustlab import _fields as kind
from gustlab import limits
from gustlab._errors import SceneError
from gustlab._units import Within
from gustlab.model.joints.kind import Attachment, Bodies, Columns, JointKind, Line
from gustlab.model.spec import Spec

_ROUNDING = 1e-9  # rad: a rope that just touches a wheel does not go round it
_TAUT = 1e-4  # of its length


class Stop(Spec):
    """A smooth eye at a `point` of a `body` or of the world, or a `wheel` with its `turn`."""

    point: kind.Point | None = None
    body: kind.Id | None = None
    wheel: kind.Id | None = None
    turn: Annotated[Literal["clockwise", "counterclockwise"], kind.WORD] | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.wheel is not None:
            self._refuse("wheel", "point", "body")
            if self.turn is None:
                raise SceneError.because(
                    "no_turn", 'a wheel needs `turn`: "clockwise" or "counterclockwise"'
                )
        elif self.point is None:
            raise SceneError.because("empty_stop", "expected an eye with a `point`, or a `wheel`")
        else:
            self._refuse("smooth eye", "turn")
        return self

    def attachment(self, bodies: Bodies) -> Attachment:
        if self.wheel is None:
            return Attachment(self.body, self.point or (0.0, 0.0))
        radius = bodies[self.wheel].radius
        if radius is None:
            raise SceneError.because(
                "wheel_not_round", "a rope wraps '{id}', so that must be a disc", id=self.wheel
            )
        return Attachment(self.wheel, (0.0, 0.0), -radius if self.turn == "clockwise" else radius)


def _as_list(value: object) -> object:
    if not isinstance(value, list | tuple):
        raise SceneError.because(
            "not_stops", "expected a list of eyes and wheels, got {got}", got=repr(value)[:40]
        )
    return value


class RopeSpec(Line):
    via: (
        Annotated[tuple[Stop, ...], Field(max_length=limits.MAX_STOPS), BeforeValidator(_as_list)]
        | None
    ) = None
    spool_a: Annotated[float, Within(-limits.MAX_LENGTH, limits.MAX_LENGTH, "m")] | None = None

    def check(self) -> None:
        self.check_line("rope", limits.MIN_LENGTH)
        if self.spool_a and self.schedule is not None:
            raise SceneError.because(
                "spool_with_schedule",
                "a spool decides the rope's length, so that can have no `schedule`:"
                " turn the spool with a hinge's motor",
            )

    def columns(self, bodies: Bodies) -> Columns:
        leaving = _path(self, bodies)[0][0].wrap - bodies[self.a].angle if self.spool_a else 0.0
        return Line.columns(self, bodies) | {"rest_angle": (leaving, "rad")}

    def check_rims(self, bodies: Bodies) -> None:
        """For a path that is new. A run or a move may draw a stop into a wheel, and that loads."""
        for start, end in pairwise(_stops(self, bodies)):
            apart = math.dist(start.place(bodies), end.place(bodies))
            if (start.radius or end.radius) and apart <= abs(end.radius - start.radius):
                raise SceneError.because(
                    "rim_out_of_reach",
                    "the rope cannot reach the rim of '{id}': the stop beside it is too near",
                    id=str(max(start, end, key=lambda stop: abs(stop.radius)).body),
                )

    def defaults(self, bodies: Bodies) -> dict[str, Any]:
        if self.length is None:
            self.check_rims(bodies)
        return self.length_or(_path(self, bodies)[1], limits.MIN_LENGTH)

    def attachments(self, bodies: Bodies) -> list[Attachment]:
        stops, path = _path(self, bodies)
        # A run may have wound a wheel past a whole turn, or back past none. The length tells.
        for number, stop in enumerate(stops[1:], 1):
            turn = stop.radius * math.tau
            turns = round(((self.length or path) - path) / turn) if turn else 0
            past_the_end = abs(stop.wrap + turns * math.tau - math.copysign(math.pi, turn))
            if past_the_end < math.tau and math.isclose(
                path + turns * turn, self.length or path, rel_tol=_TAUT
            ):
                stops[number] = stop._replace(wrap=stop.wrap + turns * math.tau)
                path += turns * turn
        return stops


def _stops(rope: RopeSpec, bodies: Bodies) -> list[Attachment]:
    a, b = JointKind.attachments(rope, bodies)
    between = (stop.attachment(bodies) for stop in rope.via or ())
    return [a._replace(radius=rope.spool_a or 0.0), *between, b]


def _path(rope: RopeSpec, bodies: Bodies) -> tuple[list[Attachment], float]:
    """Its stops, each wrapped by less than a turn, and its length, as in the kernel."""
    stops = _stops(rope, bodies)
    spans = [_span(start, end, bodies) for start, end in pairwise(stops)]
    for number, (arriving, leaving) in enumerate(pairwise(spans), 1):
        if radius := stops[number].radius:
            turn = math.copysign(1.0, radius) * cmath.phase(leaving * arriving.conjugate())
            wrap = (turn + _ROUNDING) % math.tau - _ROUNDING
            stops[number] = stops[number]._replace(wrap=wrap * math.copysign(1.0, radius))
    length = sum(map(abs, spans)) + sum(stop.radius * stop.wrap for stop in stops)
    if rope.spool_a:
        stops[0] = stops[0]._replace(wrap=cmath.phase(spans[0]))
    return stops, length


def _span(start: Attachment, end: Attachment, bodies: Bodies) -> complex:
    between = complex(*end.place(bodies)) - complex(*start.place(bodies))
    if not (step := end.radius - start.radius):
        return between
    length = math.sqrt(max(abs(between) ** 2 - step**2, 0.0))
    return length * between / complex(length, step)
