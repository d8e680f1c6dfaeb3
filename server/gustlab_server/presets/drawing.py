"""Draws a scene as a small SVG, so that a gallery picture can never go stale."""

import math
from collections.abc import Iterator

from gustlab import BodySpec, JointSpec, Scene

_WIDTH, _HEIGHT, _MARGIN = 480, 270, 10  # pixels
# Pictures lie on light and dark pages alike, so lines are a grey that shows on both.
_LINE = "#66728a"
_FIXED = "#9aa3b2"
_BODY = "#56b4e9"
_MOTION = "#e8601c"
_CROWD = 50  # bodies, above which outlines and arrows are only noise
_ARROW_SECONDS = 0.5  # an arrow shows how far a body would move in this time

_Point = tuple[float, float]


def draw_scene(scene: Scene) -> str:
    return "".join(_Drawing(scene).parts())


class _Drawing:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._bodies = {body.id: body for body in scene.bodies}
        width, height = scene.size
        self._scale = min((_WIDTH - 2 * _MARGIN) / width, (_HEIGHT - 2 * _MARGIN) / height)

    def parts(self) -> Iterator[str]:
        scene = self._scene
        crowded = len(scene.bodies) > _CROWD
        yield (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
            f'width="{_WIDTH}" height="{_HEIGHT}" fill="none" stroke="{_LINE}" stroke-width="2.5" '
            'stroke-linecap="round" stroke-linejoin="round">'
        )
        if scene.walls and scene.gravity[1] < 0:
            yield self._line([(0, 0), (scene.size[0], 0)])
        yield from self._air()
        yield from map(self._joint, scene.joints)
        yield '<g stroke="none">' if crowded else "<g>"
        yield from map(self._body, scene.bodies)
        yield f'</g><g stroke="{_MOTION}" stroke-width="3">'
        if not crowded:
            yield from map(self._motion, scene.bodies)
        yield "</g></svg>"

    def _pixel(self, point: _Point) -> _Point:
        width, height = self._scene.size
        return (
            _WIDTH / 2 + (point[0] - width / 2) * self._scale,
            _HEIGHT / 2 - (point[1] - height / 2) * self._scale,
        )

    def _line(self, points: list[_Point], style: str = "") -> str:
        pixels = " ".join("{:.1f},{:.1f}".format(*self._pixel(point)) for point in points)
        return f'<polyline points="{pixels}"{style}/>'

    def _body(self, body: BodySpec) -> str:
        fill = body.color or (_FIXED if body.fixed else _BODY)
        if body.size is None:
            x, y = self._pixel(body.position)
            radius = (body.radius or 0) * self._scale
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{fill}"/>'
        x, y = body.size[0] / 2, body.size[1] / 2
        corners = [_on(body, p) for p in ((x, y), (-x, y), (-x, -y), (x, -y), (x, y))]
        return self._line(corners, f' fill="{fill}"')

    def _joint(self, joint: JointSpec) -> str:
        start = _on(self._bodies[joint.a], joint.anchor_a)
        end = joint.anchor_b or start
        if joint.b is not None:
            end = _on(self._bodies[joint.b], joint.anchor_b or (0, 0))
        if joint.type != "spring":
            return self._line([start, end])
        coils = [(0.2 + 0.05 * i, 0.04 * (-1) ** i) for i in range(1, 14)]
        shape = [(0.0, 0.0), (0.2, 0.0), *coils, (0.9, 0.0), (1.0, 0.0)]
        return self._line([_along(start, end, *point) for point in shape])

    def _motion(self, body: BodySpec) -> str:
        """The flight path of a thrown body, the way that a dropped one goes, or a velocity."""
        (x, y), (vx, vy), (gx, gy) = body.position, body.velocity, self._scene.gravity
        flight = -2 * vy / gy if gy < 0 else 0
        if flight > 1:
            times = [flight * i / 24 for i in range(1, 25)]
            path = [(x + vx * t + gx * t * t / 2, y + vy * t + gy * t * t / 2) for t in times]
            return self._line(path, ' stroke-dasharray="1 9" stroke-width="4"')
        speed = math.hypot(vx, vy)
        scene = self._scene
        if speed == 0 and gy < 0 and body.radius and not (scene.joints or any(scene.air.velocity)):
            below = y - 1.5 * body.radius
            return self._arrow((x, below), (x, below - scene.size[1] / 4))
        if speed == 0 or gy != 0:
            return ""
        edge = (body.radius or 0) / speed
        tip = edge + _ARROW_SECONDS
        return self._arrow((x + vx * edge, y + vy * edge), (x + vx * tip, y + vy * tip))

    def _air(self) -> Iterator[str]:
        """Arrows for rising air, and for the teams of a contest."""
        scene = self._scene
        width, height = scene.size
        if scene.air.velocity[1] > 0:
            yield f'<g stroke="{_MOTION}">'
            for x in (0.25, 0.5, 0.75):
                yield self._arrow((x * width, 0.07 * height), (x * width, 0.28 * height))
            yield "</g>"
        for team in scene.lesson.teams if scene.lesson else ():
            way = width if team.side == "right" else -width
            start, end = ((width / 2 + share * way, height / 2) for share in (0.03, 0.25))
            yield f'<g stroke="{team.color}" stroke-width="5">{self._arrow(start, end)}</g>'

    def _arrow(self, start: _Point, end: _Point) -> str:
        head = 7 / self._scale / math.dist(start, end)
        barbs = [_along(start, end, 1 - head, head), end, _along(start, end, 1 - head, -head)]
        return self._line([start, end]) + self._line(barbs)


def _on(body: BodySpec, local: _Point) -> _Point:
    """Where a point of a body's own frame lies in the scene."""
    x, y = body.position
    return _along((x, y), (x + math.cos(body.angle), y + math.sin(body.angle)), *local)


def _along(start: _Point, end: _Point, forward: float, sideways: float) -> _Point:
    """A point in the frame of a segment, in units of its length."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return start[0] + forward * dx - sideways * dy, start[1] + forward * dy + sideways * dx
